/* Until when each of a row of rooms is free, at one moment of a sweep through time. A tree of
 * maxima over them finds the nearest that is free long enough, in logarithmic time. */
#pragma once

#include <glib.h>

#define RS_VACANCY_BYTES 10 /* for each room */
#define RS_NO_VACANCY G_MAXUINT

typedef struct RsVacancies RsVacancies;

RsVacancies *rs_vacancies_new(guint n_rooms);
void rs_vacancies_free(RsVacancies *vacancies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsVacancies, rs_vacancies_free)

/* Takes time only for the rooms that were added. */
void rs_vacancies_reset(RsVacancies *vacancies);
/* A room may have several at once. An `endless` one takes any number of bookings. */
void rs_vacancies_add(RsVacancies *vacancies, guint room, gint64 now, gint64 until,
                      gboolean endless);

/* Goes through the rooms that are free until `end`, the nearest first; of two as near, the later.
 */
typedef struct {
  const RsVacancies *vacancies;
  gint64 end;
  guint near, later, earlier, last;
} RsVacancySearch;

RsVacancySearch rs_vacancies_search(const RsVacancies *vacancies, guint near, gint64 end);
/* RS_NO_VACANCY after the last. */
guint rs_vacancy_search_next(RsVacancySearch *state);

/* Takes out the room's longest vacancy, and returns when it ends. */
gint64 rs_vacancies_take(RsVacancies *vacancies, guint room, gboolean *endless);
