/* Old Excel workbooks (.xls), from version 2 to 2003; see Microsoft's [MS-XLS].
 *
 * FreeXL will not do: it reads an error as the number 1 and a formula as nothing, drops the time
 * from a cell that shows only its date, and tells neither formats nor which sheets are hidden. */
#include "base/error.h"
#include "table/charset.h"
#include "table/formats/book.h"
#include "table/formats/file-kind.h"
#include "table/formats/xls/compound.h"
#include "table/formats/xls/records.h"
#include "table/formats/xlsx/sheet.h"
#include "table/values/cell-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define N_COLUMNS 256
#define MAX_RUNS (1 << 20)

/* A name that ends in a number is the record's form from that version on, until the next. */
enum {
  INTEGER_2 = 0x0002,
  NUMBER_2 = 0x0003,
  LABEL_2 = 0x0004,
  BOOLEAN_OR_ERROR_2 = 0x0005,
  FORMULA = 0x0006,
  FORMULA_TEXT_2 = 0x0007,
  BEGINNING_2 = 0x0009,
  END = 0x000a,
  FORMAT_2 = 0x001e,
  DATE_SYSTEM = 0x0022,
  PASSWORD = 0x002f,
  CODE_PAGE = 0x0042,
  LAST_WRITER = 0x005c,
  SHEET = 0x0085,
  SHORT_NUMBERS = 0x00bd,
  RICH_LABEL = 0x00d6,
  STYLE_5 = 0x00e0,
  MERGES = 0x00e5,
  STRINGS = 0x00fc,
  SHARED_LABEL = 0x00fd,
  NUMBER = 0x0203,
  LABEL = 0x0204,
  BOOLEAN_OR_ERROR = 0x0205,
  FORMULA_3 = 0x0206,
  FORMULA_TEXT = 0x0207,
  BEGINNING_3 = 0x0209,
  STYLE_3 = 0x0243,
  SHORT_NUMBER = 0x027e,
  FORMULA_4 = 0x0406,
  BEGINNING_4 = 0x0409,
  FORMAT = 0x041e,
  STYLE_4 = 0x0443,
  BEGINNING = 0x0809,
};

enum { PART_GLOBALS = 0x05, PART_WORKSHEET = 0x10 };
enum { RESULT_TEXT, RESULT_BOOLEAN, RESULT_ERROR, RESULT_EMPTY };

#define VERSION_8 0x0600
#define CALCULATE_ON_OPENING 0x3

typedef struct {
  char *name;
  guint32 offset;
  gboolean is_hidden;
} Sheet;

/* Records that follow each other and fill the same row. Scripts write cells in any order. */
typedef struct {
  guint32 row, start, end;
} Run;

typedef struct {
  enum { EMPTY, IS_TEXT, IS_SHARED, IS_NUMBER } kind;
  RsNumberFormat format;
  double number;
  guint64 index; /* of a shared string */
  GString *text;
} Cell;

typedef struct {
  RsBook *book;
  const RsOpening *opening;
  RsRecords *records;
  GArray *sheets, *runs;
  GHashTable *formats; /* an RsNumberFormat for each id that the file defines */
  GArray *styles;      /* the id of each one's format */
  RsSpill *strings, *string_ends;
  guint64 n_strings, n_records;
  gboolean from_1904, has_stand_in_texts;
  GString *text;
  Cell cells[N_COLUMNS];
  guint width;       /* of the row so far */
  Cell *awaits_text; /* a formula whose result is in a later record */
} Parser;

static void clear_sheet(gpointer sheet) {
  g_free(((Sheet *)sheet)->name);
}

static void clear_parser(Parser *self) {
  rs_records_free(self->records);
  g_array_unref(self->sheets);
  g_array_unref(self->runs);
  g_hash_table_unref(self->formats);
  g_array_unref(self->styles);
  rs_spill_free(self->strings);
  rs_spill_free(self->string_ends);
  g_string_free(self->text, TRUE);
  for (guint i = 0; i < N_COLUMNS; i++)
    if (self->cells[i].text)
      g_string_free(self->cells[i].text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, clear_parser)

static guint32 take(Parser *self, guint n_bytes) {
  return rs_records_take(self->records, n_bytes);
}

/* Every step below leaves its failure with the records. */
static GError **failure(Parser *self) {
  return self->records->failure ? NULL : &self->records->failure;
}

static gboolean advance(Parser *self) {
  return (self->n_records++ % 1024 || rs_progress_check(self->opening->progress, failure(self))) &&
         rs_records_advance(self->records);
}

static void refuse(Parser *self, RsFormatKind kind) {
  rs_file_kind_refuse(rs_input_get_name(self->records->input), kind, failure(self));
}

static void read_code_page(Parser *self) {
  enum { MAC = 32768, WINDOWS = 32769, UNICODE = 1200 };
  guint page = take(self, 2);
  g_autofree char *name = g_strdup_printf("windows-%u", page == WINDOWS ? 1252 : page);
  const char *charset = rs_charset_look_up(page == MAC ? "macintosh" : name);
  if (page != UNICODE && !self->opening->options->encoding)
    self->records->charset = charset;
}

static void read_format(Parser *self) {
  guint version = self->records->version;
  guint id = self->records->type == FORMAT ? take(self, 2) : 0;
  if (version < 5)
    id = g_hash_table_size(self->formats);
  rs_records_take_text(self->records, version == 8 ? 2 : 1, self->text);
  if (self->text->len > N_COLUMNS * 4 || id > G_MAXUINT16)
    return;
  RsNumberFormat format = rs_number_format_parse(self->text->str);
  g_hash_table_insert(self->formats, GUINT_TO_POINTER(id), g_memdup2(&format, sizeof format));
}

static void read_style(Parser *self, guint field_bytes) {
  take(self, field_bytes);
  guint16 format = (guint16)take(self, field_bytes);
  if (self->styles->len <= G_MAXUINT16)
    g_array_append_val(self->styles, format);
}

static void read_sheet_entry(Parser *self) {
  Sheet sheet = {.offset = take(self, 4)};
  sheet.is_hidden = (take(self, 1) & 0x3) != 0;
  gboolean is_worksheet = take(self, 1) == 0;
  rs_records_take_text(self->records, 1, self->text);
  if (self->sheets->len == RS_MAX_SHEETS) {
    rs_records_fail(self->records);
  } else if (is_worksheet) {
    sheet.name = g_strdup(self->text->str);
    g_array_append_val(self->sheets, sheet);
  }
}

/* The record may hold fewer strings than it says. */
static void read_strings(Parser *self) {
  take(self, 4);
  for (guint32 left = take(self, 4); left && !rs_records_is_used_up(self->records); left--) {
    rs_records_take_text(self->records, 2, self->text);
    guint64 end = rs_spill_get_size(self->strings) + self->text->len;
    if (self->records->failure ||
        !rs_spill_append(self->strings, self->text->str, self->text->len, failure(self)) ||
        !rs_spill_append(self->string_ends, &end, sizeof end, failure(self)))
      return;
    self->n_strings++;
  }
}

/* Before version 5 these stand among the cells. */
static void read_setting(Parser *self) {
  switch (self->records->type) {
  case PASSWORD:
    refuse(self, RS_KIND_LOCKED);
    break;
  case CODE_PAGE:
    read_code_page(self);
    break;
  case DATE_SYSTEM:
    self->from_1904 = take(self, 2) == 1;
    break;
  case LAST_WRITER:
    /* xlwt signs so, and gives every formula an empty result. */
    self->has_stand_in_texts =
        self->records->length > 5 && memcmp(self->records->data, "None ", 5) == 0;
    break;
  case FORMAT_2:
  case FORMAT:
    read_format(self);
    break;
  case STYLE_3:
  case STYLE_4:
  case STYLE_5:
    read_style(self, self->records->type == STYLE_5 ? 2 : 1);
    break;
  default:
    break;
  }
}

static RsNumberFormat get_format(const Parser *self, guint id) {
  const RsNumberFormat *own = g_hash_table_lookup(self->formats, GUINT_TO_POINTER(id));
  return own ? *own : rs_number_format_get_built_in(id);
}

static RsNumberFormat take_format(Parser *self) {
  guint type = self->records->type;
  if (type < FORMULA || (type == FORMULA && self->records->version == 2))
    return get_format(self, take(self, 3) >> 8 & 0x3f);
  guint style = take(self, 2);
  return style < self->styles->len ? get_format(self, g_array_index(self->styles, guint16, style))
                                   : (RsNumberFormat){0};
}

static GString *set_text(Cell *cell, const char *text) {
  cell->kind = IS_TEXT;
  cell->text = cell->text ? g_string_assign(cell->text, text) : g_string_new(text);
  return cell->text;
}

static void set_number(Cell *cell, double number) {
  cell->kind = IS_NUMBER;
  cell->number = number;
  if (!isfinite(number))
    set_text(cell, "#NUM!");
}

static void set_boolean_or_error(Cell *cell, guint value, gboolean is_error) {
  static const char *const errors[] = {[0x00] = "#NULL!", [0x07] = "#DIV/0!", [0x0f] = "#VALUE!",
                                       [0x17] = "#REF!",  [0x1d] = "#NAME?",  [0x24] = "#NUM!"};
  if (is_error)
    set_text(cell, value < G_N_ELEMENTS(errors) && errors[value] ? errors[value] : "#N/A");
  else
    set_text(cell, value ? "TRUE" : "FALSE");
}

/* The high 30 bits of a double, or an integer; perhaps in hundredths. */
static double unpack_short_number(guint32 packed) {
  guint64 bits = (guint64)(packed & ~3U) << 32;
  double number;
  memcpy(&number, &bits, sizeof number);
  if (packed & 2)
    number = (gint32)(packed & ~3U) / 4.0;
  return packed & 1 ? number / 100 : number;
}

static void read_shared_label(Parser *self, Cell *cell) {
  cell->kind = IS_SHARED;
  cell->index = take(self, 4);
  if (cell->index >= self->n_strings)
    rs_records_fail(self->records);
}

static void write_shared_label(Parser *self, guint column) {
  guint64 range[2] = {0}, at = self->cells[column].index * sizeof *range;
  if (!rs_spill_read(self->string_ends, at, range, sizeof range, failure(self)))
    return;
  GString *text = g_string_set_size(self->text, range[1] - range[0]);
  if (rs_spill_read(self->strings, range[0], text->str, text->len, failure(self)))
    rs_book_put_text(self->book, column, (RsSpan){text->str, text->len});
}

/* A result that is no number is written as a NaN. */
static void read_formula(Parser *self, Cell *cell) {
  double number = rs_records_take_double(self->records);
  guint flags = take(self, 1);
  guint64 bits;
  memcpy(&bits, &number, sizeof bits);
  guint kind = bits & 0xff;
  if (!bits && (flags & CALCULATE_ON_OPENING) == CALCULATE_ON_OPENING)
    set_text(cell, RS_UNCALCULATED);
  else if (bits >> 48 != 0xffff)
    set_number(cell, number);
  else if (kind == RESULT_BOOLEAN || kind == RESULT_ERROR)
    set_boolean_or_error(cell, bits >> 16 & 0xff, kind == RESULT_ERROR);
  else
    set_text(cell, kind == RESULT_EMPTY && !self->has_stand_in_texts ? "" : RS_UNCALCULATED);
  if (bits >> 48 == 0xffff && kind == RESULT_TEXT)
    self->awaits_text = cell;
}

static gboolean is_cell(guint type) {
  return (type >= INTEGER_2 && type <= FORMULA) || (type >= NUMBER && type <= FORMULA_3) ||
         type == SHORT_NUMBER || type == SHORT_NUMBERS || type == SHARED_LABEL ||
         type == RICH_LABEL || type == FORMULA_4;
}

static void read_value(Parser *self, guint type, Cell *cell) {
  if (type == INTEGER_2) {
    set_number(cell, take(self, 2));
  } else if (type == NUMBER || type == NUMBER_2) {
    set_number(cell, rs_records_take_double(self->records));
  } else if (type == SHORT_NUMBER || type == SHORT_NUMBERS) {
    set_number(cell, unpack_short_number(take(self, 4)));
  } else if (type == SHARED_LABEL) {
    read_shared_label(self, cell);
  } else if (type == LABEL || type == LABEL_2 || type == RICH_LABEL) {
    rs_records_take_text(self->records, type == LABEL_2 ? 1 : 2, set_text(cell, ""));
  } else if (type == BOOLEAN_OR_ERROR || type == BOOLEAN_OR_ERROR_2) {
    guint value = take(self, 1);
    set_boolean_or_error(cell, value, take(self, 1) != 0);
  } else {
    read_formula(self, cell);
  }
}

static void read_cells(Parser *self) {
  RsRecords *records = self->records;
  guint type = records->type;
  self->awaits_text = NULL;
  take(self, 2);
  guint column = take(self, 2);
  do {
    if (column >= N_COLUMNS) {
      rs_records_fail(records);
      return;
    }
    Cell *cell = &self->cells[column++];
    self->width = MAX(self->width, column);
    cell->format = take_format(self);
    read_value(self, type, cell);
  } while (type == SHORT_NUMBERS && records->length - records->at >= 6 && !records->failure);
}

static gboolean is_formula_text(guint type) {
  return type == FORMULA_TEXT || type == FORMULA_TEXT_2;
}

static void read_run(Parser *self, const Run *run) {
  RsRecords *records = self->records;
  self->awaits_text = NULL;
  for (records->next = run->start; records->next < run->end && advance(self);)
    if (is_cell(records->type))
      read_cells(self);
    else if (is_formula_text(records->type) && self->awaits_text)
      rs_records_take_text(records, records->type == FORMULA_TEXT ? 2 : 1,
                           set_text(g_steal_pointer(&self->awaits_text), ""));
}

static void write_row(Parser *self, guint32 row) {
  if (self->records->failure ||
      !rs_book_end_row(self->book, row - rs_book_count_rows(self->book), failure(self)))
    return;
  for (guint i = 0; i < self->width; i++) {
    Cell *cell = &self->cells[i];
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (cell->kind == IS_SHARED)
      write_shared_label(self, i);
    else if (cell->kind == IS_TEXT)
      rs_book_put_text(self->book, i, (RsSpan){cell->text->str, cell->text->len});
    else if (cell->kind == IS_NUMBER)
      rs_book_put_number(self->book, i, cell->format, self->from_1904,
                         g_ascii_dtostr(number, sizeof number, cell->number));
    cell->kind = EMPTY;
  }
  self->width = 0;
  rs_book_end_row(self->book, 1, failure(self));
}

static void note_cell(Parser *self) {
  RsRecords *records = self->records;
  Run run = {.start = (guint32)records->offset, (guint32)records->next};
  Run *last = self->runs->len ? &g_array_index(self->runs, Run, self->runs->len - 1) : NULL;
  if (last && (is_formula_text(records->type) || (run.row = take(self, 2)) == last->row)) {
    last->end = run.end;
  } else if (self->runs->len == MAX_RUNS) {
    rs_fail(failure(self), RS_ERROR_LIMIT,
            _("“%s” has over a million cells that are out of order. Open it in your spreadsheet "
              "program and save a new copy."),
            rs_input_get_name(records->input));
  } else if (!is_formula_text(records->type)) {
    run.row = last ? run.row : take(self, 2);
    g_array_append_val(self->runs, run);
  }
}

static void read_merges(Parser *self) {
  RsRecords *records = self->records;
  for (guint left = take(self, 2); left && records->length - records->at >= 8; left--) {
    guint top = take(self, 2), bottom = take(self, 2), first = take(self, 2), last = take(self, 2);
    if (bottom >= top && last >= first)
      rs_book_merge(self->book, top, first, bottom - top + 1, last - first + 1);
  }
}

static gboolean is_beginning(guint type) {
  return type == BEGINNING || type == BEGINNING_2 || type == BEGINNING_3 || type == BEGINNING_4;
}

/* A chart within the sheet has a beginning, cells and an end of its own. */
static void find_runs(Parser *self) {
  const RsRecords *records = self->records;
  g_array_set_size(self->runs, 0);
  for (guint depth = 1; depth && advance(self);)
    if (is_beginning(records->type) || records->type == END)
      depth = records->type == END ? depth - 1 : depth + 1;
    else if (depth == 1 && (is_cell(records->type) || is_formula_text(records->type)))
      note_cell(self);
    else if (depth == 1 && records->type == MERGES)
      read_merges(self);
    else if (depth == 1 && !self->sheets->len)
      read_setting(self);
}

static int compare_runs(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const Run *)a)->row, ((const Run *)b)->row);
}

/* Its beginning has been read. Returns the offset of its end. */
static guint64 read_sheet(Parser *self, const char *name, gboolean is_hidden) {
  if (self->records->failure || !rs_book_start_sheet(self->book, name, is_hidden, failure(self)))
    return 0;
  find_runs(self);
  guint64 end = self->records->next;
  g_array_sort(self->runs, compare_runs);
  const Run *runs = (const Run *)self->runs->data;
  for (guint i = 0; i < self->runs->len && !self->records->failure; i++) {
    read_run(self, &runs[i]);
    if (i + 1 == self->runs->len || runs[i + 1].row != runs[i].row)
      write_row(self, runs[i].row);
  }
  return end;
}

/* Returns what kind of part begins. */
static guint read_beginning(Parser *self) {
  RsRecords *records = self->records;
  if (advance(self) && !is_beginning(records->type))
    rs_records_fail(records);
  guint version = take(self, 2);
  if (!records->version)
    records->version = records->type != BEGINNING ? (records->type >> 9) + 2U
                       : version == VERSION_8     ? 8
                                                  : 5;
  return take(self, 2);
}

static void read_workbook(Parser *self) {
  RsRecords *records = self->records;
  while (advance(self) && records->type != END)
    if (records->type == SHEET)
      read_sheet_entry(self);
    else if (records->type == STRINGS)
      read_strings(self);
    else
      read_setting(self);
  /* Sheets that shared their records would take any length of time. */
  guint64 unclaimed = rs_spill_get_size(records->bytes);
  for (guint i = 0; i < self->sheets->len && !records->failure; i++) {
    const Sheet *sheet = &g_array_index(self->sheets, Sheet, i);
    records->next = sheet->offset;
    if (read_beginning(self) != PART_WORKSHEET)
      continue;
    guint64 length = read_sheet(self, sheet->name, sheet->is_hidden) - sheet->offset;
    if (length > unclaimed)
      rs_records_fail(records);
    unclaimed -= length;
  }
}

static gboolean parse(RsBook *book, const RsOpening *opening, GError **error) {
  g_auto(Parser) self = {book,
                         opening,
                         rs_records_new(opening->input, opening->scratch),
                         g_array_new(FALSE, FALSE, sizeof(Sheet)),
                         g_array_new(FALSE, FALSE, sizeof(Run)),
                         g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         g_array_new(FALSE, FALSE, sizeof(guint16)),
                         rs_spill_new(opening->scratch, RS_MIB),
                         rs_spill_new(opening->scratch, 512 * RS_KIB),
                         .text = g_string_new(NULL)};
  g_array_set_clear_func(self.sheets, clear_sheet);
  if (opening->options->encoding)
    self.records->charset = rs_charset_look_up(opening->options->encoding);
  if (rs_input_get_size(opening->input) > G_MAXUINT32)
    return rs_workbook_fail_as_too_large(opening->input, error);
  if (!rs_compound_unwrap(opening->input, self.records->bytes, opening->progress, error) ||
      !rs_spill_append(self.string_ends, &(guint64){0}, sizeof(guint64), error))
    return FALSE;
  guint part = read_beginning(&self);
  if (part == PART_GLOBALS)
    read_workbook(&self);
  else if (part == PART_WORKSHEET)
    read_sheet(&self, NULL, FALSE);
  else
    refuse(&self, RS_KIND_OTHER_OFFICE);
  return rs_error_pass_on(&self.records->failure, error);
}

static RsTableText *open_workbook(const RsOpening *opening, GError **error) {
  return rs_book_open(opening, parse, error);
}

/* With no wrapping it starts with a tab, as UTF-16 text may, but no text goes on like this. */
static gboolean is_old_workbook(RsSpan start) {
  const guint8 *bytes = (const guint8 *)start.data;
  return start.length >= 8 &&
         (memcmp(bytes, RS_COMPOUND_SIGNATURE, strlen(RS_COMPOUND_SIGNATURE)) == 0 ||
          (is_beginning(rs_load_le16(bytes)) && rs_load_le16(bytes + 2) <= 20 &&
           (rs_load_le16(bytes + 6) == PART_WORKSHEET || rs_load_le16(bytes + 6) == PART_GLOBALS)));
}

const RsFileFormat rs_xls_format = {is_old_workbook, open_workbook};
