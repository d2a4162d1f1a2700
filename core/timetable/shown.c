#include "timetable/shown.h"

#include "base/line.h"
#include "booking/when.h"
#include "table/values/calendar.h"
#include "timetable/locate.h"

#include <glib/gi18n-lib.h>

char *rs_shown_name_row(const RsViewReader *reader, const RsRow *row) {
  const char *file = rs_view_get_file_label(reader, row->file);
  g_autofree char *number = rs_line_of_row_number(row->number);
  /* Translators: "Row 12", and the name of a file. */
  return file ? g_strdup_printf(_("%1$s in %2$s"), number, file) : g_steal_pointer(&number);
}

static RsShownRow *copy_row(RsViewReader *reader, RsRowKind kind, const RsBooking *booking) {
  RsShownRow *row = g_new(RsShownRow, 1);
  *row = (RsShownRow){kind, *booking, .position = RS_NONE, .room = RS_NONE, .group = RS_NONE};
  row->booking.room = row->booking.room_key = row->booking.row.text = (RsSpan){0};
  row->name = rs_shown_name_row(reader, &booking->row);
  row->guest = rs_view_guest(reader, &booking->row);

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
  row->room_name = rs_line_of(conflict.booking.room, RS_MAX_NAME_CHARACTERS);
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
  row->room_name = rs_line_of(room.name, RS_MAX_NAME_CHARACTERS);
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

RsShownGroup *rs_shown_group(RsViewReader *reader, guint64 index) {
  RsShownGroup *shown = g_new0(RsShownGroup, 1);
  RsGroup group = rs_view_group(reader, index);
  *shown = (RsShownGroup){index, group};
  RsBooking times = {.start = group.start,
                     .end = group.end,
                     .start_offset = group.start_offset,
                     .end_offset = group.start_offset,
                     .flags = G_MAXUINT};
  for (guint i = 0; i < RS_SHOWN_PER_GROUP; i++) {
    shown->rows[i] = rs_shown_conflict(reader, group.first_conflict + i);
    times.flags &= shown->rows[i]->booking.flags;
  }
  if ((group.end + group.start_offset) % RS_DAY != 0)
    times.flags &= RS_BOOKING_ZONED;
  shown->when = rs_when_span(&times);
  return shown;
}

void rs_shown_group_free(RsShownGroup *group) {
  for (guint i = 0; i < RS_SHOWN_PER_GROUP; i++)
    rs_shown_row_free(group->rows[i]);
  g_free(group->when);
  g_free(group);
}

RsShownRoom *rs_shown_room(RsViewReader *reader, guint64 index) {
  RsRoom room = rs_view_room(reader, index);
  RsShownRoom *shown = g_new(RsShownRoom, 1);
  *shown = (RsShownRoom){index, rs_line_of(room.name, RS_MAX_NAME_CHARACTERS),
                         rs_span_dup(room.key), room.n_groups};
  return shown;
}

void rs_shown_room_free(RsShownRoom *room) {
  g_free(room->name);
  g_free(room->key);
  g_free(room);
}
