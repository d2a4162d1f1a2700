/* Everything that the window tells about one booking's way out of a conflict. */
#pragma once

#include "repair/suggest.h"
#include "view/comparison.h"

typedef struct {
  RsReview *review;
  guint64 position;
  guint max_rooms;

  RsDecision decision;
  RsSuggestions *suggestions;
  RsComparison *comparison;
} RsAdvice;

/* These two are for an RsTaskKind whose request is an RsAdvice. */
gboolean rs_advice_read(gpointer advice, RsViewReader *reader, RsProgress *progress,
                        GError **error);
void rs_advice_clear(gpointer advice);

/* Whether it is in a conflict that has not been accepted. */
gboolean rs_advice_is_open(const RsAdvice *advice);
/* Translated: what has been decided about it, or NULL if nothing. */
char *rs_advice_describe_outcome(const RsAdvice *advice);
