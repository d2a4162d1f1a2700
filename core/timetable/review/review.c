/* Every change takes one way: lock the decisions files, take in what is new, add to them, and take
 * that in too. So what is shown is always what the files say, whoever wrote them. */
#include "base/error.h"
#include "timetable/ledger/migration.h"
#include "timetable/ledger/ownership.h"
#include "timetable/ledger/saving.h"
#include "timetable/review/review-private.h"
#include "timetable/unchecked.h"

#include <glib/gi18n-lib.h>

char *rs_review_choose_folder(void) {
  return g_build_filename(g_get_user_data_dir(), "roomsort", "decisions", NULL);
}

static char *set_aside(const char *path, GError **error) {
  for (guint number = 1;; number++) {
    g_autofree char *aside = g_strdup_printf("%s.old-%u", path, number);
    if (g_file_test(aside, G_FILE_TEST_EXISTS))
      continue;
    g_autoptr(GError) cause = NULL;
    if (rs_path_rename(path, aside, &cause))
      return g_steal_pointer(&aside);
    g_autofree char *name = g_filename_display_name(path);
    rs_fail(error, RS_ERROR_OUTPUT, _("“%s” cannot be renamed: %s."), name, cause->message);
    return NULL;
  }
}

/* The step that the stack would switch next. Another window may have got there first. */
static guint64 peek(const RsReview *review, GArray *stack) {
  for (; stack->len; g_array_set_size(stack, stack->len - 1)) {
    guint64 step = g_array_index(stack, guint64, stack->len - 1);
    if (rs_ledger_has_step(review->ledger, step, stack == review->undo))
      return step;
  }
  return RS_NONE;
}

static void count_decisions(const RsLedger *ledger, RsReviewCounts *counts) {
  counts->applied = counts->done = counts->out_of_date = 0;
  for (guint i = 0; i < ledger->steps->len; i++) {
    const RsStep *step = rs_ledger_get_step(ledger, i);
    counts->applied += step->counts[RS_DECISION_APPLIED];
    counts->done += step->counts[RS_DECISION_DONE];
    counts->out_of_date += step->counts[RS_DECISION_OUT_OF_DATE];
  }
  counts->decisions = counts->applied + counts->done + counts->out_of_date;
}

/* Takes over `timetable`. */
static void show_timetable(RsReview *review, RsTimetable *timetable) {
  RsCounts left = rs_timetable_get_counts(timetable);
  RsDecidedCounts decided = rs_timetable_count_decided(timetable);
  g_autoptr(RsTimetable) old = review->timetable;
  RS_LOCKED(&review->shown_lock);
  RsReviewCounts *counts = &review->counts;
  review->timetable = timetable;
  counts->revision += old != NULL;
  counts->groups = left.groups;
  counts->bookings_in_conflict = left.bookings_in_conflict;
  counts->pairs = left.pairs;
  counts->accepted = decided.accepted;
  counts->distinct_accepted = decided.distinct_accepted;
  counts->caused = decided.caused;
  counts->moved = decided.moved;
  counts->retimed = decided.retimed;
  counts->removed = decided.removed;
  count_decisions(review->ledger, counts);
}

/* Takes over `decided`, and brings all that is shown into line with it, or on failure nothing. */
static gboolean adopt(RsReview *review, RsDecisionTable *decided, GError **error) {
  RsTimetable *timetable =
      rs_timetable_revise(review->timetable, decided->list, &decided->overlay, error);
  rs_decision_table_free(timetable ? review->decided : decided);
  if (!timetable)
    return FALSE;
  review->decided = decided;
  show_timetable(review, timetable);
  return TRUE;
}

static gboolean catch_up(RsReview *review, RsProgress *progress, GError **error) {
  if (!rs_ledger_catch_up(review->ledger, progress, error))
    return FALSE;
  if (review->ledger->changed) {
    RsDecisionTable *decided = rs_decision_table_new(review->ledger, error);
    if (!decided || !adopt(review, decided, error))
      return FALSE;
    review->ledger->changed = FALSE;
  }
  RS_LOCKED(&review->shown_lock);
  review->counts.can_undo = peek(review, review->undo) != RS_NONE;
  review->counts.can_redo = peek(review, review->redo) != RS_NONE;
  return TRUE;
}

RsTurn *rs_review_take_turn(RsReview *review, gboolean writing, RsProgress *progress,
                            GError **error) {
  if (!rs_ledger_begin(review->ledger, writing, progress, error))
    return NULL;
  g_autoptr(RsTurn) turn = review->ledger;
  return catch_up(review, progress, error) ? g_steal_pointer(&turn) : NULL;
}

static gboolean load(RsReview *review, RsProgress *progress, GError **error) {
  RsLedger *ledger = review->ledger;
  gboolean imported = FALSE;
  if (review->folder && !rs_migration_import(ledger, review->folder, &imported, progress, error))
    return FALSE;
  review->decided = rs_decision_table_new(ledger, error);
  g_autoptr(RsTurn) turn =
      review->decided ? rs_review_take_turn(review, FALSE, progress, error) : NULL;
  if (!turn)
    return FALSE;
  if (imported)
    rs_ownership_record(ledger, review->decided);
  for (guint i = 0; i < ledger->steps->len; i++)
    if (rs_ledger_get_step(ledger, i)->counts[RS_DECISION_APPLIED])
      g_array_append_val(review->undo, rs_ledger_get_step(ledger, i)->id);
  return rs_ledger_list_undone(ledger, review->redo, error) && catch_up(review, progress, error);
}

/* `unreadable` gets the path of the file that is at fault, if one is. */
static RsReview *open_review(RsResult *result, const char *folder, char **unreadable,
                             RsProgress *progress, GError **error) {
  g_autoptr(RsReview) review = g_atomic_rc_box_new0(RsReview);
  RsCounts counts = rs_result_get_counts(result);
  rs_lock_init(&review->lock);
  rs_lock_init(&review->shown_lock);
  review->result = rs_result_ref(result);
  review->finder = rs_finder_new(result);
  review->folder = g_strdup(folder);
  review->undo = g_array_new(FALSE, FALSE, sizeof(guint64));
  review->redo = g_array_new(FALSE, FALSE, sizeof(guint64));
  review->occupancy = rs_result_get_occupancy(result);
  if (counts.problems && counts.bookings)
    review->occupancy = review->with_unchecked =
        rs_unchecked_add_to_occupancy(result, progress, error);
  g_auto(GStrv) paths = NULL;
  if (!review->occupancy ||
      (folder && !(paths = rs_ownership_choose(result, review->finder, folder, error))))
    return NULL;
  review->ledger = rs_ledger_new(result, review->finder, paths);
  show_timetable(review, rs_timetable_new(result));
  if (load(review, progress, error))
    return g_steal_pointer(&review);
  *unreadable = g_steal_pointer(&review->ledger->unreadable);
  return NULL;
}

RsReview *rs_review_open(RsResult *result, const char *folder, RsProgress *progress,
                         GError **error) {
  g_autofree char *unreadable = NULL;
  return open_review(result, folder, &unreadable, progress, error);
}

RsReview *rs_review_open_afresh(RsResult *result, const char *folder, char **aside,
                                RsProgress *progress, GError **error) {
  do {
    g_autofree char *unreadable = NULL;
    g_autoptr(GError) cause = NULL;
    RsReview *review = open_review(result, folder, &unreadable, progress, &cause);
    if (!unreadable)
      return rs_error_pass_on(&cause, error) ? review : NULL;
    g_free(*aside);
    *aside = set_aside(unreadable, error);
  } while (*aside);
  return NULL;
}

RsReview *rs_review_ref(RsReview *review) {
  return g_atomic_rc_box_acquire(review);
}

static void clear(gpointer data) {
  RsReview *review = data;
  g_clear_pointer(&review->timetable, rs_timetable_unref);
  rs_likeness_clear(&review->likeness);
  g_array_unref(review->undo);
  g_array_unref(review->redo);
  g_clear_pointer(&review->decided, rs_decision_table_free);
  g_clear_pointer(&review->ledger, rs_ledger_free);
  g_free(review->folder);
  rs_finder_free(review->finder);
  g_clear_pointer(&review->with_unchecked, rs_occupancy_free);
  rs_result_unref(review->result);
  rs_lock_clear(&review->shown_lock);
  rs_lock_clear(&review->lock);
}

void rs_review_unref(RsReview *review) {
  g_atomic_rc_box_release_full(review, clear);
}

RsResult *rs_review_get_result(const RsReview *review) {
  return review->result;
}

const char *rs_review_get_path(const RsReview *review, guint source) {
  return rs_ledger_get_file(review->ledger, review->ledger->file_of[source])->path;
}

RsReviewCounts rs_review_get_counts(RsReview *review) {
  RS_LOCKED(&review->shown_lock);
  return review->counts;
}

RsTimetable *rs_review_ref_timetable(RsReview *review) {
  RS_LOCKED(&review->shown_lock);
  return rs_timetable_ref(review->timetable);
}

gboolean rs_review_refresh(RsReview *review, GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(RsTurn) turn = rs_review_take_turn(review, FALSE, NULL, error);
  return turn != NULL;
}

/* After saving, so nothing here may count as a failure to decide. */
static void finish_step(RsReview *review) {
  if (!catch_up(review, NULL, NULL))
    return;
  rs_ownership_record(review->ledger, review->decided);
  rs_ledger_tidy(review->ledger);
  catch_up(review, NULL, NULL);
}

static gboolean save_step(RsReview *review, const RsArray *decisions, const char *note,
                          RsProgress *progress, GError **error) {
  if (!decisions->len)
    return TRUE;
  guint64 step = rs_ledger_add_step(review->ledger, decisions, note, progress, error);
  if (step == RS_NONE)
    return FALSE;
  g_array_append_val(review->undo, step);
  g_array_set_size(review->redo, 0);
  finish_step(review);
  return TRUE;
}

gboolean rs_review_decide(RsReview *review, const RsDecision *decision, GError **error) {
  return rs_review_decide_together(review, decision, 1, error);
}

gboolean rs_review_decide_together(RsReview *review, const RsDecision *decision, guint n_decisions,
                                   GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(RsTurn) turn = rs_review_take_turn(review, TRUE, NULL, error);
  g_autoptr(RsArray) decisions =
      turn ? rs_review_prepare(review, decision, n_decisions, error) : NULL;
  return decisions && save_step(review, decisions, decision->note, NULL, error);
}

gboolean rs_review_check_revision(const RsReview *review, guint64 revision, GError **error) {
  return review->counts.revision == revision ||
         rs_fail(error, RS_ERROR_OPTION,
                 _("Something has been decided since this plan was made. Make a new plan."));
}

gboolean rs_review_add_step(RsReview *review, const RsArray *decisions, guint64 revision,
                            RsProgress *progress, GError **error) {
  g_autoptr(RsTurn) turn = rs_review_take_turn(review, TRUE, progress, error);
  return turn && rs_review_check_revision(review, revision, error) &&
         save_step(review, decisions, NULL, progress, error);
}

/* With RS_NONE for a step it takes the next of `from`. */
static gboolean switch_step(RsReview *review, guint64 step, GArray *from, GArray *to,
                            GError **error) {
  RS_LOCKED(&review->lock);
  if (step == RS_NONE && !from->len)
    return TRUE;
  g_autoptr(RsTurn) turn = rs_review_take_turn(review, TRUE, NULL, error);
  if (!turn)
    return FALSE;
  gboolean active = to == review->undo;
  if (step == RS_NONE)
    step = peek(review, from);
  if (!rs_ledger_has_step(review->ledger, step, !active))
    return TRUE;
  if (!rs_ledger_switch_step(review->ledger, step, active, error))
    return FALSE;
  g_array_append_val(to, step);
  finish_step(review);
  return TRUE;
}

gboolean rs_review_undo(RsReview *review, GError **error) {
  return switch_step(review, RS_NONE, review->undo, review->redo, error);
}

gboolean rs_review_redo(RsReview *review, GError **error) {
  return switch_step(review, RS_NONE, review->redo, review->undo, error);
}

gboolean rs_review_withdraw(RsReview *review, guint64 step, GError **error) {
  return step == RS_NONE || switch_step(review, step, review->undo, review->redo, error);
}

gboolean rs_review_forget(RsReview *review, gboolean of_all_files, GError **error) {
  RS_LOCKED(&review->lock);
  RsLedger *ledger = review->ledger;
  const char *folder = review->folder;
  g_autoptr(RsTurn) turn = rs_review_take_turn(review, TRUE, NULL, error);
  /* The old ones first, or they would be taken over again. */
  gboolean erased = turn && (!folder || of_all_files || rs_migration_forget(ledger, folder, error));
  for (guint i = 0; erased && i < ledger->files->len; i++) {
    const RsLedgerFile *file = rs_ledger_get_file(ledger, i);
    erased = rs_journal_erase(file->journal, error) &&
             (!folder || rs_ownership_erase(folder, file->path, error));
  }
  erased = erased && (!folder || !of_all_files || rs_erase_by_prefix(folder, "", error));
  if (turn)
    catch_up(review, NULL, NULL);
  return erased;
}
