/* A spin button for a setting whose 0 means automatic, which it shows as an empty field. */
#pragma once

#include <gtk/gtk.h>

/* The setting follows every key that is typed. Stepping down from `minimum` gives automatic. */
void rs_number_field_bind(GtkSpinButton *field, const char *setting, int minimum, int step);
