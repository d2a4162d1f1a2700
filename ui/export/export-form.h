/* The choices of an export: what, which of it, and in which format. Its property "ready" says
 * whether they can be carried out, and is notified whenever one of them changes. */
#pragma once

#include "export/export.h"
#include "export/report.h"
#include "order/ordered.h"
#include "table/writing/format.h"

#include <adwaita.h>

#define RS_TYPE_EXPORT_FORM (rs_export_form_get_type())
G_DECLARE_FINAL_TYPE(RsExportForm, rs_export_form, RS, EXPORT_FORM, AdwBin)

/* Call once. */
void rs_export_form_set_selection(RsExportForm *self, RsSelection *shown);
/* In its place, for a table that has only its sorted rows. `ordered` must outlive the form. */
void rs_export_form_set_table(RsExportForm *self, const RsOrdered *ordered);

const RsTable *rs_export_form_get_first_table(RsExportForm *self);
/* With or without the decisions, as chosen; NULL for a table. */
RsTimetable *rs_export_form_get_timetable(RsExportForm *self);
RsExportOptions rs_export_form_get_options(RsExportForm *self);
RsFormat rs_export_form_get_format(RsExportForm *self);
/* The report, if that is the format and it is ready. */
RsReport *rs_export_form_get_report(RsExportForm *self);
void rs_export_form_choose_report(RsExportForm *self);
/* Translated: "The 12 conflicts that the filter shows". */
char *rs_export_form_describe(RsExportForm *self);
