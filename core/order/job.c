/* The phases, in order:
 *
 *   read and sort    cells become keys; again if the whole file belies its head    read.c, layout.c
 *   merge rounds     only if there are more runs than the fan-in                   sort/round.c
 *   final merge      drops repeated keys and writes text, slice by slice           save.c
 *   save             writes a workbook, and gives the output its name */
#include "order/job.h"

#include "base/error.h"
#include "order/read.h"
#include "order/record.h"
#include "order/save.h"
#include "table/writing/format.h"
#include "table/writing/sorted-file.h"

#include <glib/gi18n-lib.h>

#define KEPT_MEMORY RS_MIB

static gboolean writes_text(const RsOrderOptions *options) {
  return options->path && rs_sorted_file_takes(options->path);
}

RsPlan rs_order_plan(const RsOrderOptions *options) {
  RsTuning tuning = options->tuning;
  /* So much is likely to stay in the page cache, where packing it would save no time. */
  tuning.loose_bytes = 1024 * RS_MIB;
  /* A reader holds a slice and a block of each run, while an export may be merging. */
  if (!options->path)
    tuning.memory_taken += rs_tuning_get_memory(&tuning) / 8;
  guint64 rows = 0, bytes = 0;
  rs_tables_estimate(options->tables, &rows, &bytes);
  RsPlan plan = rs_plan_make(&tuning, rows, bytes);
  plan.scratch_bytes += rs_format_estimate_scratch(options->path, bytes);
  return plan;
}

static gboolean read_and_sort(RsOrdered *ordered, const RsPlan *plan, RsProgress *progress,
                              GError **error) {
  RsOrderCounts *counts = &ordered->counts;
  for (gboolean again = TRUE; again;) {
    if (ordered->sorter)
      rs_sorter_discard(ordered->sorter);
    ordered->sorter = rs_sorter_new(plan, ordered->scratch);
    if (!rs_order_read(ordered->layout, ordered->sorter, &counts->header_repeats, progress,
                       error) ||
        !rs_layout_settle(ordered->layout, &again, error))
      return FALSE;
  }
  counts->rows = rs_sorter_get_stats(ordered->sorter).records;
  for (guint key = 0; key < ordered->layout->n_keys; key++)
    counts->unreadable += rs_layout_sum(ordered->layout, key).unreadable;
  return TRUE;
}

static gboolean merge(RsOrdered *ordered, RsOutput *text, gboolean is_browsed, RsProgress *progress,
                      GError **error) {
  RsOrderCounts *counts = &ordered->counts;
  if (ordered->layout->unique && is_browsed)
    ordered->kept = rs_store_new(ordered->scratch, KEPT_MEMORY);
  rs_progress_begin(progress, RS_PHASE_FINAL_MERGE,
                    rs_sorter_get_stats(ordered->sorter).merge_rounds, counts->rows);
  if (!rs_ordered_merge(ordered, text, ordered->kept, &counts->written, progress, error))
    return FALSE;
  counts->dropped = counts->rows - counts->written;
  return TRUE;
}

static gboolean run_phases(RsOrdered *ordered, const RsOrderOptions *options, RsProgress *progress,
                           GError **error) {
  if (options->tables->n_files > RS_ORDER_MAX_FILES)
    return rs_fail(error, RS_ERROR_LIMIT, _("At most 32,767 files can be sorted as one."));
  if (options->tables->header_error) {
    g_propagate_error(error, g_error_copy(options->tables->header_error));
    return FALSE;
  }
  /* Before the work, so that a wrong path costs no waiting. */
  g_autoptr(RsOutput) output = NULL;
  if (options->path && !(output = rs_tables_open_output(options->tables, options->path, error)))
    return FALSE;
  RsPlan plan = rs_order_plan(options);
  if (!read_and_sort(ordered, &plan, progress, error) ||
      !rs_sorter_finish(ordered->sorter, progress, error) ||
      !merge(ordered, writes_text(options) ? output : NULL, !output, progress, error))
    return FALSE;
  return !output ||
         ((writes_text(options) || rs_ordered_write_workbook(ordered, output, progress, error)) &&
          rs_output_finish(output, progress, error));
}

RsOrdered *rs_order_run(const RsOrderOptions *options, RsProgress *progress, GError **error) {
  g_autoptr(RsOrdered) ordered = g_atomic_rc_box_new0(RsOrdered);
  ordered->layout = rs_layout_new(options->tables, options->keys, options->n_keys, options->unique);
  ordered->scratch = rs_scratch_ref(options->scratch);
  rs_progress_set_only_sorts(progress);
  gboolean done = run_phases(ordered, options, progress, error);
  rs_progress_end(progress);
  return done ? g_steal_pointer(&ordered) : NULL;
}
