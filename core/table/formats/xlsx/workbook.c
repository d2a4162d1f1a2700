/* Excel workbooks (.xlsx). All the sheets that are opened share what the workbook has read. */
#include "table/charset.h"
#include "table/formats/file-format.h"
#include "table/formats/xlsx/sheet.h"
#include "table/formats/xlsx/styles.h"

typedef struct {
  RsInput *input;
  RsScratch *scratch;
  RsArchive *archive;
  RsContents contents;
  RsSharedStrings *strings;
  GArray *formats;
  GPtrArray *names, *visible_names; /* of the worksheets */
} Workbook;

typedef struct {
  RsTableText text;
  Workbook *workbook;
  RsWorksheet sheet;
  gboolean holds_strings;
} SheetText;

static void clear_workbook(gpointer data) {
  Workbook *workbook = data;
  g_clear_pointer(&workbook->strings, rs_shared_strings_free);
  rs_contents_clear(&workbook->contents);
  rs_archive_free(workbook->archive);
  g_ptr_array_unref(workbook->names);
  g_ptr_array_unref(workbook->visible_names);
  g_array_unref(workbook->formats);
  rs_scratch_unref(workbook->scratch);
}

static void unref_workbook(Workbook *workbook) {
  g_atomic_rc_box_release_full(workbook, clear_workbook);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbook, unref_workbook)

static gboolean choose(SheetText *self, const RsSheetEntry *entry, RsProgress *progress,
                       GError **error) {
  self->text.sheet = entry->name;
  self->sheet.path = entry->path;
  return rs_worksheet_measure(&self->sheet, progress, error);
}

static gboolean choose_first_filled(SheetText *self, gboolean hidden, RsProgress *progress,
                                    GError **error) {
  GArray *entries = self->workbook->contents.sheets;
  for (guint i = 0; i < entries->len && !self->sheet.width; i++) {
    const RsSheetEntry *entry = &g_array_index(entries, RsSheetEntry, i);
    if (entry->path && entry->is_hidden == hidden && !choose(self, entry, progress, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean choose_by_name(SheetText *self, const char *name, RsProgress *progress,
                               GError **error) {
  int index = rs_sheet_find(self->text.input, self->text.sheets, name, error);
  if (index < 0)
    return FALSE;
  const RsSheetEntry *entry = &g_array_index(self->workbook->contents.sheets, RsSheetEntry, 0);
  while (entry->name != self->text.sheets[index])
    entry++;
  return choose(self, entry, progress, error);
}

static RsTextStream *open_stream(RsTableText *text) {
  return rs_worksheet_open_text(&((SheetText *)text)->sheet);
}

const RsWorksheet *rs_worksheet_of(const RsTableText *text) {
  return &((const SheetText *)text)->sheet;
}

static void free_sheet(RsTableText *text) {
  SheetText *self = (SheetText *)text;
  if (self->holds_strings)
    rs_shared_strings_let_go(self->workbook->strings);
  unref_workbook(self->workbook);
  g_free(self);
}

static RsTableText *open_other_sheet(RsTableText *text, const char *name, RsProgress *progress,
                                     GError **error);

/* With no `name`, the first visible one that holds anything. */
static RsTableText *open_sheet(Workbook *workbook, const char *name, RsProgress *progress,
                               GError **error) {
  SheetText *self = g_new(SheetText, 1);
  *self =
      (SheetText){{open_stream, open_other_sheet, free_sheet, workbook->input, RS_TEXT_CONVERTED,
                   ',', RS_UTF8, rs_span_of(""), NULL, (const char *const *)workbook->names->pdata,
                   (const char *const *)workbook->visible_names->pdata, rs_worksheet_list_merges},
                  g_atomic_rc_box_acquire(workbook),
                  {workbook->archive, &workbook->contents, workbook->strings, workbook->formats}};
  g_autoptr(RsTableText) text = &self->text;
  gboolean is_chosen = name ? choose_by_name(self, name, progress, error)
                            : choose_first_filled(self, FALSE, progress, error) &&
                                  choose_first_filled(self, TRUE, progress, error);
  return is_chosen ? g_steal_pointer(&text) : NULL;
}

/* The strings stay in memory between readings only where several sheets need them. */
static RsTableText *open_other_sheet(RsTableText *text, const char *name, RsProgress *progress,
                                     GError **error) {
  SheetText *other = (SheetText *)open_sheet(((SheetText *)text)->workbook, name, progress, error);
  if (!other)
    return NULL;
  rs_shared_strings_hold(other->workbook->strings);
  other->holds_strings = TRUE;
  return &other->text;
}

static gboolean list_sheets(Workbook *workbook, GError **error) {
  for (guint i = 0; i < workbook->contents.sheets->len; i++) {
    const RsSheetEntry *entry = &g_array_index(workbook->contents.sheets, RsSheetEntry, i);
    if (entry->path)
      g_ptr_array_add(workbook->names, entry->name);
    if (entry->path && !entry->is_hidden)
      g_ptr_array_add(workbook->visible_names, entry->name);
  }
  return workbook->names->len || rs_workbook_fail_as_damaged(workbook->input, error);
}

RsTableText *rs_xlsx_open(const RsOpening *opening, GError **error) {
  RsProgress *progress = opening->progress;
  g_autoptr(Workbook) workbook = g_atomic_rc_box_new(Workbook);
  *workbook = (Workbook){opening->input,
                         rs_scratch_ref(opening->scratch),
                         rs_archive_new(opening->input),
                         .formats = g_array_new(FALSE, FALSE, sizeof(RsNumberFormat)),
                         g_ptr_array_new_null_terminated(1, NULL, TRUE),
                         g_ptr_array_new_null_terminated(1, NULL, TRUE)};
  RsContents *contents = &workbook->contents;
  if (!rs_contents_read(contents, workbook->archive, progress, error) ||
      (contents->styles_path && !rs_styles_read(workbook->archive, contents->styles_path,
                                                workbook->formats, progress, error)) ||
      !list_sheets(workbook, error))
    return NULL;
  workbook->strings =
      rs_shared_strings_new(workbook->archive, contents->strings_path, workbook->scratch);
  return open_sheet(workbook, opening->options->sheet, progress, error);
}
