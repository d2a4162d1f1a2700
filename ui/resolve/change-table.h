/* A lazy list of RsShownChange as a table: the lines of a plan, or the decisions. */
#pragma once

#include "lists/lazy-list.h"

/* Gives `list` its rows, and `head` the columns' names. */
void rs_change_table_set_up(RsLazyList *list, AdwBin *head);
