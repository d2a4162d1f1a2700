#include "table/writing/xlsx/values-sheet.h"

#include "base/error.h"
#include "table/writing/xlsx/value.h"

#include <glib/gi18n-lib.h>

#define COLUMN_WIDTH 18
/* More would be shown in short, as 1.23E+11. */
#define MAX_NUMBER_LENGTH 11

struct RsValuesSheet {
  RsWorkbookWriter *workbook;
  RsSheetWriter *sheet;
  guint text, moments[RS_MOMENT_TEXT_MAX]; /* styles, by the length of the ISO text */
  guint n_rows, n_columns;
};

RsValuesSheet *rs_values_sheet_new(RsScratch *scratch) {
  static const char *const patterns[] = {"hh:mm", "hh:mm:ss", "yyyy-mm-dd", "yyyy-mm-dd hh:mm",
                                         "yyyy-mm-dd hh:mm:ss"};
  RsWorkbookWriter *workbook = rs_workbook_writer_new(scratch);
  RsValuesSheet *sheet = g_new(RsValuesSheet, 1);
  *sheet =
      (RsValuesSheet){workbook, NULL, rs_workbook_writer_add_style(workbook, &(RsCellLook){"@"})};
  for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++)
    sheet->moments[strlen(patterns[i])] =
        rs_workbook_writer_add_style(workbook, &(RsCellLook){patterns[i]});
  return sheet;
}

void rs_values_sheet_free(RsValuesSheet *sheet) {
  rs_workbook_writer_free(sheet->workbook);
  g_free(sheet);
}

void rs_values_sheet_start(RsValuesSheet *sheet, const char *name, gboolean is_hidden) {
  sheet->sheet = rs_workbook_writer_add_sheet(sheet->workbook, name, 1,
                                              is_hidden ? RS_SHEET_HIDDEN : RS_SHEET_PLAIN);
  sheet->n_rows = sheet->n_columns = 0;
}

void rs_values_sheet_merge(RsValuesSheet *sheet, const RsMerge *merge) {
  rs_sheet_writer_merge(sheet->sheet, merge);
}

static gboolean read_number(RsSpan cell, double *number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (cell.length > MAX_NUMBER_LENGTH)
    return FALSE;
  *rs_put_span(text, cell) = '\0';
  if (strspn(text, "-.0123456789") != cell.length || g_str_equal(text, "-0"))
    return FALSE;
  *number = g_ascii_strtod(text, NULL);
  return rs_span_equal(cell, rs_span_of(g_ascii_formatd(text, sizeof text, "%.15g", *number)));
}

static gboolean read_moment(RsSpan cell, double *serial) {
  RsMoment moment;
  char text[RS_MOMENT_TEXT_MAX];
  gboolean has_date = cell.length >= strlen("yyyy-mm-dd");
  RsMomentStatus status = has_date ? rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment)
                                   : rs_moment_parse_time(cell, &moment);
  if (status != RS_MOMENT_OK || moment.flags & RS_MOMENT_HAS_OFFSET || moment.second == RS_DAY)
    return FALSE;
  RsValue value;
  gboolean is_value = rs_value_of_moment(&moment, &value);
  *serial = value.number;
  return is_value &&
         rs_span_equal(cell, (RsSpan){text, (gsize)(rs_moment_format(&moment, text) - text)});
}

gboolean rs_values_sheet_check_rows(guint64 n_rows, GError **error) {
  return n_rows <= RS_XLSX_MAX_ROWS ||
         rs_fail(error, RS_ERROR_LIMIT,
                 _("The file has more than 1,048,576 rows, which is the most that a sheet can "
                   "hold. Save it as CSV."));
}

gboolean rs_values_sheet_add_row(RsValuesSheet *sheet, const RsSpan *cells, guint n_cells,
                                 GError **error) {
  if (!rs_values_sheet_check_rows(sheet->n_rows + 1, error))
    return FALSE;
  if (!sheet->sheet)
    rs_values_sheet_start(sheet, _("Bookings"), FALSE);
  rs_sheet_writer_add_row(sheet->sheet, 0);
  for (guint i = 0; i < n_cells; i++) {
    double number = 0;
    guint moment = cells[i].length < RS_MOMENT_TEXT_MAX ? sheet->moments[cells[i].length] : 0;
    if (!cells[i].length)
      continue;
    if (read_number(cells[i], &number))
      rs_sheet_writer_put_number(sheet->sheet, i, number, 0);
    else if (moment && g_ascii_isdigit(*cells[i].data) && read_moment(cells[i], &number))
      rs_sheet_writer_put_number(sheet->sheet, i, number, moment);
    else
      rs_sheet_writer_put_text(sheet->sheet, i, cells[i], sheet->text);
  }
  sheet->n_rows++;
  for (; sheet->n_columns < n_cells; sheet->n_columns++)
    rs_sheet_writer_set_width(sheet->sheet, sheet->n_columns, COLUMN_WIDTH);
  return rs_workbook_writer_check(sheet->workbook, error);
}

gboolean rs_values_sheet_save(RsValuesSheet *sheet, RsOutput *output, RsProgress *progress,
                              GError **error) {
  return rs_workbook_writer_save(sheet->workbook, output, progress, error);
}
