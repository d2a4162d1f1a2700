/* A match is stored as its index. Reading a booking by its position means merging its whole slice,
 * so where a slice has only a few matches, their records are stored as well. */
#include "view/row-list.h"

#include "base/store.h"
#include "booking/entry.h"
#include "view/matcher.h"

#define STORE_MEMORY (256 * RS_KIB)
#define MAX_RECORDS_PER_SLICE 256

struct RsRowList {
  RsTimetable *timetable;
  RsResult *result;
  RsRowKind kind;
  char *text;
  RsStore *matches; /* NULL without a text */
};

RsRowList *rs_row_list_new(RsTimetable *timetable, RsRowKind kind, const char *text) {
  RsResult *result = rs_timetable_get_result(timetable);
  RsRowList *list = g_atomic_rc_box_new(RsRowList);
  *list = (RsRowList){rs_timetable_ref(timetable), result, kind, g_strdup(text)};
  if (text)
    list->matches = rs_store_new(rs_result_get_scratch(result), STORE_MEMORY);
  return list;
}

RsRowList *rs_row_list_ref(RsRowList *list) {
  return g_atomic_rc_box_acquire(list);
}

static void clear_list(gpointer data) {
  RsRowList *list = data;
  g_clear_pointer(&list->matches, rs_store_discard);
  g_free(list->text);
  rs_timetable_unref(list->timetable);
}

void rs_row_list_unref(RsRowList *list) {
  g_atomic_rc_box_release_full(list, clear_list);
}

static guint64 count_all(const RsRowList *list) {
  RsCounts counts = rs_timetable_get_counts(list->timetable);
  if (list->kind == RS_ROW_CHECKED)
    return rs_result_is_complete(list->result) ? counts.bookings : 0;
  return list->kind == RS_ROW_PROBLEM ? counts.problems : counts.ignored;
}

guint64 rs_row_list_count(RsRowList *list) {
  return list->matches ? rs_store_get_count(list->matches) : count_all(list);
}

/* `record` may be NULL. */
static gboolean store_match(RsStore *store, guint64 index, const RsRecord *record, GError **error) {
  RsSpan bytes = {record ? record->key : NULL,
                  record ? record->key_length + record->value_length : 0};
  char *to = rs_store_reserve(store, 2 * RS_VARINT_MAX + bytes.length, error);
  if (!to)
    return FALSE;
  to = rs_put_varint(to, index);
  if (record)
    to = rs_put_span(rs_put_varint(to, record->key_length), bytes);
  rs_store_commit(store, to);
  return TRUE;
}

typedef struct {
  RsRowList *list;
  RsMatcher *matchers[RS_MAX_THREADS];
  GArray *found[RS_MAX_THREADS]; /* indexes into the worker's slice */
} Search;

static gboolean search_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  Search *search = data;
  if (!search->matchers[worker]) {
    search->matchers[worker] = rs_matcher_new(search->list->result, search->list->text);
    search->found[worker] = g_array_new(FALSE, FALSE, sizeof(guint32));
  }
  g_array_set_size(search->found[worker], 0);
  for (guint32 i = 0; i < slice->n_records && rs_entry_is_room_booking(&slice->records[i]); i++) {
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (rs_matcher_finds_in_booking(search->matchers[worker], &booking))
      g_array_append_val(search->found[worker], i);
  }
  return TRUE;
}

static gboolean store_found(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const Search *search = data;
  const GArray *found = search->found[worker];
  for (guint i = 0; i < found->len; i++) {
    guint32 index = g_array_index(found, guint32, i);
    const RsRecord *record = found->len <= MAX_RECORDS_PER_SLICE ? &slice->records[index] : NULL;
    if (!store_match(search->list->matches, slice->position + index, record, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean search_bookings(RsRowList *list, RsProgress *progress, GError **error) {
  Search search = {list};
  const RsSliceStage stages[] = {{search_slice, &search, FALSE}, {store_found, &search, TRUE}};
  rs_progress_begin(progress, RS_PHASE_FINAL_MERGE, 0, count_all(list));
  gboolean done =
      rs_timetable_merge(list->timetable, stages, G_N_ELEMENTS(stages), progress, error);
  for (guint i = 0; i < RS_MAX_THREADS; i++) {
    g_clear_pointer(&search.matchers[i], rs_matcher_free);
    g_clear_pointer(&search.found[i], g_array_unref);
  }
  return done;
}

static gboolean search_unchecked(RsRowList *list, RsProgress *progress, GError **error) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new(list->result);
  g_autoptr(RsMatcher) matcher = rs_matcher_new(list->result, list->text);
  guint64 count = count_all(list);
  for (guint64 i = 0; i < count; i++) {
    RsUnchecked unchecked = rs_view_unchecked(reader, list->kind, i);
    if ((i % RS_ITEMS_BETWEEN_CHECKS == 0 && !rs_progress_check(progress, error)) ||
        (rs_matcher_finds_in_row(matcher, &unchecked.row) &&
         !store_match(list->matches, i, NULL, error)))
      return FALSE;
  }
  return rs_view_reader_check(reader, error);
}

gboolean rs_row_list_fill(RsRowList *list, RsProgress *progress, GError **error) {
  if (!list->matches)
    return TRUE;
  return (list->kind == RS_ROW_CHECKED ? search_bookings : search_unchecked)(list, progress, error);
}

/* `stored` is what follows the index in a match, and may be empty. */
static RsShownRow *read_row(const RsRowList *list, RsViewReader *reader, guint64 index,
                            RsSpan stored, const RsShownRow *near) {
  if (list->kind != RS_ROW_CHECKED)
    return rs_shown_unchecked(reader, list->kind, index);
  guint64 position = rs_timetable_get_position(list->timetable, index);
  RsBooking booking;
  if (stored.length > 0) {
    const char *key = stored.data;
    guint32 key_length = (guint32)rs_take_varint(&key);
    guint32 length = (guint32)(stored.data + stored.length - key);
    rs_entry_get_booking(&(RsRecord){key, key_length, length - key_length}, &booking);
  } else {
    booking = rs_view_booking(reader, position);
  }
  return rs_shown_booking(reader, position, &booking, near);
}

GPtrArray *rs_row_list_read(RsRowList *list, RsViewReader *reader, guint64 first, guint n_rows,
                            GError **error) {
  rs_view_reader_set_timetable(reader, list->timetable);
  g_autoptr(GPtrArray) rows = g_ptr_array_new_full(n_rows, (GDestroyNotify)rs_shown_row_free);
  g_autoptr(RsStoreReader) matches = list->matches ? rs_store_reader_new(list->matches) : NULL;
  for (guint i = 0; i < n_rows; i++) {
    guint64 index = first + i;
    RsSpan stored = {0};
    if (matches) {
      if (!rs_store_read(matches, index, &stored, error))
        return NULL;
      const char *end = stored.data + stored.length;
      index = rs_take_varint(&stored.data);
      stored.length = (gsize)(end - stored.data);
    }
    g_ptr_array_add(rows, read_row(list, reader, index, stored, i ? rows->pdata[i - 1] : NULL));
  }
  return rs_view_reader_check(reader, error) ? g_steal_pointer(&rows) : NULL;
}

RsTimetable *rs_row_list_get_timetable(const RsRowList *list) {
  return list->timetable;
}

RsRowKind rs_row_list_get_kind(const RsRowList *list) {
  return list->kind;
}
