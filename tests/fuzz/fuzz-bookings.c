/* Any bytes as a bookings file: each row of its head is a sound booking, or has a reason. */
#include "booking/row-parser.h"
#include "fuzz-table.h"
#include "fuzz.h"
#include "reading/patterns.h"
#include "table/values/series.h"

static void assert_text(char *text) {
  g_assert_true(*text && g_utf8_validate(text, -1, NULL));
  g_free(text);
}

static void read_row(const RsSource *source, RsRowParser *parser, const RsRow *row) {
  RsParsedRow parsed;
  if (!rs_row_parser_parse(parser, row, &parsed, NULL))
    return;
  if (parsed.kind == RS_ROW_IGNORED || parsed.kind == RS_ROW_PROBLEM)
    assert_text(rs_source_explain(source, &(RsUnchecked){parsed.kind, parsed.reason, *row}));
  char *series = rs_row_parser_describe_series(parser, &parsed);
  if (series)
    assert_text(series);
  for (guint i = 0; i < parsed.n_bookings; i++) {
    const RsBooking *booking = &parsed.bookings[i];
    g_assert_true(booking->start < booking->end && booking->room_key.length > 0);
    g_assert_true(g_utf8_validate_len(booking->room.data, booking->room.length, NULL));
  }
}

/* Few inputs would get a cell as far as these through a header. */
static void read_patterns(RsSpan cell) {
  RsWeeks weeks;
  RsRepeat repeat;
  g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(RsListedDate));
  g_assert_true(!rs_weeks_parse(cell, &weeks) || !weeks.numbers || !weeks.parity);
  g_assert_true(rs_periods_parse(cell) >> RS_LAST_LESSON <= 1);
  rs_date_list_parse(cell, RS_DATE_ORDER_UNKNOWN, dates);
  rs_repeat_parse_end(cell, RS_DATE_ORDER_UNKNOWN, &repeat);
  if (!rs_repeat_parse(cell, RS_DATE_ORDER_UNKNOWN, &repeat))
    return;
  g_autofree RsMeetings *meetings = g_new(RsMeetings, 1);
  const gint64 first = 19737 * RS_DAY + 9 * RS_HOUR,
               last = first + (repeat.frequency < RS_DAILY ? 1 : 800) * RS_DAY;
  meetings->count = 0;
  rs_series_list(&(RsSeries){repeat, cell, first, last, RS_HOUR}, meetings);
  for (guint i = 0; i < meetings->count; i++)
    g_assert_true(meetings->of[i].from >= (i ? meetings->of[i - 1].from + 1 : first) &&
                  meetings->of[i].from <= last);
}

static void read_head(RsSource *source) {
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, NULL);
  rs_row_parser_give_parts(parser);
  guint n_rows;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(source), &n_rows);
  for (guint i = 0; i < n_rows; i++) {
    read_row(source, parser, &(RsRow){0, rows[i].number, rows[i].text});
    read_patterns(rs_facts_get_cell(&rows[i], 0));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *path = NULL;
  int fd = hold_in_memory((RsSpan){(const char *)data, size}, &path);
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsSource) source = rs_source_open(path, NULL, scratch, NULL, NULL);
  if (source) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    gboolean again;
    g_ptr_array_add(sources, source);
    gboolean is_prepared =
        rs_sources_survey(sources, NULL, NULL) && rs_sources_prepare(sources, NULL, NULL);
    read_head(source);
    if (is_prepared)
      rs_sources_settle(sources, NULL, &again, NULL);
    assert_text(rs_source_describe(source));
  }
  close(fd);
  return 0;
}
