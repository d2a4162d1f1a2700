/* Where an export goes. */
#pragma once

#include "export/export.h"
#include "table/writing/format.h"

#include <gtk/gtk.h>

/* A chooser, not shown yet, that suggests a name such as "January - conflicts.xlsx". */
GtkFileChooserNative *rs_export_chooser_new(GtkWindow *parent, const RsTable *first, guint n_files,
                                            const RsExportOptions *options, RsFormat format);
/* The same with any `label` in the name. A copy of a text file keeps its extension. */
GtkFileChooserNative *rs_export_chooser_new_beside(GtkWindow *parent, const char *title,
                                                   const RsTable *first, guint n_files,
                                                   const char *label, RsFormat format,
                                                   gboolean is_copy);
/* Beside the input, unless that is nowhere that its user would look. */
void rs_export_chooser_suggest_folder(GtkFileChooser *chooser, const RsTable *first);
/* For a completed name, which the chooser has not asked about. It may wait for the disk. */
gboolean rs_export_name_check_unused(const char *path, GError **error);
/* `path`, with the format's extension added unless it has one that names a format. */
char *rs_export_name_complete(const char *path, RsFormat format);
