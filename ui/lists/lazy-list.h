/* A list of any length with rows of one height. GtkListView keeps 200 rows of widgets alive, and
 * stops scrolling at some tens of millions; this has widgets only for the rows on screen.
 *
 * Signals: "chosen", when the cursor has moved and its item has arrived; "activated". */
#pragma once

#include "lists/pager.h"

#define RS_TYPE_LAZY_LIST (rs_lazy_list_get_type())
G_DECLARE_FINAL_TYPE(RsLazyList, rs_lazy_list, RS, LAZY_LIST, GtkWidget)

typedef struct {
  GtkWidget *(*create)(gpointer data);
  /* Shows `item`, which is NULL until it has arrived, and returns its accessible name. */
  char *(*bind)(gpointer data, GtkWidget *content, gconstpointer item);
} RsRowFactory;

void rs_lazy_list_set_factory(RsLazyList *self, const RsRowFactory *factory, gpointer data);
/* Empties the list, until it is given a count. */
void rs_lazy_list_set_source(RsLazyList *self, RsBrowser *browser, const RsSourceKind *kind,
                             gpointer source);
/* To another of the same kind, without scrolling. `cursor` may be RS_NONE; "chosen" is not emitted.
 */
void rs_lazy_list_replace_source(RsLazyList *self, gpointer source, guint64 count, guint64 cursor);
/* It may only grow. */
void rs_lazy_list_set_count(RsLazyList *self, guint64 count);
guint64 rs_lazy_list_get_count(RsLazyList *self);
/* For a short list that is in memory: its rows are in the first frame, not only in the second. */
void rs_lazy_list_fill_ahead(RsLazyList *self);

/* For rows that draw a part of something wider, and follow the horizontal adjustment. */
void rs_lazy_list_set_content_width(RsLazyList *self, int width);
/* How far the content is scrolled from its leading edge. */
double rs_lazy_list_get_shift(RsLazyList *self);
/* Whether an adjustment is changing because the list has, and not by the user. */
gboolean rs_lazy_list_is_scrolling_itself(RsLazyList *self);

/* Moves the cursor, and scrolls to it. */
void rs_lazy_list_choose(RsLazyList *self, guint64 index);
/* RS_NONE if there is none. */
guint64 rs_lazy_list_get_cursor(RsLazyList *self);
/* The item at the cursor, or else the first on screen; NULL if it has not arrived. */
gconstpointer rs_lazy_list_get_current(RsLazyList *self);
/* Returns how many rows are selected. */
guint64 rs_lazy_list_get_selected(RsLazyList *self, guint64 *first);
