/* An opened file, seen as rows of delimited text whatever it is on disk: a pipe is spooled, UTF-16
 * becomes UTF-8, and a workbook's sheet becomes UTF-8 CSV with the same row numbers. Text in any
 * other charset stays as it is, and only the cells that are needed are converted. A table knows
 * nothing of headers. Once open it may be used from several threads. */
#pragma once

#include "base/bytes.h"
#include "base/progress.h"
#include "base/scratch.h"

#define RS_MAX_ROW_BYTES RS_MIB
#define RS_MAX_CELLS 16384
#define RS_HEAD_ROWS 200

/* Zero means automatic. */
typedef struct {
  char separator;
  const char *encoding;
  const char *sheet;
} RsTableOptions;

typedef struct {
  guint64 number; /* as a spreadsheet shows it, from 1 */
  RsSpan text;    /* padded, with its line end if it has one */
  GStrv cells;    /* UTF-8 */
  guint n_cells;
} RsHeadRow;

typedef struct {
  guint file;     /* index among the job's tables */
  guint64 number; /* as a spreadsheet shows it */
  RsSpan text;    /* as the table gave it: padded, with its line end if it has one */
} RsRow;

typedef struct RsTable RsTable;

/* Reads only the head of text or an .xlsx, so it is quick at any size; what is packed or of another
 * format is read whole. "-" is standard input. For archives and folders, see bundle.h. */
RsTable *rs_table_open(const char *path, const RsTableOptions *options, RsScratch *scratch,
                       RsProgress *progress, GError **error);
/* Another sheet of the same workbook, which is not opened again. Returns NULL with no error if that
 * sheet is empty. */
RsTable *rs_table_open_sheet(RsTable *table, const char *sheet, RsProgress *progress,
                             GError **error);
RsTable *rs_table_ref(RsTable *table);
void rs_table_unref(RsTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTable, rs_table_unref)

/* Of the file on disk, which may be an archive. */
const char *rs_table_get_path(const RsTable *table);
/* Tells it from other files: that path, which goes on into an archive as if it were a folder. */
const char *rs_table_get_place(const RsTable *table);
/* Whether one path was opened for both: a workbook's, an archive's or a folder's. */
gboolean rs_table_came_with(const RsTable *table, const RsTable *other);
/* The names of the files in that archive or folder that were not opened, then NULL. */
const char *const *rs_table_get_left_out(const RsTable *table);
/* Before it is shared. Tables that are given the same array came together. */
void rs_table_set_bundle(RsTable *table, GPtrArray *left_out);
/* UTF-8, for messages. */
const char *rs_table_get_name(const RsTable *table);
char rs_table_get_separator(const RsTable *table);
/* May change once while the rows are read, if the first accent comes late. */
const char *rs_table_get_charset(const RsTable *table);
/* That of the first row, or "\n". */
const char *rs_table_get_line_end(const RsTable *table);
/* What stands before row 1 in the text: a byte-order mark and a `sep=` line, if any. */
RsSpan rs_table_get_preamble(const RsTable *table);
/* Whether the file is no delimited text, but has been turned into it, as a workbook is. */
gboolean rs_table_is_converted(const RsTable *table);
/* Whether it is a sheet in a format that Roomsort cannot write, so that a copy has only values. */
gboolean rs_table_has_values_only(const RsTable *table);
/* NULL unless it is a workbook. */
const char *const *rs_table_get_sheets(const RsTable *table);
const char *const *rs_table_get_visible_sheets(const RsTable *table);
const char *rs_table_get_sheet(const RsTable *table);

/* Cells that are shown as one, of which only the first has text. Columns count from 0. */
typedef struct {
  guint64 first_row, last_row;
  guint first_column, last_column;
} RsMerge;

typedef gboolean (*RsMergeFunc)(gpointer data, const RsMerge *merge, GError **error);
/* May read the whole sheet. A damaged file's merges may lie anywhere. */
gboolean rs_table_list_merges(RsTable *table, RsMergeFunc func, gpointer data, RsProgress *progress,
                              GError **error);

/* Up to RS_HEAD_ROWS of the first rows, empty ones left out. */
const RsHeadRow *rs_table_get_head(const RsTable *table, guint *n_rows);
gboolean rs_table_is_all_in_head(const RsTable *table);
/* Estimates, for the whole table as text. */
guint64 rs_table_estimate_bytes(const RsTable *table);
guint64 rs_table_estimate_rows(const RsTable *table);

/* Whether the rows are UTF-8 already. */
gboolean rs_table_is_utf8(const RsTable *table);
/* Appends a piece of a row to `utf8`. Returns FALSE if some bytes had to become U+FFFD. */
gboolean rs_table_to_utf8(const RsTable *table, RsSpan text, GString *utf8);
/* Appends UTF-8 as it would stand in a row. Returns FALSE if the charset cannot hold it. */
gboolean rs_table_from_utf8(const RsTable *table, RsSpan utf8, GString *text);
/* Whether rows differ from their bytes on disk and can be turned back, as in UTF-16. */
gboolean rs_table_is_transcoded(const RsTable *table);
/* Appends the bytes that whole rows, or the preamble, of a transcoded table have on disk. */
void rs_table_restore_bytes(const RsTable *table, RsSpan text, GString *bytes);
