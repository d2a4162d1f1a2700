#include "reading/room-columns.h"

#include "table/values/natural.h"

#include <xxhash.h>

static const struct {
  RsRoomField field;
  guint word;
} fields_by_word[] = {
    {RS_ROOM_OTHER_NAMES, RS_ABOUT_OTHER_NAMES},
    {RS_ROOM_TYPE, RS_ABOUT_TYPE},
    {RS_ROOM_SEATS, RS_ABOUT_SEATS | RS_ABOUT_MEASURE},
    {RS_ROOM_FEATURES, RS_ABOUT_FEATURES | RS_ABOUT_EQUIPMENT},
    {RS_ROOM_UNITS, RS_ABOUT_UNITS},
    {RS_ROOM_PARTS, RS_ABOUT_PARTS},
    {RS_ROOM_CHANGEOVER, RS_ABOUT_CHANGEOVER},
    {RS_ROOM_EMAIL, RS_ABOUT_EMAIL},
    {RS_ROOM_PHONE, RS_ABOUT_PHONE},
    {RS_ROOM_ADDRESS, RS_ABOUT_ADDRESS},
    {RS_ROOM_AREA, RS_ABOUT_AREA},
    {RS_ROOM_DESCRIPTION, RS_ABOUT_DESCRIPTION},
    {RS_ROOM_FLOOR, RS_ABOUT_FLOOR},
};

static RsRoomField find_field_of_place(const char *text, gboolean is_in_list) {
  RsColumnName name = rs_vocabulary_read_name(text);
  guint whole = rs_vocabulary_read_whole_name(text);
  if (whole & (RS_NAME_SITE | RS_NAME_FLOOR))
    return whole & RS_NAME_SITE ? RS_ROOM_SITE : RS_ROOM_FLOOR;
  const RsTerms labels = RS_TERM_NAME | RS_TERM_NUMBER | RS_TERM_ID;
  if (name.meanings & RS_TERM_BUILDING &&
      rs_column_name_is_all(&name, RS_TERM_BUILDING | RS_TERM_ROOM | labels))
    return name.meanings & (RS_TERM_NUMBER | RS_TERM_ID) ? RS_ROOM_BUILDING_CODE : RS_ROOM_BUILDING;
  if (!name.meanings || !rs_column_name_is_all(&name, RS_ROOM_TERMS | labels) ||
      !(name.meanings & (is_in_list ? RS_ROOM_TERMS | labels : RS_ROOM_TERMS)))
    return RS_N_ROOM_FIELDS;
  if (name.meanings & labels)
    return name.meanings & RS_TERM_ID       ? RS_ROOM_ID
           : name.meanings & RS_TERM_NUMBER ? RS_ROOM_NUMBER
                                            : RS_ROOM_TITLE;
  if (!is_in_list)
    return RS_N_ROOM_FIELDS;
  return name.meanings & (RS_TERM_ROOM | RS_TERM_UNIT | RS_TERM_ROOMS) ? RS_ROOM_NAME
                                                                       : RS_ROOM_LOCATION;
}

RsRoomField rs_room_field_of_name(const char *name, gboolean is_in_list) {
  guint about = rs_vocabulary_read_about(name);
  if (!is_in_list && !(about & RS_ABOUT_ROOM))
    about &= RS_ABOUT_SEATS | RS_ABOUT_FEATURES;
  for (gsize i = 0; i < G_N_ELEMENTS(fields_by_word); i++)
    if (about & fields_by_word[i].word &&
        (is_in_list || fields_by_word[i].field < RS_N_ROOM_DETAILS))
      return fields_by_word[i].field;
  /* As in "room_type_code". */
  RsColumnName terms = rs_vocabulary_read_name(name);
  if (terms.meanings & RS_TERM_KIND && terms.meanings & RS_ROOM_TERMS &&
      rs_column_name_is_all(&terms, RS_TERM_KIND | RS_ROOM_TERMS | RS_QUALIFIER_TERMS))
    return RS_ROOM_TYPE;
  return find_field_of_place(name, is_in_list);
}

static guint64 hash_cell(const RsHeadRow *row, int column, guint64 seed) {
  g_autofree char *key = rs_natural_key(rs_head_row_get_cell(row, column));
  return *key ? XXH3_64bits_withSeed(key, strlen(key), seed) | 1 : seed;
}

/* Whether each room keeps its cell, but for slips. A course's "Capacity" does not. */
static gboolean goes_with_room(const RsFacts *facts, const RsRoles *roles, int column) {
  g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
  guint n_repeats = 0, n_changes = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    guint64 room = 0, cell = hash_cell(row, column, 0);
    for (RsRole role = 0; role < RS_N_PLACE_ROLES; role++)
      room = hash_cell(row, roles->of[role], room);
    RsSpan name = rs_facts_get_cell(row, roles->of[RS_ROLE_ROOM]);
    if (!cell || (rs_roles_have(roles, RS_ROLE_ROOM) &&
                  (rs_vocabulary_is_blank(name) || rs_vocabulary_is_placeholder(name))))
      continue;
    gpointer earlier = g_hash_table_lookup(cells, GSIZE_TO_POINTER(room));
    n_repeats += earlier != NULL;
    n_changes += earlier && earlier != GSIZE_TO_POINTER(cell);
    if (!earlier)
      g_hash_table_insert(cells, GSIZE_TO_POINTER(room), GSIZE_TO_POINTER(cell));
  }
  gboolean names_room = (facts->columns[column].name.meanings & RS_ROOM_TERMS) != 0;
  return (names_room ? 4 : 20) * n_changes <= n_repeats;
}

static gboolean is_count(RsSpan cell) {
  guint count;
  return rs_count_parse(cell, RS_MAX_SEATS, &count);
}

static gboolean holds_counts(const RsFacts *facts, int column) {
  return 2 * rs_facts_count(facts, column, is_count, NULL) >=
         facts->columns[column].n[RS_TRAIT_FILLED];
}

/* The whole party beats its adults. */
static guint rank_size(const RsBallot *ballot, int column, RsRole role) {
  const RsFacts *facts = ballot->draft->facts;
  guint about = rs_vocabulary_read_about(facts->header.names[column]);
  if (about & RS_ABOUT_ROOM || !(about & (RS_ABOUT_SIZE | RS_ABOUT_ADULTS | RS_ABOUT_MEASURE)) ||
      !holds_counts(facts, column))
    return 0;
  return (rs_column_is_empty(&facts->columns[column]) ? 0 : 3) + (about & RS_ABOUT_SIZE     ? 3
                                                                  : about & RS_ABOUT_ADULTS ? 2
                                                                                            : 1);
}

static guint rank_needs(const RsBallot *ballot, int column, RsRole role) {
  const RsFacts *facts = ballot->draft->facts;
  guint about = rs_vocabulary_read_about(facts->header.names[column]);
  if (rs_column_holds(&facts->columns[column], RS_TRAIT_YES_OR_NO) ||
      rs_column_holds(&facts->columns[column], RS_TRAIT_NUMBER))
    return 0;
  return about & RS_ABOUT_NEEDS ? 2 : about & RS_ABOUT_EQUIPMENT && !(about & RS_ABOUT_ROOM);
}

static int choose_wish(const RsDraft *draft, RsRoles roles, const char *option, RsRankFunc rank,
                       GError **error) {
  /* A count of "Guests" may have been taken for who the booking is for. */
  roles.of[RS_ROLE_GUEST] = RS_NO_COLUMN;
  if (rs_draft_get_option(draft, option))
    return rs_draft_take_given_column(draft, option, error);
  return draft->facts->header.row ? rs_elect(&(RsBallot){draft, roles}, RS_N_ROLES, rank)
                                  : RS_NO_COLUMN;
}

/* The outer parts of a room's name are details too, though a move writes them as its name. */
static void take_outer_parts(const RsFacts *facts, const RsRoles *roles, RsRoomReading *rooms) {
  RsRole last = rs_roles_have(roles, RS_ROLE_DESK) && roles->of[RS_ROLE_DESK] == rooms->column
                    ? RS_ROLE_ROOM
                    : RS_ROLE_BUILDING;
  for (int role = (int)last; role >= RS_ROLE_SITE; role--) {
    int column = roles->of[role];
    if (column == RS_NO_COLUMN)
      continue;
    RsRoomField field = rs_room_field_of_name(facts->header.names[column], FALSE);
    if (field != RS_ROOM_SITE && field != RS_ROOM_FLOOR)
      field = rooms->details[RS_ROOM_BUILDING] == RS_NO_COLUMN ? RS_ROOM_BUILDING
              : column == rooms->parts[RS_PART_LOCATION]       ? RS_ROOM_LOCATION
                                                               : RS_ROOM_SITE;
    rooms->details[field] = column;
    rooms->moving_details &= ~(1U << field);
  }
}

static gboolean is_part(const RsRoomReading *rooms, int column) {
  for (RsNamePart part = 0; part < RS_N_PARTS; part++)
    if (rooms->parts[part] == column)
      return TRUE;
  return FALSE;
}

static gboolean is_composed(const RsRoomReading *rooms, int column) {
  for (guint i = 0; i < rooms->n_composed; i++)
    if (rooms->composed[i].column == column)
      return TRUE;
  return FALSE;
}

static RsRoomField find_detail(const RsRoomReading *rooms, int column) {
  RsRoomField field = 0;
  while (field < RS_N_ROOM_DETAILS && rooms->details[field] != column)
    field++;
  return field;
}

static gboolean is_spare(const RsRoles *roles, const RsRoomReading *rooms, int column) {
  return rs_roles_find(roles, column) >= RS_ROLE_GUEST && column != rooms->more &&
         column != rooms->size && column != rooms->needs && !is_composed(rooms, column);
}

/* As "Location" and "Building and room" are, but not "Requested room". */
static gboolean is_named_for_place(const RsColumnName *name) {
  const RsTerms places = RS_TERM_ROOM | RS_TERM_LOCATION | RS_TERM_BUILDING;
  if (name->n_terms == 3 && !name->terms[1])
    return name->terms[0] & places && name->terms[2] & places;
  return name->meanings & places &&
         rs_column_name_is_all(name, places | RS_TERM_NAME | RS_TERM_NUMBER | RS_TERM_ID);
}

static gboolean names_building_and_room(const RsColumnName *name) {
  return name->meanings & RS_TERM_BUILDING && name->meanings & RS_TERM_ROOM &&
         is_named_for_place(name);
}

/* Beside stays, a bare "Type" is the room's if it has such cells as "Double" and "Family". */
static RsRoomField find_field(const RsFacts *facts, int column, gboolean has_stays) {
  const char *name = facts->header.names[column];
  return has_stays && rs_column_holds(&facts->columns[column], RS_TRAIT_ROOM_KIND) &&
                 rs_room_field_of_name(name, TRUE) == RS_ROOM_TYPE
             ? RS_ROOM_TYPE
             : rs_room_field_of_name(name, FALSE);
}

static void take_details(const RsFacts *facts, const RsRoles *roles, gboolean has_stays,
                         RsRoomReading *rooms) {
  for (int column = 0; column < (int)facts->header.n_columns; column++) {
    if (!is_spare(roles, rooms, column) || names_building_and_room(&facts->columns[column].name))
      continue;
    RsRoomField field = find_field(facts, column, has_stays);
    /* Of "Building name" and "Building code", either may be the one in the room's name. */
    if (field == RS_ROOM_BUILDING && rooms->details[field] != RS_NO_COLUMN)
      field = RS_ROOM_BUILDING_CODE;
    if (field == RS_N_ROOM_FIELDS || rooms->details[field] != RS_NO_COLUMN ||
        (field == RS_ROOM_SEATS && !holds_counts(facts, column)) ||
        (field == RS_ROOM_FEATURES && rs_column_is_empty(&facts->columns[column])) ||
        !goes_with_room(facts, roles, column))
      continue;
    rooms->details[field] = column;
    /* Whether these move was judged by all rows. */
    if (!is_part(rooms, column))
      rooms->moving_details |= 1U << field;
  }
}

/* Under any other name, a column that repeats only the room may be what was asked for. */
static void take_composed(const RsFacts *facts, const RsRoles *roles, RsRoomReading *rooms) {
  int others[RS_N_PLACE_ROLES + RS_N_ROOM_DETAILS + 1], room = RS_NO_COLUMN;
  guint n_others = 0;
  for (RsRole role = 0; role < RS_N_PLACE_ROLES; role++) {
    if (rs_roles_have(roles, role) && room != RS_NO_COLUMN)
      others[n_others++] = room;
    room = rs_roles_have(roles, role) ? roles->of[role] : room;
  }
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++)
    if (rooms->details[field] != RS_NO_COLUMN)
      others[n_others++] = rooms->details[field];
  others[n_others] = RS_NO_COLUMN;
  for (int column = 0; column < (int)facts->header.n_columns; column++) {
    const RsColumnName *name = &facts->columns[column].name;
    const gboolean is_named = is_named_for_place(name);
    RsComposed *found = &rooms->composed[rooms->n_composed];
    if (rooms->n_composed < RS_MAX_COMPOSED && is_spare(roles, rooms, column) &&
        find_detail(rooms, column) == RS_N_ROOM_DETAILS &&
        (is_named || (n_others && !(name->meanings & RS_TERM_UNRELATED))) &&
        rs_composed_find(facts, column, room, others, found) &&
        (is_named || found->n_ingredients > 1))
      rooms->n_composed++;
  }
}

/* What names the room in a way of its own, such as "Elm Hall 0101", is learnt from its bookings. */
static void take_other_names(const RsFacts *facts, const RsRoles *roles, RsRoomReading *rooms) {
  static const RsRoomField fields[] = {RS_ROOM_TITLE, RS_ROOM_DESCRIPTION, RS_ROOM_NUMBER};
  const RsRoomField *field = fields, *end = fields + G_N_ELEMENTS(fields);
  for (int column = 0; column < (int)facts->header.n_columns; column++) {
    const RsColumn *own = &facts->columns[column];
    while (field < end && rooms->details[*field] != RS_NO_COLUMN)
      field++;
    if (field < end && own->name.meanings & RS_TERM_ROOM && is_named_for_place(&own->name) &&
        own->n[RS_TRAIT_DISTINCT] > 1 && is_spare(roles, rooms, column) &&
        !is_part(rooms, column) && find_detail(rooms, column) == RS_N_ROOM_DETAILS &&
        goes_with_room(facts, roles, column)) {
      rooms->details[*field] = column;
      rooms->moving_details |= 1U << *field;
    }
  }
}

void rs_choose_room_details(const RsDraft *draft, RsReading *reading, GError **error) {
  const RsRoles *roles = &reading->roles;
  RsRoomReading *rooms = &reading->rooms;
  const RsFacts *facts = draft->facts;
  rooms->size = choose_wish(draft, *roles, "size", rank_size, error);
  rooms->needs = choose_wish(draft, *roles, "needs", rank_needs, error);
  take_outer_parts(facts, roles, rooms);
  if (!facts->header.row)
    return;
  take_details(facts, roles, reading->times.is_stay, rooms);
  if (!rs_roles_have(roles, RS_ROLE_ROOM))
    return;
  take_composed(facts, roles, rooms);
  take_other_names(facts, roles, rooms);
}
