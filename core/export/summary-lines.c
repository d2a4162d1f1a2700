#include "export/summary-lines.h"

#include "base/line.h"
#include "base/words.h"
#include "booking/source-join.h"
#include "booking/when.h"
#include "check/room-reader.h"
#include "check/summary.h"
#include "timetable/headline.h"

#include <glib/gi18n-lib.h>

#define MAX_CHARACTERS 1000

static void clear_line(gpointer data) {
  g_free(((RsSummaryLine *)data)->text);
}

static void add_text(GArray *lines, const char *label, const char *text) {
  RsSummaryLine line = {label, rs_line_of(rs_span_of(text), MAX_CHARACTERS)};
  g_array_append_val(lines, line);
}

static void add_count(GArray *lines, const char *label, guint64 count) {
  RsSummaryLine line = {label, rs_words_count(count), TRUE, count};
  g_array_append_val(lines, line);
}

static void add_files(GArray *lines, GPtrArray *sources) {
  g_auto(GStrv) labels = rs_source_labels_new(sources);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *description = rs_source_describe(sources->pdata[i]);
    add_text(lines, _("File"), labels[i]);
    add_text(lines, _("Read as"), description);
  }
}

static void add_rules(GArray *lines, const RsResult *result) {
  add_text(
      lines, _("Rules"),
      rs_summary_is_of_rooms(result)
          ? _("Bookings of one room conflict if their times overlap. One may start just as another "
              "ends.")
          : _("Bookings under one name conflict if their times overlap. One may start just as "
              "another ends."));
  g_auto(GStrv) sentences = rs_rules_describe(rs_result_get_rules(result));
  for (guint i = 0; sentences[i]; i++)
    add_text(lines, "", sentences[i]);
}

static void add_today(GArray *lines) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *day = rs_when_date_in_words(
      g_date_time_to_unix(now) + g_date_time_get_utc_offset(now) / G_TIME_SPAN_SECOND);
  add_text(lines, _("Made on"), day);
}

static void add_scope(GArray *lines, RsSelection *selection) {
  if (!selection || !rs_filter_narrows(rs_selection_get_filter(selection))) {
    add_text(lines, _("Listed here"), _("Every conflict"));
    return;
  }
  guint64 groups = rs_selection_count_folds(selection);
  g_autofree char *scope =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "Only the %s conflict that the filter shows",
                                   "Only the %s conflicts that the filter shows", groups),
                       groups);
  g_autofree char *filter = rs_filter_describe(rs_selection_get_filter(selection));
  add_text(lines, _("Listed here"), scope);
  add_text(lines, _("Filter"), filter);
}

static void add_decisions(GArray *lines, const RsTimetable *timetable) {
  g_autofree char *file = rs_timetable_describe_file(timetable);
  if (!file)
    return;
  add_text(lines, _("Decisions"), _("Bookings are shown as they have been decided."));
  add_text(lines, "", file);
}

static void add_decided_counts(GArray *lines, RsDecidedCounts decided) {
  add_count(lines, _("Overlaps accepted"), decided.distinct_accepted);
  add_count(lines, _("Bookings moved"), decided.moved);
  add_count(lines, _("Times changed"), decided.retimed);
  add_count(lines, _("Duplicates removed"), decided.removed);
}

static void add_kinds(GArray *lines, const RsResult *result, const RsCounts *counts) {
  guint n_kinds = rs_result_count_kinds(result);
  for (guint kind = 0; n_kinds > 1 && kind < n_kinds; kind++) {
    g_autofree char *count = rs_words_count(counts->of_kind[kind].distinct);
    g_autofree char *text =
        g_strdup_printf(_("%1$s: %2$s"), rs_summary_name_kind(result, kind), count);
    add_text(lines, kind ? "" : _("By kind"), text);
  }
}

GArray *rs_summary_lines_new(RsTimetable *timetable, RsSelection *selection) {
  const RsResult *result = rs_timetable_get_result(timetable);
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(RsSummaryLine));
  g_array_set_clear_func(lines, clear_line);
  add_scope(lines, selection);
  add_decisions(lines, timetable);
  add_files(lines, rs_result_get_sources(result));
  add_rules(lines, result);
  g_auto(GStrv) notes = rs_result_list_room_notes(result);
  for (GStrv note = notes; *note; note++)
    add_text(lines, "", *note);
  add_today(lines);

  RsCounts counts = rs_timetable_get_counts(timetable);
  add_count(lines, _("Rows"), counts.rows);
  add_count(lines, _("Checked"), counts.checked);
  add_count(lines, _("Ignored"), counts.ignored);
  add_count(lines, _("Could not be checked"), counts.problems);
  add_count(lines, rs_result_get_kind_name(result, RS_KIND_ROOMS) ? _("Names") : _("Rooms"),
            counts.rooms - counts.unbooked_rooms);
  add_count(lines, _("Conflicts"), counts.distinct);
  add_kinds(lines, result, &counts);
  if (counts.distinct < counts.groups)
    add_count(lines, _("Meetings that clash"), counts.groups);
  add_count(lines, _("Bookings in conflict"), counts.bookings_in_conflict);
  add_count(lines, _("Overlapping pairs"), counts.pairs);
  if (rs_timetable_has_decisions(timetable))
    add_decided_counts(lines, rs_timetable_count_decided(timetable));
  return lines;
}
