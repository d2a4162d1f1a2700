/* Which columns name people or things that are checked beside the rooms, and of what kind. */
#include "base/error.h"
#include "reading/draft.h"
#include "reading/twins.h"
#include "table/header.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define NUMBERING "0123456789 _-#.()"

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

static gboolean has_letter(RsSpan cell) {
  for (gsize i = 0; i < cell.length; i++)
    if (g_ascii_isalpha(cell.data[i]) || (guint8)cell.data[i] >= 0x80)
      return TRUE;
  return FALSE;
}

gboolean rs_column_names_people(const RsFacts *facts, const RsReading *reading, int index) {
  const RsColumn *column = &facts->columns[index];
  guint meaning = read_meaning(facts, index), n_filled = column->n[RS_TRAIT_FILLED];
  if (!(meaning & (RS_NAME_TEACHERS | RS_NAME_CLASSES)) || rs_reading_uses(reading, index) ||
      !n_filled || rs_column_holds_moments(column) ||
      rs_column_is_all(column, RS_TRAIT_YES_OR_NO_WORD))
    return FALSE;
  return meaning & RS_NAME_TEACHERS ||
         2 * rs_facts_count(facts, index, has_letter, NULL) > n_filled;
}

typedef struct {
  GPtrArray *keys, *names; /* of each kind but the rooms */
  GError **error;
} Kinds;

/* Whoever teaches under one heading may teach under another. */
static guint find_kind(Kinds *kinds, const RsFacts *facts, int column) {
  const char *name = facts->header.names[column];
  g_autofree char *family = facts->header.row ? strip_number(name) : g_strdup(name);
  g_autofree char *key =
      read_meaning(facts, column) & RS_NAME_TEACHERS ? g_strdup("") : rs_natural_key(family);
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

static void add_column(Kinds *kinds, const RsFacts *facts, RsPeopleReading *people, int column) {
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

GError *rs_choose_people(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                         const RsJointFacts *joint) {
  GError *error = NULL;
  g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  Kinds kinds = {keys, names, &error};
  for (guint i = 0; i < n_files; i++) {
    const RsDraft *draft = &drafts[i];
    const char *told = rs_read_options_get(draft->options, "also");
    g_auto(GStrv) wanted = g_strsplit(told ? told : "", RS_COLUMN_SEPARATOR, -1);
    for (GStrv name = wanted; *name; name++) {
      gboolean is_usual = g_str_equal(*name, RS_OPTION_USUAL);
      int named = find_column(draft, *name);
      for (int column = 0; is_usual && column < rs_draft_count_columns(draft); column++)
        if (rs_column_names_people(draft->facts, readings[i], column))
          add_column(&kinds, draft->facts, &readings[i]->people, column);
      if (is_usual || g_str_equal(*name, RS_OPTION_NONE))
        continue;
      if (named != RS_NO_COLUMN)
        add_column(&kinds, draft->facts, &readings[i]->people, named);
      else
        refuse_if_nowhere(drafts, n_files, i, *name, &error);
    }
  }
  for (guint i = 0; i < n_files; i++) {
    RsPeopleReading *people = &readings[i]->people;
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
