/* Each kind of rooms is one puzzle if memory allows. If not, it is cut in two again and again: in
 * time while its bookings are short beside that, and else between its rooms. What a cut has held
 * fast gets its turn in a second pass, with other cuts. */
#include "repair/plan/tile.h"

#define MAX_ROOMS 16384
#define LEAST_MEMORY (256 * RS_KIB)
#define LENGTHS_TO_CUT 8
#define USUAL_ROOMS 40

typedef struct {
  RsPlanDraft *draft;
  RsPuzzleEffort effort; /* for all bookings */
  guint eighths;         /* before a cut */
  gboolean has_cut;
  RsTileChanges changes;
} Pass;

static const RsPuzzleEffort RESHUFFLE = {.work_each = 90000, .work_in_all = 300000000};
static const RsPuzzleEffort REFINEMENT = {.work_each = 30000, .work_in_all = 30000000};

/* Of the effort for all, the part for `weight` bookings. */
static RsPuzzleEffort divide_effort(const Pass *pass, guint64 weight, guint n_rooms) {
  const guint64 parts = 1 << 20, all = pass->draft->review->occupancy->n_bookings;
  const guint64 own = weight * parts / all + 1;
  RsPuzzleEffort effort = pass->effort;
  effort.work_in_all = effort.work_in_all * own / parts;
  /* Among more rooms, the right one is harder to hit. */
  const guint64 count = CLAMP(n_rooms, USUAL_ROOMS * 2 / 3, USUAL_ROOMS * 2);
  effort.work_each = effort.work_each * count * count / USUAL_ROOMS / USUAL_ROOMS;
  effort.share = effort.share * own / parts;
  return effort;
}

static gboolean is_troubled(const Pass *pass, RsTile tile) {
  for (guint i = 0; i < tile.n_rooms; i++)
    if (rs_marks_get(&pass->draft->troubled, tile.rooms[i]))
      return TRUE;
  return FALSE;
}

typedef struct {
  RsTile tile;
  guint64 weight;
} Task;

static void cut(const Pass *pass, Task task, gint64 length, GArray *tasks) {
  const RsPeriod span = pass->draft->review->occupancy->span;
  const gint64 from = MAX(task.tile.period.from, span.from), to = MIN(task.tile.period.to, span.to);
  Task halves[] = {task, task};
  halves[0].weight -= halves[1].weight = task.weight * pass->eighths / 8;
  if (to - from > LENGTHS_TO_CUT * MAX(length, 1)) {
    halves[0].tile.period.from = halves[1].tile.period.to = from + (to - from) / 8 * pass->eighths;
  } else if (task.tile.n_rooms > 3) {
    halves[0].tile.n_rooms -= halves[1].tile.n_rooms = task.tile.n_rooms * pass->eighths / 8;
    halves[0].tile.rooms += halves[1].tile.n_rooms;
  } else {
    return;
  }
  g_array_append_vals(tasks, halves, 2);
}

static gboolean solve_rooms(Pass *pass, GArray *rooms, GError **error) {
  Task task = {{(const guint64 *)rooms->data, rooms->len, RS_ALL_TIME}};
  g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
  for (guint i = 0; i < rooms->len; i++)
    task.weight += rs_finder_get_room(pass->draft->review->finder, task.tile.rooms[i]).n_bookings;
  g_array_append_val(tasks, task);
  while (tasks->len) {
    task = g_array_index(tasks, Task, tasks->len - 1);
    g_array_set_size(tasks, tasks->len - 1);
    RsTileOutcome outcome = {0};
    if (task.tile.n_rooms > 1 && is_troubled(pass, task.tile) &&
        !rs_tile_solve(pass->draft, task.tile, divide_effort(pass, task.weight, task.tile.n_rooms),
                       &pass->changes, &outcome, error))
      return FALSE;
    pass->has_cut |= outcome.too_large;
    if (outcome.too_large)
      cut(pass, task, outcome.length, tasks);
  }
  g_array_set_size(rooms, 0);
  return TRUE;
}

/* A store of keys: each a kind and a room. */
static RsStore *sort_rooms(const RsPlanDraft *draft, GError **error) {
  const guint64 n_rooms = draft->review->occupancy->n_rooms;
  g_autoptr(RsPassingStore) sorted = rs_resolve_store_new(draft->review->result);
  g_autoptr(RsStoreReader) kinds = rs_store_reader_new(draft->kinds);
  char key[2 * sizeof(guint64)];
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(draft->review->result, n_rooms, sizeof key);
  for (guint64 room = 0; room < n_rooms; room++) {
    rs_store_be64(key + sizeof room, room);
    if (!rs_store_read_into(kinds, room, key, sizeof room, error) ||
        !rs_sort_stream_push(sort, (RsSpan){key, sizeof key}, (RsSpan){0}, error))
      return NULL;
  }
  if (!rs_sort_stream_finish(sort, error))
    return NULL;
  for (guint64 i = 0; i < n_rooms; i++) {
    const RsRecord *record = NULL;
    if (!rs_sort_stream_pull(sort, &record, error) ||
        !rs_store_append(sorted, record->key, sizeof key, error))
      return NULL;
  }
  return g_steal_pointer(&sorted);
}

static gboolean solve_kinds(Pass *pass, RsStore *sorted, GError **error) {
  g_autoptr(RsStoreReader) reader = sorted ? rs_store_reader_new(sorted) : NULL;
  g_autoptr(GArray) rooms = g_array_new(FALSE, FALSE, sizeof(guint64));
  for (guint64 i = 0, last_kind = 0; i < pass->draft->review->occupancy->n_rooms; i++) {
    char key[2 * sizeof(guint64)] = {0};
    rs_store_be64(key + sizeof i, i);
    if ((reader && !rs_store_read_into(reader, i, key, sizeof key, error)) ||
        !rs_check_now_and_then(pass->draft->progress, i, error))
      return FALSE;
    const guint64 kind = rs_load_be64(key), room = rs_load_be64(key + sizeof i);
    if ((kind != last_kind || rooms->len == MAX_ROOMS) && !solve_rooms(pass, rooms, error))
      return FALSE;
    g_array_append_val(rooms, room);
    last_kind = kind;
  }
  return solve_rooms(pass, rooms, error);
}

static gboolean replace_arrivals(RsPlanDraft *draft, RsTileChanges *changes, GError **error) {
  g_autoptr(RsPassingStore) old = g_steal_pointer(&draft->overlay.arrivals);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(old);
  for (guint64 i = 0; i < rs_store_get_count(old); i++) {
    RsSlot slot;
    if (!rs_store_read_into(reader, i, &slot, sizeof slot, error) ||
        (!rs_marks_get(&changes->replaced, slot.position) &&
         !rs_store_append(changes->arrivals, &slot, sizeof slot, error)))
      return FALSE;
  }
  return rs_overlay_add_arrivals(&draft->overlay, draft->review->result, changes->arrivals, error);
}

static gboolean run_pass(Pass *pass, RsStore *sorted, GError **error) {
  const RsReview *review = pass->draft->review;
  g_auto(RsMarks) replaced = rs_marks_new(review->occupancy->n_bookings);
  g_autoptr(RsPassingStore) arrivals = rs_resolve_store_new(review->result);
  pass->changes = (RsTileChanges){replaced, arrivals};
  return solve_kinds(pass, sorted, error) && replace_arrivals(pass->draft, &pass->changes, error);
}

gboolean rs_plan_draft_shuffle(RsPlanDraft *draft, guint64 share, GError **error) {
  g_autoptr(RsPassingStore) sorted = draft->kinds ? sort_rooms(draft, error) : NULL;
  Pass pass = {draft, draft->options->reshuffle ? RESHUFFLE : REFINEMENT, 4};
  pass.effort.memory = MAX(rs_resolve_get_memory(draft->review->result) / 3 * 2, LEAST_MEMORY);
  pass.effort.share = share;
  if ((draft->kinds && !sorted) || !run_pass(&pass, sorted, error))
    return FALSE;
  pass.eighths = 3;
  pass.effort.share = 0;
  pass.effort.work_in_all /= 4;
  return !pass.has_cut || run_pass(&pass, sorted, error);
}
