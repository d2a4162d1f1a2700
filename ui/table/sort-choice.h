/* The tables that a window has open, and the keys that the user has chosen for them.
 *
 * Signals: "changed". */
#pragma once

#include "model/preview.h"
#include "order/ordered.h"

#define RS_TYPE_SORT_CHOICE (rs_sort_choice_get_type())
G_DECLARE_FINAL_TYPE(RsSortChoice, rs_sort_choice, RS, SORT_CHOICE, GObject)

/* Takes over those keys of `before`, which may be NULL, whose columns are still there. */
RsSortChoice *rs_sort_choice_new(const RsPreview *preview, RsSortChoice *before);

RsTables *rs_sort_choice_get_tables(RsSortChoice *self);
const RsOrderKey *rs_sort_choice_get_keys(RsSortChoice *self, guint *n_keys);
/* Its place among the keys, or -1. */
int rs_sort_choice_find(RsSortChoice *self, guint column);

/* One line; a column with no name is called by its number. */
char *rs_sort_choice_name_column(RsSortChoice *self, guint column);
/* The type that it has if none is chosen: as the first rows suggest, or as a sort has settled. */
RsKeyType rs_sort_choice_infer_type(RsSortChoice *self, guint column);
/* The one that is chosen, or else the above. */
RsKeyType rs_sort_choice_get_column_type(RsSortChoice *self, guint column);
/* Emits nothing, since the choice stays the same. */
void rs_sort_choice_learn_types(RsSortChoice *self, const RsOrdered *ordered);

/* A column becomes the last key, then descends, then is no key. */
void rs_sort_choice_step(RsSortChoice *self, guint column);
void rs_sort_choice_replace(RsSortChoice *self, guint place, RsOrderKey key);
void rs_sort_choice_remove(RsSortChoice *self, guint place);

/* Translated: "Number". */
const char *rs_key_type_get_title(RsKeyType type);
