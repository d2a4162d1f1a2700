#include "table/formats/xlsx/workbook.h"

#include "base/error.h"
#include "table/formats/xlsx/contents.h"
#include "table/formats/xlsx/part.h"
#include "table/formats/xlsx/sheet.h"
#include "table/formats/xlsx/styles.h"

#include <glib/gi18n-lib.h>

struct RsWorkbook {
  RsContents contents;
  GPtrArray *names; /* of the worksheets */
  const char *name;
  RsSheet sheet;
};

static gboolean choose(RsWorkbook *workbook, const RsSheetEntry *entry, RsProgress *progress,
                       GError **error) {
  workbook->name = entry->name;
  workbook->sheet.path = entry->path;
  return rs_sheet_measure(&workbook->sheet, progress, error);
}

static gboolean choose_first_filled(RsWorkbook *workbook, gboolean hidden, RsProgress *progress,
                                    GError **error) {
  GArray *sheets = workbook->contents.sheets;
  for (guint i = 0; i < sheets->len && !workbook->sheet.width; i++) {
    const RsSheetEntry *entry = &g_array_index(sheets, RsSheetEntry, i);
    if (entry->path && entry->is_hidden == hidden && !choose(workbook, entry, progress, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean choose_by_name(RsWorkbook *workbook, const char *name, RsProgress *progress,
                               GError **error) {
  /* Excel allows no two sheets that differ only in letter case. */
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *wanted = g_utf8_casefold(valid, -1);
  GArray *sheets = workbook->contents.sheets;
  for (guint i = 0; i < sheets->len; i++) {
    const RsSheetEntry *entry = &g_array_index(sheets, RsSheetEntry, i);
    g_autofree char *folded = g_utf8_casefold(entry->name, -1);
    if (entry->path && g_str_equal(folded, wanted))
      return choose(workbook, entry, progress, error);
  }
  g_autofree char *names = g_strjoinv(", ", (char **)workbook->names->pdata);
  return rs_fail(error, RS_ERROR_INPUT, _("“%s” has no sheet named “%s”. Choose one of these: %s."),
                 rs_input_get_name(workbook->sheet.input), valid, names);
}

static gboolean choose_sheet(RsWorkbook *workbook, const char *name, RsProgress *progress,
                             GError **error) {
  for (guint i = 0; i < workbook->contents.sheets->len; i++) {
    const RsSheetEntry *entry = &g_array_index(workbook->contents.sheets, RsSheetEntry, i);
    if (entry->path)
      g_ptr_array_add(workbook->names, entry->name);
  }
  if (!workbook->names->len)
    return rs_workbook_fail_as_damaged(workbook->sheet.input, error);
  if (name)
    return choose_by_name(workbook, name, progress, error);
  return choose_first_filled(workbook, FALSE, progress, error) &&
         choose_first_filled(workbook, TRUE, progress, error);
}

RsWorkbook *rs_workbook_open(const RsInput *input, const char *sheet, RsScratch *scratch,
                             RsProgress *progress, GError **error) {
  g_autoptr(RsWorkbook) workbook = g_new0(RsWorkbook, 1);
  RsContents *contents = &workbook->contents;
  GArray *formats = g_array_new(FALSE, FALSE, sizeof(RsNumberFormat));
  workbook->names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  workbook->sheet = (RsSheet){input, rs_scratch_ref(scratch), .formats = formats};
  if (!rs_contents_read(contents, input, progress, error))
    return NULL;
  workbook->sheet.strings_path = contents->strings_path;
  workbook->sheet.from_1904 = contents->from_1904;
  if (contents->styles_path &&
      !rs_styles_read(input, contents->styles_path, formats, progress, error))
    return NULL;
  return choose_sheet(workbook, sheet, progress, error) ? g_steal_pointer(&workbook) : NULL;
}

void rs_workbook_close(RsWorkbook *workbook) {
  if (!workbook)
    return;
  rs_contents_clear(&workbook->contents);
  g_ptr_array_unref(workbook->names);
  g_array_unref(workbook->sheet.formats);
  rs_scratch_unref(workbook->sheet.scratch);
  g_free(workbook);
}

const char *const *rs_workbook_get_sheets(const RsWorkbook *workbook) {
  return (const char *const *)workbook->names->pdata;
}

const char *rs_workbook_get_sheet(const RsWorkbook *workbook) {
  return workbook->name;
}

RsTextStream *rs_workbook_open_text(const RsWorkbook *workbook) {
  return rs_sheet_open_text(&workbook->sheet);
}
