#include "check/summary.h"

#include "base/words.h"

#include <glib/gi18n-lib.h>

char *rs_summary_add_meetings(char *text, const RsCounts *counts) {
  if (counts->distinct == counts->groups)
    return text;
  g_autofree char *conflicts = text;
  g_autofree char *meetings = rs_words_count(counts->groups);
  /* Translators: "5 conflicts found", and how often they happen. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$s, at %2$s meeting",
                                     "%1$s, at %2$s meetings", counts->groups),
                         conflicts, meetings);
}

char *rs_summary_headline(const RsCounts *counts) {
  if (counts->groups)
    return rs_summary_add_meetings(
        rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s conflict found", "%s conflicts found",
                                     counts->distinct),
                         counts->distinct),
        counts);
  if (counts->problems)
    return rs_words_counted(
        g_dngettext(
            GETTEXT_PACKAGE, "No conflicts in the rows checked, but %s row could not be checked",
            "No conflicts in the rows checked, but %s rows could not be checked", counts->problems),
        counts->problems);
  return g_strdup(counts->checked || rs_counts_sum_before(counts, RS_MAX_KINDS).bookings
                      ? _("No conflicts")
                      : _("No bookings to check"));
}

static void add_sentence(GStrvBuilder *sentences, const char *format, guint64 count) {
  g_autofree char *sentence = rs_words_counted(format, count);
  if (count)
    g_strv_builder_add(sentences, sentence);
}

const char *rs_summary_name_kind(const RsResult *result, guint kind) {
  const char *name = rs_result_get_kind_name(result, kind);
  return name ? name : _("Rooms");
}

gboolean rs_summary_has_things(const RsResult *result) {
  return rs_result_get_kind_name(result, RS_KIND_ROOMS) != NULL;
}

gboolean rs_summary_is_of_rooms(const RsResult *result) {
  return rs_result_count_kinds(result) == 1 && !rs_summary_has_things(result);
}

static void add_kind(GStrvBuilder *sentences, const char *kind, guint64 count) {
  g_autofree char *number = rs_words_count(count);
  /* Translators: "Rooms", or the name of a column such as "Teacher". */
  g_autofree char *sentence =
      count ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$s: %2$s conflict.",
                                          "%1$s: %2$s conflicts.", count),
                              kind, number)
            : g_strdup_printf(_("%s: no conflicts."), kind);
  g_strv_builder_add(sentences, sentence);
}

static char *describe_checked(const RsResult *result, const RsCounts *counts) {
  const char *things = rs_result_get_kind_name(result, RS_KIND_ROOMS);
  g_autofree char *rows = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", counts->checked), counts->checked);
  guint64 n_rooms = counts->rooms - counts->unbooked_rooms;
  g_autofree char *rooms =
      rs_words_counted(things ? g_dngettext(GETTEXT_PACKAGE, "%s name", "%s names", n_rooms)
                              : g_dngettext(GETTEXT_PACKAGE, "%s room", "%s rooms", n_rooms),
                       n_rooms);
  if (things)
    /* Translators: as in "Checked 120 rows, with 8 names under “Van”." */
    return g_strdup_printf(_("Checked %1$s, with %2$s under “%3$s”."), rows, rooms, things);
  /* Translators: as in "Checked 120 rows in 8 rooms." */
  return g_strdup_printf(_("Checked %s in %s."), rows, rooms);
}

char *rs_summary_details(const RsResult *result, const RsCounts *counts) {
  g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
  guint n_kinds = rs_result_count_kinds(result);
  for (guint kind = 0; n_kinds > 1 && kind < n_kinds; kind++)
    add_kind(sentences, rs_summary_name_kind(result, kind), counts->of_kind[kind].distinct);
  if (n_kinds == 1)
    add_sentence(sentences,
                 g_dngettext(GETTEXT_PACKAGE, "%s booking overlaps another.",
                             "%s bookings overlap another.", counts->bookings_in_conflict),
                 counts->bookings_in_conflict);
  g_autofree char *checked = describe_checked(result, counts);
  g_strv_builder_add(sentences, checked);
  if (counts->groups)
    add_sentence(sentences,
                 g_dngettext(GETTEXT_PACKAGE, "%s row could not be checked.",
                             "%s rows could not be checked.", counts->problems),
                 counts->problems);
  add_sentence(
      sentences,
      g_dngettext(GETTEXT_PACKAGE, "%s row was ignored.", "%s rows were ignored.", counts->ignored),
      counts->ignored);
  g_auto(GStrv) all = g_strv_builder_end(sentences);
  return g_strjoinv(" ", all);
}
