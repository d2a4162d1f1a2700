#include "timetable/duplicates.h"

#include "timetable/common.h"
#include "timetable/digest.h"
#include "timetable/timetable-private.h"

/* A longer run is sorted on disk. */
#define MAX_RUN_IN_MEMORY 32768

typedef RsMarkedRun Run;

typedef struct {
  RsDigest digest;
  guint64 index; /* in the run */
} Print;

struct RsDuplicateFinder {
  RsResult *result;
  RsViewReader *reader;
  RsDigester *digester;
  Run short_run, long_run; /* the last of each: short ones must not push out a costly one */
};

RsDuplicateFinder *rs_duplicate_finder_new(RsViewReader *reader) {
  RsDuplicateFinder *finder = g_new0(RsDuplicateFinder, 1);
  finder->result = rs_view_reader_get_result(reader);
  finder->reader = reader;
  finder->digester = rs_digester_new(rs_result_get_sources(finder->result));
  return finder;
}

void rs_duplicate_finder_free(RsDuplicateFinder *finder) {
  g_free(finder->short_run.marks);
  g_free(finder->long_run.marks);
  rs_digester_free(finder->digester);
  g_free(finder);
}

static gboolean take_print(RsDuplicateFinder *finder, const Run *run, guint64 index, Print *print,
                           GError **error) {
  RsConflict conflict = rs_view_conflict(finder->reader, run->first + index);
  *print = (Print){rs_digest_row(finder->digester, &conflict.booking.row), index};
  return rs_view_reader_check(finder->reader, error);
}

static int compare_prints(gconstpointer a, gconstpointer b) {
  return memcmp(a, b, sizeof(RsDigest));
}

static void mark_if_equal(Run *run, const Print *a, const Print *b) {
  if (compare_prints(a, b) != 0)
    return;
  run->marks[a->index / 8] |= 1 << (a->index % 8);
  run->marks[b->index / 8] |= 1 << (b->index % 8);
}

static gboolean mark_in_memory(RsDuplicateFinder *finder, Run *run, GError **error) {
  g_autofree Print *prints = g_new(Print, run->length);
  for (guint64 i = 0; i < run->length; i++)
    if (!take_print(finder, run, i, &prints[i], error))
      return FALSE;
  qsort(prints, run->length, sizeof(Print), compare_prints);
  for (guint64 i = 1; i < run->length; i++)
    mark_if_equal(run, &prints[i - 1], &prints[i]);
  return TRUE;
}

static gboolean mark_on_disk(RsDuplicateFinder *finder, Run *run, GError **error) {
  g_autoptr(RsSortStream) stream = rs_resolve_sort_new(finder->result, run->length, sizeof(Print));
  Print print = {0};
  for (guint64 i = 0; i < run->length; i++)
    if (!take_print(finder, run, i, &print, error) ||
        !rs_sort_stream_push(stream, (RsSpan){(const char *)&print.digest, sizeof print.digest},
                             (RsSpan){(const char *)&print.index, sizeof print.index}, error))
      return FALSE;
  if (!rs_sort_stream_finish(stream, error))
    return FALSE;

  for (guint64 i = 0; i < run->length; i++) {
    const RsRecord *record = NULL;
    if (!rs_sort_stream_pull(stream, &record, error))
      return FALSE;
    Print before = print;
    memcpy(&print, record->key, sizeof print);
    if (i > 0)
      mark_if_equal(run, &before, &print);
  }
  return TRUE;
}

static void copy_run(Run *to, const Run *from) {
  g_free(to->marks);
  *to = (Run){from->first, from->length, g_memdup2(from->marks, from->length / 8 + 1)};
}

/* Readers take turns, so that the work is done once, and the memory taken once. */
static gboolean mark_long_run(RsDuplicateFinder *finder, Run *run, GError **error) {
  RsTimetable *timetable = rs_view_reader_get_timetable(finder->reader);
  RS_LOCKED(&timetable->long_run_lock);
  if (timetable->long_run.first == run->first && timetable->long_run.length == run->length)
    copy_run(run, &timetable->long_run);
  else if (mark_on_disk(finder, run, error))
    copy_run(&timetable->long_run, run);
  else
    return FALSE;
  return TRUE;
}

/* Goes from `index` by `step`, as far as `limit`, while the conflict there has the same start. */
static guint64 widen(RsViewReader *reader, guint64 index, int step, guint64 limit, gint64 start) {
  while (index != limit && !rs_view_reader_has_failed(reader) &&
         rs_view_conflict(reader, index + (guint64)step).booking.start == start)
    index += (guint64)step;
  return index;
}

static const Run *examine_run(RsDuplicateFinder *finder, guint64 index, GError **error) {
  RsConflict conflict = rs_view_conflict(finder->reader, index);
  RsGroup group = rs_view_group(finder->reader, conflict.group);
  gint64 start = conflict.booking.start;
  guint64 first = widen(finder->reader, index, -1, group.first_conflict, start);
  guint64 last =
      widen(finder->reader, index, 1, group.first_conflict + group.n_conflicts - 1, start);
  if (!rs_view_reader_check(finder->reader, error))
    return NULL;

  guint64 length = last - first + 1;
  gboolean is_long = length > MAX_RUN_IN_MEMORY;
  Run *run = is_long ? &finder->long_run : &finder->short_run;
  g_free(run->marks);
  *run = (Run){first, length, g_malloc0(length / 8 + 1)};
  if (length == 1 || (is_long ? mark_long_run : mark_in_memory)(finder, run, error))
    return run;
  run->length = 0;
  return NULL;
}

static gboolean run_holds(const Run *run, guint64 conflict) {
  return conflict >= run->first && conflict - run->first < run->length;
}

gboolean rs_duplicate_finder_test(RsDuplicateFinder *finder, guint64 conflict, gboolean *duplicate,
                                  GError **error) {
  const Run *run = run_holds(&finder->long_run, conflict) ? &finder->long_run : &finder->short_run;
  if (!run_holds(run, conflict))
    run = examine_run(finder, conflict, error);
  if (!run)
    return FALSE;
  guint64 index = conflict - run->first;
  *duplicate = (run->marks[index / 8] >> (index % 8)) & 1;
  return TRUE;
}
