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
  return g_strdup(counts->checked ? _("No conflicts") : _("No bookings to check"));
}

static void add_sentence(GStrvBuilder *sentences, const char *format, guint64 count) {
  g_autofree char *sentence = rs_words_counted(format, count);
  if (count)
    g_strv_builder_add(sentences, sentence);
}

char *rs_summary_details(const RsCounts *counts) {
  g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
  add_sentence(sentences,
               g_dngettext(GETTEXT_PACKAGE, "%s booking overlaps another.",
                           "%s bookings overlap another.", counts->bookings_in_conflict),
               counts->bookings_in_conflict);
  g_autofree char *rows = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", counts->checked), counts->checked);
  guint64 n_rooms = counts->rooms - counts->unbooked_rooms;
  g_autofree char *rooms =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s room", "%s rooms", n_rooms), n_rooms);
  /* Translators: as in "Checked 120 rows in 8 rooms." */
  g_autofree char *checked = g_strdup_printf(_("Checked %s in %s."), rows, rooms);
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
