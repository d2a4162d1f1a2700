/* How the files were understood, the means to correct that, and the button that starts the job. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_PREVIEW_PAGE (rs_preview_page_get_type())
G_DECLARE_FINAL_TYPE(RsPreviewPage, rs_preview_page, RS, PREVIEW_PAGE, GtkBox)

/* Call it whenever the document has changed. It must have a preview. */
void rs_preview_page_show(RsPreviewPage *self, RsDocument *document);
