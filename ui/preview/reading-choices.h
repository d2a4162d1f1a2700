/* The reading options that are picked from a list, and what each list offers for a file. */
#pragma once

#include "reading/source.h"

typedef struct {
  GPtrArray *labels, *values; /* the first is "Automatic", whose value is NULL */
  char *found;                /* the label of what was worked out from the file, or NULL */
} RsChoices;

typedef struct {
  const char *option;
  const char *title; /* untranslated */
  /* Returns whether the option matters to this file. */
  gboolean (*list)(const RsSource *source, RsChoices *choices);
} RsListedOption;

#define RS_N_LISTED_OPTIONS 19
const RsListedOption *rs_listed_options_get(void);

RsChoices *rs_choices_new(void);
void rs_choices_free(RsChoices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsChoices, rs_choices_free)
/* The index of `value`, which is added if it is missing. */
guint rs_choices_include(RsChoices *choices, const char *value);
