/* Whether a result's bookings have dates and clock times and, where they lack either, which days
 * and hours they use, so that views can leave the rest out. See table/values/undated.h. */
#pragma once

#include "reading/reach.h"
#include "sort/sorter.h"

/* It starts zeroed, which is the shape of bookings with dates and times. */
typedef struct {
  gboolean is_undated, in_lessons;
  /* The rest is set only if one of those is. */
  RsPeriod hours; /* seconds of the day, around every booking that has times */
  gint32 first_day, last_day;
  guint8 weekdays[RS_UNDATED_TERMS * RS_UNDATED_WEEKS]; /* of each undated week; bit 0 is Monday */
  RsCycle cycle;
  RsSemesters terms; /* or parts of them, as the files name them */
} RsTimeShape;

static inline gboolean rs_time_shape_is_plain(const RsTimeShape *shape) {
  return !shape || !(shape->is_undated || shape->in_lessons);
}

/* Fills it from a merge of booking/entry.h's records. */
RsSliceStage rs_time_shape_get_stage(RsTimeShape *shape);

/* Takes `text`, which is about `day`, and adds the name of its term if there are several. */
char *rs_time_shape_add_term(const RsTimeShape *shape, gint32 day, char *text);
/* Whether a booking starts on that undated day. */
gboolean rs_time_shape_uses_day(const RsTimeShape *shape, gint32 day);
/* The first and the last day to draw of the week that holds `day`: from Monday, to Friday or to
 * the weekend if that is used. */
void rs_time_shape_get_week(const RsTimeShape *shape, gint32 day, gint32 *first, gint32 *last);
