/* A row that goes to another file is put into that file's columns. Unless the two files write times
 * alike, it borrows those of one of the file's own rows, and is then given its own again. */
#include "booking/editing/row-editor.h"

#include "base/error.h"
#include "booking/source-join.h"
#include "reading/mapping.h"
#include "table/cells.h"
#include "table/charset.h"
#include "table/csv-cell.h"
#include "table/derived.h"
#include "table/formats/ics/calendar.h"
#include "table/values/cell-error.h"

#include <glib/gi18n-lib.h>

/* Each has a parser. */
#define MAX_REWRITERS 8
#define TIME_FLAGS (RS_BOOKING_ZONED | RS_BOOKING_WHOLE_DAYS | RS_BOOKING_NIGHTS)

typedef struct {
  RsRewriter *rewriter;
  GArray *namesakes; /* the files that are the same room; NULL unless it is one */
} File;

struct RsRowEditor {
  GPtrArray *sources;
  const RsRules *rules;
  File *files;
  guint n_rewriters;
  GHashTable *rooms; /* from the key of a room that is a file to those namesakes */
  guint many_rooms;  /* the first file that names its rooms, or G_MAXUINT */

  RsJoin *join; /* made for the first row that changes files */
  RsJoiner *joiner;
  GString *text, *cell;
};

RsRowEditor *rs_row_editor_new(GPtrArray *sources, const RsRules *rules) {
  RsRowEditor *editor = g_new(RsRowEditor, 1);
  *editor = (RsRowEditor){sources, rules, g_new0(File, sources->len), .text = g_string_new(NULL),
                          g_string_new(NULL)};
  return editor;
}

static void free_rewriters(RsRowEditor *editor) {
  for (guint i = 0; i < editor->sources->len; i++)
    g_clear_pointer(&editor->files[i].rewriter, rs_rewriter_free);
  editor->n_rewriters = 0;
}

void rs_row_editor_free(RsRowEditor *editor) {
  free_rewriters(editor);
  g_clear_pointer(&editor->rooms, g_hash_table_unref);
  g_free(editor->files);
  g_clear_pointer(&editor->joiner, rs_joiner_free);
  g_clear_pointer(&editor->join, rs_join_free);
  g_string_free(editor->text, TRUE);
  g_string_free(editor->cell, TRUE);
  g_free(editor);
}

RsRewriter *rs_row_editor_get_rewriter(RsRowEditor *editor, guint file) {
  if (editor->files[file].rewriter)
    return editor->files[file].rewriter;
  if (editor->n_rewriters == MAX_REWRITERS)
    free_rewriters(editor);
  editor->n_rewriters++;
  return editor->files[file].rewriter =
             rs_rewriter_new(editor->sources->pdata[file], editor->rules);
}

static const RsTable *get_table(const RsRowEditor *editor, guint file) {
  return rs_source_get_table(editor->sources->pdata[file]);
}

const char *rs_row_editor_get_name(const RsRowEditor *editor, guint file) {
  return rs_table_get_name(get_table(editor, file));
}

/* Any row of such a file names its room, even an empty one. */
static char *dup_own_room_key(RsRowEditor *editor, RsSource *source) {
  if (!rs_mapping_is_one_room(source))
    return NULL;
  const RsRow empty = {.text = rs_string_pad(g_string_truncate(editor->cell, 0))};
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, editor->rules);
  RsParsedRow rooms = rs_row_parser_list_rooms(parser, &empty);
  return rooms.n_bookings ? rs_span_dup(rooms.bookings->room_key) : NULL;
}

static void learn_rooms(RsRowEditor *editor) {
  editor->rooms =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  editor->many_rooms = G_MAXUINT;
  for (guint i = 0; i < editor->sources->len; i++) {
    g_autofree char *key = dup_own_room_key(editor, editor->sources->pdata[i]);
    if (!key) {
      if (!rs_table_is_derived(get_table(editor, i)))
        editor->many_rooms = MIN(editor->many_rooms, i);
      continue;
    }
    if (!g_hash_table_contains(editor->rooms, key))
      g_hash_table_insert(editor->rooms, g_strdup(key), g_array_new(FALSE, FALSE, sizeof(guint)));
    editor->files[i].namesakes = g_array_append_val(g_hash_table_lookup(editor->rooms, key), i);
  }
}

guint rs_row_editor_find_file(RsRowEditor *editor, guint file, RsSpan room_key) {
  if (!editor->rooms)
    learn_rooms(editor);
  if (!editor->files[file].namesakes)
    return file;
  g_autofree char *key = rs_span_dup(room_key);
  const GArray *files = g_hash_table_lookup(editor->rooms, key);
  if (files == editor->files[file].namesakes)
    return file;
  if (!files)
    return editor->many_rooms == G_MAXUINT ? file : editor->many_rooms;
  /* Where each room has a sheet for each month, a row keeps its month. */
  const char *sheet = rs_table_get_sheet(get_table(editor, file));
  for (guint i = 0; i < files->len; i++)
    if (g_strcmp0(rs_table_get_sheet(get_table(editor, g_array_index(files, guint, i))), sheet) ==
        0)
      return g_array_index(files, guint, i);
  return g_array_index(files, guint, 0);
}

typedef struct {
  RsRowEditor *editor;
  guint from, to;
  const RsSource *source; /* that it goes to */
  RsSpan *cells;          /* in the columns of that */
  guint n_cells;
  const RsHeadRow *model; /* one of its bookings of the same kind, or NULL */
} Transfer;

static void clear_transfer(Transfer *transfer) {
  g_free(transfer->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Transfer, clear_transfer)

static void take_cells(Transfer *transfer, const RsRow *row) {
  RsRowEditor *editor = transfer->editor;
  if (!editor->join) {
    editor->join = rs_source_join_new(editor->sources);
    editor->joiner = rs_joiner_new(editor->join);
  }
  guint n_joined = 0, n_cells = 0;
  guint n_own = g_strv_length((GStrv)rs_source_get_column_names(transfer->source));
  rs_join_get_names(editor->join, &n_joined);
  const RsSpan *joined = rs_joiner_read(editor->joiner, row, NULL, &n_cells);
  /* Cells beyond a header stay beyond it. */
  transfer->n_cells = n_own + n_cells - n_joined;
  transfer->cells = g_new0(RsSpan, transfer->n_cells);
  for (guint i = 0; i < n_cells; i++) {
    int own = i < n_joined ? rs_join_find_own_column(editor->join, transfer->to, i)
                           : (int)(n_own + i - n_joined);
    if (own >= 0 && !rs_span_equal(joined[i], rs_span_of(RS_UNCALCULATED)))
      transfer->cells[own] = joined[i];
  }
}

static const RsHeadRow *find_model(const Transfer *transfer, guint flags) {
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(transfer->source), &n_rows);
  RsRewriter *rewriter = rs_row_editor_get_rewriter(transfer->editor, transfer->to);
  for (const RsHeadRow *row = rows; row < rows + n_rows; row++) {
    if (row->number < rs_source_get_first_row(transfer->source))
      continue;
    RsParsedRow read = rs_rewriter_read(rewriter, row->text);
    if (read.n_bookings == 1 && !((read.bookings->flags ^ flags) & TIME_FLAGS))
      return row;
  }
  return NULL;
}

static RsSpan get_model_cell(const Transfer *transfer, guint column) {
  return rs_span_of(column < transfer->model->n_cells ? transfer->model->cells[column] : "");
}

static gboolean holds_time(const Transfer *transfer, guint column) {
  for (RsRole role = RS_ROLE_START; role <= RS_ROLE_ALL_DAY; role++)
    if (rs_source_get_column(transfer->source, role) == (int)column)
      return TRUE;
  return FALSE;
}

/* "0/0/0 0:0 a" for "1/15/2024 9:00 AM". */
static char *dup_shape(RsSpan cell) {
  GString *shape = g_string_new(NULL);
  for (gsize i = 0; i < cell.length; i++) {
    char byte = cell.data[i];
    char kind = (char)(g_ascii_isdigit(byte) ? '0' : g_ascii_isalpha(byte) ? 'a' : byte);
    if (!shape->len || shape->str[shape->len - 1] != kind)
      g_string_append_c(shape, kind);
  }
  return g_string_free(shape, FALSE);
}

static gboolean writes_times_alike(const Transfer *transfer) {
  for (guint i = 0; i < transfer->n_cells; i++) {
    if (!holds_time(transfer, i))
      continue;
    g_autofree char *own = dup_shape(transfer->cells[i]);
    g_autofree char *model = dup_shape(get_model_cell(transfer, i));
    if (!g_str_equal(own, model))
      return FALSE;
  }
  return TRUE;
}

/* As Outlook does, which leaves only empty cells bare. */
static gboolean quotes_every_cell(const Transfer *transfer, char separator) {
  if (!transfer->model)
    return FALSE;
  RsSpan row = transfer->model->text;
  g_autofree RsSpan *cells = g_new(RsSpan, transfer->n_cells);
  guint n_cells = rs_row_split(row, separator, cells, transfer->n_cells);
  for (guint i = 0; i < n_cells; i++)
    if (cells[i].length && (cells[i].data == row.data || cells[i].data[-1] != '"'))
      return FALSE;
  return TRUE;
}

/* Into the editor's text. Fails if the file's charset cannot hold it. */
static gboolean write_row(const Transfer *transfer, gboolean borrows_times) {
  RsRowEditor *editor = transfer->editor;
  const RsTable *table = get_table(editor, transfer->to);
  const char separator = rs_table_get_separator(table);
  gboolean quotes = quotes_every_cell(transfer, separator);
  gboolean leaves_workbook =
      rs_table_get_sheet(get_table(editor, transfer->from)) && !rs_table_get_sheet(table);
  GString *row = g_string_truncate(editor->cell, 0);
  for (guint i = 0; i < transfer->n_cells; i++) {
    RsSpan cell =
        borrows_times && holds_time(transfer, i) ? get_model_cell(transfer, i) : transfer->cells[i];
    if (i)
      g_string_append_c(row, separator);
    if (cell.length && quotes && !leaves_workbook)
      rs_csv_append_quoted(row, cell);
    else if (cell.length)
      rs_csv_append_cell(row, cell, separator,
                         leaves_workbook ? RS_CSV_KEEP_TEXT : RS_CSV_AS_IT_IS);
  }
  g_string_append(row, rs_table_get_line_end(table));
  return rs_table_from_utf8(table, (RsSpan){row->str, row->len},
                            g_string_truncate(editor->text, 0));
}

static gboolean refuse_transfer(const Transfer *transfer, const RsRow *row, gboolean is_encoded,
                                GError **error) {
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row->number);
  const char *from = rs_row_editor_get_name(transfer->editor, transfer->from);
  const char *to = rs_row_editor_get_name(transfer->editor, transfer->to);
  if (!is_encoded)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("Row %1$s of “%2$s” has letters that “%3$s” cannot hold. Save that file as "
                     "UTF-8, or choose another room."),
                   number, from, to);
  return rs_fail(error, RS_ERROR_OPTION,
                 _("The columns of “%3$s” cannot hold the booking in row %1$s of “%2$s”. Choose "
                   "another room."),
                 number, from, to);
}

static gboolean transfer_row(RsRowEditor *editor, const RsBooking *booking, guint to,
                             RsRoomName room, const RsSpan *details, RsPeriod time, RsSpan *text,
                             GError **error) {
  g_auto(Transfer) transfer = {editor, booking->row.file, to, editor->sources->pdata[to]};
  take_cells(&transfer, &booking->row);
  transfer.model = find_model(&transfer, booking->flags);
  gboolean borrows = transfer.model && !writes_times_alike(&transfer), is_encoded = FALSE;
  RsRewriter *rewriter = rs_row_editor_get_rewriter(editor, to);
  for (int tries = transfer.model ? 2 : 1; tries > 0; tries--, borrows = !borrows) {
    if (!write_row(&transfer, borrows))
      continue;
    is_encoded = TRUE;
    RsParsedRow read = rs_rewriter_read(rewriter, rs_string_pad(editor->text));
    if (!read.n_bookings ||
        (read.bookings->flags ^ booking->flags) & (RS_BOOKING_WHOLE_DAYS | RS_BOOKING_PART))
      continue;
    RsBooking arrived = *read.bookings;
    g_autofree char *key = rs_span_dup(arrived.room_key);
    arrived.room_key = rs_span_of(key);
    if (rs_rewriter_rewrite(rewriter, &arrived, room, details, time, text) == RS_REWRITTEN)
      return TRUE;
  }
  return refuse_transfer(&transfer, &booking->row, is_encoded, error);
}

static gboolean refuse(const RsRowEditor *editor, const RsRow *row, const RsRoomName *room,
                       GError **error) {
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row->number);
  const char *file = rs_row_editor_get_name(editor, row->file);
  if (!room)
    return rs_fail(
        error, RS_ERROR_OPTION,
        _("Row %s of “%s” cannot hold that time in the columns that it has. Choose another time."),
        number, file);
  g_autofree char *name = rs_room_name_join(*room);
  return rs_fail(error, RS_ERROR_OPTION,
                 _("Row %s of “%s” has no way to name the room “%s”. Save the file as UTF-8, or "
                   "choose another room."),
                 number, file, name);
}

/* A calendar's copy is made of events, not of rows, so it holds less than its columns would. */
static gboolean check_calendar(const RsRowEditor *editor, const RsBooking *booking, guint to,
                               RsRoomName room, GError **error) {
  const RsSource *source = editor->sources->pdata[to];
  const int column = rs_source_get_column(source, RS_ROLE_ROOM);
  g_autofree char *name = rs_room_name_join(room);
  g_autoptr(GString) encoded = g_string_new(NULL);
  if (!rs_calendar_of(get_table(editor, booking->row.file)) ||
      (column != RS_ICS_COLUMN_ROOM && column != RS_NO_COLUMN) || room.building.length ||
      rs_source_get_column(source, RS_ROLE_START) != RS_ICS_COLUMN_START ||
      rs_source_get_column(source, RS_ROLE_END) != RS_ICS_COLUMN_END)
    return refuse_transfer(&(Transfer){(RsRowEditor *)editor, booking->row.file, to}, &booking->row,
                           TRUE, error);
  return rs_charset_from_utf8(rs_calendar_of(get_table(editor, to))->charset, rs_span_of(name),
                              encoded) ||
         refuse(editor, &booking->row, &room, error);
}

gboolean rs_row_editor_edit(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                            const RsSpan *details, RsPeriod time, RsSpan *text, GError **error) {
  guint file = booking->row.file;
  if (rs_table_is_derived(get_table(editor, file)))
    return rs_fail(error, RS_ERROR_OPTION,
                   _("“%s” is a grid, whose entries stay where they are. Move the other booking."),
                   rs_row_editor_get_name(editor, file));
  if (rs_mapping_is_one_room(editor->sources->pdata[file])) {
    g_autofree char *key = rs_room_name_get_key(room);
    file = rs_row_editor_find_file(editor, file, rs_span_of(key));
  }
  if (rs_calendar_of(get_table(editor, file)) &&
      !check_calendar(editor, booking, file, room, error))
    return FALSE;
  if (file != booking->row.file)
    return transfer_row(editor, booking, file, room, details, time, text, error);
  RsRewriteOutcome outcome = rs_rewriter_rewrite(rs_row_editor_get_rewriter(editor, file), booking,
                                                 room, details, time, text);
  return outcome == RS_REWRITTEN ||
         refuse(editor, &booking->row, outcome == RS_REWRITE_NO_ROOM ? &room : NULL, error);
}
