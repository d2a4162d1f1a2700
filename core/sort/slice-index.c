#include "sort/slice-index.h"

#include "base/store.h"
#include "sort/radix.h"
#include "sort/sorter.h"

#define STORE_MEMORY (256 * RS_KIB)

typedef struct {
  RsPlace place;
  guint32 from, count;
} StoredPiece;

struct RsSliceIndex {
  RsScratch *scratch;
  RsStore *starts;  /* each slice's position, then its first key */
  RsStore *recipes; /* each slice's StoredPieces */
};

struct RsSorterReader {
  RsSliceIndex *index;
  RsStoreReader *starts, *recipes;
  RsBuffer frame, tails, bytes, records;
  guint64 number; /* of the slice that is held, if it has any records */
  RsSlice slice;
};

RsSliceIndex *rs_slice_index_new(RsScratch *scratch) {
  RsSliceIndex *index = g_new0(RsSliceIndex, 1);
  index->scratch = scratch;
  index->starts = rs_store_new(scratch, STORE_MEMORY);
  index->recipes = rs_store_new(scratch, STORE_MEMORY);
  return index;
}

void rs_slice_index_free(RsSliceIndex *index) {
  rs_store_free(index->starts);
  rs_store_free(index->recipes);
  g_free(index);
}

gboolean rs_slice_index_add(RsSliceIndex *index, guint64 position, const RsPiece *pieces,
                            guint n_pieces, GError **error) {
  char *to = rs_store_reserve(index->recipes, n_pieces * sizeof(StoredPiece), error);
  if (!to)
    return FALSE;
  RsSpan first_key = {0};
  for (guint i = 0; i < n_pieces; i++) {
    StoredPiece stored = {pieces[i].block->place, pieces[i].from, pieces[i].count};
    to = rs_put_span(to, (RsSpan){(const char *)&stored, sizeof stored});
    RsSpan key = rs_record_key(&pieces[i].block->records[stored.from]);
    if (i == 0 || rs_span_compare(key, first_key) < 0)
      first_key = key;
  }
  rs_store_commit(index->recipes, to);

  to = rs_store_reserve(index->starts, sizeof position + first_key.length, error);
  if (!to)
    return FALSE;
  rs_store_be64(to, position);
  rs_store_commit(index->starts, rs_put_span(to + sizeof position, first_key));
  return TRUE;
}

RsSorterReader *rs_slice_index_open_reader(RsSliceIndex *index) {
  RsSorterReader *reader = g_new0(RsSorterReader, 1);
  reader->index = index;
  reader->starts = rs_store_reader_new(index->starts);
  reader->recipes = rs_store_reader_new(index->recipes);
  return reader;
}

void rs_sorter_reader_free(RsSorterReader *reader) {
  rs_store_reader_free(reader->starts);
  rs_store_reader_free(reader->recipes);
  rs_buffer_clear(&reader->frame);
  rs_buffer_clear(&reader->tails);
  rs_buffer_clear(&reader->bytes);
  rs_buffer_clear(&reader->records);
  g_free(reader);
}

/* Copies the piece's bytes to the end of the reader's, so that its block can go at once. */
static gboolean copy_piece(RsSorterReader *reader, const StoredPiece *piece, gsize *used,
                           RsRecord *records, GError **error) {
  char *buffer = rs_buffer_ensure(&reader->frame, piece->place.size);
  const char *frame = rs_run_fetch_frame(reader->index->scratch, &piece->place, 0, buffer, error);
  g_autoptr(RsBlock) block =
      frame ? rs_block_decode(frame, &piece->place, &reader->tails, error) : NULL;
  if (!block)
    return FALSE;
  for (guint i = 0; i < piece->count; i++) {
    records[i] = block->records[piece->from + i];
    RsSpan bytes = rs_record_bytes(&records[i]);
    rs_put_span((char *)rs_buffer_ensure(&reader->bytes, *used + bytes.length) + *used, bytes);
    *used += bytes.length;
  }
  return TRUE;
}

static gboolean load_slice(RsSorterReader *reader, guint64 number, GError **error) {
  if (reader->slice.n_records && reader->number == number)
    return TRUE;
  reader->slice.n_records = 0;
  RsSpan start;
  RsSpan recipe;
  if (!rs_store_read(reader->starts, number, &start, error) ||
      !rs_store_read(reader->recipes, number, &recipe, error))
    return FALSE;
  gsize count = 0;
  gsize used = 0;
  for (gsize at = 0; at < recipe.length; at += sizeof(StoredPiece)) {
    StoredPiece piece;
    memcpy(&piece, recipe.data + at, sizeof piece);
    RsRecord *records =
        rs_buffer_ensure(&reader->records, 2 * (count + piece.count) * sizeof *records);
    if (!copy_piece(reader, &piece, &used, records + count, error))
      return FALSE;
    count += piece.count;
  }
  RsRecord *records = (gpointer)reader->records.data;
  const char *key = reader->bytes.data;
  for (gsize i = 0; i < count; i++) {
    records[i].key = key;
    key += records[i].key_length + records[i].value_length;
  }
  rs_radix_sort(records, count, records + count);
  reader->slice = (RsSlice){records + count, count, rs_load_be64(start.data)};
  reader->number = number;
  return TRUE;
}

/* Loads the last slice that starts below `key` or, with no key, at or before `position`; else the
 * first. */
static gboolean seek(RsSorterReader *reader, const RsSpan *key, guint64 position, GError **error) {
  guint64 low = 0;
  guint64 high = rs_store_get_count(reader->index->starts);
  while (high - low > 1) {
    guint64 middle = low + (high - low) / 2;
    RsSpan start;
    if (!rs_store_read(reader->starts, middle, &start, error))
      return FALSE;
    RsSpan first_key = {start.data + sizeof position, start.length - sizeof position};
    gboolean before =
        key ? rs_span_compare(first_key, *key) < 0 : rs_load_be64(start.data) <= position;
    *(before ? &low : &high) = middle;
  }
  return load_slice(reader, low, error);
}

const RsRecord *rs_sorter_read(RsSorterReader *reader, guint64 position, GError **error) {
  const RsSlice *slice = &reader->slice;
  if (position - slice->position >= slice->n_records && !seek(reader, NULL, position, error))
    return NULL;
  g_assert(position - slice->position < slice->n_records);
  return &slice->records[position - slice->position];
}

gboolean rs_sorter_find(RsSorterReader *reader, RsSpan key, guint64 *position, GError **error) {
  const RsSlice *slice = &reader->slice;
  if (rs_store_get_count(reader->index->starts) && !seek(reader, &key, 0, error))
    return FALSE;
  *position =
      slice->position + rs_records_count_below(slice->records, slice->n_records, key, FALSE);
  return TRUE;
}
