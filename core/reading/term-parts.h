/* The words for a part of a term: "First Half", "7W2", "Session B", "Full Term". They are trimmed
 * UTF-8. Any thread may call these. */
#pragma once

#include "base/bytes.h"

#define RS_MAX_TERM_PARTS 8

/* By how much it says of when the part is. */
typedef enum {
  RS_TERM_PART_WHOLE,    /* also a length alone, such as "12 weeks", which may lie anywhere */
  RS_TERM_PART_UNKNOWN,  /* "POT-X" */
  RS_TERM_PART_NUMBERED, /* "2" or "B", which at some places is the whole term */
  RS_TERM_PART_MEASURED, /* "Second half", "7W2" */
} RsTermPartKind;

typedef struct {
  RsTermPartKind kind;
  guint number; /* from 1; or 0 */
  guint weeks;  /* its length; or 0 */
} RsTermPart;

RsTermPart rs_term_part_parse(RsSpan text);
/* Whether `name` is a season with at most its year, as a number that tells those apart; or 0. */
guint64 rs_season_parse(RsSpan name);
/* Where the part begins in a term's name such as "Fall 7W1", "Summer B" or "First Half", at
 * `from` or later; or NULL. `term` gets what stands before it. */
const char *rs_term_name_find_part(const char *name, const char *from, RsSpan *term);
