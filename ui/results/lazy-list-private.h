#pragma once

#include "results/lazy-list.h"

struct _RsLazyList {
  GtkWidget parent_instance;

  const RsRowFactory *factory;
  gpointer factory_data;
  RsPager *pager;
  GArray *slots; /* an item is shown in the slot at its index modulo their number */

  GtkAdjustment *hadjustment, *vadjustment;
  int row_height, content_width;
  guint64 count;
  guint64 cursor, anchor; /* the selection runs from one to the other */
  gboolean must_announce, must_reveal;
};

/* With `extend`, the selection keeps its anchor. */
void rs_lazy_list_move_cursor(RsLazyList *self, guint64 index, gboolean extend);
void rs_lazy_list_add_controllers(RsLazyList *self);
