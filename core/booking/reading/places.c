/* A second column beside the room, which may split it into desks or be its building. Only the cells
 * in the heads of all files can tell. */
#include "booking/reading/source-private.h"
#include "table/natural.h"

typedef struct {
  gboolean splits_room; /* some room stands beside two different names */
  gboolean has_gaps;    /* some room stands beside none */
  gboolean has_words;   /* "King" may be a kind of bed, whereas "2" and "B" are beds */
} Survey;

static int find_location(const RsSource *source) {
  for (int index = 0; index < (int)source->n_columns; index++) {
    const RsColumn *column = &source->columns[index];
    if (column->filled && column->name.meanings & RS_TERM_LOCATION &&
        rs_column_name_is_all(&column->name, RS_TERM_LOCATION | RS_TERM_NAME) &&
        rs_source_get_role(source, index) == RS_N_ROLES)
      return index;
  }
  return RS_NO_COLUMN;
}

void rs_source_find_places(RsSource *source, gboolean is_room_given) {
  int room = source->roles[RS_ROLE_ROOM];
  source->places = (RsPlaces){room, RS_NO_COLUMN, RS_NO_COLUMN, {RS_NO_COLUMN, RS_NO_COLUMN}};
  if (is_room_given || room == RS_NO_COLUMN || source->rivals[RS_ROLE_ROOM] ||
      !(source->columns[room].name.meanings & RS_TERM_ROOM))
    return;
  int desk = rs_source_find_named(source, RS_NAME_DESK);
  if (desk != RS_NO_COLUMN && source->columns[desk].filled)
    source->places.desk = desk;
  if (source->own_building == RS_NO_COLUMN)
    source->places.location = find_location(source);
  rs_sources_share_places(&source, 1);
}

static gboolean names_nothing(const char *cell) {
  RsSpan name = rs_natural_trim(rs_span_of(cell));
  return rs_cell_is_blank(name) || rs_vocabulary_is_placeholder(name);
}

/* As "Room 101, first floor" does for 101. One character may be there by chance. */
static gboolean repeats_room(const char *cell, const char *room) {
  return g_ascii_strcasecmp(cell, room) == 0 ||
         (strlen(room) > 1 && g_str_match_string(room, cell, FALSE));
}

static int get_desk(const RsSource *source) {
  return source->places.desk;
}

static int get_location(const RsSource *source) {
  return source->places.location;
}

static int get_building(const RsSource *source) {
  return source->roles[RS_ROLE_BUILDING];
}

static void survey_head(const RsSource *source, int column, GHashTable *seen, Survey *survey) {
  for (const RsHeadRow *row = source->rows; row < source->rows + source->n_rows; row++) {
    const char *room = rs_head_row_get_cell(row, source->places.room);
    const char *cell = rs_head_row_get_cell(row, column);
    if (names_nothing(room) || g_str_equal(cell, source->names[column]))
      continue;
    if (names_nothing(cell) || (column == source->places.location && repeats_room(cell, room))) {
      survey->has_gaps = TRUE;
      continue;
    }
    survey->has_words |= !strpbrk(cell, "0123456789") && strlen(cell) > 2;
    char *room_key = rs_natural_key(room), *key = rs_natural_key(cell);
    const char *earlier = g_hash_table_lookup(seen, room_key);
    survey->splits_room |= earlier && !g_str_equal(earlier, key);
    g_hash_table_insert(seen, room_key, key);
  }
}

/* FALSE unless every file has the column. */
static gboolean survey_heads(RsSource *const *sources, guint n_sources,
                             int (*get_column)(const RsSource *), Survey *survey) {
  *survey = (Survey){0};
  for (guint i = 0; i < n_sources; i++)
    if (get_column(sources[i]) == RS_NO_COLUMN)
      return FALSE;
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < n_sources; i++)
    survey_head(sources[i], get_column(sources[i]), seen, survey);
  return TRUE;
}

static void pair(RsSource *source, int outer, int inner, gboolean is_sure) {
  int *columns = is_sure ? &source->roles[RS_ROLE_BUILDING] : source->places.doubted;
  G_STATIC_ASSERT(RS_ROLE_ROOM == RS_ROLE_BUILDING + 1);
  columns[0] = outer;
  columns[1] = inner;
  if (is_sure && source->awaits_building) {
    source->awaits_building = FALSE;
    source->own_building = RS_NO_COLUMN;
  }
}

void rs_sources_share_places(RsSource *const *sources, guint n_sources) {
  Survey locations, buildings, desks;
  survey_heads(sources, n_sources, get_location, &locations);
  survey_heads(sources, n_sources, get_building, &buildings);
  gboolean have_desks = survey_heads(sources, n_sources, get_desk, &desks);
  /* A name has only two parts, so desks would take the building's place. */
  gboolean desks_are_sure = have_desks && !desks.has_gaps && !desks.has_words &&
                            !locations.splits_room && !buildings.splits_room;
  for (guint i = 0; i < n_sources; i++) {
    RsSource *source = sources[i];
    RsPlaces *places = &source->places;
    source->roles[RS_ROLE_ROOM] = places->room;
    places->doubted[0] = places->doubted[1] = RS_NO_COLUMN;
    if (locations.splits_room)
      pair(source, places->location, places->room, !locations.has_gaps);
    if (desks_are_sure || desks.splits_room)
      pair(source, places->room, places->desk, desks_are_sure);
  }
}
