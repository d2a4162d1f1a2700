#include "repair/plan/vacancies.h"

#include "base/platform/platform.h"
#include "check/occupancy.h"

/* A node's children fill one cache line. */
#define WIDTH 8
#define MAX_LEVELS 12
#define NONE 0

/* The end, made positive, and below it a bit for being endless. */
typedef guint64 Vacancy;

struct RsVacancies {
  Vacancy *levels[MAX_LEVELS]; /* the rooms first; the last has one node's children */
  guint n_levels;
  gsize bytes;
  GHashTable *shorter; /* by room: a GArray of its other vacancies, in rising order */
};

static Vacancy vacancy_until(gint64 until) {
  return (Vacancy)(until + RS_FOREVER + 1) * 2;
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
  vacancies->shorter = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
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
  GArray *list = g_hash_table_lookup(vacancies->shorter, GUINT_TO_POINTER(room));
  if (!list) {
    list = g_array_new(FALSE, FALSE, sizeof(Vacancy));
    g_hash_table_insert(vacancies->shorter, GUINT_TO_POINTER(room), list);
  }
  guint index = 0;
  while (index < list->len && g_array_index(list, Vacancy, index) <= over)
    index++;
  g_array_remove_range(list, 0, index);
  for (index = list->len; index && g_array_index(list, Vacancy, index - 1) > vacancy;)
    index--;
  g_array_insert_val(list, index, vacancy);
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

guint rs_vacancies_find(const RsVacancies *vacancies, guint near, gint64 end) {
  guint later = search(vacancies, near, 1, vacancy_until(end));
  guint earlier = search(vacancies, near, (gsize)-1, vacancy_until(end));
  if (later == RS_NO_VACANCY || earlier == RS_NO_VACANCY)
    return MIN(later, earlier);
  return later - near <= near - earlier ? later : earlier;
}

gint64 rs_vacancies_take(RsVacancies *vacancies, guint room, gboolean *endless) {
  Vacancy held = vacancies->levels[0][room];
  *endless = held % 2 != 0;
  GArray *list = g_hash_table_lookup(vacancies->shorter, GUINT_TO_POINTER(room));
  Vacancy next = NONE;
  if (list && list->len) {
    next = g_array_index(list, Vacancy, list->len - 1);
    g_array_set_size(list, list->len - 1);
  }
  set(vacancies, room, next);
  return (gint64)(held / 2) - RS_FOREVER - 1;
}
