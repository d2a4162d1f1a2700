#include "view/shown-fold.h"

#include "base/line.h"
#include "base/words.h"
#include "booking/when.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED_MEETINGS 60

static gint64 get_local_start(const RsGroup *group) {
  return group->start + group->start_offset;
}

static gboolean is_in_one_term(const RsGroup *first, const RsGroup *last) {
  gint32 day = rs_group_first_day(first);
  return !rs_day_is_undated(day) || day == RS_UNDATED_ONE_DAY ||
         rs_undated_from_day(day).term == rs_undated_from_day(rs_group_first_day(last)).term;
}

RsShownFold *rs_shown_fold(RsViewReader *reader, const RsFold *fold) {
  RsShownFold *shown = g_new0(RsShownFold, 1);
  shown->fold = *fold;
  shown->first = rs_shown_group(reader, fold->group);
  const char *room = shown->first->rows[0]->room_name;
  /* Translators: a room's name. */
  shown->where =
      fold->in_several_rooms ? g_strdup_printf(_("%s and others"), room) : g_strdup(room);
  const RsTimeShape *shape = rs_result_get_time_shape(rs_view_reader_get_result(reader));
  gint32 day = rs_group_first_day(&shown->first->group);
  if (fold->n_times == 1) {
    shown->when = rs_time_shape_add_term(shape, day, g_strdup(shown->first->when));
    return shown;
  }
  RsGroup last = rs_view_group(reader, fold->last_group);
  shown->when =
      rs_when_repeats(fold->n_times, get_local_start(&shown->first->group), get_local_start(&last));
  if (is_in_one_term(&shown->first->group, &last))
    shown->when = rs_time_shape_add_term(shape, day, shown->when);
  if (rs_group_first_day(&last) != RS_UNDATED_ONE_DAY)
    shown->weekdays = rs_when_weekdays(fold->weekdays);
  return shown;
}

RsShownFold *rs_shown_fold_read(RsViewReader *reader, RsSelectionReader *selected, guint64 nth,
                                GError **error) {
  RsFold fold;
  rs_view_reader_set_timetable(reader, rs_selection_reader_get_timetable(selected));
  return rs_selection_read_fold(selected, nth, &fold, error) ? rs_shown_fold(reader, &fold) : NULL;
}

void rs_shown_fold_free(RsShownFold *shown) {
  rs_shown_group_free(shown->first);
  g_free(shown->where);
  g_free(shown->when);
  g_free(shown->weekdays);
  g_free(shown);
}

typedef struct {
  gboolean terms, years, times, rooms;
} Details;

static char *name_meeting(RsViewReader *reader, const RsGroup *group, Details details) {
  gint64 start = get_local_start(group);
  g_autofree char *day = details.years ? rs_when_day(start) : rs_when_brief_day(start);
  if (details.terms)
    day = rs_time_shape_add_term(rs_result_get_time_shape(rs_view_reader_get_result(reader)),
                                 rs_day_of(start), day);
  GString *name = g_string_new(rs_day_of(start) == RS_UNDATED_ONE_DAY ? "" : day);
  if (details.times) {
    guint flags = rs_view_conflict(reader, group->first_conflict).booking.flags;
    g_autofree char *time =
        flags & RS_BOOKING_PERIODS ? rs_when_lesson(start) : rs_when_time(start);
    g_string_append_printf(name, "%s%s", name->len ? ", " : "", time);
  }
  if (details.rooms) {
    g_autofree char *room =
        rs_line_of(rs_view_room(reader, group->room).name, RS_MAX_NAME_CHARACTERS);
    g_string_append_printf(name, "%s%s", name->len ? ", " : "", room);
  }
  return g_string_free(name, FALSE);
}

static void clear_meeting(gpointer meeting) {
  g_free(((RsShownMeeting *)meeting)->name);
}

GArray *rs_shown_fold_list_meetings(RsViewReader *reader, RsSelectionReader *selected,
                                    const RsFold *fold, guint most, GError **error) {
  g_autoptr(GArray) meetings = g_array_new(FALSE, TRUE, sizeof(RsShownMeeting));
  g_array_set_clear_func(meetings, clear_meeting);
  g_array_set_size(meetings, (guint)MIN(fold->n_groups, most));
  RsGroup first = rs_view_group(reader, fold->group), before = first;
  Details details = {.rooms = fold->in_several_rooms};
  for (guint i = 0; i < meetings->len; i++) {
    RsShownMeeting *meeting = &g_array_index(meetings, RsShownMeeting, i);
    if (!rs_selection_read_member(selected, fold, i, &meeting->group, error))
      return NULL;
    RsGroup group = rs_view_group(reader, meeting->group);
    gint32 day = rs_group_first_day(&group);
    details.times |= day == rs_group_first_day(&before) && group.start != before.start;
    details.terms |= !is_in_one_term(&first, &group);
    details.years |= !rs_day_is_undated(day) && day - rs_group_first_day(&first) >= 365;
    before = group;
  }
  for (guint i = 0; i < meetings->len; i++) {
    RsShownMeeting *meeting = &g_array_index(meetings, RsShownMeeting, i);
    RsGroup group = rs_view_group(reader, meeting->group);
    meeting->name = name_meeting(reader, &group, details);
  }
  return g_steal_pointer(&meetings);
}

gboolean rs_shown_fold_name_meetings(RsViewReader *reader, RsSelectionReader *selected,
                                     const RsFold *fold, char **names, GError **error) {
  *names = NULL;
  if (fold->n_groups == 1)
    return TRUE;
  g_autoptr(GArray) meetings =
      rs_shown_fold_list_meetings(reader, selected, fold, MAX_NAMED_MEETINGS, error);
  if (!meetings)
    return FALSE;
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < meetings->len; i++)
    g_string_append_printf(text, "%s%s", i ? " · " : "",
                           g_array_index(meetings, RsShownMeeting, i).name);
  guint64 rest = fold->n_groups - meetings->len;
  g_autofree char *more =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "and %s more", "and %s more", rest), rest);
  if (rest)
    g_string_append_printf(text, " · %s", more);
  *names = g_string_free(text, FALSE);
  return TRUE;
}
