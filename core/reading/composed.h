/* A column that only puts others together, as "ELM 101" does a building and a room. */
#pragma once

#include "reading/facts.h"

#define RS_MAX_COMPOSED 4
#define RS_MAX_INGREDIENTS 6

typedef struct {
  int column;
  guint n_ingredients;
  int ingredients[RS_MAX_INGREDIENTS];      /* columns, as they follow each other in its cells */
  char between[RS_MAX_INGREDIENTS + 1][12]; /* before each, and after the last */
} RsComposed;

/* Whether nearly all of its cells are made in one way, of `room` and perhaps of some `others`,
 * which end with RS_NO_COLUMN. */
gboolean rs_composed_find(const RsFacts *facts, int column, int room, const int *others,
                          RsComposed *found);
/* From the UTF-8 of each ingredient. Empty if one of them is. */
char *rs_composed_make(const RsComposed *composed, char *const *ingredients);
