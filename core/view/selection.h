/* The conflicts that a filter shows, in its order, on disk when there are many. It only grows while
 * it is filled, and never changes once it is complete; exports are given complete ones. Any thread
 * may read it. */
#pragma once

#include "timetable/timetable.h"
#include "view/filter.h"
#include "view/folds.h"

typedef struct RsSelection RsSelection;

/* With a NULL or zeroed `filter` it stands for the whole timetable. Then only its folds need
 * filling, and with none it is complete when the result is. */
RsSelection *rs_selection_new(RsTimetable *timetable, const RsFilter *filter);
RsSelection *rs_selection_ref(RsSelection *selection);
void rs_selection_unref(RsSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSelection, rs_selection_unref)

/* Blocks; of a complete result, and one call at a time. `progress` may be NULL. */
gboolean rs_selection_fill(RsSelection *selection, RsProgress *progress, GError **error);
gboolean rs_selection_is_complete(RsSelection *selection);

RsTimetable *rs_selection_get_timetable(const RsSelection *selection);
/* For rs_filter_describe(). */
const RsFilter *rs_selection_get_filter(const RsSelection *selection);
guint64 rs_selection_count_groups(RsSelection *selection);
/* The bookings in those groups. */
guint64 rs_selection_count_bookings(RsSelection *selection);

/* Whether groups between the same rows are folded. They never are in a selection that was made
 * before the result was complete. */
gboolean rs_selection_is_folded(const RsSelection *selection);
guint64 rs_selection_count_folds(RsSelection *selection);

/* A reader belongs to one thread, and may wait for the disk. It is quickest going forwards. */
typedef struct RsSelectionReader RsSelectionReader;

RsSelectionReader *rs_selection_reader_new(RsSelection *selection);
void rs_selection_reader_free(RsSelectionReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSelectionReader, rs_selection_reader_free)

RsTimetable *rs_selection_reader_get_timetable(const RsSelectionReader *reader);

gboolean rs_selection_read_fold(RsSelectionReader *reader, guint64 nth, RsFold *fold,
                                GError **error);
/* The n-th of a fold's groups. */
gboolean rs_selection_read_member(RsSelectionReader *reader, const RsFold *fold, guint64 nth,
                                  guint64 *group, GError **error);
/* The fold that `group` belongs to. If there is none, `is_shown` is FALSE and it is the fold that
 * is nearest in the timetable. `index` may be just past the last group, with a zeroed `group`. */
gboolean rs_selection_find_fold(RsSelectionReader *reader, guint64 index, const RsGroup *group,
                                guint64 *nth, gboolean *is_shown, GError **error);

/* The n-th group shown, as an index for rs_view_group(). */
gboolean rs_selection_read_group(RsSelectionReader *reader, guint64 nth, guint64 *group,
                                 GError **error);
/* The n-th booking shown, as an index for rs_view_conflict(). */
gboolean rs_selection_read_booking(RsSelectionReader *reader, guint64 nth, guint64 *conflict,
                                   GError **error);
