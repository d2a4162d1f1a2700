/* From a row's room cell, and its building, to the rooms that it holds. */
#include "booking/reading/parser-private.h"
#include "table/natural.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsRowParser *parser;
  RsSpan cell;     /* as it stands in the row */
  RsSpan building; /* empty if there is none */
  gboolean has_placeholder;
} Listing;

static RsListedRoom *get_room(const Listing *listing, guint index) {
  return &g_array_index(listing->parser->listed_rooms, RsListedRoom, index);
}

static gboolean is_listed(const Listing *listing, RsSpan key) {
  const char *text = listing->parser->room_text->str;
  for (guint i = 0; i < listing->parser->listed_rooms->len; i++)
    if (rs_span_equal(
            key, (RsSpan){text + get_room(listing, i)->key_at, get_room(listing, i)->key_length}))
      return TRUE;
  return FALSE;
}

static void add_undivided(const Listing *listing, RsSpan name) {
  GString *text = listing->parser->room_text;
  RsListedRoom room = {.key_at = (guint32)text->len};
  if (listing->building.length) {
    rs_natural_key_append(text, listing->building);
    g_string_append_c(text, RS_NATURAL_JOIN);
  }
  rs_natural_key_append(text, name);
  room.key_length = (guint32)text->len - room.key_at;
  if (is_listed(listing, (RsSpan){text->str + room.key_at, room.key_length})) {
    g_string_truncate(text, room.key_at);
    return;
  }
  gsize offset = (guintptr)name.data - (guintptr)listing->cell.data;
  room.is_in_cell = offset < listing->cell.length && !listing->building.length;
  room.name_at = (guint32)(room.is_in_cell ? offset : text->len);
  if (listing->building.length) {
    rs_string_append_span(text, listing->building);
    g_string_append_c(text, ' ');
  }
  if (!room.is_in_cell)
    rs_string_append_span(text, name);
  room.name_length = (guint32)(room.is_in_cell ? name.length : text->len - room.name_at);
  g_array_append_val(listing->parser->listed_rooms, room);
}

/* A rule that names a room with its building may name the parts with it too. */
static RsSpan without_building(const Listing *listing, const char *name) {
  g_autofree char *building = rs_span_dup(listing->building);
  g_autofree char *prefix = rs_natural_key(building);
  for (const char *blank = name; *prefix && (blank = strchr(blank, ' ')); blank++) {
    g_autofree char *start = g_strndup(name, (gsize)(blank - name));
    g_autofree char *key = rs_natural_key(start);
    if (g_str_equal(key, prefix))
      return rs_natural_trim(rs_span_of(blank));
  }
  return rs_span_of(name);
}

static gboolean add_parts(const Listing *listing, RsSpan name) {
  const RsRules *rules = listing->parser->rules;
  g_autoptr(GString) key = g_string_new(NULL);
  rs_natural_key_append(key, listing->building);
  if (key->len)
    g_string_append_c(key, RS_NATURAL_SPACE);
  gsize own_start = key->len;
  rs_natural_key_append(key, name);
  g_autoptr(GPtrArray) parts = own_start ? rs_rules_list_parts(rules, key->str) : NULL;
  gboolean has_building = parts != NULL;
  if (!parts)
    parts = rs_rules_list_parts(rules, key->str + own_start);
  for (guint i = 0; parts && i < parts->len; i++)
    add_undivided(listing, has_building ? without_building(listing, parts->pdata[i])
                                        : rs_span_of(parts->pdata[i]));
  return parts != NULL;
}

static gboolean is_blank(RsSpan name) {
  char folded[1];
  return !name.length || ((guint8)*name.data >= 0x80 && !rs_natural_fold(name, folded, 0));
}

static void add_room(Listing *listing, RsSpan name) {
  const RsRules *rules = listing->parser->rules;
  if (is_blank(name))
    return;
  if (rs_vocabulary_is_placeholder(name))
    listing->has_placeholder = TRUE;
  else if (!rules || !rs_rules_has_parts(rules) || !add_parts(listing, name))
    add_undivided(listing, name);
}

static void add_rooms(Listing *listing, RsSpan names) {
  const RsRules *rules = listing->parser->rules;
  RsSpan separator = rs_span_of(rules ? rs_rules_get_room_separator(rules) : ";");
  const char *at = names.data, *end = at + names.length;
  const char *stop =
      separator.length ? memmem(at, names.length, separator.data, separator.length) : NULL;
  /* Neither "n/a" nor a web address is a list. */
  if (stop && !memchr(at, ' ', names.length) && rs_vocabulary_is_placeholder(names))
    stop = NULL;
  while (stop && listing->parser->listed_rooms->len <= RS_MAX_ROOMS_IN_ROW) {
    add_room(listing, rs_natural_trim((RsSpan){at, (gsize)(stop - at)}));
    at = stop + separator.length;
    stop = memmem(at, (gsize)(end - at), separator.data, separator.length);
  }
  add_room(listing, rs_natural_trim((RsSpan){at, (gsize)(end - at)}));
}

static guint32 list_rooms(RsRowParser *parser) {
  int room_column = parser->roles[RS_ROLE_ROOM], building_column = parser->roles[RS_ROLE_BUILDING];
  Listing listing = {parser, parser->cells[room_column]};
  if (parser->source->is_one_room) {
    add_undivided(&listing, rs_span_of(_("The room")));
    return 0;
  }
  /* The list is put together last, so its buffer is free for now. */
  if (building_column != RS_NO_COLUMN)
    listing.building = rs_parser_decode(parser, parser->cells[building_column], parser->room_list);
  add_rooms(&listing, rs_parser_decode(parser, listing.cell, parser->utf8));

  gboolean is_nowhere = listing.building.length && rs_vocabulary_is_placeholder(listing.building);
  if (!parser->listed_rooms->len && listing.has_placeholder)
    return rs_reason_at(RS_REASON_PLACEHOLDER, room_column);
  if (!parser->listed_rooms->len)
    return is_nowhere ? rs_reason_at(RS_REASON_PLACEHOLDER, building_column)
                      : rs_reason_at(RS_REASON_NO_ROOM, room_column);
  if (building_column != RS_NO_COLUMN && (is_nowhere || is_blank(listing.building)))
    return rs_reason_at(RS_REASON_NO_BUILDING, building_column);
  return 0;
}

const RsRoomList *rs_parser_list_rooms(RsRowParser *parser, RsSpan spelling, guint32 hash) {
  GArray *rooms = parser->listed_rooms;
  GString *text = parser->room_text;
  rooms->len = 0;
  text->len = 0;
  guint32 reason = list_rooms(parser);

  guint32 text_at = sizeof(RsRoomList) + rooms->len * sizeof(RsListedRoom);
  RsRoomList *list = rs_memo_add(&parser->rooms, spelling, hash, text_at + text->len);
  if (!list)
    list =
        (RsRoomList *)g_string_set_size(parser->room_list, text_at + text->len + RS_PADDING)->str;
  *list = (RsRoomList){reason, rooms->len};
  for (guint i = 0; i < rooms->len; i++) {
    RsListedRoom *room = &list->rooms[i];
    *room = g_array_index(rooms, RsListedRoom, i);
    room->key_at += text_at;
    room->name_at += room->is_in_cell ? 0 : text_at;
  }
  memcpy((char *)list + text_at, text->str, text->len);
  return list;
}
