#include "table/formats/xls/records.h"

#include "table/charset.h"
#include "table/formats/file-kind.h"
#include "table/formats/xls/compound.h"
#include "table/formats/xlsx/part.h"

#define HEAD_BYTES 4
#define CONTINUATION 0x003c
#define TEXT_IS_WIDE 0x01
#define TEXT_HAS_PHONETICS 0x04
#define TEXT_HAS_RUNS 0x08
#define RUN_BYTES 4

RsRecords *rs_records_new(const RsInput *input, RsScratch *scratch) {
  RsRecords *records = g_new0(RsRecords, 1);
  records->input = input;
  records->bytes = rs_spill_new(scratch, 2 * RS_MIB);
  records->raw = g_string_new(NULL);
  return records;
}

void rs_records_free(RsRecords *records) {
  rs_spill_free(records->bytes);
  g_clear_error(&records->failure);
  g_string_free(records->raw, TRUE);
  g_free(records);
}

void rs_records_fail(RsRecords *records) {
  if (!records->failure)
    rs_workbook_fail_as_damaged(records->input, &records->failure);
}

static gboolean read_at(RsRecords *records, guint64 offset, void *to, gsize length) {
  if (records->failure)
    return FALSE;
  if (offset + length > rs_spill_get_size(records->bytes))
    return rs_file_fail_as_cut_off(records->input, &records->failure);
  return rs_spill_read(records->bytes, offset, to, length, &records->failure);
}

gboolean rs_records_advance(RsRecords *records) {
  guint8 head[HEAD_BYTES] = {0};
  records->at = records->length = 0;
  if (!read_at(records, records->next, head, sizeof head) ||
      !read_at(records, records->next + sizeof head, records->data, rs_load_le16(head + 2)))
    return FALSE;
  records->type = rs_load_le16(head);
  records->length = rs_load_le16(head + 2);
  records->offset = records->next;
  records->next += sizeof head + records->length;
  return TRUE;
}

gboolean rs_records_is_used_up(RsRecords *records) {
  guint8 type[2] = {0};
  while (records->at == records->length)
    if (!read_at(records, records->next, type, sizeof type) || rs_load_le16(type) != CONTINUATION ||
        !rs_records_advance(records))
      return TRUE;
  return FALSE;
}

/* Takes at least a byte and at most `most`, unless the reader fails. */
static RsSpan take_some(RsRecords *records, guint64 most) {
  if (rs_records_is_used_up(records))
    rs_records_fail(records);
  RsSpan some = {(const char *)records->data + records->at,
                 MIN(most, records->length - records->at)};
  records->at += some.length;
  return some;
}

void rs_records_skip(RsRecords *records, guint64 n_bytes) {
  while (n_bytes && !records->failure)
    n_bytes -= take_some(records, n_bytes).length;
}

guint32 rs_records_take(RsRecords *records, guint n_bytes) {
  guint32 value = 0;
  for (guint i = 0; i < n_bytes; i++) {
    RsSpan byte = take_some(records, 1);
    value |= byte.length ? (guint32)(guint8)*byte.data << 8 * i : 0;
  }
  return value;
}

double rs_records_take_double(RsRecords *records) {
  guint64 bits = rs_records_take(records, 4);
  bits |= (guint64)rs_records_take(records, 4) << 32;
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static void take_bytes(RsRecords *records, gsize length, GString *utf8) {
  GString *raw = g_string_truncate(records->raw, 0);
  while (raw->len < length && !records->failure)
    rs_string_append_span(raw, take_some(records, length - raw->len));
  /* Scripts that write these records by hand name no charset, and mostly mean UTF-8. */
  const char *charset = records->charset;
  if (!charset)
    charset = g_utf8_validate_len(raw->str, raw->len, NULL) ? RS_UTF8 : RS_WESTERN;
  rs_charset_to_utf8(charset, (RsSpan){raw->str, raw->len}, utf8);
}

static void append_units(const guint8 *units, gsize n_units, GString *utf8) {
  for (gsize i = 0; i < n_units; i++) {
    gunichar letter = rs_load_le16(units + 2 * i);
    gunichar next = i + 1 < n_units ? rs_load_le16(units + 2 * i + 2) : 0;
    if (letter >> 10 == 0xd800 >> 10 && next >> 10 == 0xdc00 >> 10) {
      letter = 0x10000 + ((letter & 0x3ff) << 10) + (next & 0x3ff);
      i++;
    }
    g_string_append_unichar(utf8, letter && g_unichar_validate(letter) ? letter : 0xfffd);
  }
}

/* UTF-16, whose high bytes are left out where all are zero. Each record says anew if they are. */
static void take_units(RsRecords *records, gsize n_units, gboolean is_wide, GString *utf8) {
  GString *raw = g_string_truncate(records->raw, 0);
  while (raw->len < 2 * n_units && !records->failure) {
    if (records->at == records->length) {
      is_wide = rs_records_take(records, 1) & TEXT_IS_WIDE;
      continue;
    }
    RsSpan some = take_some(records, (2 * n_units - raw->len + !is_wide) / (is_wide ? 1 : 2));
    if (!is_wide && !raw->len && some.length == n_units && rs_is_plain_ascii(some)) {
      rs_string_append_span(utf8, some);
      return;
    }
    for (gsize i = 0; i < some.length; i++) {
      g_string_append_c(raw, some.data[i]);
      if (!is_wide)
        g_string_append_c(raw, '\0');
    }
  }
  append_units((const guint8 *)raw->str, raw->len / 2, utf8);
}

void rs_records_take_text(RsRecords *records, guint length_bytes, GString *utf8) {
  guint32 length = rs_records_take(records, length_bytes);
  g_string_truncate(utf8, 0);
  if (records->version < 8) {
    take_bytes(records, length, utf8);
    return;
  }
  if (!length && rs_records_is_used_up(records))
    return;
  guint flags = rs_records_take(records, 1);
  guint64 after = flags & TEXT_HAS_RUNS ? RUN_BYTES * rs_records_take(records, 2) : 0;
  after += flags & TEXT_HAS_PHONETICS ? rs_records_take(records, 4) : 0;
  take_units(records, length, flags & TEXT_IS_WIDE, utf8);
  rs_records_skip(records, after);
}
