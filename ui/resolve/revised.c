#include "resolve/revised.h"

#include "booking/when.h"
#include "table/values/days.h"
#include "timetable/locate.h"

#include <glib/gi18n-lib.h>

/* Where more run at once, a booking is compared as the file has it. */
#define MAX_COMPARED 5000

gboolean rs_has_decisions(RsReview *review) {
  RsReviewCounts counts = review ? rs_review_get_counts(review) : (RsReviewCounts){0};
  return counts.decisions > counts.out_of_date;
}

static char *describe_change(const RsShownRow *row, const RsDecision *decision,
                             const char *room_name) {
  if (decision->removed)
    return g_strdup(_("Removed"));
  RsBooking retimed = row->booking;
  retimed.start = decision->time.from;
  retimed.end = decision->time.to;
  const RsBooking *now = &retimed;
  gboolean same_day = rs_day_of(now->start + now->start_offset) ==
                      rs_day_of(row->booking.start + row->booking.start_offset);
  g_autofree char *time = same_day ? rs_when_times(now) : rs_when_span(now);
  if (decision->moved && decision->retimed)
    /* Translators: a room and a time. */
    return g_strdup_printf(_("Now in %1$s, %2$s"), room_name, time);
  if (decision->moved)
    /* Translators: a room. */
    return g_strdup_printf(_("Now in %s"), room_name);
  /* Translators: a time. */
  return decision->retimed ? g_strdup_printf(_("Now %s"), time) : NULL;
}

static gboolean revise_row(RsShownRow *row, RsReview *review, gboolean relocate, GError **error) {
  RsDecision found;
  const RsDecision *decision = &found;
  gboolean can_remove = FALSE;
  if (!rs_review_get_decision(review, row->position, &found, error) ||
      !rs_review_can_remove(review, row->position, &can_remove, error))
    return FALSE;
  g_autoptr(RsViewReader) reader = rs_view_reader_new(rs_review_get_result(review));
  g_autoptr(RsShownRoom) room = rs_shown_room(reader, decision->room);
  const char *room_name = room->name;
  row->change = describe_change(row, decision, room_name);
  row->duplicate = row->duplicate && can_remove;
  row->removed = decision->removed;
  if (relocate) {
    row->room = decision->room;
    g_free(row->room_name);
    row->room_name = g_strdup(room_name);
    row->booking.start = decision->time.from;
    row->booking.end = decision->time.to;
  }
  return TRUE;
}

gboolean rs_revise_group(gpointer group, RsReview *review, GError **error) {
  RsShownGroup *shown = group;
  if (!rs_has_decisions(review))
    return TRUE;
  RsGroupState state = rs_review_get_group_state(review, shown->index);
  shown->solved = state == RS_GROUP_SOLVED;
  shown->accepted = state == RS_GROUP_ACCEPTED;
  for (guint i = 0; i < RS_SHOWN_PER_GROUP; i++)
    if (!revise_row(shown->rows[i], review, FALSE, error))
      return FALSE;
  return TRUE;
}

const RsShownRow *rs_revised_get_first(const RsShownGroup *group) {
  return group->rows[!group->solved && group->rows[0]->change && !group->rows[1]->change];
}

gboolean rs_revise_listed_row(gpointer item, RsReview *review, GError **error) {
  RsShownRow *row = item;
  if (row->kind != RS_ROW_CHECKED || !rs_has_decisions(review))
    return TRUE;
  RsDecision now;
  if (!rs_review_get_decision(review, row->position, &now, error) ||
      !revise_row(row, review, FALSE, error))
    return FALSE;
  g_autoptr(RsSchedule) schedule = rs_review_fetch_schedule(
      review, now.room, (RsPeriod){now.time.from, now.time.from + 1}, MAX_COMPARED, error);
  if (!schedule)
    return FALSE;
  const RsBar *bar = rs_schedule_find_bar(schedule, row->position);
  if (bar || row->removed)
    row->overlaps = bar && bar->in_conflict;
  row->accepted = bar && bar->accepted;
  return TRUE;
}

/* Comparing */

static RsShownRow *read_row(RsReview *review, RsViewReader *reader, guint64 position,
                            GError **error) {
  RsBooking booking = rs_view_booking(reader, position);
  g_autoptr(RsShownRow) row = rs_shown_booking(reader, position, &booking, NULL);
  return revise_row(row, review, TRUE, error) ? g_steal_pointer(&row) : NULL;
}

static gboolean are_in_conflict(const RsResult *result, const RsSchedule *schedule, const RsBar *a,
                                const RsBar *b) {
  RsBooking first = rs_bar_get_times(a);
  RsBooking second = rs_bar_get_times(b);
  return a != b && a->in_conflict && b->in_conflict &&
         b->start < a->end + rs_period_get_gap(result, a->flags) &&
         a->start < b->end + rs_period_get_gap(result, b->flags) &&
         rs_comparison_meet_in(result, schedule->overlaps, &first, &second);
}

static gboolean add_others(RsComparison *comparison, RsReview *review, RsViewReader *reader,
                           const RsSchedule *schedule, guint max_others, GError **error) {
  RsShownRow *row = comparison->row;
  const RsBar *own = rs_schedule_find_bar(schedule, row->position);
  row->overlaps = 0;
  row->accepted = own && own->accepted;
  for (guint i = 0; own && i < schedule->bars->len; i++) {
    const RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    if (!are_in_conflict(rs_view_reader_get_result(reader), schedule, own, bar) ||
        row->overlaps++ < comparison->skipped)
      continue;
    comparison->has_more = comparison->others->len == max_others;
    if (comparison->has_more)
      continue;
    RsShownRow *other = read_row(review, reader, bar->position, error);
    if (!other)
      return FALSE;
    g_ptr_array_add(comparison->others, other);
  }
  return TRUE;
}

RsComparison *rs_revised_comparison(RsReview *review, RsViewReader *reader, guint64 position,
                                    guint64 skip, guint max_others, GError **error) {
  g_autoptr(RsComparison) comparison = rs_comparison_fetch(reader, position, skip, max_others);
  if (!rs_has_decisions(review))
    return g_steal_pointer(&comparison);
  const RsShownRow *row = comparison->row;
  if (!revise_row(comparison->row, review, TRUE, error))
    return NULL;
  gint64 gap = rs_period_get_gap(rs_view_reader_get_result(reader), 0);
  RsPeriod period = {row->booking.start - gap, row->booking.end + gap};
  g_autoptr(RsSchedule) schedule =
      rs_review_fetch_schedule(review, row->room, period, MAX_COMPARED, error);
  if (!schedule)
    return NULL;
  if ((schedule->crowded || schedule->more_running) && !row->removed)
    return g_steal_pointer(&comparison);
  g_ptr_array_set_size(comparison->others, 0);
  comparison->has_more = FALSE;
  return add_others(comparison, review, reader, schedule, max_others, error)
             ? g_steal_pointer(&comparison)
             : NULL;
}

/* Counting */

typedef struct {
  RsViewReader *reader;
  gint64 time;
} Sought;

static gboolean ends_by(gpointer data, guint64 group) {
  const Sought *sought = data;
  return rs_view_group(sought->reader, group).end <= sought->time;
}

/* A booking that was moved into one of the file's conflicts does not make a second one. */
static gboolean stands_alone(RsReview *review, RsViewReader *reader, const RsCaused *caused) {
  RsRoom room = rs_view_room(reader, caused->room);
  guint64 end = room.first_group + room.n_groups;
  for (guint64 group = rs_locate(room.first_group, end, RS_NONE, ends_by,
                                 &(Sought){reader, caused->period.from});
       group < end && rs_view_group(reader, group).start < caused->period.to; group++)
    if (rs_review_get_group_state(review, group) != RS_GROUP_SOLVED)
      return FALSE;
  return TRUE;
}

static guint64 count_in_room(RsReview *review, RsViewReader *reader, guint64 index) {
  RsRoom room = rs_view_room(reader, index);
  guint64 count = 0;
  for (guint64 i = 0; i < room.n_groups; i++)
    count += rs_review_get_group_state(review, room.first_group + i) != RS_GROUP_SOLVED;
  g_autoptr(GArray) list = rs_review_list_caused(review);
  for (guint i = 0; i < list->len; i++) {
    const RsCaused *caused = &g_array_index(list, RsCaused, i);
    count += caused->room == index && stands_alone(review, reader, caused);
  }
  return count;
}

RsSchedule *rs_revised_schedule(RsReview *review, RsViewReader *reader, guint64 room,
                                RsPeriod period, guint max_bars, GError **error) {
  if (!rs_has_decisions(review))
    return rs_schedule_fetch(reader, room, period, max_bars, error);
  RsSchedule *schedule = rs_review_fetch_schedule(review, room, period, max_bars, error);
  if (schedule)
    schedule->n_groups = count_in_room(review, reader, room);
  return schedule;
}

typedef struct {
  RsReview *review;
  RsViewReader *reader;
  GArray *caused;
  guint64 next_group, n_groups;
  guint next_caused;
} Walk;

/* The file's conflicts that are left and those that decisions have caused, room by room. */
static gboolean next_conflict(gpointer data, RsGroup *group) {
  Walk *walk = data;
  while (walk->next_group < walk->n_groups &&
         rs_review_get_group_state(walk->review, walk->next_group) == RS_GROUP_SOLVED)
    walk->next_group++;
  gboolean any = walk->next_group < walk->n_groups;
  *group = any ? rs_view_group(walk->reader, walk->next_group) : (RsGroup){RS_NONE};
  while (walk->next_caused < walk->caused->len) {
    const RsCaused *caused = &g_array_index(walk->caused, RsCaused, walk->next_caused);
    if (caused->room >= group->room)
      break;
    walk->next_caused++;
    if (stands_alone(walk->review, walk->reader, caused)) {
      *group = (RsGroup){caused->room, .start = caused->period.from, caused->period.to,
                         rs_view_booking(walk->reader, caused->positions[0]).start_offset};
      return TRUE;
    }
  }
  walk->next_group++;
  return any;
}

RsOverview *rs_revised_overview(RsReview *review, RsViewReader *reader, RsProgress *progress,
                                GError **error) {
  if (!rs_has_decisions(review))
    return rs_overview_count(reader, progress, error);
  g_autoptr(GArray) caused = rs_review_list_caused(review);
  Walk walk = {review, reader, caused,
               .n_groups = rs_result_get_counts(rs_review_get_result(review)).groups};
  return rs_overview_count_these(reader, next_conflict, &walk, progress, error);
}
