/* A drop-down of what a result has checked: its rooms, its teachers and so on. */
#pragma once

#include "check/result.h"

#include <gtk/gtk.h>

/* The kinds follow `first`, unless that is NULL. With only one kind, the list is hidden. */
void rs_kind_list_fill(GtkDropDown *list, const RsResult *result, const char *first);
