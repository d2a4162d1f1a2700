/* A room list as its user writes it: a row of text for each room. reading/inventory.h says what it
 * means. Once it is shared it does not change. */
#pragma once

#include "reading/room-facts.h"

#define RS_MAX_LISTED_ROOMS 50000

typedef struct {
  const char *cells[RS_N_ROOM_FIELDS]; /* trimmed UTF-8; "" if not known */
  guint64 number; /* as a spreadsheet shows it; 0 if a user has edited it since */
} RsRoomRow;

typedef struct {
  char *name; /* of its file, for messages; NULL if it has only the rooms that a user has edited */
  char *path; /* NULL unless it has just been read from there */
  guint64 digest; /* of what that file held, to tell whether it has changed; or 0 */
  GArray *rows;   /* of RsRoomRow */
  GStringChunk *text;
} RsRoomTable;

RsRoomTable *rs_room_table_new(const char *name);
/* Empty, with the name and the digest of `other`, which may be NULL. */
RsRoomTable *rs_room_table_new_like(const RsRoomTable *other);
RsRoomTable *rs_room_table_ref(RsRoomTable *table);
void rs_room_table_unref(RsRoomTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRoomTable, rs_room_table_unref)

/* Copies the row. Its cells may be NULL, or have blanks around them. */
void rs_room_table_add(RsRoomTable *table, const RsRoomRow *row);

static inline RsRoomRow *rs_room_table_get(const RsRoomTable *table, guint index) {
  return &g_array_index(table->rows, RsRoomRow, index);
}

/* A list that has been opened, with what a user had added to the `earlier` one: their own rooms,
 * and the cells that the new one leaves empty. */
RsRoomTable *rs_room_table_renew(const RsRoomTable *earlier, const RsRoomTable *opened);

/* In the order in which a user sees them. */
#define RS_N_MAIN_ROOM_FIELDS 10
extern const RsRoomField rs_main_room_fields[RS_N_MAIN_ROOM_FIELDS];
/* Its column's name. Saved lists and settings have it, so it never changes; _() translates it. */
const char *rs_room_field_get_name(RsRoomField field);

/* What the other names or the parts of `row` call `other`: with its place, if that differs. */
char *rs_room_row_name_other(const RsRoomRow *row, const RsRoomRow *other);
/* "North 101", as a rule would name it. */
char *rs_room_row_get_full_name(const RsRoomRow *row);
/* The names in a cell, which `separators` divide. */
GStrv rs_split_names(const char *cell, const char *separators);
/* Commas divide parts, unless there are semicolons. */
GStrv rs_split_parts(const char *cell);
