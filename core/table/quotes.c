#include "table/quotes.h"

gboolean rs_span_has_line_end(RsSpan text) {
  return memchr(text.data, '\n', text.length) || memchr(text.data, '\r', text.length);
}

static const char *find_boundary(const char *at, const char *end, char separator) {
  while (at < end && *at != separator && !rs_is_line_end(*at))
    at++;
  return at;
}

static const char *find_closing_quote(const char *at, const char *end) {
  while ((at = memchr(at, '"', (gsize)(end - at))) && at + 1 < end && at[1] == '"')
    at += 2;
  return at;
}

static RsSpan between(const char *start, const char *end) {
  return (RsSpan){start, (gsize)(end - start)};
}

RsCellExtent rs_cell_measure(const char *start, const char *end, char separator) {
  const char *opening = start;
  while (opening < end && *opening == ' ' && separator != ' ')
    opening++;
  if (opening == end || *opening != '"') {
    const char *boundary = find_boundary(start, end, separator);
    return (RsCellExtent){RS_CELL_TEXT, between(start, boundary), boundary};
  }
  const char *closing = find_closing_quote(opening + 1, end);
  if (!closing)
    return (RsCellExtent){RS_CELL_UNCLOSED, between(start, end), end};

  const char *boundary = find_boundary(closing + 1, end, separator);
  const char *after = closing + 1;
  while (after < boundary && *after == ' ')
    after++;
  if (after == boundary)
    return (RsCellExtent){RS_CELL_QUOTED, between(opening + 1, closing), boundary};

  RsSpan whole = between(start, boundary);
  return (RsCellExtent){rs_span_has_line_end(whole) ? RS_CELL_STRAY : RS_CELL_TEXT, whole,
                        boundary};
}
