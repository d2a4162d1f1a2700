/* Puts rows on the clipboard once they have been read, and tells the user. */
#pragma once

#include "results/lazy-list.h"
#include "view/clip.h"

/* What is selected in `list`, which shows `rows` or `groups`. */
void rs_copy_rows(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, RsRowList *rows);
void rs_copy_groups(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, RsSelection *groups);
/* One conflict as a few lines for an email. */
void rs_copy_group_as_text(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, guint64 group);
