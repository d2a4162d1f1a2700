#include "draw/lanes.h"

#include "draw/pen.h"

#include <math.h>

/* In lines of text. */
#define FULL_LANE 2.8 /* has room for the times below the label */
#define THIN_LANE 0.45
#define MARGIN 0.25

RsLanes rs_lanes_lay_out(const RsTimeline *timeline, const RsSchedule *schedule, RsBox box) {
  RsLanes lanes = {timeline, schedule, box, rs_pen_get_line(timeline)};
  double margin = round(MARGIN * lanes.line);
  double space = box.height - 2 * margin;
  double thin = round(THIN_LANE * lanes.line);
  lanes.top = box.y + margin;
  lanes.n_lanes = MAX(schedule->n_lanes, 1);
  lanes.has_note = schedule->more_running || lanes.n_lanes * thin > space;
  if (lanes.has_note) {
    space -= lanes.line;
    /* If some must be left out anyway, those that stay may as well be readable. */
    double readable = space > 4 * lanes.line ? lanes.line + 4 : thin;
    lanes.n_lanes = (guint)CLAMP(space / readable, 1, lanes.n_lanes);
  }
  lanes.height = floor(CLAMP(space / lanes.n_lanes, thin, FULL_LANE * lanes.line));
  lanes.full_height = floor(CLAMP(space, lanes.height, FULL_LANE * lanes.line));

  const RsBar *chosen = rs_schedule_find_bar(schedule, timeline->chosen);
  lanes.chosen_lane = chosen ? chosen->lane : 0;
  return lanes;
}

gboolean rs_lanes_place(const RsLanes *lanes, const RsBar *bar, RsBox *box) {
  guint last = lanes->n_lanes - 1;
  if (bar->lane >= last && bar->lane != MAX(last, lanes->chosen_lane))
    return FALSE;
  double left = rs_pen_get_x(lanes->timeline, lanes->box, bar->start);
  double right = rs_pen_get_x(lanes->timeline, lanes->box, bar->end);
  double height = bar->alone ? lanes->full_height : lanes->height;
  double gap = height > lanes->line ? 3 : 1;
  *box = (RsBox){left, lanes->top + MIN(bar->lane, last) * lanes->height,
                 MAX(right - left - 1, RS_MIN_BAR_WIDTH), height - gap};
  return TRUE;
}

void rs_timeline_visit_bars(const RsTimeline *timeline, const RsSchedule *schedule, RsBox box,
                            RsBarFunc visit, gpointer data) {
  RsLanes lanes = rs_lanes_lay_out(timeline, schedule, box);
  for (guint i = 0; i < schedule->bars->len; i++) {
    const RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    RsBox place;
    if (rs_lanes_place(&lanes, bar, &place))
      visit(data, bar, place);
  }
}

typedef struct {
  double x, y;
  const RsBar *bar;
} Pick;

static void pick_bar(gpointer data, const RsBar *bar, RsBox place) {
  Pick *pick = data;
  if (pick->x >= place.x && pick->x <= place.x + place.width && pick->y >= place.y &&
      pick->y <= place.y + place.height)
    pick->bar = bar;
}

const RsBar *rs_timeline_pick(const RsTimeline *timeline, const RsSchedule *schedule, RsBox box,
                              double x, double y) {
  Pick pick = {x, y};
  rs_timeline_visit_bars(timeline, schedule, box, pick_bar, &pick);
  return pick.bar;
}
