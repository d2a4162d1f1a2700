/* The saved steps of a result's files, and the bookings that they are about. Each input file has a
 * decisions file of its own, so a step about several has a part in each. Steps are added, and
 * switched off and on again. One that is off takes next to no memory. */
#pragma once

#include "base/journal.h"
#include "timetable/arrays.h"
#include "timetable/ledger/decision-line.h"
#include "timetable/series.h"

/* A saved decision, as it bears on one booking. */
typedef struct {
  RsDecision decision; /* its position is RS_NONE if the booking is not here */
  guint64 offset;      /* of its line; 0 for the further bookings of a row that is removed */
  guint32 n_gone;      /* how many fewer bookings are alike with it than there were */
  guint8 state;        /* RsDecisionState */
  guint8 own_state;    /* the same, but for what later decisions have overtaken */
  guint8 is_stray;     /* its booking is not where it was */
  guint8 is_in_place;  /* it is done, and its position is known to be that very booking */
} RsLedgerEntry;

/* The part of a step that one decisions file holds. */
typedef struct {
  guint64 id; /* when it was made, in microseconds; all parts of a step share it */
  guint file;
  guint64 offset, n_bytes, n_decisions;
  gboolean active;
  guint64 switched_at; /* when it was last undone or redone */
  /* While it is active. */
  RsArray *entries; /* of RsLedgerEntry */
  guint64 counts[RS_N_DECISION_STATES];
} RsStep;

typedef struct {
  char *path; /* NULL if nothing is saved */
  RsJournal *journal;
  guint generation;
  guint64 read_to;
  GArray *sample; /* ownership.c's */
} RsLedgerFile;

typedef struct {
  RsResult *result;
  RsFinder *finder;
  RsSiblings *siblings;
  GArray *files;  /* of RsLedgerFile, by path, which is the order in which they are locked */
  guint *file_of; /* for each source */
  GArray *steps;  /* of RsStep, by id */
  GStringChunk *notes;
  guint64 clock;      /* the latest time in any file */
  GHashTable *people; /* decision-table.c's: from a position to those who follow it */
  gboolean strays_changed;
  gboolean changed; /* the caller resets it */
  char *unreadable; /* the path of the file that was last found damaged, or too new */
} RsLedger;

/* `paths` has the decisions file of each source; with NULL nothing is saved. `result` and `finder`
 * must outlive it. */
RsLedger *rs_ledger_new(RsResult *result, RsFinder *finder, GStrv paths);
void rs_ledger_free(RsLedger *ledger);

static inline RsStep *rs_ledger_get_step(const RsLedger *ledger, guint index) {
  return &g_array_index(ledger->steps, RsStep, index);
}

static inline RsLedgerFile *rs_ledger_get_file(const RsLedger *ledger, guint file) {
  return &g_array_index(ledger->files, RsLedgerFile, file);
}

static inline RsLedgerEntry *rs_step_get_entry(const RsStep *step, guint index) {
  return RS_ARRAY_AT(step->entries, RsLedgerEntry, index);
}

/* The table of the first source whose decisions that file holds. */
const RsTable *rs_ledger_get_table(const RsLedger *ledger, guint file);
/* Whether some part of that step is switched so. */
gboolean rs_ledger_has_step(const RsLedger *ledger, guint64 id, gboolean active);
/* A new step ends what can be redone. */
gboolean rs_ledger_can_redo(const RsLedger *ledger, const RsStep *step);
/* Passes `cause` on, and notes `path` if the fault is in what that file holds. Returns FALSE. */
gboolean rs_ledger_blame(RsLedger *ledger, const char *path, GError *cause, GError **error);

/* As rs_journal_begin(), for all of the files. The rest stand between these two. */
gboolean rs_ledger_begin(RsLedger *ledger, gboolean writing, RsProgress *progress, GError **error);
void rs_ledger_end(RsLedger *ledger);

/* Takes in what is new in the files. */
gboolean rs_ledger_catch_up(RsLedger *ledger, RsProgress *progress, GError **error);
/* Adds, as guint64, the ids of the steps that can be redone and that are about bookings of this
 * result, in the order of their undoing. */
gboolean rs_ledger_list_undone(RsLedger *ledger, GArray *undone, GError **error);

/* The spans last until the next read. `offset` moves on. */
gboolean rs_ledger_read_step(RsLedger *ledger, guint file, guint64 *offset, RsStepLine *line,
                             GError **error);
gboolean rs_ledger_read_decision(RsLedger *ledger, guint file, guint64 *offset,
                                 RsSavedDecision *saved, GError **error);
