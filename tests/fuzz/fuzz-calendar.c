/* Any bytes as the content of a calendar: it gives sound rows, or a message. Each event that has a
 * row can be written again. */
#include "booking/row-parser.h"
#include "export/copy/calendar-event.h"
#include "fuzz-table.h"
#include "fuzz.h"

/* The input may add to a series, whose later meetings the last event takes. */
static const char first_lines[] = "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:a\r\n"
                                  "DTSTART;TZID=Z:20240903T190000\r\nDURATION:PT1H\r\n";
static const char last_lines[] = "\r\nEND:VEVENT\r\nBEGIN:VEVENT\r\nUID:a\r\n"
                                 "RECURRENCE-ID;RANGE=THISANDFUTURE:20240917T190000\r\n"
                                 "DTSTART:20240918T200000\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n";

static void rewrite_event(const RsCalendar *calendar, RsSpan file, const RsIcsRowOrigin *origin) {
  g_assert_true(origin->from < origin->to && origin->to <= file.length);
  g_autoptr(GPtrArray) rooms = g_ptr_array_new();
  g_autoptr(GPtrArray) calendars = g_ptr_array_new();
  g_ptr_array_add(rooms, (gpointer) "Oak");
  g_ptr_array_add(calendars, (gpointer)calendar);
  g_autoptr(GString) text = g_string_new(NULL);
  rs_event_rewrite((RsSpan){file.data + origin->from, origin->to - origin->from},
                   &(RsEventEdit){rooms, FALSE, &origin->start, &origin->start, &origin->start},
                   &(RsEventStyle){calendar->charset, "; ", calendars}, text);
}

static void read_rows(RsSource *source, RsSpan file) {
  const RsCalendar *calendar = rs_calendar_of(rs_source_get_table(source));
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, NULL);
  g_autoptr(RsStoreReader) origins = rs_store_reader_new(calendar->rows);
  guint n_rows;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(source), &n_rows);
  for (guint i = 1; i < n_rows; i++) {
    g_assert_cmpuint(rows[i].n_cells, ==, RS_ICS_N_COLUMNS);
    g_assert_true(g_utf8_validate_len(rows[i].text.data, rows[i].text.length, NULL));
    RsParsedRow parsed = {RS_ROW_NONE};
    const RsRow row = {0, rows[i].number, rows[i].text};
    g_assert_true(!rs_row_parser_parse(parser, &row, &parsed, NULL) || parsed.kind != RS_ROW_NONE);
    RsIcsRowOrigin origin;
    g_assert_true(rs_calendar_read_row(origins, row.number, &origin, NULL, NULL));
    if (!calendar->wide)
      rewrite_event(calendar, file, &origin);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GString) file = g_string_new(first_lines);
  g_string_append_len(file, (const char *)data, (gssize)size);
  g_string_append(file, last_lines);
  g_autofree char *path = NULL;
  int fd = hold_in_memory(span_of(file), &path);
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(RsSource) source = rs_source_open(path, NULL, scratch, NULL, &error);
  g_assert_true(source || g_utf8_validate(error->message, -1, NULL));
  if (source && rs_calendar_of(rs_source_get_table(source)))
    read_rows(source, span_of(file));
  close(fd);
  return 0;
}
