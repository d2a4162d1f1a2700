#include "order/keys/date-key.h"

#include "order/keys/key-bytes.h"

#define MAX_BYTES 128
/* Before the year 1, by more than any offset. */
#define DAY_OF_TIMES (-719170)
#define KEY_BYTES 5

/* The mark in 9:00:30.25, or NULL. */
static const char *find_fraction(RsSpan cell) {
  const char *colon = cell.length <= MAX_BYTES ? memchr(cell.data, ':', cell.length) : NULL;
  if (!colon || cell.data + cell.length - colon < 8 || colon[3] != ':')
    return NULL;
  return (colon[6] == '.' || colon[6] == ',') && g_ascii_isdigit(colon[7]) ? colon + 6 : NULL;
}

static gboolean parse_moment(RsSpan cell, RsDateOrder order, RsMoment *moment) {
  RsMomentStatus status = rs_moment_parse_date(cell, order, moment);
  if (G_LIKELY(status == RS_MOMENT_OK))
    return TRUE;
  RsMoment time;
  if (status != RS_MOMENT_UNREADABLE || rs_moment_parse_time(cell, &time) != RS_MOMENT_OK ||
      time.flags & RS_MOMENT_HAS_DATE)
    return FALSE;
  *moment = time;
  moment->day = DAY_OF_TIMES;
  return TRUE;
}

/* A booking is rounded to the second, but lines of a log that are closer still have an order. */
gboolean rs_instant_parse(RsSpan cell, RsDateOrder order, RsInstant *instant) {
  const char *mark = find_fraction(cell);
  instant->fraction = (RsSpan){0};
  if (G_LIKELY(!mark))
    return parse_moment(cell, order, &instant->moment);

  const char *end = cell.data + cell.length, *after = mark + 1;
  for (; after < end && g_ascii_isdigit(*after); after++)
    if (*after != '0')
      instant->fraction = (RsSpan){mark + 1, (gsize)(after - mark)};
  char whole[MAX_BYTES];
  char *to = rs_put_span(whole, (RsSpan){cell.data, (gsize)(mark - cell.data)});
  to = rs_put_span(to, (RsSpan){after, (gsize)(end - after)});
  return parse_moment((RsSpan){whole, (gsize)(to - whole)}, order, &instant->moment);
}

/* The lowest bit says whether a fraction follows. */
void rs_instant_key_append(GString *key, const RsInstant *instant) {
  const RsMoment *moment = &instant->moment;
  RsSpan fraction = instant->fraction;
  gint64 seconds = (gint64)(moment->day - DAY_OF_TIMES + 1) * RS_DAY + moment->second;
  guint64 value = (guint64)(seconds - moment->offset) * 2 + (fraction.length > 0);
  guint8 *to = rs_key_reserve(key, KEY_BYTES + fraction.length);
  rs_store_be64((char *)to, (value << 8 * (8 - KEY_BYTES)) + ((guint64)RS_KEY_LOWEST << 56));
  to += KEY_BYTES;
  if (fraction.length) {
    guint8 digits[MAX_BYTES];
    for (gsize i = 0; i < fraction.length; i++)
      digits[i] = (guint8)(fraction.data[i] - '0');
    to = rs_key_put_digits(to, digits, fraction.length);
  }
  rs_key_commit(key, to);
}
