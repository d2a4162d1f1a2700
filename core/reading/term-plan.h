/* Which rows with no dates can meet, by their terms and their parts of a term. A term is cut where
 * one of its parts ends, and each piece gets a place of its own in table/values/undated.h. A plan
 * never changes, and all files of a job share one. */
#pragma once

#include "reading/reach.h"

/* A term's length, which any number of parts divides. */
#define RS_TERM_LENGTH 840

/* When a row meets. */
typedef struct {
  guint64 places; /* a bit for each; 0 if there were too few */
  guint from, to; /* of RS_TERM_LENGTH */
} RsTermShare;

typedef struct {
  RsSemesters named; /* as rows name them */
  RsTermShare shares[RS_UNDATED_TERMS];
  RsSemesters terms; /* without their parts */
  guint64 places_of_terms[RS_UNDATED_TERMS];
  guint64 plain_terms; /* a bit for each that does not stand for others, as "Full year" does */
  RsSemesters places;  /* only their names */
  guint64 all_places;

  gboolean has_parts;
  gboolean may_have_no_parts; /* their names do not show that they follow each other */
  guint64 may_be_whole;       /* a bit for each of `named` whose part may be all of its term */
} RsTermPlan;

/* `whole` names a part that is all of its term, or is NULL. */
const RsTermPlan *rs_term_plan_new(const RsSemesters *named, const char *whole,
                                   gboolean ignores_parts);
const RsTermPlan *rs_term_plan_ref(const RsTermPlan *plan);
void rs_term_plan_unref(const RsTermPlan *plan);

/* NULL if no row was known to name it. */
const RsTermShare *rs_term_plan_find(const RsTermPlan *plan, const RsSemester *named);
/* Whether its terms are plainly different seasons. */
gboolean rs_term_plan_has_seasons(const RsTermPlan *plan);
