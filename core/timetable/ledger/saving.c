#include "timetable/ledger/saving.h"

/* Steps that are done or out of date are kept for so long, and up to so many decisions. */
#define SPENT_AGE (366 * G_TIME_SPAN_DAY)
#define MAX_SPENT 100000
/* A file is rewritten once a third of it, and at least this much, can go. */
#define LEAST_WASTE (4 * RS_KIB)

static RsJournal *get_journal(const RsLedger *ledger, guint file) {
  return rs_ledger_get_file(ledger, file)->journal;
}

/* Never the same twice, and never earlier, whatever the clock does. */
static guint64 take_time(RsLedger *ledger) {
  return ledger->clock = MAX(ledger->clock + 1, (guint64)g_get_real_time());
}

static void append_switch(RsJournal *journal, guint64 id, gboolean active, guint64 time) {
  rs_step_line_append(&(RsStepLine){active ? RS_LINE_REDO : RS_LINE_UNDO, id, time},
                      RS_DECISIONS_VERSION, journal);
}

/* Of the files that `touched` counts lines for. If one fails, step `id` is switched to `before` in
 * those that have been saved already. */
static gboolean commit(RsLedger *ledger, const guint64 *touched, guint64 id, gboolean before,
                       GError **error) {
  guint file = 0;
  while (file < ledger->files->len &&
         (!touched[file] || rs_journal_commit(get_journal(ledger, file), error)))
    file++;
  if (file == ledger->files->len)
    return TRUE;
  while (file-- > 0) {
    if (!touched[file])
      continue;
    append_switch(get_journal(ledger, file), id, before, id);
    rs_journal_commit(get_journal(ledger, file), NULL);
  }
  return FALSE;
}

static void append_decision(RsLedger *ledger, const RsDecision *decision) {
  RsSavedDecision saved = {*decision, rs_finder_identify(ledger->finder, decision->position)};
  saved.times = rs_finder_fetch(ledger->finder, decision->position, NULL);
  saved.room = rs_finder_name_room(ledger->finder, saved.times.room, saved.times.room_key);
  g_autofree char *who = rs_view_guest(rs_finder_get_reader(ledger->finder), &saved.times.row);
  saved.who = rs_span_of(who ? who : "");
  if (decision->action == RS_ACTION_MOVE) {
    RsRoom room = rs_finder_get_room(ledger->finder, decision->room);
    saved.new_room = rs_room_name_split(room.name, room.key);
  }
  rs_decision_line_append(&saved, get_journal(ledger, ledger->file_of[saved.times.row.file]));
}

static guint64 *count_by_file(RsLedger *ledger, const RsArray *decisions) {
  guint64 *counts = g_new0(guint64, ledger->files->len);
  for (guint i = 0; i < decisions->len; i++) {
    guint64 position = RS_ARRAY_AT(decisions, RsDecision, i)->position;
    counts[ledger->files->len > 1
               ? ledger->file_of[rs_finder_fetch(ledger->finder, position, NULL).row.file]
               : 0]++;
  }
  return counts;
}

guint64 rs_ledger_add_step(RsLedger *ledger, const RsArray *decisions, const char *note,
                           RsProgress *progress, GError **error) {
  const guint64 id = take_time(ledger);
  g_autofree char *valid_note = g_utf8_make_valid(note ? note : "", -1);
  g_autofree guint64 *counts = count_by_file(ledger, decisions);
  for (guint file = 0; file < ledger->files->len; file++) {
    RsSpan name = rs_span_of(rs_table_get_name(rs_ledger_get_table(ledger, file)));
    if (counts[file])
      rs_step_line_append(
          &(RsStepLine){RS_LINE_STEP, id, id, counts[file], name, rs_span_of(valid_note)},
          RS_DECISIONS_VERSION, get_journal(ledger, file));
  }
  for (guint i = 0; i < decisions->len; i++) {
    append_decision(ledger, RS_ARRAY_AT(decisions, RsDecision, i));
    if (!rs_finder_check(ledger->finder, error) || !rs_check_now_and_then(progress, i, error))
      return RS_NONE;
    rs_progress_advance(progress, 1, 1);
  }
  return commit(ledger, counts, id, FALSE, error) ? id : RS_NONE;
}

gboolean rs_ledger_switch_step(RsLedger *ledger, guint64 id, gboolean active, GError **error) {
  const guint64 time = take_time(ledger);
  g_autofree guint64 *touched = g_new0(guint64, ledger->files->len);
  for (guint i = 0; i < ledger->steps->len; i++) {
    const RsStep *step = rs_ledger_get_step(ledger, i);
    if (step->id != id || step->active == active)
      continue;
    append_switch(get_journal(ledger, step->file), id, active, time);
    touched[step->file]++;
  }
  return commit(ledger, touched, id, !active, error);
}

/* Of RsStep, the newest first. */
static GPtrArray *list_useful(const RsLedger *ledger, guint file, guint64 *n_bytes) {
  GPtrArray *useful = g_ptr_array_new();
  guint64 n_spent = 0;
  for (guint i = ledger->steps->len; i-- > 0;) {
    RsStep *step = rs_ledger_get_step(ledger, i);
    if (step->file != file || (!step->active && !rs_ledger_can_redo(ledger, step)))
      continue;
    gboolean is_spent = step->active && !step->counts[RS_DECISION_APPLIED];
    n_spent += is_spent ? step->n_decisions : 0;
    if (is_spent && (n_spent > MAX_SPENT || (gint64)step->id < g_get_real_time() - SPENT_AGE))
      continue;
    g_ptr_array_add(useful, step);
    *n_bytes += step->n_bytes;
  }
  return useful;
}

static void tidy_file(const RsLedger *ledger, guint file) {
  RsJournal *journal = get_journal(ledger, file);
  guint64 n_useful = 0;
  g_autoptr(GPtrArray) useful = list_useful(ledger, file, &n_useful);
  if (rs_journal_get_end(journal) - n_useful < MAX(n_useful / 2, LEAST_WASTE))
    return;
  rs_journal_rewrite(journal);
  for (guint i = useful->len; i-- > 0;) {
    const RsStep *step = useful->pdata[i];
    for (guint64 offset = step->offset; offset < step->offset + step->n_bytes;)
      if (!rs_line_copy(journal, &offset, NULL))
        return;
    if (!step->active)
      append_switch(journal, step->id, FALSE, step->switched_at);
  }
  rs_journal_commit(journal, NULL);
}

void rs_ledger_tidy(RsLedger *ledger) {
  for (guint file = 0; file < ledger->files->len; file++)
    tidy_file(ledger, file);
}
