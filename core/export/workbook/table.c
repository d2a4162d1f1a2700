#include "export/workbook/table.h"

#include "base/error.h"
#include "view/days.h"

#include <glib/gi18n-lib.h>

#define HEADER_FILL 0x1C3F66
#define BAND_FILL 0xE6EEF8
#define MAX_WIDTH 60
#define FILTER_BUTTON_WIDTH 3
#define LINES_BETWEEN_CHECKS 256
/* Excel's number for 1 January 1970. It counts a 29 February 1900, so it is wrong before March. */
#define FIRST_SOUND_SERIAL 61

typedef struct {
  RsWorkbook *workbook;
  const RsSheet *list;
  RsJoiner *joiner;
  RsProgress *progress;
  guint max_rows;

  lxw_worksheet *sheet;
  guint n_sheets, n_rows;
  GArray *widths; /* of guint, in characters, for each column of the sheet */

  gboolean shaded;
  guint64 band;
  lxw_format *header, *text[2], *count[2];
  GHashTable *moments; /* by what sets one date format apart from the others */
} Table;

static lxw_format *make_format(const Table *table, const char *pattern, gboolean shaded) {
  lxw_format *format = rs_workbook_add_format(table->workbook);
  format_set_num_format(format, pattern);
  format_set_align(format, LXW_ALIGN_LEFT);
  if (shaded)
    format_set_bg_color(format, BAND_FILL);
  return format;
}

/* A cell has no zone, so an offset is shown by its format. `text` is the moment in ISO. */
static lxw_format *get_moment_format(const Table *table, const RsMoment *moment, RsSpan text) {
  gboolean seconds = moment->second % 60 != 0;
  gboolean zoned = (moment->flags & RS_MOMENT_HAS_OFFSET) != 0;
  gpointer key = GINT_TO_POINTER(moment->offset * 8 + zoned * 4 + seconds * 2 + table->shaded);
  lxw_format *format = g_hash_table_lookup(table->moments, key);
  if (format)
    return format;
  g_autoptr(GString) pattern = g_string_new(seconds ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd hh:mm");
  if (zoned)
    g_string_append_printf(pattern, "\"%.*s\"", (int)(text.length - pattern->len),
                           text.data + pattern->len);
  format = make_format(table, pattern->str, table->shaded);
  g_hash_table_insert(table->moments, key, format);
  return format;
}

static void widen(const Table *table, guint column, RsSpan text, guint extra) {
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

static void put_text(const Table *table, guint column, RsSpan text) {
  widen(table, column, text, 0);
  if (text.length || table->shaded)
    rs_workbook_put_text(table->workbook, table->sheet, table->n_rows, column, text,
                         table->text[table->shaded]);
}

static void put_count(const Table *table, guint column, guint64 count) {
  guint digits = 1;
  for (guint64 rest = count; rest >= 10; rest /= 10)
    digits++;
  widen(table, column, rs_span_of(""), digits);
  rs_workbook_put_number(table->workbook, table->sheet, table->n_rows, column, (double)count,
                         table->count[table->shaded]);
}

static void put_moment(const Table *table, guint column, const RsMoment *moment) {
  char space[RS_MOMENT_TEXT_MAX];
  RsSpan text = {space, (gsize)(rs_moment_format(moment, space) - space)};
  double serial = RS_SERIAL_OF_1970 + moment->day + (double)moment->second / RS_DAY;
  if (serial < FIRST_SOUND_SERIAL || serial >= RS_SERIAL_OF_1970 + RS_LAST_DAY + 1) {
    put_text(table, column, text);
    return;
  }
  widen(table, column, text, 0);
  rs_workbook_put_number(table->workbook, table->sheet, table->n_rows, column, serial,
                         get_moment_format(table, moment, text));
}

static void end_sheet(Table *table) {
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

static gboolean begin_sheet(Table *table, GError **error) {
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

static gboolean add_line(Table *table, const RsSheetLine *line, const RsRecord *record,
                         GError **error) {
  const RsSheet *list = table->list;
  guint n_cells = 0;
  const RsSpan *cells = rs_joiner_read(table->joiner, &line->row, record, &n_cells);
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
  for (guint i = 0; i < n_cells; i++)
    put_text(table, list->n_columns + i, cells[i]);
  return ++table->n_rows % LINES_BETWEEN_CHECKS != 0 ||
         (rs_workbook_check(table->workbook, error) && rs_progress_check(table->progress, error));
}

static gboolean begin_table(Table *table, GError **error) {
  table->joiner = rs_joiner_new(table->list->join);
  table->widths = g_array_new(FALSE, TRUE, sizeof(guint));
  table->moments = g_hash_table_new(NULL, NULL);
  for (int shaded = 0; shaded < 2; shaded++) {
    table->text[shaded] = make_format(table, "@", shaded);
    table->count[shaded] = make_format(table, "0", shaded);
  }
  table->header = make_format(table, "@", FALSE);
  format_set_bold(table->header);
  format_set_font_color(table->header, LXW_COLOR_WHITE);
  format_set_bg_color(table->header, HEADER_FILL);
  return begin_sheet(table, error);
}

static void end_table(Table *table) {
  end_sheet(table);
  rs_joiner_free(table->joiner);
  g_array_unref(table->widths);
  g_hash_table_unref(table->moments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, end_table)

gboolean rs_workbook_add_list(RsWorkbook *workbook, const RsSheet *list, guint max_rows,
                              RsProgress *progress, GError **error) {
  g_auto(Table) table = {workbook, list, .progress = progress, .max_rows = max_rows};
  gboolean added = begin_table(&table, error);
  gpointer cursor = list->open(list);
  for (guint64 i = 0; added && i < list->n_lines; i++) {
    RsSheetLine line;
    added = list->read(cursor, i, &line, error) && add_line(&table, &line, NULL, error);
    rs_progress_advance(progress, 1, 1);
  }
  list->close(cursor);
  return added;
}

typedef struct {
  Table *table;
  RsGetRowFunc get_row;
} Sorted;

static gboolean add_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const Sorted *sorted = data;
  for (const RsRecord *record = slice->records; record < slice->records + slice->n_records;
       record++) {
    RsSheetLine line = {0};
    if (sorted->get_row(record, &line.row) && !add_line(sorted->table, &line, record, error))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_workbook_add_sorted(RsWorkbook *workbook, const RsJoin *join, RsSorter *sorter,
                                RsGetRowFunc get_row, RsProgress *progress, GError **error) {
  const RsSheet list = {_("Sorted"), .join = join};
  g_auto(Table) table = {workbook, &list, .progress = progress, .max_rows = RS_WORKBOOK_MAX_ROWS};
  const RsSliceStage stage = {add_slice, &(Sorted){&table, get_row}, TRUE};
  return begin_table(&table, error) && rs_sorter_merge(sorter, &stage, 1, progress, error);
}
