/* Puts what is selected in a list on the clipboard, and tells the user. */
#pragma once

#include "lists/lazy-list.h"

/* `kind` and `source` are the list's. */
void rs_copy_selected(RsTaskSlot *fetch, RsLazyList *list, RsBrowser *browser,
                      const RsSourceKind *kind, gpointer source);
