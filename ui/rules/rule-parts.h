/* What the dialogs that each edit some of the house rules share. */
#pragma once

#include "reading/rules.h"

#include <gtk/gtk.h>

/* A copy without the options that a dialog is about to set anew. */
RsRules *rs_rules_copy_without(const RsRules *rules, gboolean (*is_edited)(const char *option));
/* For the far end of a line. `name` is translated. */
GtkWidget *rs_remove_button_new(const char *name);
