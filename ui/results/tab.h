/* What the results page asks of each of its tabs. */
#pragma once

#include "model/task.h"

#define RS_TYPE_TAB (rs_tab_get_type())
G_DECLARE_DERIVABLE_TYPE(RsTab, rs_tab, RS, TAB, AdwBin)

struct _RsTabClass {
  AdwBinClass parent_class;

  /* Lets go of everything that holds the result, but remembers the user's place. */
  void (*release)(RsTab *self);
  /* There is a result, or it has grown. The last call for a result is when it is complete. */
  void (*follow)(RsTab *self, gboolean complete);
  /* The next result is of other files. May be NULL. */
  void (*forget_place)(RsTab *self);
  /* The decisions about a complete result have changed. May be NULL. */
  void (*revise)(RsTab *self);
  /* Shows what a search has found so far. */
  void (*show_found)(RsTab *self);
};

/* NULL while there is no result. */
RsBrowser *rs_tab_get_browser(gpointer self);
/* The same, but also NULL until the tab has been told that the result is complete. */
RsBrowser *rs_tab_get_complete_browser(gpointer self);
/* Has show_found() called now and then, until `search` is done or the result is let go. */
void rs_tab_watch_search(gpointer self, const RsTaskSlot *search);

void rs_tab_set_browser(RsTab *self, RsBrowser *browser);
void rs_tab_follow(RsTab *self, gboolean complete);
void rs_tab_forget_place(RsTab *self);
void rs_tab_revise(RsTab *self);
