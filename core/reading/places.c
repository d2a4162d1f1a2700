/* Which columns beside the room share in naming it: its site, its building, and its desks. */
#include "reading/place-facts.h"

static guint rank_building(const RsSource *source, int index, RsRole role) {
  const RsColumn *column = &source->columns[index];
  const RsColumnName *name = &column->name;
  if (name->n_terms == 1 && name->meanings & RS_TERM_AREA)
    return index + 1 == source->roles[RS_ROLE_ROOM] && column->numbers < MAX(column->filled, 1);
  if (!(name->meanings & RS_TERM_BUILDING) || !rs_source_holds_names(source, index) ||
      !rs_column_name_is_all(name, RS_TERM_BUILDING | RS_NAME_QUALIFIERS) ||
      rs_vocabulary_is_named(source->names[index], RS_NAME_SITE))
    return 0;
  return 2 + 2 * (column->filled > 0) + rs_column_name_is_all(name, RS_TERM_BUILDING);
}

static guint rank_site(const RsSource *source, int index, RsRole role) {
  return rs_vocabulary_is_named(source->names[index], RS_NAME_SITE);
}

static guint rank_location(const RsSource *source, int index, RsRole role) {
  const RsColumnName *name = &source->columns[index].name;
  return name->meanings & RS_TERM_LOCATION && !rank_site(source, index, role) &&
         rs_column_name_is_all(name, RS_TERM_LOCATION | RS_TERM_NAME);
}

static guint rank_floor(const RsSource *source, int index, RsRole role) {
  return rs_vocabulary_is_named(source->names[index], RS_NAME_FLOOR);
}

static guint rank_desk(const RsSource *source, int index, RsRole role) {
  return rs_vocabulary_is_named(source->names[index], RS_NAME_DESK);
}

static int find_best(RsSource *source, RsRankFunc rank) {
  rs_source_elect_first(source, RS_ROLE_BUILDING, rank);
  int column = source->roles[RS_ROLE_BUILDING];
  source->roles[RS_ROLE_BUILDING] = RS_NO_COLUMN;
  return column;
}

void rs_source_find_places(RsSource *source, gboolean is_given) {
  RsPlaces *places = &source->places;
  int room = source->roles[RS_ROLE_ROOM];
  *places = (RsPlaces){.room = room, .is_given = is_given};
  for (RsPlace place = 0; place < RS_N_PLACES; place++)
    places->columns[place] = RS_NO_COLUMN;
  memcpy(places->given, source->roles, sizeof places->given);
  if (is_given || room == RS_NO_COLUMN)
    return;
  places->columns[RS_PLACE_BUILDING] = find_best(source, rank_building);
  places->columns[RS_PLACE_SITE] = find_best(source, rank_site);
  places->columns[RS_PLACE_FLOOR] = find_best(source, rank_floor);
  if (source->columns[room].name.meanings & (RS_TERM_ROOM | RS_TERM_UNIT))
    places->columns[RS_PLACE_LOCATION] = find_best(source, rank_location);
  if (!rank_desk(source, room, RS_ROLE_DESK))
    places->columns[RS_PLACE_DESK] = find_best(source, rank_desk);
  rs_sources_share_places(&source, 1);
}

void rs_places_fill_roles(const RsPlaces *places, guint parts, int *roles) {
  static const RsPlace outward[] = {RS_PLACE_FLOOR, RS_PLACE_BUILDING, RS_PLACE_LOCATION,
                                    RS_PLACE_SITE};
  gboolean has_desk = (parts & 1U << RS_PLACE_DESK) != 0;
  roles[RS_ROLE_SITE] = roles[RS_ROLE_BUILDING] = RS_NO_COLUMN;
  roles[RS_ROLE_DESK] = has_desk ? places->columns[RS_PLACE_DESK] : RS_NO_COLUMN;
  /* A name of four parts needs all four roles, whatever its last part is. */
  RsRole role = !has_desk && __builtin_popcount(parts) > 2 ? RS_ROLE_DESK : RS_ROLE_ROOM;
  roles[role] = places->room;
  for (gsize i = 0; i < G_N_ELEMENTS(outward) && role > RS_ROLE_SITE; i++)
    if (parts & 1U << outward[i])
      roles[--role] = places->columns[outward[i]];
}

/* A column that is empty throughout a file is as good as none. */
static guint find_shared(RsSource *const *sources, guint n_sources) {
  guint shared = 0;
  for (RsPlace place = 0; place < RS_N_PLACES; place++) {
    gboolean all_have = TRUE;
    for (guint i = 0; i < n_sources; i++) {
      const RsPlaces *places = &sources[i]->places;
      all_have &= places->is_given || (places->columns[place] != RS_NO_COLUMN &&
                                       (places->is_filled[place] || !sources[i]->n_rows));
    }
    shared |= (guint)all_have << place;
  }
  return shared;
}

typedef enum { UNUSED, DOUBTED, SURE } Verdict;

/* `is_inside` if a building or a site already tells rooms of one name apart. */
static Verdict judge(RsPlace place, const RsPlaceFacts *facts, gboolean is_inside) {
  gboolean is_sure = !facts->has_gaps;
  if (place == RS_PLACE_BUILDING)
    return SURE;
  if (place == RS_PLACE_SITE)
    is_sure &= is_inside ? facts->splits_room : facts->differs;
  else if (place == RS_PLACE_LOCATION)
    is_sure &= facts->splits_room && !is_inside;
  else
    is_sure &= place == RS_PLACE_DESK && !facts->has_words;
  if (is_sure)
    return SURE;
  return facts->splits_room ? DOUBTED : UNUSED;
}

static void judge_parts(RsPlaces *places, guint shared) {
  places->sure = places->doubted = 0;
  for (RsPlace place = 0; place < RS_N_PLACES; place++) {
    Verdict verdict =
        shared & 1U << place ? judge(place, &places->facts[place], places->sure != 0) : UNUSED;
    places->sure |= (guint)(verdict == SURE) << place;
    places->doubted |= (guint)(verdict == DOUBTED) << place;
  }
}

/* What the user has said of one file holds for the others, as far as they have the columns. */
static void follow(RsPlaces *places, guint shared, const int *given) {
  guint n_outer = (given[RS_ROLE_SITE] != RS_NO_COLUMN) + (given[RS_ROLE_BUILDING] != RS_NO_COLUMN);
  places->doubted = 0;
  places->sure = given[RS_ROLE_DESK] != RS_NO_COLUMN ? shared & 1U << RS_PLACE_DESK : 0;
  for (RsPlace place = 0; n_outer && place < RS_PLACE_DESK; place++)
    if (shared & 1U << place) {
      places->sure |= 1U << place;
      n_outer--;
    }
}

/* Rooms can only be compared if their names have the same parts. */
static void drop_unshared_roles(RsSource *const *sources, guint n_sources) {
  for (RsRole role = 0; role < RS_N_PLACE_ROLES; role++) {
    gboolean all_have = TRUE;
    for (guint i = 0; i < n_sources; i++)
      all_have &= rs_source_has(sources[i], role);
    for (guint i = 0; role != RS_ROLE_ROOM && !all_have && i < n_sources; i++)
      sources[i]->roles[role] = RS_NO_COLUMN;
  }
}

void rs_sources_share_places(RsSource *const *sources, guint n_sources) {
  const int *given = NULL;
  gboolean are_surveyed = TRUE;
  for (guint i = 0; i < n_sources; i++) {
    given = sources[i]->places.is_given ? sources[i]->places.given : given;
    are_surveyed &= sources[i]->places.is_surveyed;
  }
  if (!are_surveyed)
    rs_sources_guess_places(sources, n_sources);
  guint shared = find_shared(sources, n_sources);
  for (guint i = 0; i < n_sources; i++) {
    RsPlaces *places = &sources[i]->places;
    if (places->is_given) {
      memcpy(sources[i]->roles, places->given, sizeof places->given);
      continue;
    }
    if (given)
      follow(places, shared, given);
    else
      judge_parts(places, shared);
    rs_places_fill_roles(places, places->sure, sources[i]->roles);
  }
  drop_unshared_roles(sources, n_sources);
}

int rs_source_get_room_detail(const RsSource *source, guint detail) {
  static const RsPlace details[RS_N_ROOM_DETAILS] = {RS_PLACE_SITE, RS_PLACE_LOCATION,
                                                     RS_PLACE_FLOOR};
  const RsPlaces *places = &source->places;
  RsPlace place = details[detail];
  const RsPlaceFacts *facts = &places->facts[place];
  /* A location with gaps may hold what belongs to one meeting, such as its link. */
  gboolean follows_room = places->is_surveyed && facts->differs && !facts->splits_room &&
                          !(place == RS_PLACE_LOCATION && facts->has_gaps);
  return follows_room && !(places->sure & 1U << place) ? places->columns[place] : RS_NO_COLUMN;
}
