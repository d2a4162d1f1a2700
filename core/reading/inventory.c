/* Each name is a node. Another name points to its room, and a room that divides to its parts. Three
 * indexes find the nodes, since bookings may name a room with its site, its building, both or
 * neither. */
#include "reading/inventory.h"

#include "base/error.h"
#include "base/words.h"
#include "reading/facts.h"
#include "table/values/calendar.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

struct RsInventory {
  RsRoomTable *list;
  GPtrArray *rooms;
  GStringChunk *text;
  GHashTable *anywhere; /* rooms with no place, by name */
  /* The others by place and name: joined as in a booking's key, and as one name, or by the name
   * alone. A short form that fits two rooms has NULL. */
  GHashTable *placed, *spelt;
  GHashTable *full_keys; /* those of `placed` that have all of the room's place */
  /* Keys without a last number: of names that stand for others; and of those that do so only in
   * bookings with no building. */
  GHashTable *stems, *stems_alone;
  char *place_separator; /* as it stands in a key */
  gboolean renames, repeats_names, knows_features;
  int longest_changeover;
};

static void free_room(gpointer data) {
  RsKnownRoom *room = data;
  g_clear_pointer(&room->parts, g_ptr_array_unref);
  g_free(room);
}

void rs_inventory_free(RsInventory *inventory) {
  g_clear_pointer(&inventory->list, rs_room_table_unref);
  g_ptr_array_unref(inventory->rooms);
  g_string_chunk_free(inventory->text);
  g_hash_table_unref(inventory->anywhere);
  g_hash_table_unref(inventory->placed);
  g_hash_table_unref(inventory->spelt);
  g_hash_table_unref(inventory->full_keys);
  g_hash_table_unref(inventory->stems);
  g_hash_table_unref(inventory->stems_alone);
  g_free(inventory->place_separator);
  g_free(inventory);
}

static gboolean has_place(const RsKnownRoom *room) {
  return *room->row.cells[RS_ROOM_SITE] || *room->row.cells[RS_ROOM_BUILDING];
}

static RsKnownRoom *follow(const RsKnownRoom *room) {
  while (room->same)
    room = room->same;
  return (RsKnownRoom *)room;
}

/* In the place of `beside`, which may be NULL. */
static RsKnownRoom *add_room(RsInventory *inventory, const char *name, const RsKnownRoom *beside) {
  RsKnownRoom *room = g_new(RsKnownRoom, 1);
  *room = (RsKnownRoom){.index = inventory->rooms->len, .changeover = RS_NO_CHANGEOVER};
  for (RsRoomField field = 0; field < RS_N_ROOM_FIELDS; field++)
    room->row.cells[field] = beside && field <= RS_ROOM_BUILDING ? beside->row.cells[field] : "";
  room->row.cells[RS_ROOM_NAME] = g_string_chunk_insert(inventory->text, name);
  room->row.number = beside ? beside->row.number : 0;
  room->is_listed = beside && beside->is_listed;
  g_ptr_array_add(inventory->rooms, room);
  return room;
}

/* Finding rooms */

static char *make_key(const char *place, char join, const char *name) {
  GString *key = g_string_new(NULL);
  rs_natural_key_append(key, rs_span_of(place));
  if (key->len)
    g_string_append_c(key, join);
  rs_natural_key_append(key, rs_span_of(name));
  return g_string_free(key, FALSE);
}

static char *spell_place(const RsKnownRoom *room) {
  const char *site = room->row.cells[RS_ROOM_SITE], *building = room->row.cells[RS_ROOM_BUILDING];
  return g_strconcat(site, *site && *building ? RS_PLACE_SEPARATOR : "", building, NULL);
}

/* A booking may say more of the place than the list does. */
static RsKnownRoom *find_placed(const RsInventory *inventory, const char *key) {
  const char *join = strchr(key, RS_NATURAL_JOIN);
  RsKnownRoom *room = g_hash_table_lookup(join ? inventory->placed : inventory->spelt, key);
  if (room || !join || !g_hash_table_size(inventory->placed))
    return room;
  g_autofree char *place = g_strndup(key, (gsize)(join - key));
  g_auto(GStrv) pieces = g_strsplit(place, inventory->place_separator, -1);
  for (GStrv piece = pieces; !room && *piece && pieces[1]; piece++) {
    g_autofree char *shorter = g_strconcat(*piece, join, NULL);
    room = g_hash_table_lookup(inventory->full_keys, shorter);
  }
  g_autofree char *flat = g_strdup_printf("%s%c%s", place, RS_NATURAL_SPACE, join + 1);
  return room ? room : g_hash_table_lookup(inventory->spelt, flat);
}

/* `matches[0]` is by the whole name, and any may be NULL. */
static void match(const RsInventory *inventory, const char *key,
                  const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES]) {
  g_autofree char *flat = g_strdup(key);
  char *join = strchr(flat, RS_NATURAL_JOIN);
  if (join)
    *join = RS_NATURAL_SPACE;
  matches[0] = g_hash_table_lookup(inventory->anywhere, flat);
  matches[1] = find_placed(inventory, key);
  g_autofree char *own = join         ? g_strdup(join + 1)
                         : matches[1] ? rs_natural_key(matches[1]->row.cells[RS_ROOM_NAME])
                                      : NULL;
  matches[2] = own ? g_hash_table_lookup(inventory->anywhere, own) : NULL;
}

guint rs_inventory_match(const RsInventory *inventory, RsSpan key,
                         const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES]) {
  if (!inventory->rooms->len)
    return 0;
  g_autofree char *text = rs_span_dup(key);
  match(inventory, text, matches);
  guint count = 0;
  for (guint i = 0; i < RS_MAX_ROOM_MATCHES; i++)
    if (matches[i])
      matches[count++] = follow(matches[i]);
  return count;
}

const RsKnownRoom *rs_inventory_find_listed(const RsInventory *inventory, RsSpan key) {
  const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES];
  guint count = inventory->list ? rs_inventory_match(inventory, key, matches) : 0;
  for (guint i = 0; i < count; i++)
    if (matches[i]->is_listed)
      return matches[i];
  return NULL;
}

/* The shortest that tells it from all others, in the same style for every room. */
char *rs_inventory_name_room(const RsInventory *inventory, const RsKnownRoom *room) {
  const char *name = room->row.cells[RS_ROOM_NAME], *building = room->row.cells[RS_ROOM_BUILDING];
  if (!inventory->repeats_names || !has_place(room))
    return g_strdup(name);
  g_autofree char *key = make_key(building, RS_NATURAL_SPACE, name);
  return *building && g_hash_table_lookup(inventory->spelt, key) == room
             ? g_strconcat(building, " ", name, NULL)
             : rs_room_row_get_full_name(&room->row);
}

/* Parts */

/* Adds the room to a list of those to go through, unless it has been. */
static void reach(GPtrArray *reached, GHashTable *seen, const RsKnownRoom *room) {
  if (g_hash_table_add(seen, follow(room)))
    g_ptr_array_add(reached, follow(room));
}

static gboolean contains(const RsKnownRoom *whole, const RsKnownRoom *part) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) reached = g_ptr_array_new();
  reach(reached, seen, whole);
  for (guint next = 0; next < reached->len; next++) {
    const GPtrArray *parts = ((const RsKnownRoom *)reached->pdata[next])->parts;
    for (guint i = 0; parts && i < parts->len; i++)
      reach(reached, seen, parts->pdata[i]);
  }
  return g_hash_table_contains(seen, follow(part));
}

/* What the list has under this room's name, in the place that `key` begins with. */
static const RsKnownRoom *find_in_place(const RsInventory *inventory, const char *key,
                                        const RsKnownRoom *room) {
  const char *join = strchr(key, RS_NATURAL_JOIN);
  g_autoptr(GString) there = g_string_new_len(key, join ? join + 1 - key : 0);
  rs_natural_key_append(there, rs_span_of(room->row.cells[RS_ROOM_NAME]));
  return find_placed(inventory, there->str);
}

static void meet(const RsKnownRoom *room) {
  if (!g_atomic_int_get(&room->is_met))
    g_atomic_int_set(&((RsKnownRoom *)room)->is_met, TRUE);
}

gboolean rs_inventory_visit_parts(const RsInventory *inventory, RsSpan key, RsPartFunc func,
                                  gpointer data) {
  const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES];
  g_autofree char *text = rs_span_dup(key);
  gboolean has_building = strchr(text, RS_NATURAL_JOIN) != NULL;
  match(inventory, text, matches);
  guint first = 0;
  while (first < RS_MAX_ROOM_MATCHES &&
         !(matches[first] && (matches[first]->same || matches[first]->parts)))
    first++;
  /* "101" and "North 101" must become one name. */
  if (first == RS_MAX_ROOM_MATCHES && (has_building || !matches[first = 1]))
    return FALSE;

  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) reached = g_ptr_array_new();
  meet(matches[first]);
  reach(reached, seen, matches[first]);
  for (guint next = 0; next < reached->len; next++) {
    const RsKnownRoom *room = reached->pdata[next];
    meet(room);
    const RsKnownRoom *there = room->parts ? NULL : find_in_place(inventory, text, room);
    for (guint i = 0; room->parts && i < room->parts->len; i++)
      reach(reached, seen, room->parts->pdata[i]);
    if (room->parts)
      continue;
    if (there && !has_place(room) && !room->is_listed &&
        !g_hash_table_contains(seen, follow(there))) {
      reach(reached, seen, there);
      continue;
    }
    g_autofree char *name = has_building ? g_strdup(room->row.cells[RS_ROOM_NAME])
                                         : rs_inventory_name_room(inventory, room);
    RsWhereabouts where = RS_STANDS_WITHIN;
    if (has_building && has_place(room))
      where = there == room ? RS_STANDS_WITHIN : RS_STANDS_ELSEWHERE;
    else if (has_building && (first == 0 || room->is_listed))
      where = RS_STANDS_AS_NAMED;
    func(data, name, where, room);
  }
  return TRUE;
}

/* Names that stand for others */

static char *dup_stem(const char *key) {
  gsize length = strlen(key);
  return g_strndup(key, length - MIN(length, RS_NATURAL_SHORT_NUMBER_BYTES));
}

static void note_renaming(RsInventory *inventory, const RsKnownRoom *room) {
  g_autofree char *place = spell_place(room);
  const char *const forms[] = {"", place, room->row.cells[RS_ROOM_SITE],
                               room->row.cells[RS_ROOM_BUILDING]};
  for (guint i = 0; i < (*place ? G_N_ELEMENTS(forms) : 1); i++) {
    g_autofree char *key = make_key(forms[i], RS_NATURAL_SPACE, room->row.cells[RS_ROOM_NAME]);
    g_hash_table_add(inventory->stems, dup_stem(key));
  }
  inventory->renames = TRUE;
}

static void note_other_spellings(RsInventory *inventory) {
  GHashTableIter spellings;
  g_hash_table_iter_init(&spellings, inventory->spelt);
  for (gpointer key, room; g_hash_table_iter_next(&spellings, &key, &room);) {
    g_autofree char *name = room ? rs_inventory_name_room(inventory, room) : NULL;
    g_autofree char *usual = room ? rs_natural_key(name) : NULL;
    if (room && !g_str_equal(key, usual))
      g_hash_table_add(inventory->stems_alone, dup_stem(key));
  }
  inventory->renames |= g_hash_table_size(inventory->stems_alone) > 0;
}

gboolean rs_inventory_renames_numbered(const RsInventory *inventory, const char *key) {
  g_autofree char *stem = dup_stem(key);
  char *join = strchr(stem, RS_NATURAL_JOIN);
  if (join)
    *join = RS_NATURAL_SPACE;
  return g_hash_table_contains(inventory->stems, stem) ||
         g_hash_table_contains(join ? inventory->stems : inventory->stems_alone,
                               join ? join + 1 : stem);
}

/* House rules */

/* A name with no building is meant for every building, so it is no listed room's own. */
static RsKnownRoom *find_named(const RsInventory *inventory, const char *name) {
  g_autofree char *key = rs_natural_key(name);
  RsKnownRoom *room = g_hash_table_lookup(inventory->anywhere, key);
  RsKnownRoom *placed = room ? NULL : g_hash_table_lookup(inventory->spelt, key);
  g_autofree char *own = placed ? rs_natural_key(placed->row.cells[RS_ROOM_NAME]) : NULL;
  return placed && !g_str_equal(own, key) ? placed : room;
}

static char *keep_key(RsInventory *inventory, const char *place, char join, const char *name) {
  g_autofree char *key = make_key(place, join, name);
  return g_string_chunk_insert(inventory->text, key);
}

static RsKnownRoom *take_named(RsInventory *inventory, const char *name) {
  RsKnownRoom *room = find_named(inventory, name);
  if (room)
    return follow(room);
  room = add_room(inventory, name, NULL);
  g_hash_table_insert(inventory->anywhere, keep_key(inventory, "", 0, name), room);
  return room;
}

static void add_part(RsInventory *inventory, RsKnownRoom *whole, RsKnownRoom *part) {
  if (!whole->parts) {
    whole->parts = g_ptr_array_new();
    note_renaming(inventory, whole);
  }
  g_ptr_array_add(whole->parts, part);
}

void rs_inventory_set_units(RsInventory *inventory, const char *name, guint units) {
  take_named(inventory, name)->units = units;
}

void rs_inventory_make_same(RsInventory *inventory, const char *name, const char *other) {
  RsKnownRoom *kept = take_named(inventory, name), *given_up = take_named(inventory, other);
  if (contains(kept, given_up) || contains(given_up, kept))
    return;
  /* A room that divides keeps its parts, and a listed one its facts. */
  if (given_up->parts || (given_up->is_listed && !kept->is_listed && !kept->parts)) {
    RsKnownRoom *swapped = kept;
    kept = given_up;
    given_up = swapped;
  }
  kept->units = kept->units ? kept->units : given_up->units;
  given_up->same = kept;
  note_renaming(inventory, given_up);
}

gboolean rs_inventory_add_parts(RsInventory *inventory, const char *name,
                                const char *const *parts) {
  g_autofree char *key = rs_natural_key(name);
  const RsKnownRoom *known = find_named(inventory, name);
  for (const char *const *part = parts; *part; part++) {
    g_autofree char *part_key = rs_natural_key(*part);
    const RsKnownRoom *inner = find_named(inventory, *part);
    if (g_str_equal(key, part_key) || (known && inner && contains(inner, known)))
      return FALSE;
  }
  RsKnownRoom *whole = take_named(inventory, name);
  for (; *parts; parts++)
    add_part(inventory, whole, take_named(inventory, *parts));
  return TRUE;
}

/* The list */

/* Takes over `fault`. */
static gboolean refuse(const RsInventory *inventory, const RsKnownRoom *room, char *fault,
                       GError **error) {
  g_autofree char *text = fault;
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, room->row.number);
  if (!rs_inventory_is_whole(inventory) || !room->row.number)
    return rs_fail(error, RS_ERROR_INPUT, "%s", text);
  /* Translators: the name of a file, the number of a row, and a sentence. */
  return rs_fail(error, RS_ERROR_INPUT, _("In the room list “%s”, row %s: %s"),
                 inventory->list->name, number, text);
}

static void add_short_form(GHashTable *index, char *key, RsKnownRoom *room) {
  gpointer earlier = NULL;
  if (!g_hash_table_lookup_extended(index, key, NULL, &earlier))
    g_hash_table_insert(index, key, room);
  else if (earlier && follow(earlier) != follow(room))
    g_hash_table_insert(index, key, NULL);
}

static RsKnownRoom *find_claimed(const RsInventory *inventory, const RsKnownRoom *beside,
                                 const char *name) {
  g_autofree char *place = spell_place(beside);
  g_autofree char *key = make_key(place, RS_NATURAL_JOIN, name);
  return g_hash_table_lookup(*place ? inventory->full_keys : inventory->anywhere, key);
}

static gboolean claim_name(RsInventory *inventory, RsKnownRoom *room, GError **error) {
  const char *name = room->row.cells[RS_ROOM_NAME];
  const RsKnownRoom *earlier = find_claimed(inventory, room, name);
  if (earlier && follow(earlier) != follow(room)) {
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, earlier->row.number);
    g_autofree char *quoted = rs_quote_cell(rs_span_of(name));
    return refuse(
        inventory, room,
        rs_inventory_is_whole(inventory) && earlier->row.number && room->row.number
            ? g_strdup_printf(_("“%s” is also a name of the room in row %s. Give each name to one "
                                "room, or fill in their buildings."),
                              quoted, number)
            : g_strdup_printf(_("Another room is already called “%s”."), quoted),
        error);
  }
  if (earlier)
    return TRUE;
  g_autofree char *place = spell_place(room);
  g_hash_table_insert(*place ? inventory->full_keys : inventory->anywhere,
                      keep_key(inventory, place, RS_NATURAL_JOIN, name), room);
  const char *site = room->row.cells[RS_ROOM_SITE], *building = room->row.cells[RS_ROOM_BUILDING];
  const char *const forms[] = {place, site, building};
  for (guint i = 0; *place && i < (*site && *building ? G_N_ELEMENTS(forms) : 1); i++) {
    add_short_form(inventory->placed, keep_key(inventory, forms[i], RS_NATURAL_JOIN, name), room);
    add_short_form(inventory->spelt, keep_key(inventory, forms[i], RS_NATURAL_SPACE, name), room);
  }
  if (*place) {
    char *key = keep_key(inventory, "", 0, name);
    add_short_form(inventory->spelt, key, room);
    inventory->repeats_names |= !g_hash_table_lookup(inventory->spelt, key);
  }
  if (room->same)
    note_renaming(inventory, room);
  return TRUE;
}

static gboolean read_number(const RsInventory *inventory, const RsKnownRoom *room,
                            RsRoomField field, guint least, guint most, guint *number,
                            GError **error) {
  RsSpan cell = rs_span_of(room->row.cells[field]);
  if (rs_cell_says_nothing(cell) || (rs_count_parse(cell, most, number) && *number >= least))
    return TRUE;
  g_autofree char *quoted = rs_quote_cell(cell), *limit = rs_words_count(most);
  return refuse(
      inventory, room,
      g_strdup_printf(field == RS_ROOM_SEATS
                          ? _("“%s” is no number of seats. Give a whole number up to %s.")
                      : field == RS_ROOM_UNITS
                          ? _("“%s” is no number of units. Give one from 1 to %s, or “any”.")
                          : _("“%s” is no changeover time. Give whole minutes from 0 to %s."),
                      quoted, limit),
      error);
}

/* "0:30" and "1 h" say their own unit. */
static gboolean read_changeover(const RsInventory *inventory, RsKnownRoom *room, GError **error) {
  RsSpan cell = rs_span_of(room->row.cells[RS_ROOM_CHANGEOVER]);
  RsDuration length;
  if (rs_duration_parse(cell, RS_MINUTE, &length) == RS_MOMENT_OK && length.seconds >= 0 &&
      length.seconds % RS_MINUTE == 0 && length.seconds / RS_MINUTE <= RS_MAX_GAP_MINUTES) {
    room->changeover = (int)(length.seconds / RS_MINUTE);
    return TRUE;
  }
  /* Whatever else is there is refused. */
  guint unused;
  return read_number(inventory, room, RS_ROOM_CHANGEOVER, G_MAXUINT, RS_MAX_GAP_MINUTES, &unused,
                     error);
}

static gboolean repeats_row(const RsInventory *inventory, const RsRoomRow *row) {
  const RsKnownRoom *earlier =
      find_claimed(inventory, &(RsKnownRoom){*row}, row->cells[RS_ROOM_NAME]);
  gboolean repeats = earlier && row->number;
  for (RsRoomField field = 0; repeats && field < RS_N_ROOM_FIELDS; field++)
    repeats = g_str_equal(earlier->row.cells[field], row->cells[field]);
  return repeats;
}

static gboolean add_listed(RsInventory *inventory, const RsRoomRow *row, GError **error) {
  if (repeats_row(inventory, row))
    return TRUE;
  RsKnownRoom *room = add_room(inventory, "", NULL);
  room->row = *row;
  room->is_listed = TRUE;
  if (!*row->cells[RS_ROOM_NAME])
    return refuse(inventory, room, g_strdup(_("A room needs a name.")), error);
  if (rs_vocabulary_cell_is_about(rs_span_of(row->cells[RS_ROOM_UNITS]), RS_ABOUT_ANY_NUMBER))
    room->units = RS_SHARED_BY_ANY;
  if (!read_number(inventory, room, RS_ROOM_SEATS, 0, RS_MAX_SEATS, &room->seats, error) ||
      (!room->units &&
       !read_number(inventory, room, RS_ROOM_UNITS, 1, RS_MAX_SHARED, &room->units, error)) ||
      !read_changeover(inventory, room, error) || !claim_name(inventory, room, error))
    return FALSE;
  inventory->longest_changeover = MAX(inventory->longest_changeover, room->changeover);
  inventory->knows_features |= *row->cells[RS_ROOM_FEATURES] != '\0';
  g_auto(GStrv) names = rs_split_names(row->cells[RS_ROOM_OTHER_NAMES], ";\n");
  for (GStrv name = names; *name; name++) {
    if (rs_cell_says_nothing(rs_span_of(*name)))
      continue;
    RsKnownRoom *other = add_room(inventory, *name, room);
    other->same = room;
    if (!claim_name(inventory, other, error))
      return FALSE;
  }
  return TRUE;
}

/* A part with no row of its own is where the whole is. */
static gboolean link_parts(RsInventory *inventory, RsKnownRoom *whole, GError **error) {
  g_auto(GStrv) names = rs_split_parts(whole->row.cells[RS_ROOM_PARTS]);
  for (GStrv name = names; *name; name++) {
    if (rs_cell_says_nothing(rs_span_of(*name)))
      continue;
    RsKnownRoom *part = find_claimed(inventory, whole, *name);
    part = part ? part : find_named(inventory, *name);
    if (!part) {
      part = add_room(inventory, *name, whole);
      if (!claim_name(inventory, part, error))
        return FALSE;
    }
    if (contains(part, whole))
      return refuse(
          inventory, whole,
          g_strdup_printf(_("“%s” would contain itself."), whole->row.cells[RS_ROOM_NAME]), error);
    add_part(inventory, whole, follow(part));
  }
  return TRUE;
}

/* Only parts are checked, so they need the changeover of a whole unless they have their own. */
static void hand_down_changeover(const RsKnownRoom *whole) {
  g_autoptr(GPtrArray) wholes = g_ptr_array_new();
  g_ptr_array_add(wholes, (gpointer)whole);
  for (guint next = 0; next < wholes->len; next++) {
    const GPtrArray *parts = ((const RsKnownRoom *)wholes->pdata[next])->parts;
    for (guint i = 0; parts && i < parts->len; i++) {
      RsKnownRoom *part = parts->pdata[i];
      if (*part->row.cells[RS_ROOM_CHANGEOVER] || part->changeover >= whole->changeover)
        continue;
      part->changeover = whole->changeover;
      g_ptr_array_add(wholes, part);
    }
  }
}

RsInventory *rs_inventory_new(RsRoomTable *list, GError **error) {
  g_autoptr(RsInventory) inventory = g_new0(RsInventory, 1);
  inventory->list = list ? rs_room_table_ref(list) : NULL;
  inventory->rooms = g_ptr_array_new_with_free_func(free_room);
  inventory->text = g_string_chunk_new(RS_KIB);
  inventory->anywhere = g_hash_table_new(g_str_hash, g_str_equal);
  inventory->placed = g_hash_table_new(g_str_hash, g_str_equal);
  inventory->spelt = g_hash_table_new(g_str_hash, g_str_equal);
  inventory->full_keys = g_hash_table_new(g_str_hash, g_str_equal);
  inventory->stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  inventory->stems_alone = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *stroke = rs_natural_key(RS_PLACE_SEPARATOR);
  inventory->place_separator =
      g_strdup_printf("%c%s%c", RS_NATURAL_SPACE, stroke, RS_NATURAL_SPACE);
  inventory->longest_changeover = RS_NO_CHANGEOVER;
  for (guint i = 0; list && i < list->rows->len; i++)
    if (!add_listed(inventory, rs_room_table_get(list, i), error))
      return NULL;
  for (guint i = 0; i < inventory->rooms->len; i++)
    if (!link_parts(inventory, inventory->rooms->pdata[i], error))
      return NULL;
  for (guint i = 0; i < inventory->rooms->len; i++)
    hand_down_changeover(inventory->rooms->pdata[i]);
  note_other_spellings(inventory);
  return g_steal_pointer(&inventory);
}

RsRoomTable *rs_inventory_get_list(const RsInventory *inventory) {
  return inventory->list;
}

static void append_name(GString *names, const RsKnownRoom *room, const RsKnownRoom *other) {
  g_autofree char *name = rs_room_row_name_other(&room->row, &other->row);
  g_string_append(g_string_append(names, names->len ? "; " : ""), name);
}

static void free_names(gpointer names) {
  g_string_free(names, TRUE);
}

RsRoomTable *rs_inventory_make_table(const RsInventory *inventory) {
  g_autoptr(GHashTable) other_names = g_hash_table_new_full(NULL, NULL, NULL, free_names);
  for (guint i = 0; i < inventory->rooms->len; i++) {
    const RsKnownRoom *other = inventory->rooms->pdata[i];
    RsKnownRoom *room = follow(other);
    if (other->same && !g_hash_table_contains(other_names, room))
      g_hash_table_insert(other_names, room, g_string_new(NULL));
    if (other->same)
      append_name(g_hash_table_lookup(other_names, room), room, other);
  }
  RsRoomTable *table = rs_room_table_new_like(inventory->list);
  for (guint i = 0; i < inventory->rooms->len; i++) {
    const RsKnownRoom *room = inventory->rooms->pdata[i];
    const GString *names = g_hash_table_lookup(other_names, room);
    g_autoptr(GString) parts = g_string_new(NULL);
    for (guint part = 0; room->parts && part < room->parts->len; part++)
      append_name(parts, room, follow(room->parts->pdata[part]));
    /* Else a comma would divide its only part. */
    g_string_append(parts, strchr(parts->str, ',') && !strchr(parts->str, ';') ? ";" : "");
    g_autofree char *units =
        room->units == RS_SHARED_BY_ANY ? g_strdup("any") : g_strdup_printf("%u", room->units);
    RsRoomRow row = room->row;
    row.cells[RS_ROOM_OTHER_NAMES] = names ? names->str : "";
    row.cells[RS_ROOM_PARTS] = parts->str;
    row.cells[RS_ROOM_UNITS] = room->units ? units : "";
    if (!room->same)
      rs_room_table_add(table, &row);
  }
  return table;
}

const GPtrArray *rs_inventory_get_rooms(const RsInventory *inventory) {
  return inventory->rooms;
}

gboolean rs_inventory_knows_features(const RsInventory *inventory, const RsKnownRoom *listed) {
  return inventory->knows_features && (listed || !rs_inventory_is_whole(inventory));
}

gboolean rs_inventory_is_whole(const RsInventory *inventory) {
  return inventory->list && inventory->list->name;
}

int rs_inventory_get_longest_changeover(const RsInventory *inventory) {
  return inventory->longest_changeover;
}

gboolean rs_inventory_renames(const RsInventory *inventory) {
  return inventory->renames;
}
