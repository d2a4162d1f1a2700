#include "table/formats/xlsx/number-label.h"

#include "table/values/moment.h"
#include "table/values/natural.h"
#include "table/values/number-affixes.h"

/* Stand for a digit of the whole part, and for all the decimals. XML can hold neither. */
#define DIGIT "\x01"
#define DECIMALS "\x02"
#define MAX_LABEL_BYTES 64

typedef struct {
  GString *text; /* the literal text and the marks */
  guint n_zeros;
  gboolean has_decimals, is_amount;
} Pattern;

static void add_placeholder(Pattern *pattern, char placeholder) {
  if (pattern->has_decimals)
    return;
  g_string_append(pattern->text, DIGIT);
  pattern->n_zeros += placeholder == '0';
}

static Pattern read_pattern(const char *code) {
  Pattern pattern = {g_string_new(NULL)};
  for (const char *at = code; *at && *at != ';'; at += *at != '\0') {
    if (*at == '"') {
      gsize length = strcspn(at + 1, "\"");
      g_string_append_len(pattern.text, at + 1, (gssize)length);
      at += 1 + length;
    } else if (*at == '[') {
      at += strcspn(at, "]");
    } else if (strchr("\\_*", *at) && at[1]) {
      const char *next = g_utf8_next_char(at + 1);
      g_string_append_len(pattern.text, at + 1, *at == '\\' ? next - at - 1 : 0);
      at = next - 1;
    } else if (strchr("0#?", *at)) {
      add_placeholder(&pattern, *at);
    } else if (g_ascii_strncasecmp(at, "general", strlen("general")) == 0) {
      add_placeholder(&pattern, '#');
      at += strlen("general") - 1;
    } else if (*at == '.' && !pattern.has_decimals) {
      g_string_append(pattern.text, DECIMALS);
      pattern.has_decimals = TRUE;
    } else if (strchr(",%/@", *at) || (strchr("eE", *at) && (at[1] == '+' || at[1] == '-'))) {
      pattern.is_amount = TRUE;
    } else {
      g_string_append_c(pattern.text, *at);
    }
  }
  return pattern;
}

static gboolean has_letter_or_digit(const char *text) {
  for (; *text; text = g_utf8_next_char(text))
    if (g_unichar_isalnum(g_utf8_get_char(text)))
      return TRUE;
  return FALSE;
}

static gboolean is_currency(const char *word, gboolean has_decimals) {
  static const char *const short_names[] = {"R",  "Rs",  "Rs.", "Rp",  "RM", "DM",  "Fr", "Ft",
                                            "Kr", "Kr.", "Ksh", "KSh", "S/", "S/.", "TL", NULL};
  RsAffixes affixes = {0};
  const char *end = word + strlen(word);
  if (rs_affixes_take(&affixes, word, end, RS_AFTER_DIGITS) == end)
    return TRUE;
  gboolean is_code = end - word == 3 && strspn(word, G_CSET_A_2_Z) == 3;
  return has_decimals && (is_code || g_strv_contains(short_names, word));
}

static gboolean is_unit(const char *word) {
  static const char *const units[] = {
      "m",     "g",     "h",        "l",    "t",  "s",  "x",   "k",   "KG",  "Kg",  "Km",  "KB",
      "MB",    "GB",    "TB",       "Hz",   "°C", "°F", "PCS", "Pcs", "Pax", "PAX", "Stk", "Stk.",
      "Stück", "Pers.", "Personen", "Euro", "円", "元", "원",  "人",  "名",  "個",  "件",  NULL};
  gboolean is_small_word =
      g_unichar_islower(g_utf8_get_char(word)) && *g_utf8_next_char(word) != '\0';
  return is_small_word || *word == '/' || g_strv_contains(units, word) ||
         (word[1] && rs_duration_find_unit(word));
}

static gboolean tells_apart(const Pattern *pattern, RsSpan affix, gboolean follows) {
  g_autofree char *word = rs_span_dup(rs_natural_trim(affix));
  if (!has_letter_or_digit(word) || is_currency(word, pattern->has_decimals))
    return FALSE;
  if (!follows)
    return !pattern->has_decimals || !(g_str_has_suffix(word, ":") || is_unit(word));
  /* Quantities are not padded to three digits. */
  if (pattern->n_zeros >= 3 && !pattern->has_decimals)
    return TRUE;
  return !is_unit(word) &&
         (!pattern->has_decimals || g_unichar_isalpha(g_utf8_get_char(affix.data)));
}

const char *rs_number_label_parse(const char *code) {
  /* A very long one was cut short, perhaps within a character. */
  if (!g_utf8_validate(code, -1, NULL))
    return NULL;
  Pattern pattern = read_pattern(code);
  g_autoptr(GString) text = pattern.text;
  gsize first = strcspn(text->str, DIGIT), end = text->len;
  if (pattern.is_amount || first == text->len || text->len > MAX_LABEL_BYTES)
    return NULL;
  while (!strchr(DIGIT DECIMALS, text->str[end - 1]))
    end--;
  /* Some write the mark between thousands as text. */
  g_autofree char *middle = g_strndup(text->str + first, end - first);
  if (g_regex_match_simple("^" DIGIT "+([ '.,\\x{a0}\\x{202f}’]" DIGIT "{3})+" DECIMALS "?$",
                           middle, 0, 0) &&
      pattern.n_zeros <= 3)
    return NULL;
  if (!tells_apart(&pattern, (RsSpan){text->str + end, text->len - end}, TRUE))
    g_string_truncate(text, end);
  if (!tells_apart(&pattern, (RsSpan){text->str, first}, FALSE))
    g_string_erase(text, 0, (gssize)first);
  return text->str[strspn(text->str, DIGIT DECIMALS)] ? g_intern_string(text->str) : NULL;
}

void rs_number_label_apply(const char *label, const char *number, GString *text) {
  if (*number == '-')
    g_string_append_c(text, *number++);
  const char *decimals = number + strcspn(number, ".");
  gsize n_marks = 0;
  for (const char *at = label; *at; at++)
    n_marks += *at == *DIGIT;
  for (const char *at = label; *at; at++) {
    if (*at != *DIGIT && *at != *DECIMALS)
      g_string_append_c(text, *at);
    if (*at != *DIGIT)
      continue;
    /* Digits fill the marks from the right, and the first mark takes those that are left. */
    n_marks--;
    while ((gsize)(decimals - number) > n_marks)
      g_string_append_c(text, *number++);
    if (!n_marks)
      g_string_append(text, decimals);
  }
}
