/* The steps in a decisions file, and the bookings of a result that they are about. Steps are only
 * ever added, and switched off and on again. One that is off takes next to no memory. */
#pragma once

#include "base/journal.h"
#include "timetable/ledger/decision-line.h"
#include "timetable/ledger/siblings.h"

typedef struct {
  guint64 offset;   /* of its line */
  guint64 position; /* RS_NONE if it is out of date */
} RsListed;

typedef struct {
  guint64 offset, n_decisions;
  guint64 n_effects; /* when it was last active */
  gboolean active;
  guint64 switched_at; /* the offset of the last line that undid or redid it */
  /* While it is active. */
  GArray *effects;   /* of RsDecision: one for each booking that it is about */
  GArray *listed[2]; /* of RsListed: those that apply, and those out of date */
} RsStep;

typedef struct {
  RsResult *result;
  RsFinder *finder;
  RsJournal *journal;
  GArray *steps; /* of RsStep */
  GStringChunk *notes;
  RsSiblings *siblings;
  guint64 n_effects, max_effects;
  guint64 read_to;
  gboolean changed; /* the caller resets it */
} RsLedger;

/* `result` and `finder` must outlive it. */
RsLedger *rs_ledger_new(RsResult *result, RsFinder *finder, const char *path);
void rs_ledger_free(RsLedger *ledger);

static inline RsStep *rs_ledger_get_step(const RsLedger *ledger, guint64 step) {
  return &g_array_index(ledger->steps, RsStep, step);
}

/* Fails with RS_ERROR_LIMIT if so many more decisions would not fit in memory. */
gboolean rs_ledger_check_space(const RsLedger *ledger, guint64 more, GError **error);

/* The rest need the journal to have begun. */

/* Takes in what is new in the file. */
gboolean rs_ledger_catch_up(RsLedger *ledger, RsProgress *progress, GError **error);
/* Adds, as guint64, the steps that were undone since the last one was made and that are about
 * bookings of this result, in the order of their undoing. */
gboolean rs_ledger_list_undone(RsLedger *ledger, GArray *undone, GError **error);
/* These save, and leave the catching up to the caller. `decisions` holds RsDecision, each with a
 * position, and is quickest in that order. */
gboolean rs_ledger_add_step(RsLedger *ledger, const GArray *decisions, const char *note,
                            RsProgress *progress, GError **error);
gboolean rs_ledger_switch_step(RsLedger *ledger, guint64 step, gboolean active, GError **error);

/* The spans last until the next read. */
gboolean rs_ledger_read_step(RsLedger *ledger, guint64 step, RsStepLine *line, GError **error);
gboolean rs_ledger_read_decision(RsLedger *ledger, guint64 *offset, RsDecisionLine *line,
                                 GError **error);
