/* Rows that are another row's booking once more: a second line of a ledger, a course that is listed
 * twice, a stay that runs into the next month's sheet. check/twin-finder.h finds them. */
#pragma once

#include "table/table.h"

#define RS_MAX_TWINS 2000000
#define RS_ROW_ID_NUMBER_BITS 48

/* A row's file and number. These sort as the rows come. */
typedef guint64 RsRowId;

static inline RsRowId rs_row_get_id(const RsRow *row) {
  return (guint64)row->file << RS_ROW_ID_NUMBER_BITS | row->number;
}

static inline guint rs_row_id_get_file(RsRowId id) {
  return (guint)(id >> RS_ROW_ID_NUMBER_BITS);
}

static inline guint64 rs_row_id_get_number(RsRowId id) {
  return id & (((guint64)1 << RS_ROW_ID_NUMBER_BITS) - 1);
}

typedef struct {
  RsRowId row;
  RsRowId first : 62;         /* the row that is checked in its place */
  RsRowId is_other_sheet : 1; /* it is that row again, not a row with the same reference */
  RsRowId is_shared : 1;      /* its room takes several bookings at once */
} RsTwin;

static inline int rs_twin_compare(gconstpointer a, gconstpointer b) {
  RsRowId one = ((const RsTwin *)a)->row, other = ((const RsTwin *)b)->row;
  return RS_COMPARE(one, other);
}

/* `twins` is sorted, or NULL. */
static inline const RsTwin *rs_twins_find(const GArray *twins, RsRowId row) {
  return twins && twins->len
             ? bsearch(&(RsTwin){row}, twins->data, twins->len, sizeof(RsTwin), rs_twin_compare)
             : NULL;
}

/* A person is booked once by all rows of one booking. A *repeat* says that a later row names one
 * again; they are kept as a sorted list of these digests. */
guint64 rs_repeat_of(RsRowId row, RsSpan person_key);
int rs_repeat_compare(gconstpointer a, gconstpointer b);

/* Rows that repeat an event of another calendar: see check/shared-events.h. All or none are NULL.
 */
typedef struct {
  GArray *whole, *in_part; /* of RsTwin, sorted: the second still book some room */
  GArray *rooms;           /* repeats: those that they do not book */
} RsSharedEvents;

/* In place of a room's key: the event's people, whom one of its versions books. */
#define RS_EVENT_PEOPLE ""

static inline gboolean rs_shared_events_leave_out(const RsSharedEvents *events, RsRowId row,
                                                  RsSpan room_key) {
  if (!events->rooms || !events->rooms->len)
    return FALSE;
  const guint64 repeat = rs_repeat_of(row, room_key);
  return bsearch(&repeat, events->rooms->data, events->rooms->len, sizeof repeat,
                 rs_repeat_compare) != NULL;
}

static inline RsSharedEvents rs_shared_events_ref(RsSharedEvents events) {
  return events.whole ? (RsSharedEvents){g_array_ref(events.whole), g_array_ref(events.in_part),
                                         g_array_ref(events.rooms)}
                      : events;
}

static inline void rs_shared_events_clear(RsSharedEvents *events) {
  g_clear_pointer(&events->whole, g_array_unref);
  g_clear_pointer(&events->in_part, g_array_unref);
  g_clear_pointer(&events->rooms, g_array_unref);
}
