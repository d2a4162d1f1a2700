#include "table/writing/xlsx/table-writer.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

#define HEADER_COLOUR 0xFFFFFF
#define HEADER_FILL 0x1C3F66
#define BAND_FILL 0xE6EEF8
/* Many files with unlike columns make a table that is wide, and nearly all empty. */
#define MAX_SHADED_BLANKS 100
#define MAX_WIDTH 60
#define FILTER_BUTTON_WIDTH 3
#define LINES_BETWEEN_CHECKS 256
/* Excel has room for little more. */
#define MAX_PATTERNS 200

struct RsTableWriter {
  RsWorkbookWriter *workbook;
  RsTableLayout layout;
  RsProgress *progress;

  RsSheetWriter *sheet;
  guint n_sheets, n_rows, column;
  GArray *widths; /* of guint, in characters, for each column of the sheet */

  gboolean shaded;
  guint64 band;
  guint header, text[2], count[2]; /* styles */
  GHashTable *values[2];           /* styles by their pattern */
};

static guint add_style(const RsTableWriter *table, const char *pattern, RsAlign align,
                       gboolean shaded) {
  return rs_workbook_writer_add_style(
      table->workbook, &(RsCellLook){pattern, align, .fill = shaded ? BAND_FILL : 0});
}

/* 0 once there are too many. */
static guint get_value_style(const RsTableWriter *table, const char *pattern) {
  GHashTable *styles = table->values[table->shaded];
  guint style = GPOINTER_TO_UINT(g_hash_table_lookup(styles, pattern));
  if (style || g_hash_table_size(styles) == MAX_PATTERNS)
    return style;
  style = add_style(table, pattern, table->layout.value_align, table->shaded);
  g_hash_table_insert(styles, g_strdup(pattern), GUINT_TO_POINTER(style));
  return style;
}

static void widen(const RsTableWriter *table, guint column, RsSpan text, guint extra) {
  if (column >= table->widths->len)
    g_array_set_size(table->widths, column + 1);
  guint *widest = &g_array_index(table->widths, guint, column);
  if (text.length + extra <= *widest)
    return;
  guint width = extra;
  const char *end = text.data + text.length;
  for (const char *at = text.data; at < end && width < MAX_WIDTH; at = g_utf8_next_char(at))
    width += (guchar)*at >= 0x80 && g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
  *widest = MAX(*widest, width);
}

void rs_table_writer_put(RsTableWriter *table, RsSpan text, const RsValue *value) {
  guint column = table->column++, style = value ? get_value_style(table, value->pattern) : 0;
  widen(table, column, text, 0);
  if (style) {
    widen(table, column, rs_span_of(value->pattern), 0);
    rs_sheet_writer_put_number(table->sheet, column, value->number, style);
  } else if (text.length || (table->shaded && column < MAX_SHADED_BLANKS)) {
    rs_sheet_writer_put_text(table->sheet, column, text, table->text[table->shaded]);
  }
}

void rs_table_writer_put_count(RsTableWriter *table, guint64 count) {
  char digits[RS_XLSX_WORD_MAX];
  widen(table, table->column, (RsSpan){digits, (gsize)(rs_xlsx_put_count(digits, count) - digits)},
        0);
  rs_sheet_writer_put_number(table->sheet, table->column++, (double)count,
                             table->count[table->shaded]);
}

/* A cell has no zone, so an offset is shown by its format. */
void rs_table_writer_put_moment(RsTableWriter *table, const RsMoment *moment) {
  char space[RS_MOMENT_TEXT_MAX];
  RsSpan text = {space, (gsize)(rs_moment_format(moment, space) - space)};
  if (moment->flags & (RS_MOMENT_IS_UNDATED | RS_MOMENT_IS_LESSON)) {
    rs_table_writer_put(table, text, NULL);
    return;
  }
  RsValue value;
  gboolean is_value = rs_value_of_moment(moment, &value);
  gsize length = strlen(value.pattern);
  if (text.length > length)
    g_snprintf(value.pattern + length, sizeof value.pattern - length, "\"%.*s\"",
               (int)(text.length - length), text.data + length);
  rs_table_writer_put(table, text, is_value ? &value : NULL);
}

static void end_sheet(RsTableWriter *table) {
  for (guint i = 0; i < table->widths->len; i++)
    rs_sheet_writer_set_width(table->sheet, i, 1.1 * g_array_index(table->widths, guint, i) + 1);
  g_array_set_size(table->widths, 0);
}

static void begin_sheet(RsTableWriter *table) {
  const RsTableLayout *layout = &table->layout;
  end_sheet(table);
  table->sheet = rs_workbook_writer_add_sheet(table->workbook, layout->title, ++table->n_sheets,
                                              RS_SHEET_TABLE);
  table->n_rows = 1;
  rs_sheet_writer_add_row(table->sheet, 0);
  for (guint i = 0; i < layout->n_names; i++) {
    widen(table, i, layout->names[i], FILTER_BUTTON_WIDTH);
    rs_sheet_writer_put_text(table->sheet, i, layout->names[i], table->header);
  }
}

static gboolean check_width(guint n_columns, GError **error) {
  return n_columns <= RS_XLSX_MAX_COLUMNS ||
         rs_fail(error, RS_ERROR_LIMIT,
                 _("The table has more than 16,384 columns, which is the most that a workbook can "
                   "hold. Save it as CSV."));
}

gboolean rs_table_writer_add_row(RsTableWriter *table, guint n_cells, guint64 band,
                                 GError **error) {
  if (!check_width(n_cells, error))
    return FALSE;
  if (table->n_rows == table->layout.max_rows)
    begin_sheet(table);
  table->shaded = table->n_rows > 1 && table->shaded != (band != table->band);
  table->band = band;
  table->column = 0;
  rs_sheet_writer_add_row(table->sheet, 0);
  return ++table->n_rows % LINES_BETWEEN_CHECKS != 0 ||
         (rs_workbook_writer_check(table->workbook, error) &&
          rs_progress_check(table->progress, error));
}

RsTableWriter *rs_table_writer_new(RsWorkbookWriter *workbook, const RsTableLayout *layout,
                                   RsProgress *progress, GError **error) {
  if (!check_width(layout->n_names, error))
    return NULL;
  RsTableWriter *table = g_new(RsTableWriter, 1);
  *table = (RsTableWriter){workbook, *layout, progress};
  table->widths = g_array_new(FALSE, TRUE, sizeof(guint));
  for (int shaded = 0; shaded < 2; shaded++) {
    table->values[shaded] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    table->text[shaded] = add_style(table, "@", RS_ALIGN_LEFT, shaded);
    table->count[shaded] = add_style(table, "0", RS_ALIGN_LEFT, shaded);
  }
  table->header = rs_workbook_writer_add_style(
      workbook, &(RsCellLook){"@", RS_ALIGN_LEFT, .is_bold = TRUE, .colour = HEADER_COLOUR,
                              .fill = HEADER_FILL});
  begin_sheet(table);
  return table;
}

void rs_table_writer_free(RsTableWriter *table) {
  end_sheet(table);
  g_array_unref(table->widths);
  g_hash_table_unref(table->values[0]);
  g_hash_table_unref(table->values[1]);
  g_free(table);
}
