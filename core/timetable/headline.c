#include "timetable/headline.h"

#include "base/words.h"
#include "check/summary.h"

#include <glib/gi18n-lib.h>

char *rs_timetable_headline(const RsTimetable *timetable) {
  RsCounts counts = rs_timetable_get_counts(timetable);
  guint64 left = counts.distinct;
  guint64 n_accepted = rs_timetable_count_decided(timetable).distinct_accepted;
  if (!rs_timetable_has_decisions(timetable) || (left == 0 && counts.problems))
    return rs_summary_headline(&counts);
  if (left == 0)
    return g_strdup(_("All conflicts solved"));
  if (left == n_accepted)
    return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s conflict left, and accepted",
                                        "%s conflicts left, all accepted", left),
                            left);
  g_autofree char *text = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s conflict left", "%s conflicts left", left), left);
  if (n_accepted == 0)
    return rs_summary_add_meetings(g_steal_pointer(&text), &counts);
  g_autofree char *accepted = rs_words_count(n_accepted);
  /* Translators: "4 conflicts left", and a number. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$s, %2$s of them accepted",
                                     "%1$s, %2$s of them accepted", n_accepted),
                         text, accepted);
}

char *rs_timetable_describe_file(const RsTimetable *timetable) {
  if (!rs_timetable_has_decisions(timetable))
    return NULL;
  guint64 count = rs_result_get_counts(rs_timetable_get_result(timetable)).distinct;
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "The file itself has %s conflict.",
                                      "The file itself has %s conflicts.", count),
                          count);
}
