#include "table/formats/zip-directory.h"

#include "base/buffer.h"
#include "table/formats/xlsx/part.h"

#define MAX_DIRECTORY_BYTES RS_MIB

static guint64 get(const char *from, guint n_bytes) {
  guint64 value = 0;
  memcpy(&value, from, n_bytes);
  return GUINT64_FROM_LE(value);
}

gboolean rs_zip_read_at(const RsInput *input, guint64 offset, char *to, gsize length,
                        GError **error) {
  guint64 size = rs_input_get_size(input);
  if (offset <= size && length <= size - offset)
    return rs_input_read(input, offset, to, length, error) >= 0;
  rs_workbook_fail_as_damaged(input, error);
  return FALSE;
}

static gboolean find_directory(const RsInput *input, guint64 *offset, guint64 *size,
                               GError **error) {
  gsize length =
      MIN(rs_input_get_size(input), RS_ZIP_LOCATOR_BYTES + RS_ZIP_END_BYTES + G_MAXUINT16);
  g_autofree char *tail = g_malloc(length);
  if (!rs_zip_read_at(input, rs_input_get_size(input) - length, tail, length, error))
    return FALSE;
  gssize at = (gssize)length - RS_ZIP_END_BYTES;
  while (at >= RS_ZIP_LOCATOR_BYTES && get(tail + at, 4) != RS_ZIP_END_MARK)
    at--;
  if (at < RS_ZIP_LOCATOR_BYTES)
    return rs_workbook_fail_as_damaged(input, error);
  *size = get(tail + at + 12, 4);
  *offset = get(tail + at + 16, 4);
  const char *locator = tail + at - RS_ZIP_LOCATOR_BYTES;
  if (get(locator, 4) == RS_ZIP_LOCATOR_MARK) {
    char end[RS_ZIP_WIDE_END_BYTES];
    if (!rs_zip_read_at(input, get(locator + 8, 8), end, sizeof end, error))
      return FALSE;
    *size = get(end + 40, 8);
    *offset = get(end + 48, 8);
  }
  return (*size && *size <= MAX_DIRECTORY_BYTES) || rs_workbook_fail_as_damaged(input, error);
}

/* The numbers that do not fit their places stand among the extra fields. */
static void read_wide_numbers(RsZipEntry *entry, const char *at, const char *end) {
  while (end - at >= 4 && get(at, 2) != RS_ZIP_WIDE_FIELD)
    at += MIN(4 + (gssize)get(at + 2, 2), end - at);
  guint64 *numbers[] = {&entry->size, &entry->packed_size, &entry->offset};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    if (*numbers[i] == G_MAXUINT32 && end - at >= 4 + 8) {
      *numbers[i] = get(at + 4, 8);
      at += 8;
    }
}

static void clear_entry(gpointer entry) {
  g_free(((RsZipEntry *)entry)->name);
}

GArray *rs_zip_list(const RsInput *input, GError **error) {
  guint64 offset = 0, size = 0, unclaimed = rs_input_get_size(input);
  if (!find_directory(input, &offset, &size, error))
    return NULL;
  g_auto(RsBuffer) directory = {0};
  if (!rs_zip_read_at(input, offset, rs_buffer_ensure(&directory, size), size, error))
    return NULL;
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(RsZipEntry));
  g_array_set_clear_func(entries, clear_entry);
  const char *at = directory.data, *end = at + size;
  while (end - at >= RS_ZIP_ENTRY_BYTES && get(at, 4) == RS_ZIP_ENTRY_MARK) {
    gsize name_length = get(at + 28, 2), extra_length = get(at + 30, 2);
    gsize length = RS_ZIP_ENTRY_BYTES + name_length + extra_length + get(at + 32, 2);
    if (length > (gsize)(end - at))
      break;
    RsZipEntry entry = {NULL,
                        get(at + 8, 2),
                        get(at + 10, 2),
                        get(at + 12, 4),
                        get(at + 16, 4),
                        get(at + 24, 4),
                        get(at + 20, 4),
                        get(at + 42, 4)};
    const char *extra = at + RS_ZIP_ENTRY_BYTES + name_length;
    read_wide_numbers(&entry, extra, extra + extra_length);
    /* Parts that share their bytes would make a copy of any size. */
    if (entry.packed_size > unclaimed)
      break;
    unclaimed -= entry.packed_size;
    entry.name = g_strdelimit(g_strndup(at + RS_ZIP_ENTRY_BYTES, name_length), "\\", '/');
    g_array_append_val(entries, entry);
    at += length;
  }
  if (at == end)
    return g_steal_pointer(&entries);
  rs_workbook_fail_as_damaged(input, error);
  return NULL;
}

gboolean rs_zip_find_data(const RsInput *input, const RsZipEntry *entry, guint64 *offset,
                          GError **error) {
  char header[RS_ZIP_HEADER_BYTES];
  if (!rs_zip_read_at(input, entry->offset, header, RS_ZIP_HEADER_BYTES, error))
    return FALSE;
  *offset = entry->offset + RS_ZIP_HEADER_BYTES + get(header + 26, 2) + get(header + 28, 2);
  return get(header, 4) == RS_ZIP_HEADER_MARK || rs_workbook_fail_as_damaged(input, error);
}
