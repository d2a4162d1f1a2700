#include "export/summary-sheet.h"

#include "check/summary.h"
#include "export/facts.h"

#include <glib/gi18n-lib.h>

#define LABEL_WIDTH 26
#define TEXT_WIDTH 90
#define TEXT_SIZE 11
#define TITLE_SIZE 18
#define HEADLINE_SIZE 13
#define LINE_HEIGHT 1.5 /* times the size */
#define FIRST_FACT_ROW 3
#define LABEL_COLOUR 0x555555

static lxw_format *make_format(RsWorkbook *workbook, const char *pattern, double size) {
  lxw_format *format = rs_workbook_add_format(workbook);
  format_set_num_format(format, pattern);
  format_set_font_size(format, size);
  format_set_align(format, LXW_ALIGN_LEFT);
  format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
  return format;
}

/* LibreOffice does not make rows as tall as their text needs. */
static void fit_row(lxw_worksheet *sheet, guint row, double size, const char *text) {
  glong lines = g_utf8_strlen(text, -1) / TEXT_WIDTH + 1;
  worksheet_set_row(sheet, row, (double)lines * size * LINE_HEIGHT, NULL);
}

static void add_title(RsWorkbook *workbook, lxw_worksheet *sheet, guint row, double size,
                      const char *text) {
  lxw_format *format = make_format(workbook, "@", size);
  if (row == 0)
    format_set_bold(format);
  rs_workbook_put_text(workbook, sheet, row, 0, rs_span_of(text), format);
  fit_row(sheet, row, size, "");
}

static void add_facts(RsWorkbook *workbook, lxw_worksheet *sheet, const GArray *facts) {
  lxw_format *label = make_format(workbook, "@", TEXT_SIZE);
  lxw_format *text = make_format(workbook, "General", TEXT_SIZE);
  lxw_format *count = make_format(workbook, "#,##0", TEXT_SIZE);
  format_set_font_color(label, LABEL_COLOUR);
  format_set_text_wrap(text);
  for (guint i = 0; i < facts->len; i++) {
    const RsFact *fact = &g_array_index(facts, RsFact, i);
    guint row = FIRST_FACT_ROW + i + fact->is_count;
    rs_workbook_put_text(workbook, sheet, row, 0, rs_span_of(fact->label), label);
    if (fact->is_count)
      rs_workbook_put_number(workbook, sheet, row, 1, (double)fact->count, count);
    else
      rs_workbook_put_text(workbook, sheet, row, 1, rs_span_of(fact->text), text);
    fit_row(sheet, row, TEXT_SIZE, fact->text);
  }
}

void rs_workbook_add_summary(RsWorkbook *workbook, RsResult *result, RsSelection *selection) {
  lxw_worksheet *sheet = rs_workbook_add_sheet(workbook, _("Summary"), 1);
  if (!sheet)
    return;
  worksheet_gridlines(sheet, LXW_HIDE_ALL_GRIDLINES);
  worksheet_set_column(sheet, 0, 0, LABEL_WIDTH, NULL);
  worksheet_set_column(sheet, 1, 1, TEXT_WIDTH, NULL);
  worksheet_fit_to_pages(sheet, 1, 0);

  add_title(workbook, sheet, 0, TITLE_SIZE, _("Booking conflicts"));
  RsCounts counts = rs_result_get_counts(result);
  g_autofree char *headline = rs_summary_headline(&counts);
  add_title(workbook, sheet, 1, HEADLINE_SIZE, headline);
  g_autoptr(GArray) facts = rs_facts_new(result, selection);
  add_facts(workbook, sheet, facts);
}
