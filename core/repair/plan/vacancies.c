#include "repair/plan/vacancies.h"

#include "base/platform/platform.h"
#include "check/occupancy.h"
#include "repair/plan/ends.h"

/* A node's children fill one cache line. */
#define WIDTH 8
#define MAX_LEVELS 12
#define NONE 0

/* The end, made positive, and below it a bit for being endless. */
typedef guint64 Vacancy;

struct RsVacancies {
  Vacancy *levels[MAX_LEVELS]; /* the rooms first; the last has one node's children */
  guint n_levels, n_rooms;
  gsize bytes;
  GHashTable *shorter; /* by room: an RsEnds of its other vacancies */
};

static Vacancy vacancy_until(gint64 until) {
  return (Vacancy)(until + RS_FOREVER + 1) * 2;
}

static void free_ends(gpointer ends) {
  rs_ends_clear(ends);
  g_free(ends);
}

RsVacancies *rs_vacancies_new(guint n_rooms) {
  RsVacancies *vacancies = g_new0(RsVacancies, 1);
  gsize starts[MAX_LEVELS];
  gsize total = 0;
  gsize count = MAX(n_rooms, 1);
  do {
    count = (count + WIDTH - 1) / WIDTH;
    starts[vacancies->n_levels++] = total;
    total += count * WIDTH;
  } while (count > 1);
  vacancies->bytes = total * sizeof(Vacancy);
  Vacancy *nodes = rs_memory_map(vacancies->bytes);
  for (guint level = 0; level < vacancies->n_levels; level++)
    vacancies->levels[level] = nodes + starts[level];
  vacancies->shorter = g_hash_table_new_full(NULL, NULL, NULL, free_ends);
  vacancies->n_rooms = n_rooms;
  return vacancies;
}

void rs_vacancies_free(RsVacancies *vacancies) {
  rs_memory_unmap(vacancies->levels[0], vacancies->bytes);
  g_hash_table_unref(vacancies->shorter);
  g_free(vacancies);
}

static void set(RsVacancies *vacancies, gsize index, Vacancy vacancy) {
  for (guint level = 0; level < vacancies->n_levels; level++, index /= WIDTH) {
    Vacancy *nodes = vacancies->levels[level];
    if (nodes[index] == vacancy)
      return;
    nodes[index] = vacancy;
    for (gsize i = 0; i < WIDTH; i++)
      vacancy = MAX(vacancy, nodes[index / WIDTH * WIDTH + i]);
  }
}

/* The first room with at least `least`, going from `index` by a `step` of 1 or -1. */
static guint search(const RsVacancies *vacancies, gsize index, gsize step, Vacancy least) {
  const gsize first = step == 1 ? 0 : WIDTH - 1;
  const gsize last = WIDTH - 1 - first;
  guint level = 0;
  while (vacancies->levels[level][index] < least) {
    for (; index % WIDTH == last; index /= WIDTH)
      if (++level == vacancies->n_levels)
        return RS_NO_VACANCY;
    index += step;
  }
  while (level-- > 0)
    for (index = index * WIDTH + first; vacancies->levels[level][index] < least;)
      index += step;
  return (guint)index;
}

void rs_vacancies_reset(RsVacancies *vacancies) {
  for (guint room = 0; (room = search(vacancies, room, 1, NONE + 1)) != RS_NO_VACANCY;)
    set(vacancies, room, NONE);
  g_hash_table_remove_all(vacancies->shorter);
}

static void keep_shorter(RsVacancies *vacancies, guint room, Vacancy vacancy, Vacancy over) {
  RsEnds *ends = g_hash_table_lookup(vacancies->shorter, GUINT_TO_POINTER(room));
  if (!ends)
    g_hash_table_insert(vacancies->shorter, GUINT_TO_POINTER(room), ends = g_new0(RsEnds, 1));
  rs_ends_drop(ends, (gint64)over);
  rs_ends_push(ends, (RsQueueItem){(gint64)vacancy});
}

void rs_vacancies_add(RsVacancies *vacancies, guint room, gint64 now, gint64 until,
                      gboolean endless) {
  Vacancy added = vacancy_until(until) + (endless ? 1 : 0);
  Vacancy held = vacancies->levels[0][room];
  Vacancy over = vacancy_until(now) + 1;
  if (MIN(added, held) > over)
    keep_shorter(vacancies, room, MIN(added, held), over);
  set(vacancies, room, MAX(added, held));
}

RsVacancySearch rs_vacancies_search(const RsVacancies *vacancies, guint near, gint64 end) {
  return (RsVacancySearch){vacancies,
                           end,
                           near,
                           search(vacancies, near, 1, vacancy_until(end)),
                           search(vacancies, near, (gsize)-1, vacancy_until(end)),
                           RS_NO_VACANCY};
}

guint rs_vacancy_search_next(RsVacancySearch *state) {
  const Vacancy least = vacancy_until(state->end);
  const guint last = state->last;
  if (last != RS_NO_VACANCY && last == state->later)
    state->later = last + 1 < state->vacancies->n_rooms
                       ? search(state->vacancies, last + 1, 1, least)
                       : RS_NO_VACANCY;
  if (last != RS_NO_VACANCY && last == state->earlier)
    state->earlier = last ? search(state->vacancies, last - 1, (gsize)-1, least) : RS_NO_VACANCY;
  if (state->later == RS_NO_VACANCY || state->earlier == RS_NO_VACANCY)
    return state->last = MIN(state->later, state->earlier);
  return state->last = state->later - state->near <= state->near - state->earlier ? state->later
                                                                                  : state->earlier;
}

gint64 rs_vacancies_take(RsVacancies *vacancies, guint room, gboolean *endless) {
  Vacancy held = vacancies->levels[0][room];
  *endless = held % 2 != 0;
  RsEnds *ends = g_hash_table_lookup(vacancies->shorter, GUINT_TO_POINTER(room));
  set(vacancies, room, ends && ends->count ? (Vacancy)rs_ends_pop_greatest(ends).key : NONE);
  return (gint64)(held / 2) - RS_FOREVER - 1;
}
