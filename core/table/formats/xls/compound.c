/* See Microsoft's [MS-CFB]. libgsf reads the format too, but it prints warnings of its own about a
 * damaged file, and does not tell one that is cut off. */
#include "table/formats/xls/compound.h"

#include "table/formats/file-kind.h"
#include "table/formats/xlsx/part.h"

#define HEADER_BYTES 512
#define SECTOR_SHIFT_AT 30
#define N_TABLE_SECTORS_AT 44
#define DIRECTORY_AT 48
#define SMALL_TABLE_AT 60
#define MORE_TABLE_SECTORS_AT 68
#define TABLE_SECTORS_AT 76
#define MAX_SECTOR_BYTES 4096
#define SMALL_SECTOR_BYTES 64
/* A shorter stream lies in small sectors, within the root's. */
#define LARGE_STREAM_BYTES 4096

#define ENTRY_BYTES 128
#define ENTRY_LEFT_AT 68
#define ENTRY_RIGHT_AT 72
#define ENTRY_CHILD_AT 76
#define ENTRY_START_AT 116
#define ENTRY_SIZE_AT 120
#define MAX_ENTRIES 4096

#define FIRST_SPECIAL 0xfffffffa
#define COPIED_BYTES (64 * RS_KIB)

typedef struct {
  const RsInput *input;
  RsProgress *progress;
  gsize sector_bytes;
  GArray *table; /* for each sector, the next */
} Compound;

typedef struct {
  guint32 start, size;
  gboolean is_found;
} Stream;

static gboolean read_at(const RsInput *input, guint64 offset, void *to, gsize length,
                        GError **error) {
  gssize got = rs_input_read(input, offset, to, length, error);
  return got == (gssize)length || (got >= 0 && rs_file_fail_as_cut_off(input, error));
}

static guint64 locate(const Compound *file, guint32 sector) {
  return ((guint64)sector + 1) * file->sector_bytes;
}

static gboolean append_links(const Compound *file, guint32 sector, GArray *table, GError **error) {
  guint8 bytes[MAX_SECTOR_BYTES] = {0};
  /* Some writers do not fill the file's last sector. */
  gssize got = rs_input_read(file->input, locate(file, sector), bytes, file->sector_bytes, error);
  for (gssize at = 0; at + 4 <= got; at += 4)
    g_array_append_vals(table, &(guint32){rs_load_le32(bytes + at)}, 1);
  return got > 0 || (got == 0 && rs_file_fail_as_cut_off(file->input, error));
}

/* The header lists the table's first sectors, and a chain of its own lists the others. */
static gboolean read_table(Compound *file, const guint8 *header, GError **error) {
  guint8 more[MAX_SECTOR_BYTES];
  const guint8 *at = header + TABLE_SECTORS_AT, *end = header + HEADER_BYTES;
  guint32 next = rs_load_le32(header + MORE_TABLE_SECTORS_AT);
  guint64 n_sectors = rs_input_get_size(file->input) / file->sector_bytes;
  for (guint32 left = rs_load_le32(header + N_TABLE_SECTORS_AT);
       left && file->table->len < n_sectors; left--, at += 4) {
    if (at == end) {
      if (!read_at(file->input, locate(file, next), more, file->sector_bytes, error))
        return FALSE;
      at = more;
      end = more + file->sector_bytes - 4;
      next = rs_load_le32(end);
    }
    if (!append_links(file, rs_load_le32(at), file->table, error))
      return FALSE;
  }
  return TRUE;
}

static GArray *list_chain(const Compound *file, const GArray *table, guint32 start,
                          GError **error) {
  g_autoptr(GArray) chain = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 at = start; at < FIRST_SPECIAL; at = g_array_index(table, guint32, at)) {
    if (at >= table->len || chain->len == table->len) {
      if (locate(file, at) >= rs_input_get_size(file->input))
        rs_file_fail_as_cut_off(file->input, error);
      else
        rs_workbook_fail_as_damaged(file->input, error);
      return NULL;
    }
    g_array_append_val(chain, at);
  }
  return g_steal_pointer(&chain);
}

/* The bytes lie within one sector. */
static gboolean read_in_chain(const Compound *file, const GArray *chain, guint64 offset, void *to,
                              gsize length, GError **error) {
  if (offset / file->sector_bytes >= chain->len)
    return rs_workbook_fail_as_damaged(file->input, error);
  guint32 sector = g_array_index(chain, guint32, offset / file->sector_bytes);
  return read_at(file->input, locate(file, sector) + offset % file->sector_bytes, to, length,
                 error);
}

static gboolean is_named(const guint8 *entry, const char *name) {
  for (gsize i = 0; i <= strlen(name); i++)
    if (entry[2 * i + 1] || g_ascii_tolower((char)entry[2 * i]) != name[i])
      return FALSE;
  return TRUE;
}

static Stream get_stream(const guint8 *entry) {
  return (Stream){rs_load_le32(entry + ENTRY_START_AT), rs_load_le32(entry + ENTRY_SIZE_AT), TRUE};
}

/* Only the root's own streams count: a workbook further down is one that is pasted in. */
static gboolean find_streams(const Compound *file, const GArray *directory, Stream *root,
                             Stream *workbook, GError **error) {
  guint8 entry[ENTRY_BYTES] = {0};
  if (!read_in_chain(file, directory, 0, entry, ENTRY_BYTES, error))
    return FALSE;
  *root = get_stream(entry);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_array_append_vals(queue, &(guint32){rs_load_le32(entry + ENTRY_CHILD_AT)}, 1);
  for (guint i = 0; i < MIN(queue->len, MAX_ENTRIES); i++) {
    guint64 index = g_array_index(queue, guint32, i);
    if (index >= FIRST_SPECIAL)
      continue;
    if (!read_in_chain(file, directory, index * ENTRY_BYTES, entry, ENTRY_BYTES, error))
      return FALSE;
    if (is_named(entry, "encryptedpackage"))
      return rs_file_kind_refuse(rs_input_get_name(file->input), RS_KIND_LOCKED, error);
    if (is_named(entry, "workbook") || (is_named(entry, "book") && !workbook->is_found))
      *workbook = get_stream(entry);
    guint32 sides[] = {rs_load_le32(entry + ENTRY_LEFT_AT), rs_load_le32(entry + ENTRY_RIGHT_AT)};
    g_array_append_vals(queue, sides, G_N_ELEMENTS(sides));
  }
  return workbook->is_found ||
         rs_file_kind_refuse(rs_input_get_name(file->input), RS_KIND_OTHER_OFFICE, error);
}

static gboolean copy_range(const Compound *file, guint64 offset, guint64 length, RsSpill *to,
                           GError **error) {
  g_autofree char *piece = g_malloc(MIN(length, COPIED_BYTES));
  for (gsize count; length; offset += count, length -= count) {
    count = MIN(length, COPIED_BYTES);
    if (!rs_progress_check(file->progress, error) ||
        !read_at(file->input, offset, piece, count, error) ||
        !rs_spill_append(to, piece, count, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean copy_large(const Compound *file, Stream stream, RsSpill *to, GError **error) {
  g_autoptr(GArray) chain = list_chain(file, file->table, stream.start, error);
  if (!chain)
    return FALSE;
  const guint32 *sectors = (const guint32 *)chain->data;
  guint64 left = stream.size;
  for (guint first = 0, end; left && first < chain->len; first = end) {
    for (end = first + 1; end < chain->len && sectors[end] == sectors[end - 1] + 1;)
      end++;
    guint64 length = MIN(left, (guint64)(end - first) * file->sector_bytes);
    if (!copy_range(file, locate(file, sectors[first]), length, to, error))
      return FALSE;
    left -= length;
  }
  return TRUE;
}

static gboolean copy_small(const Compound *file, const guint8 *header, Stream root, Stream stream,
                           RsSpill *to, GError **error) {
  g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) table_sectors =
      list_chain(file, file->table, rs_load_le32(header + SMALL_TABLE_AT), error);
  if (!table_sectors)
    return FALSE;
  for (guint i = 0; i < MIN(table_sectors->len, MAX_ENTRIES / 8); i++)
    if (!append_links(file, g_array_index(table_sectors, guint32, i), table, error))
      return FALSE;
  g_autoptr(GArray) holder = list_chain(file, file->table, root.start, error);
  g_autoptr(GArray) chain = holder ? list_chain(file, table, stream.start, error) : NULL;
  for (gsize i = 0; chain && i < chain->len && i * SMALL_SECTOR_BYTES < stream.size; i++) {
    char bytes[SMALL_SECTOR_BYTES];
    gsize length = MIN(sizeof bytes, stream.size - i * sizeof bytes);
    guint64 offset = (guint64)g_array_index(chain, guint32, i) * sizeof bytes;
    if (!read_in_chain(file, holder, offset, bytes, length, error) ||
        !rs_spill_append(to, bytes, length, error))
      return FALSE;
  }
  return chain != NULL;
}

gboolean rs_compound_unwrap(const RsInput *input, RsSpill *records, RsProgress *progress,
                            GError **error) {
  guint8 header[HEADER_BYTES];
  g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(guint32));
  Compound file = {input, progress, .table = table};
  if (!read_at(input, 0, header, strlen(RS_COMPOUND_SIGNATURE), error))
    return FALSE;
  if (memcmp(header, RS_COMPOUND_SIGNATURE, strlen(RS_COMPOUND_SIGNATURE)) != 0)
    return copy_range(&file, 0, rs_input_get_size(input), records, error);
  if (!read_at(input, 0, header, sizeof header, error))
    return FALSE;
  guint shift = rs_load_le16(header + SECTOR_SHIFT_AT);
  if (shift != 9 && shift != 12)
    return rs_workbook_fail_as_damaged(input, error);
  file.sector_bytes = (gsize)1 << shift;
  if (!read_table(&file, header, error))
    return FALSE;
  g_autoptr(GArray) directory =
      list_chain(&file, table, rs_load_le32(header + DIRECTORY_AT), error);
  Stream root = {0}, workbook = {0};
  if (!directory || !find_streams(&file, directory, &root, &workbook, error))
    return FALSE;
  return workbook.size < LARGE_STREAM_BYTES
             ? copy_small(&file, header, root, workbook, records, error)
             : copy_large(&file, workbook, records, error);
}
