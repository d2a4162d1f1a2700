#include "reading/room-table.h"

#include "reading/roles.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

const RsRoomField rs_main_room_fields[RS_N_MAIN_ROOM_FIELDS] = {
    RS_ROOM_NAME,  RS_ROOM_OTHER_NAMES, RS_ROOM_SITE,  RS_ROOM_BUILDING, RS_ROOM_TYPE,
    RS_ROOM_SEATS, RS_ROOM_FEATURES,    RS_ROOM_UNITS, RS_ROOM_PARTS,    RS_ROOM_CHANGEOVER};

const char *rs_room_field_get_name(RsRoomField field) {
  static const char *const names[RS_N_ROOM_FIELDS] = {
      [RS_ROOM_NAME] = N_("Room"),
      [RS_ROOM_OTHER_NAMES] = N_("Other names"),
      [RS_ROOM_SITE] = N_("Site"),
      [RS_ROOM_BUILDING] = N_("Building"),
      [RS_ROOM_TYPE] = N_("Type"),
      [RS_ROOM_SEATS] = N_("Seats"),
      [RS_ROOM_FEATURES] = N_("Features"),
      [RS_ROOM_UNITS] = N_("Units"),
      [RS_ROOM_PARTS] = N_("Parts"),
      [RS_ROOM_CHANGEOVER] = N_("Changeover"),
      [RS_ROOM_LOCATION] = "Location",
      [RS_ROOM_FLOOR] = "Floor",
      [RS_ROOM_ID] = "Room ID",
      [RS_ROOM_NUMBER] = "Room number",
      [RS_ROOM_TITLE] = "Room name",
      [RS_ROOM_EMAIL] = "Email",
      [RS_ROOM_PHONE] = "Phone",
      [RS_ROOM_ADDRESS] = "Address",
      [RS_ROOM_AREA] = "Area",
      [RS_ROOM_DESCRIPTION] = "Description",
      [RS_ROOM_BUILDING_CODE] = "Building code",
  };
  return names[field];
}

RsRoomTable *rs_room_table_new(const char *name) {
  RsRoomTable *table = g_atomic_rc_box_new(RsRoomTable);
  *table = (RsRoomTable){g_strdup(name), NULL, 0, g_array_new(FALSE, FALSE, sizeof(RsRoomRow)),
                         g_string_chunk_new(4 * RS_KIB)};
  return table;
}

RsRoomTable *rs_room_table_new_like(const RsRoomTable *other) {
  RsRoomTable *table = rs_room_table_new(other ? other->name : NULL);
  table->digest = other ? other->digest : 0;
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

static char *make_key(const RsRoomRow *row, const char *name) {
  RsRoomRow named = *row;
  named.cells[RS_ROOM_NAME] = name;
  g_autofree char *full = rs_room_row_get_full_name(&named);
  return rs_natural_key(full);
}

char *rs_room_row_name_other(const RsRoomRow *row, const RsRoomRow *other) {
  g_autofree char *place = make_key(row, ""), *other_place = make_key(other, "");
  return g_str_equal(place, other_place) ? g_strdup(other->cells[RS_ROOM_NAME])
                                         : rs_room_row_get_full_name(other);
}

RsRoomTable *rs_room_table_renew(const RsRoomTable *earlier, const RsRoomTable *opened) {
  g_autoptr(GHashTable) edited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) given_up = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < earlier->rows->len; i++) {
    RsRoomRow *row = rs_room_table_get(earlier, i);
    if (row->number)
      continue;
    g_hash_table_insert(edited, make_key(row, row->cells[RS_ROOM_NAME]), row);
    g_auto(GStrv) names = rs_split_names(row->cells[RS_ROOM_OTHER_NAMES], ";\n");
    for (GStrv name = names; *name; name++)
      g_hash_table_add(given_up, make_key(row, *name));
  }
  RsRoomTable *table = rs_room_table_new_like(opened);
  table->path = g_strdup(opened->path);
  for (guint i = 0; i < opened->rows->len; i++) {
    RsRoomRow row = *rs_room_table_get(opened, i);
    g_autofree char *key = make_key(&row, row.cells[RS_ROOM_NAME]);
    g_autofree char *bare = rs_natural_key(row.cells[RS_ROOM_NAME]);
    const char *known = g_hash_table_contains(edited, key) ? key : bare;
    const RsRoomRow *own = g_hash_table_lookup(edited, known);
    for (RsRoomField field = 0; own && field < RS_N_ROOM_FIELDS; field++)
      if (!*row.cells[field] && *own->cells[field]) {
        row.cells[field] = own->cells[field];
        row.number = 0;
      }
    g_hash_table_remove(edited, known);
    if (!g_hash_table_contains(given_up, key))
      rs_room_table_add(table, &row);
  }
  for (guint i = 0; i < earlier->rows->len; i++) {
    const RsRoomRow *row = rs_room_table_get(earlier, i);
    g_autofree char *key = make_key(row, row->cells[RS_ROOM_NAME]);
    if (g_hash_table_contains(edited, key))
      rs_room_table_add(table, row);
  }
  return table;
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
