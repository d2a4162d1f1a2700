#include "resolve/advice.h"

#include "plain-text.h"

#include <glib/gi18n-lib.h>

#define MAX_TIMES 3

gboolean rs_advice_read(gpointer advice, RsViewReader *reader, RsProgress *progress,
                        GError **error) {
  RsAdvice *self = advice;
  if (rs_review_get_decision(self->review, self->position, &self->decision, error))
    self->comparison = rs_comparison_fetch(reader, self->position, 0, 0);
  if (self->comparison)
    self->suggestions =
        rs_review_suggest(self->review, self->position, self->max_rooms, MAX_TIMES, error);
  return self->suggestions != NULL;
}

void rs_advice_clear(gpointer advice) {
  RsAdvice *self = advice;
  g_clear_pointer(&self->suggestions, rs_suggestions_free);
  g_clear_pointer(&self->comparison, rs_comparison_free);
}

gboolean rs_advice_is_open(const RsAdvice *advice) {
  return advice->comparison->row->overlaps > 0 && !advice->comparison->row->accepted;
}

char *rs_advice_describe_outcome(const RsAdvice *advice) {
  const RsDecision *decision = &advice->decision;
  if (advice->comparison->row->accepted && decision->note && *decision->note) {
    g_autofree char *note = rs_plain_line(decision->note, RS_LONG_LINE);
    /* Translators: the user's note. */
    return g_strdup_printf(_("Overlap accepted: %s"), note);
  }
  if (advice->comparison->row->accepted)
    return g_strdup(_("Overlap accepted"));
  if (decision->removed)
    return g_strdup(_("Removed as a duplicate"));
  if (decision->moved)
    return g_strdup(decision->retimed ? _("Room and time changed") : _("Moved to this room"));
  return decision->retimed ? g_strdup(_("Time changed")) : NULL;
}
