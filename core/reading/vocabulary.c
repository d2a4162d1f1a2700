#include "reading/vocabulary.h"

#include "reading/vocabulary-resource.h"
#include "reading/words.h"
#include "table/values/natural.h"

#include <pthread.h>

#define FOLDER "/org/roomsort/vocabulary/"
#define MAX_WORDS_IN_TERM 5
#define MAX_DITTO_BYTES 16

/* In the order of RsTerm. */
static const char *const column_keys[] = {
    "room",    "unit",      "location",  "rooms",  "building",  "area",    "start",   "end",
    "arrival", "departure", "from",      "until",  "date",      "time",    "days",    "duration",
    "all-day", "status",    "cancelled", "weeks",  "guest",     "subject", "contact", "name",
    "number",  "lodging",   "booking",   "filler", "unrelated", "id",      "utc",     NULL};

enum {
  CANCELLED = 1 << 0,
  STANDS = 1 << 1,
  PLACEHOLDER = 1 << 2,
  BESIDE_PLACEHOLDER = 1 << 3,
  YES = 1 << 4,
  NO = 1 << 5,
  EVERY_WEEK = 1 << 6,
  SOME_WEEKS = 1 << 7,
  CANCELLED_SUBJECT = 1 << 8,
  PART_OF_DAY = 1 << 9,
  DITTO = 1 << 10,
};

static const char *const cell_keys[] = {
    "cancelled",  "stands",     "placeholder",       "beside-placeholder", "yes",   "no",
    "every-week", "some-weeks", "cancelled-subject", "part-of-day",        "ditto", NULL};

/* In the order of RsWholeName. */
static const char *const name_keys[] = {"lodging-unit",      "site",        "zone",
                                        "calendar-subject",  "part-of-day", "desk",
                                        "cancellation-date", "floor",       NULL};

/* From a term's letters to its meanings. They last as long as the process. */
static GHashTable *column_terms, *cell_terms, *whole_names;
static gboolean scripts_of_terms[G_MAXUINT8 + 1];

static guint8 get_script(const char *utf8) {
  return (guint8)g_unichar_get_script(g_utf8_get_char(utf8));
}

static void add_term(GHashTable *terms, const char *term, guint32 meaning) {
  RsWords words;
  rs_split_words(rs_span_of(term), &words);
  char *letters = rs_span_dup(rs_join_words(&words, 0, words.n_words));
  meaning |= GPOINTER_TO_UINT(g_hash_table_lookup(terms, letters));
  scripts_of_terms[get_script(letters)] = TRUE;
  g_hash_table_insert(terms, letters, GUINT_TO_POINTER(meaning));
}

static void add_group(GHashTable *terms, GKeyFile *file, const char *group,
                      const char *const *known) {
  g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
  for (GStrv key = keys; key && *key; key++) {
    guint bit = 0;
    while (known[bit] && !g_str_equal(known[bit], *key))
      bit++;
    if (!known[bit])
      g_warning("The vocabulary has an unknown key “%s” in [%s]", *key, group);
    g_auto(GStrv) list = g_key_file_get_string_list(file, group, *key, NULL, NULL);
    for (GStrv term = list; known[bit] && term && *term; term++)
      add_term(terms, *term, 1U << bit);
  }
}

static void add_language(GResource *resource, const char *name) {
  g_autofree char *path = g_strconcat(FOLDER, name, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(resource, path, 0, NULL);
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) error = NULL;
  if (!g_key_file_load_from_bytes(file, bytes, G_KEY_FILE_NONE, &error))
    g_warning("The vocabulary in %s cannot be read: %s", name, error->message);
  add_group(column_terms, file, "columns", column_keys);
  add_group(cell_terms, file, "cells", cell_keys);
  add_group(whole_names, file, "whole-names", name_keys);
}

static void load_languages(void) {
  GResource *resource = rs_vocabulary_get_resource();
  g_auto(GStrv) names = g_resource_enumerate_children(resource, FOLDER, 0, NULL);
  column_terms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  cell_terms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  whole_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (GStrv name = names; *name; name++)
    add_language(resource, *name);
}

static void load_once(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_languages);
}

static guint32 look_up(GHashTable *terms, RsSpan letters) {
  char term[RS_WORDS_BYTES + 1];
  *rs_put_span(term, letters) = '\0';
  return GPOINTER_TO_UINT(g_hash_table_lookup(terms, term));
}

/* Takes the longest term that starts at the word `*next`, or else that one word. */
static guint32 take_term(GHashTable *terms, const RsWords *words, guint *next) {
  for (guint count = MIN(words->n_words - *next, MAX_WORDS_IN_TERM); count; count--) {
    guint32 meanings = look_up(terms, rs_join_words(words, *next, count));
    if (meanings) {
      *next += count;
      return meanings;
    }
  }
  ++*next;
  return 0;
}

/* Two letters turn up in any word by chance, so they count only as the "Nr" of "Raumnr". */
static guint32 look_up_piece(RsSpan piece, gboolean is_last) {
  guint32 meanings = look_up(column_terms, piece);
  if (piece.length > 2)
    return meanings;
  return is_last ? meanings & RS_TERM_NUMBER : 0;
}

/* Reads "Anreisedatum" as two terms, if up to `max_pieces` known ones make up all of the word. */
static gboolean add_compound(RsColumnName *name, RsSpan word, guint max_pieces) {
  if (word.length == 0 || max_pieces == 0 || name->n_terms == RS_MAX_TERMS)
    return word.length == 0;
  for (gsize length = word.length; length > 1; length--) {
    guint32 meanings = look_up_piece((RsSpan){word.data, length}, length == word.length);
    if (!meanings)
      continue;
    name->terms[name->n_terms++] = meanings;
    if (add_compound(name, (RsSpan){word.data + length, word.length - length}, max_pieces - 1))
      return TRUE;
    name->n_terms--;
  }
  return FALSE;
}

RsColumnName rs_vocabulary_read_name(const char *text) {
  RsColumnName name = {0};
  RsWords words;
  load_once();
  rs_split_words(rs_span_of(text), &words);
  for (guint next = 0; next < words.n_words && name.n_terms < RS_MAX_TERMS;) {
    guint32 meanings = take_term(column_terms, &words, &next);
    if (meanings || !add_compound(&name, rs_join_words(&words, next - 1, 1), 3))
      name.terms[name.n_terms++] = meanings;
  }
  for (guint i = 0; i < name.n_terms; i++) {
    /* The "de" of "De" is "from", but that of "Date de début" is not. */
    if (i > 0 && i + 1 < name.n_terms && (name.terms[i] & (RS_TERM_FROM | RS_TERM_UNTIL)))
      name.terms[i] = (name.terms[i] & ~(guint32)(RS_TERM_FROM | RS_TERM_UNTIL)) | RS_TERM_FILLER;
    name.meanings |= name.terms[i];
  }
  return name;
}

gboolean rs_column_name_is_all(const RsColumnName *name, guint32 meanings) {
  for (guint i = 0; i < name->n_terms; i++)
    if (!(name->terms[i] & (meanings | RS_TERM_FILLER)))
      return FALSE;
  return TRUE;
}

/* The meanings of the first term that has one of `wanted`. */
static guint32 find_first(RsSpan cell, guint32 wanted) {
  RsWords words;
  load_once();
  rs_split_words(cell, &words);
  for (guint next = 0; next < words.n_words;) {
    guint32 meanings = take_term(cell_terms, &words, &next) & wanted;
    if (meanings)
      return meanings;
  }
  return 0;
}

static gboolean is_listed(GHashTable *const *terms, RsSpan cell, guint32 meaning) {
  RsWords words;
  load_once();
  rs_split_words(cell, &words);
  return !words.is_cut && (look_up(*terms, rs_join_words(&words, 0, words.n_words)) & meaning);
}

static gboolean is_term(RsSpan cell, guint32 meaning) {
  return is_listed(&cell_terms, cell, meaning);
}

gboolean rs_vocabulary_is_all_day(RsSpan cell) {
  return is_listed(&column_terms, cell, RS_TERM_ALL_DAY);
}

gboolean rs_vocabulary_is_cancelled(RsSpan status) {
  return find_first(status, CANCELLED | STANDS) == CANCELLED;
}

gboolean rs_vocabulary_is_named(const char *name, RsWholeName meaning) {
  return is_listed(&whole_names, rs_span_of(name), meaning);
}

gboolean rs_vocabulary_is_cancelled_subject(RsSpan subject) {
  const char *colon = memchr(subject.data, ':', subject.length);
  return colon && is_term((RsSpan){subject.data, (gsize)(colon - subject.data)}, CANCELLED_SUBJECT);
}

gboolean rs_vocabulary_is_part_of_day(RsSpan cell) {
  return is_term(cell, PART_OF_DAY);
}

/* As in "zoom.us/j/1", which has no scheme. */
static gboolean starts_with_host(RsSpan room, const char *slash) {
  RsSpan host = {room.data, (gsize)(slash - room.data)};
  return host.length > 6 && !memchr(host.data, ' ', host.length) &&
         (memcmp(slash - 4, ".com", 4) == 0 || memcmp(slash - 3, ".us", 3) == 0);
}

/* What stands before a web address, or all of `room` if it has none. */
static RsSpan cut_off_address(RsSpan room) {
  if (room.length > 4 && (room.data[0] | 0x20) == 'w' &&
      g_ascii_strncasecmp(room.data, "www.", 4) == 0)
    return (RsSpan){room.data, 0};
  const char *mark = memchr(room.data, '/', room.length);
  if (mark && starts_with_host(room, mark))
    return (RsSpan){room.data, 0};
  if (!mark || mark == room.data || mark[-1] != ':' || mark + 1 == room.data + room.length ||
      mark[1] != '/')
    return room;
  for (mark--; mark > room.data && g_ascii_isalpha(mark[-1]);)
    mark--;
  return (RsSpan){room.data, (gsize)(mark - room.data)};
}

/* "Zoom 2" may be a room, but a meeting's number is long or comes in three groups. */
static gboolean has_room_number(RsSpan room) {
  guint n_groups = 0, n_digits = 0;
  for (gsize i = 0; i < room.length; i++) {
    n_digits = g_ascii_isdigit(room.data[i]) ? n_digits + 1 : 0;
    n_groups += n_digits == 1;
    if (n_digits > RS_NATURAL_SHORT_DIGITS)
      return FALSE;
  }
  return n_groups == 1 || n_groups == 2;
}

/* Spares most names of rooms the folding that a look-up needs. */
static gboolean is_plainly_room(RsSpan room) {
  load_once();
  gboolean is_foreign = room.length && (guint8)*room.data >= 0x80 &&
                        g_unichar_isalpha(g_utf8_get_char(room.data)) &&
                        !scripts_of_terms[get_script(room.data)];
  return is_foreign || has_room_number(room);
}

gboolean rs_vocabulary_is_ditto(RsSpan room) {
  return room.length <= MAX_DITTO_BYTES && !is_plainly_room(room) && is_term(room, DITTO);
}

gboolean rs_vocabulary_is_placeholder(RsSpan room) {
  gsize whole_length = room.length;
  room = cut_off_address(room);
  if (is_plainly_room(room))
    return FALSE;
  RsWords words;
  guint32 seen = 0;
  rs_split_words(room, &words);
  for (guint next = 0; next < words.n_words;) {
    gboolean is_number = g_ascii_isdigit(words.text[words.starts[next]]);
    guint32 meanings = take_term(cell_terms, &words, &next);
    if (!is_number && !(meanings & (PLACEHOLDER | BESIDE_PLACEHOLDER)))
      return FALSE;
    seen |= meanings;
  }
  gboolean is_bare_address = !words.n_words && room.length < whole_length;
  return !words.is_cut && (is_bare_address || (seen & PLACEHOLDER));
}

gboolean rs_vocabulary_is_yes(RsSpan cell) {
  return is_term(cell, YES);
}

gboolean rs_vocabulary_is_no(RsSpan cell) {
  return is_term(cell, NO);
}

gboolean rs_vocabulary_is_every_week(RsSpan cell) {
  return is_term(cell, EVERY_WEEK);
}

gboolean rs_vocabulary_is_some_weeks(RsSpan cell) {
  return is_term(cell, SOME_WEEKS);
}
