#include "table/table-rows.h"

#include "base/line.h"
#include "base/words.h"
#include "model/task.h"

#define MAX_CHARACTERS 500
/* In characters. */
#define MIN_WIDTH 9
#define ARROW_WIDTH 4

/* Fetches take turns at it, since they share a browser. */
typedef struct {
  RsTables *tables;
  RsOrdered *ordered; /* or NULL */
  RsOrderedReader *reader;
  GArray *head; /* of RsRow, until there is a sorted table */
  RsJoiner *joiner;
} Rows;

typedef struct {
  guint64 number;
  GStrv cells;
} Item;

static void free_item(gpointer data) {
  Item *item = data;
  g_strfreev(item->cells);
  g_free(item);
}

static GArray *list_head(const RsTables *tables) {
  GArray *head = g_array_new(FALSE, FALSE, sizeof(RsRow));
  for (guint file = 0; file < tables->n_files; file++) {
    guint n_rows = 0;
    const RsHeadRow *rows = rs_table_get_head(tables->files[file].table, &n_rows);
    for (const RsHeadRow *row = rows; row < rows + n_rows; row++)
      if (row->number >= tables->files[file].first_row && row != tables->files[file].header)
        g_array_append_vals(head, &(RsRow){file, row->number, row->text}, 1);
  }
  return head;
}

static Item *make_item(const Rows *rows, const RsRow *row, guint64 index) {
  guint n_cells = 0;
  const RsSpan *cells = rs_joiner_read(rows->joiner, row, NULL, &n_cells);
  Item *item = g_new(Item, 1);
  *item = (Item){index + 1, g_new0(char *, n_cells + 1)};
  for (guint i = 0; i < n_cells; i++)
    item->cells[i] = rs_line_of(cells[i], MAX_CHARACTERS);
  return item;
}

static gboolean read_row(const Rows *rows, guint64 index, RsRow *row, GError **error) {
  if (rows->reader)
    return rs_ordered_read(rows->reader, index, row, error);
  *row = g_array_index(rows->head, RsRow, index);
  return TRUE;
}

static GPtrArray *read_items(gpointer source, RsViewReader *unused, guint64 first, guint n_items,
                             GError **error) {
  const Rows *rows = source;
  g_autoptr(GPtrArray) items = g_ptr_array_new_full(n_items, free_item);
  for (guint64 index = first; index < first + n_items; index++) {
    RsRow row;
    if (!read_row(rows, index, &row, error))
      return NULL;
    g_ptr_array_add(items, make_item(rows, &row, index));
  }
  return g_steal_pointer(&items);
}

static gboolean clip_rows(gpointer source, RsViewReader *unused, guint64 first, guint64 count,
                          RsClip *clip, GError **error) {
  const Rows *rows = source;
  g_autoptr(GString) text = g_string_new(NULL);
  guint n_cells = 0;
  const RsSpan *cells = rs_join_get_names(rows->tables->join, &n_cells);
  if (!rs_clip_add_line(text, cells, n_cells, count, error))
    return FALSE;
  for (guint64 index = first; index < first + count; index++) {
    RsRow row;
    if (!read_row(rows, index, &row, error))
      return FALSE;
    cells = rs_joiner_read(rows->joiner, &row, NULL, &n_cells);
    if (!rs_clip_add_line(text, cells, n_cells, count, error))
      return FALSE;
  }
  *clip = (RsClip){g_string_free(g_steal_pointer(&text), FALSE), count};
  return TRUE;
}

static void clear_rows(gpointer data) {
  Rows *rows = data;
  rs_joiner_free(rows->joiner);
  g_array_unref(rows->head);
  g_clear_pointer(&rows->reader, rs_ordered_reader_free);
  /* Letting go of these closes large files, which takes a while. */
  rs_task_let_go((GDestroyNotify)rs_ordered_unref, rows->ordered);
  rs_task_let_go((GDestroyNotify)rs_tables_unref, rows->tables);
}

static void unref_rows(gpointer rows) {
  g_rc_box_release_full(rows, clear_rows);
}

static char *get_text(const RsTableColumn *column, const RsBrowser *browser, gconstpointer row) {
  const Item *item = row;
  return column->kind == RS_COLUMN_NUMBER ? rs_words_count(item->number)
                                          : g_strdup(item->cells[column->cell]);
}

static const RsRowsKind ITEMS = {{read_items, g_rc_box_acquire, unref_rows, .clip = clip_rows},
                                 get_text};

static void measure_head(const Rows *rows, glong *widths, guint n_widths) {
  for (guint i = 0; i < MIN(rows->head->len, RS_HEAD_ROWS); i++) {
    guint n_cells = 0;
    const RsSpan *cells =
        rs_joiner_read(rows->joiner, &g_array_index(rows->head, RsRow, i), NULL, &n_cells);
    for (guint column = 0; column < n_widths; column++)
      if (cells[column].length > (gsize)widths[column])
        widths[column] =
            MAX(widths[column], g_utf8_strlen(cells[column].data, (gssize)cells[column].length));
  }
}

static GArray *lay_out(GtkWidget *widget, const Rows *rows, RsSortChoice *choice, guint64 count) {
  guint n_columns = 0;
  rs_join_get_names(rows->tables->join, &n_columns);
  glong widths[RS_MAX_MEASURED_COLUMNS] = {0};
  measure_head(rows, widths, MIN(n_columns, RS_MAX_MEASURED_COLUMNS));

  RsColumnLayout layout = rs_column_layout_begin(widget);
  g_autofree char *last = rs_words_count(count);
  rs_column_layout_add(&layout, RS_COLUMN_NUMBER, -1, rs_span_of(""),
                       (double)g_utf8_strlen(last, -1));
  for (guint i = 0; i < n_columns; i++) {
    g_autofree char *name = rs_sort_choice_name_column(choice, i);
    gboolean is_measured = i < RS_MAX_MEASURED_COLUMNS;
    glong width = MAX(is_measured ? widths[i] + 1 : RS_USUAL_COLUMN_WIDTH,
                      g_utf8_strlen(name, -1) + ARROW_WIDTH);
    gboolean is_amount = is_measured && rs_sort_choice_infer_type(choice, i) == RS_KEY_NUMBER;
    rs_column_layout_add(&layout, is_amount ? RS_COLUMN_AMOUNT : RS_COLUMN_TEXT, (int)i,
                         rs_span_of(name), (double)CLAMP(width, MIN_WIDTH, RS_MAX_COLUMN_WIDTH));
  }
  return layout.columns;
}

GArray *rs_table_rows_show(RsRowTable *table, RsSortChoice *choice, RsOrdered *ordered) {
  RsTables *tables = rs_sort_choice_get_tables(choice);
  Rows *rows = g_rc_box_new(Rows);
  *rows = (Rows){rs_tables_ref(tables), ordered ? rs_ordered_ref(ordered) : NULL,
                 ordered ? rs_ordered_reader_new(ordered) : NULL, list_head(tables),
                 rs_joiner_new(tables->join)};
  guint64 count = ordered ? ordered->counts.written : rows->head->len;
  GArray *columns = lay_out(GTK_WIDGET(table), rows, choice, count);
  g_autoptr(RsBrowser) browser = rs_browser_new(NULL);
  rs_row_table_show(table, browser, &ITEMS, rows, columns);
  rs_lazy_list_set_count(rs_row_table_get_list(table), count);
  unref_rows(rows);
  return columns;
}
