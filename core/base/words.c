#include "base/words.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>
#include <string.h>

char *rs_words_count(guint64 count) {
  g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, count);
  const struct lconv *locale = localeconv();
  const char *separator = locale->thousands_sep;
  /* The C locale has no separator, and ten million is hard to read without one. */
  if (!*separator && strcmp(locale->decimal_point, ".") == 0)
    separator = ",";
  GString *text = g_string_new(digits);
  for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
    g_string_insert(text, at, separator);
  return g_string_free(text, FALSE);
}

char *rs_words_counted(const char *format, guint64 count) {
  g_autofree char *number = rs_words_count(count);
  GString *text = g_string_new(format);
  g_string_replace(text, "%s", number, 1);
  return g_string_free(text, FALSE);
}

char *rs_words_seconds(double seconds) {
  if (seconds < 0.095)
    return g_strdup_printf(_("%.2f seconds"), MAX(seconds, 0.01));
  if (seconds < 9.95)
    return g_strdup_printf(_("%.1f seconds"), seconds);
  guint64 whole = (guint64)llround(seconds);
  if (whole < 120)
    return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s second", "%s seconds", whole), whole);
  guint64 minutes = (whole + 30) / 60;
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s minute", "%s minutes", minutes),
                          minutes);
}
