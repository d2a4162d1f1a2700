/* From a row's room cell, and its building, to the rooms that it holds. */
#include "booking/room-name.h"
#include "booking/rows/find-rooms.h"
#include "table/values/cell-error.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsRowParser *parser;
  RsSpan cell;     /* as it stands in the row */
  RsSpan building; /* empty if there is none */
  gboolean has_placeholder, has_error;
  RsSpan name; /* whose parts are being added */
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
  rs_room_names_add_shape(listing->parser->shapes, listing->building, name,
                          rs_source_get_name_origin(listing->parser->source));
}

/* A rule that names a room with its building may name the parts with it too, in any spelling. */
static void add_with_building(const Listing *listing, const char *name) {
  Listing within = *listing;
  for (const char *blank = name; (blank = strchr(blank, ' ')); blank++) {
    within.building = (RsSpan){name, (gsize)(blank - name)};
    if (rs_names_are_spelt_alike(within.building, listing->building)) {
      add_undivided(&within, rs_natural_trim(rs_span_of(blank)));
      return;
    }
  }
  add_undivided(listing, rs_span_of(name));
}

static void add_part(gpointer data, const char *name, RsWhereabouts where,
                     const RsKnownRoom *room) {
  Listing listing = *(const Listing *)data;
  listing.parser->was_renamed |=
      !rs_span_equal(rs_span_of(name), listing.name) || where == RS_STANDS_ELSEWHERE;
  g_autofree char *place = where == RS_STANDS_ELSEWHERE
                               ? rs_source_spell_place(listing.parser->source, &room->row)
                               : NULL;
  listing.building = place ? rs_span_of(place) : listing.building;
  if (where == RS_STANDS_AS_NAMED)
    add_with_building(&listing, name);
  else
    add_undivided(&listing, rs_span_of(name));
}

static gboolean renames_rooms(const RsRowParser *parser) {
  return parser->rules && rs_inventory_renames(rs_rules_get_inventory(parser->rules));
}

static gboolean add_parts(Listing *listing, RsSpan name) {
  listing->name = name;
  g_autofree char *key = rs_room_name_get_key((RsRoomName){listing->building, name});
  return rs_inventory_visit_parts(rs_rules_get_inventory(listing->parser->rules), rs_span_of(key),
                                  add_part, listing);
}

static void add_room(Listing *listing, RsSpan name) {
  if (name.length && *name.data == '#' && rs_cell_is_error(name))
    listing->has_error = TRUE;
  else if (rs_vocabulary_is_blank(name))
    return;
  else if (rs_vocabulary_is_placeholder(name))
    listing->has_placeholder = TRUE;
  else if (!renames_rooms(listing->parser) || !add_parts(listing, name))
    add_undivided(listing, name);
}

/* The name may be a list that the file's other names have shown to be one. */
static void add_room_or_list(Listing *listing, RsSpan name) {
  RsRowParser *parser = listing->parser;
  g_autoptr(GString) key = parser->reading->lists ? g_string_new(NULL) : NULL;
  if (key)
    rs_natural_key_append(key, name);
  GStrv parts = key ? g_hash_table_lookup(parser->reading->lists, key->str) : NULL;
  parser->has_room_list |= key && rs_name_may_be_list(name);
  for (GStrv part = parts; part && *part; part++)
    add_room(listing, rs_span_of(*part));
  if (!parts)
    add_room(listing, name);
}

/* Splits at the first of `separators`, then at the others. */
static void add_rooms(Listing *listing, RsSpan names, const char *const *separators) {
  if (!*separators) {
    add_room_or_list(listing, names);
    return;
  }
  RsSpan separator = rs_span_of(*separators), first = {0};
  const char *at = names.data, *end = at + names.length;
  const char *stop = separator.length ? rs_span_find(names, separator) : NULL;
  listing->parser->has_room_list |= stop != NULL;
  /* Neither "n/a" nor a web address is a list. */
  if (stop && !memchr(at, ' ', names.length) &&
      (rs_vocabulary_is_placeholder(names) || rs_cell_is_error(names)))
    stop = NULL;
  for (; listing->parser->listed_rooms->len <= RS_MAX_ROOMS_IN_ROW;
       stop = rs_span_find((RsSpan){at, (gsize)(end - at)}, separator)) {
    RsSpan name = rs_natural_trim((RsSpan){at, (gsize)((stop ? stop : end) - at)});
    RsSpan start = first.length && *separator.data == '/' ? rs_list_find_shared_start(first, name)
                                                          : (RsSpan){0};
    g_autofree char *whole = start.length ? g_strdup_printf("%.*s%.*s", (int)start.length,
                                                            start.data, (int)name.length, name.data)
                                          : NULL;
    add_rooms(listing, whole ? rs_span_of(whole) : name, separators + 1);
    if (!stop)
      break;
    first = first.length ? first : name;
    at = stop + separator.length;
  }
}

static void add_cell(Listing *listing, RsSpan cell) {
  const RsRowParser *parser = listing->parser;
  const char *told =
      parser->rules ? rs_rules_get_room_separator(parser->rules) : RS_DEFAULT_ROOM_SEPARATOR;
  const char *separators[] = {told, parser->reading->rooms.list_separator, NULL};
  RsSpan names = rs_parser_decode(parser, cell, parser->utf8);
  if (*told)
    add_rooms(listing, names, separators);
  else
    add_room(listing, names);
}

RsNameOrigin rs_source_get_name_origin(const RsSource *source) {
  const RsTable *table = rs_source_get_table(source);
  const RsRoomReading *rooms = &rs_source_get_reading(source)->rooms;
  gboolean is_guessed =
      !rs_table_is_utf8(table) && !rs_read_options_get(rs_source_get_options(source), "encoding");
  return (RsNameOrigin){is_guessed ? rs_table_get_charset(table) : NULL,
                        rooms->has_no_lists || rooms->list_separator || rooms->is_one,
                        rooms->system};
}

void rs_parser_choose_room_columns(RsRowParser *parser) {
  RsRole roles[RS_N_PLACE_ROLES];
  const RsReading *reading = parser->reading;
  parser->n_spelt = parser->n_outer = rs_source_list_place_roles(parser->source, roles) - 1;
  for (guint i = 0; i < parser->n_outer; i++)
    parser->outer_columns[i] = reading->roles.of[roles[i]];
  if (reading->rooms.more != RS_NO_COLUMN)
    parser->outer_columns[parser->n_spelt++] = reading->rooms.more;
  parser->roles[RS_ROLE_ROOM] = reading->roles.of[roles[parser->n_outer]];
}

/* Returns a reason if a part names nothing, and then leaves `building` empty. */
static guint32 join_outer_parts(RsRowParser *parser, GString *building) {
  const char *site = parser->reading->rooms.own_site;
  g_string_assign(building, site ? site : "");
  guint32 reason = 0;
  for (guint i = 0; i < parser->n_outer; i++) {
    int column = parser->outer_columns[i];
    RsSpan part = rs_parser_decode(parser, parser->cells[column], parser->utf8);
    if (rs_cell_is_error(part))
      reason = rs_reason_at(RS_REASON_SPREADSHEET_ERROR, column);
    else if (part.length && rs_vocabulary_is_placeholder(part))
      reason = rs_reason_at(RS_REASON_PLACEHOLDER, column);
    else if (!reason && rs_vocabulary_is_blank(part))
      reason = rs_reason_at(RS_REASON_NO_BUILDING, column);
    rs_string_append_span(g_string_append(building, i || site ? RS_PLACE_SEPARATOR : ""), part);
  }
  g_string_truncate(building, reason ? 0 : building->len);
  return reason;
}

static guint32 list_rooms(RsRowParser *parser) {
  int room_column = parser->roles[RS_ROLE_ROOM];
  Listing listing = {parser, parser->cells[room_column], rs_span_of("")};
  if (parser->reading->rooms.is_one) {
    const char *own = parser->reading->rooms.own_name;
    if (!own || !renames_rooms(parser) || !add_parts(&listing, rs_span_of(own)))
      add_undivided(&listing, rs_span_of(own ? own : _("The room")));
    return 0;
  }
  /* The list is put together last, so its buffer is free for now. */
  guint32 fault = join_outer_parts(parser, parser->room_list);
  listing.building = (RsSpan){parser->room_list->str, parser->room_list->len};
  add_cell(&listing, listing.cell);
  if (parser->n_spelt > parser->n_outer)
    add_cell(&listing, parser->cells[parser->reading->rooms.more]);
  if (listing.has_error || rs_reason_get_kind(fault) == RS_REASON_SPREADSHEET_ERROR)
    return listing.has_error ? rs_reason_at(RS_REASON_SPREADSHEET_ERROR, room_column) : fault;

  gboolean is_nowhere = rs_reason_get_kind(fault) == RS_REASON_PLACEHOLDER;
  if (!parser->listed_rooms->len && listing.has_placeholder)
    return rs_reason_at(RS_REASON_PLACEHOLDER, room_column);
  if (!parser->listed_rooms->len)
    return is_nowhere ? fault : rs_reason_at(RS_REASON_NO_ROOM, room_column);
  int column = rs_reason_get_column(fault);
  if (fault && column == parser->reading->roles.of[RS_ROLE_ROOM])
    return is_nowhere ? fault : rs_reason_at(RS_REASON_NO_ROOM, column);
  return fault ? rs_reason_at(RS_REASON_NO_BUILDING, column) : 0;
}

/* Returns the size of the list that pack_list() makes of them. */
static gsize work_out_rooms(RsRowParser *parser, guint32 *reason) {
  parser->listed_rooms->len = 0;
  parser->room_text->len = 0;
  parser->has_room_list = parser->was_renamed = FALSE;
  *reason = list_rooms(parser);
  return sizeof(RsRoomList) + parser->listed_rooms->len * sizeof(RsListedRoom) +
         parser->room_text->len;
}

/* `list` is NULL if the memo has no place for it. */
static const RsRoomList *pack_list(RsRowParser *parser, guint32 reason, RsRoomList *list) {
  const GArray *rooms = parser->listed_rooms;
  const GString *text = parser->room_text;
  guint32 text_at = sizeof(RsRoomList) + rooms->len * sizeof(RsListedRoom);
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

const RsRoomList *rs_parser_learn_rooms(RsRowParser *parser, RsSpan spelling) {
  guint32 reason;
  gsize size = work_out_rooms(parser, &reason);
  return pack_list(parser, reason,
                   rs_memo_add(&parser->rooms, spelling, rs_memo_hash(spelling), size));
}

static gboolean ends_with(RsSpan text, RsSpan end) {
  return text.length >= end.length &&
         memcmp(text.data + text.length - end.length, end.data, end.length) == 0;
}

static gboolean may_rename_numbered(const RsRowParser *parser, const RsListedRoom *room) {
  g_autofree char *key = g_strndup(parser->room_text->str + room->key_at, room->key_length);
  return parser->was_renamed ||
         rs_inventory_renames_numbered(rs_rules_get_inventory(parser->rules), key);
}

/* Whether any other number in place of these digits would change nothing but itself. */
static gboolean takes_numbers(const RsRowParser *parser, RsSpan digits, guint value) {
  const char *separator = parser->rules ? rs_rules_get_room_separator(parser->rules) : "";
  RsSpan cell = rs_parser_get_cell(parser, RS_ROLE_ROOM);
  if (parser->listed_rooms->len != 1 || parser->has_room_list ||
      parser->cells[parser->reading->rooms.more].length || !ends_with(cell, digits) ||
      strpbrk(separator, "0123456789"))
    return FALSE;
  const RsListedRoom *room = &g_array_index(parser->listed_rooms, RsListedRoom, 0);
  const char *text = parser->room_text->str;
  char number[RS_NATURAL_SHORT_NUMBER_BYTES];
  rs_natural_put_short_number(number, value, (guint)digits.length);
  RsSpan name = {(room->is_in_cell ? cell.data : text) + room->name_at, room->name_length};
  return !(renames_rooms(parser) && may_rename_numbered(parser, room)) && ends_with(name, digits) &&
         ends_with((RsSpan){text + room->key_at, room->key_length},
                   (RsSpan){number, sizeof number});
}

const RsRoomList *rs_parser_learn_stem(RsRowParser *parser, RsSpan stem, RsSpan digits,
                                       guint value) {
  guint32 reason;
  gsize size = work_out_rooms(parser, &reason);
  gboolean is_numbered = !reason && takes_numbers(parser, digits, value);
  RsStem *entry = rs_memo_add(&parser->stems, stem, rs_memo_hash(stem),
                              sizeof *entry + (is_numbered ? size + sizeof(guint64) : 0));
  const RsRoomList *list =
      pack_list(parser, reason, entry && is_numbered ? rs_stem_get_list(entry) : NULL);
  if (entry)
    *entry = (RsStem){is_numbered, is_numbered ? list->rooms[0].name_length - digits.length : 0};
  return list;
}

/* The space keeps a building's digits from passing for the room's. */
RsSpan rs_parser_spell_with_building(RsRowParser *parser) {
  RsSpan room = rs_parser_get_cell(parser, RS_ROLE_ROOM);
  gsize size = room.length + RS_PADDING;
  for (guint i = 0; i < parser->n_spelt; i++)
    size += RS_VARINT_MAX + parser->cells[parser->outer_columns[i]].length + 1;
  if (parser->room_cells->len < size)
    g_string_set_size(parser->room_cells, size);
  char *all = parser->room_cells->str, *end = all;
  for (guint i = 0; i < parser->n_spelt; i++) {
    RsSpan part = parser->cells[parser->outer_columns[i]];
    end = rs_put_span(rs_put_varint(end, part.length), part);
    *end++ = ' ';
  }
  return (RsSpan){all, (gsize)(rs_put_span(end, room) - all)};
}
