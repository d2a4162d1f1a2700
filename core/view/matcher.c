/* Text is folded into a buffer and then searched, both sixteen bytes at a time. The vectors are the
 * compiler's own, which every x86-64 and ARM64 processor has. */
#include "view/matcher.h"

#include "base/buffer.h"

#define N_REMEMBERED 1024
#define MAX_FOLDED_BYTES 11
/* The most that folding lengthens a text: two bytes may become MAX_FOLDED_BYTES. */
#define MAX_GROWTH 6

typedef gint8 Vector __attribute__((vector_size(16)));

typedef struct {
  gunichar character;
  guint8 length;
  char bytes[MAX_FOLDED_BYTES];
} Folded;

struct RsMatcher {
  GPtrArray *sources;
  gboolean rooms_are_composed;
  GString *needle;
  GString *quoted_needle; /* as it stands in a quoted cell; NULL if that is the same */
  GString *converted;
  RsBuffer folded;
  Folded remembered[N_REMEMBERED];
};

static Vector load(const char *from) {
  Vector vector;
  memcpy(&vector, from, sizeof vector);
  return vector;
}

/* The first lane that is set, or 16. */
static guint first_set(Vector mask) {
  guint64 halves[2];
  memcpy(halves, &mask, sizeof halves);
  if (halves[0])
    return (guint)__builtin_ctzll(GUINT64_FROM_LE(halves[0])) / 8;
  return halves[1] ? 8 + (guint)__builtin_ctzll(GUINT64_FROM_LE(halves[1])) / 8 : 16;
}

static gboolean is_accent(gunichar character) {
  return character >= 0x300 && character <= 0x36f;
}

static void fold_character(Folded *folded, gunichar character) {
  char utf8[6];
  int length = g_unichar_to_utf8(character, utf8);
  g_autofree char *plain = g_utf8_normalize(utf8, length, G_NORMALIZE_NFKD);
  g_autofree char *lower = g_utf8_casefold(plain, -1);
  g_autoptr(GString) kept = g_string_new(NULL);
  for (const char *at = lower; *at; at = g_utf8_next_char(at))
    if (!is_accent(g_utf8_get_char(at)))
      g_string_append_unichar(kept, g_utf8_get_char(at));
  RsSpan bytes = kept->len <= MAX_FOLDED_BYTES ? (RsSpan){kept->str, kept->len}
                                               : (RsSpan){utf8, (gsize)length};
  *folded = (Folded){character, (guint8)bytes.length};
  rs_put_span(folded->bytes, bytes);
}

/* Folds the character beyond ASCII at `*from`, and moves past it. */
static char *put_folded(RsMatcher *matcher, char *to, const char **from, const char *end) {
  gunichar character = g_utf8_get_char_validated(*from, end - *from);
  if (character > 0x10ffff) {
    *to = *(*from)++;
    return to + 1;
  }
  Folded *folded = &matcher->remembered[character % N_REMEMBERED];
  if (folded->character != character)
    fold_character(folded, character);
  memcpy(to, folded->bytes, MAX_FOLDED_BYTES);
  *from = g_utf8_next_char(*from);
  return to + folded->length;
}

/* `text` is padded, and so is what comes back. */
static RsSpan fold(RsMatcher *matcher, RsSpan text) {
  char *to = rs_buffer_ensure(&matcher->folded, text.length * MAX_GROWTH);
  const char *end = text.data + text.length;
  for (const char *from = text.data; from < end;) {
    Vector bytes = load(from);
    Vector lower = bytes | ((bytes >= 'A') & (bytes <= 'Z') & 0x20);
    memcpy(to, &lower, sizeof lower);
    gsize ascii = MIN(first_set(bytes < 0), (gsize)(end - from));
    from += ascii;
    to += ascii;
    while (from < end && (guint8)*from >= 0x80)
      to = put_folded(matcher, to, &from, end);
  }
  return (RsSpan){matcher->folded.data, (gsize)(to - matcher->folded.data)};
}

/* Compares in full only where both the first and the last byte fit. */
static gboolean holds(RsSpan text, const GString *needle) {
  if (needle->len == 0)
    return TRUE;
  gint8 first = (gint8)needle->str[0];
  gint8 last = (gint8)needle->str[needle->len - 1];
  for (gsize at = 0; at + needle->len <= text.length;) {
    const char *here = text.data + at;
    guint lane = first_set((load(here) == first) & (load(here + needle->len - 1) == last));
    at += lane;
    if (lane == sizeof(Vector))
      continue;
    if (at + needle->len <= text.length && memcmp(text.data + at, needle->str, needle->len) == 0)
      return TRUE;
    at++;
  }
  return FALSE;
}

static RsSpan fold_unpadded(RsMatcher *matcher, RsSpan utf8) {
  rs_string_append_span(g_string_truncate(matcher->converted, 0), utf8);
  return fold(matcher, rs_string_pad(matcher->converted));
}

static gboolean rooms_are_composed(const RsResult *result) {
  const RsRules *rules = rs_result_get_rules(result);
  const RsSource *first = g_ptr_array_index(rs_result_get_sources(result), 0);
  RsRole roles[RS_N_PLACE_ROLES];
  return rs_source_list_place_roles(first, roles) > 1 || rs_rules_list(rules, "contains")[0];
}

RsMatcher *rs_matcher_new(const RsResult *result, const char *text) {
  RsMatcher *matcher = g_new0(RsMatcher, 1);
  matcher->sources = rs_result_get_sources(result);
  matcher->rooms_are_composed = rooms_are_composed(result);
  matcher->converted = g_string_new(NULL);
  matcher->needle = g_string_new(NULL);
  rs_string_append_span(matcher->needle, fold_unpadded(matcher, rs_span_of(text)));
  if (strchr(matcher->needle->str, '"')) {
    matcher->quoted_needle = g_string_new(matcher->needle->str);
    g_string_replace(matcher->quoted_needle, "\"", "\"\"", 0);
  }
  return matcher;
}

void rs_matcher_free(RsMatcher *matcher) {
  if (matcher->quoted_needle)
    g_string_free(matcher->quoted_needle, TRUE);
  g_string_free(matcher->needle, TRUE);
  g_string_free(matcher->converted, TRUE);
  rs_buffer_clear(&matcher->folded);
  g_free(matcher);
}

gboolean rs_matcher_finds_in_text(RsMatcher *matcher, RsSpan utf8) {
  return holds(fold_unpadded(matcher, utf8), matcher->needle);
}

gboolean rs_matcher_finds_in_row(RsMatcher *matcher, const RsRow *row) {
  const RsTable *table = rs_source_get_table(g_ptr_array_index(matcher->sources, row->file));
  RsSpan text = row->text;
  if (!rs_table_is_utf8(table)) {
    rs_table_to_utf8(table, text, g_string_truncate(matcher->converted, 0));
    text = rs_string_pad(matcher->converted);
  }
  text = fold(matcher, text);
  return holds(text, matcher->needle) ||
         (matcher->quoted_needle && holds(text, matcher->quoted_needle));
}

gboolean rs_matcher_finds_in_booking(RsMatcher *matcher, const RsBooking *booking) {
  return rs_matcher_finds_in_row(matcher, &booking->row) ||
         (matcher->rooms_are_composed && rs_matcher_finds_in_text(matcher, booking->room));
}
