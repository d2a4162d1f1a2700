#include "plain-text.h"

char *rs_plain_line(const char *text, guint max_chars) {
  GString *line = g_string_new(NULL);
  for (guint count = 0; *text && count < max_chars; count++, text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    gboolean blank = g_unichar_iscntrl(character) || g_unichar_isspace(character);
    g_string_append_unichar(line, blank ? ' ' : character);
  }
  if (*text)
    g_string_append(line, "…");
  return g_string_free(line, FALSE);
}
