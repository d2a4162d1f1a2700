/* The side of a ledger that adds to its file. */
#include "timetable/ledger/ledger.h"

static void append(RsLedger *ledger, const GString *text) {
  rs_journal_append(ledger->journal, (RsSpan){text->str, text->len});
}

/* Returns how many effects the decision will have, or 0 on failure. */
static guint write_decision(RsLedger *ledger, const RsDecision *decision, GString *text,
                            GError **error) {
  RsDecisionLine line = {decision->action,
                         rs_finder_identify_copy(ledger->finder, decision->position)};
  line.times = rs_finder_fetch(ledger->finder, decision->position, NULL);
  line.room = rs_room_name_split(line.times.room, line.times.room_key);
  g_autofree char *who = rs_view_guest(rs_finder_get_reader(ledger->finder), &line.times.row);
  line.who = rs_span_of(who ? who : "");
  line.new_time = decision->time;
  if (decision->action == RS_ACTION_MOVE) {
    RsRoom room = rs_finder_get_room(ledger->finder, decision->room);
    line.new_room = rs_room_name_split(room.name, room.key);
  }
  rs_decision_line_write(&line, text);
  if (decision->action != RS_ACTION_REMOVE || !(line.times.flags & RS_BOOKING_PART))
    return 1;
  const GArray *siblings = rs_siblings_list(ledger->siblings, decision->position, error);
  return siblings ? siblings->len : 0;
}

gboolean rs_ledger_add_step(RsLedger *ledger, const GArray *decisions, const char *note,
                            RsProgress *progress, GError **error) {
  const RsSource *source = rs_result_get_sources(ledger->result)->pdata[0];
  g_autofree char *valid_note = g_utf8_make_valid(note ? note : "", -1);
  g_autoptr(GString) text = g_string_new(NULL);
  rs_step_line_write(&(RsStepLine){RS_LINE_STEP, decisions->len,
                                   rs_span_of(rs_table_get_name(rs_source_get_table(source))),
                                   rs_span_of(valid_note)},
                     text);
  append(ledger, text);
  guint64 n_effects = 0;
  for (guint i = 0; i < decisions->len; i++) {
    guint count = write_decision(ledger, &g_array_index(decisions, RsDecision, i), text, error);
    n_effects += count;
    if (!count || !rs_finder_check(ledger->finder, error) ||
        !rs_check_now_and_then(progress, i, error) ||
        !rs_ledger_check_space(ledger, n_effects, error))
      return FALSE;
    append(ledger, text);
    rs_progress_advance(progress, 1, 1);
  }
  return rs_journal_commit(ledger->journal, error);
}

gboolean rs_ledger_switch_step(RsLedger *ledger, guint64 step, gboolean active, GError **error) {
  if (active && !rs_ledger_check_space(ledger, rs_ledger_get_step(ledger, step)->n_effects, error))
    return FALSE;
  g_autoptr(GString) text = g_string_new(NULL);
  rs_step_line_write(&(RsStepLine){active ? RS_LINE_REDO : RS_LINE_UNDO, step + 1}, text);
  append(ledger, text);
  return rs_journal_commit(ledger->journal, error);
}
