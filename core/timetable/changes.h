/* Changes to rows, with all that it takes to carry them out or to show them, sorted by row on
 * disk. */
#pragma once

#include "timetable/decision.h"
#include "timetable/finder.h"
#include "timetable/period.h"
#include "timetable/unresolved.h"

/* A decision with the text that its numbers stand for. */
typedef struct {
  RsDecision decision;
  RsBooking booking;          /* as in the result */
  RsSpan room_name, room_key; /* of the decision's room */
  RsUnresolved unresolved;    /* with RS_ACTION_NONE */
} RsDecidedRow;

/* Its spans are the finder's. Its time is the booking's, as is its room unless it is a move. */
RsDecidedRow rs_decided_row_fetch(RsFinder *finder, RsAction action, guint64 position,
                                  guint64 room);

/* Takes a sort of rs_resolve_sort_new(). */
gboolean rs_changes_push(RsSortStream *sort, const RsDecidedRow *change, GError **error);
/* Those of a store that rs_changes_finish() has filled. */
gboolean rs_changes_push_all(RsSortStream *sort, RsStore *changes, GError **error);
/* Appends them to `store` by file, row and action. A row is removed only once. `counts` may be
 * NULL; else it has a count for each action. */
gboolean rs_changes_finish(RsSortStream *sort, RsStore *store, guint64 *counts, GError **error);
/* The spans last until the reader's next call. */
gboolean rs_changes_read(RsStoreReader *reader, guint64 index, RsDecidedRow *change,
                         GError **error);

/* Reads changes, and after them the unresolved bookings. It belongs to one thread. */
typedef struct {
  guint64 n_changes;
  RsStoreReader *changes, *unresolved;
  RsFinder *finder;
} RsChangeReader;

/* `unresolved` is of RsUnresolved, or NULL. */
RsChangeReader *rs_change_reader_new(RsResult *result, RsStore *changes, RsStore *unresolved);
void rs_change_reader_free(RsChangeReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsChangeReader, rs_change_reader_free)

/* The spans last until the next call. */
gboolean rs_change_reader_read(RsChangeReader *reader, guint64 index, RsDecidedRow *change,
                               GError **error);

/* Translated: "Move to Room 2". */
char *rs_change_describe(RsAction action, RsSpan new_name, const RsBooking *new_times);
