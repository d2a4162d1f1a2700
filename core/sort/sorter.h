/* A stable external merge sort of key and value bytes, under a memory cap.
 *
 * Each worker fills a chunk, sorts it, and writes it as a run: into memory while there is room,
 * then as LZ4 blocks into scratch. Merge rounds bring the runs down to the fan-in. The final merge
 * is never written: it is cut into slices that workers hand to the caller's stages, and it can be
 * run again, whole or one slice at a time. */
#pragma once

#include "base/pipeline.h"
#include "base/scratch.h"
#include "sort/chunk.h"
#include "sort/plan.h"

typedef struct RsSorter RsSorter;

typedef struct {
  guint64 records;
  guint64 runs;
  guint merge_rounds; /* the final one included */
  guint fan_in;       /* lower than planned if records are very long */
} RsSorterStats;

RsSorter *rs_sorter_new(const RsPlan *plan, RsScratch *scratch);
void rs_sorter_free(RsSorter *sorter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSorter, rs_sorter_free)
/* Gives back the memory and scratch space of its runs. Only its plan and its stats remain. */
void rs_sorter_drop_runs(RsSorter *sorter);
/* Drops its runs and frees it, for a scratch file that stays in use. */
void rs_sorter_discard(RsSorter *sorter);

const RsPlan *rs_sorter_get_plan(const RsSorter *sorter);
RsSorterStats rs_sorter_get_stats(const RsSorter *sorter);

/* The chunk that `worker` is filling. */
RsChunk *rs_sorter_get_chunk(RsSorter *sorter, guint worker);
/* Runs a pipeline in which `take` or `fill` (which may be NULL) adds records to the worker's chunk.
 * Equal keys keep the order of the items, then the order of adding. May be called many times. */
gboolean rs_sorter_fill(RsSorter *sorter, RsTakeFunc take, RsStageFunc fill, gpointer data,
                        RsProgress *progress, GError **error);

/* Ends the filling, and runs every merge round but the final one. */
gboolean rs_sorter_finish(RsSorter *sorter, RsProgress *progress, GError **error);

/* Runs the final merge. It advances `progress` by records, in a phase that the caller began. Merges
 * of one sorter wait for each other, since each takes all of the plan's merge memory. */
gboolean rs_sorter_merge(RsSorter *sorter, const RsSliceStage *stages, guint n_stages,
                         RsProgress *progress, GError **error);

/* Random access, once a final merge has run to its end. A reader belongs to one thread, holds one
 * slice, and takes a few milliseconds to move to another. */
typedef struct RsSorterReader RsSorterReader;

RsSorterReader *rs_sorter_reader_new(RsSorter *sorter);
void rs_sorter_reader_free(RsSorterReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSorterReader, rs_sorter_reader_free)

/* The record is valid until the reader's next call. */
const RsRecord *rs_sorter_read(RsSorterReader *reader, guint64 position, GError **error);
/* The position of the first record whose key is not below `key`. */
gboolean rs_sorter_find(RsSorterReader *reader, RsSpan key, guint64 *position, GError **error);
