/* Which column names the room, and which beside it share in that: its site, building and desks. */
#include "reading/questions.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define PART(name) (1U << RS_PART_##name)

/* How well a name speaks for the room. */
typedef enum { SILENT, WEAK, EMPTY, CLEAR } Voice;

/* Whether the column has neither only dates, nor only yes and no. */
static gboolean holds_names(const RsColumn *column) {
  /* Under a plain "Room", even 1-2-03 is one. */
  gboolean may_be_dates = !rs_column_name_is_all(&column->name, RS_TERM_ROOM | RS_QUALIFIER_TERMS);
  return !rs_column_is_all(column, RS_TRAIT_YES_OR_NO_WORD) &&
         !(may_be_dates && rs_column_is_all(column, RS_TRAIT_DATE) &&
           !column->n[RS_TRAIT_BARE_NUMBER]);
}

/* "Rooms", or "No. of beds". */
static gboolean is_count(const RsColumn *column) {
  const RsColumnName *name = &column->name;
  if (name->meanings & RS_TERM_ROOMS && !(name->meanings & (RS_TERM_ROOM | RS_TERM_UNIT)))
    return rs_column_is_all(column, RS_TRAIT_DIGIT) ||
           (rs_column_is_empty(column) && name->n_terms > 1);
  return name->n_terms > 2 && name->terms[0] & RS_TERM_NUMBER &&
         rs_column_is_all(column, RS_TRAIT_DIGIT) &&
         (column->n[RS_TRAIT_DISTINCT] <= 2 || !(name->meanings & RS_TERM_ROOM));
}

/* A "Lecture room" is a room, whatever a lecture is; a "Room service" is not. */
static gboolean ends_in_room(const RsColumnName *name) {
  guint last = name->n_terms - 1;
  while (last && name->terms[last] & RS_QUALIFIER_TERMS)
    last--;
  return (name->terms[last] & RS_TERM_ROOM) != 0;
}

static Voice hear_name(const RsColumn *column) {
  const RsColumnName *name = &column->name;
  gboolean is_choice =
      name->has_choices && name->terms[0] & RS_ROOM_TERMS && !(name->meanings & RS_TERM_KIND);
  if (!(name->meanings & RS_ROOM_TERMS) ||
      (!is_choice && name->meanings & (RS_FOREIGN_TERMS | RS_TERM_STATUS)) || is_count(column) ||
      !holds_names(column))
    return SILENT;
  if (!rs_column_name_is_all(name, RS_ROOM_TERMS | RS_QUALIFIER_TERMS))
    return rs_column_is_empty(column)                                                       ? SILENT
           : (ends_in_room(name) || is_choice) && !rs_column_is_all(column, RS_TRAIT_DIGIT) ? CLEAR
                                                                                            : WEAK;
  return rs_column_is_empty(column) ? EMPTY : CLEAR;
}

/* A property is a house of rooms more often than it is one. */
static guint rank_kind(const RsColumn *column) {
  static const RsTerms kinds[] = {RS_TERM_LOCATION, RS_TERM_ROOMS, RS_TERM_UNIT, RS_TERM_ROOM};
  guint rank = G_N_ELEMENTS(kinds);
  while (rank && !(column->name.meanings & kinds[rank - 1]))
    rank--;
  return 2 * rank - (column->whole_name & RS_NAME_SITE && rank);
}

static guint rank_room(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = rs_draft_at(ballot->draft, index);
  const RsColumnName *name = &column->name;
  Voice voice = hear_name(column);
  if (column->whole_name & RS_NAME_LODGING_UNIT)
    return rs_ballot_is_named(ballot, RS_ROLE_START, RS_TERM_ARRIVAL);
  /* One of several files may be empty there because it is a room's own. */
  if (voice <= WEAK ||
      (voice == EMPTY && ballot->draft->facts->n_rows && !ballot->draft->has_company))
    return 0;
  guint plainness = rs_column_name_is_all(name, RS_ROOM_TERMS) ? 3
                    : rs_column_name_is_all(name, RS_ROOM_TERMS | RS_QUALIFIER_TERMS)
                        ? 1 + !(name->meanings & RS_TERM_ID)
                        : 0;
  return 100 * voice + 4 * rank_kind(column) + plainness;
}

static guint rank_building(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = rs_draft_at(ballot->draft, index);
  const RsColumnName *name = &column->name;
  if (name->n_terms == 1 && name->meanings & RS_TERM_AREA)
    return index + 1 == ballot->roles.of[RS_ROLE_ROOM] &&
           !rs_column_is_all(column, RS_TRAIT_NUMBER);
  if (!(name->meanings & RS_TERM_BUILDING) || !holds_names(column) ||
      column->whole_name & RS_NAME_SITE ||
      !rs_column_name_is_all(name, RS_TERM_BUILDING | RS_QUALIFIER_TERMS))
    return 0;
  return 2 + 2 * !rs_column_is_empty(column) + rs_column_name_is_all(name, RS_TERM_BUILDING);
}

static guint rank_location(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = rs_draft_at(ballot->draft, index);
  return column->name.meanings & RS_TERM_LOCATION && !(column->whole_name & RS_NAME_SITE) &&
         rs_column_name_is_all(&column->name, RS_TERM_LOCATION | RS_TERM_NAME | RS_TERM_ID);
}

/* The ballot prefers an RsWholeName. */
static guint rank_whole_name(const RsBallot *ballot, int index, RsRole role) {
  return (rs_draft_at(ballot->draft, index)->whole_name & ballot->prefer) != 0;
}

static int elect_named(const RsDraft *draft, RsRoles roles, RsWholeName name) {
  return rs_elect(&(RsBallot){draft, roles, name}, RS_ROLE_BUILDING, rank_whole_name);
}

static void find_parts(const RsDraft *draft, RsRoles roles, int *parts) {
  const RsColumn *room = rs_draft_at(draft, roles.of[RS_ROLE_ROOM]);
  RsBallot ballot = {draft, roles};
  parts[RS_PART_BUILDING] = rs_elect(&ballot, RS_ROLE_BUILDING, rank_building);
  parts[RS_PART_SITE] = elect_named(draft, roles, RS_NAME_SITE);
  parts[RS_PART_FLOOR] = elect_named(draft, roles, RS_NAME_FLOOR);
  if (room->name.meanings & (RS_TERM_ROOM | RS_TERM_UNIT))
    parts[RS_PART_LOCATION] = rs_elect(&ballot, RS_ROLE_BUILDING, rank_location);
  if (!(room->whole_name & RS_NAME_DESK))
    parts[RS_PART_DESK] = elect_named(draft, roles, RS_NAME_DESK);
}

/* As a room's name and its number do, in all rows that there are. */
static gboolean name_same_rooms(const RsFacts *facts, int one, int other) {
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++)
    for (const RsHeadRow *earlier = facts->rows; earlier < row; earlier++)
      if (g_str_equal(rs_head_row_get_cell(row, one), rs_head_row_get_cell(earlier, one)) !=
          g_str_equal(rs_head_row_get_cell(row, other), rs_head_row_get_cell(earlier, other)))
        return FALSE;
  return TRUE;
}

static gboolean is_rival(const RsDraft *draft, const RsRoles *roles, const RsRoomReading *rooms,
                         int index) {
  const RsColumn *column = rs_draft_at(draft, index), *room = rs_draft_at(draft, rooms->column);
  Voice voice = hear_name(column);
  /* The name of a part may come with its number. */
  for (RsNamePart part = 0; part < RS_N_PARTS; part++)
    if (rooms->parts[part] != RS_NO_COLUMN &&
        (rooms->parts[part] == index ||
         (voice != SILENT && name_same_rooms(draft->facts, rooms->parts[part], index))))
      return FALSE;
  if (voice == SILENT || voice == EMPTY || rs_roles_find(roles, index) != RS_N_ROLES ||
      rank_kind(column) + (voice == CLEAR) <= rank_kind(room) || column->whole_name & RS_NAME_SITE)
    return FALSE;
  return !name_same_rooms(draft->facts, rooms->column, index);
}

static void doubt_room(const RsDraft *draft, const RsRoles *roles, const RsRoomReading *rooms) {
  GError *question = NULL;
  for (int index = 0; index < rs_draft_count_columns(draft); index++) {
    if (!is_rival(draft, roles, rooms, index))
      continue;
    RsRoles rival = *roles;
    rival.of[RS_ROLE_ROOM] = index;
    question = question ? question : rs_ask_rival(draft, roles, RS_ROLE_ROOM, index);
    rs_offer_roles(question, draft, &rival, RS_ROLE_ROOM);
  }
  if (question)
    rs_doubts_add(draft->doubts, question, 1);
}

/* A stray separator moves all cells after it. A moved date is unreadable, but any text is a room.
 */
static guint find_row_width(const RsFacts *facts, const RsRoles *roles) {
  int last_moment = RS_NO_COLUMN;
  for (RsRole role = RS_ROLE_START; role <= RS_ROLE_END_TIME; role++)
    last_moment = MAX(last_moment, roles->of[role]);
  if (!facts->header.row || roles->of[RS_ROLE_ROOM] <= last_moment + 1)
    return 0;
  guint n_regular = 0;
  for (guint i = 0; i < facts->n_rows; i++)
    n_regular += facts->rows[i].n_cells == facts->header.row->n_cells;
  return 2 * n_regular > facts->n_rows ? facts->header.row->n_cells : G_MAXUINT;
}

const char *rs_draft_name_as_room(const RsDraft *draft) {
  if (rs_facts_have_other_sheets(draft->facts))
    return g_string_chunk_insert(draft->text, rs_table_get_sheet(draft->facts->table));
  const char *name = rs_table_get_name(draft->facts->table), *dot = strrchr(name, '.');
  return g_string_chunk_insert_len(draft->text, name, dot && dot > name ? dot - name : -1);
}

RsRoles rs_choose_room(const RsDraft *draft, RsRoles roles, RsRoomReading *rooms) {
  gboolean is_given = draft->is_given[RS_ROLE_ROOM];
  if (draft->facts->header.row && !is_given)
    roles.of[RS_ROLE_ROOM] = rs_elect(&(RsBallot){draft, roles}, RS_ROLE_ROOM, rank_room);
  if (draft->facts->header.row && !is_given && !rs_roles_have(&roles, RS_ROLE_ROOM))
    roles.of[RS_ROLE_ROOM] = rs_find_things(draft, &roles);
  const char *lists = rs_known_export_get(draft->export, "room-lists");
  *rooms = (RsRoomReading){
      .is_one = rs_read_options_is_one_room(draft->options),
      .column = roles.of[RS_ROLE_ROOM],
      .has_given_parts = is_given,
      .is_told = is_given && rs_read_options_get(draft->options, "room"),
      .has_no_lists = g_strcmp0(lists, RS_OPTION_NONE) == 0,
      .row_width = find_row_width(draft->facts, &roles),
  };
  memset(rooms->parts, RS_NO_COLUMN, sizeof rooms->parts);
  memset(rooms->details, RS_NO_COLUMN, sizeof rooms->details);
  rooms->list_separator = rooms->has_no_lists ? NULL : lists;
  rooms->more = rooms->is_told ? RS_NO_COLUMN : rs_draft_get_column(draft, "more-rooms");
  if (g_strcmp0(rs_draft_get_option(draft, "room"), RS_OPTION_PER_FILE) == 0)
    rooms->own_name = rs_draft_name_as_room(draft);
  else if (rs_facts_have_other_sheets(draft->facts) &&
           g_strcmp0(rs_draft_get_option(draft, "sheet-names"), "site") == 0)
    rooms->own_site = rs_draft_name_as_room(draft);
  if (rooms->column == RS_NO_COLUMN)
    return roles;
  rooms->may_be_kinds = !(rs_draft_at(draft, rooms->column)->name.meanings & RS_TERM_ROOM) ||
                        rs_draft_at(draft, rooms->column)->name.meanings & RS_TERM_KIND;
  if (!is_given && draft->facts->header.row)
    find_parts(draft, roles, rooms->parts);
  return roles;
}

/* Sets the roles that name a room, if its name has these `parts`. */
static RsRoles with_parts(const RsReading *reading, guint parts) {
  static const RsNamePart outward[] = {RS_PART_FLOOR, RS_PART_BUILDING, RS_PART_LOCATION,
                                       RS_PART_SITE};
  const RsRoomReading *rooms = &reading->rooms;
  RsRoles roles = reading->roles;
  gboolean has_desk = (parts & PART(DESK)) != 0;
  roles.of[RS_ROLE_SITE] = roles.of[RS_ROLE_BUILDING] = RS_NO_COLUMN;
  roles.of[RS_ROLE_DESK] = has_desk ? rooms->parts[RS_PART_DESK] : RS_NO_COLUMN;
  /* A name of four parts needs all four roles, whatever its last part is. */
  RsRole role = !has_desk && __builtin_popcount(parts) > 2 ? RS_ROLE_DESK : RS_ROLE_ROOM;
  roles.of[role] = rooms->column;
  for (gsize i = 0; i < G_N_ELEMENTS(outward) && role > RS_ROLE_SITE; i++)
    if (parts & 1U << outward[i])
      roles.of[--role] = rooms->parts[outward[i]];
  return roles;
}

/* A column that is empty throughout a file is as good as none. */
static guint find_shared(const RsDraft *drafts, RsReading *const *readings, guint n_files) {
  guint shared = (1U << RS_N_PARTS) - 1;
  for (guint i = 0; i < n_files; i++)
    for (RsNamePart part = 0; !readings[i]->rooms.has_given_parts && part < RS_N_PARTS; part++)
      if (readings[i]->rooms.parts[part] == RS_NO_COLUMN ||
          (drafts[i].facts->n_rows && !(drafts[i].facts->filled_parts & 1U << part)))
        shared &= ~(1U << part);
  return shared;
}

typedef enum { UNUSED, DOUBTED, SURE } Verdict;

/* `is_inside` if a building or a site already tells rooms of one name apart. */
static Verdict judge(RsNamePart part, const RsPartFacts *facts, gboolean is_inside) {
  gboolean is_sure = !facts->has_gaps;
  if (part == RS_PART_BUILDING)
    return SURE;
  if (part == RS_PART_SITE)
    is_sure &= is_inside ? facts->splits_room : facts->differs;
  else if (part == RS_PART_LOCATION)
    is_sure &= facts->splits_room && !is_inside;
  else
    is_sure &= part == RS_PART_DESK && !facts->has_words;
  if (is_sure)
    return SURE;
  return facts->splits_room ? DOUBTED : UNUSED;
}

typedef struct {
  guint sure, doubted; /* a bit for each RsNamePart */
} Parts;

static Parts judge_parts(const RsJointFacts *joint, guint shared) {
  Parts parts = {0};
  for (RsNamePart part = 0; part < RS_N_PARTS; part++) {
    Verdict verdict =
        shared & 1U << part ? judge(part, &joint->parts[part], parts.sure != 0) : UNUSED;
    parts.sure |= (guint)(verdict == SURE) << part;
    parts.doubted |= (guint)(verdict == DOUBTED) << part;
  }
  return parts;
}

/* What is given for one file holds for the others, as far as they have the columns. */
static Parts follow(const RsRoles *given, guint shared) {
  guint n_outer =
      (guint)(rs_roles_have(given, RS_ROLE_SITE) + rs_roles_have(given, RS_ROLE_BUILDING));
  Parts parts = {rs_roles_have(given, RS_ROLE_DESK) ? shared & PART(DESK) : 0};
  for (RsNamePart part = 0; n_outer && part < RS_PART_DESK; part++)
    if (shared & 1U << part) {
      parts.sure |= 1U << part;
      n_outer--;
    }
  return parts;
}

static void find_details(RsRoomReading *rooms, const RsJointFacts *joint, guint used) {
  static const RsNamePart details[] = {[RS_ROOM_SITE] = RS_PART_SITE,
                                       [RS_ROOM_LOCATION] = RS_PART_LOCATION,
                                       [RS_ROOM_FLOOR] = RS_PART_FLOOR};
  for (guint i = 0; i < G_N_ELEMENTS(details); i++) {
    const RsPartFacts *facts = &joint->parts[details[i]];
    /* A location with gaps may hold what belongs to one meeting, such as its link. */
    if (joint->has_all_parts && facts->differs && !facts->splits_room &&
        !(used & 1U << details[i]) && !(details[i] == RS_PART_LOCATION && facts->has_gaps)) {
      rooms->details[i] = rooms->parts[details[i]];
      rooms->moving_details |= 1U << i;
    }
  }
}

static void doubt_parts(const RsDraft *draft, const RsReading *reading, Parts parts) {
  GError *question =
      rs_ask(draft, "room", "--room COLUMN[+COLUMN]", _("Which column names the room?"));
  guint n_choices = 0;
  for (guint more = parts.doubted;; more = (more - 1) & parts.doubted, n_choices++) {
    RsRoles roles = with_parts(reading, parts.sure | more);
    rs_offer_roles(question, draft, &roles, RS_ROLE_ROOM);
    if (!more)
      break;
  }
  rs_doubts_add(draft->doubts, question, 1U << n_choices);
}

/* Rooms can only be compared if their names have the same parts. */
static void drop_unshared_roles(RsReading *const *readings, guint n_files) {
  for (RsRole role = 0; role < RS_N_PLACE_ROLES; role++) {
    gboolean all_have = TRUE;
    for (guint i = 0; i < n_files; i++)
      all_have &= rs_roles_have(&readings[i]->roles, role);
    for (guint i = 0; role != RS_ROLE_ROOM && !all_have && i < n_files; i++)
      readings[i]->roles.of[role] = RS_NO_COLUMN;
  }
}

void rs_choose_name_parts(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                          const RsJointFacts *joint) {
  guint shared = find_shared(drafts, readings, n_files);
  Parts parts = judge_parts(joint, shared);
  for (guint i = 0; i < n_files; i++)
    parts = readings[i]->rooms.is_told ? follow(&readings[i]->roles, shared) : parts;
  for (guint i = 0; i < n_files; i++) {
    RsReading *reading = readings[i];
    if (reading->rooms.has_given_parts || reading->rooms.column == RS_NO_COLUMN)
      continue;
    reading->roles = with_parts(reading, parts.sure);
    find_details(&reading->rooms, joint, parts.sure);
    if (parts.doubted)
      doubt_parts(&drafts[i], reading, parts);
    if (reading->roles.of[RS_ROLE_ROOM] == reading->rooms.column && drafts[i].facts->header.row)
      doubt_room(&drafts[i], &reading->roles, &reading->rooms);
  }
  drop_unshared_roles(readings, n_files);
}
