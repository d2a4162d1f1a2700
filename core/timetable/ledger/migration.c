/* A step of version 1 has the name of the file that it was made in. All steps of a name are ours if
 * an input has that name, or if most of their bookings are here. Of other steps, a decision is ours
 * if its row is here and names its guest. */
#include "timetable/ledger/migration.h"

#include "base/error.h"
#include "reading/mapping.h"
#include "timetable/ledger/matching.h"
#include "timetable/ledger/ownership.h"

#define OLD_VERSION 1
#define NOBODY G_MAXUINT

/* What was decided under one file name. */
typedef struct {
  guint file; /* the ledger's, of the input with that name, or else with the first match */
  gboolean is_ours;
  guint64 n_decisions, n_found;
} Origin;

typedef struct {
  guint64 position; /* RS_NONE if its booking is not here */
  guint file;
  gboolean is_named;
} Match;

/* A line of a step, an undo or a redo. */
typedef struct {
  RsLineKind kind;
  guint step; /* an index into `steps` */
} Event;

typedef struct {
  guint64 offset, n_decisions;
  guint event, first_match;
  Origin *origin;
  guint64 copied_as; /* its number in the file that is being written, or 0 */
} OldStep;

typedef struct {
  RsLedger *ledger;
  RsJournal *journal;
  GHashTable *origins; /* by name */
  GArray *events, *steps, *matches;
  guint64 last_time;
} OldFile;

static void old_file_clear(OldFile *old) {
  rs_journal_end(old->journal);
  rs_journal_free(old->journal);
  g_hash_table_unref(old->origins);
  g_array_unref(old->events);
  g_array_unref(old->steps);
  g_array_unref(old->matches);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OldFile, old_file_clear)

static Origin *get_origin(const OldFile *old, const char *name) {
  Origin *origin = g_hash_table_lookup(old->origins, name);
  if (!origin) {
    origin = g_memdup2(&(Origin){NOBODY}, sizeof *origin);
    g_hash_table_insert(old->origins, g_strdup(name), origin);
  }
  return origin;
}

static void claim_name(const OldFile *old, const char *name, guint file) {
  *get_origin(old, name) = (Origin){file, TRUE};
}

static OldFile old_file_new(RsLedger *ledger, const char *path) {
  OldFile old = {ledger,
                 rs_journal_new(path, RS_DECISIONS_KIND, OLD_VERSION),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                 g_array_new(FALSE, FALSE, sizeof(Event)),
                 g_array_new(FALSE, FALSE, sizeof(OldStep)),
                 g_array_new(FALSE, FALSE, sizeof(Match))};
  for (guint file = 0; file < ledger->files->len; file++)
    claim_name(&old, rs_table_get_name(rs_ledger_get_table(ledger, file)), file);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "time::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autoptr(GDateTime) modified = info ? g_file_info_get_modification_date_time(info) : NULL;
  gint64 time = modified ? g_date_time_to_unix(modified) * G_USEC_PER_SEC +
                               g_date_time_get_microsecond(modified)
                         : 0;
  old.last_time = (guint64)CLAMP(time, G_MAXUINT, g_get_real_time());
  return old;
}

static gboolean read_step(const OldFile *old, guint64 *offset, RsStepLine *line, GError **error) {
  char *text = rs_journal_read(old->journal, offset, error);
  return text && (rs_step_line_parse(text, OLD_VERSION, line) ||
                  rs_journal_fail_damaged(old->journal, error));
}

static gboolean read_decision(const OldFile *old, guint64 *offset, RsSavedDecision *saved,
                              GError **error) {
  char *text = rs_journal_read(old->journal, offset, error);
  return text && (rs_decision_line_parse(text, OLD_VERSION, saved) ||
                  rs_journal_fail_damaged(old->journal, error));
}

static gboolean match_decision(OldFile *old, Origin *origin, guint64 *offset, GError **error) {
  RsFinder *finder = old->ledger->finder;
  RsSavedDecision saved = {0};
  if (!read_decision(old, offset, &saved, error))
    return FALSE;
  Match match = {rs_saved_decision_locate(&saved, finder, &(guint32){0}), NOBODY,
                 saved.who.length > 0};
  origin->n_decisions++;
  if (match.position != RS_NONE) {
    match.file = old->ledger->file_of[rs_finder_fetch(finder, match.position, NULL).row.file];
    origin->file = origin->file == NOBODY ? match.file : origin->file;
    origin->n_found++;
  }
  g_array_append_val(old->matches, match);
  return TRUE;
}

static gboolean survey(OldFile *old, gboolean writing, RsProgress *progress, GError **error) {
  if (!rs_journal_begin(old->journal, writing, progress, error))
    return FALSE;
  for (guint64 offset = rs_journal_get_start(old->journal);
       offset < rs_journal_get_end(old->journal);) {
    OldStep step = {offset, .event = old->events->len, old->matches->len};
    RsStepLine line = {0};
    if (!read_step(old, &offset, &line, error))
      return FALSE;
    if (line.kind != RS_LINE_STEP && line.step > old->steps->len)
      return rs_journal_fail_damaged(old->journal, error);
    Event event = {line.kind, line.kind == RS_LINE_STEP ? old->steps->len : (guint)line.step - 1};
    g_array_append_val(old->events, event);
    if (line.kind != RS_LINE_STEP)
      continue;
    step.n_decisions = line.n_decisions;
    step.origin = get_origin(old, line.file.data);
    g_array_append_val(old->steps, step);
    for (guint64 i = 0; i < step.n_decisions; i++)
      if (!rs_check_now_and_then(progress, old->matches->len, error) ||
          !match_decision(old, step.origin, &offset, error))
        return FALSE;
  }
  return rs_finder_check(old->ledger->finder, error);
}

static gboolean is_ours(const Origin *origin) {
  return origin->is_ours || 2 * origin->n_found > origin->n_decisions;
}

static const Match *get_match(const OldFile *old, const OldStep *step, guint64 index) {
  return &g_array_index(old->matches, Match, step->first_match + index);
}

static guint get_owner(const OldFile *old, const OldStep *step, guint64 index) {
  const Match *match = get_match(old, step, index);
  if (is_ours(step->origin))
    return match->file == NOBODY ? step->origin->file : match->file;
  return match->is_named ? match->file : NOBODY;
}

/* Its lines are given times, a microsecond apart, that end when the file was last written. */
static guint64 get_time(const OldFile *old, guint event) {
  return old->last_time - old->events->len + event + 1;
}

static RsJournal *get_target(const OldFile *old, guint owner) {
  return owner == NOBODY ? old->journal : rs_ledger_get_file(old->ledger, owner)->journal;
}

static gboolean copy_decision(const OldFile *old, const Match *match, guint owner, guint64 *offset,
                              GError **error) {
  if (owner == NOBODY)
    return rs_line_copy(old->journal, offset, error);
  RsSavedDecision saved = {0};
  if (!read_decision(old, offset, &saved, error))
    return FALSE;
  if (match->position != RS_NONE)
    saved.identity = rs_finder_identify(old->ledger->finder, match->position);
  rs_decision_line_append(&saved, get_target(old, owner));
  return TRUE;
}

static gboolean copy_step(const OldFile *old, OldStep *step, guint owner, guint64 *n_copied,
                          GError **error) {
  guint64 offset = step->offset;
  RsStepLine line = {0};
  if (!read_step(old, &offset, &line, error))
    return FALSE;
  line.n_decisions = 0;
  for (guint64 i = 0; i < step->n_decisions; i++)
    line.n_decisions += get_owner(old, step, i) == owner ? 1 : 0;
  step->copied_as = 0;
  if (!line.n_decisions)
    return TRUE;
  ++*n_copied;
  line.step = step->copied_as = owner == NOBODY ? *n_copied : get_time(old, step->event);
  /* Else forgetting it would take the other file's steps too. */
  if (owner != NOBODY && !is_ours(step->origin))
    line.file = rs_span_of(rs_table_get_name(rs_ledger_get_table(old->ledger, owner)));
  rs_step_line_append(&line, owner == NOBODY ? OLD_VERSION : RS_DECISIONS_VERSION,
                      get_target(old, owner));
  for (guint64 i = 0; i < step->n_decisions; i++)
    if (get_owner(old, step, i) == owner
            ? !copy_decision(old, get_match(old, step, i), owner, &offset, error)
            : !rs_journal_read(old->journal, &offset, error))
      return FALSE;
  return TRUE;
}

/* Appends an owner's steps to its file. Those of NOBODY go back into the old one. */
static gboolean copy_steps(const OldFile *old, guint owner, guint64 *n_copied, GError **error) {
  for (guint i = 0; i < old->events->len; i++) {
    const Event *event = &g_array_index(old->events, Event, i);
    OldStep *step = &g_array_index(old->steps, OldStep, event->step);
    if (event->kind == RS_LINE_STEP && !copy_step(old, step, owner, n_copied, error))
      return FALSE;
    if (event->kind != RS_LINE_STEP && step->copied_as)
      rs_step_line_append(&(RsStepLine){event->kind, step->copied_as, get_time(old, i)},
                          owner == NOBODY ? OLD_VERSION : RS_DECISIONS_VERSION,
                          get_target(old, owner));
  }
  return rs_finder_check(old->ledger->finder, error);
}

static GPtrArray *list_old_paths(const RsLedger *ledger, const char *folder) {
  GPtrArray *sources = rs_result_get_sources(ledger->result);
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *print = rs_mapping_get_fingerprint(sources->pdata[i]);
    g_autofree char *name = g_strconcat(print ? print : "no-header", ".txt", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
      g_ptr_array_add(paths, g_steal_pointer(&path));
  }
  return paths;
}

static gboolean is_empty(const RsLedger *ledger, guint file) {
  const RsJournal *journal = rs_ledger_get_file(ledger, file)->journal;
  return rs_journal_get_end(journal) == rs_journal_get_start(journal);
}

/* `n_copied` has a count for each of the ledger's files. */
static gboolean import_file(RsLedger *ledger, const char *path, guint64 *n_copied,
                            RsProgress *progress, GError **error) {
  g_auto(OldFile) old = old_file_new(ledger, path);
  GError *cause = NULL;
  if (!survey(&old, FALSE, progress, &cause))
    return rs_ledger_blame(ledger, path, cause, error);
  for (guint file = 0; file < ledger->files->len; file++)
    if (is_empty(ledger, file) && !copy_steps(&old, file, &n_copied[file], error))
      return FALSE;
  return TRUE;
}

static gboolean import_files(RsLedger *ledger, const GPtrArray *paths, gboolean *imported,
                             RsProgress *progress, GError **error) {
  g_autofree guint64 *n_copied = g_new0(guint64, ledger->files->len);
  gboolean any_empty = FALSE;
  for (guint file = 0; file < ledger->files->len; file++)
    any_empty |= is_empty(ledger, file);
  for (guint i = 0; any_empty && i < paths->len; i++)
    if (!import_file(ledger, paths->pdata[i], n_copied, progress, error))
      return FALSE;
  for (guint file = 0; file < ledger->files->len; file++) {
    RsJournal *journal = rs_ledger_get_file(ledger, file)->journal;
    *imported |= n_copied[file] > 0;
    /* Beginning to write has made the file, even if nothing goes into it. */
    if (n_copied[file] ? !rs_journal_commit(journal, error)
                       : is_empty(ledger, file) && !rs_journal_erase(journal, error))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_migration_import(RsLedger *ledger, const char *folder, gboolean *imported,
                             RsProgress *progress, GError **error) {
  g_autoptr(GPtrArray) paths = list_old_paths(ledger, folder);
  for (guint i = paths->len; i-- > 0;)
    if (!g_file_test(paths->pdata[i], G_FILE_TEST_EXISTS))
      g_ptr_array_remove_index(paths, i);
  if (!paths->len)
    return TRUE;
  if (!rs_ledger_begin(ledger, TRUE, progress, error))
    return FALSE;
  gboolean done = import_files(ledger, paths, imported, progress, error);
  rs_ledger_end(ledger);
  return done;
}

static gboolean forget_in(RsLedger *ledger, const char *path, GError **error) {
  g_auto(OldFile) old = old_file_new(ledger, path);
  /* They may have been taken over under a name that this export no longer shows to be ours. */
  for (guint i = 0; i < ledger->steps->len; i++) {
    const RsStep *step = rs_ledger_get_step(ledger, i);
    RsStepLine line = {0};
    if (!rs_ledger_read_step(ledger, step->file, &(guint64){step->offset}, &line, error))
      return FALSE;
    claim_name(&old, line.file.data, step->file);
  }
  if (!survey(&old, TRUE, NULL, error))
    return FALSE;
  guint64 n_left = 0;
  rs_journal_rewrite(old.journal);
  return copy_steps(&old, NOBODY, &n_left, error) &&
         (n_left ? rs_journal_commit : rs_journal_erase)(old.journal, error);
}

gboolean rs_migration_forget(RsLedger *ledger, const char *folder, GError **error) {
  g_autoptr(GPtrArray) paths = list_old_paths(ledger, folder);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *aside = g_strconcat(paths->pdata[i], ".old-", NULL);
    if ((g_file_test(paths->pdata[i], G_FILE_TEST_EXISTS) &&
         !forget_in(ledger, paths->pdata[i], error)) ||
        !rs_erase_by_prefix(folder, aside, error))
      return FALSE;
  }
  return TRUE;
}
