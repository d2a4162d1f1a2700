#include "export/facts.h"

#include "base/line.h"
#include "base/words.h"
#include "booking/source-join.h"
#include "booking/when.h"
#include "timetable/headline.h"

#include <glib/gi18n-lib.h>

#define MAX_CHARACTERS 1000

static void clear_fact(gpointer data) {
  g_free(((RsFact *)data)->text);
}

static void add_text(GArray *facts, const char *label, const char *text) {
  RsFact fact = {label, rs_line_of(rs_span_of(text), MAX_CHARACTERS)};
  g_array_append_val(facts, fact);
}

static void add_count(GArray *facts, const char *label, guint64 count) {
  RsFact fact = {label, rs_words_count(count), TRUE, count};
  g_array_append_val(facts, fact);
}

static void add_files(GArray *facts, GPtrArray *sources) {
  g_auto(GStrv) labels = rs_source_labels_new(sources);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *description = rs_source_describe(sources->pdata[i]);
    add_text(facts, _("File"), labels[i]);
    add_text(facts, _("Read as"), description);
  }
}

static void add_rules(GArray *facts, const RsRules *rules) {
  add_text(facts, _("Rules"),
           _("Bookings of one room conflict if their times overlap. One may start just as another "
             "ends."));
  g_auto(GStrv) sentences = rs_rules_describe(rules);
  for (guint i = 0; sentences[i]; i++)
    add_text(facts, "", sentences[i]);
}

static void add_today(GArray *facts) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *day = rs_when_date_in_words(
      g_date_time_to_unix(now) + g_date_time_get_utc_offset(now) / G_TIME_SPAN_SECOND);
  add_text(facts, _("Made on"), day);
}

static void add_scope(GArray *facts, RsSelection *selection) {
  if (!selection || !rs_filter_narrows(rs_selection_get_filter(selection))) {
    add_text(facts, _("Listed here"), _("Every conflict"));
    return;
  }
  guint64 groups = rs_selection_count_groups(selection);
  g_autofree char *scope =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "Only the %s conflict that the filter shows",
                                   "Only the %s conflicts that the filter shows", groups),
                       groups);
  g_autofree char *filter = rs_filter_describe(rs_selection_get_filter(selection));
  add_text(facts, _("Listed here"), scope);
  add_text(facts, _("Filter"), filter);
}

static void add_decisions(GArray *facts, const RsTimetable *timetable) {
  g_autofree char *file = rs_timetable_describe_file(timetable);
  if (!file)
    return;
  add_text(facts, _("Decisions"), _("Bookings are shown as they have been decided."));
  add_text(facts, "", file);
}

static void add_decided_counts(GArray *facts, RsDecidedCounts decided) {
  add_count(facts, _("Overlaps accepted"), decided.accepted);
  add_count(facts, _("Bookings moved"), decided.moved);
  add_count(facts, _("Times changed"), decided.retimed);
  add_count(facts, _("Duplicates removed"), decided.removed);
}

GArray *rs_facts_new(RsTimetable *timetable, RsSelection *selection) {
  const RsResult *result = rs_timetable_get_result(timetable);
  GArray *facts = g_array_new(FALSE, FALSE, sizeof(RsFact));
  g_array_set_clear_func(facts, clear_fact);
  add_scope(facts, selection);
  add_decisions(facts, timetable);
  add_files(facts, rs_result_get_sources(result));
  add_rules(facts, rs_result_get_rules(result));
  add_today(facts);

  RsCounts counts = rs_timetable_get_counts(timetable);
  add_count(facts, _("Rows"), counts.rows);
  add_count(facts, _("Checked"), counts.checked);
  add_count(facts, _("Ignored"), counts.ignored);
  add_count(facts, _("Could not be checked"), counts.problems);
  add_count(facts, _("Rooms"), counts.rooms);
  add_count(facts, _("Conflicts"), counts.groups);
  add_count(facts, _("Bookings in conflict"), counts.bookings_in_conflict);
  add_count(facts, _("Overlapping pairs"), counts.pairs);
  if (rs_timetable_has_decisions(timetable))
    add_decided_counts(facts, rs_timetable_count_decided(timetable));
  return facts;
}
