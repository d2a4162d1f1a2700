/* What a row becomes when some of its bookings change. A series whose meetings no longer share
 * their rooms or their time becomes several rows. */
#pragma once

#include "booking/editing/row-editor.h"

typedef struct {
  RsSpan old_key; /* of the room */
  gint64 old_start;
  RsRoomName room;
  const RsSpan *details; /* as for rs_row_editor_edit() */
  RsPeriod time;
} RsBookingChange;

typedef struct {
  guint file; /* the source that it belongs in */
  GString *text;
} RsEditedRow;

/* Of RsEditedRow, the least changed first. `booking` is any of the row's. This is also the one test
 * of whether a corrected copy can hold the changes: it fails with RS_ERROR_OPTION if the files have
 * no way to say them. */
GArray *rs_row_apply_changes(RsRowEditor *editor, const RsBooking *booking,
                             const RsBookingChange *changes, guint n_changes, GError **error);
/* Gathers changes to one row, with copies of their text. */
typedef struct RsBookingChanges RsBookingChanges;

RsBookingChanges *rs_booking_changes_new(void);
void rs_booking_changes_free(RsBookingChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBookingChanges, rs_booking_changes_free)

void rs_booking_changes_add(RsBookingChanges *changes, const RsBookingChange *change);
void rs_booking_changes_forget(RsBookingChanges *changes);
/* As rs_row_apply_changes(), after which it holds none. */
GArray *rs_booking_changes_apply(RsBookingChanges *changes, RsRowEditor *editor,
                                 const RsBooking *booking, GError **error);

/* As rs_row_apply_changes(), for the change of all of the row's meetings in `booking`'s room, each
 * as that one. */
GArray *rs_row_change_series(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                             const RsSpan *details, RsPeriod time, GError **error);
