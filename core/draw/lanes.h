/* Where a schedule's bars go in a box. */
#pragma once

#include "draw/timeline.h"

#define RS_MIN_BAR_WIDTH 2

typedef struct {
  const RsTimeline *timeline;
  const RsSchedule *schedule;
  RsBox box;
  double line;
  double top, height; /* of the first lane */
  double full_height; /* of a bar that shares its time with no other */
  guint n_lanes;      /* that fit */
  guint chosen_lane;
  gboolean has_note;
} RsLanes;

RsLanes rs_lanes_lay_out(const RsTimeline *timeline, const RsSchedule *schedule, RsBox box);
/* FALSE if its lane is left out. The chosen bar's lane takes the last place if need be. */
gboolean rs_lanes_place(const RsLanes *lanes, const RsBar *bar, RsBox *box);
