#include "timetable/ledger/ledger.h"

#include "base/error.h"
#include "base/words.h"

#include <glib/gi18n-lib.h>

/* An effect, its place in the list, and its booking's decision before and after a step. */
#define BYTES_PER_EFFECT 320

static void unload(gpointer data) {
  RsStep *step = data;
  g_clear_pointer(&step->effects, g_array_unref);
  g_clear_pointer(&step->listed[0], g_array_unref);
  g_clear_pointer(&step->listed[1], g_array_unref);
}

RsLedger *rs_ledger_new(RsResult *result, RsFinder *finder, const char *path) {
  RsLedger *ledger = g_new0(RsLedger, 1);
  *ledger =
      (RsLedger){result, finder, rs_journal_new(path, RS_DECISIONS_KIND, RS_DECISIONS_VERSION),
                 g_array_new(FALSE, FALSE, sizeof(RsStep))};
  g_array_set_clear_func(ledger->steps, unload);
  ledger->max_effects = rs_resolve_get_memory(result) / BYTES_PER_EFFECT;
  ledger->notes = g_string_chunk_new(1024);
  ledger->siblings = rs_siblings_new(result, finder);
  ledger->read_to = rs_journal_get_start(ledger->journal);
  return ledger;
}

void rs_ledger_free(RsLedger *ledger) {
  rs_siblings_free(ledger->siblings);
  rs_journal_free(ledger->journal);
  g_array_unref(ledger->steps);
  g_string_chunk_free(ledger->notes);
  g_free(ledger);
}

static gboolean fail_full(const RsLedger *ledger, GError **error) {
  g_autofree char *most = rs_words_count(ledger->max_effects);
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("There is memory for decisions about %s bookings, and this would be more. Allow "
                   "Roomsort more memory."),
                 most);
}

gboolean rs_ledger_check_space(const RsLedger *ledger, guint64 more, GError **error) {
  return ledger->n_effects + more <= ledger->max_effects || fail_full(ledger, error);
}

static gboolean read_step_line(RsLedger *ledger, guint64 *offset, RsStepLine *line,
                               GError **error) {
  char *text = rs_journal_read(ledger->journal, offset, error);
  return text &&
         (rs_step_line_parse(text, line) || rs_journal_fail_damaged(ledger->journal, error));
}

gboolean rs_ledger_read_step(RsLedger *ledger, guint64 step, RsStepLine *line, GError **error) {
  guint64 offset = rs_ledger_get_step(ledger, step)->offset;
  return read_step_line(ledger, &offset, line, error);
}

gboolean rs_ledger_read_decision(RsLedger *ledger, guint64 *offset, RsDecisionLine *line,
                                 GError **error) {
  char *text = rs_journal_read(ledger->journal, offset, error);
  return text &&
         (rs_decision_line_parse(text, line) || rs_journal_fail_damaged(ledger->journal, error));
}

static gboolean take_in_next(RsLedger *ledger, GError **error) {
  guint64 offset = ledger->read_to;
  RsStepLine line = {0};
  if (!read_step_line(ledger, &offset, &line, error))
    return FALSE;
  if (line.kind == RS_LINE_STEP) {
    for (guint64 i = 0; i < line.number; i++)
      if (!rs_journal_read(ledger->journal, &offset, error))
        return FALSE;
    RsStep step = {ledger->read_to, line.number, .active = TRUE};
    g_array_append_val(ledger->steps, step);
  } else if (line.number <= ledger->steps->len) {
    RsStep *step = rs_ledger_get_step(ledger, line.number - 1);
    step->active = line.kind == RS_LINE_REDO;
    step->switched_at = ledger->read_to;
  } else {
    return rs_journal_fail_damaged(ledger->journal, error);
  }
  ledger->read_to = offset;
  ledger->changed = TRUE;
  return TRUE;
}

static guint64 find_room(RsLedger *ledger, RsRoomName name) {
  g_autofree char *key = rs_room_name_get_key(name);
  return rs_finder_find_room(ledger->finder, key);
}

/* With fewer equal rows than there were, the decision may have been carried out already. */
static gboolean match(RsLedger *ledger, const RsDecisionLine *line, RsDecision *effect) {
  RsIdentity now = line->identity;
  *effect = (RsDecision){line->action, RS_NONE, .home = find_room(ledger, line->room)};
  if (effect->home != RS_NONE)
    effect->position = rs_finder_find_copy(ledger->finder, effect->home, line->times.start, &now);
  if (effect->position == RS_NONE ||
      (line->action != RS_ACTION_ACCEPT && now.copies < line->identity.copies))
    return FALSE;
  RsBooking booking = rs_finder_fetch(ledger->finder, effect->position, NULL);
  effect->booked = (RsPeriod){booking.start, booking.end};
  effect->flags = booking.flags;
  if (booking.end != line->times.end)
    return FALSE;
  if (line->action == RS_ACTION_MOVE) {
    effect->room = find_room(ledger, line->new_room);
    return !(booking.flags & RS_BOOKING_PART) && effect->room != RS_NONE;
  }
  if (line->action != RS_ACTION_RETIME)
    return TRUE;
  effect->time = line->new_time;
  gint64 least = booking.flags & RS_BOOKING_WHOLE_DAYS ? rs_period_get_gap(ledger->result, 0) : 0;
  return !(booking.flags & RS_BOOKING_PART) && effect->time.to - effect->time.from > least;
}

/* A row that is removed takes all of its bookings with it. */
static gboolean remove_row(RsLedger *ledger, guint64 position, GArray *effects, GError **error) {
  const GArray *siblings = rs_siblings_list(ledger->siblings, position, error);
  for (guint i = 0; siblings && i < siblings->len; i++) {
    const RsSibling *one = &g_array_index(siblings, RsSibling, i);
    RsDecision effect = {RS_ACTION_REMOVE, one->position, .home = one->room, .booked = one->time,
                         .flags = one->flags};
    g_array_append_val(effects, effect);
  }
  return siblings != NULL;
}

static gboolean load_decision(RsLedger *ledger, RsStep *step, const char *note, guint64 *offset,
                              GError **error) {
  RsListed listed = {*offset, RS_NONE};
  RsDecisionLine line = {0};
  RsDecision effect;
  if (!rs_ledger_read_decision(ledger, offset, &line, error))
    return FALSE;
  if (!match(ledger, &line, &effect)) {
    g_array_append_val(step->listed[1], listed);
    return TRUE;
  }
  listed.position = effect.position;
  effect.note = note;
  g_array_append_val(step->listed[0], listed);
  if (effect.action == RS_ACTION_REMOVE && effect.flags & RS_BOOKING_PART)
    return remove_row(ledger, effect.position, step->effects, error);
  g_array_append_val(step->effects, effect);
  return TRUE;
}

static gboolean load(RsLedger *ledger, RsStep *step, RsProgress *progress, GError **error) {
  step->effects = g_array_new(FALSE, FALSE, sizeof(RsDecision));
  step->listed[0] = g_array_new(FALSE, FALSE, sizeof(RsListed));
  step->listed[1] = g_array_new(FALSE, FALSE, sizeof(RsListed));
  guint64 offset = step->offset;
  RsStepLine line = {0};
  gboolean loaded = read_step_line(ledger, &offset, &line, error);
  const char *note = loaded ? g_string_chunk_insert_const(ledger->notes, line.note.data) : NULL;
  for (guint64 i = 0; loaded && i < step->n_decisions; i++)
    loaded = rs_check_now_and_then(progress, i, error) &&
             load_decision(ledger, step, note, &offset, error) &&
             rs_ledger_check_space(ledger, step->effects->len, error);
  loaded = rs_finder_check(ledger->finder, loaded ? error : NULL) && loaded;
  if (loaded)
    ledger->n_effects += step->n_effects = step->effects->len;
  else
    unload(step);
  return loaded;
}

gboolean rs_ledger_catch_up(RsLedger *ledger, RsProgress *progress, GError **error) {
  while (ledger->read_to < rs_journal_get_end(ledger->journal))
    if (!take_in_next(ledger, error))
      return FALSE;
  for (guint i = 0; ledger->changed && i < ledger->steps->len; i++) {
    RsStep *step = rs_ledger_get_step(ledger, i);
    if (!step->active && step->effects) {
      ledger->n_effects -= step->effects->len;
      unload(step);
    }
  }
  for (guint i = 0; ledger->changed && i < ledger->steps->len; i++) {
    RsStep *step = rs_ledger_get_step(ledger, i);
    if (step->active && !step->effects && !load(ledger, step, progress, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_if_it_applies(RsLedger *ledger, guint64 index, GArray *list, GError **error) {
  guint64 offset = rs_ledger_get_step(ledger, index)->offset;
  RsStepLine step = {0};
  if (!read_step_line(ledger, &offset, &step, error))
    return FALSE;
  for (guint64 i = 0; i < step.number; i++) {
    RsDecisionLine line = {0};
    RsDecision effect;
    if (!rs_ledger_read_decision(ledger, &offset, &line, error))
      return FALSE;
    if (match(ledger, &line, &effect)) {
      g_array_append_val(list, index);
      break;
    }
  }
  return rs_finder_check(ledger->finder, error);
}

static int compare_switches(gconstpointer a, gconstpointer b, gpointer ledger) {
  return RS_COMPARE(rs_ledger_get_step(ledger, *(const guint64 *)a)->switched_at,
                    rs_ledger_get_step(ledger, *(const guint64 *)b)->switched_at);
}

gboolean rs_ledger_list_undone(RsLedger *ledger, GArray *undone, GError **error) {
  for (guint i = 0; i < ledger->steps->len; i++) {
    const RsStep *step = rs_ledger_get_step(ledger, i);
    const RsStep *last = rs_ledger_get_step(ledger, ledger->steps->len - 1);
    if (!step->active && step->switched_at > last->offset &&
        !add_if_it_applies(ledger, i, undone, error))
      return FALSE;
  }
  g_array_sort_with_data(undone, compare_switches, ledger);
  return TRUE;
}
