/* After a booking's key, its value holds:
 *
 *   flags, sizes          one byte each; `sizes` gives the bytes in the next two numbers
 *   row number, length    little-endian, so that reading them takes no branch
 *   file, rare flags,     varints, if the flags or `sizes` say so
 *   offsets
 *   room                  where its name stands in the row, or the name itself
 *   the row               or, if the booking is bare, its offset and length in one word
 *
 * An unchecked row has its kind for flags, its reason for a length, and no room. */
#include "booking/entry.h"

#include "reading/kinds.h"
#include "table/table.h"

#define START_BYTES RS_ENTRY_START_BYTES
/* Keeps every year from 1 to 9999 positive. */
#define START_BIAS ((gint64)1 << 38)
#define UNCHECKED_KEY '\xff'
#define MAX_NUMBERS_BYTES 64
#define USUAL_PERSON_KEY_BYTES 32
#define ROW_LENGTH_BITS 21
G_STATIC_ASSERT(RS_MAX_ROW_BYTES + 2 < 1 << ROW_LENGTH_BITS);

enum { BOOKING_FLAGS = 0x3f, HAS_OWN_ROOM = 0x40, HAS_FILE = 0x80 };
enum { RARE_FLAGS_SHIFT = 6, SIZES_HAVE_RARE_FLAGS = 0x08 };

static char *put_number(char *to, guint64 number, guint size) {
  guint64 word = GUINT64_TO_LE(number);
  memcpy(to, &word, sizeof word);
  return to + size;
}

static guint64 load_number(const char *from, guint size) {
  guint64 word;
  memcpy(&word, from, sizeof word);
  return GUINT64_FROM_LE(word) & ~0ULL >> (64 - 8 * size);
}

RS_ALWAYS_INLINE char *put_head(char *to, guint flags, guint rare_flags, const RsRow *row,
                                guint64 length) {
  guint number_size = (rs_bit_width(row->number) + 7) / 8;
  guint length_size = (rs_bit_width(length) + 7) / 8;
  *to++ = (char)(flags | (row->file ? HAS_FILE : 0));
  *to++ = (char)(number_size << 4 | (rare_flags ? SIZES_HAVE_RARE_FLAGS : 0) | length_size);
  to = put_number(put_number(to, row->number, number_size), length, length_size);
  to = row->file ? rs_put_varint(to, row->file) : to;
  return G_UNLIKELY(rare_flags) ? rs_put_varint(to, rare_flags) : to;
}

static inline const char *take_head(const RsRecord *record, guint *flags, guint *rare_flags,
                                    RsRow *row, guint64 *length) {
  const char *from = rs_record_value(record).data;
  *flags = (guint8)from[0];
  guint number_size = (guint8)from[1] >> 4;
  guint length_size = (guint8)from[1] & 7;
  gboolean has_rare_flags = from[1] & SIZES_HAVE_RARE_FLAGS;
  row->number = load_number(from + 2, number_size);
  *length = load_number(from + 2 + number_size, length_size);
  from += 2 + number_size + length_size;
  row->file = *flags & HAS_FILE ? (guint)rs_take_varint(&from) : 0;
  *rare_flags = G_UNLIKELY(has_rare_flags) ? (guint)rs_take_varint(&from) : 0;
  return from;
}

static RsSpan rest_of(const RsRecord *record, const char *from) {
  RsSpan value = rs_record_value(record);
  return (RsSpan){from, (gsize)(value.data + value.length - from)};
}

RS_ALWAYS_INLINE char *put_start(char *to, gint64 start) {
  guint64 biased = (guint64)CLAMP(start, -START_BIAS, 3 * START_BIAS - 1) + START_BIAS;
  rs_store_be64(to, biased << 8 * (7 - START_BYTES));
  return to + 1 + START_BYTES;
}

RS_ALWAYS_INLINE char *put_key(char *to, RsSpan room_key, gint64 start) {
  return put_start(rs_put_short(to, room_key), start);
}

/* People's keys are padded, and their lengths cannot be foreseen. */
RS_ALWAYS_INLINE char *put_person_key(char *to, RsSpan key, gint64 start) {
  if (G_UNLIKELY(key.length > USUAL_PERSON_KEY_BYTES))
    return put_key(to, key, start);
  memcpy(to, key.data, USUAL_PERSON_KEY_BYTES);
  return put_start(to + key.length, start);
}

char *rs_entry_put_key(char *to, RsSpan room_key, gint64 start) {
  return put_key(to, room_key, start);
}

gsize rs_entry_bound(const RsBooking *booking) {
  return booking->room_key.length + booking->room.length + booking->row.text.length +
         MAX_NUMBERS_BYTES;
}

/* All but the `text` that will follow. */
RS_ALWAYS_INLINE char *put_value(char *value, const RsBooking *booking, RsSpan text) {
  gsize room_offset = (guintptr)booking->room.data - (guintptr)text.data;
  gboolean in_row = room_offset < text.length && booking->room.length <= text.length - room_offset;
  char *to = put_head(value, (booking->flags & BOOKING_FLAGS) | (in_row ? 0 : HAS_OWN_ROOM),
                      booking->flags >> RARE_FLAGS_SHIFT, &booking->row,
                      (guint64)(booking->end - booking->start));
  if (G_UNLIKELY(booking->flags & RS_BOOKING_ZONED)) {
    to = rs_put_signed_varint(to, booking->start_offset);
    to = rs_put_signed_varint(to, booking->end_offset - booking->start_offset);
  }
  to = rs_put_varint(to, booking->room.length);
  return in_row ? rs_put_varint(to, room_offset) : rs_put_short(to, booking->room);
}

RsRecord rs_entry_put_booking(char *key, const RsBooking *booking) {
  char *value = rs_entry_put_key(key, booking->room_key, booking->start);
  char *end = rs_put_span(put_value(value, booking, booking->row.text), booking->row.text);
  return (RsRecord){key, (guint32)(value - key), (guint32)(end - value)};
}

gboolean rs_entry_add_booking(RsChunk *chunk, const RsBooking *booking, GError **error) {
  char *key = rs_chunk_reserve(chunk, rs_entry_bound(booking), error);
  if (!key)
    return FALSE;
  const RsBooking copy = *booking; /* which no store can change, so it is loaded once */
  char *value = put_key(key, copy.room_key, copy.start);
  char *end = rs_put_padded(put_value(value, &copy, copy.row.text), copy.row.text);
  rs_chunk_commit(chunk, (gsize)(value - key), (gsize)(end - value));
  return TRUE;
}

gboolean rs_entry_add_bare_booking(RsChunk *chunk, const RsBooking *booking, guint64 row_offset,
                                   GError **error) {
  char *key = rs_chunk_reserve(chunk, rs_entry_bound(booking), error);
  if (!key)
    return FALSE;
  const RsBooking copy = *booking;
  char *value = copy.flags & RS_BOOKING_PERSON ? put_person_key(key, copy.room_key, copy.start)
                                               : put_key(key, copy.room_key, copy.start);
  guint64 place = row_offset << ROW_LENGTH_BITS | copy.row.text.length;
  char *end = put_number(put_value(value, &copy, (RsSpan){0}), place, sizeof place);
  rs_chunk_commit(chunk, (gsize)(value - key), (gsize)(end - value));
  return TRUE;
}

gboolean rs_entry_add_unchecked(RsChunk *chunk, const RsUnchecked *unchecked, GError **error) {
  char *key = rs_chunk_reserve(chunk, unchecked->row.text.length + MAX_NUMBERS_BYTES, error);
  if (!key)
    return FALSE;
  *key = UNCHECKED_KEY;
  char *to = put_head(key + 1, unchecked->kind, 0, &unchecked->row, unchecked->reason);
  rs_chunk_commit(chunk, 1, (gsize)(rs_put_span(to, unchecked->row.text) - key - 1));
  return TRUE;
}

gboolean rs_entry_is_booking(const RsRecord *record) {
  return record->key_length > 1;
}

gboolean rs_entry_is_room_booking(const RsRecord *record) {
  return rs_entry_is_booking(record) && *record->key != RS_PERSON_MARK;
}

void rs_entry_get_booking(const RsRecord *record, RsBooking *booking) {
  booking->room_key = (RsSpan){record->key, record->key_length - 1 - START_BYTES};
  guint64 biased = rs_load_be64(record->key + booking->room_key.length) >> 8 * (7 - START_BYTES);
  booking->start = (gint64)biased - START_BIAS;
  guint flags = 0, rare_flags = 0;
  guint64 length = 0;
  const char *from = take_head(record, &flags, &rare_flags, &booking->row, &length);
  booking->end = booking->start + (gint64)length;
  booking->flags = (flags & BOOKING_FLAGS) | rare_flags << RARE_FLAGS_SHIFT;
  booking->start_offset = booking->end_offset = 0;
  if (flags & RS_BOOKING_ZONED) {
    booking->start_offset = (gint32)rs_take_signed_varint(&from);
    booking->end_offset = booking->start_offset + (gint32)rs_take_signed_varint(&from);
  }
  booking->room.length = rs_take_varint(&from);
  if (flags & HAS_OWN_ROOM) {
    booking->room.data = from;
    from += booking->room.length;
  } else {
    gsize room_offset = rs_take_varint(&from);
    booking->room.data = from + room_offset;
  }
  booking->row.text = rest_of(record, from);
}

void rs_entry_get_unchecked(const RsRecord *record, RsUnchecked *unchecked) {
  guint flags = 0, rare_flags = 0;
  guint64 reason = 0;
  unchecked->row.text =
      rest_of(record, take_head(record, &flags, &rare_flags, &unchecked->row, &reason));
  unchecked->kind = flags & BOOKING_FLAGS;
  unchecked->reason = (guint32)reason;
}

gboolean rs_entry_get_row(const RsRecord *record, RsRow *row) {
  if (!rs_entry_is_booking(record)) {
    RsUnchecked unchecked;
    rs_entry_get_unchecked(record, &unchecked);
    *row = unchecked.row;
    return TRUE;
  }
  if (*record->key == RS_PERSON_MARK)
    return FALSE;
  RsBooking booking;
  rs_entry_get_booking(record, &booking);
  *row = booking.row;
  return !(booking.flags & RS_BOOKING_EXTRA);
}

RsRowPlace rs_entry_get_row_place(const RsBooking *bare) {
  guint64 place = load_number(bare->row.text.data, sizeof place);
  return (RsRowPlace){place >> ROW_LENGTH_BITS, place % (1 << ROW_LENGTH_BITS)};
}
