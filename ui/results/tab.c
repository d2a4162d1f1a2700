#include "results/tab.h"

#define SEARCH_TICK_MS 60

typedef struct {
  RsBrowser *browser;
  gboolean complete;
  const RsTaskSlot *search;
  guint ticker;
} RsTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(RsTab, rs_tab, ADW_TYPE_BIN)

static void dispose(GObject *object) {
  rs_tab_set_browser(RS_TAB(object), NULL);
  G_OBJECT_CLASS(rs_tab_parent_class)->dispose(object);
}

static void rs_tab_class_init(RsTabClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
}

static void rs_tab_init(RsTab *self) {}

RsBrowser *rs_tab_get_browser(gpointer self) {
  const RsTabPrivate *state = rs_tab_get_instance_private(self);
  return state->browser;
}

RsBrowser *rs_tab_get_complete_browser(gpointer self) {
  const RsTabPrivate *state = rs_tab_get_instance_private(self);
  return state->complete ? state->browser : NULL;
}

static gboolean tick(gpointer self) {
  RsTabPrivate *state = rs_tab_get_instance_private(self);
  RS_TAB_GET_CLASS(self)->show_found(self);
  if (!rs_task_is_busy(state->search))
    state->ticker = 0;
  return state->ticker != 0;
}

void rs_tab_watch_search(gpointer self, const RsTaskSlot *search) {
  RsTabPrivate *state = rs_tab_get_instance_private(self);
  state->search = search;
  if (!state->ticker)
    state->ticker = g_timeout_add(SEARCH_TICK_MS, tick, self);
}

void rs_tab_set_browser(RsTab *self, RsBrowser *browser) {
  RsTabPrivate *state = rs_tab_get_instance_private(self);
  g_autoptr(RsBrowser) old = g_steal_pointer(&state->browser);
  state->complete = FALSE;
  g_clear_handle_id(&state->ticker, g_source_remove);
  if (old)
    RS_TAB_GET_CLASS(self)->release(self);
  rs_browser_set(&state->browser, browser);
}

void rs_tab_follow(RsTab *self, gboolean complete) {
  RsTabPrivate *state = rs_tab_get_instance_private(self);
  state->complete = complete;
  RS_TAB_GET_CLASS(self)->follow(self, complete);
}

void rs_tab_forget_place(RsTab *self) {
  if (RS_TAB_GET_CLASS(self)->forget_place)
    RS_TAB_GET_CLASS(self)->forget_place(self);
}

void rs_tab_revise(RsTab *self) {
  if (RS_TAB_GET_CLASS(self)->revise && rs_tab_get_complete_browser(self))
    RS_TAB_GET_CLASS(self)->revise(self);
}
