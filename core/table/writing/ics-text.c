#include "table/writing/ics-text.h"

#define MAX_LINE_BYTES 75

void rs_ics_append_line(GString *text, RsSpan line) {
  for (gsize most = MAX_LINE_BYTES; line.length > most; most = MAX_LINE_BYTES - 1) {
    gsize length = most;
    while (length > most - 3 && (line.data[length] & 0xC0) == 0x80)
      length--;
    g_string_append(g_string_append_len(text, line.data, (gssize)length), "\r\n ");
    line = (RsSpan){line.data + length, line.length - length};
  }
  rs_string_append_span(text, line);
  g_string_append(text, "\r\n");
}

void rs_ics_append_printf(GString *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  rs_ics_append_line(text, rs_span_of(line));
}

/* Each of `specials` is written as its counterpart in `codes`, after `escape`. No value may hold a
 * control character. */
static void put_escaped(GString *line, RsSpan utf8, char escape, const char *specials,
                        const char *codes) {
  for (const char *at = utf8.data, *end = at + utf8.length; at < end; at++) {
    if (*at == '\r' && at + 1 < end && at[1] == '\n')
      continue;
    const char *special = *at ? strchr(specials, *at) : NULL;
    if (special)
      g_string_append_c(g_string_append_c(line, escape), codes[special - specials]);
    else
      g_string_append_c(line, g_ascii_iscntrl(*at) && *at != '\t' ? ' ' : *at);
  }
}

void rs_ics_put_text(GString *line, RsSpan utf8) {
  put_escaped(line, utf8, '\\', "\\;,\n\r", "\\;,nn");
}

/* The carets are those of RFC 6868. */
void rs_ics_put_parameter(GString *line, const char *name, RsSpan utf8) {
  g_string_append_printf(line, ";%s=", name);
  gsize start = line->len;
  put_escaped(line, utf8, '^', "^\"\n\r", "^'nn");
  if (strpbrk(line->str + start, ";:,"))
    g_string_append_c(g_string_insert_c(line, (gssize)start, '"'), '"');
}

void rs_ics_append_text(GString *text, const char *name, RsSpan utf8) {
  g_autoptr(GString) line = g_string_append_c(g_string_new(name), ':');
  rs_ics_put_text(line, utf8);
  rs_ics_append_line(text, (RsSpan){line->str, line->len});
}

void rs_ics_append_time(GString *text, const char *name, gint64 seconds, RsIcsTimeForm form) {
  g_autoptr(GString) line =
      g_string_append(g_string_new(name), form == RS_ICS_DATE ? ";VALUE=DATE:" : ":");
  rs_ics_put_time(line, seconds, form);
  rs_ics_append_line(text, (RsSpan){line->str, line->len});
}
