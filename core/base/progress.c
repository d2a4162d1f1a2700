#include "base/progress.h"

#include "base/error.h"
#include "base/lock.h"
#include "base/words.h"

#include <glib/gi18n-lib.h>

/* Earlier than this, an estimate of the time left jumps about. */
#define STEADY_AFTER_US 200000

struct RsProgress {
  GCancellable *cancellable;
  double timeout_seconds;
  gint64 started;

  RsLock lock;
  GArray *phases;
  gint64 phase_started, ended;
  gboolean only_sorts;
};

RsProgress *rs_progress_new(GCancellable *cancellable, double timeout_seconds) {
  RsProgress *progress = g_atomic_rc_box_new0(RsProgress);
  g_set_object(&progress->cancellable, cancellable);
  progress->timeout_seconds = timeout_seconds;
  progress->started = g_get_monotonic_time();
  progress->phases = g_array_new(FALSE, FALSE, sizeof(RsPhase));
  rs_lock_init(&progress->lock);
  return progress;
}

RsProgress *rs_progress_ref(RsProgress *progress) {
  return g_atomic_rc_box_acquire(progress);
}

static void clear(gpointer data) {
  RsProgress *progress = data;
  g_clear_object(&progress->cancellable);
  g_array_unref(progress->phases);
  rs_lock_clear(&progress->lock);
}

void rs_progress_unref(RsProgress *progress) {
  g_atomic_rc_box_release_full(progress, clear);
}

static RsPhase *running_phase(RsProgress *progress) {
  guint count = progress->phases->len;
  RsPhase *last = count ? &g_array_index(progress->phases, RsPhase, count - 1) : NULL;
  return last && !last->finished ? last : NULL;
}

static void finish_phase(RsProgress *progress) {
  gint64 now = g_get_monotonic_time();
  RsPhase *phase = running_phase(progress);
  if (phase) {
    phase->elapsed_us = now - progress->phase_started;
    phase->finished = TRUE;
  }
  progress->phase_started = now;
}

void rs_progress_set_only_sorts(RsProgress *progress) {
  if (!progress)
    return;
  RS_LOCKED(&progress->lock);
  progress->only_sorts = TRUE;
}

void rs_progress_begin(RsProgress *progress, RsPhaseKind kind, guint round, guint64 total) {
  if (!progress)
    return;
  RS_LOCKED(&progress->lock);
  finish_phase(progress);
  progress->ended = 0;
  if (kind == RS_PHASE_READ)
    g_array_set_size(progress->phases, 0);
  RsPhase phase = {
      .kind = kind, .round = round, .total = total, .only_sorts = progress->only_sorts};
  g_array_append_val(progress->phases, phase);
}

void rs_progress_advance(RsProgress *progress, guint64 rows, guint64 done) {
  if (!progress)
    return;
  RS_LOCKED(&progress->lock);
  RsPhase *phase = running_phase(progress);
  if (phase) {
    phase->rows += rows;
    phase->done += done;
  }
}

void rs_progress_end(RsProgress *progress) {
  if (!progress)
    return;
  RS_LOCKED(&progress->lock);
  finish_phase(progress);
  progress->ended = progress->phase_started;
}

gboolean rs_progress_check(RsProgress *progress, GError **error) {
  if (!progress)
    return TRUE;
  if (g_cancellable_set_error_if_cancelled(progress->cancellable, error))
    return FALSE;
  if (progress->timeout_seconds > 0 && (double)(g_get_monotonic_time() - progress->started) >
                                           progress->timeout_seconds * G_USEC_PER_SEC)
    return rs_fail(error, RS_ERROR_TIMEOUT,
                   _("The job was stopped at its timeout of %g s. Allow it more time."),
                   progress->timeout_seconds);
  return TRUE;
}

GArray *rs_progress_get_phases(RsProgress *progress) {
  RS_LOCKED(&progress->lock);
  RsPhase *phase = running_phase(progress);
  if (phase)
    phase->elapsed_us = g_get_monotonic_time() - progress->phase_started;
  return g_array_copy(progress->phases);
}

RsPhase rs_progress_foresee(RsProgress *progress, RsPhaseKind kind) {
  RS_LOCKED(&progress->lock);
  return (RsPhase){.kind = kind, .only_sorts = progress->only_sorts};
}

gint64 rs_progress_get_elapsed_us(RsProgress *progress) {
  RS_LOCKED(&progress->lock);
  return (progress->ended ? progress->ended : g_get_monotonic_time()) - progress->started;
}

char *rs_phase_get_title(const RsPhase *phase) {
  switch (phase->kind) {
  case RS_PHASE_READ:
    return g_strdup(_("Read and sort"));
  case RS_PHASE_MERGE:
    return g_strdup_printf(_("Merge round %u"), phase->round);
  case RS_PHASE_RESOLVE:
    return g_strdup(_("Look for free rooms"));
  case RS_PHASE_FINAL_MERGE:
    return g_strdup(phase->only_sorts ? _("Final merge") : _("Final merge and check"));
  default:
    return g_strdup(_("Save"));
  }
}

double rs_phase_get_fraction(const RsPhase *phase) {
  if (phase->finished)
    return 1;
  return phase->total ? MIN(1, (double)phase->done / (double)phase->total) : 0;
}

char *rs_phase_describe(const RsPhase *phase) {
  double seconds = (double)phase->elapsed_us / G_USEC_PER_SEC;
  double fraction = rs_phase_get_fraction(phase);
  g_autofree char *rows =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", phase->rows), phase->rows);
  if (phase->finished) {
    g_autofree char *taken = rs_words_seconds(seconds);
    /* Translators: as in "120 rows in 0.4 seconds". */
    return g_strdup_printf(_("%s in %s"), rows, taken);
  }
  if (phase->elapsed_us < STEADY_AFTER_US || fraction <= 0)
    return g_steal_pointer(&rows);
  g_autofree char *speed = rs_words_count((guint64)((double)phase->rows / seconds / 100) * 100);
  g_autofree char *left = rs_words_seconds(seconds * (1 - fraction) / fraction);
  /* Translators: as in "120,000 rows, 80,000 a second, 3 seconds left". */
  return g_strdup_printf(_("%s, %s a second, %s left"), rows, speed, left);
}
