#pragma once

#include "lists/lazy-list.h"

struct _RsLazyList {
  GtkWidget parent_instance;

  const RsRowFactory *factory;
  gpointer factory_data;
  RsPager *pager;
  GArray *slots; /* an item is shown in the slot at its index modulo their number */

  GtkAdjustment *hadjustment, *vadjustment;
  int width, height; /* 0 until it is laid out */
  int row_height, content_width;
  guint filler;
  guint64 count;
  guint64 cursor, anchor; /* the selection runs from one to the other */
  gboolean must_announce, must_reveal, is_configuring;
};

/* With `extend`, the selection keeps its anchor. */
void rs_lazy_list_move_cursor(RsLazyList *self, guint64 index, gboolean extend);

/* The first row on screen. */
guint64 rs_lazy_list_get_top(RsLazyList *self);
void rs_lazy_list_add_slot(RsLazyList *self);
/* Rows may keep the items that they show, so none must be left with one that the pager drops. */
void rs_lazy_list_unbind_rows(RsLazyList *self);
/* Makes the rows and the scroll bars agree with the list. Never during layout. */
void rs_lazy_list_fill_rows(RsLazyList *self);
void rs_lazy_list_place_rows(GtkWidget *widget, int width, int height, int baseline);

void rs_lazy_list_add_controllers(RsLazyList *self);
