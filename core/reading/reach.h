/* What all rows together say that each series needs to know: the days, weeks and terms that they
 * name. It only ever grows. */
#pragma once

#include "base/bytes.h"
#include "table/values/undated.h"

/* What a row says of its term, and of its part of that. Either may be empty. */
typedef struct {
  guint64 key, term_key; /* of both, and of the term alone; see rs_semester_get_key() */
  guint64 row;           /* the first that has it */
  char name[40], part[40];
} RsSemester;

typedef struct {
  guint count;
  RsSemester of[RS_UNDATED_TERMS]; /* by their first rows */
} RsSemesters;

typedef struct {
  gboolean has_days;
  gint32 first_day, last_day; /* the earliest start, and the last date of any kind */
  guint64 weeks;              /* of rows with no dates: bit n is week n */
  RsSemesters semesters;
} RsReach;

static inline void rs_reach_add_start(RsReach *reach, gint32 day) {
  reach->first_day = reach->has_days ? MIN(reach->first_day, day) : day;
  reach->last_day = reach->has_days ? MAX(reach->last_day, day) : day;
  reach->has_days = TRUE;
}

/* After the start of its row. The calendar's last year stands for "never". */
static inline void rs_reach_add_day(RsReach *reach, gint32 day) {
  if (reach->has_days && day < RS_LAST_DAY - 365)
    reach->last_day = MAX(reach->last_day, day);
}

void rs_reach_merge(RsReach *reach, const RsReach *more);

/* The same for names that differ only in spacing or letter case. */
guint64 rs_semester_get_key(RsSpan name);
RsSemester rs_semester_of(RsSpan name, RsSpan part, guint64 row);
/* Keeps the earliest, if there are too many. */
void rs_semesters_add(RsSemesters *semesters, const RsSemester *semester);
/* NULL if it is not there. */
const RsSemester *rs_semesters_find(const RsSemesters *semesters, guint64 key);
