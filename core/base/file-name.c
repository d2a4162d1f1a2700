#include "base/file-name.h"

#include <string.h>

/* Well within Windows' 260 characters for a whole path. */
#define MAX_STEM_BYTES 100

struct RsFileNames {
  GHashTable *taken; /* from a folded name to the last number that was put after it */
};

RsFileNames *rs_file_names_new(void) {
  RsFileNames *names = g_new(RsFileNames, 1);
  names->taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return names;
}

void rs_file_names_free(RsFileNames *names) {
  g_hash_table_unref(names->taken);
  g_free(names);
}

/* Windows takes these for devices, whatever follows a dot. */
static gboolean is_device(const char *stem) {
  return g_regex_match_simple("^(con|prn|aux|nul|conin\\$|conout\\$|(com|lpt)[0-9¹²³]) *(\\.|$)",
                              stem, G_REGEX_CASELESS, 0);
}

static char *make_stem(const char *text) {
  GString *stem = g_string_new(NULL);
  for (const char *at = text; *at && stem->len < MAX_STEM_BYTES; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    gboolean is_barred =
        !g_unichar_isprint(letter) || (letter < 0x80 && strchr("<>:\"/\\|?*", *at));
    /* A dot in front hides a file, and a dash makes it an option. */
    if (stem->len || !(is_barred || letter == ' ' || letter == '.' || letter == '-'))
      g_string_append_unichar(stem, is_barred ? '-' : letter);
  }
  while (stem->len && strchr(". ", stem->str[stem->len - 1]))
    g_string_truncate(stem, stem->len - 1);
  if (!stem->len || is_device(stem->str))
    g_string_prepend_c(stem, '_');
  return g_string_free(stem, FALSE);
}

static char *fold(const char *name) {
  g_autofree char *folded = g_utf8_casefold(name, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_NFD);
}

char *rs_file_names_take(RsFileNames *names, const char *text, const char *extension) {
  g_autofree char *stem = make_stem(text);
  char *name = g_strconcat(stem, extension, NULL);
  char *plain = fold(name), *key = g_strdup(plain);
  guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(names->taken, plain)), 1);
  while (g_hash_table_contains(names->taken, key)) {
    g_free(name);
    g_free(key);
    name = g_strdup_printf("%s (%u)%s", stem, ++number, extension);
    key = fold(name);
  }
  g_hash_table_insert(names->taken, key, NULL);
  g_hash_table_insert(names->taken, plain, GUINT_TO_POINTER(number));
  return name;
}

char *rs_file_name_drop_download_mark(const char *name) {
  g_auto(GStrv) parts = g_regex_split_simple(
      "[ _-]*(?:\\(\\d+\\)|(?<!\\d)20\\d\\d[._-]?[01]\\d[._-]?[0-3]\\d(?!\\d))", name, 0, 0);
  return g_strchug(g_strjoinv("", parts));
}
