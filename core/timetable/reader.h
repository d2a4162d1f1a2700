/* The one way that views get at a timetable's bookings, groups and rooms. A reader is used by one
 * thread at a time, and may wait for the disk. After a failed read it hands out empty records, so a
 * caller does its work and then asks rs_view_reader_check() once. Spans last until the next call.
 */
#pragma once

#include "timetable/timetable.h"

/* How often a long pass asks whether it should stop. */
#define RS_ITEMS_BETWEEN_CHECKS 4096

typedef struct RsViewReader RsViewReader;

/* Of the result as the files have it. */
RsViewReader *rs_view_reader_new(RsResult *result);
RsViewReader *rs_view_reader_new_decided(RsTimetable *timetable);
void rs_view_reader_free(RsViewReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsViewReader, rs_view_reader_free)

/* Turns to another timetable of the same result, and keeps what it has in memory. */
void rs_view_reader_set_timetable(RsViewReader *reader, RsTimetable *timetable);
RsTimetable *rs_view_reader_get_timetable(const RsViewReader *reader);
/* Any thread may ask. */
RsResult *rs_view_reader_get_result(const RsViewReader *reader);
RsCounts rs_view_get_counts(const RsViewReader *reader);
gboolean rs_view_reader_has_failed(const RsViewReader *reader);
/* Reports, and forgets, the first failure since it was last called. */
gboolean rs_view_reader_check(RsViewReader *reader, GError **error);

RsConflict rs_view_conflict(RsViewReader *reader, guint64 index);
/* The same as its `position`, but quicker. */
guint64 rs_view_conflict_position(RsViewReader *reader, guint64 index);
RsGroup rs_view_group(RsViewReader *reader, guint64 index);
/* Its groups and conflicts are as decided; its bookings and their times are those in the files. */
RsRoom rs_view_room(RsViewReader *reader, guint64 index);
RsUnchecked rs_view_unchecked(RsViewReader *reader, RsRowKind kind, guint64 index);

/* The names of all the files' columns, joined. This and the next two never change, so any thread
 * may ask at any time. */
const RsSpan *rs_view_get_columns(const RsViewReader *reader, guint *n_columns);
/* Which of a file's own columns has become `column`, or -1. */
int rs_view_find_own_column(const RsViewReader *reader, guint file, guint column);
/* The file, its sheet or both; NULL if there is only one source. */
const char *rs_view_get_file_label(const RsViewReader *reader, guint file);
/* As rs_sources_get_row_number(). */
guint64 rs_view_get_row_number(const RsViewReader *reader, const RsRow *row);

/* UTF-8: one for each column, then any that stand beyond the header. */
const RsSpan *rs_view_cells(RsViewReader *reader, const RsRow *row, guint *n_cells);
/* Who or what a row is booked for, on one short line; NULL if it does not say. */
char *rs_view_guest(RsViewReader *reader, const RsRow *row);
/* The guest, or else the row's number. */
char *rs_view_name_booking(RsViewReader *reader, const RsRow *row);
/* Where a person's booking takes place, on one short line: "Hall A, Hall B", or "Online". NULL if
 * its row does not say. */
char *rs_view_place(RsViewReader *reader, const RsRow *row);
/* Whether another booking of its group agrees with this one in every cell. */
gboolean rs_view_is_duplicate(RsViewReader *reader, guint64 conflict);
gboolean rs_view_has_duplicates(RsViewReader *reader, const RsGroup *group);

/* These need a complete result, with RS_KEEP_TABLE. */

/* One that was moved or retimed has its row as the corrected copy would. So has a conflict's. */
RsBooking rs_view_booking(RsViewReader *reader, guint64 position);
/* The rank of the room's first booking that starts at `start` or later, or just past them. */
guint64 rs_view_find_start(RsViewReader *reader, guint64 room, gint64 start);

/* The position of the first room's booking that a person's belongs to; RS_NONE if it has no room.
 */
guint64 rs_view_find_room_booking(RsViewReader *reader, guint64 position);

/* The first two before any decision, when ranks were positions. */
RsBooking rs_view_booking_in_file(RsViewReader *reader, guint64 position);
guint64 rs_view_find_start_in_file(RsViewReader *reader, guint64 room, gint64 start);
