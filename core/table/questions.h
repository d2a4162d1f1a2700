/* The questions about a table's dates that any job may have to ask; see base/question.h. `file` is
 * its index among the job's files, and `name` its name. */
#pragma once

#include "base/bytes.h"
#include "base/question.h"

/* A cell that shows what is asked about. */
typedef struct {
  guint64 row; /* 0 if there is none */
  const char *text;
} RsCitedCell;

/* Names the two cells that contradict each other if there are both, or else the one that could be
 * read `either` way. */
GError *rs_question_date_order(guint file, const char *name, RsCitedCell day_first,
                               RsCitedCell month_first, const char *either);
/* The answer holds for every file. `name` is that of the file with the `wall_clock` time. */
/* `likeliest` may be NULL. */
GError *rs_question_which_zone(const char *name, const char *text, const char *likeliest);
GError *rs_question_zone(const char *name, const char *instant, const char *wall_clock);

/* "3 April 2024", for a day since 1970. */
char *rs_spell_day(gint32 day);
