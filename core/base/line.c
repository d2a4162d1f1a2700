#include "base/line.h"

#include <glib/gi18n-lib.h>

static gboolean breaks_line(gunichar character) {
  GUnicodeType type = g_unichar_type(character);
  return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
         type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

char *rs_line_of(RsSpan utf8, guint max_characters) {
  GString *line = g_string_new(NULL);
  gsize at = 0;
  for (guint n = 0; at < utf8.length && n < max_characters; n++) {
    gunichar character = g_utf8_get_char(utf8.data + at);
    g_string_append_unichar(line, breaks_line(character) ? ' ' : character);
    at = (gsize)(g_utf8_next_char(utf8.data + at) - utf8.data);
  }
  if (at < utf8.length)
    g_string_append(line, "…");
  return g_string_free(line, FALSE);
}

char *rs_line_of_row_number(guint64 number) {
  g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, number);
  /* Translators: the number that a spreadsheet shows for a row. */
  return g_strdup_printf(_("Row %s"), digits);
}
