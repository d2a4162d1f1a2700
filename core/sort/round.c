#include "sort/round.h"

typedef struct {
  RsScratch *scratch;
  RsRunWriter *writers;
  RsRun run;
} Output;

RsStore *rs_run_list_new(RsScratch *scratch) {
  return rs_store_new(scratch, 256 * RS_KIB);
}

RsRun *rs_run_list_read(RsStoreReader *list, guint64 first, guint count, GError **error) {
  g_autofree RsRun *runs = g_new0(RsRun, count + 1);
  for (guint i = 0; i < count; i++)
    if (!rs_store_read_into(list, first + i, &runs[i], sizeof *runs, error))
      return NULL;
  return g_steal_pointer(&runs);
}

static gboolean pack_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  RsRunWriter *writer = &((Output *)data)->writers[worker];
  for (gsize done = 0; done < slice->n_records;)
    done += rs_run_writer_pack(writer, slice->records + done, slice->n_records - done, 1);
  return TRUE;
}

static gboolean write_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  Output *output = data;
  gboolean written =
      rs_run_writer_flush(&output->writers[worker], output->scratch, &output->run.place, error);
  /* One large slice must not leave every worker holding a large buffer. */
  rs_run_writer_clear(&output->writers[worker]);
  return written;
}

static gboolean merge_into_run(const RsMerge *merge, RsRun *merged, GError **error) {
  g_autofree RsRunWriter *writers = g_new0(RsRunWriter, merge->shape.workers);
  Output output = {merge->scratch, writers};
  for (guint i = 0; i < merge->n_runs; i++) {
    output.run.records += merge->runs[i].records;
    output.run.bytes += merge->runs[i].bytes;
  }
  output.run.place.offset = rs_scratch_reserve(merge->scratch, rs_run_bound(&output.run));
  const RsSliceStage stages[] = {{pack_slice, &output, FALSE}, {write_slice, &output, TRUE}};
  gboolean done = rs_merge_run(merge, stages, G_N_ELEMENTS(stages), error);
  for (guint i = 0; i < merge->shape.workers; i++)
    rs_run_writer_clear(&writers[i]);
  for (guint i = 0; done && i < merge->n_runs; i++)
    rs_run_release(&merge->runs[i], merge->scratch);
  *merged = output.run;
  return done;
}

/* The fewest runs to merge so that every later round has full groups. They are the last ones, since
 * the first are the ones in memory. */
static guint64 count_runs_to_merge(guint64 runs, guint fan_in) {
  guint64 target = fan_in;
  while (target * fan_in < runs)
    target *= fan_in;
  guint64 surplus = runs - target;
  return surplus + (surplus + fan_in - 2) / (fan_in - 1);
}

static gboolean count_records(RsStoreReader *list, guint64 first, guint64 end, guint64 *records,
                              GError **error) {
  for (guint64 i = first; i < end; i++) {
    RsRun run;
    if (!rs_store_read_into(list, i, &run, sizeof run, error))
      return FALSE;
    *records += run.records;
  }
  return TRUE;
}

RsStore *rs_round_run(const RsMerge *merge, RsStore *runs, guint round, GError **error) {
  g_autoptr(RsStoreReader) list = rs_store_reader_new(runs);
  g_autoptr(RsStore) shorter = rs_run_list_new(merge->scratch);
  guint64 count = rs_store_get_count(runs);
  guint64 untouched = count - count_runs_to_merge(count, merge->shape.fan_in);
  guint64 records = 0;
  if (!count_records(list, untouched, count, &records, error))
    return NULL;
  rs_progress_begin(merge->progress, RS_PHASE_MERGE, round, records);

  RsMerge group = *merge;
  for (guint64 first = 0; first < count; first += group.n_runs) {
    group.n_runs = first < untouched ? 1 : (guint)MIN(merge->shape.fan_in, count - first);
    g_autofree RsRun *members = rs_run_list_read(list, first, group.n_runs, error);
    if (!members)
      return NULL;
    group.runs = members;
    RsRun merged = members[0];
    if ((group.n_runs > 1 && !merge_into_run(&group, &merged, error)) ||
        !rs_store_append(shorter, &merged, sizeof merged, error))
      return NULL;
  }
  return g_steal_pointer(&shorter);
}
