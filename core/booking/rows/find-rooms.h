/* Looks up the rooms of the row in hand. Most names end in a number, and all that share the stem
 * before it share one entry, so that a million rooms cost no more than ten. */
#pragma once

#include "booking/rows/parser-private.h"
#include "table/masks.h"
#include "table/values/natural.h"

/* Counts the digits at the end of padded text, up to eight, and reads them. */
RS_ALWAYS_INLINE guint rs_read_last_digits(RsSpan text, guint *value) {
  const guint64 zeros = 0x3030303030303030;
  gsize length = MIN(text.length, 8);
  /* In two steps, since a shift by 64 is undefined. */
  guint64 word = rs_memo_load(text.data + text.length - length)
                     << (32 - 4 * length) << (32 - 4 * length) ^
                 zeros;
  guint64 others = (((word & 0x7f7f7f7f7f7f7f7f) + 0x7676767676767676) | word) & 0x8080808080808080;
  if (!others)
    return 8;
  guint n_digits = (guint)__builtin_clzll(others) / 8;
  word &= ~(G_MAXUINT64 >> 8 * n_digits);
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  *value = (guint)(word * 10000 + (word >> 32));
  return n_digits;
}

/* Makes a stem's room that of this number. */
RS_ALWAYS_INLINE const RsRoomList *rs_stem_add_number(RsStem *stem, RsSpan digits, guint value) {
  RsRoomList *list = rs_stem_get_list(stem);
  RsListedRoom *room = list->rooms;
  rs_natural_put_short_number((char *)list + room->key_at + room->key_length -
                                  RS_NATURAL_SHORT_NUMBER_BYTES,
                              value, (guint)digits.length);
  room->name_length = stem->name_length + (guint32)digits.length;
  if (!room->is_in_cell)
    memcpy((char *)list + room->name_at + stem->name_length, digits.data, 8);
  return list;
}

/* The list lasts until the next call. */
RS_ALWAYS_INLINE const RsRoomList *rs_parser_find_rooms(RsRowParser *parser) {
  RsSpan spelling = G_UNLIKELY(parser->n_spelt) ? rs_parser_spell_with_building(parser)
                                                : rs_parser_get_cell(parser, RS_ROLE_ROOM);
  guint value = 0, n_digits = rs_read_last_digits(spelling, &value);
  if (n_digits >= 1 && n_digits <= RS_NATURAL_SHORT_DIGITS) {
    RsSpan key = {spelling.data, spelling.length - n_digits};
    RsSpan digits = {key.data + key.length, n_digits};
    RsStem *stem = rs_memo_find(&parser->stems, key, rs_memo_hash(key));
    if (G_UNLIKELY(!stem))
      return rs_parser_learn_stem(parser, key, digits, value);
    if (G_LIKELY(stem->takes_numbers))
      return rs_stem_add_number(stem, digits, value);
  }
  const RsRoomList *rooms = rs_memo_find(&parser->rooms, spelling, rs_memo_hash(spelling));
  return G_LIKELY(rooms) ? rooms : rs_parser_learn_rooms(parser, spelling);
}
