/* The one way that views get at a result's bookings, groups and rooms. A reader is used by one
 * thread at a time, and may wait for the disk. After a failed read it hands out empty records, so a
 * caller does its work and then asks rs_view_reader_check() once. Spans last until the next call.
 */
#pragma once

#include "check/result.h"

/* In place of an index or a position. */
#define RS_NONE G_MAXUINT64

/* How often a long pass asks whether it should stop. */
#define RS_ITEMS_BETWEEN_CHECKS 4096

typedef struct RsViewReader RsViewReader;

RsViewReader *rs_view_reader_new(RsResult *result);
void rs_view_reader_free(RsViewReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsViewReader, rs_view_reader_free)

RsResult *rs_view_reader_get_result(const RsViewReader *reader);
gboolean rs_view_reader_has_failed(const RsViewReader *reader);
/* Reports, and forgets, the first failure since it was last called. */
gboolean rs_view_reader_check(RsViewReader *reader, GError **error);

RsConflict rs_view_conflict(RsViewReader *reader, guint64 index);
RsGroup rs_view_group(RsViewReader *reader, guint64 index);
RsRoom rs_view_room(RsViewReader *reader, guint64 index);
RsUnchecked rs_view_unchecked(RsViewReader *reader, RsRowKind kind, guint64 index);

/* The names of all the files' columns, joined. This and the next never change, so any thread may
 * ask at any time. */
const RsSpan *rs_view_get_columns(const RsViewReader *reader, guint *n_columns);
/* NULL if there is only one file. */
const char *rs_view_get_file_label(const RsViewReader *reader, guint file);

/* UTF-8: one for each column, then any that stand beyond the header. */
const RsSpan *rs_view_cells(RsViewReader *reader, const RsRow *row, guint *n_cells);
/* Who or what a row is booked for, on one short line; NULL if it does not say. */
char *rs_view_guest(RsViewReader *reader, const RsRow *row);
/* The guest, or else the row's number. */
char *rs_view_name_booking(RsViewReader *reader, const RsRow *row);
/* Whether another booking of its group agrees with this one in every cell. */
gboolean rs_view_is_duplicate(RsViewReader *reader, guint64 conflict);
gboolean rs_view_has_duplicates(RsViewReader *reader, const RsGroup *group);

/* These need a complete result, with RS_KEEP_TABLE. */
RsBooking rs_view_booking(RsViewReader *reader, guint64 position);
/* The position of the room's first booking that starts at `start` or later, or just past them. */
guint64 rs_view_find_start(RsViewReader *reader, guint64 room, gint64 start);
