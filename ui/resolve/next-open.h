/* Finds the next conflict of a list that has been neither solved nor accepted. */
#pragma once

#include "lists/lazy-list.h"
#include "view/selection.h"

/* Chooses it in `list`, which shows `selection`. After the last it goes on from the first. */
void rs_choose_next_open(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, RsSelection *selection);
