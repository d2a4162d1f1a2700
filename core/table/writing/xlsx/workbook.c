#include "table/writing/xlsx/workbook.h"

#include "base/buffer.h"
#include "base/error.h"
#include "table/writing/xlsx/pack.h"
#include "table/writing/xlsx/rows.h"

#include <glib/gi18n-lib.h>

#define ESCAPE_LENGTH 7 /* of _x0001_ */
#define MAX_CELL_LENGTH 32767
#define LONG_CELL_START 1000

struct RsWorkbook {
  RsScratch *scratch;
  const char *folder;
  RsOutput *frame;   /* never committed, so it never has a name */
  GPtrArray *sheets; /* of RsWorkbookRows */
  lxw_workbook *book;
  lxw_error failure;
  RsBuffer escaped;
  lxw_worksheet *long_cells;
  guint long_cell_rows;
};

RsWorkbook *rs_workbook_new(RsScratch *scratch, GError **error) {
  if (!rs_scratch_open(scratch, error))
    return NULL;
  g_autoptr(RsWorkbook) workbook = g_new0(RsWorkbook, 1);
  workbook->scratch = rs_scratch_ref(scratch);
  workbook->folder = rs_scratch_get_folder(scratch);
  workbook->sheets = g_ptr_array_new_with_free_func((GDestroyNotify)rs_workbook_rows_free);
  g_autofree char *unique = g_uuid_string_random();
  g_autofree char *path = g_build_filename(workbook->folder, unique, NULL);
  workbook->frame = rs_output_open(path, NULL);
  lxw_workbook_options options = {.constant_memory = LXW_TRUE, .tmpdir = (char *)workbook->folder};
  if (workbook->frame)
    workbook->book = workbook_new_opt(rs_output_get_stand_in(workbook->frame), &options);
  if (workbook->book)
    return g_steal_pointer(&workbook);
  rs_workbook_fail(workbook->folder, error);
  return NULL;
}

/* libxlsxwriter closes its temporary files only when it packs them. */
static void drop(lxw_workbook *book) {
  lxw_worksheet *sheet = NULL;
  LXW_FOREACH_WORKSHEET(sheet, book) {
    fclose(sheet->optimize_tmpfile);
  }
  lxw_workbook_free(book);
}

void rs_workbook_free(RsWorkbook *workbook) {
  g_clear_pointer(&workbook->book, drop);
  g_clear_pointer(&workbook->frame, rs_output_free);
  rs_buffer_clear(&workbook->escaped);
  g_ptr_array_unref(workbook->sheets);
  rs_scratch_unref(workbook->scratch);
  g_free(workbook);
}

static void note(RsWorkbook *workbook, lxw_error outcome) {
  if (workbook->failure == LXW_NO_ERROR)
    workbook->failure = outcome;
}

lxw_worksheet *rs_workbook_add_sheet(RsWorkbook *workbook, const char *title, guint part) {
  g_autofree char *name = part > 1 ? g_strdup_printf("%s %u", title, part) : g_strdup(title);
  note(workbook, workbook_validate_sheet_name(workbook->book, name));
  lxw_worksheet *sheet = workbook->failure ? NULL : workbook_add_worksheet(workbook->book, name);
  if (sheet)
    g_ptr_array_add(workbook->sheets, rs_workbook_rows_new(sheet, workbook->scratch));
  else
    note(workbook, LXW_ERROR_CREATING_TMPFILE);
  return sheet;
}

lxw_format *rs_workbook_add_format(RsWorkbook *workbook) {
  return workbook_add_format(workbook->book);
}

static gboolean looks_escaped(const char *at, const char *end) {
  if (end - at < ESCAPE_LENGTH || at[1] != 'x')
    return FALSE;
  for (int i = 2; i < ESCAPE_LENGTH - 1; i++)
    if (!g_ascii_isxdigit(at[i]))
      return FALSE;
  guchar last = (guchar)at[ESCAPE_LENGTH - 1];
  return last == '_' || last < ' ' || last == 0xEF;
}

/* Moves as much of `text` as one cell holds into a string, with Excel's escapes for what XML cannot
 * hold and for what looks like such an escape. libxlsxwriter adds those for control characters. */
static const char *take_cell(RsWorkbook *workbook, RsSpan *text, guint room) {
  const char *at = text->data, *end = at + text->length;
  char *cell = rs_buffer_ensure(&workbook->escaped, ESCAPE_LENGTH * MIN(text->length, room) + 1);
  char *to = cell;
  while (at < end) {
    gunichar character = (guchar)*at < 0x80 ? (guchar)*at : g_utf8_get_char(at);
    gboolean escape = character == 0 || character == 0xFFFE || character == 0xFFFF ||
                      (character == '_' && looks_escaped(at, end));
    /* Excel counts in UTF-16. */
    guint units = escape ? ESCAPE_LENGTH : 1 + (character > 0xFFFF);
    if (units > room)
      break;
    room -= units;
    const char *next = g_utf8_next_char(at);
    if (escape)
      to += g_snprintf(to, ESCAPE_LENGTH + 1, "_x%04X_", character);
    while (!escape && at < next)
      *to++ = *at++;
    at = next;
  }
  *to = '\0';
  *text = (RsSpan){at, (gsize)(end - at)};
  return cell;
}

static void put_string(RsWorkbook *workbook, lxw_worksheet *sheet, guint row, guint column,
                       const char *string, lxw_format *format) {
  RS_PLAIN_NUMBERS;
  note(workbook, worksheet_write_string(sheet, row, (lxw_col_t)column, string, format));
}

static gboolean begin_long_cells(RsWorkbook *workbook) {
  lxw_worksheet *sheet = workbook->long_cells = rs_workbook_add_sheet(workbook, _("Long cells"), 1);
  if (!sheet)
    return FALSE;
  lxw_format *bold = rs_workbook_add_format(workbook);
  format_set_bold(bold);
  const char *names[] = {_("Sheet"), _("Cell"), _("Part"), _("Text")};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    put_string(workbook, sheet, 0, i, names[i], bold);
  worksheet_set_column(sheet, 0, 0, 16, NULL);
  worksheet_set_column(sheet, 3, 3, 100, NULL);
  return TRUE;
}

static void put_long_text(RsWorkbook *workbook, lxw_worksheet *sheet, guint row, guint column,
                          RsSpan text, lxw_format *format) {
  if (!workbook->long_cells && !begin_long_cells(workbook))
    return;
  RsSpan start = text;
  g_autofree char *notice =
      /* Translators: the name of a sheet, then the start of a cell's text. */
      g_strdup_printf(_("[Too long for one cell. All of it is on the sheet “%1$s”.] %2$s…"),
                      workbook->long_cells->name, take_cell(workbook, &start, LONG_CELL_START));
  put_string(workbook, sheet, row, column, notice, format);

  char place[LXW_MAX_CELL_NAME_LENGTH];
  lxw_rowcol_to_cell(place, row, (lxw_col_t)column);
  for (guint part = 1; text.length; part++) {
    guint at = ++workbook->long_cell_rows;
    put_string(workbook, workbook->long_cells, at, 0, sheet->name, NULL);
    put_string(workbook, workbook->long_cells, at, 1, place, NULL);
    rs_workbook_put_number(workbook, workbook->long_cells, at, 2, part, NULL);
    put_string(workbook, workbook->long_cells, at, 3, take_cell(workbook, &text, MAX_CELL_LENGTH),
               NULL);
  }
}

void rs_workbook_put_text(RsWorkbook *workbook, lxw_worksheet *sheet, guint row, guint column,
                          RsSpan text, lxw_format *format) {
  RsSpan rest = text;
  const char *cell = take_cell(workbook, &rest, MAX_CELL_LENGTH);
  if (rest.length)
    put_long_text(workbook, sheet, row, column, text, format);
  else
    put_string(workbook, sheet, row, column, cell, format);
}

void rs_workbook_put_number(RsWorkbook *workbook, lxw_worksheet *sheet, guint row, guint column,
                            double number, lxw_format *format) {
  RS_PLAIN_NUMBERS;
  note(workbook, worksheet_write_number(sheet, row, (lxw_col_t)column, number, format));
}

gboolean rs_workbook_check(RsWorkbook *workbook, GError **error) {
  for (guint i = 0; i < workbook->sheets->len; i++)
    if (!rs_workbook_rows_check(workbook->sheets->pdata[i], error))
      return FALSE;
  if (workbook->failure == LXW_ERROR_CREATING_TMPFILE)
    return rs_workbook_fail(workbook->folder, error);
  return workbook->failure == LXW_NO_ERROR ||
         rs_fail(error, RS_ERROR_OUTPUT, _("The workbook cannot be written (%s). Save as CSV."),
                 lxw_strerror(workbook->failure));
}

static gboolean pack_frame(lxw_workbook *book) {
  RS_PLAIN_NUMBERS;
  return workbook_close(book) == LXW_NO_ERROR;
}

gboolean rs_workbook_save(RsWorkbook *workbook, RsOutput *output, RsProgress *progress,
                          GError **error) {
  for (guint i = 0; i < workbook->sheets->len; i++)
    if (!rs_workbook_rows_finish(workbook->sheets->pdata[i], error))
      return FALSE;
  if (!rs_workbook_check(workbook, error))
    return FALSE;
  if (!pack_frame(g_steal_pointer(&workbook->book)))
    return rs_workbook_fail(workbook->folder, error);
  return rs_workbook_pack(rs_output_get_stand_in(workbook->frame), workbook->sheets,
                          workbook->folder, output, progress, error);
}
