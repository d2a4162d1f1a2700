#include "model/glance.h"

#include "booking/row-parser.h"
#include "booking/when.h"
#include "job/job.h"

#include <glib/gi18n-lib.h>

static void clear_row(gpointer row) {
  g_free(((RsGlanceRow *)row)->meaning);
}

static char *describe_bookings(const RsParsedRow *parsed) {
  g_autofree char *first = rs_when_span(&parsed->bookings[0]);
  guint more = parsed->n_bookings - 1;
  if (more == 0)
    return g_steal_pointer(&first);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%s, and %u more booking", "%s, and %u more bookings", more),
      first, more);
}

static void note_rooms(RsGlance *glance, const RsParsedRow *parsed) {
  enum { MAX_ROOMS = 200 };
  for (guint i = 0; i < parsed->n_bookings && glance->rooms->len < MAX_ROOMS; i++) {
    g_autofree char *room = rs_span_dup(parsed->bookings[i].room);
    if (!g_ptr_array_find_with_equal_func(glance->rooms, room, g_str_equal, NULL))
      g_ptr_array_add(glance->rooms, g_steal_pointer(&room));
  }
}

static RsGlanceRow read_row(RsGlance *glance, guint file, RsRowParser *parser,
                            const RsHeadRow *head_row) {
  RsRow row = {file, head_row->number, head_row->text};
  RsParsedRow parsed;
  g_autoptr(GError) error = NULL;
  if (!rs_row_parser_parse(parser, &row, &parsed, &error)) {
    RsGlanceRow refused = {head_row, RS_ROW_PROBLEM, g_strdup(error->message)};
    if (!glance->obstacle)
      glance->obstacle = g_steal_pointer(&error);
    return refused;
  }
  RsGlanceRow read = {head_row, parsed.kind};
  if (parsed.kind == RS_ROW_CHECKED) {
    read.meaning = describe_bookings(&parsed);
    note_rooms(glance, &parsed);
  } else if (parsed.kind != RS_ROW_NONE) {
    g_autofree char *reason = rs_source_explain(glance->sources->pdata[file],
                                                &(RsUnchecked){parsed.kind, parsed.reason, row});
    /* Translators: %s is a sentence that says why a row is not checked. */
    read.meaning = g_strdup_printf(
        parsed.kind == RS_ROW_IGNORED ? _("Ignored: %s") : _("Problem: %s"), reason);
  }
  return read;
}

static GArray *read_head(RsGlance *glance, guint file) {
  RsSource *source = glance->sources->pdata[file];
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, glance->inputs->rules);
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(RsGlanceRow));
  g_array_set_clear_func(rows, clear_row);

  guint n_rows = 0;
  const RsHeadRow *head = rs_table_get_head(rs_source_get_table(source), &n_rows);
  for (guint i = 0; i < n_rows; i++) {
    if (head[i].number < rs_source_get_first_row(source))
      continue;
    RsGlanceRow row = read_row(glance, file, parser, &head[i]);
    glance->n_rows += row.kind != RS_ROW_NONE;
    if (row.kind != RS_ROW_NONE && rows->len < RS_GLANCE_ROWS)
      g_array_append_val(rows, row);
    else
      clear_row(&row);
  }
  return rows;
}

static void read_heads(RsGlance *glance) {
  for (guint file = 0; file < glance->sources->len; file++)
    g_ptr_array_add(glance->rows, read_head(glance, file));
}

/* Where no further row can tell, a question need not wait for the job. */
static void understand(RsGlance *glance, RsScratch *scratch, RsProgress *progress) {
  glance->is_whole = TRUE;
  for (guint file = 0; file < glance->sources->len; file++)
    glance->is_whole &= rs_table_is_all_in_head(rs_source_get_table(glance->sources->pdata[file]));
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){glance->sources, glance->inputs->rules, scratch}, progress);
  if (glance->is_whole)
    rs_job_run(job, &glance->obstacle);
  else
    rs_sources_prepare(glance->sources, glance->inputs->rules, &glance->obstacle);
}

RsGlance *rs_glance_take(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                         GError **error) {
  GPtrArray *sources = rs_inputs_open(inputs, scratch, progress, error);
  if (!sources)
    return NULL;

  RsGlance *glance = g_new0(RsGlance, 1);
  glance->inputs = rs_inputs_copy(inputs);
  glance->sources = sources;
  glance->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  glance->rooms = g_ptr_array_new_with_free_func(g_free);
  glance->free_space = rs_scratch_get_free_space(scratch);
  understand(glance, scratch, progress);
  read_heads(glance);
  return glance;
}

void rs_glance_free(RsGlance *glance) {
  g_clear_error(&glance->obstacle);
  g_ptr_array_unref(glance->rooms);
  g_ptr_array_unref(glance->rows);
  g_ptr_array_unref(glance->sources);
  rs_inputs_free(glance->inputs);
  g_free(glance);
}
