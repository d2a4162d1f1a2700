/* Which columns name people or things that are checked beside the rooms, and of what kind. */
#include "base/error.h"
#include "reading/draft.h"
#include "reading/twins.h"
#include "table/header.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define NUMBERING "0123456789 _-#.()"
#define MAX_FACULTIES 10
#define MAX_CLASS_LETTERS 6

/* "Teacher 2" is a teacher. */
static char *strip_number(const char *name) {
  gsize length = strlen(name);
  while (length && strchr(NUMBERING, name[length - 1]))
    length--;
  return g_strndup(name, length && strpbrk(name + length, "0123456789") ? length : strlen(name));
}

static guint read_meaning(const RsFacts *facts, int column) {
  g_autofree char *name = strip_number(facts->header.names[column]);
  return rs_vocabulary_read_whole_name(name);
}

const char *rs_reading_get_title(const RsReading *reading, RsRole role) {
  return role == RS_ROLE_ROOM && reading->people.kinds[RS_KIND_ROOMS] ? _("What is booked")
                                                                      : rs_role_get_title(role);
}

gboolean rs_column_may_clash(const RsFacts *facts, const RsReading *reading, int index) {
  const RsColumn *column = &facts->columns[index];
  return read_meaning(facts, index) & (RS_NAME_TEACHERS | RS_NAME_CLASSES | RS_NAME_THINGS |
                                       RS_NAME_PEOPLE | RS_NAME_FACULTY) &&
         !rs_reading_uses(reading, index) && !rs_column_is_empty(column) &&
         !(rs_column_holds_dates(column) && rs_column_holds_moments(column)) &&
         !rs_column_is_all(column, RS_TRAIT_YES_OR_NO_WORD) &&
         !rs_column_is_all(column, RS_TRAIT_DIGIT);
}

/* As "7a" or "Year 10 B" is. Under "Class" may as well stand "Yoga", "MATH 101" or "Deluxe". */
static gboolean is_school_class(RsSpan cell) {
  guint n_letters = 0, n_digits = 0, longest = 0;
  for (gsize i = 0; i < cell.length && cell.data[i] != ';'; i++) {
    n_digits = g_ascii_isdigit(cell.data[i]) ? n_digits + 1 : 0;
    longest = MAX(longest, n_digits);
    n_letters += g_ascii_isalpha(cell.data[i]) || (guint8)cell.data[i] >= 0xC0;
  }
  return n_letters && n_letters <= MAX_CLASS_LETTERS && longest && longest <= 2;
}

/* Whether its name and its cells both say that it has teachers or classes. */
static gboolean is_usual(const RsFacts *facts, const RsReading *reading, int index) {
  guint meaning = read_meaning(facts, index);
  if (!rs_column_may_clash(facts, reading, index) || meaning & (RS_NAME_THINGS | RS_NAME_PEOPLE))
    return FALSE;
  if (meaning & RS_NAME_FACULTY)
    return facts->columns[index].n[RS_TRAIT_DISTINCT] > MAX_FACULTIES;
  return meaning & RS_NAME_TEACHERS || facts->columns[index].name.n_terms > 1 ||
         2 * rs_facts_count(facts, index, is_school_class, NULL) >
             facts->columns[index].n[RS_TRAIT_FILLED];
}

typedef struct {
  GPtrArray *keys, *names; /* of each kind but the rooms */
  GError **error;
} Kinds;

/* Whoever teaches under one heading may teach under another. */
static guint find_kind(Kinds *kinds, const RsFacts *facts, int column) {
  const char *name = facts->header.names[column];
  g_autofree char *family = facts->header.row ? strip_number(name) : g_strdup(name);
  g_autofree char *key = read_meaning(facts, column) & (RS_NAME_TEACHERS | RS_NAME_FACULTY)
                             ? g_strdup("")
                             : rs_natural_key(family);
  guint index;
  if (!g_ptr_array_find_with_equal_func(kinds->keys, key, g_str_equal, &index)) {
    g_ptr_array_add(kinds->keys, g_steal_pointer(&key));
    g_ptr_array_add(kinds->names, rs_facts_name_column(facts, column));
    return kinds->keys->len;
  }
  if (g_str_has_prefix(kinds->names->pdata[index], family) &&
      !g_str_equal(kinds->names->pdata[index], name)) {
    g_free(kinds->names->pdata[index]);
    kinds->names->pdata[index] = g_steal_pointer(&family);
  }
  return index + 1;
}

static gboolean is_whole_room(const RsReading *reading, int column) {
  return column == reading->roles.of[RS_ROLE_ROOM] &&
         !rs_roles_have(&reading->roles, RS_ROLE_BUILDING) &&
         !rs_roles_have(&reading->roles, RS_ROLE_DESK);
}

static void add_column(Kinds *kinds, const RsFacts *facts, RsReading *reading, int column) {
  RsPeopleReading *people = &reading->people;
  if (is_whole_room(reading, column))
    return;
  for (guint i = 0; i < people->n_columns; i++)
    if (people->columns[i].column == column)
      return;
  guint kind = find_kind(kinds, facts, column);
  if (kind < RS_MAX_KINDS && people->n_columns < RS_MAX_PEOPLE_COLUMNS)
    people->columns[people->n_columns++] = (RsPeopleColumn){column, kind};
  else if (!*kinds->error)
    rs_fail(kinds->error, RS_ERROR_LIMIT,
            _("At most 8 kinds of people or things, in 32 columns, can be checked beside the "
              "rooms. Leave out “%s”."),
            facts->header.names[column]);
}

static int find_column(const RsDraft *draft, const char *name) {
  return rs_header_find_column((const char *const *)draft->facts->header.names, name);
}

/* A column may be meant for one of several files, but one that none has is a slip. */
static void refuse_if_nowhere(const RsDraft *drafts, guint n_files, guint file, const char *name,
                              GError **error) {
  for (guint i = 0; i < n_files; i++)
    if (find_column(&drafts[i], name) != RS_NO_COLUMN)
      return;
  if (!*error)
    rs_draft_refuse_column(&drafts[file], "also", name, error);
}

static GStrv list_wanted(const RsDraft *draft) {
  const char *told = rs_read_options_get(draft->options, "also");
  return g_strsplit(told ? told : "", RS_COLUMN_SEPARATOR, -1);
}

/* For each column, whether the user wishes to check it. */
static gboolean *mark_wanted(const RsDraft *draft) {
  gboolean *marks = g_new0(gboolean, (gsize)rs_draft_count_columns(draft));
  g_auto(GStrv) wanted = list_wanted(draft);
  for (GStrv name = wanted; *name; name++) {
    const int column = find_column(draft, *name);
    if (column != RS_NO_COLUMN && column < rs_draft_count_columns(draft))
      marks[column] = TRUE;
  }
  return marks;
}

/* By its name, of which one word is enough, or by the user's wish to check it. */
static gboolean names_no_rooms(const RsDraft *draft, int column, const gboolean *wanted) {
  if (rs_draft_at(draft, column)->name.meanings & (RS_TERM_ROOM | RS_TERM_ROOMS | RS_TERM_LOCATION))
    return FALSE;
  g_auto(GStrv) words = g_strsplit_set(draft->facts->header.names[column], " _-/.", -1);
  gboolean is_other = read_meaning(draft->facts, column) & (RS_NAME_TEACHERS | RS_NAME_CLASSES) &&
                      rs_read_options_get(draft->options, "room");
  for (GStrv word = words; *word; word++)
    is_other |= (rs_vocabulary_read_whole_name(*word) & RS_NAME_THINGS) != 0;
  return is_other || wanted[column];
}

/* Only where nothing before it, and no name anywhere, may be the room. */
int rs_find_things(const RsDraft *draft, const RsRoles *roles) {
  for (int index = 0; index < rs_draft_count_columns(draft); index++)
    if (rs_draft_at(draft, index)->name.meanings & RS_ROOM_TERMS)
      return RS_NO_COLUMN;
  g_autofree gboolean *wanted = mark_wanted(draft);
  for (int index = 0; index < rs_draft_count_columns(draft); index++) {
    const RsColumn *column = rs_draft_at(draft, index);
    if (rs_roles_find(roles, index) != RS_N_ROLES || rs_column_is_empty(column))
      continue;
    if (names_no_rooms(draft, index, wanted) && !(column->name.meanings & RS_TERM_KIND) &&
        2 * column->n[RS_TRAIT_FILLED] > draft->facts->n_rows)
      return index;
    if (!column->name.meanings && column->n[RS_TRAIT_DISTINCT] < column->n[RS_TRAIT_FILLED])
      break;
  }
  return RS_NO_COLUMN;
}

/* NULL unless all files have things in the place of rooms. */
static char *name_things(const RsDraft *drafts, RsReading *const *readings, guint n_files) {
  for (guint i = 0; i < n_files; i++) {
    g_autofree gboolean *wanted = mark_wanted(&drafts[i]);
    if (readings[i]->rooms.column == RS_NO_COLUMN ||
        !names_no_rooms(&drafts[i], readings[i]->rooms.column, wanted))
      return NULL;
  }
  return rs_facts_name_column(drafts->facts, readings[0]->rooms.column);
}

GError *rs_choose_people(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                         const RsJointFacts *joint) {
  GError *error = NULL;
  g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  Kinds kinds = {keys, names, &error};
  for (guint i = 0; i < n_files; i++) {
    const RsDraft *draft = &drafts[i];
    g_auto(GStrv) wanted = list_wanted(draft);
    for (GStrv name = wanted; *name; name++) {
      gboolean wants_usual = g_str_equal(*name, RS_OPTION_USUAL);
      int named = find_column(draft, *name);
      for (int column = 0; wants_usual && column < rs_draft_count_columns(draft); column++)
        if (is_usual(draft->facts, readings[i], column))
          add_column(&kinds, draft->facts, readings[i], column);
      if (wants_usual || g_str_equal(*name, RS_OPTION_NONE))
        continue;
      if (named != RS_NO_COLUMN)
        add_column(&kinds, draft->facts, readings[i], named);
      else
        refuse_if_nowhere(drafts, n_files, i, *name, &error);
    }
  }
  g_autofree char *things = name_things(drafts, readings, n_files);
  for (guint i = 0; i < n_files; i++) {
    RsPeopleReading *people = &readings[i]->people;
    people->kinds[RS_KIND_ROOMS] = things ? g_string_chunk_insert(readings[i]->text, things) : NULL;
    people->n_kinds = MIN(names->len + 1, RS_MAX_KINDS);
    for (guint kind = 1; kind < people->n_kinds; kind++)
      people->kinds[kind] = g_string_chunk_insert(readings[i]->text, names->pdata[kind - 1]);
    people->repeats = joint->repeats ? g_array_ref(joint->repeats) : NULL;
  }
  return error;
}

guint64 rs_repeat_of(RsRowId row, RsSpan person_key) {
  return XXH3_64bits_withSeed(person_key.data, person_key.length, row);
}

int rs_repeat_compare(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(*(const guint64 *)a, *(const guint64 *)b);
}
