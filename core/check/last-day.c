#include "check/last-day.h"

#include "booking/entry.h"
#include "booking/when.h"
#include "check/fetch.h"
#include "check/sweep.h"
#include "sort/record-store.h"
#include "table/questions.h"
#include "table/values/moment.h"

#include <glib/gi18n-lib.h>

typedef struct {
  GPtrArray *sources;
  const RsRules *rules;
  RsBareness bare;
  RsSweep *nights, *days;
  GString *room_key;
  gboolean has_room;
  RsRecord example; /* the latest booking with an open end */
  RsBuffer example_bytes;
} Trial;

static gboolean ask_end_date(GPtrArray *sources, const RsBooking *example, GError **error) {
  g_autofree char *room = rs_quote_cell(example->room);
  g_autofree char *day = rs_spell_day(rs_when_moment(example->end, example->end_offset, 0).day);
  const RsPeopleReading *people = &rs_source_get_reading(sources->pdata[example->row.file])->people;
  g_autofree char *text =
      g_strdup_printf(people->kinds[rs_key_get_kind(example->room_key)]
                          ? _("A booking of “%s” ends on %s. Is that day still taken?")
                          : _("A booking of “%s” ends on %s. Is the room still taken on that day?"),
                      room, day);
  GError *question = rs_question_new(
      example->row.file, rs_table_get_name(rs_source_get_table(sources->pdata[example->row.file])),
      "end-date", "--end-date inclusive|exclusive", text);
  rs_question_add_choice(question, _("Yes, the last day is taken"), "inclusive");
  rs_question_add_choice(question, _("No, it is free, as after a night’s stay"), "exclusive");
  g_propagate_error(error, question);
  return FALSE;
}

gboolean rs_last_day_is_open(GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++)
    if (rs_source_get_facts(sources->pdata[i])->evidence.signs & RS_SIGN(OPEN_END))
      return TRUE;
  return FALSE;
}

/* Longer bookings can only add pairs, so a difference never goes away again. */
static gboolean still_agree(const Trial *trial, GError **error) {
  if (rs_sweep_get_totals(trial->nights)->pairs == rs_sweep_get_totals(trial->days)->pairs)
    return TRUE;
  RsBooking example;
  rs_entry_get_booking(&trial->example, &example);
  g_auto(RsBuffer) row = {0};
  return (!rs_booking_is_bare(&example, trial->bare) ||
          rs_fetch_row(trial->sources, &example, &row, error)) &&
         ask_end_date(trial->sources, &example, error);
}

static gboolean end_room(const Trial *trial, GError **error) {
  return rs_sweep_end_room(trial->nights, error) && rs_sweep_end_room(trial->days, error) &&
         still_agree(trial, error);
}

static gboolean add_booking(Trial *trial, const RsRecord *record, GError **error) {
  RsBooking booking;
  rs_entry_get_booking(record, &booking);
  if (!trial->has_room ||
      !rs_span_equal(booking.room_key, (RsSpan){trial->room_key->str, trial->room_key->len})) {
    if (!end_room(trial, error))
      return FALSE;
    trial->has_room = TRUE;
    rs_string_append_span(g_string_truncate(trial->room_key, 0), booking.room_key);
    guint capacity = rs_rules_get_capacity(trial->rules, booking.room_key);
    gint64 gap = rs_rules_get_room_gap(trial->rules, booking.room_key);
    rs_sweep_set_gap(trial->nights, gap);
    rs_sweep_set_gap(trial->days, gap);
    rs_sweep_begin_room(trial->nights, capacity);
    rs_sweep_begin_room(trial->days, capacity);
  }
  gboolean open = (booking.flags & RS_BOOKING_OPEN_END) != 0;
  RsSweepItem item = {booking.start, booking.end, (booking.flags & RS_BOOKING_WHOLE_DAYS) != 0};
  RsSweepItem longer = {item.start, item.end + (open ? RS_DAY : 0), item.whole_days};
  if (!rs_sweep_add(trial->nights, &item, error) || !rs_sweep_add(trial->days, &longer, error) ||
      (trial->example.key && !still_agree(trial, error)))
    return FALSE;
  if (open)
    trial->example = *record;
  return TRUE;
}

static gboolean try_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  Trial *trial = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_booking(&slice->records[i]); i++)
    if (!add_booking(trial, &slice->records[i], error))
      return FALSE;
  rs_record_keep(&trial->example, &trial->example_bytes);
  return TRUE;
}

gboolean rs_last_day_settle(RsSorter *sorter, GPtrArray *sources, const RsRules *rules,
                            RsBareness bare, RsScratch *scratch, RsProgress *progress,
                            GError **error) {
  gsize memory = rs_sorter_get_plan(sorter)->spare_bytes / 4;
  g_autoptr(RsSweep) nights = rs_sweep_new(NULL, 0, scratch, memory);
  g_autoptr(RsSweep) days = rs_sweep_new(NULL, 0, scratch, memory);
  g_autoptr(GString) room_key = g_string_new(NULL);
  Trial trial = {sources, rules, bare, nights, days, room_key};
  const RsSliceStage stage = {try_slice, &trial, TRUE};
  gboolean settled = rs_sorter_merge(sorter, &stage, 1, progress, error) && end_room(&trial, error);
  rs_buffer_clear(&trial.example_bytes);
  return settled;
}
