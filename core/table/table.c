#include "table/table-private.h"

#include "base/error.h"
#include "table/charset.h"
#include "table/dialect.h"
#include "table/rows.h"
#include "table/unpack.h"

#include <glib/gi18n-lib.h>

/* Very wide rows make a shorter head, and so do many sheets, to spare the memory cap. */
#define HEAD_MEMORY (2 * RS_MIB)
#define SHEETS_MEMORY (24 * RS_MIB)

struct RsTable {
  char *path, *place;
  GPtrArray *left_out;
  RsTableText *text;
  RsHead head;
  RsTable *first;              /* the sheet that opened the file, if this is another */
  _Atomic gsize sheets_memory; /* that the others' heads take */
};

gboolean rs_table_check_options(const RsTableOptions *options, GError **error) {
  if (!options)
    return TRUE;
  if (options->separator && !rs_dialect_allows_separator(options->separator))
    return rs_fail(error, RS_ERROR_OPTION,
                   _("That character cannot separate cells. Choose a comma, a semicolon, a tab or "
                     "a bar."));
  if (options->encoding && !rs_charset_look_up(options->encoding))
    return rs_fail(error, RS_ERROR_OPTION,
                   _("The character set “%s” is unknown. Choose one such as UTF-8, UTF-16 or "
                     "windows-1252."),
                   options->encoding);
  return TRUE;
}

/* The rows are scanned as they come, so that one which never ends cannot fill the disk. */
static gboolean read_pipe_to_end(RsTable *table, RsProgress *progress, GError **error) {
  if (rs_input_has_ended(table->text->input))
    return TRUE;
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, 1);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(RS_MAX_ROW_BYTES + 2, RS_MAX_CELLS);
  while (!batch->last)
    if (!rs_row_reader_read(reader, batch, progress, error))
      return FALSE;
  return TRUE;
}

static gboolean read_head(RsTable *table, RsProgress *progress, GError **error) {
  GStrv sheets = (GStrv)table->text->visible_sheets;
  gsize share = SHEETS_MEMORY / MAX(sheets ? g_strv_length(sheets) : 0, 1);
  return rs_head_read(&table->head, table, MIN(share, HEAD_MEMORY), progress, error);
}

gboolean rs_table_check_not_empty(const RsTable *table, const RsTableOptions *options,
                                  GError **error) {
  if (table->head.rows->len)
    return TRUE;
  if (table->text->sheet && options && options->sheet)
    return rs_fail(error, RS_ERROR_INPUT,
                   _("The sheet “%s” of “%s” is empty. Choose another sheet."),
                   rs_table_get_sheet(table), rs_table_get_name(table));
  return rs_fail(error, RS_ERROR_INPUT, _("“%s” is empty. Choose a file that has rows in it."),
                 rs_table_get_name(table));
}

RsTable *rs_table_open_input(RsInput *input, const char *path, const char *within,
                             const RsTableOptions *options, RsScratch *scratch,
                             RsProgress *progress, GError **error) {
  static const RsTableOptions automatic = {0};
  const RsInput *given = input;
  input = rs_unpack_if_gzip(input, scratch, progress, error);
  RsTableText *text =
      input ? rs_table_text_open(input, options ? options : &automatic, scratch, progress, error)
            : NULL;
  if (!text) {
    rs_input_free(input);
    return NULL;
  }
  g_autoptr(RsTable) table = g_atomic_rc_box_new0(RsTable);
  table->path = g_strdup(path);
  const char *unpacked = input == given ? NULL : rs_input_get_name(input);
  table->place = g_strjoin(G_DIR_SEPARATOR_S, path, within ? within : unpacked,
                           within ? unpacked : NULL, NULL);
  table->text = text;
  return read_pipe_to_end(table, progress, error) && read_head(table, progress, error)
             ? g_steal_pointer(&table)
             : NULL;
}

RsTable *rs_table_open(const char *path, const RsTableOptions *options, RsScratch *scratch,
                       RsProgress *progress, GError **error) {
  RsInput *input =
      rs_table_check_options(options, error) ? rs_input_open(path, scratch, error) : NULL;
  g_autoptr(RsTable) table =
      input ? rs_table_open_input(input, path, NULL, options, scratch, progress, error) : NULL;
  return table && rs_table_check_not_empty(table, options, error) ? g_steal_pointer(&table) : NULL;
}

RsTable *rs_table_open_sheet(RsTable *table, const char *sheet, RsProgress *progress,
                             GError **error) {
  RsTable *first = table->first ? table->first : table;
  g_return_val_if_fail(first->text->open_sheet, NULL);
  RsTableText *text = first->text->open_sheet(first->text, sheet, progress, error);
  return text ? rs_table_new_beside(first, text, progress, error) : NULL;
}

RsTable *rs_table_new_beside(RsTable *table, RsTableText *text, RsProgress *progress,
                             GError **error) {
  RsTable *first = table->first ? table->first : table;
  g_autoptr(RsTable) other = g_atomic_rc_box_new0(RsTable);
  other->path = g_strdup(first->path);
  other->place = g_strdup(first->place);
  other->text = text;
  other->first = rs_table_ref(first);
  gboolean is_read = read_head(other, progress, error);
  first->sheets_memory += other->head.memory;
  /* A head has two rows at least, however long they are. */
  if (is_read && first->sheets_memory > 3 * SHEETS_MEMORY)
    is_read = rs_fail(error, RS_ERROR_LIMIT,
                      _("“%s” has too many sheets with long rows to read them all at once. Choose "
                        "some of them."),
                      rs_table_get_name(first));
  return is_read && other->head.rows->len ? g_steal_pointer(&other) : NULL;
}

RsTable *rs_table_ref(RsTable *table) {
  return g_atomic_rc_box_acquire(table);
}

static void clear_table(gpointer data) {
  RsTable *table = data;
  RsInput *input = table->text->input;
  rs_head_clear(&table->head);
  rs_table_text_free(table->text);
  g_free(table->path);
  g_free(table->place);
  g_clear_pointer(&table->left_out, g_ptr_array_unref);
  if (table->first) {
    table->first->sheets_memory -= table->head.memory;
    rs_table_unref(table->first);
  } else {
    rs_input_free(input);
  }
}

void rs_table_unref(RsTable *table) {
  g_atomic_rc_box_release_full(table, clear_table);
}

const RsInput *rs_table_get_input(const RsTable *table) {
  return table->text->input;
}

RsTableText *rs_table_get_text(const RsTable *table) {
  return table->text;
}

const char *rs_table_get_path(const RsTable *table) {
  return table->path;
}

const char *rs_table_get_place(const RsTable *table) {
  return table->place;
}

static const RsTable *get_first(const RsTable *table) {
  return table->first ? table->first : table;
}

gboolean rs_table_came_with(const RsTable *table, const RsTable *other) {
  table = get_first(table);
  other = get_first(other);
  return table == other || (table->left_out && table->left_out == other->left_out);
}

const char *const *rs_table_get_left_out(const RsTable *table) {
  static const char *const none[] = {NULL};
  const GPtrArray *names = get_first(table)->left_out;
  return names && names->len ? (const char *const *)names->pdata : none;
}

void rs_table_set_bundle(RsTable *table, GPtrArray *left_out) {
  RsTable *first = table->first ? table->first : table;
  g_ptr_array_ref(left_out);
  g_clear_pointer(&first->left_out, g_ptr_array_unref);
  first->left_out = left_out;
}

gsize rs_table_weigh(const RsTable *table) {
  return table->head.memory;
}

const char *rs_table_get_name(const RsTable *table) {
  return rs_input_get_name(table->text->input);
}

char rs_table_get_separator(const RsTable *table) {
  return table->text->separator;
}

const char *rs_table_get_charset(const RsTable *table) {
  const char *charset = g_atomic_pointer_get(&table->text->charset);
  return charset ? charset : RS_UTF8;
}

const char *rs_table_get_line_end(const RsTable *table) {
  return table->head.line_end;
}

RsSpan rs_table_get_preamble(const RsTable *table) {
  return table->text->preamble;
}

gboolean rs_table_is_converted(const RsTable *table) {
  return table->text->origin == RS_TEXT_CONVERTED;
}

gboolean rs_table_has_values_only(const RsTable *table) {
  return get_first(table)->text->has_values_only;
}

const char *const *rs_table_get_sheets(const RsTable *table) {
  return table->text->sheets;
}

const char *const *rs_table_get_visible_sheets(const RsTable *table) {
  return table->text->visible_sheets;
}

const char *rs_table_get_sheet(const RsTable *table) {
  return table->text->sheet;
}

gboolean rs_table_list_merges(RsTable *table, RsMergeFunc func, gpointer data, RsProgress *progress,
                              GError **error) {
  return !table->text->list_merges ||
         table->text->list_merges(table->text, func, data, progress, error);
}

const RsHeadRow *rs_table_get_head(const RsTable *table, guint *n_rows) {
  *n_rows = table->head.rows->len;
  return &g_array_index(table->head.rows, RsHeadRow, 0);
}

gboolean rs_table_is_all_in_head(const RsTable *table) {
  return table->head.is_whole;
}

guint64 rs_table_estimate_bytes(const RsTable *table) {
  return table->head.estimated_bytes;
}

guint64 rs_table_estimate_rows(const RsTable *table) {
  return table->head.estimated_rows;
}

static const char *get_row_charset(const RsTable *table) {
  return rs_table_is_transcoded(table) ? RS_UTF8 : rs_table_get_charset(table);
}

gboolean rs_table_is_utf8(const RsTable *table) {
  return g_str_equal(get_row_charset(table), RS_UTF8);
}

gboolean rs_table_to_utf8(const RsTable *table, RsSpan text, GString *utf8) {
  return rs_charset_to_utf8(get_row_charset(table), text, utf8);
}

gboolean rs_table_from_utf8(const RsTable *table, RsSpan utf8, GString *text) {
  return rs_charset_from_utf8(get_row_charset(table), utf8, text);
}

gboolean rs_table_is_transcoded(const RsTable *table) {
  return table->text->origin == RS_TEXT_TRANSCODED;
}

void rs_table_restore_bytes(const RsTable *table, RsSpan text, GString *bytes) {
  rs_charset_from_utf8(rs_table_is_transcoded(table) ? table->text->charset : RS_UTF8, text, bytes);
}
