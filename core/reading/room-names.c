#include "reading/room-names-private.h"

#include "reading/vocabulary.h"
#include "reading/words.h"
#include "table/charset.h"
#include "table/values/natural.h"

#define MAX_NAMES 20000
#define MAX_NAME_BYTES 300
#define MAX_CODE_BYTES 3
/* Every number in a shape. */
#define ANY_NUMBER '0'

static const char *const separators[] = {"\n", ",", "/", "+", "&", "|", " and "};

typedef RsGatheredName Name;

struct RsRoomNames {
  GPtrArray *names;
  GHashTable *seen;
  GString *text;
};

static void free_name(gpointer name) {
  g_free(((Name *)name)->whole);
  g_free(name);
}

RsRoomNames *rs_room_names_new(void) {
  RsRoomNames *names = g_new(RsRoomNames, 1);
  *names = (RsRoomNames){g_ptr_array_new_with_free_func(free_name),
                         g_hash_table_new(g_str_hash, g_str_equal), g_string_new(NULL)};
  return names;
}

void rs_room_names_free(RsRoomNames *names) {
  g_ptr_array_unref(names->names);
  g_hash_table_unref(names->seen);
  g_string_free(names->text, TRUE);
  g_free(names);
}

void rs_name_facts_clear(RsNameFacts *facts) {
  g_clear_pointer(&facts->lists, g_hash_table_unref);
  g_clear_pointer(&facts->maybe_lists, g_ptr_array_unref);
  g_clear_pointer(&facts->alike, g_ptr_array_unref);
}

static gboolean takes(const RsRoomNames *names, gsize length) {
  return names->names->len < MAX_NAMES && length <= MAX_NAME_BYTES;
}

static void add(RsRoomNames *names, const char *whole, gsize own_at, RsNameOrigin origin) {
  if (!takes(names, 0) || g_hash_table_contains(names->seen, whole))
    return;
  Name *name = g_new(Name, 1);
  *name = (Name){g_strdup(whole), .origin = origin};
  name->own = name->whole + own_at;
  g_ptr_array_add(names->names, name);
  g_hash_table_add(names->seen, name->whole);
}

static void append_shape(GString *shape, RsSpan name) {
  for (gsize i = 0; i < name.length; i++)
    if (!g_ascii_isdigit(name.data[i]))
      g_string_append_c(shape, name.data[i]);
    else if (!i || !g_ascii_isdigit(name.data[i - 1]))
      g_string_append_c(shape, ANY_NUMBER);
}

void rs_room_names_add_shape(RsRoomNames *shapes, RsSpan building, RsSpan name,
                             RsNameOrigin origin) {
  if (!takes(shapes, building.length + name.length))
    return;
  append_shape(g_string_truncate(shapes->text, 0), building);
  g_string_append(shapes->text, building.length ? " " : "");
  gsize own_at = shapes->text->len;
  append_shape(shapes->text, name);
  add(shapes, shapes->text->str, own_at, origin);
}

void rs_room_names_merge(RsRoomNames *shapes, const RsRoomNames *more) {
  for (guint i = 0; i < more->names->len; i++) {
    const Name *name = more->names->pdata[i];
    add(shapes, name->whole, (gsize)(name->own - name->whole), name->origin);
  }
}

void rs_room_names_add(RsRoomNames *names, RsSpan name, RsSpan key, RsNameOrigin origin) {
  if (!takes(names, name.length))
    return;
  g_autofree char *whole = rs_span_dup(name);
  const char *join = memchr(key.data, RS_NATURAL_JOIN, key.length), *own = whole;
  while (join && (own = strchr(own, ' '))) {
    rs_natural_key_append(g_string_truncate(names->text, 0), rs_span_of(++own));
    if (rs_span_equal(rs_span_of(names->text->str),
                      (RsSpan){join + 1, (gsize)(key.data + key.length - join - 1)}))
      break;
  }
  add(names, whole, own ? (gsize)(own - whole) : 0, origin);
}

/* Names that look alike */

typedef enum { SPELLING, WITHOUT_ROOM_WORD, CODE_PAGE, N_LIKENESSES } Likeness;

/* What is left of a name once all that two spellings may differ in is gone. */
typedef struct {
  const Name *name;
  char *key;
  char *aside;     /* what stood in brackets */
  char *room_word; /* that was dropped */
} Outline;

static void free_outline(gpointer data) {
  Outline *outline = data;
  g_free(outline->key);
  g_free(outline->aside);
  g_free(outline->room_word);
  g_free(outline);
}

/* A dot keeps "1-01" from "10-1". `room_word` may be NULL; else it gets the first such word. */
static char *join_words(RsSpan text, char **room_word) {
  RsWords words;
  rs_split_words(text, &words);
  GString *joined = g_string_new(NULL);
  for (guint i = 0; !words.is_cut && i < words.n_words; i++) {
    RsSpan word = rs_join_words(&words, i, 1);
    if (room_word && !*room_word && words.n_words > 1 && rs_vocabulary_is_room_word(word)) {
      *room_word = rs_span_dup(word);
      continue;
    }
    if (joined->len && g_ascii_isdigit(joined->str[joined->len - 1]) && g_ascii_isdigit(*word.data))
      g_string_append_c(joined, '.');
    rs_string_append_span(joined, word);
  }
  return g_string_free(joined, FALSE);
}

gboolean rs_names_are_spelt_alike(RsSpan a, RsSpan b) {
  g_autofree char *first = join_words(a, NULL), *second = join_words(b, NULL);
  return *first && g_str_equal(first, second);
}

static char *blot_accents(const char *name) {
  GString *blotted = g_string_new(NULL);
  for (const char *at = name; *at; at = g_utf8_next_char(at))
    g_string_append_c(blotted, (guint8)*at < 0x80 ? g_ascii_tolower(*at) : '?');
  return g_string_free(blotted, FALSE);
}

static char *make_outline(const Name *name, Likeness likeness, Outline *outline) {
  RsSpan text = rs_span_of(name->whole);
  const char *bracket =
      *name->own && g_str_has_suffix(name->own, ")") ? strrchr(name->own + 1, '(') : NULL;
  *outline = (Outline){name, rs_natural_key(name->whole),
                       bracket ? join_words(rs_span_of(bracket), NULL) : NULL};
  text.length = bracket ? (gsize)(bracket - text.data) : text.length;
  if (likeness == CODE_PAGE)
    return rs_is_plain_ascii(rs_span_of(name->whole)) ? g_strdup("") : blot_accents(name->whole);
  return join_words(text, likeness == WITHOUT_ROOM_WORD ? &outline->room_word : NULL);
}

gboolean rs_room_words_agree(const char *a, const char *b) {
  return !a || !b || g_str_equal(a, b) || (*a == *b && MIN(strlen(a), strlen(b)) <= MAX_CODE_BYTES);
}

/* "Oak (north)" is not "Oak (south)". */
static gboolean are_alike(const Outline *a, const Outline *b, Likeness likeness) {
  if (g_str_equal(a->key, b->key))
    return FALSE;
  if (likeness == CODE_PAGE)
    return g_strcmp0(a->name->origin.guessed_charset, b->name->origin.guessed_charset) != 0;
  if (a->aside && b->aside && !g_str_equal(a->aside, b->aside))
    return FALSE;
  return rs_room_words_agree(a->room_word, b->room_word);
}

static void add_pair(GPtrArray *pairs, GHashTable *paired, const Name *first, const Name *second) {
  const gboolean is_in_order = strcmp(first->whole, second->whole) < 0;
  if (g_hash_table_add(paired, g_strjoin("\n", (is_in_order ? first : second)->whole,
                                         (is_in_order ? second : first)->whole, NULL)))
    g_ptr_array_add(pairs, g_strdupv((char *[]){first->whole, second->whole, NULL}));
}

static gboolean are_of_one_system(const RsRoomNames *names) {
  for (guint i = 1; i < names->names->len; i++)
    if (((Name *)names->names->pdata[i])->origin.system !=
        ((Name *)names->names->pdata[0])->origin.system)
      return FALSE;
  return TRUE;
}

/* Adds each pair to `pairs`; or, if that is NULL, takes shapes and stops at the first. Returns
 * whether there is one.
 */
static gboolean find_alike(const RsRoomNames *names, GPtrArray *pairs) {
  enum { MOST_COMPARED = 16 };
  g_autoptr(GHashTable) paired = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (Likeness likeness = 0; likeness < N_LIKENESSES; likeness++) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < names->names->len; i++) {
      Outline *outline = g_new(Outline, 1);
      g_autofree char *text = make_outline(names->names->pdata[i], likeness, outline);
      GPtrArray *group = g_hash_table_lookup(groups, text);
      if (!group)
        g_hash_table_insert(groups, g_strdup(text),
                            group = g_ptr_array_new_with_free_func(free_outline));
      g_ptr_array_add(group, outline);
      for (guint other = 0; *text && other + 1 < group->len && other < MOST_COMPARED; other++) {
        const Outline *earlier = group->pdata[other];
        if (!are_alike(earlier, outline, likeness))
          continue;
        if (!pairs)
          return TRUE;
        /* A name from a guessed code page is the one more likely to be garbled. */
        gboolean is_garbled = likeness == CODE_PAGE && earlier->name->origin.guessed_charset;
        add_pair(pairs, paired, (is_garbled ? outline : earlier)->name,
                 (is_garbled ? earlier : outline)->name);
      }
    }
  }
  if (are_of_one_system(names))
    return pairs && pairs->len;
  if (!pairs)
    return rs_shapes_meet_across_systems(names->names);
  g_autoptr(GPtrArray) matched = rs_match_names_across_systems(names->names);
  for (guint i = 0; i < matched->len; i += 2)
    add_pair(pairs, paired, matched->pdata[i], matched->pdata[i + 1]);
  return pairs->len > 0;
}

/* Lists */

static gboolean is_code(RsSpan word) {
  gboolean is_short = word.length && word.length <= MAX_CODE_BYTES;
  for (gsize i = 0; is_short && i < word.length; i++)
    is_short = g_ascii_isdigit(word.data[i]) || g_ascii_isupper(word.data[i]);
  return is_short;
}

RsSpan rs_list_find_shared_start(RsSpan first, RsSpan later) {
  if (!is_code(later) || first.length <= later.length)
    return (RsSpan){first.data, 0};
  RsSpan start = {first.data, first.length - later.length},
         code = {first.data + start.length, later.length};
  char before = start.data[start.length - 1];
  gboolean is_shared = is_code(code) &&
                       g_ascii_isdigit(*code.data) == g_ascii_isdigit(*later.data) &&
                       (before == ' ' || (g_ascii_isdigit(*code.data) && g_ascii_isalpha(before)));
  return is_shared ? start : (RsSpan){first.data, 0};
}

gboolean rs_name_may_be_list(RsSpan name) {
  for (gsize i = 0; i < G_N_ELEMENTS(separators); i++)
    if (rs_span_find(name, rs_span_of(separators[i])))
      return TRUE;
  return FALSE;
}

/* Trimmed, with no empty ones. A NULL `separator` stands for all of them. */
static GStrv split(const char *cell, const char *separator) {
  g_autoptr(GString) text = g_string_new(cell);
  for (gsize i = 0; !separator && i < G_N_ELEMENTS(separators); i++)
    g_string_replace(text, separators[i], "\n", 0);
  g_auto(GStrv) pieces = g_strsplit(text->str, separator ? separator : "\n", -1);
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  for (GStrv piece = pieces; *piece; piece++)
    if (*g_strstrip(*piece))
      g_strv_builder_add(parts, *piece);
  return g_strv_builder_end(parts);
}

static GHashTable *list_own_keys(const RsRoomNames *names) {
  GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < names->names->len; i++)
    g_hash_table_add(keys, rs_natural_key(((const Name *)names->names->pdata[i])->own));
  return keys;
}

static gboolean is_booked(GHashTable *keys, const char *name) {
  g_autofree char *key = rs_natural_key(name);
  return g_hash_table_contains(keys, key);
}

static gboolean is_list(GHashTable *keys, GStrv parts) {
  guint n_booked = 0;
  for (GStrv part = parts; *part; part++) {
    if (is_booked(keys, *part))
      n_booked++;
    else if (!rs_vocabulary_is_placeholder(rs_span_of(*part)))
      return FALSE;
  }
  return n_booked && parts[1];
}

/* Whether a part is booked alone, or comes in another cell with something else before it. `starts`
 * remembers what stood before each part. Among shapes, any number may be another. */
static gboolean shares_part(GHashTable *keys, GHashTable *starts, GStrv parts, gboolean is_shape) {
  g_autoptr(GString) start = g_string_new(NULL);
  gboolean shares = FALSE;
  for (GStrv part = parts; parts[0] && parts[1] && *part; part++) {
    char *key = rs_natural_key(*part);
    const char *earlier = g_hash_table_lookup(starts, key);
    shares |= g_hash_table_contains(keys, key) || (earlier && !g_str_equal(earlier, start->str)) ||
              (is_shape && part[1] && strchr(*part, ANY_NUMBER));
    char *before = g_strdup(start->str);
    g_string_append_c(g_string_append(start, key), RS_NATURAL_JOIN);
    g_hash_table_replace(starts, key, before);
  }
  return shares;
}

/* The first cell that may be a list with this separator, or NULL. */
static const char *find_maybe_list(const RsRoomNames *names, GHashTable *keys,
                                   const char *separator, gboolean is_shape) {
  g_autoptr(GHashTable) starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < names->names->len; i++) {
    const Name *name = names->names->pdata[i];
    g_auto(GStrv) parts = !name->origin.is_no_list && strstr(name->own, separator)
                              ? split(name->own, separator)
                              : NULL;
    if (parts && shares_part(keys, starts, parts, is_shape))
      return name->own;
  }
  return NULL;
}

gboolean rs_room_shapes_leave_doubt(const RsRoomNames *shapes) {
  g_autoptr(GHashTable) keys = list_own_keys(shapes);
  for (gsize i = 0; i < G_N_ELEMENTS(separators); i++)
    if (find_maybe_list(shapes, keys, separators[i], TRUE))
      return TRUE;
  return shapes->names->len > 1 && find_alike(shapes, NULL);
}

static GStrv find_list(GHashTable *keys, const char *cell) {
  for (gsize i = 0; i <= G_N_ELEMENTS(separators); i++) {
    const char *separator = i < G_N_ELEMENTS(separators) ? separators[i] : NULL;
    g_auto(GStrv) parts = !separator || strstr(cell, separator) ? split(cell, separator) : NULL;
    if (parts && *parts && is_list(keys, parts))
      return g_steal_pointer(&parts);
  }
  return NULL;
}

/* Readings share the table, so it is replaced, not changed. */
static gboolean add_lists(const RsRoomNames *names, GHashTable *keys, RsNameFacts *facts) {
  g_autoptr(GHashTable) lists =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
  for (guint i = 0; i < names->names->len; i++) {
    const Name *name = names->names->pdata[i];
    g_autofree char *key = rs_natural_key(name->own);
    gboolean is_new = rs_name_may_be_list(rs_span_of(name->own)) && !name->origin.is_no_list &&
                      !(facts->lists && g_hash_table_contains(facts->lists, key));
    GStrv parts = is_new ? find_list(keys, name->own) : NULL;
    if (parts)
      g_hash_table_insert(lists, g_steal_pointer(&key), parts);
  }
  if (!g_hash_table_size(lists))
    return FALSE;
  GHashTableIter earlier;
  gpointer key, parts;
  if (facts->lists)
    for (g_hash_table_iter_init(&earlier, facts->lists);
         g_hash_table_iter_next(&earlier, &key, &parts);)
      g_hash_table_insert(lists, g_strdup(key), g_strdupv(parts));
  g_clear_pointer(&facts->lists, g_hash_table_unref);
  facts->lists = g_steal_pointer(&lists);
  return TRUE;
}

gboolean rs_room_names_weigh(const RsRoomNames *names, RsNameFacts *facts) {
  g_autoptr(GHashTable) keys = list_own_keys(names);
  if (add_lists(names, keys, facts))
    return TRUE;
  g_clear_pointer(&facts->maybe_lists, g_ptr_array_unref);
  g_clear_pointer(&facts->alike, g_ptr_array_unref);
  facts->maybe_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  facts->alike = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (gsize i = 0; i < G_N_ELEMENTS(separators); i++) {
    const char *cell = find_maybe_list(names, keys, separators[i], FALSE);
    if (cell)
      g_ptr_array_add(facts->maybe_lists,
                      g_strdupv((char *[]){(char *)separators[i], (char *)cell, NULL}));
  }
  find_alike(names, facts->alike);
  return FALSE;
}
