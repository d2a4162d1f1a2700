/* The main window's header bar. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_HEADER (rs_header_get_type())
G_DECLARE_FINAL_TYPE(RsHeader, rs_header, RS, HEADER, AdwBin)

/* `document` may be NULL. A `switcher` stands in place of the title. */
void rs_header_show_title(RsHeader *self, RsDocument *document, GtkWidget *switcher);
/* Offers the phases' times of a job that has ended, and what can be done with its result. NULL
 * takes them away. */
void rs_header_show_job(RsHeader *self, RsProgress *progress);
