#include "order/keys/letters.h"

#include "base/platform/platform.h"
#include "order/keys/key-bytes.h"
#include "table/values/natural.h"

/* Latin, Greek and Cyrillic are folded from a table, which is ten times as quick as asking ICU. */
#define TABLE_END 0x530
#define MAX_FOLDED 7
#define NOT_IN_TABLE 0xFF
/* Two bytes of UTF-8, after a place in four. */
#define ACCENT_BYTES 6

typedef struct {
  char bytes[MAX_FOLDED];
  guint8 length;
} Folded;

static Folded folded_characters[TABLE_END];

/* Letters whose stroke or join Unicode does not take for an accent. */
static const struct {
  gunichar character;
  char plain[3];
} variants[] = {{u'æ', "ae"}, {u'ð', "d"}, {u'ø', "o"}, {u'þ', "th"}, {u'đ', "d"}, {u'ħ', "h"},
                {u'ı', "i"},  {u'ł', "l"}, {u'ŋ', "n"}, {u'œ', "oe"}, {u'ŧ', "t"}};

static inline gboolean is_accent(gunichar character) {
  return character >= 0x300 && character < 0x370;
}

/* A mark that stands by itself may change places with others, so it is left to ICU. */
static void fill_table(void) {
  for (gunichar character = 0x80; character < TABLE_END; character++) {
    char utf8[6];
    Folded *folded = &folded_characters[character];
    gsize length = rs_natural_fold((RsSpan){utf8, (gsize)g_unichar_to_utf8(character, utf8)},
                                   folded->bytes, MAX_FOLDED);
    folded->length = length > MAX_FOLDED || g_unichar_ismark(character) ? NOT_IN_TABLE : length;
  }
}

/* 0 unless a character of two bytes starts here. */
static inline gunichar read_pair(const guint8 *at, const guint8 *end) {
  gboolean is_pair = (at[0] & 0xE0) == 0xC0 && at + 1 < end && (at[1] & 0xC0) == 0x80;
  return is_pair ? (at[0] & 0x1FU) << 6 | (at[1] & 0x3FU) : 0;
}

static gboolean fold_by_table(GString *text, RsSpan utf8) {
  static RsOnce once;
  rs_once(&once, fill_table);
  guint8 *to = rs_key_reserve(text, utf8.length * (MAX_FOLDED + 1) / 2);
  for (const guint8 *at = (const guint8 *)utf8.data, *end = at + utf8.length; at < end; at++) {
    if (*at < 0x80) {
      *to++ = *at | ((guint)*at - 'A' < 26 ? 0x20 : 0);
      continue;
    }
    gunichar character = read_pair(at++, end);
    if (character < 0x80 || character >= TABLE_END ||
        folded_characters[character].length == NOT_IN_TABLE)
      return FALSE;
    memcpy(to, &folded_characters[character], sizeof(Folded));
    to += folded_characters[character].length;
  }
  rs_key_commit(text, to);
  return TRUE;
}

static void fold(GString *text, RsSpan utf8) {
  text->len = 0;
  if (fold_by_table(text, utf8))
    return;
  gsize room = text->allocated_len;
  gsize length = rs_natural_fold(utf8, text->str, room);
  if (length > room)
    rs_natural_fold(utf8, (char *)rs_key_reserve(text, length), length);
  text->len = length;
}

static inline const char *find_variant(gunichar character) {
  for (gsize i = 0; character <= u'ŧ' && i < G_N_ELEMENTS(variants); i++)
    if (variants[i].character == character)
      return variants[i].plain;
  return NULL;
}

/* The later an accent stands, the earlier its word sorts: coté, then côte. */
static void add_accent(GString *accents, gsize place, const guint8 *pair) {
  guint8 *to = rs_key_reserve(accents, ACCENT_BYTES);
  for (int shift = 21; shift >= 0; shift -= 7)
    *to++ = (guint8)(~place >> shift) | 0x80;
  memcpy(to, pair, 2);
  accents->len += ACCENT_BYTES;
}

void rs_letters_split(RsLetters *letters, RsSpan utf8) {
  fold(letters->folded, utf8);
  letters->plain->len = letters->accents->len = 0;
  guint8 *start = rs_key_reserve(letters->plain, letters->folded->len), *to = start;
  const guint8 *at = (const guint8 *)letters->folded->str, *end = at + letters->folded->len;
  /* Places leave out blanks, since a natural key collapses them. */
  gsize n_blanks = 0;
  while (at < end) {
    gunichar character = *at < 0x80 ? 0 : read_pair(at, end);
    const char *variant = character ? find_variant(character) : NULL;
    if (!variant && !(is_accent(character) && to > start && to[-1] > '9')) {
      n_blanks += *at <= ' ';
      *to++ = *at++;
      continue;
    }
    if (variant)
      to = (guint8 *)rs_put_span((char *)to, rs_span_of(variant));
    add_accent(letters->accents, (gsize)(to - start) - n_blanks, at);
    at += 2;
  }
  rs_key_commit(letters->plain, to);
}

void rs_letters_init(RsLetters *letters) {
  *letters = (RsLetters){g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
}

void rs_letters_clear(RsLetters *letters) {
  g_string_free(letters->plain, TRUE);
  g_string_free(letters->accents, TRUE);
  g_string_free(letters->folded, TRUE);
}
