#include "support/understand.h"

#include "booking/row-parser.h"
#include "job/job.h"
#include "support/files.h"
#include "table/rows.h"
#include "table/values/moment.h"

void rs_test_set_options(const char *options, RsReadOptions *reading, RsRules *rules) {
  g_auto(GStrv) settings = g_strsplit(options ? options : "", "&", -1);
  for (GStrv setting = settings; *setting; setting++) {
    g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
    g_assert_true(rs_read_options_set(reading, parts[0], parts[1], NULL) ||
                  rs_rules_add(rules, parts[0], parts[1], NULL));
  }
}

RsSource *rs_test_open_source(const char *text, const RsReadOptions *reading) {
  static guint n_files;
  g_autofree char *name = g_strdup_printf("in-%u.csv", n_files++);
  g_autofree char *path = rs_test_write(name, text);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GError) error = NULL;
  RsSource *source = rs_source_open(path, reading, scratch, NULL, &error);
  g_assert_no_error(error);
  return source;
}

static gint32 get_day(gint64 seconds) {
  return (gint32)(seconds / RS_DAY - (seconds % RS_DAY < 0));
}

static void append_moment(GString *text, gint64 instant, gint32 offset, guint flags) {
  char buffer[RS_MOMENT_TEXT_MAX + 1];
  gint32 day = get_day(instant + offset);
  RsMoment moment = {day, (gint32)(instant + offset - day * RS_DAY), offset, flags};
  *rs_moment_format(&moment, buffer) = '\0';
  g_string_append(text, g_str_has_prefix(buffer, "2024-") ? buffer + strlen("2024-") : buffer);
}

static void append_booking(GString *text, const RsBooking *booking) {
  guint flags = booking->flags & RS_BOOKING_WHOLE_DAYS ? 0 : RS_MOMENT_HAS_TIME;
  if (flags && booking->flags & RS_BOOKING_ZONED)
    flags |= RS_MOMENT_HAS_OFFSET;
  g_string_append_printf(text, "%.*s ", (int)booking->room.length, booking->room.data);
  append_moment(text, booking->start, booking->start_offset, flags | RS_MOMENT_HAS_DATE);
  g_string_append_c(text, '/');
  if (get_day(booking->end + booking->end_offset) !=
      get_day(booking->start + booking->start_offset))
    flags |= RS_MOMENT_HAS_DATE;
  append_moment(text, booking->end, booking->end_offset, flags);
  g_string_append(text, booking->flags & RS_BOOKING_OPEN_END ? "?" : "");
  g_string_append(text, booking->flags & RS_BOOKING_NIGHTS ? "n" : "");
}

static void append_row(GString *text, const RsSource *source, const RsRow *row,
                       const RsParsedRow *parsed) {
  if (parsed->kind == RS_ROW_NONE)
    return;
  g_string_append(text, text->len ? " | " : "");
  for (guint i = 0; i < parsed->n_bookings; i++)
    append_booking(g_string_append(text, i ? " + " : ""), &parsed->bookings[i]);
  if (parsed->kind == RS_ROW_CHECKED)
    return;
  g_autofree char *reason =
      rs_source_explain(source, &(RsUnchecked){parsed->kind, parsed->reason, *row});
  g_string_append_printf(text, "%s: %s", parsed->kind == RS_ROW_IGNORED ? "ignored" : "problem",
                         reason);
}

static gboolean append_rows(GString *text, RsSource *source, guint file, const RsRules *rules,
                            GError **error) {
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, rules);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(RS_MAX_ROW_BYTES + 2, 1000);
  g_autoptr(RsRowReader) reader =
      rs_row_reader_new(rs_source_get_table(source), rs_source_get_first_row(source));
  do {
    if (!rs_row_reader_read(reader, batch, NULL, error))
      return FALSE;
    for (guint i = 0; i < batch->n_rows; i++) {
      RsRow row = {file, batch->first_number + i, rs_row_batch_get(batch, i)};
      RsParsedRow parsed;
      if (!rs_row_parser_parse(parser, &row, &parsed, error))
        return FALSE;
      append_row(text, source, &row, &parsed);
    }
  } while (!batch->last);
  return TRUE;
}

/* A job settles the reading. One whose rows are all problems fails only after that. */
static gboolean append_sources(GString *text, GPtrArray *sources, const RsRules *rules,
                               GError **error) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, (RsRules *)rules, scratch, {.threads = 1}}, NULL);
  if (!rs_job_run(job, error) && !g_str_has_prefix((*error)->message, "Not one row"))
    return FALSE;
  g_clear_error(error);
  for (guint i = 0; i < sources->len; i++)
    if (!append_rows(text, sources->pdata[i], i, rules, error))
      return FALSE;
  return TRUE;
}

char *rs_test_understand(GPtrArray *sources, const RsRules *rules) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  if (append_sources(text, sources, rules, &error))
    return g_strdup(text->str);
  const RsQuestion *question = rs_error_get_question(error);
  if (!question)
    return g_strconcat("!", error->message, NULL);
  g_string_printf(text, "?%s", question->option);
  for (guint i = 0; i < question->choices->len; i++)
    g_string_append_printf(text, " %s", g_array_index(question->choices, RsChoice, i).value);
  return g_strconcat(text->str, ": ", question->text, NULL);
}

/* GLib's patterns would take the "?" of a question for a wildcard. */
static gboolean matches(const char *pattern, const char *found) {
  g_autofree char *plain_pattern = g_strdelimit(g_strdup(pattern), "?", '\1');
  g_autofree char *plain_found = g_strdelimit(g_strdup(found), "?", '\1');
  return g_pattern_match_simple(plain_pattern, plain_found);
}

void rs_test_assert_understood(const char *text, const char *options, const char *pattern) {
  g_autoptr(RsReadOptions) reading = rs_read_options_new();
  g_autoptr(RsRules) rules = rs_rules_new();
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  g_auto(GStrv) files = g_strsplit(text, "\f", -1);
  rs_test_set_options(options, reading, rules);
  for (GStrv file = files; *file; file++)
    g_ptr_array_add(sources, rs_test_open_source(*file, reading));
  g_autofree char *found = rs_test_understand(sources, rules);
  if (matches(pattern, found))
    return;
  g_printerr("%.300s\n  expected %s\n  found    %.600s\n", text, pattern, found);
  g_test_fail();
}
