#include "resolve/tally.h"

#include "base/words.h"

#include <glib/gi18n-lib.h>

static void add(GString *text, const char *format, guint64 count) {
  g_autofree char *sentence = rs_words_counted(format, count);
  if (count)
    g_string_append_printf(text, "%s%s", text->len ? " " : "", sentence);
}

char *rs_tally_decisions(const RsReviewCounts *counts) {
  GString *text = g_string_new(NULL);
  add(text, g_dngettext(GETTEXT_PACKAGE, "%s booking moved.", "%s bookings moved.", counts->moved),
      counts->moved);
  add(text, g_dngettext(GETTEXT_PACKAGE, "%s time changed.", "%s times changed.", counts->retimed),
      counts->retimed);
  add(text,
      g_dngettext(GETTEXT_PACKAGE, "%s duplicate removed.", "%s duplicates removed.",
                  counts->removed),
      counts->removed);
  add(text,
      g_dngettext(GETTEXT_PACKAGE, "%s overlap accepted.", "%s overlaps accepted.",
                  counts->distinct_accepted),
      counts->distinct_accepted);
  add(text,
      g_dngettext(GETTEXT_PACKAGE, "%s change is already done in this file.",
                  "%s changes are already done in this file.", counts->done),
      counts->done);
  add(text,
      g_dngettext(GETTEXT_PACKAGE, "%s decision is out of date.", "%s decisions are out of date.",
                  counts->out_of_date),
      counts->out_of_date);
  return g_string_free(text, FALSE);
}

char *rs_tally_proposal(const RsProposalCounts *counts) {
  GString *text = g_string_new(NULL);
  add(text, g_dngettext(GETTEXT_PACKAGE, "Moves %s booking.", "Moves %s bookings.", counts->moved),
      counts->moved);
  add(text,
      g_dngettext(GETTEXT_PACKAGE, "Removes %s duplicate.", "Removes %s duplicates.",
                  counts->removed),
      counts->removed);
  add(text,
      g_dngettext(GETTEXT_PACKAGE, "Leaves %s booking unresolved.",
                  "Leaves %s bookings unresolved.", counts->unresolved),
      counts->unresolved);
  add(text,
      g_dngettext(GETTEXT_PACKAGE, "%s booking needs another time.",
                  "%s bookings need another time.", counts->people),
      counts->people);
  if (text->len == 0)
    g_string_append(text, _("There is nothing to resolve."));
  return g_string_free(text, FALSE);
}
