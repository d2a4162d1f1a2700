/* From facts and options to a reading of each file, or a question. Nothing here reads a file or
 * changes a fact; when more is known, call it again. */
#pragma once

#include "base/question.h"
#include "reading/reading.h"
#include "reading/room-names.h"
#include "reading/rules.h"

/* Of the columns for one part of a room's name, in all files. */
typedef struct {
  gboolean differs;     /* it has two names */
  gboolean splits_room; /* some room stands beside two of them */
  gboolean has_gaps;    /* some room stands beside none */
  gboolean has_words;   /* "King" may be a kind of bed, and "1+2" is no third desk */
} RsPartFacts;

/* What a check came to. */
typedef struct {
  guint64 rooms, bookings, bookings_in_conflict, pairs;
  guint64 digest; /* of the rows in conflict */
} RsOutcome;

/* What is so in all files of a job together. */
typedef struct {
  RsPartFacts parts[RS_N_PARTS];
  gboolean has_all_parts; /* those are of all rows, not only the first */
  RsNameFacts names;
  GArray *twins;   /* see reading/twins.h; or NULL */
  GArray *repeats; /* likewise */
  RsSharedEvents events;
  RsOutcome outcome;
} RsJointFacts;

typedef struct {
  const RsFacts *facts;
  const RsReadOptions *options;
} RsPremises;

/* A question that is worth putting only if its answers give different conflicts. */
typedef struct {
  GError *question;
  guint assumed; /* a bit for each of its choices that gives the present reading; 0 to ask anyway */
} RsDoubt;

typedef struct {
  GPtrArray *readings; /* of RsReading, even if there is an obstacle */
  GError *obstacle;    /* a question or a refusal; or NULL */
  GPtrArray *doubts;   /* of RsDoubt */
} RsInterpretation;

/* `rules` may be NULL. */
RsInterpretation rs_interpret(const RsPremises *files, guint n_files, const RsJointFacts *joint,
                              const RsRules *rules);
void rs_interpretation_clear(RsInterpretation *interpretation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsInterpretation, rs_interpretation_clear)

/* Takes over `question`. */
void rs_doubts_add(GPtrArray *doubts, GError *question, guint assumed);
