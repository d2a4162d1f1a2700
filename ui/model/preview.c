#include "model/preview.h"

#include "booking/when.h"
#include "job/job.h"

#include <glib/gi18n-lib.h>

/* Up to this size, a check takes only a moment. */
#define MAX_CHECKED_BYTES (2 * RS_MIB)
#define MAX_WEIGHED_PROBLEMS 200

static void clear_row(gpointer row) {
  g_free(((RsPreviewRow *)row)->meaning);
}

static char *describe_bookings(RsRowParser *parser, const RsParsedRow *parsed) {
  char *series = rs_row_parser_describe_series(parser, parsed);
  if (series)
    return series;
  g_autofree char *first = rs_when_span(&parsed->bookings[0]);
  guint more = parsed->n_bookings - 1;
  if (more == 0)
    return g_steal_pointer(&first);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%s, and %u more booking", "%s, and %u more bookings", more),
      first, more);
}

static void note_rooms(RsPreview *preview, const RsParsedRow *parsed) {
  enum { MAX_ROOMS = 200 };
  for (guint i = 0; i < parsed->n_bookings && preview->rooms->len < MAX_ROOMS; i++) {
    g_autofree char *room = rs_span_dup(parsed->bookings[i].room);
    if (!g_ptr_array_find_with_equal_func(preview->rooms, room, g_str_equal, NULL))
      g_ptr_array_add(preview->rooms, g_steal_pointer(&room));
  }
}

char *rs_describe_parsed_row(const RsSource *source, RsRowParser *parser, const RsRow *row,
                             const RsParsedRow *parsed) {
  if (parsed->kind == RS_ROW_NONE)
    return NULL;
  if (parsed->kind == RS_ROW_CHECKED)
    return describe_bookings(parser, parsed);
  g_autofree char *reason =
      rs_source_explain(source, &(RsUnchecked){parsed->kind, parsed->reason, *row});
  /* Translators: %s is a sentence that says why a row is not checked. */
  return g_strdup_printf(parsed->kind == RS_ROW_IGNORED ? _("Ignored: %s") : _("Problem: %s"),
                         reason);
}

/* The problem rows that have one reason. */
typedef struct {
  guint count, source;
  char *first; /* in words */
} Reason;

static void free_reason(gpointer reason) {
  g_free(((Reason *)reason)->first);
  g_free(reason);
}

typedef struct {
  GHashTable *reasons;
  guint most;
} Tally;

static GHashTable *new_reasons(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, free_reason);
}

static void tally_problem(RsPreview *preview, Tally *tally, const RsUnchecked *problem) {
  Reason *reason = g_hash_table_lookup(tally->reasons, GUINT_TO_POINTER(problem->reason));
  if (!reason) {
    g_autofree char *words = rs_source_explain(preview->sources->pdata[problem->row.file], problem);
    g_autofree char *number = g_strdup_printf(
        "%" G_GUINT64_FORMAT, rs_sources_get_row_number(preview->sources, &problem->row));
    reason = g_new(Reason, 1);
    *reason = (Reason){0, problem->row.file,
                       g_strdup_printf(_("The commonest reason, as in row %s: %s"), number, words)};
    g_hash_table_insert(tally->reasons, GUINT_TO_POINTER(problem->reason), reason);
  }
  if (++reason->count <= tally->most)
    return;
  tally->most = reason->count;
  g_free(preview->commonest_problem);
  preview->commonest_problem = g_strdup(reason->first);
  preview->problem_source = reason->source;
}

static GArray *read_head(RsPreview *preview, guint file, Tally *tally) {
  RsSource *source = preview->sources->pdata[file];
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, preview->inputs->rules);
  rs_row_parser_give_parts(parser);
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(RsPreviewRow));
  g_array_set_clear_func(rows, clear_row);

  guint n_rows = 0;
  const RsHeadRow *head = rs_table_get_head(rs_source_get_table(source), &n_rows);
  for (guint i = 0; i < n_rows; i++) {
    if (head[i].number < rs_source_get_first_row(source))
      continue;
    RsRow row = {file, head[i].number, head[i].text};
    RsParsedRow parsed;
    g_autoptr(GError) error = NULL;
    if (!rs_row_parser_parse(parser, &row, &parsed, &error))
      parsed = (RsParsedRow){RS_ROW_PROBLEM};
    else if (parsed.kind == RS_ROW_PROBLEM)
      tally_problem(preview, tally, &(RsUnchecked){parsed.kind, parsed.reason, row});
    else if (parsed.kind == RS_ROW_CHECKED)
      note_rooms(preview, &parsed);
    preview->n_rows += parsed.kind != RS_ROW_NONE;
    preview->n_checked += parsed.kind == RS_ROW_CHECKED;
    preview->n_problems += parsed.kind == RS_ROW_PROBLEM;
    if (parsed.kind != RS_ROW_NONE && rows->len < RS_PREVIEW_ROWS) {
      RsPreviewRow shown = {&head[i], parsed.kind,
                            error ? g_strdup(error->message)
                                  : rs_describe_parsed_row(source, parser, &row, &parsed),
                            rs_sources_get_row_number(preview->sources, &row)};
      g_array_append_val(rows, shown);
    }
    if (!preview->obstacle)
      preview->obstacle = g_steal_pointer(&error);
  }
  return rows;
}

static void read_heads(RsPreview *preview) {
  g_autoptr(GHashTable) reasons = new_reasons();
  Tally tally = {reasons};
  preview->is_whole = TRUE;
  for (guint file = 0; file < preview->sources->len; file++) {
    g_ptr_array_add(preview->rows, read_head(preview, file, &tally));
    preview->is_whole &=
        rs_table_is_all_in_head(rs_source_get_table(preview->sources->pdata[file]));
  }
}

/* What all rows came to takes the place of what the first ones did. */
static void read_result(RsPreview *preview, RsResult *result) {
  RsCounts counts = rs_result_get_counts(result);
  preview->is_whole = TRUE;
  preview->n_rows = counts.rows;
  preview->n_checked = counts.checked;
  preview->n_problems = counts.problems;
  if (!rs_preview_has_mostly_problems(preview))
    return;
  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  g_autoptr(GHashTable) reasons = new_reasons();
  Tally tally = {reasons};
  RsUnchecked problem;
  for (guint64 i = 0; i < counts.problems; i += counts.problems / MAX_WEIGHED_PROBLEMS + 1)
    if (rs_result_read_unchecked(reader, RS_ROW_PROBLEM, i, &problem, NULL))
      tally_problem(preview, &tally, &problem);
}

/* Takes over `sources`. */
static RsPreview *allocate(const RsInputs *inputs, GPtrArray *sources, RsScratch *scratch) {
  RsPreview *preview = g_new0(RsPreview, 1);
  preview->inputs = rs_inputs_copy(inputs);
  preview->sources = sources;
  preview->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  preview->rooms = g_ptr_array_new_with_free_func(g_free);
  preview->free_space = rs_scratch_get_free_space(scratch);
  return preview;
}

static gboolean are_small(GPtrArray *sources) {
  guint64 bytes = 0;
  gboolean are_all_in_head = TRUE;
  for (guint i = 0; i < sources->len; i++) {
    bytes += rs_table_estimate_bytes(rs_source_get_table(sources->pdata[i]));
    are_all_in_head &= rs_table_is_all_in_head(rs_source_get_table(sources->pdata[i]));
  }
  return are_all_in_head || bytes <= MAX_CHECKED_BYTES;
}

RsPreview *rs_preview_take(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                           GError **error) {
  GPtrArray *sources = rs_inputs_open(inputs, scratch, progress, error);
  if (!sources)
    return NULL;
  RsPreview *preview = allocate(inputs, sources, scratch);
  preview->is_hasty = !are_small(sources);
  if (preview->is_hasty) {
    rs_sources_prepare(sources, inputs->rules, &preview->obstacle);
    read_heads(preview);
    return preview;
  }
  g_autoptr(RsJob) job = rs_job_new(
      &(RsJobOptions){sources, inputs->rules, scratch, .keep = RS_KEEP_PROBLEMS}, progress);
  gboolean is_checked = rs_job_run(job, &preview->obstacle);
  read_heads(preview);
  if (is_checked)
    read_result(preview, rs_job_get_result(job));
  return preview;
}

RsPreview *rs_preview_survey(const RsInputs *inputs, GPtrArray *sources, RsScratch *scratch,
                             RsProgress *progress) {
  RsPreview *preview = allocate(inputs, rs_sources_new(), scratch);
  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add(preview->sources,
                    rs_source_reopen(sources->pdata[i], rs_source_get_options(sources->pdata[i])));
  if (rs_sources_survey(preview->sources, progress, &preview->obstacle))
    rs_sources_prepare(preview->sources, inputs->rules, &preview->obstacle);
  read_heads(preview);
  return preview;
}

void rs_preview_free(RsPreview *preview) {
  g_clear_error(&preview->obstacle);
  g_free(preview->commonest_problem);
  g_ptr_array_unref(preview->rooms);
  g_ptr_array_unref(preview->rows);
  g_ptr_array_unref(preview->sources);
  rs_inputs_free(preview->inputs);
  g_free(preview);
}

static gboolean starts_file(const RsPreview *preview, guint source) {
  RsSource *const *all = (RsSource *const *)preview->sources->pdata;
  return !source || !g_str_equal(rs_table_get_place(rs_source_get_table(all[source])),
                                 rs_table_get_place(rs_source_get_table(all[source - 1])));
}

guint rs_preview_count_files(const RsPreview *preview) {
  guint count = 0;
  for (guint source = 0; source < preview->sources->len; source++)
    count += starts_file(preview, source);
  return count;
}

guint rs_preview_find_source(const RsPreview *preview, guint file) {
  guint source = 0;
  while (file)
    file -= starts_file(preview, ++source);
  return source;
}

gboolean rs_preview_has_mostly_problems(const RsPreview *preview) {
  return preview->n_problems > preview->n_checked;
}
