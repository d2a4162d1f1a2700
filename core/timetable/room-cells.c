#include "timetable/room-cells.h"

#include "booking/entry.h"
#include "check/result-private.h"
#include "check/room-reader.h"
#include "table/values/natural.h"
#include "timetable/common.h"
#include "timetable/finder.h"

typedef struct {
  RsFinder *finder;
  const int *columns;
  RsStore *cells;
  GString *room_key, *cell;
  const RsCensus *census;
  guint next_unbooked;
} Collector;

/* `next_key` is that of the next booked room, or NULL. */
static gboolean close_room(Collector *collector, const RsSpan *next_key, GError **error) {
  gboolean stored =
      !collector->room_key->len ||
      rs_store_append(collector->cells, collector->cell->str, collector->cell->len, error);
  g_string_truncate(collector->cell, 0);
  while (stored && rs_census_next_unbooked(collector->census, &collector->next_unbooked, next_key))
    stored = rs_store_append(collector->cells, "", 0, error);
  return stored;
}

static gboolean collect_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  Collector *collector = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_room_booking(&slice->records[i]); i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (!rs_span_equal(booking.room_key,
                       (RsSpan){collector->room_key->str, collector->room_key->len})) {
      if (!close_room(collector, &booking.room_key, error))
        return FALSE;
      rs_string_append_span(g_string_truncate(collector->room_key, 0), booking.room_key);
    }
    int column = collector->columns[booking.row.file];
    if (collector->cell->len || column == RS_NO_COLUMN)
      continue;
    guint n_cells = 0;
    const RsSpan *cells =
        rs_digester_read(rs_finder_get_digester(collector->finder), &booking.row, &n_cells);
    if ((guint)column < n_cells)
      rs_string_append_span(collector->cell, rs_natural_trim(cells[column]));
  }
  return TRUE;
}

/* The detail that these columns hold in every source, or RS_N_ROOM_DETAILS. */
static RsRoomField find_detail(const GPtrArray *sources, const int *columns) {
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++) {
    gboolean all_agree = TRUE;
    for (guint i = 0; i < sources->len; i++)
      all_agree &= columns[i] == rs_source_get_reading(sources->pdata[i])->rooms.details[field];
    if (all_agree)
      return field;
  }
  return RS_N_ROOM_DETAILS;
}

static gboolean copy_detail(RsResult *result, RsRoomField field, RsStore *cells,
                            RsProgress *progress, GError **error) {
  g_autoptr(RsRoomReader) reader = rs_room_reader_new(result);
  for (guint64 room = 0, count = rs_result_get_counts(result).rooms; room < count; room++) {
    RsRoomFacts facts;
    if (!rs_check_now_and_then(progress, room, error) ||
        !rs_room_reader_read(reader, room, &facts, error) ||
        !rs_store_append(cells, facts.cells[field].data, facts.cells[field].length, error))
      return FALSE;
  }
  return TRUE;
}

RsStore *rs_room_cells_collect(RsResult *result, const int *columns, RsProgress *progress,
                               GError **error) {
  g_autoptr(RsPassingStore) cells = rs_resolve_store_new(result);
  RsRoomField detail = find_detail(rs_result_get_sources(result), columns);
  if (detail != RS_N_ROOM_DETAILS)
    return copy_detail(result, detail, cells, progress, error) ? g_steal_pointer(&cells) : NULL;
  g_autoptr(RsFinder) finder = rs_finder_new(result);
  g_autoptr(GString) room_key = g_string_new(NULL);
  g_autoptr(GString) cell = g_string_new(NULL);
  Collector collector = {finder, columns, cells, room_key, cell, result->census};
  RsSorter *sorter = rs_result_get_sorter(result);
  rs_progress_begin(progress, RS_PHASE_RESOLVE, 0, rs_sorter_get_stats(sorter).records);
  const RsSliceStage stage = {collect_slice, &collector, TRUE};
  if (!rs_sorter_merge(sorter, &stage, 1, progress, error) || !close_room(&collector, NULL, error))
    return NULL;
  return g_steal_pointer(&cells);
}
