#include "sort/sorter.h"

#include "base/platform/platform.h"
#include "sort/chunk-private.h"
#include "sort/round.h"

struct RsSorter {
  RsPlan plan;
  RsRunSpace space;
  RsChunk **chunks; /* one for each worker, made when it first needs one */
  RsStore *runs;
  RsBlockLimits limits;
  RsSorterStats stats;

  RsLock merge_lock;
  RsMergeShape shape;
  RsSliceIndex *_Atomic index; /* set once a final merge has run to its end */
};

RsSorter *rs_sorter_new(const RsPlan *plan, RsScratch *scratch) {
  RsSorter *sorter = g_new0(RsSorter, 1);
  sorter->plan = *plan;
  rs_run_space_init(&sorter->space, scratch, plan);
  sorter->chunks = g_new0(RsChunk *, plan->threads);
  sorter->runs = rs_run_list_new(scratch);
  rs_lock_init(&sorter->merge_lock);
  return sorter;
}

static void free_chunks(RsSorter *sorter) {
  for (guint i = 0; i < sorter->plan.threads; i++)
    g_clear_pointer(&sorter->chunks[i], rs_chunk_free);
}

void rs_sorter_free(RsSorter *sorter) {
  free_chunks(sorter);
  g_free(sorter->chunks);
  if (sorter->index)
    rs_slice_index_free(sorter->index);
  rs_store_free(sorter->runs);
  rs_run_space_clear(&sorter->space);
  rs_lock_clear(&sorter->merge_lock);
  g_free(sorter);
}

void rs_sorter_drop_runs(RsSorter *sorter) {
  RsStoreReader *list = rs_store_reader_new(sorter->runs);
  RsRun run;
  for (guint64 i = 0; i < rs_store_get_count(sorter->runs); i++)
    if (rs_store_read_into(list, i, &run, sizeof run, NULL))
      rs_run_release(&run, sorter->space.scratch);
  rs_store_reader_free(list);
  rs_run_space_drop_memory(&sorter->space);
}

void rs_sorter_discard(RsSorter *sorter) {
  rs_sorter_drop_runs(sorter);
  rs_sorter_free(sorter);
}

const RsPlan *rs_sorter_get_plan(const RsSorter *sorter) {
  return &sorter->plan;
}

RsSorterStats rs_sorter_get_stats(const RsSorter *sorter) {
  return sorter->stats;
}

RsChunk *rs_sorter_get_chunk(RsSorter *sorter, guint worker) {
  if (!sorter->chunks[worker])
    sorter->chunks[worker] = rs_chunk_new(&sorter->plan, &sorter->space);
  return sorter->chunks[worker];
}

static gboolean flush_chunk(gpointer data, guint worker, GError **error) {
  return rs_chunk_flush(rs_sorter_get_chunk(data, worker), error);
}

static gboolean list_runs(gpointer data, guint worker, GError **error) {
  RsSorter *sorter = data;
  return rs_chunk_hand_over(sorter->chunks[worker], sorter->runs, &sorter->stats.records,
                            &sorter->limits, error);
}

gboolean rs_sorter_fill(RsSorter *sorter, RsTakeFunc take, RsStageFunc fill, gpointer data,
                        RsProgress *progress, GError **error) {
  const RsStage stages[] = {
      {fill, data, FALSE}, {flush_chunk, sorter, FALSE}, {list_runs, sorter, TRUE}};
  guint skipped = fill ? 0 : 1;
  return rs_pipeline_run(sorter->plan.threads, take, data, stages + skipped,
                         G_N_ELEMENTS(stages) - skipped, progress, error);
}

gboolean rs_sorter_finish(RsSorter *sorter, RsProgress *progress, GError **error) {
  free_chunks(sorter);
  rs_memory_trim();
  sorter->shape = rs_plan_shape_merge(&sorter->plan, sorter->limits);
  sorter->stats.runs = rs_store_get_count(sorter->runs);
  sorter->stats.fan_in = sorter->shape.fan_in;
  sorter->stats.merge_rounds = 1;
  RsMerge merge = {.scratch = sorter->space.scratch, .shape = sorter->shape, .progress = progress};
  while (rs_store_get_count(sorter->runs) > sorter->shape.fan_in) {
    RsStore *shorter = rs_round_run(&merge, sorter->runs, sorter->stats.merge_rounds++, error);
    if (!shorter)
      return FALSE;
    rs_store_free(sorter->runs);
    sorter->runs = shorter;
  }
  return TRUE;
}

gboolean rs_sorter_merge(RsSorter *sorter, const RsSliceStage *stages, guint n_stages,
                         RsProgress *progress, GError **error) {
  RS_LOCKED(&sorter->merge_lock);
  g_autoptr(RsStoreReader) list = rs_store_reader_new(sorter->runs);
  guint n_runs = (guint)rs_store_get_count(sorter->runs);
  g_autofree RsRun *runs = rs_run_list_read(list, 0, n_runs, error);
  g_autoptr(RsSliceIndex) index = sorter->index ? NULL : rs_slice_index_new(sorter->space.scratch);
  RsMerge merge = {sorter->space.scratch, runs, n_runs, sorter->shape, index, progress};
  gboolean merged = runs && rs_merge_run(&merge, stages, n_stages, error);
  if (merged && index)
    sorter->index = g_steal_pointer(&index);
  rs_memory_trim();
  return merged;
}

RsSorterReader *rs_sorter_reader_new(RsSorter *sorter) {
  g_assert(sorter->index);
  return rs_slice_index_open_reader(sorter->index);
}
