#include "table/values/cell-error.h"

#include "table/values/natural.h"

#define MAX_ERROR_BYTES 40

/* "Not available" is the one error that most languages end with no mark. */
static const char *const unmarked[] = {
    "N/A",          "NV",  "N/D",    "N/B",      "N/V", "N.D.",    "I/T",        "ND",
    "Н/Д",          "YOK", "SAKNAS", "HIÁNYZIK", "Δ/Υ", "PUUTTUU", "NEDOSTUPNÝ", "NENÍ_K_DISPOZICI",
    "GETTING_DATA",
};

/* Capitals, as in DIV/0, ¡REF or ССЫЛКА. */
static gboolean is_error_word(const char *word) {
  guint n_letters = 0;
  for (const char *at = word; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_isupper(character))
      n_letters++;
    else if (!g_utf8_strchr("/._0¡¿", -1, character))
      return FALSE;
  }
  return n_letters >= 3;
}

/* LibreOffice's own, such as Err:502. */
static gboolean is_numbered_error(const char *text) {
  const char *colon = strchr(text, ':');
  return (g_str_has_prefix(text, "Err:5") || g_str_has_prefix(text, "Fehler:5")) &&
         strspn(colon + 1, "0123456789") == 3 && !colon[4];
}

gboolean rs_cell_is_error(RsSpan utf8) {
  RsSpan cell = rs_natural_trim(utf8);
  if (cell.length < 3 || cell.length > MAX_ERROR_BYTES ||
      (cell.data[0] != '#' && !g_ascii_isdigit(cell.data[cell.length - 1])))
    return FALSE;
  char text[MAX_ERROR_BYTES + 1];
  *rs_put_span(text, cell) = '\0';
  if (text[0] != '#')
    return is_numbered_error(text);
  if (!g_utf8_validate_len(text, cell.length, NULL))
    return FALSE;

  char *word = text + 1, *last = text + cell.length - 1;
  gboolean is_marked = *last == '!' || *last == '?';
  if (is_marked)
    *last = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS(unmarked); i++)
    if (g_str_equal(word, unmarked[i]))
      return TRUE;
  return is_marked && is_error_word(word);
}
