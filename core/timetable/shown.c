#include "timetable/shown.h"

#include "base/line.h"
#include "booking/when.h"
#include "check/distinct.h"
#include "reading/mapping.h"
#include "table/values/natural.h"
#include "timetable/common.h"
#include "timetable/labels.h"
#include "timetable/locate.h"

#include <glib/gi18n-lib.h>

#define MAX_TELLING_CHARACTERS 60
#define MAX_TELLING_COLUMNS 200

char *rs_shown_name_row(const RsViewReader *reader, const RsRow *row) {
  const char *file = rs_view_get_file_label(reader, row->file);
  g_autofree char *number = rs_line_of_row_number(rs_view_get_row_number(reader, row));
  /* Translators: "Row 12", and the name of a file. */
  return file ? g_strdup_printf(_("%1$s in %2$s"), number, file) : g_steal_pointer(&number);
}

static RsShownRow *copy_row(RsViewReader *reader, RsRowKind kind, const RsBooking *booking) {
  RsShownRow *row = g_new(RsShownRow, 1);
  *row = (RsShownRow){kind, *booking, .position = RS_NONE, .room = RS_NONE, .group = RS_NONE};
  row->booking.room = row->booking.room_key = row->booking.row.text = (RsSpan){0};
  row->name = rs_shown_name_row(reader, &booking->row);
  row->guest = rs_label_booking(reader, booking);

  guint n_cells = 0;
  const RsSpan *cells = rs_view_cells(reader, &booking->row, &n_cells);
  row->cells = g_new0(char *, n_cells + 1);
  for (guint i = 0; i < n_cells; i++)
    row->cells[i] = rs_span_dup(cells[i]);
  return row;
}

static char *describe_change(RsViewReader *reader, const RsShownRow *row,
                             const RsDecision *decision) {
  if (decision->removed)
    return g_strdup(_("Removed"));
  RsBooking old = row->booking;
  /* The clocks may have changed between the two times. */
  if (decision->retimed && old.flags & RS_BOOKING_ZONED) {
    g_autoptr(RsViewReader) plain =
        rs_view_reader_new(rs_timetable_get_result(rs_view_reader_get_timetable(reader)));
    const RsBooking booked = rs_view_booking(plain, decision->position);
    old.start_offset = booked.start_offset;
    old.end_offset = booked.end_offset;
    old.flags = booked.flags;
  }
  old.start = decision->booked.from;
  old.end = decision->booked.to;
  gboolean same_day = rs_day_of(old.start + old.start_offset) ==
                      rs_day_of(row->booking.start + row->booking.start_offset);
  g_autofree char *time = same_day ? rs_when_times(&old) : rs_when_span(&old);
  g_autofree char *home =
      rs_line_of(rs_view_room(reader, decision->home).name, RS_MAX_NAME_CHARACTERS);
  if (decision->moved && decision->retimed)
    /* Translators: a room and a time. */
    return g_strdup_printf(_("Was in %1$s, %2$s"), home, time);
  if (decision->moved)
    /* Translators: a room. */
    return g_strdup_printf(_("Moved from %s"), home);
  /* Translators: a time. */
  return decision->retimed ? g_strdup_printf(_("Was %s"), time) : NULL;
}

/* NULL if there is none. */
static const RsDecision *mark_decision(RsViewReader *reader, RsShownRow *row) {
  const RsDecision *decision =
      rs_timetable_find_decision(rs_view_reader_get_timetable(reader), row->position);
  row->change = decision ? describe_change(reader, row, decision) : NULL;
  row->removed = decision && decision->removed;
  return decision;
}

static void mark_conflict(RsViewReader *reader, RsShownRow *row, guint64 index) {
  RsConflict conflict = rs_view_conflict(reader, index);
  row->group = conflict.group;
  row->overlaps = conflict.overlaps;
  row->accepted = rs_view_group(reader, conflict.group).accepted;
  row->duplicate = rs_view_is_duplicate(reader, index);
}

RsShownRow *rs_shown_conflict(RsViewReader *reader, guint64 index) {
  RsConflict conflict = rs_view_conflict(reader, index);
  RsShownRow *row = copy_row(reader, RS_ROW_CHECKED, &conflict.booking);
  row->position = conflict.position;
  row->room = conflict.room;
  row->room_name = rs_label_resource(rs_view_reader_get_result(reader), conflict.booking.room,
                                     conflict.booking.room_key);
  row->room_key = rs_span_dup(conflict.booking.room_key);
  mark_decision(reader, row);
  mark_conflict(reader, row, index);
  return row;
}

RsShownRow *rs_shown_unchecked(RsViewReader *reader, RsRowKind kind, guint64 index) {
  RsUnchecked unchecked = rs_view_unchecked(reader, kind, index);
  RsShownRow *row = copy_row(reader, kind, &(RsBooking){.row = unchecked.row});
  GPtrArray *sources = rs_result_get_sources(rs_view_reader_get_result(reader));
  if (unchecked.kind != RS_ROW_NONE)
    row->reason = rs_source_explain(sources->pdata[unchecked.row.file], &unchecked);
  return row;
}

RsShownRow *rs_shown_booking(RsViewReader *reader, guint64 position, const RsBooking *booking,
                             const RsShownRow *near) {
  RsShownRow *row = copy_row(reader, RS_ROW_CHECKED, booking);
  row->position = position;
  const RsDecision *decision = mark_decision(reader, row);
  row->room = decision && !row->removed
                  ? decision->room
                  : rs_locate_room_of(reader, position, near ? near->room : RS_NONE);
  RsRoom room = rs_view_room(reader, row->room);
  row->room_name = rs_label_resource(rs_view_reader_get_result(reader), room.name, room.key);
  row->room_key = rs_span_dup(room.key);

  guint64 guess = rs_locate_guess_conflict(&room, position);
  guint64 conflict = rs_locate_conflict_at(reader, &room, position, &guess);
  if (conflict != RS_NONE)
    mark_conflict(reader, row, conflict);
  return row;
}

void rs_shown_row_free(RsShownRow *row) {
  g_free(row->name);
  g_free(row->room_name);
  g_free(row->room_key);
  g_free(row->guest);
  g_free(row->reason);
  g_free(row->change);
  g_strfreev(row->cells);
  g_free(row);
}

static const char *get_cell(const RsShownRow *row, int cell) {
  return cell >= 0 && (guint)cell < g_strv_length(row->cells) ? row->cells[cell] : "";
}

/* 0 if a cell is no name for its booking; then one that is short text; then one that is meant to
 * be a name or a number. */
static guint rank_as_name(RsViewReader *reader, const RsShownRow *row, int cell) {
  const char *text = get_cell(row, cell);
  int column = rs_view_find_own_column(reader, row->booking.row.file, (guint)cell);
  const RsSource *source =
      rs_result_get_sources(rs_view_reader_get_result(reader))->pdata[row->booking.row.file];
  if (column < 0 || !rs_natural_trim(rs_span_of(text)).length)
    return 0;
  if (rs_source_identifies_booking(source, column))
    return 2;
  return rs_mapping_get_role(source, column) == RS_N_ROLES &&
         g_utf8_strlen(text, -1) <= MAX_TELLING_CHARACTERS &&
         g_unichar_isalpha(g_utf8_get_char(text));
}

static int find_telling_cell(RsViewReader *reader, const RsShownRow *a, const RsShownRow *b) {
  if (g_strcmp0(a->guest, b->guest) != 0)
    return -1;
  int best = -1;
  guint best_rank = 0;
  for (int i = 0; i < MAX_TELLING_COLUMNS && a->cells[i] && b->cells[i]; i++) {
    guint rank = g_str_equal(a->cells[i], b->cells[i])
                     ? 0
                     : MIN(rank_as_name(reader, a, i), rank_as_name(reader, b, i));
    if (rank > best_rank) {
      best = i;
      best_rank = rank;
    }
  }
  return best;
}

char *rs_shown_group_name_row(const RsShownGroup *group, const RsShownRow *row) {
  RsSpan cell = rs_natural_trim(rs_span_of(get_cell(row, group->telling_cell)));
  if (!cell.length)
    return g_strdup(row->guest);
  g_autofree char *telling = rs_line_of(cell, RS_MAX_NAME_CHARACTERS);
  return g_strjoin(" · ", telling, row->guest, NULL);
}

RsShownGroup *rs_shown_group(RsViewReader *reader, guint64 index) {
  RsShownGroup *shown = g_new0(RsShownGroup, 1);
  RsGroup group = rs_view_group(reader, index);
  *shown = (RsShownGroup){index, group};
  RsBooking times = {
      .start_offset = group.start_offset, .end_offset = group.start_offset, .flags = G_MAXUINT};
  for (guint i = 0; i < RS_SHOWN_PER_GROUP; i++) {
    shown->rows[i] = rs_shown_conflict(reader, group.first_conflict + i);
    times.flags &= shown->rows[i]->booking.flags;
  }
  times = rs_result_retime(rs_view_reader_get_result(reader), &times,
                           (RsPeriod){group.start, group.end});
  if ((group.end + times.end_offset) % RS_DAY != 0)
    times.flags &= RS_BOOKING_ZONED | RS_BOOKING_AT_HOME | RS_BOOKING_PERIODS;
  shown->when = rs_when_span(&times);
  shown->telling_cell = find_telling_cell(reader, shown->rows[0], shown->rows[1]);
  return shown;
}

void rs_shown_group_free(RsShownGroup *group) {
  for (guint i = 0; i < RS_SHOWN_PER_GROUP; i++)
    rs_shown_row_free(group->rows[i]);
  g_free(group->when);
  g_free(group);
}

/* The count is a label beside the room. Where it would keep a view waiting, or there is no scratch
 * space for it, that gives the meetings instead. */
#define MAX_GROUPS_FOLDED 200000

guint64 rs_shown_count_conflicts(RsViewReader *reader, guint64 room) {
  RsRoom found = rs_view_room(reader, room);
  if (found.n_groups < 2 || found.n_groups > MAX_GROUPS_FOLDED)
    return found.n_groups;
  RsCounts counts = rs_view_get_counts(reader);
  if (counts.distinct == counts.groups)
    return found.n_groups;
  const RsResult *result = rs_view_reader_get_result(reader);
  g_autoptr(RsDistinct) distinct = rs_distinct_new(rs_result_get_scratch(result));
  for (guint64 i = 0; i < found.n_groups; i++) {
    RsGroup group = rs_view_group(reader, found.first_group + i);
    if (!rs_distinct_add(distinct, group.digest, group.accepted, NULL))
      return found.n_groups;
  }
  RsTuning tuning = rs_resolve_get_sort_tuning(result);
  return rs_distinct_finish(distinct, &tuning, NULL)
             ? rs_distinct_count(distinct, FALSE) + rs_distinct_count(distinct, TRUE)
             : found.n_groups;
}

RsShownRoom *rs_shown_room(RsViewReader *reader, guint64 index) {
  RsRoom room = rs_view_room(reader, index);
  RsShownRoom *shown = g_new(RsShownRoom, 1);
  *shown = (RsShownRoom){index,
                         rs_label_resource(rs_view_reader_get_result(reader), room.name, room.key),
                         rs_span_dup(room.key)};
  shown->n_groups = rs_shown_count_conflicts(reader, index);
  return shown;
}

void rs_shown_room_free(RsShownRoom *room) {
  g_free(room->name);
  g_free(room->key);
  g_free(room);
}
