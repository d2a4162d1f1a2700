#include "export/room-list.h"

#include "table/csv-cell.h"
#include "table/writing/format.h"
#include "table/writing/xlsx/table-writer.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsRoomField fields[RS_N_ROOM_FIELDS];
  RsSpan names[RS_N_ROOM_FIELDS];
  guint count;
} Columns;

/* The main ones, to be filled in; then any other that some room has. */
static Columns choose_columns(const RsRoomTable *list) {
  Columns columns = {0};
  guint taken = 0;
  for (; columns.count < RS_N_MAIN_ROOM_FIELDS; columns.count++) {
    columns.fields[columns.count] = rs_main_room_fields[columns.count];
    taken |= 1U << rs_main_room_fields[columns.count];
  }
  for (RsRoomField field = 0; field < RS_N_ROOM_FIELDS; field++)
    for (guint i = 0; !(taken >> field & 1) && i < list->rows->len; i++)
      if (*rs_room_table_get(list, i)->cells[field]) {
        columns.fields[columns.count++] = field;
        taken |= 1U << field;
      }
  for (guint i = 0; i < columns.count; i++)
    columns.names[i] = rs_span_of(rs_room_field_get_name(columns.fields[i]));
  return columns;
}

static gboolean write_csv(const RsRoomTable *list, const Columns *columns, RsOutput *output,
                          GError **error) {
  char separator = rs_format_of(rs_output_get_path(output)) == RS_FORMAT_TSV ? '\t' : ',';
  g_autoptr(GString) text = g_string_new(RS_UTF8_MARK);
  rs_csv_append_cells(text, columns->names, columns->count, separator, RS_CSV_KEEP_TEXT);
  for (guint row = 0; row < list->rows->len; row++) {
    RsSpan cells[RS_N_ROOM_FIELDS];
    for (guint i = 0; i < columns->count; i++)
      cells[i] = rs_span_of(rs_room_table_get(list, row)->cells[columns->fields[i]]);
    rs_csv_append_cells(g_string_append(text, "\r\n"), cells, columns->count, separator,
                        RS_CSV_KEEP_TEXT);
  }
  g_string_append(text, "\r\n");
  return rs_output_write(output, text->str, text->len, error);
}

static gboolean add_sheet(RsWorkbookWriter *workbook, const RsRoomTable *list,
                          const Columns *columns, RsProgress *progress, GError **error) {
  const RsTableLayout layout = {_("Rooms"), columns->names, columns->count, RS_ALIGN_LEFT,
                                RS_XLSX_MAX_ROWS};
  g_autoptr(RsTableWriter) table = rs_table_writer_new(workbook, &layout, progress, error);
  for (guint row = 0; table && row < list->rows->len; row++) {
    if (!rs_table_writer_add_row(table, columns->count, 0, error))
      return FALSE;
    for (guint i = 0; i < columns->count; i++) {
      RsRoomField field = columns->fields[i];
      const char *cell = rs_room_table_get(list, row)->cells[field];
      guint64 number;
      if ((field == RS_ROOM_SEATS || field == RS_ROOM_UNITS || field == RS_ROOM_CHANGEOVER) &&
          g_ascii_string_to_unsigned(cell, 10, 0, RS_MAX_SEATS, &number, NULL))
        rs_table_writer_put_count(table, number);
      else
        rs_table_writer_put(table, rs_span_of(cell), NULL);
    }
  }
  return table != NULL;
}

gboolean rs_room_list_write(const RsRoomTable *list, RsScratch *scratch, RsOutput *output,
                            RsProgress *progress, GError **error) {
  const char *path = rs_output_get_path(output);
  const Columns columns = choose_columns(list);
  if (!rs_format_check_table(path, error))
    return FALSE;
  if (rs_format_of(path) != RS_FORMAT_WORKBOOK)
    return write_csv(list, &columns, output, error);
  g_autoptr(RsWorkbookWriter) workbook = rs_workbook_writer_new(scratch);
  return add_sheet(workbook, list, &columns, progress, error) &&
         rs_workbook_writer_save(workbook, output, progress, error);
}
