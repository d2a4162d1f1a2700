#include "export/pages.h"

#include "base/words.h"
#include "draw/heat-map.h"
#include "draw/pen.h"
#include "export/paper.h"

#include <glib/gi18n-lib.h>

#define MARGIN 64
#define GUTTER 12
#define SMALL_TEXT 10
#define MAX_TEXT_LINES 12
#define TIMELINE_AXIS 35
#define TIMELINE_LANE 23
#define MAX_LANES 6
#define MAX_BARS 60

typedef struct {
  double from, to; /* parts of the page's width */
  gboolean bold, faint, to_the_right;
} Column;

typedef struct {
  double size, space_above, space_below;
  double rule; /* the thickness of a line below it */
  Column columns[RS_BLOCK_CELLS];
} Style;

static const Style STYLES[] = {
    [RS_BLOCK_TITLE] = {26, 0, 2, 0, {{0, 1, TRUE}}},
    [RS_BLOCK_HEADLINE] = {16, 0, 14, 0, {{0, 1}}},
    [RS_BLOCK_FACT] = {11.5, 0, 4, 0, {{0, 0.24, .faint = TRUE}, {0.24, 1}}},
    [RS_BLOCK_HEADING] = {17, 18, 4, 1.5, {{0, 1, TRUE}}},
    [RS_BLOCK_PROBLEM] = {11.5, 3, 3, 0.5, {{0, 0.24, .faint = TRUE}, {0.24, 1}}},
    [RS_BLOCK_NOTE] = {11.5, 4, 0, 0, {{0, 1, .faint = TRUE}}},
    [RS_BLOCK_PARAGRAPH] = {14, 14, 0, 0, {{0, 1}}},
    [RS_BLOCK_CONFLICT] = {12.5, 14, 4, 0, {{0, 0.78, TRUE}, {0.78, 1, FALSE, TRUE, TRUE}}},
    [RS_BLOCK_MEETINGS] = {SMALL_TEXT, 0, 5, 0, {{0, 1, .faint = TRUE}}},
    [RS_BLOCK_BOOKING] = {11.5, 3, 3, 0.5, {{0, 0.24}, {0.24, 0.78}, {0.78, 1, FALSE, TRUE, TRUE}}},
    [RS_BLOCK_STAY] = {11.5, 3, 3, 0.5, {{0, 0.48}, {0.48, 0.82}, {0.82, 1, FALSE, TRUE, TRUE}}},
    [RS_BLOCK_TIMELINE] = {SMALL_TEXT, 0, 3},
    [RS_BLOCK_HEAT_MAP] = {SMALL_TEXT, 3, 8},
};

typedef struct {
  RsBlockStyle style;
  const char *cells[RS_BLOCK_CELLS];
  const char *heading; /* that it stands under */
  guint64 room;
  RsPeriod period;
  gint32 offset;
  double height; /* without the space around it */
  const RsUsage *usage;
} Block;

struct RsPages {
  double width, height;
  const char *footer, *heading;
  GStringChunk *words;
  PangoLayout *layout;
  GArray *blocks;
  GArray *starts; /* each page's first block */
  double filled;  /* of the last page */
  guint bundle;   /* the first of the last blocks that stay together */
  gboolean keep_together;
};

RsPages *rs_pages_new(const char *footer) {
  RsPages *pages = g_new0(RsPages, 1);
  rs_paper_get_size(&pages->width, &pages->height);
  pages->words = g_string_chunk_new(64 * RS_KIB);
  pages->footer = g_string_chunk_insert(pages->words, footer);
  pages->layout = rs_paper_layout_new();
  pages->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
  pages->starts = g_array_new(FALSE, TRUE, sizeof(guint));
  g_array_set_size(pages->starts, 1);
  return pages;
}

void rs_pages_free(RsPages *pages) {
  g_string_chunk_free(pages->words);
  g_object_unref(pages->layout);
  g_array_unref(pages->blocks);
  g_array_unref(pages->starts);
  g_free(pages);
}

void rs_pages_empty(RsPages *pages) {
  g_array_set_size(pages->blocks, 0);
  g_array_set_size(pages->starts, 1);
  pages->heading = NULL;
  pages->filled = 0;
}

static double get_text_width(const RsPages *pages) {
  return (int)(pages->width - 2 * MARGIN);
}

static void set_font(const RsPages *pages, double size, const Column *column) {
  rs_paper_set_font(pages->layout, size, column->bold);
  pango_layout_set_alignment(pages->layout,
                             column->to_the_right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
}

/* Returns its height. */
static double lay_out(const RsPages *pages, const char *text, double size, const Column *column) {
  PangoLayout *layout = pages->layout;
  double width = (column->to - column->from) * get_text_width(pages) - (column->to < 1) * GUTTER;
  set_font(pages, size, column);
  rs_paper_set_attributes(layout, 0);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height(layout, -MAX_TEXT_LINES);
  pango_layout_set_width(layout, pango_units_from_double(width));
  pango_layout_set_text(layout, text, -1);
  int height = 0;
  pango_layout_get_pixel_size(layout, NULL, &height);
  return height;
}

static const Block *get_block(const RsPages *pages, guint index) {
  return &g_array_index(pages->blocks, Block, index);
}

static double get_full_height(const Block *block) {
  return STYLES[block->style].space_above + block->height + STYLES[block->style].space_below;
}

static void add_block(RsPages *pages, Block block) {
  guint index = pages->blocks->len;
  block.heading = pages->heading;
  g_array_append_val(pages->blocks, block);
  if (!pages->keep_together)
    pages->bundle = index;
  pages->keep_together = FALSE;
  pages->filled += get_full_height(&block);
  if (pages->filled <= pages->height - 2 * MARGIN)
    return;

  /* A bundle that has a page to itself and still does not fit is broken up. */
  if (pages->bundle == g_array_index(pages->starts, guint, pages->starts->len - 1))
    pages->bundle = index;
  g_array_append_val(pages->starts, pages->bundle);
  pages->filled = 0;
  for (guint i = pages->bundle; i <= index; i++)
    pages->filled += get_full_height(get_block(pages, i));
}

void rs_pages_add_text(RsPages *pages, RsBlockStyle style, const char *first, const char *second,
                       const char *third) {
  Block block = {style, {first, second, third}};
  for (guint i = 0; i < RS_BLOCK_CELLS && block.cells[i]; i++) {
    double height = lay_out(pages, block.cells[i], STYLES[style].size, &STYLES[style].columns[i]);
    block.height = MAX(block.height, height);
    block.cells[i] = g_string_chunk_insert(pages->words, block.cells[i]);
  }
  if (style == RS_BLOCK_HEADING)
    pages->heading = block.cells[0];
  add_block(pages, block);
}

void rs_pages_add_timeline(RsPages *pages, const RsGroup *group) {
  double lanes = (double)MIN(group->n_conflicts, MAX_LANES);
  add_block(pages, (Block){RS_BLOCK_TIMELINE, .room = group->room,
                           .period = rs_period_around(group->start, group->end),
                           .offset = group->start_offset,
                           .height = TIMELINE_AXIS + lanes * TIMELINE_LANE});
}

void rs_pages_add_heat_map(RsPages *pages, const RsUsage *usage) {
  add_block(pages, (Block){RS_BLOCK_HEAT_MAP,
                           .height = rs_heat_map_count_lines(usage) * 2.2 * SMALL_TEXT, usage});
}

void rs_pages_keep_together(RsPages *pages) {
  pages->keep_together = TRUE;
}

guint rs_pages_count(const RsPages *pages) {
  return pages->starts->len;
}

void rs_pages_get_size(const RsPages *pages, double *width, double *height) {
  *width = pages->width;
  *height = pages->height;
}

static void draw_text(const RsPages *pages, cairo_t *cr, const char *text, double size,
                      const Column *column, double top) {
  const RsPalette *palette = rs_palette_get(FALSE);
  lay_out(pages, text, size, column);
  rs_pen_set_colour(cr, column->faint ? palette->faint_text : palette->text);
  cairo_move_to(cr, MARGIN + column->from * get_text_width(pages), top);
  pango_cairo_show_layout(cr, pages->layout);
  cairo_new_path(cr);
}

static void draw_cells(const RsPages *pages, cairo_t *cr, const Block *block, double top) {
  const Style *style = &STYLES[block->style];
  const RsPalette *palette = rs_palette_get(FALSE);
  for (guint i = 0; i < RS_BLOCK_CELLS && block->cells[i]; i++)
    draw_text(pages, cr, block->cells[i], style->size, &style->columns[i], top);
  if (style->rule > 0)
    rs_pen_fill(cr,
                (RsBox){MARGIN, top + block->height + style->space_below - style->rule,
                        get_text_width(pages), style->rule},
                block->style == RS_BLOCK_HEADING ? palette->text : palette->grid);
}

static gboolean draw_timeline(const RsPages *pages, cairo_t *cr, const Block *block, double top,
                              RsViewReader *reader, GError **error) {
  g_autoptr(RsSchedule) schedule =
      rs_schedule_fetch(reader, block->room, block->period, MAX_BARS, error);
  if (!schedule)
    return FALSE;
  set_font(pages, SMALL_TEXT, &(Column){0});
  RsTimeline timeline = {pages->layout, rs_palette_get(FALSE), block->period, block->offset,
                         RS_NO_BAR};
  timeline.shape = rs_result_get_time_shape(rs_view_reader_get_result(reader));
  rs_timeline_draw(&timeline, cr, schedule,
                   (RsBox){MARGIN, top, get_text_width(pages), block->height});
  return TRUE;
}

static void draw_heat_map(const RsPages *pages, cairo_t *cr, const Block *block, double top) {
  set_font(pages, SMALL_TEXT, &(Column){0});
  rs_heat_map_draw(&(RsTimeline){pages->layout, rs_palette_get(FALSE)}, cr, block->usage,
                   (RsBox){MARGIN, top, get_text_width(pages), block->height});
}

static void draw_margins(const RsPages *pages, cairo_t *cr, guint page, const Block *first) {
  if (first->heading && first->style != RS_BLOCK_HEADING) {
    /* Translators: a room's name, at the top of a page. */
    g_autofree char *continued = g_strdup_printf(_("%s (continued)"), first->heading);
    draw_text(pages, cr, continued, SMALL_TEXT, &(Column){0, 1, TRUE, TRUE}, MARGIN - 26);
  }
  g_autofree char *number = g_strdup_printf(_("Page %1$u of %2$u"), page + 1, pages->starts->len);
  double top = pages->height - MARGIN + 14;
  draw_text(pages, cr, pages->footer, SMALL_TEXT, &(Column){0, 0.78, FALSE, TRUE}, top);
  draw_text(pages, cr, number, SMALL_TEXT, &(Column){0.78, 1, FALSE, TRUE, TRUE}, top);
}

gboolean rs_pages_draw(RsPages *pages, guint page, RsViewReader *reader, cairo_t *cr,
                       GError **error) {
  const guint *starts = &g_array_index(pages->starts, guint, page);
  guint end = page + 1 < pages->starts->len ? starts[1] : pages->blocks->len;
  double top = MARGIN - STYLES[get_block(pages, *starts)->style].space_above;
  for (guint i = *starts; i < end; i++) {
    const Block *block = get_block(pages, i);
    double inner_top = top + STYLES[block->style].space_above;
    if (block->style == RS_BLOCK_HEAT_MAP)
      draw_heat_map(pages, cr, block, inner_top);
    else if (block->style != RS_BLOCK_TIMELINE)
      draw_cells(pages, cr, block, inner_top);
    else if (!draw_timeline(pages, cr, block, inner_top, reader, error))
      return FALSE;
    top += get_full_height(block);
  }
  draw_margins(pages, cr, page, get_block(pages, *starts));
  return TRUE;
}
