/* A formula that was filled down is stored once, in its first cell. If that cell gets a value, each
 * of the others needs the formula for itself. Rows and columns count from 0. */
#pragma once

#include "base/bytes.h"

typedef struct RsSharedFormulas RsSharedFormulas;

RsSharedFormulas *rs_shared_formulas_new(void);
void rs_shared_formulas_free(RsSharedFormulas *formulas);

/* `element` is the <f> of the cell at `row` and `column`, which cells down to `last_row` share by
 * its `index`. Fails if that cannot be read, or if too many are held at once. */
gboolean rs_shared_formulas_keep(RsSharedFormulas *formulas, guint index, RsSpan element, guint row,
                                 guint column, guint last_row);
/* Forgets those that end above `row`, and returns whether any is left. */
gboolean rs_shared_formulas_reach(RsSharedFormulas *formulas, guint row);
/* As it reads in that cell, or NULL if it is not kept. */
char *rs_shared_formulas_spell(const RsSharedFormulas *formulas, guint index, guint row,
                               guint column);
