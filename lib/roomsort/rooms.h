/* Which of a result's rooms are free, and how much each is used. It belongs to one thread at a
 * time, and may outlive its result. Later versions may add members to the ends of these structures.
 */
#pragma once

#include <roomsort/result.h>

G_BEGIN_DECLS

/* A time that is near the one asked for, in the form that the search takes. */
typedef struct {
  const char *from, *to;
  const char *room; /* the smallest that is free then */
} RoomsortOtherTime;

typedef struct {
  const char *const *rooms;                    /* the smallest first; ends with NULL */
  const RoomsortOtherTime *const *other_times; /* if none is free, the nearest first; likewise */
  const char *const *notes; /* translated: what the answer cannot tell; likewise */
} RoomsortFreeRooms;

typedef struct {
  const char *room;
  const char *unit; /* "hours", "nights", "days" or "periods" */
  double booked, open;
  double seats_filled; /* as a share, or -1 if it is not known */
} RoomsortUsage;

typedef struct RoomsortRooms RoomsortRooms;

/* The check must have been told to keep its rooms. */
RoomsortRooms *roomsort_rooms_new(RoomsortResult *result, GError **error) G_GNUC_WARN_UNUSED_RESULT;
void roomsort_rooms_free(RoomsortRooms *rooms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomsortRooms, roomsort_rooms_free)

/* The arguments are those of `roomsort-cli free`; `seats` may be 0, and `features` NULL. What it
 * returns is valid until it is called again. */
const RoomsortFreeRooms *roomsort_rooms_find_free(RoomsortRooms *rooms, const char *from,
                                                  const char *to, guint seats, const char *features,
                                                  GError **error);
/* Likewise. NULL means that `index` is past the last room, unless `error` is set. The first call
 * counts all rooms. */
const RoomsortUsage *roomsort_rooms_read_usage(RoomsortRooms *rooms, guint64 index, GError **error);

G_END_DECLS
