/* Puts what is selected in a list on the clipboard, and tells the user. */
#pragma once

#include "lists/lazy-list.h"

/* `kind` and `source` are the list's. */
void rs_copy_selected(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, const RsSourceKind *kind,
                      gpointer source);
