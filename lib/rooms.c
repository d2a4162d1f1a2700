#include "private.h"
#include "timetable/free-rooms.h"
#include "view/usage.h"

#include <glib/gi18n-lib.h>

struct RoomsortRooms {
  RsReview *review;
  RsClock clock;

  /* What was last handed out, and what it points to. */
  RoomsortFreeRooms answer;
  RsFreeRooms *found;
  GPtrArray *names, *times;
  RoomsortUsage line;
  RsUsage *usage;
  RsStoreReader *lines;
  char *name;
};

RoomsortRooms *roomsort_rooms_new(RoomsortResult *result, GError **error) {
  g_return_val_if_fail(result, NULL);
  RsResult *found = rs_public_result_get_found(result);
  if (!rs_result_get_occupancy(found)) {
    g_set_error_literal(error, ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE,
                        _("Call roomsort_check_keep_rooms() before the check is run."));
    return NULL;
  }
  g_autoptr(RoomsortRooms) rooms = g_new0(RoomsortRooms, 1);
  rooms->names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  rooms->times = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  rooms->review = rs_review_open(found, NULL, NULL, error);
  return rooms->review && rs_clock_init(&rooms->clock, found, error) ? g_steal_pointer(&rooms)
                                                                     : NULL;
}

void roomsort_rooms_free(RoomsortRooms *rooms) {
  if (!rooms)
    return;
  g_free(rooms->name);
  g_clear_pointer(&rooms->lines, rs_store_reader_free);
  g_clear_pointer(&rooms->usage, rs_usage_free);
  g_ptr_array_unref(rooms->names);
  g_ptr_array_unref(rooms->times);
  g_clear_pointer(&rooms->found, rs_free_rooms_free);
  rs_clock_clear(&rooms->clock);
  g_clear_pointer(&rooms->review, rs_review_unref);
  g_free(rooms);
}

const RoomsortFreeRooms *roomsort_rooms_find_free(RoomsortRooms *rooms, const char *from,
                                                  const char *to, guint seats, const char *features,
                                                  GError **error) {
  g_return_val_if_fail(rooms && from && to, NULL);
  const RsFreeQuery query = {from, to, seats, features, RS_MAX_FREE_ROOMS};
  RsFreeRooms *found = rs_free_rooms_find(rooms->review, &rooms->clock, &query, NULL, error);
  if (!found)
    return NULL;
  g_clear_pointer(&rooms->found, rs_free_rooms_free);
  rooms->found = found;
  g_ptr_array_set_size(rooms->names, 0);
  g_ptr_array_set_size(rooms->times, 0);
  for (guint i = 0; i < found->rooms->len; i++)
    g_ptr_array_add(rooms->names, g_array_index(found->rooms, RsOfferedRoom, i).name);
  for (guint i = 0; i < found->other_times->len; i++) {
    const RsOtherTime *other = &g_array_index(found->other_times, RsOtherTime, i);
    const RoomsortOtherTime time = {other->from, other->to, other->room.name};
    g_ptr_array_add(rooms->times, g_memdup2(&time, sizeof time));
  }
  rooms->answer = (RoomsortFreeRooms){(const char *const *)rooms->names->pdata,
                                      (const RoomsortOtherTime *const *)rooms->times->pdata,
                                      (const char *const *)found->notes->pdata};
  return &rooms->answer;
}

const RoomsortUsage *roomsort_rooms_read_usage(RoomsortRooms *rooms, guint64 index,
                                               GError **error) {
  static const char *const units[] = {[RS_USAGE_HOURS] = "hours",
                                      [RS_USAGE_NIGHTS] = "nights",
                                      [RS_USAGE_DAYS] = "days",
                                      [RS_USAGE_PERIODS] = "periods"};
  g_return_val_if_fail(rooms, NULL);
  if (!rooms->usage) {
    g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(rooms->review);
    if (!(rooms->usage = rs_usage_count(timetable, NULL, error)))
      return NULL;
    rooms->lines = rs_store_reader_new(rooms->usage->rooms);
  }
  RsSpan name;
  RsUse use;
  if (index >= rooms->usage->n_rooms ||
      !rs_usage_read_room(rooms->lines, index, &name, &use, error))
    return NULL;
  g_free(rooms->name);
  rooms->name = rs_span_dup(name);
  rooms->line = (RoomsortUsage){rooms->name, units[rooms->usage->unit], use.booked, use.open,
                                use.seats > 0 ? use.people / use.seats : -1};
  return &rooms->line;
}
