/* Keeps the part of a long list that is on screen in memory, fetching it as the user scrolls. */
#pragma once

#include "model/task.h"
#include "view/clip.h"

/* What a list's items are read from. */
typedef struct {
  /* Off the main thread. The array frees its items. If NULL, the source is such an array. */
  GPtrArray *(*read)(gpointer source, RsViewReader *reader, guint64 first, guint n_items,
                     GError **error);
  GBoxedCopyFunc ref;
  GDestroyNotify unref;
  /* Off the main thread; NULL if the items cannot be copied. */
  gboolean (*clip)(gpointer source, RsViewReader *reader, guint64 first, guint64 count,
                   RsClip *clip, GError **error);
} RsSourceKind;

typedef struct RsPager RsPager;

/* `arrived` is called with `owner` when there are new items. */
RsPager *rs_pager_new(GtkWidget *owner, void (*arrived)(GtkWidget *owner));
void rs_pager_free(RsPager *pager);

/* All three may be NULL. */
void rs_pager_set_source(RsPager *pager, RsBrowser *browser, const RsSourceKind *kind,
                         gpointer source);
/* To another of the same kind. The old items stay until new ones have been wanted, and arrive. */
void rs_pager_replace_source(RsPager *pager, gpointer source);
gboolean rs_pager_has_old_items(const RsPager *pager);
/* Asks for the items from `first` up to `end`, in a list of `count`. */
void rs_pager_want(RsPager *pager, guint64 first, guint64 end, guint64 count);
/* NULL until it has arrived; valid until `arrived` has next returned, or the source is changed. */
gconstpointer rs_pager_get(const RsPager *pager, guint64 index);
