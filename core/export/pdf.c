#include "export/pdf.h"

#include "base/error.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>

#define POINTS_PER_UNIT 0.75

struct RsPdf {
  RsOutput *output; /* NULL once it has failed, or is given up */
  GError *error;
  cairo_surface_t *surface;
  cairo_t *cr;
};

/* After a failure the rest is dropped, so that cairo can end the file in the usual way. */
static cairo_status_t write_bytes(void *data, const unsigned char *bytes, unsigned length) {
  RsPdf *pdf = data;
  if (pdf->output && !rs_output_write(pdf->output, bytes, length, &pdf->error))
    pdf->output = NULL;
  return CAIRO_STATUS_SUCCESS;
}

RsPdf *rs_pdf_new(RsOutput *output, const char *title, double width, double height) {
  RsPdf *pdf = g_new0(RsPdf, 1);
  pdf->output = output;
  pdf->surface = cairo_pdf_surface_create_for_stream(write_bytes, pdf, width * POINTS_PER_UNIT,
                                                     height * POINTS_PER_UNIT);
  cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_CREATOR, "Roomsort " RS_VERSION);
  pdf->cr = cairo_create(pdf->surface);
  cairo_scale(pdf->cr, POINTS_PER_UNIT, POINTS_PER_UNIT);
  return pdf;
}

void rs_pdf_free(RsPdf *pdf) {
  pdf->output = NULL;
  cairo_surface_finish(pdf->surface);
  cairo_destroy(pdf->cr);
  cairo_surface_destroy(pdf->surface);
  g_clear_error(&pdf->error);
  g_free(pdf);
}

cairo_t *rs_pdf_get_context(RsPdf *pdf) {
  return pdf->cr;
}

gboolean rs_pdf_end_page(RsPdf *pdf, GError **error) {
  cairo_show_page(pdf->cr);
  return rs_error_pass_on(&pdf->error, error);
}

gboolean rs_pdf_finish(RsPdf *pdf, GError **error) {
  cairo_surface_finish(pdf->surface);
  cairo_status_t status =
      cairo_status(pdf->cr) ? cairo_status(pdf->cr) : cairo_surface_status(pdf->surface);
  return rs_error_pass_on(&pdf->error, error) &&
         (status == CAIRO_STATUS_SUCCESS ||
          rs_fail(error, RS_ERROR_OUTPUT, _("The PDF cannot be drawn: %s. Choose another format."),
                  cairo_status_to_string(status)));
}
