#include "export/handouts/week-page.h"

#include "booking/when.h"
#include "draw/pen.h"
#include "export/paper.h"

#define MARGIN 44
#define TITLE_SIZE 24
#define TEXT_SIZE 12
#define LEAST_TEXT_SIZE 7
#define TITLE_HEIGHT 44
#define DAYS_HEIGHT 24
#define HOURS_WIDTH 66
#define PAD 4
#define WORKING_DAYS 5
#define LEAST_LESSONS 6

typedef struct {
  const RsWeekPage *page;
  const RsWeek *week;
  cairo_t *cr;
  const RsPalette *palette;
  RsBox body;
  guint first_weekday, n_days;
  RsPeriod hours;
  gint64 step;
} Grid;

static void set_text(const Grid *grid, const char *text, double size, gboolean bold, double width,
                     PangoAlignment alignment) {
  PangoLayout *layout = grid->page->layout;
  rs_paper_set_font(layout, size, bold);
  pango_layout_set_alignment(layout, alignment);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height(layout, -1);
  pango_layout_set_width(layout, pango_units_from_double(MAX(width, 1)));
  pango_layout_set_text(layout, text, -1);
  rs_paper_set_attributes(layout, 0);
}

static void show_text(const Grid *grid, double x, double y, RsColour colour) {
  rs_pen_set_colour(grid->cr, colour);
  cairo_move_to(grid->cr, x, y);
  pango_cairo_show_layout(grid->cr, grid->page->layout);
  cairo_new_path(grid->cr);
}

static double get_y(const Grid *grid, gint64 second) {
  second = CLAMP(second, grid->hours.from, grid->hours.to);
  return grid->body.y + grid->body.height * (double)(second - grid->hours.from) /
                            (double)(grid->hours.to - grid->hours.from);
}

static gboolean has_no_days(const Grid *grid) {
  return grid->page->shape->is_undated && grid->page->shape->first_day == RS_UNDATED_ONE_DAY;
}

/* All pages of a school have the same hours, so that they can hang side by side. */
static void choose_extent(Grid *grid) {
  const RsTimeShape *shape = grid->page->shape;
  RsPeriod used = shape->hours.to ? shape->hours : grid->week->hours;
  RsPeriod least = {9 * RS_HOUR, 17 * RS_HOUR};
  grid->step = RS_HOUR;
  if (shape->in_lessons) {
    grid->step = RS_LESSON_SECONDS;
    least = (RsPeriod){RS_LESSON_SECONDS, (LEAST_LESSONS + 1) * RS_LESSON_SECONDS};
  }
  if (grid->week->hours.to)
    used = (RsPeriod){MIN(used.from, grid->week->hours.from), MAX(used.to, grid->week->hours.to)};
  if (!used.to)
    used = least;
  grid->hours = (RsPeriod){rs_floor_to(MIN(used.from, least.from), grid->step),
                           rs_floor_to(MAX(used.to, least.to) + grid->step - 1, grid->step)};
  grid->n_days = WORKING_DAYS;
  for (guint i = 0; i < grid->week->entries->len; i++)
    grid->n_days = MAX(grid->n_days, ((RsWeekEntry *)grid->week->entries->pdata[i])->weekday + 1);
  if (has_no_days(grid)) {
    grid->first_weekday = rs_day_get_weekday(RS_UNDATED_ONE_DAY);
    grid->n_days = 1;
  }
}

static char *name_column(const Grid *grid, guint weekday) {
  gint32 first = grid->week->first_day;
  if (grid->week->n_weeks == 1 && !rs_day_is_undated(first))
    return rs_when_short_day((first - (gint32)rs_day_get_weekday(first) + (gint32)weekday) *
                             RS_DAY);
  return rs_when_day((RS_UNDATED_MONDAY + (gint32)weekday) * RS_DAY);
}

static void draw_frame(const Grid *grid) {
  RsBox body = grid->body;
  double day_width = body.width / grid->n_days;
  gboolean shows_hours = grid->week->hours.to || !grid->week->entries->len;
  for (gint64 second = grid->hours.from; second <= grid->hours.to; second += grid->step) {
    double y = get_y(grid, second);
    gboolean is_edge = second == grid->hours.from || second == grid->hours.to;
    if (shows_hours || is_edge)
      rs_pen_fill(grid->cr, (RsBox){MARGIN, y, body.width + HOURS_WIDTH, 0.75},
                  grid->palette->grid);
    if (!shows_hours || second == grid->hours.to)
      continue;
    g_autofree char *name =
        grid->page->shape->in_lessons ? rs_when_lesson(second) : rs_when_time(second);
    set_text(grid, name, TEXT_SIZE - 1, FALSE, HOURS_WIDTH - PAD, PANGO_ALIGN_LEFT);
    show_text(grid, MARGIN, y + PAD, grid->palette->faint_text);
  }
  for (guint day = 0; day <= grid->n_days; day++) {
    double x = body.x + day * day_width;
    rs_pen_fill(grid->cr, (RsBox){x, body.y, 0.75, body.height}, grid->palette->grid);
    if (day == grid->n_days || has_no_days(grid))
      continue;
    g_autofree char *name = name_column(grid, day);
    set_text(grid, name, TEXT_SIZE + 1, TRUE, day_width, PANGO_ALIGN_CENTER);
    show_text(grid, x, body.y - DAYS_HEIGHT + 2, grid->palette->text);
  }
}

static char *describe_entry(const Grid *grid, const RsWeekEntry *entry, const char *between) {
  RsBooking times = {.start = RS_UNDATED_MONDAY * RS_DAY + entry->hours.from,
                     .end = RS_UNDATED_MONDAY * RS_DAY + entry->hours.to,
                     .flags = entry->is_all_day ? RS_BOOKING_WHOLE_DAYS : 0};
  g_autofree char *hours = grid->page->shape->in_lessons ? NULL : rs_when_times(&times);
  g_autofree char *days = rs_week_describe_days(grid->week, entry, grid->page->shape->cycle);
  const char *const parts[] = {entry->place, days, hours, entry->people};
  GString *text = g_string_new(entry->title);
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i])
      g_string_append_printf(text, "%s%s", between, parts[i]);
  return g_string_free(text, FALSE);
}

static gboolean try_label(const Grid *grid, const RsWeekEntry *entry, const char *between,
                          double size, RsBox box) {
  PangoLayout *layout = grid->page->layout;
  g_autofree char *text = describe_entry(grid, entry, between);
  set_text(grid, text, size, FALSE, box.width, PANGO_ALIGN_LEFT);
  rs_paper_set_attributes(layout, (guint)strlen(entry->title));
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_NONE);
  int height = 0;
  pango_layout_get_pixel_size(layout, NULL, &height);
  return height <= box.height;
}

/* As large as it fits whole: a line to each fact, or else all run together. */
static void draw_label(const Grid *grid, const RsWeekEntry *entry, RsBox box) {
  gboolean fits = FALSE;
  for (int size = TEXT_SIZE; !fits && size >= LEAST_TEXT_SIZE; size--)
    fits = try_label(grid, entry, "\n", size, box) ||
           (size < TEXT_SIZE - 1 && try_label(grid, entry, " · ", size, box));
  if (!fits) {
    pango_layout_set_ellipsize(grid->page->layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_height(grid->page->layout, pango_units_from_double(MAX(box.height, 1)));
  }
  show_text(grid, box.x, box.y, grid->palette->text);
}

static void draw_entry(const Grid *grid, const RsWeekEntry *entry) {
  double day_width = grid->body.width / grid->n_days, width = (day_width - 2) / entry->n_lanes;
  double top = get_y(grid, entry->hours.from);
  guint column = has_no_days(grid) ? 0 : entry->weekday;
  RsBox box = {grid->body.x + column * day_width + 2 + entry->lane * width, top + 2,
               MAX(width - 1.5, 0.5), MAX(get_y(grid, entry->hours.to) - top - 3, 1)};
  rs_pen_fill(grid->cr, box, grid->palette->bar);
  rs_pen_fill(grid->cr, (RsBox){box.x, box.y, MIN(2, box.width), box.height},
              grid->palette->bar_edge);
  if (box.width < 4 * PAD)
    return;
  double pad = box.height < 2 * TEXT_SIZE ? 0 : PAD / 2.0;
  rs_pen_clip(grid->cr, (RsBox){box.x, box.y, box.width, MAX(box.height, LEAST_TEXT_SIZE + 2)});
  draw_label(grid, entry,
             (RsBox){box.x + PAD + 1, box.y + pad, box.width - PAD - 3, box.height - pad});
  cairo_restore(grid->cr);
}

void rs_week_page_draw(const RsWeekPage *page, cairo_t *cr, const RsWeek *week) {
  double top = MARGIN + TITLE_HEIGHT + DAYS_HEIGHT, width = page->width - 2 * MARGIN;
  Grid grid = {page,
               week,
               cr,
               rs_palette_get(FALSE),
               {MARGIN + HOURS_WIDTH, top, width - HOURS_WIDTH, page->height - MARGIN - top}};
  choose_extent(&grid);
  set_text(&grid, page->title, TITLE_SIZE, TRUE, 0.6 * width, PANGO_ALIGN_LEFT);
  show_text(&grid, MARGIN, MARGIN, grid.palette->text);
  set_text(&grid, page->subtitle, TEXT_SIZE + 2, FALSE, 0.39 * width, PANGO_ALIGN_RIGHT);
  show_text(&grid, MARGIN + 0.61 * width, MARGIN + 9, grid.palette->faint_text);
  g_autofree char *breaks = rs_week_describe_breaks(week);
  if (breaks) {
    set_text(&grid, breaks, TEXT_SIZE, FALSE, width, PANGO_ALIGN_LEFT);
    show_text(&grid, grid.body.x, page->height - MARGIN + PAD, grid.palette->text);
  }
  draw_frame(&grid);
  for (guint i = 0; i < week->entries->len; i++)
    draw_entry(&grid, week->entries->pdata[i]);
}
