/* The main window. It leads from the start page through the preview and the job to the results. */
#pragma once

#include <adwaita.h>

#define RS_TYPE_WINDOW (rs_window_get_type())
G_DECLARE_FINAL_TYPE(RsWindow, rs_window, RS, WINDOW, AdwApplicationWindow)

/* With no files, it shows the start page. */
RsWindow *rs_window_new(GtkApplication *application, GFile *const *files, guint n_files);
/* They are checked as one, in place of what was open. */
void rs_window_open(RsWindow *self, GFile *const *files, guint n_files);
gboolean rs_window_is_empty(RsWindow *self);
