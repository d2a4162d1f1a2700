#include "timetable/reader.h"

#include "base/error.h"
#include "base/line.h"
#include "booking/source-join.h"
#include "table/cells.h"
#include "timetable/duplicates.h"

static const char NOTHING[RS_PADDING];
#define NO_TEXT ((RsSpan){NOTHING, 0})
#define NO_BOOKING ((RsBooking){.room = NO_TEXT, .room_key = NO_TEXT, .row.text = NO_TEXT})

struct RsViewReader {
  RsResult *result;
  RsResultReader *stored;
  RsCellDecoder *decoder;
  RsJoin *join;
  RsJoiner *joiner;
  GStrv file_labels;
  RsDuplicateFinder *duplicates;
  GError *error;
};

RsViewReader *rs_view_reader_new(RsResult *result) {
  RsViewReader *reader = g_new0(RsViewReader, 1);
  reader->result = rs_result_ref(result);
  reader->stored = rs_result_reader_new(result);
  reader->decoder = rs_cell_decoder_new();
  reader->join = rs_source_join_new(rs_result_get_sources(result));
  reader->joiner = rs_joiner_new(reader->join);
  reader->file_labels = rs_source_labels_new(rs_result_get_sources(result));
  reader->duplicates = rs_duplicate_finder_new(result);
  return reader;
}

void rs_view_reader_free(RsViewReader *reader) {
  g_clear_error(&reader->error);
  rs_duplicate_finder_free(reader->duplicates);
  g_strfreev(reader->file_labels);
  rs_joiner_free(reader->joiner);
  rs_join_free(reader->join);
  rs_cell_decoder_free(reader->decoder);
  rs_result_reader_free(reader->stored);
  rs_result_unref(reader->result);
  g_free(reader);
}

RsResult *rs_view_reader_get_result(const RsViewReader *reader) {
  return reader->result;
}

gboolean rs_view_reader_has_failed(const RsViewReader *reader) {
  return reader->error != NULL;
}

gboolean rs_view_reader_check(RsViewReader *reader, GError **error) {
  return rs_error_pass_on(&reader->error, error);
}

RsConflict rs_view_conflict(RsViewReader *reader, guint64 index) {
  RsConflict conflict;
  if (reader->error || !rs_result_read_conflict(reader->stored, index, &conflict, &reader->error))
    return (RsConflict){.booking = NO_BOOKING};
  return conflict;
}

RsGroup rs_view_group(RsViewReader *reader, guint64 index) {
  RsGroup group;
  if (reader->error || !rs_result_read_group(reader->stored, index, &group, &reader->error))
    return (RsGroup){0};
  return group;
}

RsRoom rs_view_room(RsViewReader *reader, guint64 index) {
  RsRoom room;
  if (reader->error || !rs_result_read_room(reader->stored, index, &room, &reader->error))
    return (RsRoom){.name = NO_TEXT, .key = NO_TEXT};
  return room;
}

RsUnchecked rs_view_unchecked(RsViewReader *reader, RsRowKind kind, guint64 index) {
  RsUnchecked unchecked;
  if (reader->error ||
      !rs_result_read_unchecked(reader->stored, kind, index, &unchecked, &reader->error))
    return (RsUnchecked){.kind = RS_ROW_NONE, .row.text = NO_TEXT};
  return unchecked;
}

RsBooking rs_view_booking(RsViewReader *reader, guint64 position) {
  RsBooking booking;
  if (reader->error || !rs_result_read_booking(reader->stored, position, &booking, &reader->error))
    return NO_BOOKING;
  return booking;
}

guint64 rs_view_find_start(RsViewReader *reader, guint64 room, gint64 start) {
  RsRoom found = rs_view_room(reader, room);
  if (start <= found.start)
    return found.first_position;
  guint64 position = found.first_position + found.n_bookings;
  if (start >= found.end || reader->error)
    return position;
  g_autofree char *key = rs_span_dup(found.key);
  rs_result_find_booking(reader->stored, rs_span_of(key), start, &position, &reader->error);
  return position;
}

const RsSpan *rs_view_get_columns(const RsViewReader *reader, guint *n_columns) {
  return rs_join_get_names(reader->join, n_columns);
}

const char *rs_view_get_file_label(const RsViewReader *reader, guint file) {
  return reader->file_labels[1] ? reader->file_labels[file] : NULL;
}

const RsSpan *rs_view_cells(RsViewReader *reader, const RsRow *row, guint *n_cells) {
  return rs_joiner_read(reader->joiner, row, NULL, n_cells);
}

char *rs_view_guest(RsViewReader *reader, const RsRow *row) {
  const RsSource *source = g_ptr_array_index(rs_result_get_sources(reader->result), row->file);
  int column = rs_source_get_column(source, RS_ROLE_GUEST);
  if (column == RS_NO_COLUMN)
    return NULL;
  guint n_cells = 0;
  const RsSpan *cells =
      rs_cell_decoder_decode(reader->decoder, rs_source_get_table(source), row->text, &n_cells);
  if ((guint)column >= n_cells)
    return NULL;
  g_autofree char *guest = g_strstrip(rs_line_of(cells[column], RS_MAX_NAME_CHARACTERS));
  return *guest ? g_steal_pointer(&guest) : NULL;
}

char *rs_view_name_booking(RsViewReader *reader, const RsRow *row) {
  char *guest = rs_view_guest(reader, row);
  return guest ? guest : rs_line_of_row_number(row->number);
}

gboolean rs_view_is_duplicate(RsViewReader *reader, guint64 conflict) {
  gboolean duplicate = FALSE;
  if (!reader->error)
    rs_duplicate_finder_test(reader->duplicates, conflict, &duplicate, &reader->error);
  return duplicate;
}

gboolean rs_view_has_duplicates(RsViewReader *reader, const RsGroup *group) {
  gint64 last_start = G_MININT64;
  for (guint64 i = 0; i < group->n_conflicts && !reader->error; i++) {
    gint64 start = rs_view_conflict(reader, group->first_conflict + i).booking.start;
    if (start == last_start && rs_view_is_duplicate(reader, group->first_conflict + i))
      return TRUE;
    last_start = start;
  }
  return FALSE;
}
