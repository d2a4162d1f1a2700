/* The axis has two lines: ticks below, and above them the days, months or years that they are in.
 */
#include "booking/when.h"
#include "draw/pen.h"
#include "table/values/days.h"

#define WEEK (7 * RS_DAY)
#define MEAN_MONTH ((gint64)2629746)
#define FIRST_MONDAY (4 * RS_DAY)

typedef char *(*NameFunc)(gint64 local);

/* Either a fixed length, or a number of months. */
typedef struct {
  gint64 seconds;
  int months;
  NameFunc name;
  double room; /* that a tick's name needs, in lines of text */
} Step;

static char *name_year(gint64 local) {
  return g_strdup_printf("%d", rs_month_of_day(rs_day_of(local)) / 12);
}

static char *format_date(gint64 local, const char *format) {
  g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(rs_day_of(local) * RS_DAY);
  return g_date_time_format(date, format);
}

static char *name_month(gint64 local) {
  return format_date(local, "%Ob");
}

static char *name_day(gint64 local) {
  return format_date(local, "%-d");
}

static char *name_weekday(gint64 local) {
  return format_date(local, "%a %-d");
}

static const Step DAYS = {RS_DAY, 0, rs_when_day};
static const Step MONTHS = {0, 1, rs_when_month};
static const Step YEARS = {0, 12, name_year};

static const Step STEPS[] = {
    {RS_MINUTE, 0, rs_when_time, 4.5},
    {5 * RS_MINUTE, 0, rs_when_time, 4.5},
    {15 * RS_MINUTE, 0, rs_when_time, 4.5},
    {30 * RS_MINUTE, 0, rs_when_time, 4.5},
    {RS_HOUR, 0, rs_when_time, 4.2},
    {2 * RS_HOUR, 0, rs_when_time, 4.2},
    {3 * RS_HOUR, 0, rs_when_time, 4.2},
    {6 * RS_HOUR, 0, rs_when_time, 4.2},
    {12 * RS_HOUR, 0, rs_when_time, 4.5},
    {RS_DAY, 0, name_weekday, 3.8},
    {RS_DAY, 0, name_day, 1.6},
    {WEEK, 0, name_day, 1.8},
    {0, 1, name_month, 2.6},
    {0, 3, name_month, 2.6},
    {0, 12, name_year, 3},
    {0, 60, name_year, 3},
    {0, 240, name_year, 3},
    {0, 1200, name_year, 3},
    {0, 12000, name_year, 3},
};

static gint64 length_of(const Step *step) {
  return step->seconds + step->months * MEAN_MONTH;
}

static const Step *choose_step(double seconds_per_line, gboolean only_days) {
  const Step *step = STEPS;
  while (step < &STEPS[G_N_ELEMENTS(STEPS) - 1] &&
         ((double)length_of(step) < step->room * seconds_per_line ||
          (only_days && length_of(step) < RS_DAY)))
    step++;
  return step;
}

/* NULL for years, which need nothing above them. */
static const Step *step_above(const Step *step) {
  if (step->months)
    return step->months < 12 ? &YEARS : NULL;
  return step->seconds < RS_DAY ? &DAYS : &MONTHS;
}

/* The tick at or before `local`, or the one `ahead` of that. */
static gint64 find_tick(const Step *step, gint64 local, int ahead) {
  if (step->seconds)
    return rs_floor_to(local - FIRST_MONDAY, step->seconds) + FIRST_MONDAY + ahead * step->seconds;
  int month = rs_month_of_day(rs_day_of(local));
  return rs_first_day_of_month(month - month % step->months + ahead * step->months) * RS_DAY;
}

static RsPeriod get_local_period(const RsTimeline *timeline) {
  return (RsPeriod){MAX(timeline->period.from + timeline->offset, RS_FIRST_DAY * RS_DAY),
                    MIN(timeline->period.to + timeline->offset, (RS_LAST_DAY + 1) * RS_DAY)};
}

static double get_x(const RsTimeline *timeline, RsBox box, gint64 local) {
  return rs_pen_get_x(timeline, box, local - timeline->offset);
}

static void shade_weekends(const RsTimeline *timeline, cairo_t *cr, RsBox box) {
  RsPeriod local = get_local_period(timeline);
  for (gint64 monday = rs_floor_to(local.from - FIRST_MONDAY, WEEK) + FIRST_MONDAY;
       monday < local.to; monday += WEEK) {
    double left = get_x(timeline, box, monday + 5 * RS_DAY);
    double right = get_x(timeline, box, monday + WEEK);
    rs_pen_fill(cr, (RsBox){left, box.y, right - left, box.height}, timeline->palette->weekend);
  }
}

/* A heading stays in sight while any of its time is. */
static void draw_ticks(const RsTimeline *timeline, cairo_t *cr, RsBox box, const Step *step,
                       gboolean headings) {
  RsPeriod local = get_local_period(timeline);
  double line = rs_pen_get_line(timeline);
  double pad = line / 4;
  for (gint64 tick = find_tick(step, local.from, 0); tick < local.to;) {
    gint64 next = find_tick(step, tick, 1);
    double left = get_x(timeline, box, tick);
    double right = MIN(get_x(timeline, box, next), box.x + box.width);
    rs_pen_fill(cr, (RsBox){left, box.y, 1, box.height}, timeline->palette->grid);
    if (headings)
      left = MAX(left, box.x);
    g_autofree char *name = step->name(tick);
    if (left >= box.x && rs_pen_set_text(timeline, name, headings, -1) + pad <= right - left)
      rs_pen_show_text(timeline, cr, left + pad, box.y + pad / 2,
                       headings ? timeline->palette->text : timeline->palette->faint_text);
    tick = next;
  }
}

double rs_timeline_get_axis_height(const RsTimeline *timeline) {
  return (int)(2.5 * rs_pen_get_line(timeline));
}

void rs_timeline_draw_axis(const RsTimeline *timeline, cairo_t *cr, RsBox box) {
  double height = rs_timeline_get_axis_height(timeline);
  double seconds = (double)(timeline->period.to - timeline->period.from);
  const Step *step =
      choose_step(seconds * rs_pen_get_line(timeline) / MAX(box.width, 1), timeline->only_days);
  double half = (int)(height / 2);
  RsBox lower = {box.x, box.y + half, box.width, box.height - half};

  rs_pen_clip(cr, box);
  if (step->seconds && step->seconds <= RS_DAY)
    shade_weekends(timeline, cr, (RsBox){box.x, box.y + height, box.width, box.height - height});
  if (step_above(step))
    draw_ticks(timeline, cr, box, step_above(step), TRUE);
  draw_ticks(timeline, cr, lower, step, FALSE);
  rs_pen_fill(cr, (RsBox){box.x, box.y + height - 1, box.width, 1}, timeline->palette->grid);
  cairo_restore(cr);
}
