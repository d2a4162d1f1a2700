#include "export/conflict-text.h"

#include "base/line.h"
#include "base/words.h"
#include "booking/when.h"
#include "reading/mapping.h"
#include "table/values/days.h"

#include <glib/gi18n-lib.h>

#define MAX_BOOKINGS 50

char *rs_conflict_text_when(const RsGroup *group, const RsShownRow *row) {
  gboolean on_one_day =
      rs_group_first_day(group) == rs_group_last_day(group) &&
      rs_group_first_day(group) == rs_day_of(row->booking.start + row->booking.start_offset);
  return on_one_day ? rs_when_times(&row->booking) : rs_when_span(&row->booking);
}

char *rs_conflict_text_who(const RsViewReader *reader, const RsShownGroup *group,
                           const RsShownRow *row) {
  if (row->guest)
    return rs_shown_group_name_row(group, row);
  const RsSource *source =
      rs_result_get_sources(rs_view_reader_get_result(reader))->pdata[row->booking.row.file];
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; row->cells[i]; i++) {
    int column = rs_view_find_own_column(reader, row->booking.row.file, i);
    if (*row->cells[i] && (column < 0 || rs_mapping_get_role(source, column) == RS_N_ROLES))
      g_string_append_printf(text, "%s%s", text->len ? " · " : "", row->cells[i]);
  }
  return rs_line_of((RsSpan){text->str, text->len}, RS_MAX_NAME_CHARACTERS);
}

char *rs_conflict_text_where(const RsShownRow *row) {
  if (row->change)
    /* Translators: "Row 12", and "Moved from Room 2". */
    return g_strdup_printf(_("%1$s. %2$s"), row->name, row->change);
  /* Translators: "Row 12", of a booking that is in the file twice. */
  return row->duplicate ? g_strdup_printf(_("%s, duplicate"), row->name) : g_strdup(row->name);
}

static void append_booking(GString *text, RsViewReader *reader, const RsShownGroup *shown,
                           guint64 nth) {
  const RsGroup *group = &shown->group;
  g_autoptr(RsShownRow) row = rs_shown_conflict(reader, group->first_conflict + nth);
  g_autofree char *when = rs_conflict_text_when(group, row);
  g_autofree char *who = rs_conflict_text_who(reader, shown, row);
  g_autofree char *where = rs_conflict_text_where(row);
  g_string_append_printf(text, "• %s%s%s (%s)\n", when, *who ? ": " : "", who, where);
}

char *rs_conflict_text_heading(const RsShownFold *fold) {
  return g_strjoin(" · ", fold->when, fold->weekdays, NULL);
}

char *rs_conflict_text(RsViewReader *reader, const RsShownFold *fold, const char *meetings) {
  const RsShownGroup *shown = fold->first;
  g_autofree char *heading = rs_conflict_text_heading(fold);
  GString *text = g_string_new(NULL);
  if (rs_result_get_kind_name(rs_view_reader_get_result(reader),
                              rs_key_get_kind(rs_span_of(shown->rows[0]->room_key))))
    /* Translators: a thing, or a person such as "Teacher: Ada". */
    g_string_printf(text,
                    shown->group.accepted ? _("Accepted overlap of %s") : _("Double booking of %s"),
                    fold->where);
  else
    /* Translators: a room's name. */
    g_string_printf(text,
                    shown->group.accepted ? _("Accepted overlap in %s") : _("Double booking in %s"),
                    fold->where);
  g_string_append_printf(text, "\n%s\n", heading);
  if (meetings)
    g_string_append_printf(text, "%s\n", meetings);
  g_string_append_c(text, '\n');

  guint64 listed = MIN(shown->group.n_conflicts, MAX_BOOKINGS);
  for (guint64 i = 0; i < listed; i++)
    append_booking(text, reader, shown, i);
  guint64 rest = shown->group.n_conflicts - listed;
  if (rest) {
    g_autofree char *more = rs_words_counted(
        g_dngettext(GETTEXT_PACKAGE, "and %s more booking", "and %s more bookings", rest), rest);
    g_string_append_printf(text, "%s\n", more);
  }
  return g_string_free(text, FALSE);
}
