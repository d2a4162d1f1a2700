#include "sort/plan.h"

#include "base/pipeline.h"
#include "sort/chunk.h"
#include "sort/run.h"

#include <glib/gi18n-lib.h>

/* A chunk of this much input is sorted within the processor's cache; larger ones are slower. */
#define BEST_INPUT_BYTES (8 * RS_MIB)
/* Less input than this is not worth a thread of its own. */
#define LEAST_SHARED_BYTES RS_MIB
#define MIN_INPUT_BYTES (RS_MIB + 4 * RS_KIB)
#define MIN_CHUNK_BYTES (RS_MAX_RECORD_BYTES + 4 * RS_KIB)
/* A worker's stack, its run writer, and the caller's caches. */
#define WORKER_EXTRA_BYTES (RS_MIB + 256 * RS_KIB)
#define MIN_WORKER_BYTES (MIN_INPUT_BYTES + MIN_CHUNK_BYTES + WORKER_EXTRA_BYTES)
/* A chunk counts its records in 32 bits. */
#define MAX_WORKER_BYTES (3072 * RS_MIB)
#define BEST_SLICE_BYTES (2 * RS_MIB)
#define OUTPUT_BYTES (16 * RS_MIB)
#define N_OUTPUTS 2
#define MAX_FAN_IN 100000

/* Beside its text, a row has a key and a few numbers, and two RsRecords while it is sorted. */
#define KEY_BYTES 28
#define SORT_BYTES (2 * sizeof(RsRecord))
#define USUAL_ROW_BYTES 100
/* What packing leaves of sorted rows. */
#define PACKED_PERCENT 55

static guint64 divide_up(guint64 amount, guint64 part) {
  return (amount + part - 1) / part;
}

static gsize less(gsize amount, gsize taken) {
  return amount > taken ? amount - taken : 0;
}

/* A block stands decoded, and again in whatever a stage makes of it. */
static gsize bytes_per_run(RsBlockLimits limits) {
  return 2 * MAX(limits.bytes, RS_BLOCK_BYTES) + limits.records * SORT_BYTES + limits.key_bytes;
}

static gsize slice_bytes(gsize merge_bytes, guint threads) {
  return CLAMP(merge_bytes / threads / 8, 2 * RS_BLOCK_BYTES, BEST_SLICE_BYTES);
}

static gsize bytes_per_merge_worker(gsize slice, RsBlockLimits limits) {
  return slice / RS_BLOCK_BYTES * (2 * RS_BLOCK_BYTES + limits.records * SORT_BYTES) +
         bytes_per_run(limits);
}

RsMergeShape rs_plan_shape_merge(const RsPlan *plan, RsBlockLimits limits) {
  RsMergeShape shape = {.slice_bytes = slice_bytes(plan->merge_bytes, plan->threads)};
  gsize per_worker = bytes_per_merge_worker(shape.slice_bytes, limits);
  shape.workers = (guint)CLAMP(plan->merge_bytes * 2 / 3 / per_worker, 1, plan->threads);
  gsize fits = less(plan->merge_bytes, shape.workers * per_worker) / bytes_per_run(limits);
  shape.fan_in = (guint)CLAMP(fits, RS_MIN_FAN_IN, plan->fan_in);
  shape.max_frame_bytes = rs_run_bound_frame(limits);
  return shape;
}

static RsBlockLimits expect_blocks(gsize row_bytes) {
  /* Rows vary, so allow for a block of shorter ones. */
  gsize records = RS_BLOCK_BYTES / (row_bytes / 2 + KEY_BYTES + sizeof(RsRecord));
  return (RsBlockLimits){MAX(RS_BLOCK_BYTES, row_bytes), records + 1, 256};
}

static guint64 choose_chunk_rows(const RsPlan *plan, guint64 rows, gsize row_bytes) {
  guint64 best = divide_up(BEST_INPUT_BYTES, row_bytes);
  if (!rows)
    return 2 * best;
  guint64 shared = MAX(divide_up(rows + rows / 16, plan->threads), LEAST_SHARED_BYTES / row_bytes);
  guint64 for_one_round = divide_up(rows + rows / 4, plan->fan_in);
  return MAX(MIN(best, shared), for_one_round);
}

static void size_chunks(RsPlan *plan, const RsTuning *tuning, gsize memory, guint64 rows,
                        gsize row_bytes) {
  gsize most = MIN(less(memory / plan->threads, WORKER_EXTRA_BYTES), MAX_WORKER_BYTES);
  gsize text = row_bytes + row_bytes / 8;
  gsize per_row = 2 * text + KEY_BYTES + SORT_BYTES + sizeof(guint32);
  guint64 wanted =
      tuning->chunk_rows ? tuning->chunk_rows : choose_chunk_rows(plan, rows, row_bytes);
  plan->chunk_rows = (guint)CLAMP(most / per_row, 1, wanted);
  plan->chunk_rows_lowered =
      plan->chunk_rows < tuning->chunk_rows && (!rows || plan->chunk_rows < rows);

  /* A size that was asked for should hold even where later rows are longer than the first. */
  guint64 held = rows ? MIN(plan->chunk_rows, 2 * rows) : plan->chunk_rows;
  gsize bytes = MIN(held * per_row * (tuning->chunk_rows ? 2 : 1), most);
  plan->input_bytes = MAX(bytes / per_row * text, MIN_INPUT_BYTES);
  plan->chunk_bytes =
      MAX(less(bytes, plan->input_bytes + plan->chunk_rows * sizeof(guint32)), MIN_CHUNK_BYTES);
}

static void foretell(RsPlan *plan, gsize work_bytes, guint64 rows, gsize row_bytes) {
  plan->merge_rounds = 1;
  for (guint64 runs = plan->runs; runs > plan->fan_in; runs = divide_up(runs, plan->fan_in))
    plan->merge_rounds++;
  guint64 sorted_bytes = rows * (row_bytes + KEY_BYTES);
  guint64 resident = MIN(sorted_bytes, plan->resident_bytes);
  plan->memory = resident + MIN(work_bytes + plan->spare_bytes + N_OUTPUTS * plan->output_bytes,
                                3 * sorted_bytes + RS_MIB);
  /* A round gives back a group's runs only once it has written their merge. */
  guint64 written =
      plan->merge_rounds > 1 ? sorted_bytes + sorted_bytes / plan->fan_in : sorted_bytes - resident;
  plan->scratch_bytes = MAX(written * PACKED_PERCENT / 100, MIN(written, plan->loose_bytes));
}

RsPlan rs_plan_make(const RsTuning *tuning, guint64 rows, guint64 bytes) {
  gsize row_bytes = rows ? divide_up(MAX(bytes, 1), rows) : USUAL_ROW_BYTES;
  gsize memory = less(rs_tuning_get_memory(tuning), tuning->memory_taken);
  RsPlan plan = {.spare_bytes =
                     tuning->nothing_spare ? RS_MIB : RS_FIXED_SPARE_BYTES + memory / 10};
  plan.loose_bytes = tuning->loose_bytes;
  plan.output_bytes = tuning->nothing_spare || memory < 8 * OUTPUT_BYTES ? 0 : OUTPUT_BYTES;
  memory = MAX(less(memory, plan.spare_bytes + N_OUTPUTS * plan.output_bytes), MIN_WORKER_BYTES);
  guint threads = tuning->threads ? tuning->threads : g_get_num_processors();
  plan.threads = (guint)MIN(MIN(threads, RS_MAX_THREADS), memory / MIN_WORKER_BYTES);

  RsBlockLimits blocks = expect_blocks(row_bytes);
  plan.merge_bytes = memory;
  plan.fan_in = tuning->fan_in ? MIN(tuning->fan_in, MAX_FAN_IN) : MAX_FAN_IN;
  plan.fan_in = rs_plan_shape_merge(&plan, blocks).fan_in;
  plan.fan_in_lowered = plan.fan_in < tuning->fan_in;

  size_chunks(&plan, tuning, memory, rows, row_bytes);
  plan.runs = divide_up(rows, plan.chunk_rows);

  /* Whatever neither the chunks nor the merge need holds runs. */
  guint64 widest = tuning->fan_in ? plan.fan_in : rows ? plan.runs * 5 / 4 + 16 : plan.fan_in / 4;
  gsize merging = MIN(widest, plan.fan_in) * bytes_per_run(blocks) +
                  plan.threads * bytes_per_merge_worker(slice_bytes(memory, plan.threads), blocks);
  gsize reading = plan.threads * (plan.input_bytes + plan.chunk_bytes + WORKER_EXTRA_BYTES +
                                  plan.chunk_rows * sizeof(guint32));
  plan.merge_bytes = MIN(MAX(MAX(merging, reading), memory / 8), memory);
  plan.resident_bytes = memory - plan.merge_bytes;
  plan.fan_in = rs_plan_shape_merge(&plan, blocks).fan_in;

  foretell(&plan, MAX(merging, reading), rows, row_bytes);
  return plan;
}

char *rs_plan_describe_shortage(const RsPlan *plan, guint64 free_space) {
  if (plan->scratch_bytes <= free_space)
    return NULL;
  g_autofree char *needed = g_format_size(plan->scratch_bytes);
  g_autofree char *available = g_format_size(free_space);
  return g_strdup_printf(_("This needs about %s of scratch space, but only %s is free. Make room "
                           "on the disk, or choose another scratch folder."),
                         needed, available);
}
