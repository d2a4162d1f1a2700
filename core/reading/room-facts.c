#include "reading/room-facts.h"

#include "reading/vocabulary.h"
#include "reading/words.h"
#include "table/values/natural.h"
#include "table/values/number.h"

#include <xxhash.h>

static gboolean is_one_of(char byte, const char *marks) {
  return byte && strchr(marks, byte);
}

static gboolean has_feature(const RsFit *fit, guint32 feature) {
  for (guint i = 0; i < fit->n_features; i++)
    if (fit->features[i] == feature)
      return TRUE;
  return FALSE;
}

static gboolean lacks_feature(const RsFit *room, guint32 feature) {
  return room->knows_features && room->n_features < RS_MAX_FEATURES && !has_feature(room, feature);
}

guint rs_fit_test(const RsFit *room, const RsFit *wanted) {
  guint misfits = RS_FITS;
  if (room->site && wanted->site && room->site != wanted->site)
    misfits |= RS_MISFIT_SITE;
  if (room->type && wanted->type && room->type != wanted->type)
    misfits |= RS_MISFIT_TYPE;
  if (room->seats && room->seats < wanted->seats)
    misfits |= RS_MISFIT_SEATS;
  for (guint i = 0; i < wanted->n_features; i++)
    if (lacks_feature(room, wanted->features[i]))
      return misfits | RS_MISFIT_FEATURES;
  return misfits;
}

gboolean rs_cell_says_nothing(RsSpan utf8) {
  utf8 = rs_natural_trim(utf8);
  return rs_vocabulary_is_blank(utf8) ||
         (!g_ascii_isdigit(*utf8.data) && rs_vocabulary_cell_is_about(utf8, RS_ABOUT_NOTHING));
}

guint64 rs_fit_hash_name(RsSpan utf8) {
  if (rs_cell_says_nothing(utf8))
    return 0;
  g_autoptr(GString) key = g_string_new(NULL);
  rs_natural_key_append(key, utf8);
  return XXH3_64bits(key->str, key->len) | 1;
}

/* Takes the next feature off the list, and returns its hash; 0 if it names none. "White board" is
 * "Whiteboard". */
static guint32 take_feature(RsSpan *list, RsSpan *name) {
  gsize length = 0;
  while (length < list->length && !is_one_of(list->data[length], ";,|\n"))
    length++;
  *name = rs_natural_trim((RsSpan){list->data, length});
  length += length < list->length;
  *list = (RsSpan){list->data + length, list->length - length};
  if (rs_cell_says_nothing(*name))
    return 0;
  RsWords words;
  rs_split_words(*name, &words);
  RsSpan letters = rs_join_words(&words, 0, words.n_words);
  return MAX(XXH32(letters.data, letters.length, 0), 1);
}

void rs_fit_add_features(RsFit *fit, RsSpan utf8) {
  for (RsSpan name; utf8.length && fit->n_features < RS_MAX_FEATURES;) {
    guint32 feature = take_feature(&utf8, &name);
    if (!feature || has_feature(fit, feature))
      continue;
    guint at = fit->n_features++;
    for (; at && fit->features[at - 1] > feature; at--)
      fit->features[at] = fit->features[at - 1];
    fit->features[at] = feature;
  }
}

char *rs_fit_list_lacking(const RsFit *room, RsSpan utf8) {
  GString *names = g_string_new(NULL);
  for (RsSpan name; utf8.length;) {
    guint32 feature = take_feature(&utf8, &name);
    if (feature && lacks_feature(room, feature))
      rs_string_append_span(g_string_append(names, names->len ? ", " : ""), name);
  }
  return g_string_free(names, FALSE);
}

static gsize count_digits(const char *at, const char *end) {
  const char *from = at;
  while (at < end && g_ascii_isdigit(*at))
    at++;
  return (gsize)(at - from);
}

static gboolean parse_plain_count(RsSpan utf8, guint most, guint *count) {
  const char *at = utf8.data, *end = at + utf8.length;
  guint64 value = 0;
  gsize n_digits = count_digits(at, end);
  if (!n_digits)
    return FALSE;
  for (;; at++) {
    for (; n_digits && value <= most; n_digits--)
      value = value * 10 + (guint)(*at++ - '0');
    if (value > most || at == end || !is_one_of(*at, ",.' ") || count_digits(at + 1, end) != 3)
      break;
    n_digits = 3;
  }
  if (end - at > 1 && (*at == '.' || *at == ',') && at[1] == '0')
    for (at++; at < end && *at == '0';)
      at++;
  /* A word may follow, but no second number; and "1O" is a slip. */
  gboolean is_plain =
      at == end || *at == ' ' || (end - at > 2 && g_ascii_isalpha(at[0]) && g_ascii_isalpha(at[1]));
  for (; is_plain && at < end; at++)
    is_plain = !g_ascii_isdigit(*at);
  *count = (guint)MIN(value, most);
  return is_plain && value <= most;
}

gboolean rs_count_parse(RsSpan utf8, guint most, guint *count) {
  utf8 = rs_natural_trim(utf8);
  if (parse_plain_count(utf8, most, count))
    return TRUE;
  /* As a spreadsheet may have formatted it. */
  RsNumber number;
  if (!rs_number_parse(utf8, RS_DECIMAL_UNKNOWN, &number) || number.negative ||
      number.flags & RS_NUMBER_CODE || number.exponent < (gint32)number.n_digits)
    return FALSE;
  guint64 value = 0;
  for (guint i = 0; i < (guint)number.exponent && value <= most; i++)
    value = value * 10 + (i < number.n_digits ? number.digits[i] : 0);
  *count = (guint)MIN(value, most);
  return value <= most;
}
