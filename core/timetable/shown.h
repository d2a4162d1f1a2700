/* Rows, groups and rooms as copies that are ready to be shown, and that any thread may keep. Every
 * list and pane of the window gets what it shows from here. Failures wait in the reader. */
#pragma once

#include "timetable/reader.h"

#define RS_SHOWN_PER_GROUP 2

typedef struct {
  RsRowKind kind;
  RsBooking booking; /* without its spans; of a row that was not checked, only `row` */
  guint64 position, room;
  guint64 group; /* RS_NONE if it is in no conflict */
  guint64 overlaps;
  gboolean duplicate;
  char *name;                 /* translated: "Row 12", with its file if there are several */
  char *room_name, *room_key; /* the name, like the next, is as in timetable/labels.h */
  char *guest;                /* may be NULL */
  char *reason;               /* why it was not checked */
  GStrv cells;                /* as rs_view_cells() gives them */
  char *change;               /* translated: "Moved from Room 2"; NULL if it is as in the file */
  gboolean removed, accepted;
} RsShownRow;

/* As the `name` of an RsShownRow. */
char *rs_shown_name_row(const RsViewReader *reader, const RsRow *row);
RsShownRow *rs_shown_conflict(RsViewReader *reader, guint64 index);
RsShownRow *rs_shown_unchecked(RsViewReader *reader, RsRowKind kind, guint64 index);
/* `booking` is the one at `position`; `near` is a row read just before, or NULL. It needs a
 * complete result. */
RsShownRow *rs_shown_booking(RsViewReader *reader, guint64 position, const RsBooking *booking,
                             const RsShownRow *near);
void rs_shown_row_free(RsShownRow *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsShownRow, rs_shown_row_free)

typedef struct {
  guint64 index;
  RsGroup group;
  char *when;
  RsShownRow *rows[RS_SHOWN_PER_GROUP]; /* its first bookings */
  int telling_cell; /* that tells those apart where their guests do not; or -1 */
} RsShownGroup;

RsShownGroup *rs_shown_group(RsViewReader *reader, guint64 index);
/* Who or what one of its rows is for: "CS101 · Seminar". NULL if the row does not say. */
char *rs_shown_group_name_row(const RsShownGroup *group, const RsShownRow *row);
void rs_shown_group_free(RsShownGroup *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsShownGroup, rs_shown_group_free)

typedef struct {
  guint64 index;
  char *name, *key;
  guint64 n_groups; /* those between the same rows count once */
} RsShownRoom;

/* A room's groups, if those between the same rows count once. */
guint64 rs_shown_count_conflicts(RsViewReader *reader, guint64 room);
RsShownRoom *rs_shown_room(RsViewReader *reader, guint64 index);
void rs_shown_room_free(RsShownRoom *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsShownRoom, rs_shown_room_free)
