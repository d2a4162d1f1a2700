#include "reading/vocabulary.h"

#include "base/lock.h"
#include "reading/vocabulary-resource.h"
#include "table/values/natural.h"

#include <xxhash.h>

#define FOLDER "/org/roomsort/vocabulary/"
#define MAX_WORDS_IN_TERM 5
#define MAX_DITTO_BYTES 16

/* In the order of their bits. */
static const char *const column_keys[] = {
    "room",    "unit",      "location",  "rooms",  "building",  "area",      "start",   "end",
    "arrival", "departure", "from",      "until",  "date",      "time",      "days",    "duration",
    "all-day", "status",    "cancelled", "weeks",  "guest",     "subject",   "contact", "name",
    "number",  "lodging",   "booking",   "filler", "unrelated", "id",        "utc",     "repeat",
    "period",  "planned",   "actual",    "setup",  "teardown",  "reference", "kind",    NULL};
static const char *const cell_keys[] = {"cancelled",
                                        "stands",
                                        "placeholder",
                                        "beside-placeholder",
                                        "yes",
                                        "no",
                                        "every-week",
                                        "some-weeks",
                                        "cancelled-subject",
                                        "part-of-day",
                                        "ditto",
                                        "repeats",
                                        "every",
                                        "once",
                                        "total",
                                        "payout",
                                        "free",
                                        "room-kind",
                                        "not-booked",
                                        "plain-sheet",
                                        "nobody",
                                        "arrived",
                                        "not-arrived",
                                        "tentative",
                                        NULL};
static const char *const name_keys[] = {"lodging-unit",
                                        "site",
                                        "zone",
                                        "calendar-subject",
                                        "part-of-day",
                                        "desk",
                                        "cancellation-date",
                                        "floor",
                                        "availability",
                                        "cancellation-deadline",
                                        "teachers",
                                        "classes",
                                        "things",
                                        "semester",
                                        "skipped",
                                        "added",
                                        "repeat-count",
                                        "repeat-interval",
                                        "faculty",
                                        "people",
                                        "booker",
                                        "part-of-name",
                                        "address",
                                        "teachers-address",
                                        "term-part",
                                        "session",
                                        NULL};
static const char *const pattern_keys[] = {
    "day",     "week",   "fortnight", "month",  "quarter",  "year",   "workdays", "weekend",
    "every",   "one",    "two",       "three",  "four",     "last",   "until",    "times",
    "forever", "odd",    "even",      "week-a", "week-b",   "period", "ordinal",  "filler",
    "spring",  "summer", "autumn",    "winter", "all-year", NULL};
static const char *const term_part_keys[] = {"1", "2",    "3",    "4",     "5",      "6", "7",
                                             "8", "half", "week", "whole", "filler", NULL};

static const char *const about_keys[] = {
    "other-names", "type",       "seats",  "measure", "features", "equipment",  "units",
    "parts",       "changeover", "floor",  "email",   "phone",    "address",    "area",
    "description", "size",       "adults", "needs",   "nothing",  "any-number", NULL};

G_STATIC_ASSERT(sizeof(gpointer) >= sizeof(RsTerms));

/* From a term's letters to its meanings. They last as long as the process. */
static GHashTable *column_terms, *cell_terms, *about_terms, *whole_names, *pattern_terms,
    *term_words;
static gboolean scripts_of_terms[G_MAXUINT8 + 1];

static guint8 get_script(const char *utf8) {
  return (guint8)g_unichar_get_script(g_utf8_get_char(utf8));
}

static void add_term(GHashTable *terms, const char *term, RsTerms meaning) {
  RsWords words;
  rs_split_words(rs_span_of(term), &words);
  char *letters = rs_span_dup(rs_join_words(&words, 0, words.n_words));
  meaning |= GPOINTER_TO_SIZE(g_hash_table_lookup(terms, letters));
  scripts_of_terms[get_script(letters)] = TRUE;
  g_hash_table_insert(terms, letters, GSIZE_TO_POINTER(meaning));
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
      add_term(terms, *term, 1ULL << bit);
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
  add_group(about_terms, file, "rooms", about_keys);
  add_group(cell_terms, file, "cells", cell_keys);
  add_group(whole_names, file, "whole-names", name_keys);
  add_group(pattern_terms, file, "patterns", pattern_keys);
  add_group(term_words, file, "term-parts", term_part_keys);
}

static void load_languages(void) {
  GResource *resource = rs_vocabulary_get_resource();
  g_auto(GStrv) names = g_resource_enumerate_children(resource, FOLDER, 0, NULL);
  column_terms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  about_terms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  cell_terms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  whole_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  pattern_terms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  term_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (GStrv name = names; *name; name++)
    add_language(resource, *name);
}

static void load_once(void) {
  static RsOnce once;
  rs_once(&once, load_languages);
}

static RsTerms look_up(GHashTable *terms, RsSpan letters) {
  char term[RS_WORDS_BYTES + 1];
  *rs_put_span(term, letters) = '\0';
  return GPOINTER_TO_SIZE(g_hash_table_lookup(terms, term));
}

/* Takes the longest term that starts at the word `*next`, or else that one word. */
static RsTerms take_term(GHashTable *terms, const RsWords *words, guint *next) {
  for (guint count = MIN(words->n_words - *next, MAX_WORDS_IN_TERM); count; count--) {
    RsTerms meanings = look_up(terms, rs_join_words(words, *next, count));
    if (meanings) {
      *next += count;
      return meanings;
    }
  }
  ++*next;
  return 0;
}

/* Two letters turn up in any word by chance, so they count only as the "Nr" of "Raumnr". */
static RsTerms look_up_piece(RsSpan piece, gboolean is_last) {
  RsTerms meanings = look_up(column_terms, piece);
  if (piece.length > 2)
    return meanings;
  return is_last ? meanings & RS_TERM_NUMBER : 0;
}

/* Reads "Anreisedatum" as two terms, if up to `max_pieces` known ones make up all of the word. */
static gboolean add_compound(RsColumnName *name, RsSpan word, guint max_pieces) {
  if (word.length == 0 || max_pieces == 0 || name->n_terms == RS_MAX_TERMS)
    return word.length == 0;
  for (gsize length = word.length; length > 1; length--) {
    RsTerms meanings = look_up_piece((RsSpan){word.data, length}, length == word.length);
    if (!meanings)
      continue;
    name->terms[name->n_terms++] = meanings;
    if (add_compound(name, (RsSpan){word.data + length, word.length - length}, max_pieces - 1))
      return TRUE;
    name->n_terms--;
  }
  return FALSE;
}

/* Databases put such marks as "ds" before their names. */
static gboolean is_mark(RsSpan word) {
  return word.length == 2 && g_ascii_isalpha(word.data[0]);
}

/* "Pick-up" goes with "Return", but not with "End". */
static guint32 join_family(guint32 family, RsTerms meanings, RsSpan letters) {
  if (meanings & (RS_TERM_SETUP | RS_TERM_TEARDOWN | RS_TERM_ARRIVAL | RS_TERM_DEPARTURE))
    return family ^ (meanings & (RS_TERM_SETUP | RS_TERM_TEARDOWN) ? 1 : 2);
  if (meanings & (RS_SIDE_TERMS | RS_MOMENT_TERMS) || letters.length <= 2)
    return family;
  return family ^ XXH32(letters.data, letters.length, 0);
}

RsColumnName rs_vocabulary_read_name(const char *text) {
  RsColumnName name = {0};
  RsWords words;
  load_once();
  rs_split_words(rs_span_of(text), &words);
  name.has_choices = text[strcspn(text, "/ ")] == '/';
  name.is_letter = words.n_words == 1 && words.starts[1] == 1;
  for (guint next = 0; next < words.n_words && name.n_terms < RS_MAX_TERMS;) {
    guint first = next, n_before = name.n_terms;
    RsTerms meanings = take_term(column_terms, &words, &next);
    RsSpan letters = rs_join_words(&words, first, next - first);
    if (meanings || !add_compound(&name, letters, 3))
      name.terms[name.n_terms++] =
          !meanings && !first && words.n_words > 1 && is_mark(letters) ? RS_TERM_FILLER : meanings;
    for (guint i = n_before; i < name.n_terms; i++)
      meanings |= name.terms[i];
    name.family = join_family(name.family, meanings, letters);
  }
  for (guint i = 0; i < name.n_terms; i++) {
    /* The "de" of "De" is "from", but that of "Date de début" is not. */
    if (i > 0 && i + 1 < name.n_terms && (name.terms[i] & (RS_TERM_FROM | RS_TERM_UNTIL)))
      name.terms[i] = (name.terms[i] & ~(RsTerms)(RS_TERM_FROM | RS_TERM_UNTIL)) | RS_TERM_FILLER;
    name.meanings |= name.terms[i];
  }
  return name;
}

gboolean rs_column_name_is_all(const RsColumnName *name, RsTerms meanings) {
  for (guint i = 0; i < name->n_terms; i++)
    if (!(name->terms[i] & (meanings | RS_TERM_FILLER)))
      return FALSE;
  return TRUE;
}

/* The meanings of the first term that has one of `wanted`. */
static RsTerms find_first(RsSpan cell, RsTerms wanted) {
  RsWords words;
  load_once();
  rs_split_words(cell, &words);
  for (guint next = 0; next < words.n_words;) {
    RsTerms meanings = take_term(cell_terms, &words, &next) & wanted;
    if (meanings)
      return meanings;
  }
  return 0;
}

RsCellWords rs_vocabulary_read_cell(RsSpan cell) {
  RsWords words;
  load_once();
  rs_split_words(cell, &words);
  RsCellWords found = {0};
  for (guint next = 0; next < words.n_words;) {
    gboolean is_first = next == 0;
    guint meanings = (guint)take_term(cell_terms, &words, &next);
    found.first |= is_first ? meanings : 0;
    found.whole |= is_first && next == words.n_words && !words.is_cut ? meanings : 0;
    found.any |= meanings;
  }
  return found;
}

static RsTerms look_up_whole(GHashTable *const *terms, RsSpan cell) {
  RsWords words;
  load_once();
  rs_split_words(cell, &words);
  return words.is_cut ? 0 : look_up(*terms, rs_join_words(&words, 0, words.n_words));
}

gboolean rs_vocabulary_cell_is(RsSpan cell, guint words) {
  return (look_up_whole(&cell_terms, cell) & words) != 0;
}

RsPatternWords rs_vocabulary_read_pattern(RsSpan phrase) {
  return (RsPatternWords)look_up_whole(&pattern_terms, phrase);
}

gboolean rs_vocabulary_read_pattern_words(RsSpan text, RsPatternWords allowed,
                                          RsPatternWords *found) {
  RsWords words;
  load_once();
  rs_split_words(text, &words);
  for (guint next = 0; next < words.n_words;) {
    RsPatternWords meanings = (RsPatternWords)take_term(pattern_terms, &words, &next) & allowed;
    if (!meanings)
      return FALSE;
    *found |= meanings;
  }
  return !words.is_cut;
}

guint rs_vocabulary_take_term_word(const RsWords *words, guint *next) {
  load_once();
  return (guint)take_term(term_words, words, next);
}

gboolean rs_vocabulary_is_all_day(RsSpan cell) {
  return (look_up_whole(&column_terms, cell) & RS_TERM_ALL_DAY) != 0;
}

gboolean rs_vocabulary_is_cancelled(RsSpan status) {
  return find_first(status, RS_WORD_CANCELLED | RS_WORD_STANDS) == RS_WORD_CANCELLED;
}

guint rs_vocabulary_read_whole_name(const char *name) {
  return (guint)look_up_whole(&whole_names, rs_span_of(name));
}

gboolean rs_vocabulary_cell_is_about(RsSpan cell, guint about) {
  return (look_up_whole(&about_terms, cell) & about) != 0;
}

/* Reads "Max. room capacity", "Type de chambre" and "Zimmertyp" without the room and the fillers.
 */
guint rs_vocabulary_read_about(const char *name) {
  guint whole = (guint)look_up_whole(&about_terms, rs_span_of(name)), of_room = 0;
  RsWords words;
  rs_split_words(rs_span_of(name), &words);
  char letters[RS_WORDS_BYTES], *end = letters;
  for (guint i = 0; !whole && !words.is_cut && i < words.n_words; i++) {
    RsTerms meanings = look_up(column_terms, rs_join_words(&words, i, 1));
    of_room |= meanings & RS_ROOM_TERMS ? RS_ABOUT_ROOM : 0;
    if (!(meanings & (RS_ROOM_TERMS | RS_TERM_FILLER)))
      end = rs_put_span(end, rs_join_words(&words, i, 1));
  }
  for (const char *at = letters; at < end; at++) {
    guint about = (guint)look_up(about_terms, (RsSpan){at, (gsize)(end - at)});
    if (about && at == letters)
      return about | of_room;
    if (about && look_up(column_terms, (RsSpan){letters, (gsize)(at - letters)}) & RS_ROOM_TERMS)
      return about | RS_ABOUT_ROOM;
  }
  return whole;
}

gboolean rs_vocabulary_is_cancelled_subject(RsSpan subject) {
  const char *colon = memchr(subject.data, ':', subject.length);
  return colon && rs_vocabulary_cell_is((RsSpan){subject.data, (gsize)(colon - subject.data)},
                                        RS_WORD_CANCELLED_SUBJECT);
}

gboolean rs_vocabulary_is_room_word(RsSpan word) {
  load_once();
  return (look_up(column_terms, word) & RS_TERM_ROOM) != 0;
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

gboolean rs_vocabulary_is_blank(RsSpan room) {
  /* "Double room ()" has been given no number yet. */
  if (!room.length || (room.length > 2 && memcmp(room.data + room.length - 2, "()", 2) == 0))
    return TRUE;
  if (g_ascii_isalnum(*room.data) || g_unichar_isalpha(g_utf8_get_char(room.data)))
    return room.length <= MAX_DITTO_BYTES && !is_plainly_room(room) &&
           rs_vocabulary_cell_is(room, RS_WORD_DITTO);
  RsWords words;
  rs_split_words(room, &words);
  return !words.n_words && !words.is_cut;
}

gboolean rs_vocabulary_is_placeholder(RsSpan room) {
  gsize whole_length = room.length;
  room = cut_off_address(room);
  if (is_plainly_room(room))
    return FALSE;
  RsWords words;
  RsTerms seen = 0;
  rs_split_words(room, &words);
  for (guint next = 0; next < words.n_words;) {
    gboolean is_number = g_ascii_isdigit(words.text[words.starts[next]]);
    RsTerms meanings = take_term(cell_terms, &words, &next);
    if (!is_number && !(meanings & (RS_WORD_PLACEHOLDER | RS_WORD_BESIDE_PLACEHOLDER)))
      return FALSE;
    seen |= meanings;
  }
  gboolean is_bare_address = !words.n_words && room.length < whole_length;
  return !words.is_cut && (is_bare_address || (seen & RS_WORD_PLACEHOLDER));
}

gboolean rs_vocabulary_is_nobody(RsSpan name) {
  return rs_vocabulary_is_blank(name) ||
         (!is_plainly_room(name) &&
          (rs_vocabulary_cell_is(name, RS_WORD_NOBODY) || rs_vocabulary_is_placeholder(name)));
}
