/* Each booking system names a room in its own way: "103", "Double Room 103", "Harbour House - Room
 * 103". Two such names match if one has all the telling words of the other, and neither matches a
 * second name in the other's system. */
#include "reading/room-names-private.h"
#include "reading/vocabulary.h"
#include "reading/words.h"

/* A word that more names have tells nothing. */
#define MAX_NAMES_WITH_WORD 64

typedef struct Entry {
  const RsGatheredName *name;
  GStrv words;
  GPtrArray *telling; /* of those words */
  GString *numbers;   /* among these */
  const char *room_word;
  const struct Entry *shorter;
} Entry;

typedef struct {
  Entry *part, *whole;
} Match;

static GStrv list_words(const char *name) {
  RsWords words;
  rs_split_words(rs_span_of(name), &words);
  GStrv list = g_new0(char *, words.n_words + 1);
  for (guint i = 0; !words.is_cut && i < words.n_words; i++)
    list[i] = rs_span_dup(rs_join_words(&words, i, 1));
  return list;
}

static guint get_system(const Entry *entry) {
  return entry->name->origin.system;
}

static GHashTable *new_tally(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Adds `more` to how often a text has come in a system, and returns that. */
static guint tally(GHashTable *counts, guint system, const char *text, guint more) {
  char *key = g_strdup_printf("%u %s", system, text);
  guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + more;
  g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
  return count;
}

static gboolean is_first_of_its_kind(GStrv words, GStrv word) {
  while (!g_str_equal(*words, *word))
    words++;
  return words == word;
}

/* Not those that all names of its system have, nor those for a room or its kind, unless there are
 * no others. */
static void choose_telling(Entry *entry, GHashTable *counts) {
  const guint n_names = tally(counts, get_system(entry), "", 0);
  for (GStrv word = entry->words; *word; word++) {
    const gboolean is_room = rs_vocabulary_is_room_word(rs_span_of(*word));
    if (is_room && !entry->room_word)
      entry->room_word = *word;
    if (is_room || rs_vocabulary_cell_is(rs_span_of(*word), RS_WORD_ROOM_KIND) ||
        (n_names > 1 && tally(counts, get_system(entry), *word, 0) == n_names))
      continue;
    g_ptr_array_add(entry->telling, *word);
    if (g_ascii_isdigit(**word))
      g_string_append_printf(entry->numbers, " %s", *word);
  }
  const gboolean has_none = entry->telling->len == 0;
  for (GStrv word = entry->words; has_none && *word; word++)
    g_ptr_array_add(entry->telling, *word);
}

static gboolean is_part_of(const Entry *part, const Entry *whole) {
  for (guint i = 0; i < part->telling->len; i++)
    if (!g_strv_contains((const char *const *)whole->words, part->telling->pdata[i]))
      return FALSE;
  return part->telling->len && g_string_equal(part->numbers, whole->numbers) &&
         rs_room_words_agree(part->room_word, whole->room_word);
}

static void clear_entry(gpointer data) {
  Entry *entry = data;
  g_strfreev(entry->words);
  g_ptr_array_unref(entry->telling);
  g_string_free(entry->numbers, TRUE);
}

/* Fills `index`, from each word to the entries that have it. */
static GArray *list_entries(const GPtrArray *names, GHashTable *index) {
  GArray *entries = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Entry)), names->len);
  g_array_set_clear_func(entries, clear_entry);
  g_autoptr(GHashTable) counts = new_tally();
  for (guint i = 0; i < names->len; i++) {
    const RsGatheredName *name = names->pdata[i];
    Entry *entry = &g_array_index(entries, Entry, i);
    *entry = (Entry){name, list_words(name->whole), g_ptr_array_new(), g_string_new(NULL)};
    tally(counts, get_system(entry), "", 1);
    for (GStrv word = entry->words; *word; word++) {
      if (!is_first_of_its_kind(entry->words, word))
        continue;
      tally(counts, get_system(entry), *word, 1);
      if (!g_hash_table_contains(index, *word))
        g_hash_table_insert(index, *word, g_ptr_array_new());
      g_ptr_array_add(g_hash_table_lookup(index, *word), entry);
    }
  }
  for (guint i = 0; i < names->len; i++)
    choose_telling(&g_array_index(entries, Entry, i), counts);
  return entries;
}

static void add_matches(Entry *part, GHashTable *index, GArray *matches) {
  const GPtrArray *rarest = NULL;
  for (guint i = 0; i < part->telling->len; i++) {
    const GPtrArray *holders = g_hash_table_lookup(index, part->telling->pdata[i]);
    rarest = !rarest || holders->len < rarest->len ? holders : rarest;
  }
  for (guint i = 0; rarest && rarest->len <= MAX_NAMES_WITH_WORD && i < rarest->len; i++) {
    Entry *whole = rarest->pdata[i];
    if (get_system(whole) != get_system(part) && is_part_of(part, whole) &&
        (part < whole || !is_part_of(whole, part)))
      g_array_append_vals(matches, &(Match){part, whole}, 1);
  }
}

/* Whether each has no other match in the other's system, after `more` are counted. */
static gboolean count_match(GHashTable *counts, const Match *match, guint more) {
  guint of_part = tally(counts, get_system(match->whole), match->part->name->whole, more);
  guint of_whole = tally(counts, get_system(match->part), match->whole->name->whole, more);
  return of_part == 1 && of_whole == 1;
}

static gboolean is_shorter(const Entry *a, const Entry *b) {
  const gsize first = strlen(a->name->whole), second = strlen(b->name->whole);
  return first != second ? first < second : a < b;
}

GPtrArray *rs_match_names_across_systems(const GPtrArray *names) {
  g_autoptr(GHashTable) index =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GArray) entries = list_entries(names, index);
  g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));
  for (guint i = 0; i < entries->len; i++)
    add_matches(&g_array_index(entries, Entry, i), index, matches);

  g_autoptr(GHashTable) counts = new_tally();
  for (guint i = 0; i < matches->len; i++)
    count_match(counts, &g_array_index(matches, Match, i), 1);
  for (guint i = 0; i < matches->len; i++) {
    const Match *match = &g_array_index(matches, Match, i);
    Entry *longer = is_shorter(match->part, match->whole) ? match->whole : match->part;
    const Entry *shorter = longer == match->whole ? match->part : match->whole;
    if (count_match(counts, match, 0) && (!longer->shorter || is_shorter(shorter, longer->shorter)))
      longer->shorter = shorter;
  }

  GPtrArray *pairs = g_ptr_array_new();
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);
    if (!entry->shorter)
      continue;
    g_ptr_array_add(pairs, (gpointer)entry->shorter->name);
    g_ptr_array_add(pairs, (gpointer)entry->name);
  }
  return pairs;
}

gboolean rs_shapes_meet_across_systems(const GPtrArray *shapes) {
  g_autoptr(GHashTable) firsts = new_tally();
  gboolean meet = FALSE;
  for (guint i = 0; !meet && i < shapes->len; i++) {
    const RsGatheredName *shape = shapes->pdata[i];
    g_auto(GStrv) words = list_words(shape->whole);
    for (GStrv word = words; *word; word++) {
      const RsGatheredName *first = g_hash_table_lookup(firsts, *word);
      meet |= first && first->origin.system != shape->origin.system;
      if (!first)
        g_hash_table_insert(firsts, g_strdup(*word), (gpointer)shape);
    }
  }
  return meet;
}
