#include "sort/unique.h"

#include "base/buffer.h"

typedef struct {
  gboolean starts_with_repeat;
  RsBuffer records;
  RsSlice sifted;
} Worker;

typedef struct {
  Worker *workers;
  GString *last_key; /* of the slice before */
  RsStore *kept;
  _Atomic guint64 n_kept;
} Sieve;

typedef struct {
  const Sieve *sieve;
  RsSliceStage stage;
} Relay;

static gboolean link_slices(gpointer data, guint index, const RsSlice *slice, GError **error) {
  Sieve *sieve = data;
  if (!slice->n_records)
    return TRUE;
  sieve->workers[index].starts_with_repeat =
      slice->position && rs_span_equal(rs_record_key(slice->records),
                                       (RsSpan){sieve->last_key->str, sieve->last_key->len});
  rs_string_append_span(g_string_truncate(sieve->last_key, 0),
                        rs_record_key(&slice->records[slice->n_records - 1]));
  return TRUE;
}

static gboolean sift(gpointer data, guint index, const RsSlice *slice, GError **error) {
  Sieve *sieve = data;
  Worker *worker = &sieve->workers[index];
  const RsRecord *records = slice->records;
  RsRecord *sifted = rs_buffer_ensure(&worker->records, slice->n_records * sizeof *sifted);
  gsize count = 0;
  for (gsize i = 0; i < slice->n_records; i++) {
    rs_records_prefetch(records, slice->n_records, i);
    sifted[count] = records[i];
    count += i ? !rs_span_equal(rs_record_key(&records[i - 1]), rs_record_key(&records[i]))
               : !worker->starts_with_repeat;
  }
  worker->sifted = (RsSlice){sifted, count, slice->position};
  sieve->n_kept += count;
  return TRUE;
}

static gboolean list_kept(gpointer data, guint index, const RsSlice *slice, GError **error) {
  const Sieve *sieve = data;
  const RsSlice *sifted = &sieve->workers[index].sifted;
  for (gsize i = 0, found = 0; found < sifted->n_records; i++) {
    guint64 position = slice->position + i;
    if (slice->records[i].key != sifted->records[found].key)
      continue;
    found++;
    if (!rs_store_append(sieve->kept, &position, sizeof position, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean pass_on(gpointer data, guint index, const RsSlice *slice, GError **error) {
  const Relay *relay = data;
  return relay->stage.run(relay->stage.data, index, &relay->sieve->workers[index].sifted, error);
}

gboolean rs_merge_unique(RsSorter *sorter, const RsSliceStage *stages, guint n_stages,
                         RsStore *kept, guint64 *n_kept, RsProgress *progress, GError **error) {
  g_assert(n_stages <= RS_UNIQUE_MAX_STAGES);
  guint threads = rs_sorter_get_plan(sorter)->threads;
  g_autofree Worker *workers = g_new0(Worker, threads);
  g_autoptr(GString) last_key = g_string_new(NULL);
  Sieve sieve = {workers, last_key, kept};

  RsSliceStage all[RS_UNIQUE_MAX_STAGES + 3] = {{link_slices, &sieve, TRUE}, {sift, &sieve, FALSE}};
  Relay relays[RS_UNIQUE_MAX_STAGES];
  guint count = 2;
  if (kept)
    all[count++] = (RsSliceStage){list_kept, &sieve, TRUE};
  for (guint i = 0; i < n_stages; i++) {
    relays[i] = (Relay){&sieve, stages[i]};
    all[count++] = (RsSliceStage){pass_on, &relays[i], stages[i].in_order};
  }
  gboolean merged = rs_sorter_merge(sorter, all, count, progress, error);
  for (guint i = 0; i < threads; i++)
    rs_buffer_clear(&workers[i].records);
  *n_kept = sieve.n_kept;
  return merged;
}
