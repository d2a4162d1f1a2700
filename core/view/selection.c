#include "view/selection.h"

#include "base/error.h"
#include "base/store.h"
#include "check/distinct.h"
#include "sort/stream.h"
#include "timetable/locate.h"
#include "view/sieve.h"

#include <stdatomic.h>

#define STORE_MEMORY (256 * RS_KIB)

typedef struct {
  guint64 group;
  guint64 first_conflict, n_conflicts;
  guint64 bookings_before; /* in the selection */
} Entry;

struct RsSelection {
  RsTimetable *timetable;
  RsFilter filter;
  RsStore *entries; /* NULL if it stands for the whole timetable */
  _Atomic guint64 n_bookings;
  gboolean is_folded;
  RsFolds *folds; /* to be read only once it is filled */
  atomic_bool filled;
};

struct RsSelectionReader {
  RsSelection *selection;
  RsStoreReader *entries;
  RsFoldsReader *folds; /* made when it is first needed */
  guint64 nth;          /* of `entry` */
  Entry entry;
  guint64 sought;
  GError *error;
};

RsSelection *rs_selection_new(RsTimetable *timetable, const RsFilter *filter) {
  RsSelection *selection = g_atomic_rc_box_new0(RsSelection);
  selection->timetable = rs_timetable_ref(timetable);
  if (rs_result_is_complete(rs_timetable_get_result(timetable))) {
    RsCounts counts = rs_timetable_get_counts(timetable);
    selection->is_folded = counts.distinct < counts.groups;
  }
  if (filter && (rs_filter_narrows(filter) || filter->order != RS_ORDER_ROOM)) {
    rs_filter_copy(&selection->filter, filter);
    selection->entries =
        rs_store_new(rs_result_get_scratch(rs_timetable_get_result(timetable)), STORE_MEMORY);
  }
  return selection;
}

RsSelection *rs_selection_ref(RsSelection *selection) {
  return g_atomic_rc_box_acquire(selection);
}

static void clear_selection(gpointer data) {
  RsSelection *selection = data;
  g_clear_pointer(&selection->entries, rs_store_discard);
  g_clear_pointer(&selection->folds, rs_folds_free);
  rs_filter_clear(&selection->filter);
  rs_timetable_unref(selection->timetable);
}

void rs_selection_unref(RsSelection *selection) {
  g_atomic_rc_box_release_full(selection, clear_selection);
}

static gboolean append(RsSelection *selection, Entry entry, GError **error) {
  entry.bookings_before = atomic_load(&selection->n_bookings);
  if (!rs_store_append(selection->entries, &entry, sizeof entry, error))
    return FALSE;
  atomic_fetch_add(&selection->n_bookings, entry.n_conflicts);
  return TRUE;
}

static gboolean append_group(gpointer data, guint64 index, const RsGroup *group, GError **error) {
  return append(data, (Entry){index, group->first_conflict, group->n_conflicts}, error);
}

typedef struct {
  RsSortStream *stream;
  RsOrder order;
} Ordering;

static gboolean push_group(gpointer data, guint64 index, const RsGroup *group, GError **error) {
  const Ordering *ordering = data;
  char key[sizeof(guint64)];
  rs_store_be64(key, ordering->order == RS_ORDER_DATE ? (guint64)group->start ^ (guint64)G_MININT64
                                                      : ~group->n_conflicts);
  Entry entry = {index, group->first_conflict, group->n_conflicts};
  return rs_sort_stream_push(ordering->stream, (RsSpan){key, sizeof key},
                             (RsSpan){(const char *)&entry, sizeof entry}, error);
}

static gboolean fill_in_order(RsSelection *selection, RsProgress *progress, GError **error) {
  RsResult *result = rs_timetable_get_result(selection->timetable);
  guint64 n_groups = rs_timetable_get_counts(selection->timetable).groups;
  RsTuning tuning = rs_result_get_spare_tuning(result);
  RsPlan plan = rs_plan_make(&tuning, n_groups, n_groups * sizeof(Entry));
  g_autoptr(RsSortStream) stream = rs_sort_stream_new(&plan, rs_result_get_scratch(result), NULL);
  Ordering ordering = {stream, selection->filter.order};
  if (!rs_sieve_groups(selection->timetable, &selection->filter, push_group, &ordering, progress,
                       error) ||
      !rs_sort_stream_finish(stream, error))
    return FALSE;

  for (guint64 n = 0;; n++) {
    const RsRecord *record = NULL;
    if ((n % RS_ITEMS_BETWEEN_CHECKS == 0 && !rs_progress_check(progress, error)) ||
        !rs_sort_stream_pull(stream, &record, error))
      return FALSE;
    if (!record)
      return TRUE;
    Entry entry;
    memcpy(&entry, rs_record_value(record).data, sizeof entry);
    if (!append(selection, entry, error))
      return FALSE;
  }
}

static gboolean fill_entries(RsSelection *selection, RsProgress *progress, GError **error) {
  return selection->filter.order == RS_ORDER_ROOM
             ? rs_sieve_groups(selection->timetable, &selection->filter, append_group, selection,
                               progress, error)
             : fill_in_order(selection, progress, error);
}

static gboolean read_nth_group(gpointer reader, guint64 nth, guint64 *group, GError **error) {
  return rs_selection_read_group(reader, nth, group, error);
}

static gboolean fill_folds(RsSelection *selection, RsProgress *progress, GError **error) {
  g_autoptr(RsSelectionReader) reader = rs_selection_reader_new(selection);
  selection->folds = rs_folds_new(selection->timetable, rs_selection_count_groups(selection),
                                  read_nth_group, reader, progress, error);
  return selection->folds != NULL;
}

gboolean rs_selection_fill(RsSelection *selection, RsProgress *progress, GError **error) {
  if (atomic_load(&selection->filled))
    return TRUE;
  gboolean filled = (!selection->entries || fill_entries(selection, progress, error)) &&
                    (!selection->is_folded || fill_folds(selection, progress, error));
  atomic_store(&selection->filled, filled);
  return filled;
}

gboolean rs_selection_is_complete(RsSelection *selection) {
  return selection->entries || selection->is_folded
             ? atomic_load(&selection->filled)
             : rs_result_is_complete(rs_timetable_get_result(selection->timetable));
}

gboolean rs_selection_is_folded(const RsSelection *selection) {
  return selection->is_folded;
}

guint64 rs_selection_count_folds(RsSelection *selection) {
  if (!selection->is_folded)
    return rs_selection_count_groups(selection);
  return atomic_load(&selection->filled) ? rs_folds_count(selection->folds) : 0;
}

RsTimetable *rs_selection_get_timetable(const RsSelection *selection) {
  return selection->timetable;
}

const RsFilter *rs_selection_get_filter(const RsSelection *selection) {
  return &selection->filter;
}

guint64 rs_selection_count_groups(RsSelection *selection) {
  return selection->entries ? rs_store_get_count(selection->entries)
                            : rs_timetable_get_counts(selection->timetable).groups;
}

guint64 rs_selection_count_bookings(RsSelection *selection) {
  return selection->entries ? atomic_load(&selection->n_bookings)
                            : rs_timetable_get_counts(selection->timetable).bookings_in_conflict;
}

RsSelectionReader *rs_selection_reader_new(RsSelection *selection) {
  RsSelectionReader *reader = g_new0(RsSelectionReader, 1);
  reader->selection = rs_selection_ref(selection);
  reader->entries = selection->entries ? rs_store_reader_new(selection->entries) : NULL;
  reader->nth = RS_NONE;
  return reader;
}

void rs_selection_reader_free(RsSelectionReader *reader) {
  g_clear_pointer(&reader->entries, rs_store_reader_free);
  g_clear_pointer(&reader->folds, rs_folds_reader_free);
  rs_selection_unref(reader->selection);
  g_free(reader);
}

/* A failure waits in the reader. */
static const Entry *read_entry(RsSelectionReader *reader, guint64 nth) {
  if (nth != reader->nth && !reader->error &&
      rs_store_read_into(reader->entries, nth, &reader->entry, sizeof(Entry), &reader->error))
    reader->nth = nth;
  return &reader->entry;
}

gboolean rs_selection_read_group(RsSelectionReader *reader, guint64 nth, guint64 *group,
                                 GError **error) {
  *group = reader->entries ? read_entry(reader, nth)->group : nth;
  return rs_error_pass_on(&reader->error, error);
}

static gboolean ends_before_sought(gpointer data, guint64 nth) {
  RsSelectionReader *reader = data;
  const Entry *entry = read_entry(reader, nth);
  return entry->bookings_before + entry->n_conflicts <= reader->sought;
}

gboolean rs_selection_read_booking(RsSelectionReader *reader, guint64 nth, guint64 *conflict,
                                   GError **error) {
  *conflict = nth;
  if (!reader->entries)
    return TRUE;
  const Entry *entry = &reader->entry;
  if (nth - entry->bookings_before >= entry->n_conflicts) {
    reader->sought = nth;
    guint64 last = rs_selection_count_groups(reader->selection) - 1;
    read_entry(reader, rs_locate(0, last, reader->nth, ends_before_sought, reader));
  }
  *conflict = entry->first_conflict + (nth - entry->bookings_before);
  return rs_error_pass_on(&reader->error, error);
}

RsTimetable *rs_selection_reader_get_timetable(const RsSelectionReader *reader) {
  return reader->selection->timetable;
}

static RsFoldsReader *get_folds(RsSelectionReader *reader) {
  if (!reader->folds)
    reader->folds = rs_folds_reader_new(reader->selection->folds);
  return reader->folds;
}

gboolean rs_selection_read_fold(RsSelectionReader *reader, guint64 nth, RsFold *fold,
                                GError **error) {
  if (reader->selection->is_folded)
    return rs_folds_read(get_folds(reader), nth, fold, error);
  guint64 group = 0;
  gboolean is_read = rs_selection_read_group(reader, nth, &group, error);
  *fold = rs_fold_of_one(group);
  return is_read;
}

gboolean rs_selection_read_member(RsSelectionReader *reader, const RsFold *fold, guint64 nth,
                                  guint64 *group, GError **error) {
  *group = fold->group;
  return nth == 0 || rs_folds_read_member(get_folds(reader), fold, nth, group, error);
}

gboolean rs_selection_find_fold(RsSelectionReader *reader, guint64 index, const RsGroup *group,
                                guint64 *nth, gboolean *is_shown, GError **error) {
  guint64 count = rs_selection_count_folds(reader->selection);
  RsCounts counts = rs_timetable_get_counts(reader->selection->timetable);
  gboolean is_whole = !reader->entries && !reader->selection->is_folded;
  *nth = count ? MIN(index, count - 1) : 0;
  guint64 nearest = is_whole && index < count ? 0 : G_MAXUINT64;
  for (guint64 i = 0; !is_whole && i < count && nearest > 0; i++) {
    RsFold fold;
    if (!rs_selection_read_fold(reader, i, &fold, error))
      return FALSE;
    guint64 distance = MAX(fold.group, index) - MIN(fold.group, index);
    if (fold.digest != RS_NEVER_REPEATS && fold.digest == group->digest &&
        fold.tag == rs_fold_tag_of(&counts, group))
      distance = 0;
    if (distance < nearest) {
      nearest = distance;
      *nth = i;
    }
  }
  *is_shown = nearest == 0;
  return TRUE;
}
