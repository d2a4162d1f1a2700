#include "reading/room-table.h"

#include "reading/roles.h"
#include "table/values/natural.h"

RsRoomTable *rs_room_table_new(const char *name) {
  RsRoomTable *table = g_atomic_rc_box_new(RsRoomTable);
  *table = (RsRoomTable){g_strdup(name), NULL, g_array_new(FALSE, FALSE, sizeof(RsRoomRow)),
                         g_string_chunk_new(4 * RS_KIB)};
  return table;
}

RsRoomTable *rs_room_table_ref(RsRoomTable *table) {
  return g_atomic_rc_box_acquire(table);
}

static void clear_table(gpointer data) {
  RsRoomTable *table = data;
  g_free(table->name);
  g_free(table->path);
  g_array_unref(table->rows);
  g_string_chunk_free(table->text);
}

void rs_room_table_unref(RsRoomTable *table) {
  g_atomic_rc_box_release_full(table, clear_table);
}

void rs_room_table_add(RsRoomTable *table, const RsRoomRow *row) {
  RsRoomRow copy = {.number = row->number};
  for (RsRoomField field = 0; field < RS_N_ROOM_FIELDS; field++) {
    RsSpan cell = rs_natural_trim(rs_span_of(row->cells[field] ? row->cells[field] : ""));
    copy.cells[field] =
        cell.length ? g_string_chunk_insert_len(table->text, cell.data, (gssize)cell.length) : "";
  }
  g_array_append_val(table->rows, copy);
}

char *rs_room_row_get_full_name(const RsRoomRow *row) {
  const char *site = row->cells[RS_ROOM_SITE], *building = row->cells[RS_ROOM_BUILDING];
  return g_strconcat(site, *site && *building ? RS_PLACE_SEPARATOR : "", building,
                     *site || *building ? " " : "", row->cells[RS_ROOM_NAME], NULL);
}

GStrv rs_split_names(const char *cell, const char *separators) {
  g_auto(GStrv) pieces = g_strsplit_set(cell, separators, -1);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (GStrv piece = pieces; *piece; piece++) {
    g_autofree char *name = rs_span_dup(rs_natural_trim(rs_span_of(*piece)));
    if (*name)
      g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

GStrv rs_split_parts(const char *cell) {
  return rs_split_names(cell, strpbrk(cell, ";\n") ? ";\n" : ",");
}
