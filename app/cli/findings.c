#include "findings.h"

#include "base/line.h"
#include "base/words.h"
#include "booking/when.h"
#include "export/conflict-text.h"
#include "terminal.h"
#include "timetable/labels.h"
#include "timetable/misfits.h"

#include <glib/gi18n.h>

/* Of a list, those that are not printed. */
static guint64 count_rest(guint64 count) {
  return count - MIN(count, RS_RESULT_SAMPLE);
}

static void print_rest(FILE *stream, const char *format, guint64 rest) {
  g_autofree char *text = rs_words_counted(format, rest);
  if (rest)
    rs_terminal_say(stream, "\n%s", text);
}

static void print_booking(FILE *stream, RsViewReader *reader, const RsBooking *booking,
                          gboolean with_day) {
  g_autofree char *row = rs_shown_name_row(reader, &booking->row);
  g_autofree char *when = with_day ? rs_when_span(booking) : rs_when_times(booking);
  g_autofree char *guest = rs_label_booking(reader, booking);
  rs_terminal_say(stream, "   %s: %s%s%s", row, when, guest ? "  " : "", guest ? guest : "");
}

static gboolean print_folds(FILE *stream, RsViewReader *reader, GError **error) {
  g_autoptr(RsSelection) all = rs_selection_new(rs_view_reader_get_timetable(reader), NULL);
  if (!rs_selection_fill(all, NULL, error))
    return FALSE;
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(all);
  guint64 nth = 0, count = rs_selection_count_folds(all);
  for (guint64 n_lines = 0; nth < count && n_lines < RS_RESULT_SAMPLE; nth++) {
    g_autoptr(RsShownFold) fold = rs_shown_fold_read(reader, selected, nth, error);
    if (!fold || !rs_view_reader_check(reader, error))
      return FALSE;
    const RsGroup *group = &fold->first->group;
    RsRoom room = rs_view_room(reader, group->room);
    g_autofree char *name =
        rs_label_resource(rs_view_reader_get_result(reader), room.name, room.key);
    g_autofree char *heading = rs_conflict_text_heading(fold);
    rs_terminal_say(stream, "\n%" G_GUINT64_FORMAT ". %s: %s", nth + 1, name, heading);
    for (guint64 i = 0; i < MIN(group->n_conflicts, RS_RESULT_SAMPLE); i++, n_lines++) {
      RsConflict conflict = rs_view_conflict(reader, group->first_conflict + i);
      print_booking(stream, reader, &conflict.booking, FALSE);
    }
    guint64 rest = count_rest(group->n_conflicts);
    print_rest(stream, ngettext("and %s more booking", "and %s more bookings", rest), rest);
  }
  print_rest(stream,
             ngettext("… and %s more conflict; --conflicts FILE lists them all.",
                      "… and %s more conflicts; --conflicts FILE lists them all.", count - nth),
             count - nth);
  return rs_view_reader_check(reader, error);
}

gboolean rs_findings_print_conflicts(FILE *stream, RsResult *result, gboolean are_all_kept,
                                     GError **error) {
  RsCounts counts = rs_result_get_counts(result);
  guint64 count = counts.bookings_in_conflict, rest = count_rest(count);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  if (counts.distinct < counts.groups && (are_all_kept || !rest))
    return print_folds(stream, reader, error);
  for (guint64 i = 0, groups = 0; i < count - rest; i++) {
    RsConflict conflict = rs_view_conflict(reader, i);
    if (!rs_view_reader_check(reader, error))
      return FALSE;
    if (conflict.group == groups) {
      g_autofree char *room =
          rs_label_resource(result, conflict.booking.room, conflict.booking.room_key);
      rs_terminal_say(stream, "\n%" G_GUINT64_FORMAT ". %s", ++groups, room);
    }
    print_booking(stream, reader, &conflict.booking, TRUE);
  }
  print_rest(stream,
             ngettext("… and %s more booking; --conflicts FILE lists them all.",
                      "… and %s more bookings; --conflicts FILE lists them all.", rest),
             rest);
  return TRUE;
}

gboolean rs_findings_print_misfits(FILE *stream, RsResult *result, GError **error) {
  g_autoptr(RsViewReader) view = rs_view_reader_new(result);
  g_autoptr(RsMisfits) misfits = rs_misfits_find(rs_view_reader_get_timetable(view), NULL, error);
  if (!misfits)
    return FALSE;
  guint64 count = rs_misfits_count(misfits), rest = count_rest(count);
  g_autofree char *heading = rs_misfits_say_count(count);
  if (count)
    rs_terminal_say(stream, "\n%s:", heading);
  g_autoptr(RsMisfitReader) reader = rs_misfit_reader_new(misfits);
  for (guint64 i = 0; i < count - rest; i++) {
    RsMisfitRow misfit;
    if (!rs_misfit_reader_read(reader, i, &misfit, error))
      return FALSE;
    g_autofree char *row = rs_shown_name_row(view, &misfit.booking.row);
    g_autofree char *room = rs_line_of(misfit.booking.room, RS_MAX_NAME_CHARACTERS);
    g_autofree char *when = rs_when_span(&misfit.booking);
    g_autofree char *reason = rs_line_of(misfit.reason, 2 * RS_MAX_NAME_CHARACTERS);
    rs_terminal_say(stream, "   %s: %s, %s  %s", row, room, when, reason);
  }
  print_rest(stream,
             ngettext("… and %s more row; --too-small FILE lists them all.",
                      "… and %s more rows; --too-small FILE lists them all.", rest),
             rest);
  return TRUE;
}

gboolean rs_findings_print_problems(FILE *stream, RsResult *result, GError **error) {
  guint64 count = rs_result_get_counts(result).problems, rest = count_rest(count);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  if (count)
    rs_terminal_say(stream, "\n%s", _("Not checked:"));
  for (guint64 i = 0; i < count - rest; i++) {
    g_autoptr(RsShownRow) row = rs_shown_unchecked(reader, RS_ROW_PROBLEM, i);
    if (!rs_view_reader_check(reader, error))
      return FALSE;
    rs_terminal_say(stream, "   %s: %s", row->name, row->reason);
  }
  print_rest(stream,
             ngettext("… and %s more row; --problems FILE lists them all.",
                      "… and %s more rows; --problems FILE lists them all.", rest),
             rest);
  return TRUE;
}

gboolean rs_findings_print_changes(FILE *stream, RsProposal *proposal, guint64 first, guint64 count,
                                   GError **error) {
  guint64 rest = count_rest(count);
  g_autoptr(GPtrArray) lines = rs_proposal_list(proposal, first, (guint)(count - rest), error);
  if (!lines)
    return FALSE;
  for (guint i = 0; i < lines->len; i++) {
    const RsShownChange *line = lines->pdata[i];
    g_autofree char *meetings = rs_words_counted(
        ngettext(" (%s meeting)", " (%s meetings)", line->n_meetings), line->n_meetings);
    rs_terminal_say(stream, "   %s: %s, %s%s%s%s → %s", line->where, line->room, line->when,
                    line->n_meetings > 1 ? meetings : "", *line->who ? "  " : "", line->who,
                    line->what);
  }
  print_rest(stream,
             ngettext("… and %s more; --changes FILE lists them all.",
                      "… and %s more; --changes FILE lists them all.", rest),
             rest);
  return TRUE;
}
