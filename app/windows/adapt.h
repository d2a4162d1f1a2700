/* Fits GTK and GLib to Windows. */
#pragma once

#include <gio/gio.h>

/* Before `application` runs. */
void rs_adapt_to_windows(GApplication *application);
