#include "lists/pager.h"

/* Items fetched on each side of those wanted, so that a step or a turn of the wheel finds them. */
#define MARGIN 24

struct RsPager {
  GtkWidget *owner;
  void (*arrived)(GtkWidget *owner);
  RsBrowser *browser;
  const RsSourceKind *kind;
  gpointer source;
  RsTaskSlot fetch;
  guint64 asked_first, asked_end;
  guint64 first;
  GPtrArray *items;
  gboolean has_old_items;
};

typedef struct {
  RsPager *pager;
  const RsSourceKind *kind;
  gpointer source;
  guint64 first, end;
  GPtrArray *items;
} Page;

static gboolean read_page(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  Page *page = request;
  page->items =
      page->kind->read(page->source, reader, page->first, (guint)(page->end - page->first), error);
  return page->items != NULL;
}

static void take_page(gpointer owner, gpointer request) {
  Page *page = request;
  RsPager *pager = page->pager;
  g_autoptr(GPtrArray) old = pager->items;
  pager->items = g_steal_pointer(&page->items);
  pager->first = page->first;
  pager->has_old_items = FALSE;
  pager->arrived(owner);
}

static void clear_page(gpointer request) {
  Page *page = request;
  g_clear_pointer(&page->items, g_ptr_array_unref);
  page->kind->unref(page->source);
}

static const RsTaskKind PAGE = {sizeof(Page), read_page, take_page, clear_page};

RsPager *rs_pager_new(GtkWidget *owner, void (*arrived)(GtkWidget *owner)) {
  RsPager *pager = g_new0(RsPager, 1);
  pager->owner = owner;
  pager->arrived = arrived;
  return pager;
}

void rs_pager_free(RsPager *pager) {
  rs_pager_set_source(pager, NULL, NULL, NULL);
  g_free(pager);
}

void rs_pager_set_source(RsPager *pager, RsBrowser *browser, const RsSourceKind *kind,
                         gpointer source) {
  rs_task_cancel(&pager->fetch);
  g_clear_pointer(&pager->items, g_ptr_array_unref);
  if (pager->source)
    pager->kind->unref(pager->source);
  pager->source = source ? kind->ref(source) : NULL;
  pager->kind = kind;
  pager->first = 0;
  pager->has_old_items = FALSE;
  if (source && !kind->read)
    pager->items = g_ptr_array_ref(source);
  pager->asked_first = pager->asked_end = 0;
  rs_browser_set(&pager->browser, browser);
}

void rs_pager_replace_source(RsPager *pager, gpointer source) {
  rs_task_cancel(&pager->fetch);
  pager->kind->unref(pager->source);
  pager->source = pager->kind->ref(source);
  pager->asked_first = pager->asked_end = 0;
  pager->has_old_items = TRUE;
}

gboolean rs_pager_has_old_items(const RsPager *pager) {
  return pager->has_old_items;
}

void rs_pager_want(RsPager *pager, guint64 first, guint64 end, guint64 count) {
  guint64 near_first = first - MIN(first, MARGIN / 2);
  guint64 near_end = MIN(end + MARGIN / 2, count);
  if (!pager->source || !pager->kind->read || first >= end ||
      (near_first >= pager->asked_first && near_end <= pager->asked_end))
    return;
  pager->asked_first = first - MIN(first, MARGIN);
  pager->asked_end = MIN(end + MARGIN, count);
  Page page = {pager, pager->kind, pager->kind->ref(pager->source), pager->asked_first,
               pager->asked_end};
  rs_task_start(&pager->fetch, &PAGE, pager->owner, pager->browser, &page);
}

gconstpointer rs_pager_get(const RsPager *pager, guint64 index) {
  if (!pager->items || index < pager->first || index - pager->first >= pager->items->len)
    return NULL;
  return pager->items->pdata[index - pager->first];
}
