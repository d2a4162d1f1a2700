#include "timetable/ledger/ledger.h"

#include "base/error.h"
#include "timetable/ledger/matching.h"

static void unload(gpointer data) {
  RsStep *step = data;
  g_clear_pointer(&step->entries, rs_array_unref);
  memset(step->counts, 0, sizeof step->counts);
}

static void clear_file(gpointer data) {
  RsLedgerFile *file = data;
  g_free(file->path);
  rs_journal_free(file->journal);
  g_clear_pointer(&file->sample, g_array_unref);
}

/* Where the file is in the list, or belongs. */
static guint locate_file(const RsLedger *ledger, const char *path) {
  guint index = 0;
  while (index < ledger->files->len && g_strcmp0(rs_ledger_get_file(ledger, index)->path, path) < 0)
    index++;
  return index;
}

static void add_file(RsLedger *ledger, const char *path) {
  guint index = locate_file(ledger, path);
  if (index < ledger->files->len && g_strcmp0(rs_ledger_get_file(ledger, index)->path, path) == 0)
    return;
  RsJournal *journal = rs_journal_new(path, RS_DECISIONS_KIND, RS_DECISIONS_VERSION);
  RsLedgerFile file = {g_strdup(path), journal, rs_journal_get_generation(journal),
                       rs_journal_get_start(journal)};
  g_array_insert_val(ledger->files, index, file);
}

RsLedger *rs_ledger_new(RsResult *result, RsFinder *finder, GStrv paths) {
  guint n_sources = rs_result_get_sources(result)->len;
  RsLedger *ledger = g_new(RsLedger, 1);
  *ledger = (RsLedger){result,
                       finder,
                       rs_siblings_new(result, finder),
                       g_array_new(FALSE, FALSE, sizeof(RsLedgerFile)),
                       g_new(guint, n_sources),
                       g_array_new(FALSE, FALSE, sizeof(RsStep)),
                       g_string_chunk_new(RS_KIB)};
  ledger->people =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref);
  g_array_set_clear_func(ledger->files, clear_file);
  g_array_set_clear_func(ledger->steps, unload);
  for (guint i = 0; i < n_sources; i++)
    add_file(ledger, paths ? paths[i] : NULL);
  for (guint i = 0; i < n_sources; i++)
    ledger->file_of[i] = locate_file(ledger, paths ? paths[i] : NULL);
  return ledger;
}

void rs_ledger_free(RsLedger *ledger) {
  rs_siblings_free(ledger->siblings);
  g_hash_table_unref(ledger->people);
  g_array_unref(ledger->files);
  g_free(ledger->file_of);
  g_array_unref(ledger->steps);
  g_string_chunk_free(ledger->notes);
  g_free(ledger->unreadable);
  g_free(ledger);
}

const RsTable *rs_ledger_get_table(const RsLedger *ledger, guint file) {
  guint source = 0;
  while (ledger->file_of[source] != file)
    source++;
  return rs_source_get_table(rs_result_get_sources(ledger->result)->pdata[source]);
}

gboolean rs_ledger_has_step(const RsLedger *ledger, guint64 id, gboolean active) {
  for (guint i = ledger->steps->len; i-- > 0 && rs_ledger_get_step(ledger, i)->id >= id;)
    if (rs_ledger_get_step(ledger, i)->id == id && rs_ledger_get_step(ledger, i)->active == active)
      return TRUE;
  return FALSE;
}

gboolean rs_ledger_can_redo(const RsLedger *ledger, const RsStep *step) {
  return !step->active &&
         step->switched_at > rs_ledger_get_step(ledger, ledger->steps->len - 1)->id;
}

gboolean rs_ledger_blame(RsLedger *ledger, const char *path, GError *cause, GError **error) {
  if (g_error_matches(cause, RS_ERROR, RS_ERROR_INPUT)) {
    g_free(ledger->unreadable);
    ledger->unreadable = g_strdup(path);
  }
  g_propagate_error(error, cause);
  return FALSE;
}

gboolean rs_ledger_begin(RsLedger *ledger, gboolean writing, RsProgress *progress, GError **error) {
  for (guint i = 0; i < ledger->files->len; i++) {
    const RsLedgerFile *file = rs_ledger_get_file(ledger, i);
    GError *cause = NULL;
    if (!rs_journal_begin(file->journal, writing, progress, &cause)) {
      rs_ledger_end(ledger);
      return rs_ledger_blame(ledger, file->path, cause, error);
    }
  }
  return TRUE;
}

void rs_ledger_end(RsLedger *ledger) {
  for (guint i = 0; i < ledger->files->len; i++)
    rs_journal_end(rs_ledger_get_file(ledger, i)->journal);
}

/* Reading */

/* With no `cause`, the line was read but makes no sense. */
static gboolean fail_to_read(RsLedger *ledger, guint file, GError *cause, GError **error) {
  if (!cause)
    rs_journal_fail_damaged(rs_ledger_get_file(ledger, file)->journal, &cause);
  return rs_ledger_blame(ledger, rs_ledger_get_file(ledger, file)->path, cause, error);
}

gboolean rs_ledger_read_step(RsLedger *ledger, guint file, guint64 *offset, RsStepLine *line,
                             GError **error) {
  GError *cause = NULL;
  char *text = rs_journal_read(rs_ledger_get_file(ledger, file)->journal, offset, &cause);
  return (text && rs_step_line_parse(text, RS_DECISIONS_VERSION, line)) ||
         fail_to_read(ledger, file, cause, error);
}

gboolean rs_ledger_read_decision(RsLedger *ledger, guint file, guint64 *offset,
                                 RsSavedDecision *saved, GError **error) {
  GError *cause = NULL;
  char *text = rs_journal_read(rs_ledger_get_file(ledger, file)->journal, offset, &cause);
  return (text && rs_decision_line_parse(text, RS_DECISIONS_VERSION, saved)) ||
         fail_to_read(ledger, file, cause, error);
}

static gboolean add_step(RsLedger *ledger, guint index, const RsStepLine *line, guint64 *offset,
                         GError **error) {
  const RsLedgerFile *file = rs_ledger_get_file(ledger, index);
  GError *cause = NULL;
  for (guint64 i = 0; i < line->n_decisions; i++)
    if (!rs_journal_read(file->journal, offset, &cause))
      return fail_to_read(ledger, index, cause, error);
  RsStep step = {line->step,        index, file->read_to, *offset - file->read_to,
                 line->n_decisions, TRUE};
  guint place = ledger->steps->len;
  while (place && rs_ledger_get_step(ledger, place - 1)->id > step.id)
    place--;
  g_array_insert_val(ledger->steps, place, step);
  return TRUE;
}

static gboolean switch_step(RsLedger *ledger, guint file, const RsStepLine *line, GError **error) {
  gboolean found = FALSE;
  for (guint i = ledger->steps->len; i-- > 0 && rs_ledger_get_step(ledger, i)->id >= line->step;) {
    RsStep *step = rs_ledger_get_step(ledger, i);
    if (step->id == line->step && step->file == file) {
      step->active = line->kind == RS_LINE_REDO;
      step->switched_at = line->time;
      found = TRUE;
    }
  }
  return found || fail_to_read(ledger, file, NULL, error);
}

static void start_over(RsLedger *ledger, guint index) {
  RsLedgerFile *file = rs_ledger_get_file(ledger, index);
  for (guint i = ledger->steps->len; i-- > 0;)
    if (rs_ledger_get_step(ledger, i)->file == index)
      g_array_remove_index(ledger->steps, i);
  file->generation = rs_journal_get_generation(file->journal);
  file->read_to = rs_journal_get_start(file->journal);
  ledger->changed = ledger->strays_changed = TRUE;
}

static gboolean take_in(RsLedger *ledger, guint index, GError **error) {
  RsLedgerFile *file = rs_ledger_get_file(ledger, index);
  if (file->generation != rs_journal_get_generation(file->journal))
    start_over(ledger, index);
  for (guint64 offset = file->read_to; offset < rs_journal_get_end(file->journal);
       file->read_to = offset) {
    RsStepLine line = {0};
    if (!rs_ledger_read_step(ledger, index, &offset, &line, error) ||
        !(line.kind == RS_LINE_STEP ? add_step(ledger, index, &line, &offset, error)
                                    : switch_step(ledger, index, &line, error)))
      return FALSE;
    ledger->clock = MAX(ledger->clock, line.time);
    ledger->changed = TRUE;
  }
  return TRUE;
}

/* Loading */

/* A row that is removed takes all of its bookings with it. */
static gboolean remove_siblings(RsLedger *ledger, RsStep *step, guint64 position, GError **error) {
  const GArray *siblings = rs_siblings_list(ledger->siblings, position, error);
  for (guint i = 0; siblings && i < siblings->len; i++) {
    RsLedgerEntry entry = {g_array_index(siblings, RsDecision, i)};
    entry.decision.action = RS_ACTION_REMOVE;
    entry.decision.step = step->id;
    if (entry.decision.position != position && !rs_array_append(step->entries, &entry, error))
      return FALSE;
  }
  return siblings != NULL;
}

static gboolean load_decision(RsLedger *ledger, RsStep *step, const char *note, guint64 *offset,
                              GError **error) {
  guint64 line = *offset;
  RsSavedDecision saved = {0};
  if (!rs_ledger_read_decision(ledger, step->file, offset, &saved, error))
    return FALSE;
  RsLedgerEntry entry = rs_ledger_match(ledger, step->file, &saved);
  entry.offset = line;
  entry.decision.step = step->id;
  entry.decision.note = note;
  ledger->strays_changed |= entry.is_stray;
  if (!rs_array_append(step->entries, &entry, error))
    return FALSE;
  return entry.own_state != RS_DECISION_APPLIED || entry.decision.action != RS_ACTION_REMOVE ||
         !(entry.decision.flags & RS_BOOKING_PART) ||
         remove_siblings(ledger, step, entry.decision.position, error);
}

static gboolean load(RsLedger *ledger, RsStep *step, RsProgress *progress, GError **error) {
  guint64 offset = step->offset;
  RsStepLine line = {0};
  if (!rs_ledger_read_step(ledger, step->file, &offset, &line, error))
    return FALSE;
  const char *note = g_string_chunk_insert_const(ledger->notes, line.note.data);
  step->entries = rs_resolve_array_new(ledger->result, sizeof(RsLedgerEntry));
  gboolean loaded = TRUE;
  for (guint64 i = 0; loaded && i < step->n_decisions; i++)
    loaded = rs_check_now_and_then(progress, i, error) &&
             load_decision(ledger, step, note, &offset, error);
  loaded = rs_finder_check(ledger->finder, loaded ? error : NULL) && loaded;
  if (!loaded)
    unload(step);
  return loaded;
}

gboolean rs_ledger_catch_up(RsLedger *ledger, RsProgress *progress, GError **error) {
  for (guint i = 0; i < ledger->files->len; i++)
    if (!take_in(ledger, i, error))
      return FALSE;
  if (!ledger->changed)
    return TRUE;
  for (guint i = 0; i < ledger->steps->len; i++) {
    RsStep *step = rs_ledger_get_step(ledger, i);
    if (step->active || !step->entries)
      continue;
    for (guint entry = 0; entry < step->entries->len; entry++)
      ledger->strays_changed |= rs_step_get_entry(step, entry)->is_stray;
    unload(step);
  }
  for (guint i = 0; i < ledger->steps->len; i++) {
    RsStep *step = rs_ledger_get_step(ledger, i);
    if (step->active && !step->entries && !load(ledger, step, progress, error))
      return FALSE;
  }
  return rs_ledger_settle(ledger, progress, error);
}

static gboolean test_if_it_applies(RsLedger *ledger, const RsStep *step, gboolean *applies,
                                   GError **error) {
  guint64 offset = step->offset;
  if (!rs_ledger_read_step(ledger, step->file, &offset, &(RsStepLine){0}, error))
    return FALSE;
  for (guint64 i = 0; i < step->n_decisions && !*applies; i++) {
    RsSavedDecision saved = {0};
    if (!rs_ledger_read_decision(ledger, step->file, &offset, &saved, error))
      return FALSE;
    *applies = rs_ledger_match(ledger, step->file, &saved).own_state == RS_DECISION_APPLIED;
  }
  return rs_finder_check(ledger->finder, error);
}

static int compare_switches(gconstpointer a, gconstpointer b) {
  return RS_COMPARE((*(RsStep *const *)a)->switched_at, (*(RsStep *const *)b)->switched_at);
}

gboolean rs_ledger_list_undone(RsLedger *ledger, GArray *undone, GError **error) {
  g_autoptr(GPtrArray) steps = g_ptr_array_new();
  for (guint i = 0; i < ledger->steps->len; i++) {
    RsStep *step = rs_ledger_get_step(ledger, i);
    gboolean applies = FALSE;
    if (rs_ledger_can_redo(ledger, step) && !test_if_it_applies(ledger, step, &applies, error))
      return FALSE;
    if (applies)
      g_ptr_array_add(steps, step);
  }
  g_ptr_array_sort(steps, compare_switches);
  for (guint i = 0; i < steps->len; i++)
    g_array_append_val(undone, ((RsStep *)steps->pdata[i])->id);
  return TRUE;
}
