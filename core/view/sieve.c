/* The work is cut by bookings, not by groups, because one group may hold them all. */
#include "view/sieve.h"

#include "timetable/locate.h"
#include "view/matcher.h"

#define CONFLICTS_PER_ITEM 16384

typedef struct {
  guint64 index;
  RsGroup group;
} Candidate;

typedef struct {
  RsViewReader *reader;
  RsMatcher *matcher;
  guint64 first, end; /* conflicts */
  GArray *candidates;
} Worker;

typedef struct {
  const RsFilter *filter;
  RsSievedFunc func;
  gpointer data;
  Worker *workers;
  RsViewReader *reader; /* for the stage that runs in order */
  guint64 next, end;
  guint64 last_candidate;
} Sieve;

static RsTake take_conflicts(gpointer data, guint index, GError **error) {
  Sieve *sieve = data;
  if (sieve->next == sieve->end)
    return RS_TAKE_NOTHING;
  Worker *worker = &sieve->workers[index];
  worker->first = sieve->next;
  worker->end = sieve->next = MIN(sieve->end, sieve->next + CONFLICTS_PER_ITEM);
  return sieve->next == sieve->end ? RS_TAKE_LAST : RS_TAKE_ITEM;
}

static gboolean finds_text(const Worker *worker, guint64 first, guint64 end) {
  for (guint64 i = first; i < end; i++) {
    RsConflict conflict = rs_view_conflict(worker->reader, i);
    if (rs_matcher_finds_in_booking(worker->matcher, &conflict.booking))
      return TRUE;
  }
  return FALSE;
}

static gboolean find_candidates(gpointer data, guint index, GError **error) {
  const Sieve *sieve = data;
  const Worker *worker = &sieve->workers[index];
  g_array_set_size(worker->candidates, 0);
  guint64 first_group = rs_view_conflict(worker->reader, worker->first).group;
  guint64 last_group = rs_view_conflict(worker->reader, worker->end - 1).group;
  for (guint64 i = first_group; i <= last_group; i++) {
    Candidate candidate = {i, rs_view_group(worker->reader, i)};
    const RsGroup *group = &candidate.group;
    guint64 first = MAX(worker->first, group->first_conflict);
    guint64 end = MIN(worker->end, group->first_conflict + group->n_conflicts);
    if (rs_filter_takes_days(sieve->filter, group) &&
        (!worker->matcher || finds_text(worker, first, end)))
      g_array_append_val(worker->candidates, candidate);
  }
  return rs_view_reader_check(worker->reader, error);
}

static gboolean hand_on(gpointer data, guint index, GError **error) {
  Sieve *sieve = data;
  const GArray *candidates = sieve->workers[index].candidates;
  for (guint i = 0; i < candidates->len; i++) {
    const Candidate *candidate = &g_array_index(candidates, Candidate, i);
    if (candidate->index == sieve->last_candidate)
      continue;
    sieve->last_candidate = candidate->index;
    if (sieve->filter->duplicates_only && !rs_view_has_duplicates(sieve->reader, &candidate->group))
      continue;
    if (!sieve->func(sieve->data, candidate->index, &candidate->group, error))
      return FALSE;
  }
  return rs_view_reader_check(sieve->reader, error);
}

static void narrow_to_room(Sieve *sieve) {
  guint64 index = rs_locate_exact_room(sieve->reader, sieve->filter->room_key, RS_NONE);
  RsRoom room = index == RS_NONE ? (RsRoom){0} : rs_view_room(sieve->reader, index);
  sieve->next = room.first_conflict;
  sieve->end = room.first_conflict + room.n_conflicts;
}

gboolean rs_sieve_groups(RsTimetable *timetable, const RsFilter *filter, RsSievedFunc func,
                         gpointer data, RsProgress *progress, GError **error) {
  RsResult *result = rs_timetable_get_result(timetable);
  RsCounts counts = rs_timetable_get_counts(timetable);
  guint n_workers = rs_sorter_get_plan(rs_result_get_sorter(result))->threads;
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  g_autofree Worker *workers = g_new0(Worker, n_workers);
  Sieve sieve = {filter, func, data, workers, reader, 0, counts.bookings_in_conflict, RS_NONE};
  if (filter->room_key) {
    narrow_to_room(&sieve);
  } else if (filter->kind_name) {
    sieve.next = rs_counts_sum_before(&counts, filter->kind).bookings_in_conflict;
    sieve.end = sieve.next + counts.of_kind[filter->kind].bookings_in_conflict;
  }
  for (guint i = 0; i < n_workers; i++) {
    workers[i].reader = rs_view_reader_new_decided(timetable);
    workers[i].matcher = filter->text ? rs_matcher_new(result, filter->text) : NULL;
    workers[i].candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  }

  const RsStage stages[] = {{find_candidates, &sieve, FALSE}, {hand_on, &sieve, TRUE}};
  gboolean done = rs_view_reader_check(reader, error) &&
                  rs_pipeline_run(n_workers, take_conflicts, &sieve, stages, G_N_ELEMENTS(stages),
                                  progress, error);
  for (guint i = 0; i < n_workers; i++) {
    rs_view_reader_free(workers[i].reader);
    g_clear_pointer(&workers[i].matcher, rs_matcher_free);
    g_array_unref(workers[i].candidates);
  }
  return done;
}
