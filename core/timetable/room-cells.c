#include "timetable/room-cells.h"

#include "booking/entry.h"
#include "table/values/natural.h"
#include "timetable/common.h"
#include "timetable/finder.h"

typedef struct {
  RsFinder *finder;
  const int *columns;
  RsStore *cells;
  GString *room_key, *cell;
} Collector;

static gboolean close_room(const Collector *collector, GError **error) {
  gboolean stored =
      !collector->room_key->len ||
      rs_store_append(collector->cells, collector->cell->str, collector->cell->len, error);
  g_string_truncate(collector->cell, 0);
  return stored;
}

static gboolean collect_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const Collector *collector = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_room_booking(&slice->records[i]); i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (!rs_span_equal(booking.room_key,
                       (RsSpan){collector->room_key->str, collector->room_key->len})) {
      if (!close_room(collector, error))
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

RsStore *rs_room_cells_collect(RsResult *result, const int *columns, RsProgress *progress,
                               GError **error) {
  g_autoptr(RsPassingStore) cells = rs_resolve_store_new(result);
  g_autoptr(RsFinder) finder = rs_finder_new(result);
  g_autoptr(GString) room_key = g_string_new(NULL);
  g_autoptr(GString) cell = g_string_new(NULL);
  Collector collector = {finder, columns, cells, room_key, cell};
  RsSorter *sorter = rs_result_get_sorter(result);
  rs_progress_begin(progress, RS_PHASE_RESOLVE, 0, rs_sorter_get_stats(sorter).records);
  const RsSliceStage stage = {collect_slice, &collector, TRUE};
  if (!rs_sorter_merge(sorter, &stage, 1, progress, error) || !close_room(&collector, error))
    return NULL;
  return g_steal_pointer(&cells);
}
