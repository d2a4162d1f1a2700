/* Names for screen readers, where GTK 4.8 would give the wrong one. */
#pragma once

#include <gtk/gtk.h>

/* Replaces whatever name the widget has. A .ui file cannot: newer GTK prefers a button's label. */
void rs_set_accessible_name(gpointer widget, const char *name);
/* Call once. GTK 4.8 would name a button with a mnemonic “_Open Open”; this leaves “Open”. */
void rs_mend_accessible_names(void);
