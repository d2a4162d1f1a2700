#include "export/workbook/table.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

#define HEADER_FILL 0x1C3F66
#define BAND_FILL 0xE6EEF8
#define MAX_WIDTH 60
#define FILTER_BUTTON_WIDTH 3
#define LINES_BETWEEN_CHECKS 256
/* Excel has room for little more. */
#define MAX_PATTERNS 200

struct RsWorkbookTable {
  RsWorkbook *workbook;
  const RsSheet *list;
  const RsColumnTypes *types;
  RsProgress *progress;
  guint max_rows;

  lxw_worksheet *sheet;
  guint n_sheets, n_rows;
  GArray *widths; /* of guint, in characters, for each column of the sheet */

  gboolean shaded;
  guint64 band;
  lxw_format *header, *text[2], *count[2];
  GHashTable *values[2]; /* formats by their pattern */
};

static lxw_format *make_format(const RsWorkbookTable *table, const char *pattern, gboolean shaded) {
  lxw_format *format = rs_workbook_add_format(table->workbook);
  format_set_num_format(format, pattern);
  format_set_align(format, LXW_ALIGN_LEFT);
  if (shaded)
    format_set_bg_color(format, BAND_FILL);
  return format;
}

/* NULL once there are too many. */
static lxw_format *get_value_format(const RsWorkbookTable *table, const char *pattern) {
  GHashTable *formats = table->values[table->shaded];
  lxw_format *format = g_hash_table_lookup(formats, pattern);
  if (format || g_hash_table_size(formats) == MAX_PATTERNS)
    return format;
  format = make_format(table, pattern, table->shaded);
  if (table->types)
    format_set_align(format, LXW_ALIGN_RIGHT);
  g_hash_table_insert(formats, g_strdup(pattern), format);
  return format;
}

static void widen(const RsWorkbookTable *table, guint column, RsSpan text, guint extra) {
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

static void put_text(const RsWorkbookTable *table, guint column, RsSpan text) {
  widen(table, column, text, 0);
  if (text.length || table->shaded)
    rs_workbook_put_text(table->workbook, table->sheet, table->n_rows, column, text,
                         table->text[table->shaded]);
}

static void put_count(const RsWorkbookTable *table, guint column, guint64 count) {
  guint digits = 1;
  for (guint64 rest = count; rest >= 10; rest /= 10)
    digits++;
  widen(table, column, rs_span_of(""), digits);
  rs_workbook_put_number(table->workbook, table->sheet, table->n_rows, column, (double)count,
                         table->count[table->shaded]);
}

/* With no `value`, it is the text. */
static void put_value(const RsWorkbookTable *table, guint column, RsSpan text,
                      const RsValue *value) {
  lxw_format *format = value ? get_value_format(table, value->pattern) : NULL;
  if (!format) {
    put_text(table, column, text);
    return;
  }
  widen(table, column, text, 0);
  widen(table, column, rs_span_of(value->pattern), 0);
  rs_workbook_put_number(table->workbook, table->sheet, table->n_rows, column, value->number,
                         format);
}

/* A cell has no zone, so an offset is shown by its format. */
static void put_moment(const RsWorkbookTable *table, guint column, const RsMoment *moment) {
  char space[RS_MOMENT_TEXT_MAX];
  RsSpan text = {space, (gsize)(rs_moment_format(moment, space) - space)};
  RsValue value;
  gboolean is_value = rs_value_of_moment(moment, &value);
  gsize length = strlen(value.pattern);
  if (text.length > length)
    g_snprintf(value.pattern + length, sizeof value.pattern - length, "\"%.*s\"",
               (int)(text.length - length), text.data + length);
  put_value(table, column, text, is_value ? &value : NULL);
}

static void end_sheet(RsWorkbookTable *table) {
  lxw_worksheet *sheet = g_steal_pointer(&table->sheet);
  if (!sheet || !table->widths->len)
    return;
  for (guint i = 0; i < table->widths->len; i++)
    worksheet_set_column(sheet, i, i, 1.1 * g_array_index(table->widths, guint, i) + 1, NULL);
  worksheet_autofilter(sheet, 0, 0, table->n_rows - 1, table->widths->len - 1);
  worksheet_freeze_panes(sheet, 1, 0);
  worksheet_ignore_errors(sheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
  worksheet_set_landscape(sheet);
  worksheet_fit_to_pages(sheet, 1, 0);
  worksheet_repeat_rows(sheet, 0, 0);
}

static gboolean check_width(guint n_columns, GError **error) {
  return n_columns <= LXW_COL_MAX ||
         rs_fail(error, RS_ERROR_LIMIT,
                 _("The table has more than 16,384 columns, which is the most that a workbook can "
                   "hold. Save it as CSV."));
}

static gboolean begin_sheet(RsWorkbookTable *table, GError **error) {
  const RsSheet *list = table->list;
  guint n_names = 0;
  const RsSpan *names = rs_join_get_names(list->join, &n_names);
  end_sheet(table);
  table->sheet = rs_workbook_add_sheet(table->workbook, list->title, ++table->n_sheets);
  table->n_rows = 1;
  if (!rs_workbook_check(table->workbook, error) || !check_width(list->n_columns + n_names, error))
    return FALSE;
  g_array_set_size(table->widths, 0);
  for (guint i = 0; i < list->n_columns + n_names; i++) {
    RsSpan name =
        i < list->n_columns ? rs_span_of(list->columns[i].name) : names[i - list->n_columns];
    widen(table, i, name, FILTER_BUTTON_WIDTH);
    rs_workbook_put_text(table->workbook, table->sheet, 0, i, name, table->header);
  }
  return TRUE;
}

gboolean rs_workbook_table_add(RsWorkbookTable *table, const RsSheetLine *line, const RsSpan *cells,
                               guint n_cells, GError **error) {
  const RsSheet *list = table->list;
  if (!check_width(list->n_columns + n_cells, error) ||
      (table->n_rows == table->max_rows && !begin_sheet(table, error)))
    return FALSE;
  table->shaded = table->n_rows > 1 && table->shaded != (line->band != table->band);
  table->band = line->band;

  for (guint i = 0; i < list->n_columns; i++) {
    if (list->columns[i].type == RS_CELL_TEXT)
      put_text(table, i, line->cells[i].text);
    else if (list->columns[i].type == RS_CELL_COUNT)
      put_count(table, i, line->cells[i].count);
    else
      put_moment(table, i, &line->cells[i].moment);
  }
  for (guint i = 0; i < n_cells; i++) {
    RsValue value;
    gboolean is_value =
        table->types && rs_column_types_read(table->types, line->row.file, i, cells[i], &value);
    put_value(table, list->n_columns + i, cells[i], is_value ? &value : NULL);
  }
  return ++table->n_rows % LINES_BETWEEN_CHECKS != 0 ||
         (rs_workbook_check(table->workbook, error) && rs_progress_check(table->progress, error));
}

RsWorkbookTable *rs_workbook_table_new(RsWorkbook *workbook, const RsSheet *list,
                                       const RsColumnTypes *types, guint max_rows,
                                       RsProgress *progress, GError **error) {
  g_autoptr(RsWorkbookTable) table = g_new(RsWorkbookTable, 1);
  *table = (RsWorkbookTable){workbook, list, types, progress, max_rows};
  table->widths = g_array_new(FALSE, TRUE, sizeof(guint));
  for (int shaded = 0; shaded < 2; shaded++) {
    table->values[shaded] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    table->text[shaded] = make_format(table, "@", shaded);
    table->count[shaded] = make_format(table, "0", shaded);
  }
  table->header = make_format(table, "@", FALSE);
  format_set_bold(table->header);
  format_set_font_color(table->header, LXW_COLOR_WHITE);
  format_set_bg_color(table->header, HEADER_FILL);
  return begin_sheet(table, error) ? g_steal_pointer(&table) : NULL;
}

void rs_workbook_table_free(RsWorkbookTable *table) {
  end_sheet(table);
  g_array_unref(table->widths);
  g_hash_table_unref(table->values[0]);
  g_hash_table_unref(table->values[1]);
  g_free(table);
}

gboolean rs_workbook_add_list(RsWorkbook *workbook, const RsSheet *list, guint max_rows,
                              RsProgress *progress, GError **error) {
  g_autoptr(RsWorkbookTable) table =
      rs_workbook_table_new(workbook, list, NULL, max_rows, progress, error);
  g_autoptr(RsJoiner) joiner = rs_joiner_new(list->join);
  gboolean added = table != NULL;
  gpointer cursor = list->open(list);
  for (guint64 i = 0; added && i < list->n_lines; i++) {
    RsSheetLine line;
    guint n_cells = 0;
    const RsSpan *cells = list->read(cursor, i, &line, error)
                              ? rs_joiner_read(joiner, &line.row, NULL, &n_cells)
                              : NULL;
    added = cells && rs_workbook_table_add(table, &line, cells, n_cells, error);
    rs_progress_advance(progress, 1, 1);
  }
  list->close(cursor);
  return added;
}
