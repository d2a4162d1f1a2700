#include "table/writing/xlsx/styles-writer.h"

#define USUAL_SIZE 11
#define TEXT_FORMAT 49
#define FIRST_OWN_FORMAT 164

/* Each holds pieces of XML, none of them twice. */
struct RsStylesWriter {
  GPtrArray *patterns, *fonts, *fills, *styles;
};

/* Takes `text`, and returns its place. */
static guint find_or_add(GPtrArray *list, char *text) {
  guint index = list->len;
  if (g_ptr_array_find_with_equal_func(list, text, g_str_equal, &index))
    g_free(text);
  else
    g_ptr_array_add(list, text);
  return index;
}

RsStylesWriter *rs_styles_writer_new(void) {
  RsStylesWriter *styles = g_new(RsStylesWriter, 1);
  *styles = (RsStylesWriter){
      g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
      g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
  /* Excel takes the first two fills for these, whatever they say. */
  find_or_add(styles->fills, g_strdup("<fill><patternFill patternType=\"none\"/></fill>"));
  find_or_add(styles->fills, g_strdup("<fill><patternFill patternType=\"gray125\"/></fill>"));
  rs_styles_writer_add(styles, &(RsCellLook){0});
  return styles;
}

void rs_styles_writer_free(RsStylesWriter *styles) {
  g_ptr_array_unref(styles->patterns);
  g_ptr_array_unref(styles->fonts);
  g_ptr_array_unref(styles->fills);
  g_ptr_array_unref(styles->styles);
  g_free(styles);
}

static guint add_pattern(RsStylesWriter *styles, const char *pattern) {
  if (!pattern || g_str_equal(pattern, "@"))
    return pattern ? TEXT_FORMAT : 0;
  return FIRST_OWN_FORMAT + find_or_add(styles->patterns, g_markup_escape_text(pattern, -1));
}

static guint add_font(RsStylesWriter *styles, const RsCellLook *look) {
  /* With no colour, it follows the reader's theme. */
  g_autofree char *colour = g_strdup_printf("<color rgb=\"FF%06X\"/>", look->colour);
  return find_or_add(styles->fonts,
                     g_strdup_printf("<font>%s<sz val=\"%u\"/>%s<name val=\"Calibri\"/>"
                                     "<family val=\"2\"/></font>",
                                     look->is_bold ? "<b/>" : "",
                                     look->size ? look->size : USUAL_SIZE,
                                     look->colour ? colour : ""));
}

static guint add_fill(RsStylesWriter *styles, guint32 colour) {
  return colour ? find_or_add(styles->fills,
                              g_strdup_printf("<fill><patternFill patternType=\"solid\">"
                                              "<fgColor rgb=\"FF%06X\"/></patternFill></fill>",
                                              colour))
                : 0;
}

guint rs_styles_writer_add(RsStylesWriter *styles, const RsCellLook *look) {
  static const char *const aligns[] = {"general", "left", "right"};
  return find_or_add(
      styles->styles,
      g_strdup_printf(
          "<xf numFmtId=\"%u\" fontId=\"%u\" fillId=\"%u\" borderId=\"0\" xfId=\"0\" "
          "applyNumberFormat=\"1\" applyFont=\"1\" applyFill=\"1\" applyAlignment=\"1\">"
          "<alignment horizontal=\"%s\" vertical=\"%s\" wrapText=\"%d\"/></xf>",
          add_pattern(styles, look->pattern), add_font(styles, look), add_fill(styles, look->fill),
          aligns[look->align], look->is_at_top ? "top" : "bottom", look->wraps));
}

static void append_list(GString *xml, const char *name, const GPtrArray *list) {
  g_string_append_printf(xml, "<%s count=\"%u\">", name, list->len);
  for (guint i = 0; i < list->len; i++)
    g_string_append(xml, list->pdata[i]);
  g_string_append_printf(xml, "</%s>", name);
}

char *rs_styles_writer_to_xml(const RsStylesWriter *styles) {
  GString *xml = g_string_new(RS_XML_DECLARATION "<styleSheet xmlns=\"" RS_XLSX_NAMESPACE "\">");
  g_autoptr(GPtrArray) formats = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < styles->patterns->len; i++)
    g_ptr_array_add(formats, g_strdup_printf("<numFmt numFmtId=\"%u\" formatCode=\"%s\"/>",
                                             FIRST_OWN_FORMAT + i,
                                             (const char *)styles->patterns->pdata[i]));
  if (formats->len)
    append_list(xml, "numFmts", formats);
  append_list(xml, "fonts", styles->fonts);
  append_list(xml, "fills", styles->fills);
  g_string_append(xml, "<borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/>"
                       "</border></borders><cellStyleXfs count=\"1\"><xf numFmtId=\"0\" "
                       "fontId=\"0\" fillId=\"0\" borderId=\"0\"/></cellStyleXfs>");
  append_list(xml, "cellXfs", styles->styles);
  g_string_append(xml, "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" "
                       "builtinId=\"0\"/></cellStyles></styleSheet>");
  return g_string_free(xml, FALSE);
}
