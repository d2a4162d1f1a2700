/* The report that is saved as a PDF or printed: a summary, then each conflict under its room, with
 * a small timeline. One thread at a time may use it, and every call may wait for the disk. */
#pragma once

#include "base/output.h"
#include "view/selection.h"

#include <cairo.h>

#define RS_REPORT_MAX_PAGES 500

typedef struct RsReport RsReport;

/* Lays out every page, and fails with RS_ERROR_LIMIT if there would be too many. It needs a
 * complete result with RS_KEEP_ALL. `selection` is NULL for every conflict. */
RsReport *rs_report_new(RsTimetable *timetable, RsSelection *selection, RsProgress *progress,
                        GError **error);
RsReport *rs_report_ref(RsReport *report);
void rs_report_unref(RsReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsReport, rs_report_unref)

guint rs_report_count_pages(const RsReport *report);
/* Draws a page, counted from 0, as large as fits a sheet of this size. */
gboolean rs_report_draw_page(RsReport *report, guint page, cairo_t *cr, double width, double height,
                             GError **error);
gboolean rs_report_write_pdf(RsReport *report, RsOutput *output, RsProgress *progress,
                             GError **error);
