#include "table/formats/xlsx/styles.h"

#include "table/formats/xlsx/xml.h"

/* Excel itself stops at 65,490 styles, and at a few hundred formats. */
#define MAX_STYLES (1 << 18)
#define MAX_FORMAT_ID G_MAXUINT16

typedef struct {
  RsNumberFormat format;
  guint8 is_defined;
} CustomFormat;

typedef struct {
  const RsInput *input;
  GArray *formats;
  GArray *custom; /* by id */
  guint n_custom;
  gboolean in_formats, in_cell_styles;
} Styles;

static gboolean add_custom_format(Styles *styles, gint64 id, const char *code) {
  if (id < 0 || id > MAX_FORMAT_ID || !code || styles->n_custom++ > MAX_FORMAT_ID)
    return FALSE;
  g_array_set_size(styles->custom, MAX(styles->custom->len, (guint)id + 1));
  g_array_index(styles->custom, CustomFormat, id) =
      (CustomFormat){rs_number_format_parse(code), TRUE};
  return TRUE;
}

static gboolean add_style(Styles *styles, gint64 id) {
  CustomFormat custom = {0};
  if (id >= 0 && id < styles->custom->len)
    custom = g_array_index(styles->custom, CustomFormat, id);
  RsNumberFormat format = custom.is_defined ? custom.format : rs_number_format_get_built_in(id);
  g_array_append_val(styles->formats, format);
  return styles->formats->len <= MAX_STYLES;
}

static gboolean on_start(gpointer data, const char *name, const char **attributes, GError **error) {
  Styles *styles = data;
  gint64 id = rs_xml_to_index(rs_xml_find(attributes, "numFmtId"));
  gboolean is_sound = TRUE;
  styles->in_formats |= g_str_equal(name, "numFmts");
  styles->in_cell_styles |= g_str_equal(name, "cellXfs");
  if (styles->in_formats && g_str_equal(name, "numFmt"))
    is_sound = add_custom_format(styles, id, rs_xml_find(attributes, "formatCode"));
  else if (styles->in_cell_styles && g_str_equal(name, "xf"))
    is_sound = add_style(styles, id);
  return is_sound || rs_workbook_fail_as_damaged(styles->input, error);
}

static gboolean on_end(gpointer data, const char *name, GError **error) {
  Styles *styles = data;
  styles->in_formats &= !g_str_equal(name, "numFmts");
  styles->in_cell_styles &= !g_str_equal(name, "cellXfs");
  return TRUE;
}

gboolean rs_styles_read(RsArchive *archive, const char *path, GArray *formats, RsProgress *progress,
                        GError **error) {
  static const RsXmlHandlers handlers = {on_start, on_end};
  g_autoptr(GArray) custom = g_array_new(FALSE, TRUE, sizeof(CustomFormat));
  Styles styles = {rs_archive_get_input(archive), formats, custom};
  return rs_xml_parse(archive, path, &handlers, &styles, progress, error);
}
