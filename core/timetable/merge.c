/* A slice that no decision touches goes through the stages as it is. Any other waits for its turn,
 * and then goes through all of them in pieces: runs of rows that have stayed, and single arrivals.
 */
#include "base/buffer.h"
#include "booking/entry.h"
#include "timetable/edited-rows.h"
#include "timetable/reader.h"
#include "timetable/timetable-private.h"

typedef struct {
  const RsTimetable *timetable;
  const RsSliceStage *stages;
  guint n_stages;
  guint64 n_records;

  /* For the stage that runs in order. */
  RsViewReader *reader;
  RsEditedRows *edited; /* NULL unless a row with several bookings has changed */
  RsBuffer record;
  guint64 rank;
  guint next_gone, next_arrival;
} Merge;

/* The arrivals after the very last record belong to its slice. */
static guint64 get_last_anchor(const Merge *merge, const RsSlice *slice) {
  guint64 end = slice->position + slice->n_records;
  return end == merge->n_records ? end : end - 1;
}

static guint count_anchored_before(const Merge *merge, const RsSlice *slice) {
  return slice->position ? rs_timetable_count_anchored(merge->timetable, slice->position - 1) : 0;
}

static gboolean is_touched(const Merge *merge, const RsSlice *slice) {
  const RsTimetable *timetable = merge->timetable;
  return slice->n_records &&
         (timetable->parts->len ||
          rs_timetable_count_gone(timetable, slice->position) !=
              rs_timetable_count_gone(timetable, slice->position + slice->n_records) ||
          count_anchored_before(merge, slice) !=
              rs_timetable_count_anchored(timetable, get_last_anchor(merge, slice)));
}

static gboolean run_stages(const Merge *merge, guint first, guint end, guint worker, RsSlice slice,
                           GError **error) {
  for (const RsSliceStage *stage = merge->stages + first; stage < merge->stages + end; stage++)
    if (!stage->run(stage->data, worker, &slice, error))
      return FALSE;
  return TRUE;
}

static gboolean begin_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const Merge *merge = data;
  guint64 rank = slice->position - rs_timetable_count_gone(merge->timetable, slice->position) +
                 count_anchored_before(merge, slice);
  return is_touched(merge, slice) ||
         run_stages(merge, 0, merge->n_stages - 1, worker,
                    (RsSlice){slice->records, slice->n_records, rank}, error);
}

static gboolean pass_on(Merge *merge, guint first_stage, guint worker, const RsRecord *records,
                        gsize count, GError **error) {
  merge->rank += count;
  return run_stages(merge, first_stage, merge->n_stages, worker,
                    (RsSlice){records, count, merge->rank - count}, error);
}

static gboolean pass_booking(Merge *merge, guint worker, const RsBooking *booking, GError **error) {
  RsRecord record =
      rs_entry_put_booking(rs_buffer_ensure(&merge->record, rs_entry_bound(booking)), booking);
  return pass_on(merge, 0, worker, &record, 1, error);
}

static gboolean pass_arrival(Merge *merge, guint worker, GError **error) {
  const RsArrival *arrival = rs_timetable_get_arrival(merge->timetable, merge->next_arrival++);
  RsBooking booking = rs_view_booking(merge->reader, arrival->decision.position);
  return rs_view_reader_check(merge->reader, error) && pass_booking(merge, worker, &booking, error);
}

/* A booking that stays has a new row if another of its row's has changed. */
static gboolean pass_stayers(Merge *merge, guint worker, const RsRecord *records, gsize count,
                             GError **error) {
  gsize first = 0;
  for (gsize i = 0; merge->edited && i < count && rs_entry_is_room_booking(&records[i]); i++) {
    RsBooking booking;
    rs_entry_get_booking(&records[i], &booking);
    const char *in_file = booking.row.text.data;
    if (!rs_edited_rows_follow(merge->edited, merge->timetable, NULL, &booking, error))
      return FALSE;
    if (booking.row.text.data == in_file)
      continue;
    if ((i > first && !pass_on(merge, 0, worker, records + first, i - first, error)) ||
        !pass_booking(merge, worker, &booking, error))
      return FALSE;
    first = i + 1;
  }
  return first == count || pass_on(merge, 0, worker, records + first, count - first, error);
}

static gboolean pass_pieces(Merge *merge, guint worker, const RsSlice *slice, GError **error) {
  const RsArray *gone = merge->timetable->gone;
  const RsArray *arrivals = merge->timetable->arrivals;
  const guint64 end = slice->position + slice->n_records;
  for (guint64 at = slice->position;;) {
    guint64 anchor = merge->next_arrival < arrivals->len
                         ? RS_ARRAY_AT(arrivals, RsArrival, merge->next_arrival)->anchor
                         : RS_NONE;
    guint64 left =
        merge->next_gone < gone->len ? *RS_ARRAY_AT(gone, guint64, merge->next_gone) : RS_NONE;
    guint64 stop = MIN(end, MIN(anchor, left));
    if (!pass_stayers(merge, worker, slice->records + (at - slice->position), stop - at, error))
      return FALSE;
    at = stop;
    if (anchor == at && anchor <= get_last_anchor(merge, slice)) {
      if (!pass_arrival(merge, worker, error))
        return FALSE;
    } else if (at == end) {
      return TRUE;
    } else {
      merge->next_gone++;
      at++;
    }
  }
}

static gboolean end_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  Merge *merge = data;
  return is_touched(merge, slice)
             ? pass_pieces(merge, worker, slice, error)
             : pass_on(merge, merge->n_stages - 1, worker, slice->records, slice->n_records, error);
}

gboolean rs_timetable_merge(RsTimetable *timetable, const RsSliceStage *stages, guint n_stages,
                            RsProgress *progress, GError **error) {
  RsSorter *sorter = rs_result_get_sorter(timetable->result);
  if (!timetable->gone->len)
    return rs_sorter_merge(sorter, stages, n_stages, progress, error);
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  Merge merge = {timetable, stages,
                 n_stages,  rs_sorter_get_stats(sorter).records,
                 reader,    timetable->parts->len ? rs_edited_rows_new(timetable->result) : NULL};
  const RsSliceStage own[] = {{begin_slice, &merge, FALSE}, {end_slice, &merge, TRUE}};
  gboolean merged = rs_sorter_merge(sorter, own, G_N_ELEMENTS(own), progress, error);
  rs_buffer_clear(&merge.record);
  g_clear_pointer(&merge.edited, rs_edited_rows_free);
  return merged;
}
