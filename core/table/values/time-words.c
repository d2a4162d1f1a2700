#include "table/values/time-words.h"

#include "base/platform/platform.h"
#include "table/values/time-words-resource.h"

#include <unicode/udat.h>

#define MAX_WORD 32

typedef struct {
  guint kinds;
  int values[RS_N_TIME_WORD_KINDS];
} Meanings;

/* Each maps a key to its Meanings, and is never changed once it is loaded. */
static GHashTable *listed_words, *calendar_names;

static const char *const kind_names[RS_N_TIME_WORD_KINDS] = {
    "filler", "oclock", "range", "hour", "zone", "unit", "month", "weekday",
};

/* Lower case and no accents. */
static gboolean make_key(RsSpan word, char key[MAX_WORD]) {
  if (word.length >= MAX_WORD)
    return FALSE;
  *rs_put_span(key, word) = '\0';
  if (!g_str_is_ascii(key)) {
    g_autofree char *plain = g_str_to_ascii(key, "C");
    g_strlcpy(key, plain, MAX_WORD);
  }
  for (char *at = key; *at; at++)
    *at = g_ascii_tolower(*at);
  return TRUE;
}

static void add_word(GHashTable *words, RsSpan word, RsTimeWordKind kind, int value) {
  char key[MAX_WORD];
  if (!make_key(word, key))
    return;
  Meanings *meanings = g_hash_table_lookup(words, key);
  if (!meanings) {
    meanings = g_new0(Meanings, 1);
    g_hash_table_insert(words, g_strdup(key), meanings);
  }
  meanings->kinds |= 1U << kind;
  meanings->values[kind] = value;
}

static GKeyFile *open_word_file(void) {
  g_autoptr(GBytes) bytes =
      g_resource_lookup_data(rs_time_words_get_resource(), "/org/roomsort/time-words.ini", 0, NULL);
  g_autoptr(GError) error = NULL;
  GKeyFile *file = g_key_file_new();
  if (!g_key_file_load_from_bytes(file, bytes, G_KEY_FILE_NONE, &error))
    g_error("time-words.ini: %s", error->message);
  return file;
}

static void add_listed_words(GHashTable *words, GKeyFile *file, RsTimeWordKind kind) {
  g_auto(GStrv) keys = g_key_file_get_keys(file, kind_names[kind], NULL, NULL);
  for (char **key = keys; *key; key++) {
    int value = (int)g_ascii_strtoll(*key, NULL, 10);
    g_auto(GStrv) list = g_key_file_get_string_list(file, kind_names[kind], *key, NULL, NULL);
    for (char **word = list; *word; word++)
      add_word(words, rs_span_of(*word), kind, value);
  }
}

static void load_listed_words(void) {
  listed_words = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GKeyFile) file = open_word_file();
  for (RsTimeWordKind kind = 0; kind < RS_N_TIME_WORD_KINDS; kind++)
    add_listed_words(listed_words, file, kind);
}

/* One way to name the months or the weekdays of one language. */
typedef struct {
  guint language;
  RsTimeWordKind kind;
  char *names[13]; /* by value */
} NameSet;

static GArray *name_sets;

static void add_names(GHashTable *words, const UDateFormat *format, UDateFormatSymbolType type,
                      NameSet set) {
  gboolean months = set.kind == RS_TIME_WORD_MONTH;
  for (int value = months ? 1 : 0; value <= (months ? 12 : 6); value++) {
    UChar name[MAX_WORD];
    UErrorCode status = U_ZERO_ERROR;
    int index = months ? value - 1 : UCAL_SUNDAY + (value + 1) % 7;
    int length = udat_getSymbols(format, type, index, name, MAX_WORD, &status);
    if (U_FAILURE(status))
      continue;
    char *text = set.names[value] = g_utf16_to_utf8(name, length, NULL, NULL, NULL);
    /* "janv." and "segunda-feira" are known by their first word. */
    text[strcspn(text, ".-")] = '\0';
    add_word(words, rs_span_of(text), set.kind, value);
  }
  g_array_append_val(name_sets, set);
}

static void add_language(GHashTable *words, const char *language) {
  static const UDateFormatSymbolType months[] = {
      UDAT_MONTHS, UDAT_SHORT_MONTHS, UDAT_STANDALONE_MONTHS, UDAT_STANDALONE_SHORT_MONTHS};
  static const UDateFormatSymbolType weekdays[] = {UDAT_WEEKDAYS, UDAT_SHORT_WEEKDAYS};
  UErrorCode status = U_ZERO_ERROR;
  UDateFormat *format =
      udat_open(UDAT_PATTERN, UDAT_PATTERN, language, u"UTC", -1, u"M", -1, &status);
  if (U_FAILURE(status))
    g_error("ICU has no calendar for %s: %s", language, u_errorName(status));
  guint number = name_sets->len;
  for (gsize i = 0; i < G_N_ELEMENTS(months); i++)
    add_names(words, format, months[i], (NameSet){number, RS_TIME_WORD_MONTH});
  for (gsize i = 0; i < G_N_ELEMENTS(weekdays); i++)
    add_names(words, format, weekdays[i], (NameSet){number, RS_TIME_WORD_WEEKDAY});
  udat_close(format);
}

static RsOnce names_once;

static void load_calendar_names(void) {
  name_sets = g_array_new(FALSE, FALSE, sizeof(NameSet));
  calendar_names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GKeyFile) file = open_word_file();
  g_auto(GStrv) languages = g_key_file_get_string_list(file, "calendar", "languages", NULL, NULL);
  for (char **language = languages; *language; language++)
    add_language(calendar_names, *language);
}

static gboolean look_up(GHashTable *words, const char *key, RsTimeWordKind kind, int *value) {
  const Meanings *meanings = g_hash_table_lookup(words, key);
  if (!meanings || !(meanings->kinds & 1U << kind))
    return FALSE;
  if (value)
    *value = meanings->values[kind];
  return TRUE;
}

gboolean rs_time_word_find(RsSpan word, RsTimeWordKind kind, int *value) {
  static RsOnce listed_once;
  char key[MAX_WORD];
  if (!make_key(word, key))
    return FALSE;
  rs_once(&listed_once, load_listed_words);
  if (look_up(listed_words, key, kind, value))
    return TRUE;
  if (kind != RS_TIME_WORD_MONTH && kind != RS_TIME_WORD_WEEKDAY)
    return FALSE;
  rs_once(&names_once, load_calendar_names);
  return look_up(calendar_names, key, kind, value);
}

static gboolean set_has(const NameSet *set, RsSpan word) {
  char key[MAX_WORD], other[MAX_WORD];
  for (gsize i = 0; i < G_N_ELEMENTS(set->names); i++)
    if (set->names[i] && make_key(word, key) && make_key(rs_span_of(set->names[i]), other) &&
        g_str_equal(key, other))
      return TRUE;
  return FALSE;
}

static gboolean language_has(guint language, RsSpan word) {
  for (guint i = 0; i < name_sets->len; i++) {
    const NameSet *set = &g_array_index(name_sets, NameSet, i);
    if (set->language == language && set_has(set, word))
      return TRUE;
  }
  return FALSE;
}

static const char *find_like(RsSpan name, const RsSpan *beside, RsTimeWordKind kind, int value) {
  for (guint i = 0; i < name_sets->len; i++) {
    const NameSet *set = &g_array_index(name_sets, NameSet, i);
    if (set->kind == kind && set_has(set, name) &&
        (!beside || language_has(set->language, *beside)))
      return set->names[value];
  }
  return NULL;
}

char *rs_time_word_vary(RsSpan name, RsSpan beside, RsTimeWordKind kind, int value) {
  rs_once(&names_once, load_calendar_names);
  const char *found = find_like(name, &beside, kind, value);
  if (!found)
    found = find_like(name, NULL, kind, value);
  if (!found || !g_unichar_isupper(g_utf8_get_char(name.data)))
    return found ? g_utf8_strdown(found, -1) : NULL;
  const char *second = g_utf8_next_char(name.data);
  if (second < name.data + name.length && g_unichar_isupper(g_utf8_get_char(second)))
    return g_utf8_strup(found, -1);
  g_autofree char *initial = g_utf8_strup(found, g_utf8_next_char(found) - found);
  return g_strconcat(initial, g_utf8_next_char(found), NULL);
}
