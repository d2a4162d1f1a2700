#include "base/words.h"
#include "booking/when.h"
#include "draw/lanes.h"
#include "draw/pen.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In lines of text. */
#define MIN_LABEL 1.6
#define MAX_INITIALS 3

static void trace_rounded(cairo_t *cr, RsBox box, double radius) {
  double right = box.x + box.width - radius;
  double bottom = box.y + box.height - radius;
  cairo_new_sub_path(cr);
  cairo_arc(cr, right, box.y + radius, radius, -G_PI_2, 0);
  cairo_arc(cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc(cr, box.x + radius, bottom, radius, G_PI_2, G_PI);
  cairo_arc(cr, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

static void draw_body(const RsLanes *lanes, cairo_t *cr, const RsBar *bar, RsBox box) {
  const RsPalette *palette = lanes->timeline->palette;
  gboolean chosen = bar->position == lanes->timeline->chosen;
  RsColour fill = bar->in_conflict ? palette->conflict : palette->bar;
  RsColour edge = bar->in_conflict ? palette->conflict_edge : palette->bar_edge;
  if (bar->accepted) {
    fill = palette->accepted;
    edge = palette->accepted_edge;
  }
  double border = chosen ? 2 : 1;
  RsBox inner = {box.x + border, box.y + border, box.width - 2 * border, box.height - 2 * border};

  /* Small bars come in hundreds, and plain rectangles are many times quicker. */
  if (box.width < 2 * lanes->line || box.height < lanes->line) {
    rs_pen_fill(cr, box, chosen ? palette->chosen : edge);
    if (inner.width > 0 && inner.height > 0)
      rs_pen_fill(cr, inner, fill);
    return;
  }
  trace_rounded(
      cr, (RsBox){box.x + border / 2, box.y + border / 2, box.width - border, box.height - border},
      lanes->line / 4);
  rs_pen_set_colour(cr, fill);
  cairo_fill_preserve(cr);
  rs_pen_set_colour(cr, chosen ? palette->chosen : edge);
  cairo_set_line_width(cr, border);
  cairo_stroke(cr);
}

/* A week leaves a lesson room for a few letters, which is how schools write them anyway. */
static void draw_initials(const RsLanes *lanes, cairo_t *cr, const RsBar *bar, RsBox box) {
  for (glong length = MIN(g_utf8_strlen(bar->label, -1), MAX_INITIALS); length > 0; length--) {
    g_autofree char *initials = g_utf8_substring(bar->label, 0, length);
    double width = rs_pen_set_text(lanes->timeline, initials, FALSE, -1);
    if (width <= box.width - 3) {
      rs_pen_show_text(lanes->timeline, cr, round(box.x + (box.width - width) / 2),
                       round(box.y + (box.height - lanes->line) / 2),
                       lanes->timeline->palette->text);
      return;
    }
    if (length == 2)
      return;
  }
}

static void draw_label(const RsLanes *lanes, cairo_t *cr, const RsBar *bar, RsBox box) {
  const RsTimeline *timeline = lanes->timeline;
  double pad = round(lanes->line / 3);
  double left = MAX(box.x, lanes->box.x) + pad;
  double width = MIN(box.x + box.width, lanes->box.x + lanes->box.width) - pad / 2 - left;
  if (box.height < 0.8 * lanes->line)
    return;
  if (width < MIN_LABEL * lanes->line) {
    if (!rs_time_shape_is_plain(timeline->shape))
      draw_initials(lanes, cr, bar, box);
    return;
  }
  int n_lines = box.height >= 2 * lanes->line + 2 ? 2 : 1;
  double top = round(box.y + (box.height - n_lines * lanes->line) / 2);

  /* Translators: %s is a guest's name, on a booking. */
  g_autofree char *marked = bar->accepted    ? g_strdup_printf(_("%s (accepted)"), bar->label)
                            : bar->duplicate ? g_strdup_printf(_("%s (duplicate)"), bar->label)
                                             : NULL;
  rs_pen_set_text(timeline, marked ? marked : bar->label, bar->in_conflict, width);
  rs_pen_show_text(timeline, cr, left, top, timeline->palette->text);
  if (n_lines == 1 || width < 2 * MIN_LABEL * lanes->line)
    return;
  RsBooking booking = rs_bar_get_times(bar);
  g_autofree char *times = rs_when_times(&booking);
  if (rs_pen_set_text(timeline, times, FALSE, -1) > width) {
    if (bar->flags & RS_BOOKING_PERIODS)
      return;
    gboolean has_time = !(bar->flags & RS_BOOKING_WHOLE_DAYS) && bar->end - bar->start < RS_DAY;
    g_autofree char *brief = has_time ? rs_when_time(bar->start + bar->start_offset)
                                      : rs_when_length(bar->end - bar->start, bar->flags);
    rs_pen_set_text(timeline, brief, FALSE, width);
  }
  rs_pen_show_text(timeline, cr, left, top + lanes->line, timeline->palette->text);
}

/* Returns how many bars are left out. */
static guint draw_bars(const RsLanes *lanes, cairo_t *cr,
                       void (*draw)(const RsLanes *, cairo_t *, const RsBar *, RsBox)) {
  guint left_out = 0;
  for (guint i = 0; i < lanes->schedule->bars->len; i++) {
    const RsBar *bar = &g_array_index(lanes->schedule->bars, RsBar, i);
    RsBox box;
    if (rs_lanes_place(lanes, bar, &box))
      draw(lanes, cr, bar, box);
    else
      left_out++;
  }
  return left_out;
}

static void draw_overlaps(const RsLanes *lanes, cairo_t *cr) {
  const GArray *overlaps = lanes->schedule->overlaps;
  double bottom = lanes->top + lanes->n_lanes * lanes->height + 1;
  for (guint i = 0; i < overlaps->len; i++) {
    RsPeriod overlap = g_array_index(overlaps, RsPeriod, i);
    double left = rs_pen_get_x(lanes->timeline, lanes->box, overlap.from);
    double right = rs_pen_get_x(lanes->timeline, lanes->box, overlap.to);
    cairo_rectangle(cr, left, lanes->box.y, MAX(right - left, RS_MIN_BAR_WIDTH),
                    bottom - lanes->box.y);
  }
  if (overlaps->len)
    rs_pen_hatch(cr, lanes->box, lanes->timeline->palette->overlap);
}

static void draw_note(const RsLanes *lanes, cairo_t *cr, const char *note, double top) {
  double pad = lanes->line / 3;
  rs_pen_set_text(lanes->timeline, note, FALSE, MAX(lanes->box.width - 2 * pad, 0));
  rs_pen_show_text(lanes->timeline, cr, lanes->box.x + pad, top,
                   lanes->timeline->palette->faint_text);
}

/* Its length is known only if bookings stand on both sides of it. */
static void draw_free_stretch(const RsLanes *lanes, cairo_t *cr, RsPeriod stretch, gboolean whole) {
  const RsTimeline *timeline = lanes->timeline;
  double pad = round(lanes->line / 3);
  double left = MAX(rs_pen_get_x(timeline, lanes->box, stretch.from), lanes->box.x) + pad;
  double right =
      MIN(rs_pen_get_x(timeline, lanes->box, stretch.to), lanes->box.x + lanes->box.width) - pad;
  if (right - left < MIN_LABEL * lanes->line || lanes->full_height < lanes->line)
    return;
  gboolean in_lessons = timeline->shape && timeline->shape->in_lessons;
  whole &= !in_lessons ||
           rs_day_of(stretch.from + timeline->offset) == rs_day_of(stretch.to + timeline->offset);
  g_autofree char *length =
      whole ? rs_when_length(stretch.to - stretch.from, in_lessons ? RS_BOOKING_PERIODS : 0) : NULL;
  /* Translators: a length of time. */
  g_autofree char *text = whole ? g_strdup_printf(_("Free for %s"), length) : NULL;
  double width = text ? rs_pen_set_text(timeline, text, FALSE, -1) : G_MAXDOUBLE;
  if (width > right - left - pad)
    width = rs_pen_set_text(timeline, _("Free"), FALSE, -1);
  if (width > right - left - pad)
    return;
  double height = lanes->full_height - 3;
  trace_rounded(cr, (RsBox){left, lanes->top, right - left, height}, lanes->line / 4);
  rs_pen_set_colour(cr, timeline->palette->free_time);
  cairo_fill(cr);
  rs_pen_show_text(timeline, cr, round((left + right - width) / 2),
                   round(lanes->top + (height - lanes->line) / 2), timeline->palette->free_text);
}

static void draw_free_time(const RsLanes *lanes, cairo_t *cr) {
  const RsSchedule *schedule = lanes->schedule;
  gint64 from = schedule->period.from;
  for (guint i = 0; i < schedule->bars->len; i++) {
    const RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    if (bar->start > from)
      draw_free_stretch(lanes, cr, (RsPeriod){from, bar->start}, from > schedule->period.from);
    from = MAX(from, bar->end);
  }
  draw_free_stretch(lanes, cr, (RsPeriod){from, schedule->period.to}, FALSE);
}

static void draw_lanes(const RsLanes *lanes, cairo_t *cr) {
  if (lanes->timeline->marks_free_time && !lanes->schedule->more_running)
    draw_free_time(lanes, cr);
  guint left_out = draw_bars(lanes, cr, draw_body);
  draw_overlaps(lanes, cr);
  draw_bars(lanes, cr, draw_label);
  if (!lanes->has_note)
    return;
  g_autofree char *note =
      lanes->schedule->more_running
          ? g_strdup(_("Many more bookings run at this time than can be drawn"))
          : rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s more booking does not fit here",
                                         "%s more bookings do not fit here", left_out),
                             left_out);
  draw_note(lanes, cr, note, lanes->top + lanes->n_lanes * lanes->height + 1);
}

/* A column for each bucket, with the part that is in conflict at its foot. */
static void draw_density(const RsLanes *lanes, cairo_t *cr) {
  const RsSchedule *schedule = lanes->schedule;
  const RsPalette *palette = lanes->timeline->palette;
  guint64 most = 1;
  for (guint i = 0; i < RS_SCHEDULE_BUCKETS; i++)
    most = MAX(most, schedule->buckets[i].bookings);
  double bottom = lanes->box.y + lanes->box.height - 2;
  double scale = MAX(bottom - lanes->top - lanes->line, 1) / (double)most;
  gint64 length = schedule->period.to - schedule->period.from;

  for (guint i = 0; i < RS_SCHEDULE_BUCKETS; i++) {
    gint64 from = schedule->period.from + length * i / RS_SCHEDULE_BUCKETS;
    gint64 to = schedule->period.from + length * (i + 1) / RS_SCHEDULE_BUCKETS;
    double left = rs_pen_get_x(lanes->timeline, lanes->box, from);
    double width = MAX(rs_pen_get_x(lanes->timeline, lanes->box, to) - left - 1, 1);
    double all = ceil((double)schedule->buckets[i].bookings * scale);
    double bad = ceil((double)schedule->buckets[i].in_conflict * scale);
    rs_pen_fill(cr, (RsBox){left, bottom - all, width, all}, palette->bar);
    rs_pen_fill(cr, (RsBox){left, bottom - all, width, MIN(all, 1)}, palette->bar_edge);
    rs_pen_fill(cr, (RsBox){left, bottom - bad, width, bad}, palette->conflict_edge);
  }
  g_autofree char *note =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s booking: zoom in to see it",
                                   "%s bookings: zoom in to see them", schedule->n_starting),
                       schedule->n_starting);
  draw_note(lanes, cr, note, lanes->top - 2);
}

void rs_timeline_draw_schedule(const RsTimeline *timeline, cairo_t *cr, const RsSchedule *schedule,
                               RsBox box) {
  RsLanes lanes = rs_lanes_lay_out(timeline, schedule, box);
  rs_pen_clip(cr, box);
  if (schedule->crowded)
    draw_density(&lanes, cr);
  else
    draw_lanes(&lanes, cr);
  cairo_restore(cr);
}

static gboolean has_only_whole_days(const RsSchedule *schedule) {
  guint flags = schedule->bars->len ? RS_BOOKING_WHOLE_DAYS : 0;
  for (guint i = 0; i < schedule->bars->len; i++)
    flags &= g_array_index(schedule->bars, RsBar, i).flags;
  return flags != 0;
}

void rs_timeline_draw(const RsTimeline *timeline, cairo_t *cr, const RsSchedule *schedule,
                      RsBox box) {
  double axis = rs_timeline_get_axis_height(timeline);
  RsTimeline for_axis = *timeline;
  for_axis.only_days |= has_only_whole_days(schedule);
  rs_timeline_draw_axis(&for_axis, cr, box);
  rs_timeline_draw_schedule(timeline, cr, schedule,
                            (RsBox){box.x, box.y + axis, box.width, box.height - axis});
}
