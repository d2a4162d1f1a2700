#include "table/formats/xlsx/sheet.h"

#include "table/csv-cell.h"
#include "table/formats/xlsx/cell-text.h"
#include "table/formats/xlsx/number-format.h"
#include "table/formats/xlsx/xml.h"
#include "table/row-faults.h"
#include "table/table.h"
#include "table/values/cell-error.h"

/* A few bytes of XML can stand for much text, so parsing pauses once there is this much. */
#define ENOUGH_TEXT (128 * RS_KIB)
#define EXCEL_ROWS (1 << 20)

typedef enum { CELL_NUMBER, CELL_SHARED, CELL_BOOLEAN, CELL_DATE, CELL_INLINE, CELL_TEXT } CellType;

typedef struct {
  RsTextStream stream;
  const RsWorksheet *sheet;
  const RsInput *input;
  RsXml *xml;
  RsProgress *progress; /* of the read that is under way */
  gboolean is_measuring, uses_strings;

  GString *csv;
  gsize given;       /* bytes of `csv` */
  guint64 all_given; /* before those */
  double parsed;     /* the fraction of the XML that lay before `csv` */

  gboolean in_row;
  gboolean is_emptied; /* by a corrected copy, and nothing has been typed in it since */
  guint64 row, n_rows_written;
  guint n_filled_rows, widest;
  gsize row_start;
  guint column, n_columns_written; /* from 1 */
  CellType type;
  gint64 style;
  RsCellText cell;
  gboolean has_formula, has_value;
  gboolean is_inline;   /* its text is that of <is>, not of <v> */
  gsize earlier_length; /* of the text that it had when another <v> or <is> began */
} SheetStream;

static gboolean fail_as_damaged(const SheetStream *self, GError **error) {
  return rs_workbook_fail_as_damaged(self->input, error);
}

static gboolean start_row(SheetStream *self, const char **attributes, GError **error) {
  const char *number = rs_xml_find(attributes, "r");
  gint64 row = number ? rs_xml_to_index(number) : (gint64)self->row + 1;
  if (self->in_row || row <= (gint64)self->row || row > (gint64)self->row + EXCEL_ROWS)
    return fail_as_damaged(self, error);
  self->in_row = TRUE;
  self->is_emptied = rs_xml_find(attributes, "emptied") != NULL;
  self->row = (guint64)row;
  self->column = self->n_columns_written = 0;
  return TRUE;
}

static void end_row(SheetStream *self) {
  self->in_row = FALSE;
  if (!self->n_columns_written)
    return;
  if (self->n_columns_written < self->sheet->width)
    rs_string_append_repeated(self->csv, ',', self->sheet->width - self->n_columns_written);
  g_string_append_c(self->csv, '\n');
  self->n_rows_written = self->row;
  if (self->n_filled_rows < RS_HEAD_ROWS) {
    self->n_filled_rows++;
    self->widest = MAX(self->widest, self->n_columns_written);
  }
  if (self->csv->len >= ENOUGH_TEXT)
    rs_xml_pause(self->xml);
}

/* "C7" is 3. */
static guint read_column(const char *reference) {
  guint column = 0;
  for (const char *at = reference + (*reference == '$'); g_ascii_isalpha(*at); at++)
    column = MIN(column * 26 + (*at & 0x1f), RS_MAX_CELLS + 1);
  return column;
}

static CellType read_type(const char *type) {
  if (rs_is_letter(type, 's'))
    return CELL_SHARED;
  if (rs_is_letter(type, 'n'))
    return CELL_NUMBER;
  if (rs_is_letter(type, 'b'))
    return CELL_BOOLEAN;
  if (*type == 'i')
    return CELL_INLINE;
  return rs_is_letter(type, 'd') ? CELL_DATE : CELL_TEXT;
}

static void start_cell(SheetStream *self, const char **attributes) {
  self->column = MIN(self->column, RS_MAX_CELLS) + 1;
  self->type = CELL_NUMBER;
  self->style = 0;
  self->has_formula = self->has_value = self->is_inline = FALSE;
  self->earlier_length = 0;
  g_string_truncate(self->cell.text, 0);
  for (; *attributes; attributes += 2) {
    if (rs_is_letter(attributes[0], 'r'))
      self->column = read_column(attributes[1]);
    else if (rs_is_letter(attributes[0], 's'))
      self->style = rs_xml_to_index(attributes[1]);
    else if (rs_is_letter(attributes[0], 't'))
      self->type = read_type(attributes[1]);
  }
}

static void start_value(SheetStream *self, gboolean is_inline) {
  self->has_value = TRUE;
  self->earlier_length = self->cell.text->len;
  if (!self->earlier_length)
    self->is_inline = is_inline;
}

/* Some writers give both <v> and <is>. The cell's type says which counts, unless that is empty. */
static void drop_second_value(SheetStream *self) {
  GString *text = self->cell.text;
  if (text->len > self->earlier_length && self->is_inline != (self->type == CELL_INLINE)) {
    g_string_erase(text, 0, (gssize)self->earlier_length);
    self->is_inline = !self->is_inline;
  } else {
    g_string_truncate(text, self->earlier_length);
  }
}

/* Only a formula of text may have an empty value. */
static gboolean is_uncalculated(const SheetStream *self) {
  if (!self->cell.text->len)
    return !self->has_value || (self->type != CELL_TEXT && self->type != CELL_INLINE);
  return self->sheet->contents->has_stand_in_zeros && self->type == CELL_NUMBER &&
         g_str_equal(self->cell.text->str, "0");
}

static gboolean write_shared(SheetStream *self, GError **error) {
  gint64 index = rs_xml_to_index(self->cell.text->str);
  if (index < 0)
    index = rs_xml_to_index(g_strstrip(self->cell.text->str));
  if (index < 0)
    return fail_as_damaged(self, error);
  self->uses_strings = TRUE;
  return rs_shared_strings_write(self->sheet->strings, (guint64)index, self->csv, self->progress,
                                 error);
}

static RsNumberFormat get_format(const SheetStream *self) {
  GArray *formats = self->sheet->formats;
  if (self->style < 0 || self->style >= formats->len)
    return (RsNumberFormat){0};
  return g_array_index(formats, RsNumberFormat, self->style);
}

/* Returns FALSE if the value is to stand as it is. */
static gboolean write_typed(SheetStream *self) {
  const char *value = self->cell.text->str;
  if (self->type == CELL_NUMBER)
    return rs_number_format_apply(get_format(self), self->sheet->contents->from_1904, value,
                                  self->csv);
  if (self->type == CELL_DATE)
    return rs_number_format_apply_to_date(get_format(self), rs_span_of(value), self->csv);
  if (self->type != CELL_BOOLEAN)
    return FALSE;
  g_string_append(self->csv, *value == '1' || *value == 't' ? "TRUE" : "FALSE");
  return TRUE;
}

static gboolean write_value(SheetStream *self, GError **error) {
  if (self->type == CELL_SHARED)
    return write_shared(self, error);
  if (!write_typed(self))
    rs_cell_text_write(&self->cell, self->csv);
  return TRUE;
}

static gboolean end_cell(SheetStream *self, GError **error) {
  if (G_UNLIKELY(self->earlier_length))
    drop_second_value(self);
  if (self->is_inline)
    self->type = CELL_INLINE;
  if (self->has_formula && is_uncalculated(self)) {
    g_string_assign(self->cell.text, RS_UNCALCULATED);
    self->type = CELL_TEXT;
  }
  if (!self->cell.text->len || (self->is_emptied && self->has_formula))
    return TRUE;
  self->is_emptied = FALSE;
  if (self->column > RS_MAX_CELLS)
    return rs_row_fail(self->input, self->row, RS_ROW_TOO_WIDE, error);
  if (self->column <= self->n_columns_written)
    return fail_as_damaged(self, error);

  if (!self->n_columns_written) {
    if (self->row - self->n_rows_written > EXCEL_ROWS)
      return fail_as_damaged(self, error);
    rs_string_append_repeated(self->csv, '\n', self->row - self->n_rows_written - 1);
    self->row_start = self->csv->len;
  }
  rs_string_append_repeated(self->csv, ',', self->column - MAX(self->n_columns_written, 1));
  self->n_columns_written = self->column;
  if (!self->is_measuring && !write_value(self, error))
    return FALSE;
  return self->csv->len - self->row_start <= RS_MAX_ROW_BYTES ||
         rs_row_fail(self->input, self->row, RS_ROW_TOO_LONG, error);
}

/* Drawings have a <row> too, which is a number within <from> or <to> and holds no cells. */
static gboolean on_start(gpointer data, const char *name, const char **attributes, GError **error) {
  SheetStream *self = data;
  if (name[0] == 'r' && g_str_equal(name, "row"))
    return start_row(self, attributes, error);
  if (!self->in_row)
    return TRUE;
  if (rs_is_letter(name, 'c')) {
    start_cell(self, attributes);
    return TRUE;
  }
  if (rs_is_letter(name, 'v') || (name[0] == 'i' && rs_is_letter(name + 1, 's')))
    start_value(self, name[0] == 'i');
  self->has_formula |= rs_is_letter(name, 'f');
  rs_cell_text_start(&self->cell, name);
  return TRUE;
}

static gboolean on_end(gpointer data, const char *name, GError **error) {
  SheetStream *self = data;
  if (self->in_row && rs_is_letter(name, 'c'))
    return end_cell(self, error);
  if (name[0] == 'r' && g_str_equal(name, "row"))
    end_row(self);
  else
    rs_cell_text_end(&self->cell, name);
  return TRUE;
}

static void on_text(gpointer data, RsSpan text) {
  rs_cell_text_add(&((SheetStream *)data)->cell, text);
}

static gboolean has_ended(const SheetStream *self) {
  return self->xml && rs_xml_has_ended(self->xml);
}

/* Drops the text so far, and parses the next piece. */
static gboolean advance(SheetStream *self, RsProgress *progress, GError **error) {
  static const RsXmlHandlers handlers = {on_start, on_end, on_text};
  if (!self->xml)
    self->xml = rs_xml_open(self->sheet->archive, self->sheet->path, &handlers, self, error);
  if (!self->xml)
    return FALSE;

  self->all_given += self->csv->len;
  if (self->all_given > RS_MAX_UNPACKED_BYTES)
    return rs_workbook_fail_as_too_large(self->input, error);
  self->row_start -= self->csv->len; /* wraps around, and so does the row's length */
  g_string_truncate(self->csv, 0);
  self->given = 0;
  self->parsed = rs_xml_get_fraction(self->xml);
  self->progress = progress;
  RS_LOCKED(rs_shared_strings_get_lock(self->sheet->strings));
  return rs_xml_advance(self->xml, progress, error) &&
         (!has_ended(self) || !self->uses_strings ||
          rs_shared_strings_finish(self->sheet->strings, progress, error));
}

static gssize read_sheet(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                         GError **error) {
  SheetStream *self = (SheetStream *)stream;
  while (self->given == self->csv->len) {
    if (has_ended(self))
      return 0;
    if (!advance(self, progress, error))
      return -1;
  }
  length = MIN(length, self->csv->len - self->given);
  memcpy(to, self->csv->str + self->given, length);
  self->given += length;
  double piece = rs_xml_get_fraction(self->xml) - self->parsed;
  stream->fraction = self->parsed + piece * (double)self->given / (double)self->csv->len;
  return (gssize)length;
}

static void free_sheet(RsTextStream *stream) {
  SheetStream *self = (SheetStream *)stream;
  rs_xml_free(self->xml);
  rs_shared_strings_let_go(self->sheet->strings);
  g_string_free(self->csv, TRUE);
  g_string_free(self->cell.text, TRUE);
  g_free(self);
}

RsTextStream *rs_worksheet_open_text(const RsWorksheet *sheet) {
  SheetStream *self = g_new0(SheetStream, 1);
  self->stream = (RsTextStream){read_sheet, free_sheet};
  self->sheet = sheet;
  self->input = rs_archive_get_input(sheet->archive);
  rs_shared_strings_hold(sheet->strings);
  self->csv = g_string_new(NULL);
  self->cell.text = g_string_new(NULL);
  return &self->stream;
}

gboolean rs_worksheet_measure(RsWorksheet *sheet, RsProgress *progress, GError **error) {
  g_autoptr(RsTextStream) stream = rs_worksheet_open_text(sheet);
  SheetStream *self = (SheetStream *)stream;
  self->is_measuring = TRUE;
  while (self->n_filled_rows < RS_HEAD_ROWS && !has_ended(self))
    if (!advance(self, progress, error))
      return FALSE;
  sheet->width = MIN(self->widest, RS_MAX_PADDED_WIDTH);
  return TRUE;
}

typedef struct {
  RsMergeFunc func;
  gpointer data;
} MergeListener;

/* Reads "C7" or "$C$7", and returns its end. */
static const char *read_corner(const char *text, guint64 *row, guint *column) {
  char *end = NULL;
  *column = read_column(text) - 1;
  *row = g_ascii_strtoull(text + strcspn(text, "0123456789"), &end, 10);
  return end;
}

static gboolean on_merge(gpointer data, const char *name, const char **attributes, GError **error) {
  const MergeListener *listener = data;
  const char *range = g_str_equal(name, "mergeCell") ? rs_xml_find(attributes, "ref") : NULL;
  RsMerge merge;
  if (!range || *(range = read_corner(range, &merge.first_row, &merge.first_column)) != ':')
    return TRUE;
  read_corner(range + 1, &merge.last_row, &merge.last_column);
  return listener->func(listener->data, &merge, error);
}

gboolean rs_worksheet_list_merges(RsTableText *text, RsMergeFunc func, gpointer data,
                                  RsProgress *progress, GError **error) {
  const RsWorksheet *sheet = rs_worksheet_of(text);
  return rs_xml_parse(sheet->archive, sheet->path, &(RsXmlHandlers){on_merge},
                      &(MergeListener){func, data}, progress, error);
}
