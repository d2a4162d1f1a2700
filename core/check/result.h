/* What a check found, stored on disk and read by index. It fills while the final merge runs, and
 * any thread may read what is there so far. All indexes count from 0. */
#pragma once

#include "base/array.h"
#include "booking/row-parser.h"
#include "check/occupancy.h"
#include "check/time-index.h"
#include "check/time-shape.h"
#include "sort/sorter.h"
#include "table/values/days.h"

/* So many conflicts and problems can always be read, whatever is kept. */
#define RS_RESULT_SAMPLE 20

/* What to store beside the counts. */
typedef enum {
  RS_KEEP_CONFLICTS = 1 << 0, /* conflicts, groups, and the rooms that have them */
  RS_KEEP_PROBLEMS = 1 << 1,
  RS_KEEP_TABLE = 1 << 2, /* every booking and room, and the ignored rows */
  RS_KEEP_MISFITS = 1 << 3,
  RS_KEEP_ALL = RS_KEEP_MISFITS | RS_KEEP_CONFLICTS | RS_KEEP_PROBLEMS | RS_KEEP_TABLE,
} RsKeep;

typedef struct {
  guint64 resources, bookings, groups, bookings_in_conflict, pairs, distinct;
} RsKindCounts;

/* People are checked as rooms are: see reading/kinds.h. In each of a result's lists they follow the
 * rooms, kind by kind, so an RsRoom whose index is not below `rooms` is a person. */
typedef struct {
  guint64 rows, checked, ignored, problems;
  guint64 bookings;       /* of rooms; more than `checked` if rows have several */
  guint64 rooms;          /* no people */
  guint64 unbooked_rooms; /* of those: only the room list has them, and only if the table is kept */
  /* These four are of rooms and people together. */
  guint64 groups, bookings_in_conflict, pairs;
  guint64 distinct; /* groups, if those of one kind between the same rows count once */
  RsKindCounts of_kind[RS_MAX_KINDS];
} RsCounts;

/* Of all kinds before this one, and so the first index that it has in each list. With RS_MAX_KINDS,
 * the lengths of the lists. */
RsKindCounts rs_counts_sum_before(const RsCounts *counts, guint kind);
/* Sets the other counts from those of each kind. */
void rs_counts_sum_kinds(RsCounts *counts);
/* The kind of the room or person with this index. rs_key_get_kind() tells it from a key. */
guint rs_counts_find_kind(const RsCounts *counts, guint64 index);

/* A booking in conflict. They are stored group by group, in sorted order. */
typedef struct {
  RsBooking booking; /* its `room` is as first spelt in the file */
  guint64 position;  /* among all bookings */
  guint64 group, room;
  guint64 overlaps;
} RsConflict;

typedef struct {
  guint64 room;
  guint64 first_conflict, n_conflicts;
  gint64 start, end;
  guint64 digest;      /* of its rows; see check/distinct.h */
  gint32 start_offset; /* of its first booking */
  /* Only in a timetable: one decision accepted all of it; a booking was moved or retimed into it.
   */
  guint accepted : 1, caused : 1;
} RsGroup;

static inline gint32 rs_group_first_day(const RsGroup *group) {
  return rs_day_of(group->start + group->start_offset);
}

static inline gint32 rs_group_last_day(const RsGroup *group) {
  return rs_day_of(group->end - 1 + group->start_offset);
}

typedef struct {
  RsSpan name, key;
  guint64 first_position, n_bookings;
  guint64 first_group, n_groups;
  guint64 first_conflict, n_conflicts;
  guint64 n_pairs;
  gint64 start, end; /* of all its bookings */
} RsRoom;

typedef struct RsResult RsResult;

RsResult *rs_result_ref(RsResult *result);
void rs_result_unref(RsResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsResult, rs_result_unref)

GPtrArray *rs_result_get_sources(const RsResult *result);
/* The booking as it is shown at another time, before which the clocks may change. */
RsBooking rs_result_retime(const RsResult *result, const RsBooking *booking, RsPeriod time);
/* At least 1, for the rooms. */
guint rs_result_count_kinds(const RsResult *result);
/* As its column is named: "Teacher". NULL for rooms, unless things such as vans stand in for them.
 */
const char *rs_result_get_kind_name(const RsResult *result, guint kind);
RsRules *rs_result_get_rules(const RsResult *result);
RsScratch *rs_result_get_scratch(const RsResult *result);
RsArrayPool *rs_result_get_array_pool(const RsResult *result);
/* The sorted rows, as booking/entry.h describes them: if the table is kept, merge it again to visit
 * them all. */
RsSorter *rs_result_get_sorter(const RsResult *result);
/* Settings for a further sort over the result, in memory that the job has given back. */
RsTuning rs_result_get_spare_tuning(const RsResult *result);

gboolean rs_result_is_complete(RsResult *result);
/* Until the result is complete, these count what can be read so far. */
RsCounts rs_result_get_counts(RsResult *result);

/* How many conflicts are in rooms that have been checked to their end, and so will not change. */
guint64 rs_result_count_settled(RsResult *result);
/* Nobody will read the conflicts before `end` again, but for the sample. */
void rs_result_forget_conflicts(RsResult *result, guint64 end);

/* Of a complete result that keeps its table. */
const RsTimeIndex *rs_result_get_time_index(const RsResult *result);
const RsTimeShape *rs_result_get_time_shape(const RsResult *result);
const RsOccupancy *rs_result_get_occupancy(const RsResult *result);

/* A reader belongs to one thread. It may wait for the disk. The spans that it hands out are valid
 * until its next call. */
typedef struct RsResultReader RsResultReader;

RsResultReader *rs_result_reader_new(RsResult *result);
void rs_result_reader_free(RsResultReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsResultReader, rs_result_reader_free)

gboolean rs_result_read_conflict(RsResultReader *reader, guint64 index, RsConflict *conflict,
                                 GError **error);
gboolean rs_result_read_group(RsResultReader *reader, guint64 index, RsGroup *group,
                              GError **error);
gboolean rs_result_read_room(RsResultReader *reader, guint64 index, RsRoom *room, GError **error);
/* `kind` is RS_ROW_PROBLEM or RS_ROW_IGNORED; both lists are in input order. */
gboolean rs_result_read_unchecked(RsResultReader *reader, RsRowKind kind, guint64 index,
                                  RsUnchecked *unchecked, GError **error);

/* These need a complete result that keeps its table. */
gboolean rs_result_read_booking(RsResultReader *reader, guint64 position, RsBooking *booking,
                                GError **error);
/* The position of the first booking that is not before `start` in that room. */
gboolean rs_result_find_booking(RsResultReader *reader, RsSpan room_key, gint64 start,
                                guint64 *position, GError **error);
