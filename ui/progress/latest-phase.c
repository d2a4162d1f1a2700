#include "progress/latest-phase.h"

void rs_show_latest_phase(RsProgress *progress, GtkProgressBar *bar, GtkLabel *details,
                          const char *otherwise) {
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  const RsPhase *phase = phases->len ? &g_array_index(phases, RsPhase, phases->len - 1) : NULL;
  g_autofree char *text = phase && phase->rows ? rs_phase_describe(phase) : NULL;
  if (phase && phase->total)
    gtk_progress_bar_set_fraction(bar, rs_phase_get_fraction(phase));
  else
    gtk_progress_bar_pulse(bar);
  gtk_label_set_text(details, text ? text : otherwise);
}
