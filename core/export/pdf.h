/* A PDF that goes to an output page by page. Sizes are in 96ths of an inch. */
#pragma once

#include "base/output.h"

#include <cairo.h>

typedef struct RsPdf RsPdf;

RsPdf *rs_pdf_new(RsOutput *output, const char *title, double width, double height);
void rs_pdf_free(RsPdf *pdf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPdf, rs_pdf_free)

/* For the page in hand. */
cairo_t *rs_pdf_get_context(RsPdf *pdf);
gboolean rs_pdf_end_page(RsPdf *pdf, GError **error);
gboolean rs_pdf_finish(RsPdf *pdf, GError **error);
