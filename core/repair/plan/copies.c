#include "repair/plan/copies.h"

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

/* In a shared room, a copy may hold a place without being in conflict there. */
static gboolean remove_copy(RsReview *review, guint64 position, RsOverlay *overlay,
                            RsStore *removed, GError **error) {
  if (rs_marks_get(&overlay->gone, position))
    return TRUE;
  rs_marks_set(&overlay->gone, position);
  if (*rs_rules_list(rs_result_get_rules(review->result), "shared") &&
      rs_finder_fetch(review->finder, position, NULL).flags & RS_BOOKING_PART) {
    const GArray *siblings = rs_siblings_list(review->ledger->siblings, position, error);
    if (!siblings)
      return FALSE;
    for (guint i = 0; i < siblings->len; i++)
      rs_marks_set(&overlay->gone, g_array_index(siblings, RsDecision, i).position);
  }
  return rs_store_append(removed, &position, sizeof position, error);
}

gboolean rs_remove_copies(RsReview *review, RsOverlay *overlay, RsStore *removed,
                          RsProgress *progress, GError **error) {
  Search search = {review};
  gboolean pushed = push_runs(&search, overlay, progress, error);
  g_autoptr(RsSortStream) sort = search.sort;
  if (!pushed || !sort)
    return pushed;
  if (!rs_sort_stream_finish(sort, error))
    return FALSE;
  char last[SAME_BYTES];
  const RsRecord *record = NULL;
  for (guint64 i = 0; rs_sort_stream_pull(sort, &record, error); i++) {
    if (!record)
      return TRUE;
    guint64 position = rs_load_be64(record->key + SAME_BYTES);
    if (!rs_check_now_and_then(progress, i, error) ||
        (i && memcmp(last, record->key, sizeof last) == 0 &&
         !remove_copy(review, position, overlay, removed, error)))
      break;
    memcpy(last, record->key, sizeof last);
  }
  return FALSE;
}
