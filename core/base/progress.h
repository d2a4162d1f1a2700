/* What a job has done so far, and whether it should stop. Workers write it and any thread may read
 * it. The functions that workers call accept NULL, for work that nobody watches. */
#pragma once

#include <gio/gio.h>

typedef enum {
  RS_PHASE_READ,        /* read and sort */
  RS_PHASE_MERGE,       /* one merge round before the last */
  RS_PHASE_FINAL_MERGE, /* final merge, and the check if there is one */
  RS_PHASE_RESOLVE,     /* look for free rooms */
  RS_PHASE_WRITE,       /* write outputs and flush them */
} RsPhaseKind;

typedef struct {
  RsPhaseKind kind;
  guint round;         /* of a merge, from 1 */
  guint64 rows;        /* done so far */
  guint64 done, total; /* in any one unit; `total` is 0 if unknown */
  gint64 elapsed_us;
  gboolean finished;
  gboolean only_sorts; /* the job looks for no conflicts */
} RsPhase;

typedef struct RsProgress RsProgress;

/* `cancellable` may be NULL; a `timeout_seconds` of 0 is no limit. The clock starts now. */
RsProgress *rs_progress_new(GCancellable *cancellable, double timeout_seconds);
RsProgress *rs_progress_ref(RsProgress *progress);
void rs_progress_unref(RsProgress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsProgress, rs_progress_unref)

/* Says that the job looks for no conflicts, so that no title promises a check. */
void rs_progress_set_only_sorts(RsProgress *progress);
/* Finishes the phase before. A second RS_PHASE_READ means that the job starts again, and drops
 * the phases so far. */
void rs_progress_begin(RsProgress *progress, RsPhaseKind kind, guint round, guint64 total);
void rs_progress_advance(RsProgress *progress, guint64 rows, guint64 done);
/* Finishes the last phase and stops the clock. */
void rs_progress_end(RsProgress *progress);
/* Fails once the job is cancelled or out of time. */
gboolean rs_progress_check(RsProgress *progress, GError **error);

/* A copy of the phases begun so far, as RsPhase. */
GArray *rs_progress_get_phases(RsProgress *progress);
/* A phase that is yet to begin. */
RsPhase rs_progress_foresee(RsProgress *progress, RsPhaseKind kind);
gint64 rs_progress_get_elapsed_us(RsProgress *progress);

/* Translated: "Read and sort", "Merge round 2". */
char *rs_phase_get_title(const RsPhase *phase);
double rs_phase_get_fraction(const RsPhase *phase);
/* Translated: "1,200,000 rows, 8,000,000 a second, 3 seconds left". */
char *rs_phase_describe(const RsPhase *phase);
