#include "order/tables.h"

#include "order/header.h"
#include "table/values/natural.h"
#include "table/writing/format.h"

RsTables *rs_tables_new(RsSchema *schema) {
  RsTables *tables = g_atomic_rc_box_new0(RsTables);
  tables->join = rs_join_new();
  tables->schema = schema;
  return tables;
}

static void join_file(RsJoin *join, const RsOrderFile *file) {
  rs_join_add(join, file->table, file->header, (const char *const *)file->names, NULL, 0);
}

static GStrv list_names(const RsSchema *schema) {
  GStrv names = g_new0(char *, schema->n_fields + 1);
  for (guint i = 0; i < schema->n_fields; i++)
    names[i] = g_strdup(schema->fields[i].name);
  return names;
}

void rs_tables_add(RsTables *tables, RsTable *table, const RsReadOptions *reading,
                   const char *const *keys) {
  RsOrderFile file = {rs_table_ref(table),
                      .reading = reading ? rs_read_options_copy(reading) : rs_read_options_new()};
  RsHeaderHints hints = {reading, keys, tables->n_files ? tables->files[0].header : NULL};
  if (!tables->schema)
    file.header = rs_order_find_header(table, tables->n_files, hints,
                                       tables->header_error ? NULL : &tables->header_error);
  file.first_row = file.header ? file.header->number + 1 : 1;
  file.names =
      tables->schema ? list_names(tables->schema) : rs_order_name_columns(file.table, file.header);
  tables->files = g_renew(RsOrderFile, tables->files, tables->n_files + 1);
  tables->files[tables->n_files++] = file;
  join_file(tables->join, &file);
}

RsTables *rs_tables_ref(RsTables *tables) {
  return g_atomic_rc_box_acquire(tables);
}

static void clear_tables(gpointer data) {
  RsTables *tables = data;
  rs_join_free(tables->join);
  for (guint i = 0; i < tables->n_files; i++) {
    rs_table_unref(tables->files[i].table);
    g_strfreev(tables->files[i].names);
    rs_read_options_free(tables->files[i].reading);
  }
  g_free(tables->files);
  g_clear_error(&tables->header_error);
  g_clear_pointer(&tables->schema, rs_schema_free);
}

void rs_tables_unref(RsTables *tables) {
  g_atomic_rc_box_release_full(tables, clear_tables);
}

RsJoin *rs_tables_join_anew(const RsTables *tables) {
  RsJoin *join = rs_join_new();
  for (guint i = 0; i < tables->n_files; i++)
    join_file(join, &tables->files[i]);
  return join;
}

RsOutput *rs_tables_open_output(const RsTables *tables, const char *path, GError **error) {
  g_autofree const char **inputs = g_new0(const char *, tables->n_files + 1);
  for (guint i = 0; i < tables->n_files; i++)
    inputs[i] = rs_table_get_path(tables->files[i].table);
  return rs_format_check_table(path, error) ? rs_output_open_derived(path, inputs, error) : NULL;
}

void rs_tables_estimate(const RsTables *tables, guint64 *rows, guint64 *bytes) {
  *rows = *bytes = 0;
  for (guint i = 0; i < tables->n_files; i++) {
    *rows += rs_table_estimate_rows(tables->files[i].table);
    *bytes += rs_table_estimate_bytes(tables->files[i].table);
  }
}

static gboolean has_column(char *const *cells, int column) {
  for (int i = 0; i <= column; i++)
    if (!cells[i])
      return FALSE;
  return column >= 0;
}

RsTally rs_order_file_tally_head(const RsOrderFile *file, int column) {
  RsTally tally = {0};
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(file->table, &n_rows);
  for (guint i = 0; i < n_rows; i++)
    if (rows[i].number >= file->first_row && has_column(rows[i].cells, column))
      rs_tally_cell(&tally, rs_natural_trim(rs_span_of(rows[i].cells[column])), rows[i].number);
  return tally;
}

RsKeyType rs_tables_guess_type(const RsTables *tables, guint column) {
  if (tables->schema)
    return tables->schema->fields[column].type;
  RsTally sum = {0};
  for (guint i = 0; i < tables->n_files; i++) {
    RsTally tally = rs_order_file_tally_head(&tables->files[i],
                                             rs_join_find_own_column(tables->join, i, column));
    rs_tally_add(&sum, &tally);
  }
  return rs_tally_infer_type(&sum);
}
