#include "order/keys/field.h"

#include "order/keys/key-bytes.h"
#include "order/keys/number-key.h"
#include "order/keys/text-key.h"
#include "table/values/natural.h"

static inline RsSpan trim(RsSpan text) {
  gboolean is_trim = text.length && (guint8)(text.data[0] - '!') < 0x7F - '!' &&
                     (guint8)(text.data[text.length - 1] - '!') < 0x7F - '!';
  return G_LIKELY(is_trim) ? text : rs_natural_trim(text);
}

static gboolean append_number(const RsField *field, RsSpan text, guint64 row, GString *key,
                              RsTally *tally) {
  RsNumber number;
  if (!rs_number_parse(text, field->decimal, &number)) {
    if (field->is_guess)
      rs_tally_cell(tally, text, row);
    return FALSE;
  }
  rs_tally_number(tally, &number, text, row);
  rs_number_key_append(key, &number);
  return TRUE;
}

static gboolean append_date(const RsField *field, RsSpan text, guint64 row, GString *key,
                            RsTally *tally) {
  RsInstant instant;
  RsMoment *moment = &instant.moment;
  gboolean was_read = rs_instant_parse(text, field->date_order, &instant);
  rs_tally_date_style(tally, moment, was_read, text, row);
  if (was_read && !(moment->flags & RS_MOMENT_BARE_NUMBER))
    tally->dates++;
  else if (field->is_guess)
    rs_tally_cell(tally, text, row);
  if (!was_read)
    return FALSE;
  if (field->zone &&
      (moment->flags & (RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_OFFSET)) == RS_MOMENT_HAS_DATE)
    moment->offset = rs_zone_get_offset(field->zone, (gint64)moment->day * RS_DAY + moment->second);
  rs_instant_key_append(key, &instant);
  return TRUE;
}

static void append_natural(const RsField *field, const RsFieldCell *cell, RsSpan text, GString *key,
                           RsTally *tally, RsLetters *letters) {
  if (rs_text_is_plain_words(text)) {
    if (field->is_guess)
      rs_tally_words(tally, text);
    rs_plain_words_key_append(key, text);
    return;
  }
  if (field->is_guess)
    rs_tally_cell(tally, text, cell->row);
  rs_natural_text_key_append(key, text, cell->is_ascii, letters);
}

/* Appends nothing for an empty cell, and returns FALSE for one that cannot be read. */
static inline gboolean append_value(const RsField *field, const RsFieldCell *cell, GString *key,
                                    RsTally *tally, RsLetters *letters) {
  if (field->type == RS_KEY_BYTES) {
    if (cell->bytes.length)
      rs_bytes_key_append(key, cell->bytes);
    return TRUE;
  }
  if (G_UNLIKELY(!cell->utf8.data))
    return FALSE;
  RsSpan text = trim(cell->utf8);
  if (!text.length)
    return TRUE;
  if (field->type == RS_KEY_NUMBER)
    return append_number(field, text, cell->row, key, tally);
  if (field->type == RS_KEY_DATE)
    return append_date(field, text, cell->row, key, tally);
  if (field->type == RS_KEY_TEXT)
    rs_text_key_append(key, text, cell->is_ascii, letters);
  else
    append_natural(field, cell, text, key, tally, letters);
  return TRUE;
}

void rs_field_append_key(const RsField *field, const RsFieldCell *cell, GString *key,
                         RsTally *tally, RsLetters *letters) {
  gsize start = key->len;
  if (G_UNLIKELY(!append_value(field, cell, key, tally, letters))) {
    if (!tally->unreadable++)
      rs_example_set(&tally->first_unreadable, cell->utf8.data ? cell->utf8 : cell->bytes,
                     cell->row);
    rs_key_append_byte(key, RS_KEY_UNREADABLE);
    rs_bytes_key_append(key, cell->bytes);
  } else if (key->len == start) {
    rs_key_append_byte(key, RS_KEY_EMPTY);
  } else if (field->descending) {
    rs_key_invert((guint8 *)key->str + start, (guint8 *)key->str + key->len);
  }
}
