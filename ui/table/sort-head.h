/* The button over a column that makes it a key. */
#pragma once

#include "lists/column-heads.h"
#include "table/sort-choice.h"

/* Its data is the place where the page keeps its RsSortChoice. */
extern const RsHeadFactory rs_sort_heads;
