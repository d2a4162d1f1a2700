#include "table/formats/book.h"

#include "base/error.h"
#include "table/charset.h"
#include "table/csv-cell.h"
#include "table/formats/xlsx/sheet.h"
#include "table/row-faults.h"
#include "table/values/moment.h"

#include <glib/gi18n-lib.h>

#define WRITTEN_BYTES (256 * RS_KIB)
#define MAX_NAME_LETTERS 64
#define MAX_REPEATED_ROWS (1 << 20)

typedef struct {
  char *name;
  gboolean is_hidden;
  guint64 start, end; /* in the book's text */
  guint64 merges_start, merges_end;
} Sheet;

/* One of the first rows, which wait until the sheet's width is known. */
typedef struct {
  char *text;
  guint n_cells;
  guint64 gap, times;
} WaitingRow;

struct RsBook {
  RsInput *input, *text;
  RsInput *merges; /* of RsMerge */
  GArray *sheets;
  GPtrArray *names, *visible_names;

  /* The rest serves the parser. */
  RsProgress *progress;
  GHashTable *folded_names;
  GString *row, *unwritten, *unwritten_merges;
  GError *merge_failure;
  gsize cell_start; /* in `row`, of its last cell */
  guint n_cells;
  gboolean is_too_wide;
  guint64 n_rows, gap; /* of the sheet, and the empty ones since the last that was filled */
  GArray *waiting;
  gsize waiting_bytes;
  guint width;
  gboolean is_measured;
};

static void clear_sheet(gpointer sheet) {
  g_free(((Sheet *)sheet)->name);
}

static void clear_waiting_row(gpointer row) {
  g_free(((WaitingRow *)row)->text);
}

static RsBook *new_book(const RsOpening *opening) {
  RsBook *book = g_atomic_rc_box_new(RsBook);
  *book = (RsBook){opening->input,
                   rs_input_new_made(opening->input, NULL, NULL, opening->scratch),
                   rs_input_new_made(opening->input, NULL, NULL, opening->scratch),
                   g_array_new(FALSE, FALSE, sizeof(Sheet)),
                   g_ptr_array_new_null_terminated(1, NULL, TRUE),
                   g_ptr_array_new_null_terminated(1, NULL, TRUE),
                   opening->progress,
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   g_string_new(NULL),
                   g_string_new(NULL),
                   g_string_new(NULL),
                   .waiting = g_array_new(FALSE, FALSE, sizeof(WaitingRow))};
  g_array_set_clear_func(book->sheets, clear_sheet);
  g_array_set_clear_func(book->waiting, clear_waiting_row);
  return book;
}

static void end_parsing(RsBook *book) {
  g_hash_table_unref(book->folded_names);
  g_string_free(book->row, TRUE);
  g_string_free(book->unwritten, TRUE);
  g_string_free(book->unwritten_merges, TRUE);
  g_clear_error(&book->merge_failure);
  g_array_unref(book->waiting);
}

static void clear_book(gpointer data) {
  RsBook *book = data;
  rs_input_free(book->text);
  rs_input_free(book->merges);
  g_array_unref(book->sheets);
  g_ptr_array_unref(book->names);
  g_ptr_array_unref(book->visible_names);
}

static void unref_book(RsBook *book) {
  g_atomic_rc_box_release_full(book, clear_book);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBook, unref_book)

static Sheet *get_last_sheet(const RsBook *book) {
  return &g_array_index(book->sheets, Sheet, book->sheets->len - 1);
}

static gboolean write_buffer(RsInput *to, GString *buffer, GError **error) {
  gboolean is_written = rs_input_append(to, (RsSpan){buffer->str, buffer->len}, error);
  g_string_truncate(buffer, 0);
  return is_written;
}

static gboolean write_out(RsBook *book, GError **error) {
  return rs_progress_check(book->progress, error) &&
         write_buffer(book->text, book->unwritten, error);
}

static gboolean write_lines(RsBook *book, RsSpan text, guint n_commas, guint64 times,
                            GError **error) {
  if (times > MAX_REPEATED_ROWS)
    return rs_workbook_fail_as_damaged(book->input, error);
  /* A few bytes may ask for much text, so the refusal does not wait for it. */
  if (times > 1 && !rs_input_check_room(book->text, (text.length + n_commas + 1) * times, error))
    return FALSE;
  for (; times; times--) {
    rs_string_append_span(book->unwritten, text);
    rs_string_append_repeated(book->unwritten, ',', n_commas);
    g_string_append_c(book->unwritten, '\n');
    if (book->unwritten->len >= WRITTEN_BYTES && !write_out(book, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean write_row(RsBook *book, const WaitingRow *row, GError **error) {
  return write_lines(book, rs_span_of(""), 0, row->gap, error) &&
         write_lines(book, rs_span_of(row->text), book->width - MIN(book->width, row->n_cells),
                     row->times, error);
}

static gboolean write_waiting_rows(RsBook *book, GError **error) {
  book->is_measured = TRUE;
  for (guint i = 0; i < book->waiting->len; i++)
    if (!write_row(book, &g_array_index(book->waiting, WaitingRow, i), error))
      return FALSE;
  g_array_set_size(book->waiting, 0);
  return TRUE;
}

static gboolean end_sheet(RsBook *book, GError **error) {
  if (!book->sheets->len)
    return TRUE;
  if (!rs_book_end_row(book, 1, error) || !write_waiting_rows(book, error) ||
      !write_out(book, error) || !rs_error_pass_on(&book->merge_failure, error) ||
      !write_buffer(book->merges, book->unwritten_merges, error))
    return FALSE;
  get_last_sheet(book)->merges_end = rs_input_get_size(book->merges);
  get_last_sheet(book)->end = rs_input_get_size(book->text);
  return TRUE;
}

/* A sheet is asked for by its name, so no two may have the same. */
static char *name_sheet(RsBook *book, const char *wanted) {
  g_autofree char *valid = g_utf8_make_valid(wanted && *wanted ? wanted : _("Sheet"), -1);
  if (g_utf8_strlen(valid, -1) > MAX_NAME_LETTERS)
    *g_utf8_offset_to_pointer(valid, MAX_NAME_LETTERS) = '\0';
  char *name = g_strdup(g_strdelimit(valid, "/", ' '));
  for (guint number = book->sheets->len + 1;
       !g_hash_table_add(book->folded_names, g_utf8_casefold(name, -1)); number += RS_MAX_SHEETS) {
    g_free(name);
    name = g_strdup_printf("%s %u", valid, number);
  }
  return name;
}

gboolean rs_book_start_sheet(RsBook *book, const char *name, gboolean is_hidden, GError **error) {
  if (book->sheets->len == RS_MAX_SHEETS)
    return rs_workbook_fail_as_damaged(book->input, error);
  if (!end_sheet(book, error))
    return FALSE;
  Sheet sheet = {name_sheet(book, name), is_hidden, rs_input_get_size(book->text),
                 .merges_start = rs_input_get_size(book->merges)};
  g_array_append_val(book->sheets, sheet);
  book->n_rows = book->gap = book->waiting_bytes = book->width = 0;
  book->is_measured = FALSE;
  return TRUE;
}

void rs_book_hide_sheet(RsBook *book) {
  get_last_sheet(book)->is_hidden = TRUE;
}

static gboolean begin_cell(RsBook *book, guint64 column) {
  book->is_too_wide |= column >= RS_MAX_CELLS;
  if (book->is_too_wide || book->row->len > RS_MAX_ROW_BYTES)
    return FALSE;
  g_assert(column >= book->n_cells);
  rs_string_append_repeated(book->row, ',', column + 1 - MAX(book->n_cells, 1));
  book->n_cells = (guint)column + 1;
  book->cell_start = book->row->len;
  return TRUE;
}

void rs_book_put_text(RsBook *book, guint64 column, RsSpan utf8) {
  if (utf8.length && begin_cell(book, column))
    rs_csv_append_cell(book->row, utf8, ',', RS_CSV_AS_IT_IS);
}

void rs_book_put_number(RsBook *book, guint64 column, RsNumberFormat format, gboolean from_1904,
                        const char *number) {
  if (*number && begin_cell(book, column) &&
      !rs_number_format_apply(format, from_1904, number, book->row))
    rs_csv_append_cell(book->row, rs_span_of(number), ',', RS_CSV_AS_IT_IS);
}

void rs_book_put_date(RsBook *book, guint64 column, RsNumberFormat format, const char *date) {
  RsMoment moment;
  if (rs_moment_parse_date(rs_span_of(date), RS_DATE_ORDER_UNKNOWN, &moment) != RS_MOMENT_OK) {
    rs_book_put_text(book, column, rs_span_of(date));
    return;
  }
  gint32 day = moment.day + RS_SERIAL_OF_1970;
  /* A time alone stands on day 0, which is 30 December 1899 to some programs and 31 to others. */
  gboolean is_time = day == 0 || day == 1;
  if (!is_time && day < RS_SERIAL_OF_MARCH_1900) {
    if (begin_cell(book, column))
      rs_number_format_apply_to_date(format, rs_span_of(date), book->row);
    return;
  }
  if (is_time)
    day = 0;
  if (format.shown_as == RS_SHOWN_AS_NUMBER)
    format = (RsNumberFormat){is_time ? RS_SHOWN_AS_TIME : RS_SHOWN_AS_DATE};
  char serial[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(serial, sizeof serial, day + (double)moment.second / RS_DAY);
  rs_book_put_number(book, column, format, FALSE, serial);
}

void rs_book_put_boolean(RsBook *book, guint64 column, gboolean value) {
  rs_book_put_text(book, column, rs_span_of(value ? "TRUE" : "FALSE"));
}

void rs_book_repeat_cell(RsBook *book, guint64 column, guint64 times) {
  if (times < 2 || book->n_cells != column + 1)
    return;
  g_autofree char *cell = g_strdup(book->row->str + book->cell_start);
  for (guint64 i = 1; i < times && begin_cell(book, column + i); i++)
    g_string_append(book->row, cell);
}

gboolean rs_book_row_is_empty(const RsBook *book) {
  return !book->n_cells;
}

static gboolean keep_waiting(RsBook *book, WaitingRow row, GError **error) {
  row.text = g_strdup(row.text);
  g_array_append_val(book->waiting, row);
  book->width = MAX(book->width, MIN(row.n_cells, RS_MAX_PADDED_WIDTH));
  book->waiting_bytes += book->row->len;
  return (book->waiting->len < RS_HEAD_ROWS && book->waiting_bytes < RS_MAX_ROW_BYTES) ||
         write_waiting_rows(book, error);
}

gboolean rs_book_end_row(RsBook *book, guint64 times, GError **error) {
  if (book->is_too_wide || book->row->len > RS_MAX_ROW_BYTES)
    return rs_row_fail(book->input, book->n_rows + 1,
                       book->is_too_wide ? RS_ROW_TOO_WIDE : RS_ROW_TOO_LONG, error);
  times = MIN(times, G_MAXUINT32);
  book->n_rows += times;
  if (!book->n_cells) {
    book->gap += times;
    return TRUE;
  }
  WaitingRow row = {book->row->str, book->n_cells, book->gap, times};
  gboolean is_kept =
      book->is_measured ? write_row(book, &row, error) : keep_waiting(book, row, error);
  g_string_truncate(book->row, 0);
  book->gap = book->n_cells = 0;
  return is_kept;
}

guint64 rs_book_count_rows(const RsBook *book) {
  return book->n_rows;
}

void rs_book_merge(RsBook *book, guint64 row, guint64 column, guint64 n_rows, guint64 n_columns) {
  if ((n_rows < 2 && n_columns < 2) || column >= RS_MAX_CELLS || book->merge_failure)
    return;
  RsMerge merge = {row + 1, row + n_rows, (guint)column,
                   (guint)MIN(column + n_columns, RS_MAX_CELLS) - 1};
  rs_string_append_span(book->unwritten_merges, (RsSpan){(const char *)&merge, sizeof merge});
  if (book->unwritten_merges->len >= WRITTEN_BYTES)
    write_buffer(book->merges, book->unwritten_merges, &book->merge_failure);
}

typedef struct {
  RsTableText text;
  RsBook *book;
  const Sheet *sheet;
} SheetText;

static RsTextStream *open_stream(RsTableText *text) {
  const SheetText *self = (SheetText *)text;
  return rs_text_stream_new_range(self->book->text, self->sheet->start, self->sheet->end);
}

static gboolean list_merges(RsTableText *text, RsMergeFunc func, gpointer data,
                            RsProgress *progress, GError **error) {
  const SheetText *self = (SheetText *)text;
  RsMerge merge;
  for (guint64 at = self->sheet->merges_start; at < self->sheet->merges_end; at += sizeof merge)
    if (!rs_progress_check(progress, error) ||
        rs_input_read(self->book->merges, at, &merge, sizeof merge, error) < 0 ||
        !func(data, &merge, error))
      return FALSE;
  return TRUE;
}

static void free_sheet_text(RsTableText *text) {
  unref_book(((SheetText *)text)->book);
  g_free(text);
}

static RsTableText *open_other_sheet(RsTableText *text, const char *name, RsProgress *progress,
                                     GError **error);

static int find_first_filled(const RsBook *book) {
  for (gboolean hidden = FALSE; hidden <= TRUE; hidden++)
    for (guint i = 0; i < book->sheets->len; i++) {
      const Sheet *sheet = &g_array_index(book->sheets, Sheet, i);
      if (sheet->is_hidden == hidden && sheet->end > sheet->start)
        return (int)i;
    }
  return 0;
}

static RsTableText *open_sheet(RsBook *book, const char *name, GError **error) {
  const char *const *names = (const char *const *)book->names->pdata;
  int index = name ? rs_sheet_find(book->input, names, name, error) : find_first_filled(book);
  if (index < 0)
    return NULL;
  SheetText *self = g_new(SheetText, 1);
  *self = (SheetText){{open_stream, open_other_sheet, free_sheet_text, book->input,
                       RS_TEXT_CONVERTED, ',', RS_UTF8, rs_span_of(""), names[index], names,
                       (const char *const *)book->visible_names->pdata, .list_merges = list_merges,
                       .has_values_only = TRUE},
                      g_atomic_rc_box_acquire(book),
                      &g_array_index(book->sheets, Sheet, index)};
  return &self->text;
}

static RsTableText *open_other_sheet(RsTableText *text, const char *name, RsProgress *progress,
                                     GError **error) {
  return open_sheet(((SheetText *)text)->book, name, error);
}

RsTableText *rs_book_open(const RsOpening *opening, RsBookParser parse, GError **error) {
  if (!rs_input_spool_whole(opening->input, opening->progress, error))
    return NULL;
  g_autoptr(RsBook) book = new_book(opening);
  gboolean is_parsed = parse(book, opening, error) &&
                       (book->sheets->len || rs_book_start_sheet(book, NULL, FALSE, error)) &&
                       end_sheet(book, error) && rs_input_check_unchanged(book->input, error);
  end_parsing(book);
  if (!is_parsed)
    return NULL;
  for (guint i = 0; i < book->sheets->len; i++) {
    const Sheet *sheet = &g_array_index(book->sheets, Sheet, i);
    g_ptr_array_add(book->names, sheet->name);
    if (!sheet->is_hidden)
      g_ptr_array_add(book->visible_names, sheet->name);
  }
  return open_sheet(book, opening->options->sheet, error);
}
