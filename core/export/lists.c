#include "export/lists.h"

#include "booking/source-join.h"
#include "booking/when.h"
#include "check/summary.h"
#include "timetable/reader.h"

#include <glib/gi18n-lib.h>

static const RsListingColumn CONFLICT_COLUMNS[] = {
    {"Group", RS_CELL_COUNT}, {"Room", RS_CELL_TEXT},      {"Start", RS_CELL_MOMENT},
    {"End", RS_CELL_MOMENT},  {"Overlaps", RS_CELL_COUNT}, {"File", RS_CELL_TEXT},
    {"Row", RS_CELL_COUNT},
};

/* Not all that clashes is a room. */
static const RsListingColumn KIND_COLUMNS[] = {
    {"Group", RS_CELL_COUNT},  {"Kind", RS_CELL_TEXT},  {"Name", RS_CELL_TEXT},
    {"Start", RS_CELL_MOMENT}, {"End", RS_CELL_MOMENT}, {"Overlaps", RS_CELL_COUNT},
    {"File", RS_CELL_TEXT},    {"Row", RS_CELL_COUNT},
};

static const RsListingColumn PROBLEM_COLUMNS[] = {
    {"File", RS_CELL_TEXT},
    {"Row", RS_CELL_COUNT},
    {"Reason", RS_CELL_TEXT},
};

static const RsListingColumn MISFIT_COLUMNS[] = {
    {"Room", RS_CELL_TEXT},   {"Start", RS_CELL_MOMENT}, {"End", RS_CELL_MOMENT},
    {"Reason", RS_CELL_TEXT}, {"File", RS_CELL_TEXT},    {"Row", RS_CELL_COUNT},
};

typedef struct {
  const RsExportList *list;
  RsViewReader *reader;
  RsSelectionReader *selected;
  RsMisfitReader *misfits;
  char *reason;
} Cursor;

static gpointer open_cursor(const RsListing *listing) {
  Cursor *cursor = g_new0(Cursor, 1);
  cursor->list = (const RsExportList *)listing;
  cursor->reader = rs_view_reader_new_decided(cursor->list->timetable);
  if (cursor->list->selection)
    cursor->selected = rs_selection_reader_new(cursor->list->selection);
  if (cursor->list->misfits)
    cursor->misfits = rs_misfit_reader_new(cursor->list->misfits);
  return cursor;
}

static void close_cursor(gpointer data) {
  Cursor *cursor = data;
  rs_view_reader_free(cursor->reader);
  g_clear_pointer(&cursor->selected, rs_selection_reader_free);
  g_clear_pointer(&cursor->misfits, rs_misfit_reader_free);
  g_free(cursor->reason);
  g_free(cursor);
}

static gboolean read_conflict(gpointer data, guint64 index, RsListingLine *line, GError **error) {
  const Cursor *cursor = data;
  if (cursor->selected && !rs_selection_read_booking(cursor->selected, index, &index, error))
    return FALSE;
  RsConflict conflict = rs_view_conflict(cursor->reader, index);
  if (rs_view_reader_has_failed(cursor->reader))
    return rs_view_reader_check(cursor->reader, error);
  line->row = conflict.booking.row;
  line->band = conflict.group;
  RsListingCell *cell = line->cells;
  cell++->count = conflict.group + 1;
  if (cursor->list->listing.columns == KIND_COLUMNS) {
    const char *kind = rs_result_get_kind_name(rs_view_reader_get_result(cursor->reader),
                                               rs_key_get_kind(conflict.booking.room_key));
    cell++->text = rs_span_of(kind ? kind : "Room");
  }
  cell++->text = conflict.booking.room;
  cell++->moment = rs_when_start_moment(&conflict.booking);
  cell++->moment = rs_when_end_moment(&conflict.booking);
  cell++->count = conflict.overlaps;
  cell++->text = rs_span_of(cursor->list->labels[line->row.file]);
  cell->count = rs_view_get_row_number(cursor->reader, &line->row);
  return TRUE;
}

static gboolean read_problem(gpointer data, guint64 index, RsListingLine *line, GError **error) {
  Cursor *cursor = data;
  RsUnchecked problem = rs_view_unchecked(cursor->reader, RS_ROW_PROBLEM, index);
  if (!rs_view_reader_check(cursor->reader, error))
    return FALSE;
  g_free(cursor->reason);
  cursor->reason = rs_source_explain(
      rs_result_get_sources(rs_view_reader_get_result(cursor->reader))->pdata[problem.row.file],
      &problem);
  line->row = problem.row;
  line->band = 0;
  line->cells[0].text = rs_span_of(cursor->list->labels[line->row.file]);
  line->cells[1].count = rs_view_get_row_number(cursor->reader, &line->row);
  line->cells[2].text = rs_span_of(cursor->reason);
  return TRUE;
}

static gboolean read_misfit(gpointer data, guint64 index, RsListingLine *line, GError **error) {
  const Cursor *cursor = data;
  RsMisfitRow misfit;
  if (!rs_misfit_reader_read(cursor->misfits, index, &misfit, error))
    return FALSE;
  const RsBooking *booking = &misfit.booking;
  *line = (RsListingLine){{{booking->room},
                           {.moment = rs_when_start_moment(booking)},
                           {.moment = rs_when_end_moment(booking)},
                           {misfit.reason},
                           {rs_span_of(cursor->list->labels[booking->row.file])},
                           {.count = booking->row.number}},
                          booking->row};
  return TRUE;
}

static RsExportList *list_new(RsTimetable *timetable, RsListing listing) {
  RsExportList *list = g_new0(RsExportList, 1);
  RsResult *result = rs_timetable_get_result(timetable);
  list->timetable = rs_timetable_ref(timetable);
  list->join = rs_source_join_new(rs_result_get_sources(result));
  list->labels = rs_source_labels_new(rs_result_get_sources(result));
  list->listing = listing;
  list->listing.join = list->join;
  list->listing.open = open_cursor;
  list->listing.close = close_cursor;
  return list;
}

RsExportList *rs_export_list_new_conflicts(RsTimetable *timetable, RsSelection *selection) {
  RsExportList *list =
      list_new(timetable, (RsListing){_("Conflicts"), CONFLICT_COLUMNS,
                                      G_N_ELEMENTS(CONFLICT_COLUMNS), .read = read_conflict});
  if (!rs_summary_is_of_rooms(rs_timetable_get_result(timetable))) {
    list->listing.columns = KIND_COLUMNS;
    list->listing.n_columns = G_N_ELEMENTS(KIND_COLUMNS);
  }
  list->selection = selection;
  list->listing.n_lines = selection ? rs_selection_count_bookings(selection)
                                    : rs_timetable_get_counts(timetable).bookings_in_conflict;
  return list;
}

RsExportList *rs_export_list_new_problems(RsTimetable *timetable) {
  return list_new(timetable,
                  (RsListing){_("Problems"), PROBLEM_COLUMNS, G_N_ELEMENTS(PROBLEM_COLUMNS),
                              .n_lines = rs_timetable_get_counts(timetable).problems,
                              .read = read_problem});
}

RsExportList *rs_export_list_new_misfits(RsTimetable *timetable, RsProgress *progress,
                                         GError **error) {
  RsMisfits *misfits = rs_misfits_find(timetable, progress, error);
  if (!misfits)
    return NULL;
  RsExportList *list =
      list_new(timetable, (RsListing){_("Do Not Fit"), MISFIT_COLUMNS, G_N_ELEMENTS(MISFIT_COLUMNS),
                                      .n_lines = rs_misfits_count(misfits), .read = read_misfit});
  list->misfits = misfits;
  return list;
}

void rs_export_list_free(RsExportList *list) {
  g_clear_pointer(&list->misfits, rs_misfits_unref);
  rs_join_free(list->join);
  g_strfreev(list->labels);
  rs_timetable_unref(list->timetable);
  g_free(list);
}
