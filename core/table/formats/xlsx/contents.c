#include "table/formats/xlsx/contents.h"

#include "table/formats/file-kind.h"
#include "table/formats/xlsx/xml.h"

#define MAX_NAME_BYTES 255

typedef struct {
  RsArchive *archive;
  RsContents *contents;
  GHashTable *sheet_ids; /* to 1 + the sheet's index */
  char *folder;          /* that targets are relative to */
} Reading;

static void clear_reading(Reading *reading) {
  g_hash_table_unref(reading->sheet_ids);
  g_free(reading->folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static void clear_sheet(gpointer data) {
  RsSheetEntry *sheet = data;
  g_free(sheet->name);
  g_free(sheet->id);
  g_free(sheet->path);
}

static gboolean is_name(const char *text) {
  return text && strlen(text) <= MAX_NAME_BYTES;
}

static char **find_slot(Reading *reading, const char *type, const char *id) {
  RsContents *contents = reading->contents;
  if (g_str_has_suffix(type, "/officeDocument"))
    return &contents->workbook_path;
  if (g_str_has_suffix(type, "/sharedStrings"))
    return &contents->strings_path;
  if (g_str_has_suffix(type, "/styles"))
    return &contents->styles_path;
  if (g_str_has_suffix(type, "/calcChain"))
    return &contents->chain_path;
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(reading->sheet_ids, id));
  if (place && g_str_has_suffix(type, "/worksheet"))
    return &g_array_index(contents->sheets, RsSheetEntry, place - 1).path;
  return NULL;
}

static gboolean on_relationship(gpointer data, const char *name, const char **attributes,
                                GError **error) {
  Reading *reading = data;
  const char *type = rs_xml_find(attributes, "Type"), *id = rs_xml_find(attributes, "Id");
  const char *target = rs_xml_find(attributes, "Target");
  /* Only a program that has calculated the formulas writes their order. */
  if (type && g_str_has_suffix(type, "/calcChain"))
    reading->contents->has_stand_in_zeros = FALSE;
  char **slot = type && id && is_name(target) ? find_slot(reading, type, id) : NULL;
  if (slot && !*slot) {
    g_autofree char *slashed = g_strdelimit(g_strdup(target), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(slashed, reading->folder);
    *slot = g_strdelimit(g_strdup(g_path_skip_root(path)), "\\", '/');
  }
  return TRUE;
}

static gboolean on_workbook_element(gpointer data, const char *name, const char **attributes,
                                    GError **error) {
  Reading *reading = data;
  GArray *sheets = reading->contents->sheets;
  const char *from_1904 = rs_xml_find(attributes, "date1904");
  if (from_1904 && g_str_equal(name, "workbookPr"))
    reading->contents->from_1904 = g_str_equal(from_1904, "1") || g_str_equal(from_1904, "true");
  if (g_str_equal(name, "calcPr"))
    reading->contents->has_stand_in_zeros =
        g_strcmp0(rs_xml_find(attributes, "fullCalcOnLoad"), "1") == 0;
  if (!g_str_equal(name, "sheet"))
    return TRUE;

  const char *title = rs_xml_find(attributes, "name"), *id = rs_xml_find(attributes, "id");
  const char *state = rs_xml_find(attributes, "state");
  if (!is_name(title) || !is_name(id) || sheets->len == RS_MAX_SHEETS)
    return rs_workbook_fail_as_damaged(rs_archive_get_input(reading->archive), error);
  RsSheetEntry sheet = {g_strdup(title), g_strdup(id), NULL,
                        state && !g_str_equal(state, "visible")};
  g_array_append_val(sheets, sheet);
  g_hash_table_insert(reading->sheet_ids, sheet.id, GUINT_TO_POINTER(sheets->len));
  return TRUE;
}

static gboolean read_relationships(Reading *reading, const char *folder, const char *path,
                                   RsProgress *progress, GError **error) {
  static const RsXmlHandlers handlers = {on_relationship};
  g_free(reading->folder);
  reading->folder = g_strconcat("/", folder, NULL);
  return rs_xml_parse(reading->archive, path, &handlers, reading, progress, error);
}

static gboolean refuse(RsArchive *archive, RsFormatKind kind, GError **error) {
  return rs_file_kind_refuse(rs_input_get_name(rs_archive_get_input(archive)), kind, error);
}

gboolean rs_contents_read(RsContents *contents, RsArchive *archive, RsProgress *progress,
                          GError **error) {
  static const RsXmlHandlers handlers = {on_workbook_element};
  g_auto(Reading) reading = {archive, contents, g_hash_table_new(g_str_hash, g_str_equal)};
  contents->sheets = g_array_new(FALSE, FALSE, sizeof(RsSheetEntry));
  g_array_set_clear_func(contents->sheets, clear_sheet);

  if (!read_relationships(&reading, "", RS_PART_OF_OFFICE, progress, error))
    return FALSE;
  if (!contents->workbook_path || !g_str_has_suffix(contents->workbook_path, ".xml"))
    return refuse(archive, RS_KIND_OTHER_OFFICE, error);
  if (!rs_xml_parse(archive, contents->workbook_path, &handlers, &reading, progress, error))
    return FALSE;
  if (!contents->sheets->len)
    return refuse(archive, RS_KIND_OTHER_OFFICE, error);

  const char *slash = strrchr(contents->workbook_path, '/');
  const char *file = slash ? slash + 1 : contents->workbook_path;
  g_autofree char *folder =
      g_strndup(contents->workbook_path, (gsize)(file - contents->workbook_path));
  contents->links_path = g_strconcat(folder, "_rels/", file, ".rels", NULL);
  return read_relationships(&reading, folder, contents->links_path, progress, error);
}

void rs_contents_clear(RsContents *contents) {
  g_clear_pointer(&contents->sheets, g_array_unref);
  g_clear_pointer(&contents->workbook_path, g_free);
  g_clear_pointer(&contents->links_path, g_free);
  g_clear_pointer(&contents->chain_path, g_free);
  g_clear_pointer(&contents->strings_path, g_free);
  g_clear_pointer(&contents->styles_path, g_free);
}
