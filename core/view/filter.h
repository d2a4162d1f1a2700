/* Which conflicts to show, and in what order. A zeroed filter shows them all, by room. */
#pragma once

#include "check/result.h"

typedef enum { RS_ORDER_ROOM, RS_ORDER_DATE, RS_ORDER_SIZE } RsOrder;

typedef struct {
  char *text;                 /* in any cell of any of its bookings; NULL for any */
  char *room_key, *room_name; /* both NULL for every room */
  char *kind_name;            /* NULL for every kind */
  guint kind;
  gboolean has_first_day, has_last_day;
  gint32 first_day, last_day; /* since 1970-01-01, as written; both days count */
  gboolean duplicates_only;
  RsOrder order;
} RsFilter;

/* `to` is zeroed, or holds a filter that is then replaced. */
void rs_filter_copy(RsFilter *to, const RsFilter *from);
void rs_filter_clear(RsFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsFilter, rs_filter_clear)

/* Whether it can leave a conflict out. */
gboolean rs_filter_narrows(const RsFilter *filter);
gboolean rs_filter_takes_days(const RsFilter *filter, const RsGroup *group);

/* Translated: "From 3 April 2024"; NULL if any day will do. */
char *rs_filter_describe_days(const RsFilter *filter);
/* Translated: "Only Hall A · Duplicates only"; NULL for a zeroed filter. */
char *rs_filter_describe(const RsFilter *filter);
