#include "timetable/reader.h"

#include "base/error.h"
#include "base/line.h"
#include "booking/source-join.h"
#include "table/cells.h"
#include "table/values/natural.h"
#include "timetable/duplicates.h"
#include "timetable/edited-rows.h"
#include "timetable/locate.h"
#include "timetable/series.h"
#include "timetable/timetable-private.h"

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

  RsTimetable *timetable;
  gboolean is_decided;
  RsStoreReader *members, *overlaps, *groups; /* of the swept rooms */
  guint64 near_conflict;                      /* in the result */
  RsEditedRows *edited;                       /* made when it is first needed */
  RsFinder *finder;                           /* likewise, as are the next two */
  RsSiblings *siblings;
  RsRowParser *parser;
  guint parser_file;

  GError *error;
};

static void leave_timetable(RsViewReader *reader) {
  if (reader->edited)
    rs_edited_rows_forget(reader->edited);
  g_clear_pointer(&reader->duplicates, rs_duplicate_finder_free);
  g_clear_pointer(&reader->members, rs_store_reader_free);
  g_clear_pointer(&reader->overlaps, rs_store_reader_free);
  g_clear_pointer(&reader->groups, rs_store_reader_free);
  g_clear_pointer(&reader->timetable, rs_timetable_unref);
}

void rs_view_reader_set_timetable(RsViewReader *reader, RsTimetable *timetable) {
  if (timetable == reader->timetable)
    return;
  leave_timetable(reader);
  reader->timetable = rs_timetable_ref(timetable);
  reader->is_decided = rs_timetable_has_decisions(timetable);
  reader->duplicates = rs_duplicate_finder_new(reader);
  if (!timetable->lists)
    return;
  reader->members = rs_store_reader_new(timetable->lists->members);
  reader->overlaps = rs_store_reader_new(timetable->lists->overlaps);
  reader->groups = rs_store_reader_new(timetable->lists->groups);
}

RsViewReader *rs_view_reader_new(RsResult *result) {
  g_autoptr(RsTimetable) timetable = rs_timetable_new(result);
  return rs_view_reader_new_decided(timetable);
}

RsViewReader *rs_view_reader_new_decided(RsTimetable *timetable) {
  RsResult *result = timetable->result;
  RsViewReader *reader = g_new0(RsViewReader, 1);
  reader->result = rs_result_ref(result);
  reader->stored = rs_result_reader_new(result);
  reader->decoder = rs_cell_decoder_new();
  reader->join = rs_source_join_new(rs_result_get_sources(result));
  reader->joiner = rs_joiner_new(reader->join);
  reader->file_labels = rs_source_short_labels_new(rs_result_get_sources(result));
  rs_view_reader_set_timetable(reader, timetable);
  return reader;
}

void rs_view_reader_free(RsViewReader *reader) {
  g_clear_error(&reader->error);
  leave_timetable(reader);
  g_clear_pointer(&reader->edited, rs_edited_rows_free);
  g_clear_pointer(&reader->parser, rs_row_parser_free);
  g_clear_pointer(&reader->siblings, rs_siblings_free);
  g_clear_pointer(&reader->finder, rs_finder_free);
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

RsTimetable *rs_view_reader_get_timetable(const RsViewReader *reader) {
  return reader->timetable;
}

RsCounts rs_view_get_counts(const RsViewReader *reader) {
  return rs_timetable_get_counts(reader->timetable);
}

gboolean rs_view_reader_has_failed(const RsViewReader *reader) {
  return reader->error != NULL;
}

gboolean rs_view_reader_check(RsViewReader *reader, GError **error) {
  return rs_error_pass_on(&reader->error, error);
}

/* As the files have it */

static RsConflict read_conflict(RsViewReader *reader, guint64 index) {
  RsConflict conflict;
  if (reader->error || !rs_result_read_conflict(reader->stored, index, &conflict, &reader->error))
    return (RsConflict){.booking = NO_BOOKING};
  return conflict;
}

static RsGroup read_group(RsViewReader *reader, guint64 index) {
  RsGroup group;
  if (reader->error || !rs_result_read_group(reader->stored, index, &group, &reader->error))
    return (RsGroup){0};
  return group;
}

static RsRoom read_room(RsViewReader *reader, guint64 index) {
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

RsBooking rs_view_booking_in_file(RsViewReader *reader, guint64 position) {
  RsBooking booking;
  if (reader->error || !rs_result_read_booking(reader->stored, position, &booking, &reader->error))
    return NO_BOOKING;
  return booking;
}

guint64 rs_view_find_start_in_file(RsViewReader *reader, guint64 room, gint64 start) {
  RsRoom found = read_room(reader, room);
  if (start <= found.start)
    return found.first_position;
  guint64 position = found.first_position + found.n_bookings;
  if (start >= found.end || reader->error)
    return position;
  g_autofree char *key = rs_span_dup(found.key);
  rs_result_find_booking(reader->stored, rs_span_of(key), start, &position, &reader->error);
  return position;
}

typedef struct {
  RsViewReader *reader;
  guint64 position;
} Sought;

static gboolean conflict_is_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return read_conflict(sought->reader, index).position < sought->position;
}

/* Most that are asked for are among the conflicts, which are far quicker to read than the table. */
static RsBooking read_booking_of(RsViewReader *reader, guint64 home, guint64 position) {
  RsRoom room = read_room(reader, home);
  guint64 end = room.first_conflict + room.n_conflicts;
  if (reader->near_conflict - room.first_conflict >= room.n_conflicts)
    reader->near_conflict = rs_locate_guess_conflict(&room, position);
  reader->near_conflict = rs_locate(room.first_conflict, end, reader->near_conflict,
                                    conflict_is_before, &(Sought){reader, position});
  if (reader->near_conflict < end) {
    RsConflict conflict = read_conflict(reader, reader->near_conflict);
    if (conflict.position == position)
      return conflict.booking;
  }
  return rs_view_booking_in_file(reader, position);
}

static const RsSource *get_source(const RsViewReader *reader, const RsRow *row) {
  return rs_result_get_sources(reader->result)->pdata[row->file];
}

/* Empty if the row has no such column. */
static RsSpan read_cell(RsViewReader *reader, const RsRow *row, int column) {
  if (column == RS_NO_COLUMN)
    return NO_TEXT;
  guint n_cells = 0;
  const RsSpan *cells = rs_cell_decoder_decode(
      reader->decoder, rs_source_get_table(get_source(reader, row)), row->text, &n_cells);
  return (guint)column < n_cells ? cells[column] : NO_TEXT;
}

/* As decided */

/* `booking` is as in the result, and `arrival` is NULL if it is still there. */
static RsBooking follow_row(RsViewReader *reader, RsBooking booking, const RsDecision *arrival) {
  if (!arrival && !(booking.flags & RS_BOOKING_PART && reader->timetable->parts->len))
    return booking;
  if (!reader->edited)
    reader->edited = rs_edited_rows_new(reader->result);
  return !reader->error && rs_edited_rows_follow(reader->edited, reader->timetable, arrival,
                                                 &booking, &reader->error)
             ? booking
             : NO_BOOKING;
}

static RsBooking read_arrival(RsViewReader *reader, const RsDecision *decision) {
  RsBooking booking =
      follow_row(reader, read_booking_of(reader, decision->home, decision->position), decision);
  RsRoom room = read_room(reader, decision->room);
  booking.start = decision->time.from;
  booking.end = decision->time.to;
  booking.room = room.name;
  booking.room_key = room.key;
  return reader->error ? NO_BOOKING : booking;
}

/* NULL if the booking is where the files have it. */
static const RsDecision *find_arrival(const RsViewReader *reader, guint64 position) {
  const RsDecision *decision = rs_timetable_find_decision(reader->timetable, position);
  return decision && rs_decision_arrives(decision) ? decision : NULL;
}

/* Of RsDecision with nothing decided; or NULL. */
static const GArray *list_rooms_of_person(RsViewReader *reader, guint64 position) {
  if (!reader->siblings) {
    reader->finder = rs_finder_new(reader->result);
    reader->siblings = rs_siblings_new(reader->result, reader->finder);
  }
  return reader->error ? NULL : rs_siblings_list_rooms(reader->siblings, position, &reader->error);
}

guint64 rs_view_find_room_booking(RsViewReader *reader, guint64 position) {
  const GArray *rooms = list_rooms_of_person(reader, position);
  return rooms && rooms->len ? g_array_index(rooms, RsDecision, 0).position : RS_NONE;
}

static gboolean may_have_followed(const RsViewReader *reader, guint64 position) {
  return reader->timetable->arrivals->len && position >= reader->timetable->first_person;
}

/* A person's booking has the row of its room's, as that is decided. */
static RsBooking read_follower(RsViewReader *reader, guint64 position) {
  const GArray *rooms = list_rooms_of_person(reader, position);
  const RsDecision *leader = NULL, *own = find_arrival(reader, position);
  for (guint i = 0; rooms && !leader && i < rooms->len; i++)
    leader = find_arrival(reader, g_array_index(rooms, RsDecision, i).position);
  RsBooking booking = rs_finder_fetch(reader->finder, position, NULL);
  RsRow row = leader ? read_arrival(reader, leader).row : booking.row;
  if (!leader && rooms && rooms->len && reader->timetable->parts->len) {
    const RsDecision *first = (const RsDecision *)rooms->data;
    row = follow_row(reader, read_booking_of(reader, first->home, first->position), NULL).row;
  }
  if (row.file == booking.row.file && row.number == booking.row.number)
    booking.row = row;
  if (own) {
    booking.start = own->time.from;
    booking.end = own->time.to;
  }
  return !reader->error && rs_finder_check(reader->finder, &reader->error) ? booking : NO_BOOKING;
}

RsBooking rs_view_booking(RsViewReader *reader, guint64 position) {
  if (may_have_followed(reader, position))
    return read_follower(reader, position);
  const RsDecision *decision = find_arrival(reader, position);
  return decision ? read_arrival(reader, decision)
                  : follow_row(reader, rs_view_booking_in_file(reader, position), NULL);
}

guint64 rs_view_find_start(RsViewReader *reader, guint64 room, gint64 start) {
  return rs_timetable_count_before(reader->timetable, room, start,
                                   rs_view_find_start_in_file(reader, room, start));
}

static void read_stored(RsViewReader *reader, RsStoreReader *list, guint64 index, gpointer item,
                        gsize size) {
  if (reader->error || !rs_store_read_into(list, index, item, size, &reader->error))
    memset(item, 0, size);
}

/* Whether the item is in a swept room. If so `index` becomes its number within that room, else its
 * index in the result. */
static gboolean follow_splices(const RsViewReader *reader, RsSpliceKind kind, guint64 *index,
                               const RsSweptRoom **swept) {
  *swept = rs_timetable_find_splice(reader->timetable, kind, *index);
  gboolean within =
      *swept && *index - (*swept)->splices[kind].first < (*swept)->splices[kind].count;
  *index -= within ? (*swept)->splices[kind].first : rs_swept_room_get_shift(*swept, kind);
  return within;
}

static RsMember read_member(RsViewReader *reader, const RsSweptRoom *swept, guint64 nth) {
  RsMember member;
  read_stored(reader, reader->members, swept->splices[RS_SPLICE_CONFLICTS].stored_at + nth, &member,
              sizeof member);
  return member;
}

static RsConflict read_decided_conflict(RsViewReader *reader, guint64 index) {
  const RsSweptRoom *swept = NULL;
  if (!follow_splices(reader, RS_SPLICE_CONFLICTS, &index, &swept)) {
    RsConflict conflict = read_conflict(reader, index);
    conflict.group += rs_swept_room_get_shift(swept, RS_SPLICE_GROUPS);
    if (may_have_followed(reader, conflict.position))
      conflict.booking = read_follower(reader, conflict.position);
    else
      conflict.booking = follow_row(reader, conflict.booking, NULL);
    return conflict;
  }
  RsMember member = read_member(reader, swept, index);
  const RsDecision *decision = find_arrival(reader, member.position);
  RsConflict conflict = {
      decision || may_have_followed(reader, member.position)
          ? rs_view_booking(reader, member.position)
          : follow_row(reader, read_booking_of(reader, swept->room, member.position), NULL),
      member.position, swept->splices[RS_SPLICE_GROUPS].first + member.group, swept->room};
  conflict.booking.room = read_room(reader, swept->room).name;
  read_stored(reader, reader->overlaps, swept->overlaps_at + index, &conflict.overlaps,
              sizeof conflict.overlaps);
  return conflict;
}

RsConflict rs_view_conflict(RsViewReader *reader, guint64 index) {
  return reader->is_decided ? read_decided_conflict(reader, index) : read_conflict(reader, index);
}

guint64 rs_view_conflict_position(RsViewReader *reader, guint64 index) {
  const RsSweptRoom *swept = NULL;
  return follow_splices(reader, RS_SPLICE_CONFLICTS, &index, &swept)
             ? read_member(reader, swept, index).position
             : read_conflict(reader, index).position;
}

RsGroup rs_view_group(RsViewReader *reader, guint64 index) {
  const RsSweptRoom *swept = NULL;
  RsGroup group;
  if (!follow_splices(reader, RS_SPLICE_GROUPS, &index, &swept)) {
    group = read_group(reader, index);
    group.first_conflict += rs_swept_room_get_shift(swept, RS_SPLICE_CONFLICTS);
    return group;
  }
  read_stored(reader, reader->groups, swept->splices[RS_SPLICE_GROUPS].stored_at + index, &group,
              sizeof group);
  guint64 first = read_member(reader, swept, group.first_conflict).position;
  const RsDecision *decision = rs_timetable_find_decision(reader->timetable, first);
  group.start_offset =
      read_booking_of(reader, decision ? decision->home : swept->room, first).start_offset;
  group.first_conflict += swept->splices[RS_SPLICE_CONFLICTS].first;
  return group;
}

RsRoom rs_view_room(RsViewReader *reader, guint64 index) {
  RsRoom room = read_room(reader, index);
  const RsSweptRoom *swept = rs_timetable_find_swept(reader->timetable, index);
  if (!swept || swept->room != index) {
    room.first_group += rs_swept_room_get_shift(swept, RS_SPLICE_GROUPS);
    room.first_conflict += rs_swept_room_get_shift(swept, RS_SPLICE_CONFLICTS);
    return room;
  }
  room.first_group = swept->splices[RS_SPLICE_GROUPS].first;
  room.n_groups = swept->splices[RS_SPLICE_GROUPS].count;
  room.first_conflict = swept->splices[RS_SPLICE_CONFLICTS].first;
  room.n_conflicts = swept->splices[RS_SPLICE_CONFLICTS].count;
  room.n_pairs = swept->pairs;
  return room;
}

/* Rows */

const RsSpan *rs_view_get_columns(const RsViewReader *reader, guint *n_columns) {
  return rs_join_get_names(reader->join, n_columns);
}

int rs_view_find_own_column(const RsViewReader *reader, guint file, guint column) {
  return rs_join_find_own_column(reader->join, file, column);
}

const char *rs_view_get_file_label(const RsViewReader *reader, guint file) {
  return reader->file_labels[1] ? reader->file_labels[file] : NULL;
}

const RsSpan *rs_view_cells(RsViewReader *reader, const RsRow *row, guint *n_cells) {
  return rs_joiner_read(reader->joiner, row, NULL, n_cells);
}

guint64 rs_view_get_row_number(const RsViewReader *reader, const RsRow *row) {
  return rs_sources_get_row_number(rs_result_get_sources(reader->result), row);
}

char *rs_view_guest(RsViewReader *reader, const RsRow *row) {
  RsSpan cell =
      read_cell(reader, row, rs_source_get_column(get_source(reader, row), RS_ROLE_GUEST));
  g_autofree char *guest = g_strstrip(rs_line_of(cell, RS_MAX_NAME_CHARACTERS));
  return *guest ? g_steal_pointer(&guest) : NULL;
}

char *rs_view_name_booking(RsViewReader *reader, const RsRow *row) {
  char *guest = rs_view_guest(reader, row);
  return guest ? guest : rs_line_of_row_number(rs_view_get_row_number(reader, row));
}

char *rs_view_place(RsViewReader *reader, const RsRow *row) {
  RsSource *source = rs_result_get_sources(reader->result)->pdata[row->file];
  if (rs_source_get_column(source, RS_ROLE_ROOM) == RS_NO_COLUMN &&
      !rs_source_get_reading(source)->rooms.own_name)
    return NULL;
  if (!reader->parser || reader->parser_file != row->file) {
    rs_row_parser_free(reader->parser);
    reader->parser = rs_row_parser_new(source, rs_result_get_rules(reader->result));
    reader->parser_file = row->file;
  }
  RsParsedRow rooms = rs_row_parser_list_rooms(reader->parser, row);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < rooms.n_bookings; i++)
    rs_string_append_span(g_string_append(names, i ? ", " : ""), rooms.bookings[i].room);
  if (!names->len)
    rs_string_append_span(
        names, rs_natural_trim(read_cell(reader, row, rs_source_get_column(source, RS_ROLE_ROOM))));
  return names->len ? rs_line_of((RsSpan){names->str, names->len}, RS_MAX_NAME_CHARACTERS) : NULL;
}

gboolean rs_view_is_duplicate(RsViewReader *reader, guint64 conflict) {
  gboolean duplicate = FALSE;
  g_autoptr(GError) error = NULL;
  if (!reader->error && !rs_duplicate_finder_test(reader->duplicates, conflict, &duplicate, &error))
    reader->error = g_steal_pointer(&error);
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
