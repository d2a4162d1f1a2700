#include "table/table-private.h"

#include "base/error.h"
#include "table/charset.h"
#include "table/dialect.h"
#include "table/file-kind.h"
#include "table/formats/xlsx/workbook.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES (64 * RS_KIB)
/* The charset is named from this much of the file, starting just before the first accent. */
#define SAMPLE_BYTES (256 * RS_KIB)
#define SAMPLE_LEAD 128

struct RsTable {
  char *path;
  RsInput *input;
  RsWorkbook *workbook; /* NULL for text */
  RsTable *owner;       /* of the three above, if they are another sheet's */
  RsSheet sheet;
  char separator;
  const char *charset; /* NULL while all has been ASCII; atomic */
  gboolean is_transcoded;
  GString *preamble;
  RsHead head;
};

static gboolean check_options(const RsTableOptions *options, GError **error) {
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

static gboolean read_head_text(RsTable *table, GString *head, GError **error) {
  g_autoptr(RsTextStream) stream = rs_table_open_text(table);
  g_string_set_size(head, HEAD_BYTES);
  gssize got = rs_text_stream_read_fully(stream, head->str, HEAD_BYTES, NULL, error);
  g_string_truncate(head, (gsize)MAX(got, 0));
  return got >= 0;
}

static RsSpan span_of(const GString *text) {
  return (RsSpan){text->str, text->len};
}

static const char *choose_charset(const char *encoding, RsSpan bytes) {
  const char *wide = rs_charset_detect_wide(bytes);
  if (!encoding)
    return wide ? wide : rs_byte_order_mark_length(bytes) ? RS_UTF8 : NULL;
  const char *named = rs_charset_look_up(encoding);
  /* These two leave the byte order to the file. */
  if (!g_str_equal(named, "UTF-16") && !g_str_equal(named, "UTF-32"))
    return named;
  if (wide && g_str_has_prefix(wide, named))
    return wide;
  return g_str_equal(named, "UTF-16") ? "UTF-16LE" : "UTF-32LE";
}

static gboolean name_charset(RsTable *table, guint64 first_accent, GError **error) {
  g_autofree char *sample = g_malloc(SAMPLE_BYTES);
  guint64 start = first_accent - MIN(first_accent, SAMPLE_LEAD);
  gssize got = rs_input_read(table->input, start, sample, SAMPLE_BYTES, error);
  if (got < 0)
    return FALSE;
  /* Half a character must not count against UTF-8. */
  const char *cut = got == SAMPLE_BYTES ? g_utf8_find_prev_char(sample, sample + got) : NULL;
  RsSpan whole = {sample, (gsize)(cut ? cut - sample : got)};
  g_atomic_pointer_compare_and_exchange(&table->charset, NULL, rs_charset_detect(whole));
  return TRUE;
}

gboolean rs_table_watch_for_accents(RsTable *table, RsSpan text, guint64 offset, GError **error) {
  if (g_atomic_pointer_get(&table->charset))
    return TRUE;
  gsize accent = rs_find_accent(text);
  return accent == text.length || name_charset(table, offset + accent, error);
}

/* `head` holds the first bytes of the file. */
static gboolean open_text(RsTable *table, const RsTableOptions *options, GString *head,
                          GError **error) {
  const char *name = rs_table_get_name(table);
  table->charset = choose_charset(options->encoding, span_of(head));
  table->is_transcoded = table->charset && !rs_charset_can_be_scanned(table->charset, ',');
  if ((table->is_transcoded && !read_head_text(table, head, error)) ||
      !rs_file_kind_check_text(name, span_of(head), error) ||
      !rs_table_watch_for_accents(table, span_of(head), 0, error))
    return FALSE;

  RsDialect dialect = rs_dialect_detect(span_of(head), head->len < HEAD_BYTES);
  table->separator = options->separator ? options->separator : dialect.separator;
  rs_string_append_span(table->preamble, (RsSpan){head->str, dialect.preamble_length});
  table->is_transcoded =
      table->charset && !rs_charset_can_be_scanned(table->charset, table->separator);
  return TRUE;
}

static gboolean open_workbook(RsTable *table, const char *sheet, RsScratch *scratch,
                              RsProgress *progress, GError **error) {
  table->separator = ',';
  table->charset = RS_UTF8;
  table->workbook = rs_workbook_open(table->input, scratch, progress, error);
  return table->workbook &&
         rs_workbook_find_sheet(table->workbook, sheet, &table->sheet, progress, error);
}

static gboolean check_not_empty(const RsTable *table, const char *sheet, GError **error) {
  if (table->head.rows->len)
    return TRUE;
  if (table->workbook && sheet)
    return rs_fail(error, RS_ERROR_INPUT,
                   _("The sheet “%s” of “%s” is empty. Choose another sheet."),
                   rs_table_get_sheet(table), rs_table_get_name(table));
  return rs_fail(error, RS_ERROR_INPUT, _("“%s” is empty. Choose a file that has rows in it."),
                 rs_table_get_name(table));
}

static gboolean open_table(RsTable *table, const RsTableOptions *options, RsScratch *scratch,
                           RsProgress *progress, GError **error) {
  g_autoptr(GString) head = g_string_new(NULL);
  table->input = rs_input_open(table->path, scratch, error);
  /* Only the start of a pipe for now, so that endless binary data does not fill the disk. */
  if (!table->input || !rs_input_spool(table->input, HEAD_BYTES + SAMPLE_BYTES, progress, error) ||
      !read_head_text(table, head, error))
    return FALSE;

  RsFileKind kind = rs_file_kind_of_signature(span_of(head));
  if (kind != RS_FILE_TEXT && kind != RS_FILE_ZIP)
    return rs_file_kind_refuse(rs_table_get_name(table), kind, error);
  return (kind != RS_FILE_TEXT || open_text(table, options, head, error)) &&
         rs_input_spool(table->input, G_MAXUINT64, progress, error) &&
         (kind != RS_FILE_ZIP || open_workbook(table, options->sheet, scratch, progress, error)) &&
         rs_head_read(&table->head, table, progress, error) &&
         check_not_empty(table, options->sheet, error);
}

RsTable *rs_table_open(const char *path, const RsTableOptions *options, RsScratch *scratch,
                       RsProgress *progress, GError **error) {
  static const RsTableOptions automatic = {0};
  if (!options)
    options = &automatic;
  if (!check_options(options, error))
    return NULL;
  g_autoptr(RsTable) table = g_atomic_rc_box_new0(RsTable);
  table->path = g_strdup(path);
  table->preamble = g_string_new(NULL);
  return open_table(table, options, scratch, progress, error) ? g_steal_pointer(&table) : NULL;
}

RsTable *rs_table_open_sheet(RsTable *table, const char *sheet, RsProgress *progress,
                             GError **error) {
  g_autoptr(RsTable) other = g_atomic_rc_box_new0(RsTable);
  *other = (RsTable){table->path,
                     table->input,
                     table->workbook,
                     rs_table_ref(table),
                     .separator = ',',
                     RS_UTF8,
                     .preamble = g_string_new(NULL)};
  if (!rs_workbook_find_sheet(other->workbook, sheet, &other->sheet, progress, error) ||
      !rs_head_read(&other->head, other, progress, error))
    return NULL;
  return other->head.rows->len ? g_steal_pointer(&other) : NULL;
}

RsTable *rs_table_ref(RsTable *table) {
  return g_atomic_rc_box_acquire(table);
}

static void clear_table(gpointer data) {
  RsTable *table = data;
  rs_head_clear(&table->head);
  g_string_free(table->preamble, TRUE);
  if (table->owner) {
    rs_table_unref(table->owner);
    return;
  }
  rs_workbook_close(table->workbook);
  rs_input_free(table->input);
  g_free(table->path);
}

void rs_table_unref(RsTable *table) {
  g_atomic_rc_box_release_full(table, clear_table);
}

const RsInput *rs_table_get_input(const RsTable *table) {
  return table->input;
}

RsTextStream *rs_table_open_text(RsTable *table) {
  if (table->workbook)
    return rs_sheet_open_text(&table->sheet);
  return table->is_transcoded ? rs_text_stream_new_transcoded(table->input, table->charset)
                              : rs_text_stream_new_plain(table->input);
}

const char *rs_table_get_path(const RsTable *table) {
  return table->path;
}

const char *rs_table_get_name(const RsTable *table) {
  return rs_input_get_name(table->input);
}

char rs_table_get_separator(const RsTable *table) {
  return table->separator;
}

const char *rs_table_get_charset(const RsTable *table) {
  const char *charset = g_atomic_pointer_get((const char **)&table->charset);
  return charset ? charset : RS_UTF8;
}

const char *rs_table_get_line_end(const RsTable *table) {
  return table->head.line_end;
}

RsSpan rs_table_get_preamble(const RsTable *table) {
  return span_of(table->preamble);
}

const char *const *rs_table_get_sheets(const RsTable *table) {
  return table->workbook ? rs_workbook_get_sheets(table->workbook) : NULL;
}

const char *rs_table_get_sheet(const RsTable *table) {
  return table->workbook ? table->sheet.name : NULL;
}

const char *const *rs_table_get_visible_sheets(const RsTable *table) {
  return table->workbook ? rs_workbook_get_visible_sheets(table->workbook) : NULL;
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
  return table->is_transcoded ? RS_UTF8 : rs_table_get_charset(table);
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
  return table->is_transcoded;
}

void rs_table_restore_bytes(const RsTable *table, RsSpan text, GString *bytes) {
  rs_charset_from_utf8(table->is_transcoded ? table->charset : RS_UTF8, text, bytes);
}
