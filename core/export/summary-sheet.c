#include "export/summary-sheet.h"

#include "export/summary-lines.h"
#include "timetable/headline.h"

#include <glib/gi18n-lib.h>

#define LABEL_WIDTH 26
#define TEXT_WIDTH 90
#define TEXT_SIZE 11
#define TITLE_SIZE 18
#define HEADLINE_SIZE 13
#define LINE_HEIGHT 1.5 /* times the size */
#define LABEL_COLOUR 0x555555

static guint add_style(RsWorkbookWriter *workbook, RsCellLook look) {
  look.align = RS_ALIGN_LEFT;
  look.is_at_top = TRUE;
  return rs_workbook_writer_add_style(workbook, &look);
}

/* LibreOffice does not make rows as tall as their text needs. */
static void add_row(RsSheetWriter *sheet, guint size, const char *text) {
  glong lines = g_utf8_strlen(text, -1) / TEXT_WIDTH + 1;
  rs_sheet_writer_add_row(sheet, (guint)((double)lines * size * LINE_HEIGHT));
}

static void add_title(RsWorkbookWriter *workbook, RsSheetWriter *sheet, guint size,
                      const char *text) {
  add_row(sheet, size, "");
  rs_sheet_writer_put_text(
      sheet, 0, rs_span_of(text),
      add_style(workbook, (RsCellLook){"@", .is_bold = size == TITLE_SIZE, size}));
}

static void add_facts(RsWorkbookWriter *workbook, RsSheetWriter *sheet, const GArray *facts) {
  guint label = add_style(workbook, (RsCellLook){"@", .colour = LABEL_COLOUR});
  guint text = add_style(workbook, (RsCellLook){.wraps = TRUE});
  guint count = add_style(workbook, (RsCellLook){"#,##0"});
  for (guint i = 0; i < facts->len; i++) {
    const RsSummaryLine *fact = &g_array_index(facts, RsSummaryLine, i);
    if (i == 0 || fact->is_count != fact[-1].is_count)
      rs_sheet_writer_add_row(sheet, 0);
    add_row(sheet, TEXT_SIZE, fact->text);
    rs_sheet_writer_put_text(sheet, 0, rs_span_of(fact->label), label);
    if (fact->is_count)
      rs_sheet_writer_put_number(sheet, 1, (double)fact->count, count);
    else
      rs_sheet_writer_put_text(sheet, 1, rs_span_of(fact->text), text);
  }
}

void rs_workbook_add_summary(RsWorkbookWriter *workbook, RsTimetable *timetable,
                             RsSelection *selection) {
  RsSheetWriter *sheet = rs_workbook_writer_add_sheet(workbook, _("Summary"), 1, RS_SHEET_PAGE);
  rs_sheet_writer_set_width(sheet, 0, LABEL_WIDTH);
  rs_sheet_writer_set_width(sheet, 1, TEXT_WIDTH);

  add_title(workbook, sheet, TITLE_SIZE, _("Booking conflicts"));
  g_autofree char *headline = rs_timetable_headline(timetable);
  add_title(workbook, sheet, HEADLINE_SIZE, headline);
  g_autoptr(GArray) facts = rs_summary_lines_new(timetable, selection);
  add_facts(workbook, sheet, facts);
}
