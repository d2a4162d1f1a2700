/* A sorted table in plain, translated words. */
#pragma once

#include "order/ordered.h"

/* "1,200 rows sorted" */
char *rs_order_summary_headline(const RsOrdered *ordered);
/* "Sorted by Price (number, largest first), then by Name (natural, A to Z)." */
char *rs_order_summary_keys(const RsOrdered *ordered);
/* Sentences on what was left out, could not be read, or had to be assumed. */
GStrv rs_order_summary_notes(const RsOrdered *ordered);
/* The charset, and the decimal mark and date order if the keys have any. */
char *rs_order_summary_file(const RsOrdered *ordered, guint file);
