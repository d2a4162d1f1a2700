/* Every tag is written out as it comes. When a cell that has a patch ends, it is known whether it
 * held a formula, and what was written of it is taken back and replaced. */
#include "table/writing/xlsx/sheet-patcher.h"

#include "base/error.h"
#include "table/formats/xlsx/part.h"
#include "table/table.h"
#include "table/writing/xlsx/cell-xml.h"
#include "table/writing/xlsx/shared-formulas.h"
#include "table/writing/xlsx/tags.h"
#include "table/writing/xlsx/value.h"

#include <glib/gi18n-lib.h>

#define MAX_PIECE_BYTES (8 * RS_MIB)
/* Of row, f and sheetData, which are all that matter in a row with no patch. */
#define INITIALS "rfs"
/* Tells our reader that the formulas left in a row make no row. Other programs pass over it. */
#define REMOVED_MARK                                                                               \
  " xmlns:mc=\"http://schemas.openxmlformats.org/markup-compatibility/2006\""                      \
  " xmlns:roomsort=\"urn:roomsort\" mc:Ignorable=\"roomsort\" roomsort:emptied=\"1\""

typedef struct {
  guint style;
  gboolean is_filled, is_number; /* by the first such cell below the header */
  guint64 array_end;             /* the last row of an array formula that reaches into it */
} Column;

typedef struct {
  guint column, style;
  gboolean is_number, is_filled, has_formula, begins_array;
  gsize start, formula_start, formula_end; /* in the piece */
  gboolean shares_formula;
  guint shared_index, shared_end;
} Cell;

typedef struct {
  const RsWorksheet *sheet;
  const RsSheetPatches *patches;
  RsTagReader *reader;
  RsSharedFormulas *shared;
  Column *columns;
  gboolean drops_formulas;

  RsTag tag;   /* the next to be written */
  guint64 due; /* rows above this one are added first */
  gboolean in_data, needs_cells, skips_text;
  char *prefix; /* of the sheet's elements */
  guint64 row;
  guint next_column;
  Cell cell;
  GString *cell_tag; /* without its type */

  RsRowPatch patch;
  gboolean in_patched_row, keeps_formula;
  guint n_applied;
  gsize mark_at;
} Patcher;

static void clear_patcher(Patcher *self) {
  g_clear_pointer(&self->reader, rs_tag_reader_free);
  rs_shared_formulas_free(self->shared);
  g_string_free(self->cell_tag, TRUE);
  g_free(self->columns);
  g_free(self->prefix);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Patcher, clear_patcher)

static gboolean fail_as_damaged(const Patcher *self, GError **error) {
  return rs_workbook_fail_as_damaged(rs_archive_get_input(self->sheet->archive), error);
}

static guint find_count(const RsTag *tag, const char *name) {
  RsSpan value = rs_tag_find(tag, name);
  return rs_xlsx_take_count(&value);
}

static gboolean says(const RsTag *tag, const char *name, const char *value) {
  return rs_span_equal(rs_tag_find(tag, name), rs_span_of(value));
}

/* A row or a cell that does not say where it is follows the one before. */
static void enter_row(Patcher *self, const RsTag *tag) {
  guint number = find_count(tag, "r");
  self->row = number ? number : self->row + 1;
  self->next_column = 0;
}

static void enter_cell(Patcher *self, const RsTag *tag) {
  RsSpan reference = rs_tag_find(tag, "r");
  guint column = reference.length ? rs_xlsx_take_column(&reference) : self->next_column;
  self->cell = (Cell){MIN(column, RS_XLSX_MAX_COLUMNS), find_count(tag, "s"),
                      !rs_tag_find(tag, "t").data || says(tag, "t", "n") || says(tag, "t", "d")};
  self->next_column = self->cell.column + 1;
}

static gboolean holds_value(const RsTag *tag) {
  return tag->kind == RS_TAG_START && (rs_tag_is(tag, "v") || rs_tag_is(tag, "is"));
}

static gboolean survey_columns(Patcher *self, GError **error) {
  g_autoptr(RsTagReader) reader =
      rs_tag_reader_open(self->sheet->archive, self->sheet->path, NULL, error);
  RsTag tag = {RS_TAG_TEXT};
  for (guint n_rows = 0; n_rows <= RS_HEAD_ROWS && tag.kind != RS_TAG_NONE;) {
    if (!reader || !rs_tag_reader_next(reader, NULL, &tag, error))
      return FALSE;
    Column *column = &self->columns[self->cell.column];
    if (rs_tag_opens(&tag) && rs_tag_is(&tag, "row")) {
      enter_row(self, &tag);
      n_rows += self->row >= self->patches->first_row;
    } else if (rs_tag_opens(&tag) && rs_tag_is(&tag, "c")) {
      enter_cell(self, &tag);
    } else if (n_rows && holds_value(&tag) &&
               (!column->is_filled || self->cell.is_number > column->is_number)) {
      *column = (Column){self->cell.style, TRUE, self->cell.is_number};
    }
  }
  self->row = 0;
  return TRUE;
}

static gboolean refuse(const Patcher *self, guint column, GError **error) {
  g_autoptr(GString) cell = g_string_new(NULL);
  rs_xlsx_append_reference(cell, (guint)self->row - 1, column);
  return rs_fail(error, RS_ERROR_OUTPUT,
                 _("The cell %s on the sheet “%s” cannot be changed alone, because one formula "
                   "fills it and others. Replace that formula with its values, or save the copy "
                   "as CSV."),
                 cell->str, self->patches->sheet_name);
}

/* Goes on from `<c r="A1" s="2"`. */
static void append_value(const Patcher *self, GString *xml, const RsCellPatch *patch, guint style,
                         gboolean may_be_number) {
  const char *prefix = self->prefix;
  char text[RS_XLSX_WORD_MAX];
  double number = 0;
  if (!patch->value.length) {
    g_string_append(xml, "/>");
  } else if (may_be_number && rs_value_read_patch(patch, self->sheet, style, &number)) {
    *rs_xlsx_put_number(text, number) = '\0';
    g_string_append_printf(xml, "><%sv>%s</%sv></%sc>", prefix, text, prefix, prefix);
  } else {
    g_string_append_printf(xml, " t=\"inlineStr\"><%sis><%st xml:space=\"preserve\">", prefix,
                           prefix);
    rs_xlsx_append_text(xml, patch->value);
    g_string_append_printf(xml, "</%st></%sis></%sc>", prefix, prefix, prefix);
  }
}

static void append_new_cell(const Patcher *self, GString *xml, const RsCellPatch *patch) {
  const Column *column = &self->columns[patch->column];
  g_string_append_printf(xml, "<%sc r=\"", self->prefix);
  rs_xlsx_append_reference(xml, (guint)self->patch.number - 1, patch->column);
  g_string_append_printf(xml, "\" s=\"%u\"", column->style);
  append_value(self, xml, patch, column->style, column->is_number);
}

static void add_cells_before(Patcher *self, GString *xml, guint column) {
  for (; self->n_applied < self->patch.n_cells; self->n_applied++) {
    const RsCellPatch *patch = &self->patch.cells[self->n_applied];
    if (patch->column >= column)
      return;
    if (patch->value.length)
      append_new_cell(self, xml, patch);
  }
}

static gboolean fetch_patch(Patcher *self, GError **error) {
  self->n_applied = 0;
  if (!self->patches->next(self->patches->data, &self->patch, error))
    return FALSE;
  for (guint i = 0; i < self->patch.n_cells; i++) {
    RsSpan rest = self->patch.cells[i].value;
    rs_xlsx_take_text(&rest, RS_XLSX_MAX_CELL_LENGTH);
    if (rest.length)
      return rs_fail(error, RS_ERROR_LIMIT,
                     _("A row that moves to the sheet “%s” has more than 32,767 characters in a "
                       "cell, which is the most that a workbook can hold."),
                     self->patches->sheet_name);
  }
  return TRUE;
}

static gboolean add_row(Patcher *self, GString *xml, GError **error) {
  if (self->patch.kind != RS_ROW_PATCH_ADD)
    return fail_as_damaged(self, error);
  g_string_append_printf(xml, "<%srow r=\"%u\">", self->prefix, (guint)self->patch.number);
  add_cells_before(self, xml, G_MAXUINT);
  g_string_append_printf(xml, "</%srow>", self->prefix);
  return fetch_patch(self, error);
}

static gboolean end_cell(Patcher *self, GString *xml, GError **error) {
  const Cell *cell = &self->cell;
  const Column *column = &self->columns[cell->column];
  const RsCellPatch *patch = NULL;
  if (self->n_applied < self->patch.n_cells &&
      self->patch.cells[self->n_applied].column == cell->column)
    patch = &self->patch.cells[self->n_applied++];
  gboolean in_array =
      patch && patch->value.length ? column->array_end >= self->row : cell->begins_array;
  if (in_array && patch && patch->value.length && patch->kind != RS_PATCH_OTHER)
    return refuse(self, cell->column, error);
  if (!patch || in_array || (cell->has_formula && patch->kind == RS_PATCH_OTHER)) {
    self->keeps_formula |= cell->has_formula;
    return TRUE;
  }
  RsSpan formula = {xml->str + cell->formula_start, cell->formula_end - cell->formula_start};
  if (cell->shares_formula &&
      (cell->formula_end < cell->formula_start ||
       !rs_shared_formulas_keep(self->shared, cell->shared_index, formula, (guint)self->row - 1,
                                cell->column, cell->shared_end - 1)))
    return refuse(self, cell->column, error);
  self->drops_formulas |= cell->has_formula;
  g_string_truncate(xml, cell->start);
  if (self->patch.kind == RS_ROW_PATCH_ADD && patch->value.length && column->is_filled)
    append_new_cell(self, xml, patch);
  else
    append_value(self, g_string_append(xml, self->cell_tag->str), patch, cell->style,
                 column->is_number || (cell->is_filled && cell->is_number));
  return TRUE;
}

static void note_formula_range(Patcher *self, const RsTag *tag) {
  RsCellRange range = rs_xlsx_read_range(rs_tag_find(tag, "ref"));
  if (range.first_row == range.last_row && range.first_column == range.last_column)
    return;
  if (says(tag, "t", "shared")) {
    self->cell.shares_formula = TRUE;
    self->cell.shared_index = find_count(tag, "si");
    self->cell.shared_end = range.last_row;
    return;
  }
  self->cell.begins_array = TRUE;
  for (guint i = range.first_column; i <= MIN(range.last_column, RS_XLSX_MAX_COLUMNS); i++)
    self->columns[i].array_end = range.last_row;
}

static void write_formula_tag(Patcher *self, GString *xml, const RsTag *tag) {
  g_autofree char *own = NULL;
  if (rs_tag_opens(tag)) {
    self->cell.has_formula = TRUE;
    self->cell.formula_start = xml->len;
    if (rs_tag_find(tag, "ref").data)
      note_formula_range(self, tag);
    else if (self->needs_cells && says(tag, "t", "shared"))
      own = rs_shared_formulas_spell(self->shared, find_count(tag, "si"), (guint)self->row - 1,
                                     self->cell.column);
  }
  if (own) {
    g_autofree char *escaped = g_markup_escape_text(own, -1);
    rs_tag_append_without(xml, tag, (const char *[]){"t", "si", NULL});
    g_string_append_printf(xml, ">%s", escaped);
    if (tag->kind == RS_TAG_EMPTY)
      g_string_append_printf(xml, "</%sf>", self->prefix);
  } else {
    rs_string_append_span(xml, tag->text);
  }
  self->skips_text = own && tag->kind == RS_TAG_START;
  self->cell.formula_end = xml->len;
}

static gboolean write_cell_tag(Patcher *self, GString *xml, const RsTag *tag, GError **error) {
  if (rs_tag_opens(tag))
    enter_cell(self, tag);
  if (rs_tag_opens(tag) && self->in_patched_row) {
    add_cells_before(self, xml, self->cell.column);
    self->cell.start = xml->len;
    /* cm and vm tell more of a formula or a value. */
    rs_tag_append_without(g_string_truncate(self->cell_tag, 0), tag,
                          (const char *[]){"t", "cm", "vm", NULL});
  }
  rs_string_append_span(xml, tag->text);
  return !self->in_patched_row || !rs_tag_closes(tag) || end_cell(self, xml, error);
}

static gboolean end_patched_row(Patcher *self, GString *xml, GError **error) {
  add_cells_before(self, xml, G_MAXUINT);
  g_string_append_printf(xml, "</%srow>", self->prefix);
  if (self->patch.kind == RS_ROW_PATCH_REMOVE && self->keeps_formula)
    g_string_insert(xml, (gssize)self->mark_at, REMOVED_MARK);
  self->in_patched_row = self->keeps_formula = FALSE;
  return fetch_patch(self, error);
}

static void begin_patched_row(Patcher *self, GString *xml, const RsTag *tag) {
  /* "spans" would say where its cells lie. */
  const char *const dropped[] = {"xmlns:mc",
                                 "xmlns:roomsort",
                                 "mc:Ignorable",
                                 "roomsort:emptied",
                                 self->patch.kind == RS_ROW_PATCH_ADD ? "spans" : NULL,
                                 NULL};
  rs_tag_append_without(xml, tag, dropped);
  self->mark_at = xml->len;
  self->cell = (Cell){.start = g_string_append_c(xml, '>')->len};
}

static gboolean write_row_tag(Patcher *self, GString *xml, const RsTag *tag, GError **error) {
  if (rs_tag_opens(tag)) {
    self->in_patched_row = self->patch.number == self->row;
    self->needs_cells =
        rs_shared_formulas_reach(self->shared, (guint)self->row - 1) || self->in_patched_row;
  }
  if (!self->in_patched_row)
    rs_string_append_span(xml, tag->text);
  else if (rs_tag_opens(tag))
    begin_patched_row(self, xml, tag);
  return !self->in_patched_row || !rs_tag_closes(tag) || end_patched_row(self, xml, error);
}

static void write_dimension(const Patcher *self, GString *xml, const RsTag *tag) {
  RsCellRange range = rs_xlsx_read_range(rs_tag_find(tag, "ref"));
  if (range.last_row >= self->patches->last_row || !range.first_row ||
      MAX(range.first_column, range.last_column) >= RS_XLSX_MAX_COLUMNS) {
    rs_string_append_span(xml, tag->text);
    return;
  }
  rs_tag_append_without(xml, tag, (const char *[]){"ref", NULL});
  rs_xlsx_append_reference(g_string_append(xml, " ref=\""), range.first_row - 1,
                           range.first_column);
  rs_xlsx_append_reference(g_string_append_c(xml, ':'), (guint)self->patches->last_row - 1,
                           range.last_column);
  g_string_append(xml, tag->kind == RS_TAG_EMPTY ? "\"/>" : "\">");
}

static gboolean write_tag(Patcher *self, GString *xml, const RsTag *tag, GError **error) {
  if (self->in_data && rs_tag_is(tag, "row"))
    return write_row_tag(self, xml, tag, error);
  if (self->in_data && rs_tag_is(tag, "c"))
    return write_cell_tag(self, xml, tag, error);
  if (rs_tag_is(tag, "sheetData")) {
    self->in_data = tag->kind == RS_TAG_START;
    g_free(self->prefix);
    self->prefix = rs_span_dup(tag->prefix);
  }
  self->cell.is_filled |= holds_value(tag);
  if (self->in_data && rs_tag_is(tag, "f"))
    write_formula_tag(self, xml, tag);
  else if (rs_tag_opens(tag) && rs_tag_is(tag, "dimension"))
    write_dimension(self, xml, tag);
  else if (!self->skips_text)
    rs_string_append_span(xml, tag->text);
  return TRUE;
}

static gboolean read_tag(Patcher *self, GError **error) {
  const RsTag *tag = &self->tag;
  const char *initials = self->in_data && !self->needs_cells ? INITIALS : NULL;
  if (!rs_tag_reader_next(self->reader, initials, &self->tag, error))
    return FALSE;
  if (self->in_data && rs_tag_opens(tag) && rs_tag_is(tag, "row")) {
    enter_row(self, tag);
    self->due = self->row;
  } else if (tag->kind == RS_TAG_NONE || (self->in_data && rs_tag_is(tag, "sheetData"))) {
    self->due = G_MAXUINT64;
  }
  return TRUE;
}

static gboolean fill_piece(gpointer data, GString *xml, GError **error) {
  Patcher *self = data;
  while (xml->len < (self->in_patched_row ? MAX_PIECE_BYTES : RS_ZIP_PIECE_BYTES)) {
    gboolean is_due = self->patch.number < self->due;
    if (is_due && (!self->in_data || self->in_patched_row))
      return fail_as_damaged(self, error);
    if (!is_due && self->tag.kind == RS_TAG_NONE)
      return TRUE;
    if (is_due ? !add_row(self, xml, error)
               : !write_tag(self, xml, &self->tag, error) || !read_tag(self, error))
      return FALSE;
  }
  return !self->in_patched_row || fail_as_damaged(self, error);
}

gboolean rs_sheet_patch(const RsWorksheet *sheet, const RsSheetPatches *patches, RsZipWriter *zip,
                        const char *name, gboolean *drops_formulas, RsProgress *progress,
                        GError **error) {
  g_auto(Patcher) self = {sheet, patches, .shared = rs_shared_formulas_new(),
                          g_new0(Column, RS_XLSX_MAX_COLUMNS + 1), .cell_tag = g_string_new(NULL)};
  if (!survey_columns(&self, error) || !fetch_patch(&self, error) ||
      !(self.reader = rs_tag_reader_open(sheet->archive, sheet->path, progress, error)))
    return FALSE;
  guint64 size = rs_tag_reader_get_size(self.reader);
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, size);
  gboolean is_written =
      read_tag(&self, error) && rs_zip_writer_add(zip, name, size, fill_piece, &self, error);
  *drops_formulas |= self.drops_formulas;
  return is_written;
}
