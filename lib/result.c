#include "booking/row-parser.h"
#include "booking/when.h"
#include "check/room-reader.h"
#include "check/summary.h"
#include "private.h"
#include "table/cells.h"
#include "timetable/misfits.h"

struct RoomsortResult {
  RsResult *found;
  RsResultReader *reader;
  RsCellDecoder *decoder;
  RoomsortCounts counts;
  RoomsortKind kinds[RS_MAX_KINDS]; /* but for the rooms */
  guint64 n_conflicts;
  char *summary;
  guint list_file;

  /* What was last read, and the text that it points to. */
  RoomsortConflict conflict;
  RoomsortProblem problem;
  RoomsortRow row;
  GStringChunk *text;
  GPtrArray *cells;
};

static char *summarise(RsResult *found) {
  RsCounts counts = rs_result_get_counts(found);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  g_ptr_array_add(lines, rs_summary_headline(&counts));
  g_ptr_array_add(lines, rs_summary_details(found, &counts));
  if (rs_result_count_misfits(found))
    g_ptr_array_add(lines, rs_misfits_say_count(rs_result_count_misfits(found)));
  GPtrArray *sources = rs_result_get_sources(found);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *reading =
        rs_source_describe_with_example(sources->pdata[i], rs_result_get_rules(found));
    const char *name = rs_table_get_name(rs_source_get_table(sources->pdata[i]));
    g_ptr_array_add(lines, g_strconcat(name, ": ", reading, NULL));
  }
  g_auto(GStrv) rules = rs_rules_describe(rs_result_get_rules(found));
  for (char **rule = rules; *rule; rule++)
    g_ptr_array_add(lines, g_strdup(*rule));
  g_auto(GStrv) notes = rs_result_list_room_notes(found);
  for (GStrv note = notes; *note; note++)
    g_ptr_array_add(lines, g_strdup(*note));
  return g_strjoinv("\n", (char **)lines->pdata);
}

RoomsortResult *rs_public_result_new(RsResult *found, guint list_file) {
  RsCounts counts = rs_result_get_counts(found);
  const RsKindCounts *rooms = &counts.of_kind[RS_KIND_ROOMS];
  RoomsortResult *result = g_new0(RoomsortResult, 1);
  result->found = rs_result_ref(found);
  result->reader = rs_result_reader_new(found);
  result->decoder = rs_cell_decoder_new();
  result->counts = (RoomsortCounts){
      counts.rows,
      counts.checked,
      counts.ignored,
      counts.problems,
      counts.rooms - counts.unbooked_rooms,
      rooms->groups,
      rooms->bookings_in_conflict,
      rooms->pairs,
      rooms->distinct,
      counts.bookings,
  };
  result->list_file = list_file;
  result->counts.too_small = rs_result_count_misfits(found);
  for (guint kind = RS_KIND_ROOMS + 1; kind < rs_result_count_kinds(found); kind++) {
    const RsKindCounts *own = &counts.of_kind[kind];
    result->kinds[kind - 1] = (RoomsortKind){rs_result_get_kind_name(found, kind), own->groups,
                                             own->bookings_in_conflict, own->pairs, own->distinct};
  }
  result->n_conflicts = counts.bookings_in_conflict;
  result->summary = summarise(found);
  result->text = g_string_chunk_new(RS_KIB);
  result->cells = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  return result;
}

RsResult *rs_public_result_get_found(const RoomsortResult *result) {
  return result->found;
}

void roomsort_result_free(RoomsortResult *result) {
  if (!result)
    return;
  rs_result_reader_free(result->reader);
  rs_result_unref(result->found);
  rs_cell_decoder_free(result->decoder);
  g_free(result->summary);
  g_string_chunk_free(result->text);
  g_ptr_array_unref(result->cells);
  g_free(result);
}

const RoomsortCounts *roomsort_result_get_counts(const RoomsortResult *result) {
  g_return_val_if_fail(result, NULL);
  return &result->counts;
}

const RoomsortKind *roomsort_result_get_kind(const RoomsortResult *result, guint index) {
  g_return_val_if_fail(result, NULL);
  return index < rs_result_count_kinds(result->found) - 1 ? &result->kinds[index] : NULL;
}

const char *roomsort_result_get_summary(const RoomsortResult *result) {
  g_return_val_if_fail(result, NULL);
  return result->summary;
}

static const RsSource *get_source(const RoomsortResult *result, guint file) {
  return rs_result_get_sources(result->found)->pdata[file];
}

const char *const *roomsort_result_get_columns(const RoomsortResult *result, guint file) {
  g_return_val_if_fail(result, NULL);
  GPtrArray *sources = rs_result_get_sources(result->found);
  if (file == result->list_file)
    return NULL;
  for (guint i = 0; i < sources->len; i++)
    if (rs_public_number_file(sources, i, result->list_file) == file)
      return rs_source_get_column_names(sources->pdata[i]);
  g_return_val_if_reached(NULL);
}

static char *keep_text(RoomsortResult *result, RsSpan text) {
  return g_string_chunk_insert_len(result->text, text.length ? text.data : "", (gssize)text.length);
}

/* Drops the text of what was read before. */
static const RoomsortRow *keep_row(RoomsortResult *result, const RsRow *row) {
  g_string_chunk_clear(result->text);
  g_ptr_array_set_size(result->cells, 0);
  guint n_cells = 0;
  const RsTable *table = rs_source_get_table(get_source(result, row->file));
  const RsSpan *cells = rs_cell_decoder_decode(result->decoder, table, row->text, &n_cells);
  for (guint i = 0; i < n_cells; i++)
    g_ptr_array_add(result->cells, keep_text(result, cells[i]));
  result->row = (RoomsortRow){
      rs_public_number_file(rs_result_get_sources(result->found), row->file, result->list_file),
      rs_sources_get_row_number(rs_result_get_sources(result->found), row),
      (const char *const *)result->cells->pdata,
      n_cells,
      rs_table_get_sheet(table),
      rs_source_get_column_names(get_source(result, row->file))};
  return &result->row;
}

/* The places that stand in for dates and times are not the caller's to see. */
static void put_times(RoomsortConflict *conflict, const RsBooking *booking) {
  RsMoment start = rs_when_start_moment(booking), end = rs_when_end_moment(booking);
  conflict->first_period = conflict->last_period = -1;
  if (booking->flags & RS_BOOKING_PERIODS) {
    conflict->first_period = start.second / (gint32)RS_LESSON_SECONDS;
    conflict->last_period = end.second / (gint32)RS_LESSON_SECONDS;
    conflict->start = conflict->end = booking->start - start.second;
  }
  conflict->has_no_date = rs_day_is_undated(start.day);
  if (conflict->has_no_date) {
    gint64 origin = MIN(start.day, RS_UNDATED_MONDAY) * RS_DAY;
    conflict->start += conflict->start_offset - origin;
    conflict->end += conflict->end_offset - origin;
    conflict->start_offset = conflict->end_offset = 0;
  }
}

const RoomsortConflict *roomsort_result_read_conflict(RoomsortResult *result, guint64 index,
                                                      GError **error) {
  g_return_val_if_fail(result, NULL);
  RsConflict conflict;
  if (index >= result->n_conflicts ||
      !rs_result_read_conflict(result->reader, index, &conflict, error))
    return NULL;
  const RsBooking *booking = &conflict.booking;
  const RoomsortRow *row = keep_row(result, &booking->row);
  result->conflict = (RoomsortConflict){
      .row = row,
      .group = conflict.group + 1,
      .room = keep_text(result, booking->room),
      .start = booking->start,
      .end = booking->end,
      .start_offset = booking->start_offset,
      .end_offset = booking->end_offset,
      .overlaps = conflict.overlaps,
      .kind = rs_result_get_kind_name(result->found, rs_key_get_kind(booking->room_key)),
  };
  put_times(&result->conflict, booking);
  g_autofree char *when = rs_when_span(booking);
  result->conflict.when = keep_text(result, rs_span_of(when));
  return &result->conflict;
}

const RoomsortProblem *roomsort_result_read_problem(RoomsortResult *result, guint64 index,
                                                    GError **error) {
  g_return_val_if_fail(result, NULL);
  RsUnchecked problem;
  if (index >= result->counts.problems ||
      !rs_result_read_unchecked(result->reader, RS_ROW_PROBLEM, index, &problem, error))
    return NULL;
  const RoomsortRow *row = keep_row(result, &problem.row);
  g_autofree char *reason = rs_source_explain(get_source(result, problem.row.file), &problem);
  result->problem = (RoomsortProblem){row, keep_text(result, rs_span_of(reason))};
  return &result->problem;
}
