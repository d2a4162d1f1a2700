#include "model/remembered-rooms.h"

#define ROW_NAME "Row"

static void add_room(GKeyFile *file, guint index, const RsRoomRow *row) {
  g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
  for (RsRoomField field = 0; field < RS_N_ROOM_FIELDS; field++)
    if (*row->cells[field])
      g_ptr_array_add(cells,
                      g_strconcat(rs_room_field_get_name(field), "=", row->cells[field], NULL));
  if (row->number)
    g_ptr_array_add(cells, g_strdup_printf(ROW_NAME "=%" G_GUINT64_FORMAT, row->number));
  g_autofree char *key = g_strdup_printf("room-%u", index + 1);
  g_key_file_set_string_list(file, RS_ROOMS_GROUP, key, (const char *const *)cells->pdata,
                             cells->len);
}

GKeyFile *rs_room_table_to_key_file(const RsRoomTable *list) {
  GKeyFile *file = g_key_file_new();
  if (list && list->name) {
    g_key_file_set_string(file, RS_ROOMS_GROUP, "file", list->name);
    g_key_file_set_uint64(file, RS_ROOMS_GROUP, "digest", list->digest);
  }
  for (guint i = 0; list && i < list->rows->len; i++)
    add_room(file, i, rs_room_table_get(list, i));
  return file;
}

static void take_cell(RsRoomRow *row, char *cell) {
  char *text = strchr(cell, '=');
  if (!text)
    return;
  *text++ = '\0';
  for (RsRoomField field = 0; field < RS_N_ROOM_FIELDS; field++)
    if (g_str_equal(cell, rs_room_field_get_name(field)))
      row->cells[field] = text;
  if (g_str_equal(cell, ROW_NAME))
    row->number = g_ascii_strtoull(text, NULL, 10);
}

RsRoomTable *rs_room_table_from_key_file(GKeyFile *file) {
  g_autofree char *name = g_key_file_get_string(file, RS_ROOMS_GROUP, "file", NULL);
  g_autoptr(RsRoomTable) list = rs_room_table_new(name);
  list->digest = g_key_file_get_uint64(file, RS_ROOMS_GROUP, "digest", NULL);
  g_auto(GStrv) keys = g_key_file_get_keys(file, RS_ROOMS_GROUP, NULL, NULL);
  for (GStrv key = keys; key && *key; key++) {
    g_auto(GStrv) cells = g_key_file_get_string_list(file, RS_ROOMS_GROUP, *key, NULL, NULL);
    RsRoomRow row = {0};
    for (GStrv cell = cells; g_str_has_prefix(*key, "room-") && cell && *cell; cell++)
      take_cell(&row, *cell);
    if (row.cells[RS_ROOM_NAME])
      rs_room_table_add(list, &row);
  }
  return list->rows->len ? g_steal_pointer(&list) : NULL;
}
