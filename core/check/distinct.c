/* A series' conflicts come close together, so a small table of recent digests drops nearly all
 * repeats. While it has never had to forget one its count is exact; after that, a sort settles it.
 */
#include "check/distinct.h"

#include "base/store.h"
#include "reading/twins.h"
#include "sort/stream.h"

/* In a conflict of more rows, the further ones count each time that they come. */
#define MAX_ROWS_REMEMBERED 65536
#define N_RECENT 8192
#define N_PROBES 8
#define STORE_MEMORY (256 * RS_KIB)

static guint64 mix(guint64 bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

static gboolean remember(RsRowSet *set, guint64 id) {
  for (guint i = 0; i < set->n_rows; i++)
    if (set->rows[i] == id)
      return FALSE;
  if (set->n_rows < G_N_ELEMENTS(set->rows)) {
    set->rows[set->n_rows++] = id;
    return TRUE;
  }
  if (!set->more_rows)
    set->more_rows = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  if (g_hash_table_contains(set->more_rows, &id))
    return FALSE;
  if (g_hash_table_size(set->more_rows) < MAX_ROWS_REMEMBERED)
    g_hash_table_add(set->more_rows, g_memdup2(&id, sizeof id));
  return TRUE;
}

G_GNUC_NO_INLINE void rs_row_set_add(RsRowSet *set, const RsRow *row) {
  guint64 id = rs_row_get_id(row);
  if (remember(set, id))
    set->sum += mix(id + 1);
}

G_GNUC_NO_INLINE guint64 rs_row_set_take_digest(RsRowSet *set, guint kind) {
  set->sum += kind * 0x9E3779B97F4A7C15;
  guint64 digest = set->is_unique ? RS_NEVER_REPEATS : MAX(set->sum, 1);
  rs_row_set_clear(set);
  return digest;
}

void rs_row_set_clear(RsRowSet *set) {
  g_clear_pointer(&set->more_rows, g_hash_table_unref);
  set->sum = set->n_rows = 0;
  set->is_unique = FALSE;
}

/* A digest, then its tag. */
#define KEY_BYTES (sizeof(guint64) + 1)

struct RsDistinct {
  RsScratch *scratch;
  guint64 counts[RS_DISTINCT_TAGS];
  /* Made for the first digest that may repeat. */
  char (*recent)[KEY_BYTES];
  RsStore *keys;
  gboolean has_forgotten;
};

RsDistinct *rs_distinct_new(RsScratch *scratch) {
  RsDistinct *distinct = g_new0(RsDistinct, 1);
  distinct->scratch = scratch;
  return distinct;
}

void rs_distinct_free(RsDistinct *distinct) {
  g_clear_pointer(&distinct->keys, rs_store_discard);
  g_free(distinct->recent);
  g_free(distinct);
}

/* Notes the key, and tells whether it was there already. */
static gboolean is_recent(RsDistinct *distinct, guint64 digest, const char *key) {
  for (guint i = 0; i < N_PROBES; i++) {
    char *place = distinct->recent[(digest + i) % N_RECENT];
    if (memcmp(place, key, KEY_BYTES) == 0)
      return TRUE;
    if (rs_load_be64(place) == RS_NEVER_REPEATS) {
      memcpy(place, key, KEY_BYTES);
      return FALSE;
    }
  }
  distinct->has_forgotten = TRUE;
  memcpy(distinct->recent[(digest + (digest >> 32) % N_PROBES) % N_RECENT], key, KEY_BYTES);
  return FALSE;
}

G_GNUC_NO_INLINE gboolean rs_distinct_add(RsDistinct *distinct, guint64 digest, guint8 tag,
                                          GError **error) {
  if (digest == RS_NEVER_REPEATS) {
    distinct->counts[tag]++;
    return TRUE;
  }
  if (!distinct->keys) {
    distinct->recent = g_malloc0_n(N_RECENT, KEY_BYTES);
    distinct->keys = rs_store_new(distinct->scratch, STORE_MEMORY);
  }
  char key[KEY_BYTES];
  rs_store_be64(key, digest);
  key[KEY_BYTES - 1] = (char)tag;
  if (is_recent(distinct, digest, key))
    return TRUE;
  distinct->counts[tag]++;
  return rs_store_append(distinct->keys, key, KEY_BYTES, error);
}

gboolean rs_distinct_finish(RsDistinct *distinct, const RsTuning *tuning, GError **error) {
  if (!distinct->has_forgotten)
    return TRUE;
  guint64 count = rs_store_get_count(distinct->keys);
  RsPlan plan = rs_plan_make(tuning, count, count * KEY_BYTES);
  g_autoptr(RsSortStream) stream = rs_sort_stream_new(&plan, distinct->scratch, NULL);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(distinct->keys);
  for (guint64 i = 0; i < count; i++) {
    RsSpan key;
    if (!rs_store_read(reader, i, &key, error) ||
        !rs_sort_stream_push(stream, key, (RsSpan){key.data, 0}, error))
      return FALSE;
  }
  if (!rs_sort_stream_finish(stream, error))
    return FALSE;
  char last[KEY_BYTES] = {0};
  for (const RsRecord *record = NULL; rs_sort_stream_pull(stream, &record, error);) {
    if (!record)
      return TRUE;
    distinct->counts[(guint8)last[KEY_BYTES - 1]] -= memcmp(last, record->key, KEY_BYTES) == 0;
    memcpy(last, record->key, KEY_BYTES);
  }
  return FALSE;
}

guint64 rs_distinct_count(const RsDistinct *distinct, guint8 tag) {
  return distinct->counts[tag];
}
