#include "table/formats/xlsx/workbook.h"

#include "base/error.h"
#include "table/formats/xlsx/contents.h"
#include "table/formats/xlsx/part.h"
#include "table/formats/xlsx/styles.h"

#include <glib/gi18n-lib.h>

struct RsWorkbook {
  RsContents contents;
  GPtrArray *names, *visible_names; /* of the worksheets */
  RsSheet blank;
};

static gboolean choose(const RsSheetEntry *entry, RsSheet *sheet, RsProgress *progress,
                       GError **error) {
  sheet->name = entry->name;
  sheet->path = entry->path;
  return rs_sheet_measure(sheet, progress, error);
}

static gboolean choose_first_filled(GArray *entries, gboolean hidden, RsSheet *sheet,
                                    RsProgress *progress, GError **error) {
  for (guint i = 0; i < entries->len && !sheet->width; i++) {
    const RsSheetEntry *entry = &g_array_index(entries, RsSheetEntry, i);
    if (entry->path && entry->is_hidden == hidden && !choose(entry, sheet, progress, error))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_workbook_find_sheet(const RsWorkbook *workbook, const char *name, RsSheet *sheet,
                                RsProgress *progress, GError **error) {
  GArray *entries = workbook->contents.sheets;
  *sheet = workbook->blank;
  if (!name)
    return choose_first_filled(entries, FALSE, sheet, progress, error) &&
           choose_first_filled(entries, TRUE, sheet, progress, error);

  /* Excel allows no two sheets that differ only in letter case. */
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *wanted = g_utf8_casefold(valid, -1);
  for (guint i = 0; i < entries->len; i++) {
    const RsSheetEntry *entry = &g_array_index(entries, RsSheetEntry, i);
    g_autofree char *folded = g_utf8_casefold(entry->name, -1);
    if (entry->path && g_str_equal(folded, wanted))
      return choose(entry, sheet, progress, error);
  }
  g_autofree char *names = g_strjoinv(", ", (char **)workbook->names->pdata);
  return rs_fail(error, RS_ERROR_INPUT, _("“%s” has no sheet named “%s”. Choose one of these: %s."),
                 rs_input_get_name(sheet->input), valid, names);
}

static gboolean list_sheets(RsWorkbook *workbook, GError **error) {
  for (guint i = 0; i < workbook->contents.sheets->len; i++) {
    const RsSheetEntry *entry = &g_array_index(workbook->contents.sheets, RsSheetEntry, i);
    if (entry->path)
      g_ptr_array_add(workbook->names, entry->name);
    if (entry->path && !entry->is_hidden)
      g_ptr_array_add(workbook->visible_names, entry->name);
  }
  return workbook->names->len || rs_workbook_fail_as_damaged(workbook->blank.input, error);
}

RsWorkbook *rs_workbook_open(const RsInput *input, RsScratch *scratch, RsProgress *progress,
                             GError **error) {
  g_autoptr(RsWorkbook) workbook = g_new0(RsWorkbook, 1);
  RsContents *contents = &workbook->contents;
  GArray *formats = g_array_new(FALSE, FALSE, sizeof(RsNumberFormat));
  workbook->names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  workbook->visible_names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  workbook->blank = (RsSheet){input, rs_scratch_ref(scratch), .formats = formats};
  if (!rs_contents_read(contents, input, progress, error))
    return NULL;
  workbook->blank.strings_path = contents->strings_path;
  workbook->blank.from_1904 = contents->from_1904;
  if (contents->styles_path &&
      !rs_styles_read(input, contents->styles_path, formats, progress, error))
    return NULL;
  return list_sheets(workbook, error) ? g_steal_pointer(&workbook) : NULL;
}

void rs_workbook_close(RsWorkbook *workbook) {
  if (!workbook)
    return;
  rs_contents_clear(&workbook->contents);
  g_ptr_array_unref(workbook->names);
  g_ptr_array_unref(workbook->visible_names);
  g_array_unref(workbook->blank.formats);
  rs_scratch_unref(workbook->blank.scratch);
  g_free(workbook);
}

const char *const *rs_workbook_get_sheets(const RsWorkbook *workbook) {
  return (const char *const *)workbook->names->pdata;
}

const char *const *rs_workbook_get_visible_sheets(const RsWorkbook *workbook) {
  return (const char *const *)workbook->visible_names->pdata;
}
