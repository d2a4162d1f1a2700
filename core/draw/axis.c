/* The axis has two lines: ticks below, and above them the days, months or years that they are in.
 * With no dates there are only days and weeks. */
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
  double room;         /* that a tick's name needs, in lines of text */
  NameFunc short_name; /* may be NULL */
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

static char *name_lesson(gint64 local) {
  return g_strdup_printf("%d", (int)((local - rs_floor_to(local, RS_DAY)) / RS_LESSON_SECONDS));
}

static char *name_undated_weekday(gint64 local) {
  return rs_when_weekdays(1 << rs_day_get_weekday(rs_day_of(local)));
}

static char *name_week_number(gint64 local) {
  guint week = rs_undated_from_day(MAX(rs_day_of(local), RS_UNDATED_MONDAY)).week;
  return week ? g_strdup_printf("%u", week) : g_strdup("");
}

static const Step LESSONS = {RS_LESSON_SECONDS, 0, rs_when_lesson, 0.9, name_lesson};
static const Step UNDATED_DAYS = {RS_DAY, 0, name_undated_weekday, 2.2};
static const Step UNDATED_WEEKS = {WEEK, 0, rs_when_week, 0, name_week_number};

static const Step DAYS = {RS_DAY, 0, rs_when_day, 0, rs_when_short_day};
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

static gboolean is_undated(const RsTimeline *timeline) {
  return timeline->shape && timeline->shape->is_undated;
}

static gboolean fits(const RsTimeline *timeline, const Step *step, double seconds_per_line) {
  gint64 length = length_of(step);
  if (length >= RS_DAY)
    length = rs_timeline_squeeze(timeline, length) - rs_timeline_squeeze(timeline, 0);
  return (double)length >= step->room * seconds_per_line;
}

static const Step *choose_step(const RsTimeline *timeline, double seconds_per_line) {
  gboolean in_lessons = timeline->shape && timeline->shape->in_lessons;
  if (in_lessons && fits(timeline, &LESSONS, seconds_per_line))
    return &LESSONS;
  /* Of a short day, longer ones would leave a single tick. */
  gint64 longest_hours = rs_time_shape_is_plain(timeline->shape) ? RS_DAY : 4 * RS_HOUR;
  gint64 longest = timeline->only_days || in_lessons ? 0 : longest_hours;
  const Step *step = STEPS;
  while (step < &STEPS[G_N_ELEMENTS(STEPS) - 1] &&
         (!fits(timeline, step, seconds_per_line) ||
          (length_of(step) > longest && length_of(step) < RS_DAY)))
    step++;
  if (!is_undated(timeline) || length_of(step) < RS_DAY)
    return step;
  return fits(timeline, &UNDATED_DAYS, seconds_per_line) ? &UNDATED_DAYS : &UNDATED_WEEKS;
}

/* NULL for years and undated weeks, which need nothing above them. */
static const Step *step_above(const Step *step) {
  if (step == &UNDATED_DAYS || step == &UNDATED_WEEKS)
    return step == &UNDATED_DAYS ? &UNDATED_WEEKS : NULL;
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
  RsPeriod all = rs_timeline_get_bounds(timeline);
  return (RsPeriod){MAX(timeline->period.from + timeline->offset, all.from),
                    MIN(timeline->period.to + timeline->offset, all.to)};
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

/* Returns whether a name fits. */
static gboolean set_name(const RsTimeline *timeline, const Step *step, gint64 tick, gboolean bold,
                         double width) {
  const NameFunc ways[] = {step->name, step->short_name};
  for (guint i = 0; i < G_N_ELEMENTS(ways) && ways[i]; i++) {
    g_autofree char *name = ways[i](tick);
    if (bold || step == &UNDATED_WEEKS)
      name = rs_time_shape_add_term(i ? NULL : timeline->shape, rs_day_of(tick), name);
    if (rs_pen_set_text(timeline, name, bold, -1) <= width)
      return TRUE;
  }
  return FALSE;
}

/* So that the days stand apart. */
static void shade_nights(const RsTimeline *timeline, cairo_t *cr, RsBox box) {
  RsPeriod local = get_local_period(timeline), hours = timeline->shape->hours;
  for (gint64 midnight = rs_floor_to(local.from, RS_DAY); midnight < local.to + RS_DAY;
       midnight += RS_DAY) {
    double left = get_x(timeline, box, midnight - RS_DAY + hours.to);
    double right = get_x(timeline, box, midnight + hours.from);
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
    if (length_of(step) >= RS_DAY || rs_timeline_is_used_hour(timeline, tick)) {
      rs_pen_fill(cr, (RsBox){left, box.y, 1, box.height}, timeline->palette->grid);
      left = headings ? MAX(left, box.x) : left;
      if (left >= box.x && set_name(timeline, step, tick, headings, right - left - pad))
        rs_pen_show_text(timeline, cr, left + pad, box.y + pad / 2,
                         headings ? timeline->palette->text : timeline->palette->faint_text);
    }
    tick = next;
  }
}

double rs_timeline_get_axis_height(const RsTimeline *timeline) {
  return (int)(2.5 * rs_pen_get_line(timeline));
}

void rs_timeline_draw_axis(const RsTimeline *timeline, cairo_t *cr, RsBox box) {
  double height = rs_timeline_get_axis_height(timeline);
  double seconds = (double)rs_timeline_get_length(timeline);
  const Step *step = choose_step(timeline, seconds * rs_pen_get_line(timeline) / MAX(box.width, 1));
  double half = (int)(height / 2);
  RsBox lower = {box.x, box.y + half, box.width, box.height - half};

  rs_pen_clip(cr, box);
  RsBox body = {box.x, box.y + height, box.width, box.height - height};
  gboolean has_days = !is_undated(timeline) || timeline->shape->first_day != RS_UNDATED_ONE_DAY;
  if (has_days && step->seconds && step->seconds <= RS_DAY)
    shade_weekends(timeline, cr, body);
  if (rs_timeline_has_short_nights(timeline) && step->seconds && step->seconds <= RS_DAY)
    shade_nights(timeline, cr, body);
  if (has_days && step_above(step))
    draw_ticks(timeline, cr, box, step_above(step), TRUE);
  draw_ticks(timeline, cr, lower, step, FALSE);
  rs_pen_fill(cr, (RsBox){box.x, box.y + height - 1, box.width, 1}, timeline->palette->grid);
  cairo_restore(cr);
}
