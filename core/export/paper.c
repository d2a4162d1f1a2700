#include "export/paper.h"

#include "booking/when.h"

#include <unicode/ulocdata.h>

#define UNITS_PER_MM (96 / 25.4)

void rs_paper_get_size(double *width, double *height) {
  g_autofree char *locale = rs_when_get_locale();
  int32_t height_mm = 297, width_mm = 210;
  ulocdata_getPaperSize(locale, &height_mm, &width_mm, &(UErrorCode){U_ZERO_ERROR});
  *width = width_mm * UNITS_PER_MM;
  *height = height_mm * UNITS_PER_MM;
}

PangoLayout *rs_paper_layout_new(void) {
  g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
  PangoContext *context = pango_font_map_create_context(fonts);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  PangoLayout *layout = pango_layout_new(context);
  g_object_unref(context);
  pango_layout_set_auto_dir(layout, FALSE);
  return layout;
}

void rs_paper_set_font(PangoLayout *layout, double size, gboolean bold) {
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_family_static(font, "Sans");
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout, font);
}

void rs_paper_set_attributes(PangoLayout *layout, guint bold_bytes) {
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0"));
  if (bold_bytes) {
    PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    bold->end_index = bold_bytes;
    pango_attr_list_insert(attributes, bold);
  }
  pango_layout_set_attributes(layout, attributes);
}
