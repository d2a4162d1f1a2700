#include "table/writing/xlsx/workbook-copy.h"

#include "table/table-private.h"
#include "table/writing/xlsx/cell-xml.h"
#include "table/writing/xlsx/sheet-patcher.h"
#include "table/writing/xlsx/tags.h"

struct RsWorkbookCopy {
  const RsInput *input;
  RsProgress *progress;
  const RsWorksheet *sheet; /* any */
  GArray *entries;          /* of the parts that are yet to be written */
  RsZipWriter *zip;
  gboolean has_patches, drops_formulas;
};

RsWorkbookCopy *rs_workbook_copy_new(const RsTable *table, RsOutput *output, RsProgress *progress,
                                     GError **error) {
  g_autoptr(RsWorkbookCopy) copy = g_new(RsWorkbookCopy, 1);
  *copy = (RsWorkbookCopy){rs_table_get_input(table), progress,
                           rs_worksheet_of(rs_table_get_text(table)),
                           .zip = rs_zip_writer_new(output, progress)};
  return rs_input_check_unchanged(copy->input, error) &&
                 (copy->entries = rs_zip_list(copy->input, error))
             ? g_steal_pointer(&copy)
             : NULL;
}

void rs_workbook_copy_free(RsWorkbookCopy *copy) {
  g_clear_pointer(&copy->entries, g_array_unref);
  rs_zip_writer_free(copy->zip);
  g_free(copy);
}

/* Returns the name as the archive spells it, or NULL. */
static char *take_entry(RsWorkbookCopy *copy, const char *path) {
  char *name = NULL;
  for (guint i = copy->entries->len; i-- > 0;) {
    RsZipEntry *entry = &g_array_index(copy->entries, RsZipEntry, i);
    if (g_ascii_strcasecmp(entry->name, path) != 0)
      continue;
    g_free(name);
    name = g_steal_pointer(&entry->name);
    g_array_remove_index(copy->entries, i);
  }
  return name;
}

gboolean rs_workbook_copy_patch(RsWorkbookCopy *copy, const RsTable *table,
                                const RsSheetPatches *patches, GError **error) {
  const RsWorksheet *sheet = rs_worksheet_of(rs_table_get_text(table));
  g_autofree char *name = take_entry(copy, sheet->path);
  copy->has_patches = TRUE;
  return name ? rs_sheet_patch(sheet, patches, copy->zip, name, &copy->drops_formulas,
                               copy->progress, error)
              : rs_workbook_fail_as_damaged(copy->input, error);
}

typedef struct Rewriting Rewriting;

struct Rewriting {
  void (*write)(Rewriting *self, const RsTag *tag, GString *xml);
  const char *attribute, *value; /* that is set, or by whose ending an element is dropped */
  RsTagReader *reader;
  guint depth;
  char prefix[RS_XLSX_WORD_MAX]; /* of <sheets> */
  gboolean is_ready, is_done;
};

static gboolean ends_with(RsSpan text, const char *ending) {
  gsize length = strlen(ending);
  return text.length >= length &&
         g_ascii_strncasecmp(text.data + text.length - length, ending, length) == 0;
}

static void drop_element(Rewriting *self, const RsTag *tag, GString *xml) {
  if (self->depth ||
      (rs_tag_opens(tag) && ends_with(rs_tag_find(tag, self->attribute), self->value)))
    self->depth += (tag->kind == RS_TAG_START) - (tag->kind == RS_TAG_END);
  else
    rs_string_append_span(xml, tag->text);
}

/* The schema has one place for <calcPr>: after the sheets and after these. */
static gboolean comes_before_calculation(const RsTag *tag) {
  return rs_tag_is(tag, "functionGroups") || rs_tag_is(tag, "externalReferences") ||
         rs_tag_is(tag, "definedNames");
}

static void ask_to_recalculate(Rewriting *self, const RsTag *tag, GString *xml) {
  gboolean is_place = self->depth == 1 && tag->kind != RS_TAG_TEXT && self->is_ready &&
                      !self->is_done && !comes_before_calculation(tag);
  if (rs_tag_is(tag, "sheets")) {
    g_snprintf(self->prefix, sizeof self->prefix, "%.*s", (int)tag->prefix.length,
               tag->prefix.data);
    self->is_ready = tag->prefix.length < sizeof self->prefix;
  }
  self->depth += (tag->kind == RS_TAG_START) - (tag->kind == RS_TAG_END);
  if (rs_tag_opens(tag) && rs_tag_is(tag, "calcPr")) {
    rs_tag_append_without(xml, tag, (const char *[]){self->attribute, NULL});
    g_string_append_printf(xml, " %s=\"%s\"%s>", self->attribute, self->value,
                           tag->kind == RS_TAG_EMPTY ? "/" : "");
    self->is_done = TRUE;
    return;
  }
  if (is_place)
    g_string_append_printf(xml, "<%scalcPr %s=\"%s\"/>", self->prefix, self->attribute,
                           self->value);
  self->is_done |= is_place;
  rs_string_append_span(xml, tag->text);
}

static gboolean fill_piece(gpointer data, GString *xml, GError **error) {
  Rewriting *self = data;
  for (RsTag tag = {RS_TAG_TEXT}; xml->len < RS_ZIP_PIECE_BYTES && tag.kind != RS_TAG_NONE;) {
    if (!rs_tag_reader_next(self->reader, NULL, &tag, error))
      return FALSE;
    if (tag.kind != RS_TAG_NONE)
      self->write(self, &tag, xml);
  }
  return TRUE;
}

static gboolean rewrite(RsWorkbookCopy *copy, const char *path, Rewriting rewriting,
                        GError **error) {
  g_autofree char *name = take_entry(copy, path);
  if (!name)
    return rs_workbook_fail_as_damaged(copy->input, error);
  g_autoptr(RsTagReader) reader = rewriting.reader =
      rs_tag_reader_open(copy->sheet->archive, path, NULL, error);
  return reader && rs_zip_writer_add(copy->zip, name, 0, fill_piece, &rewriting, error);
}

/* It lists the cells that have formulas. Excel takes a wrong list for damage, and makes a missing
 * one anew. */
static gboolean drop_chain(RsWorkbookCopy *copy, GError **error) {
  const RsContents *contents = copy->sheet->contents;
  g_autofree char *part = g_strconcat("/", contents->chain_path, NULL);
  g_free(take_entry(copy, contents->chain_path));
  return rewrite(copy, "[Content_Types].xml", (Rewriting){drop_element, "PartName", part}, error) &&
         rewrite(copy, contents->links_path, (Rewriting){drop_element, "Type", "/calcChain"},
                 error);
}

gboolean rs_workbook_copy_finish(RsWorkbookCopy *copy, GError **error) {
  const RsContents *contents = copy->sheet->contents;
  const Rewriting recalculation = {ask_to_recalculate, "fullCalcOnLoad",
                                   contents->has_stand_in_zeros ? "1" : "true"};
  if ((copy->drops_formulas && contents->chain_path && !drop_chain(copy, error)) ||
      (copy->has_patches && !rewrite(copy, contents->workbook_path, recalculation, error)))
    return FALSE;
  for (guint i = 0; i < copy->entries->len; i++)
    if (!rs_zip_writer_copy(copy->zip, copy->input, &g_array_index(copy->entries, RsZipEntry, i),
                            error))
      return FALSE;
  return rs_input_check_unchanged(copy->input, error) && rs_zip_writer_finish(copy->zip, error);
}
