#include "repair/plan/copies.h"

#include "timetable/series.h"

#define SAME_BYTES (3 * sizeof(guint64)) /* of a key: the run and the digest */

typedef struct {
  RsReview *review;
  RsSortStream *sort; /* made when it is first needed */
} Search;

static gboolean push(Search *search, guint64 run, guint64 position, GError **error) {
  RsFinder *finder = search->review->finder;
  if (rs_decision_table_find(search->review->decided, position) ||
      !rs_finder_is_in_conflict(finder, position))
    return TRUE;
  RsBooking booking = rs_finder_fetch(finder, position, NULL);
  if (!rs_digest_booking(rs_finder_get_digester(finder), &booking).high)
    return TRUE;
  RsDigest digest = rs_digest_row(rs_finder_get_digester(finder), &booking.row);
  char key[SAME_BYTES + sizeof position];
  rs_store_be64(key, run);
  memcpy(key + sizeof run, &digest, sizeof digest);
  rs_store_be64(key + SAME_BYTES, position);
  if (!search->sort)
    search->sort = rs_resolve_sort_new(search->review->result, 0, 0);
  return rs_sort_stream_push(search->sort, (RsSpan){key, sizeof key}, (RsSpan){0}, error);
}

/* Only bookings that start together can be equal. Such a run is named by its first. */
static gboolean push_runs(Search *search, const RsOverlay *overlay, RsProgress *progress,
                          GError **error) {
  g_autoptr(RsSlots) slots = rs_slots_new(search->review->occupancy, overlay);
  for (guint64 room = 0; room < slots->occupancy->n_rooms; room++) {
    RsSlot first = {.from = G_MININT64};
    guint64 length = 0;
    rs_slots_seek(slots, room, RS_ALL_TIME);
    for (const RsSlot *slot; (slot = rs_slots_next(slots));) {
      if (slot->flags & (RS_SLOT_UNCHECKED | RS_SLOT_ARRIVED))
        continue;
      if (slot->from != first.from) {
        first = *slot;
        length = 1;
      } else if ((++length == 2 && !push(search, first.position, first.position, error)) ||
                 !push(search, first.position, slot->position, error) ||
                 !rs_check_now_and_then(progress, slot->position, error)) {
        return FALSE;
      }
    }
    if (!rs_check_now_and_then(progress, room, error))
      return FALSE;
  }
  return rs_slots_check(slots, error) && rs_finder_check(search->review->finder, error);
}

static gboolean mark_copies(RsSortStream *sort, RsMarks *copies, RsProgress *progress,
                            GError **error) {
  if (!rs_sort_stream_finish(sort, error))
    return FALSE;
  char last[SAME_BYTES];
  const RsRecord *record = NULL;
  for (guint64 i = 0;
       rs_check_now_and_then(progress, i, error) && rs_sort_stream_pull(sort, &record, error);
       i++) {
    if (!record)
      return TRUE;
    if (i && memcmp(last, record->key, sizeof last) == 0)
      rs_marks_set(copies, rs_load_be64(record->key + SAME_BYTES));
    memcpy(last, record->key, sizeof last);
  }
  return FALSE;
}

static gboolean mark_gone(RsOverlay *overlay, const GArray *bookings) {
  for (guint i = 0; bookings && i < bookings->len; i++)
    rs_marks_set(&overlay->gone, g_array_index(bookings, RsDecision, i).position);
  return bookings != NULL;
}

/* Its people go with it. So do its row's other bookings, which in a shared room may hold a place
 * without being in conflict there. */
static gboolean remove_copy(RsPlanDraft *draft, guint64 position, RsStore *removed,
                            GError **error) {
  RsSiblings *siblings = draft->review->ledger->siblings;
  if (rs_marks_get(&draft->overlay.gone, position))
    return TRUE;
  rs_marks_set(&draft->overlay.gone, position);
  if (!rs_store_append(removed, &position, sizeof position, error))
    return FALSE;
  if (!rs_permit_may_share(draft->permit) && rs_result_count_kinds(draft->review->result) == 1)
    return TRUE;
  g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(RsDecision));
  if (rs_finder_fetch(draft->review->finder, position, NULL).flags & RS_BOOKING_PART) {
    const GArray *all = rs_siblings_list(siblings, position, error);
    if (!all)
      return FALSE;
    g_array_append_vals(row, all->data, all->len);
  } else {
    g_array_append_vals(row, &(RsDecision){.position = position}, 1);
  }
  mark_gone(&draft->overlay, row);
  for (guint i = 0; i < row->len; i++)
    if (!mark_gone(
            &draft->overlay,
            rs_siblings_list_people(siblings, g_array_index(row, RsDecision, i).position, error)))
      return FALSE;
  return TRUE;
}

gboolean rs_remove_copies(RsPlanDraft *draft, RsStore *removed, GError **error) {
  const guint64 count = draft->review->occupancy->n_bookings;
  Search search = {draft->review};
  g_auto(RsMarks) copies = rs_marks_new(count);
  const gboolean found =
      push_runs(&search, &draft->overlay, draft->progress, error) &&
      (!search.sort || mark_copies(search.sort, &copies, draft->progress, error));
  const gboolean any = search.sort != NULL;
  g_clear_pointer(&search.sort, rs_sort_stream_free);
  /* In the order of the result, which is slow to read in any other. */
  for (guint64 position = 0, turn = 0; found && any && position < count; position++)
    if (rs_marks_get(&copies, position) &&
        (!rs_check_now_and_then(draft->progress, turn++, error) ||
         !remove_copy(draft, position, removed, error)))
      return FALSE;
  return found;
}
