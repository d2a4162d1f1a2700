/* Where an export goes. */
#pragma once

#include "export/export.h"
#include "export/format.h"

#include <gtk/gtk.h>

/* A chooser, not shown yet, that suggests a name such as "January - conflicts.xlsx". */
GtkFileChooserNative *rs_export_chooser_new(GtkWindow *parent, const RsTable *first,
                                            const RsExportOptions *options, RsFormat format);
/* `path`, with the format's extension added unless it has one that names a format. */
char *rs_export_name_complete(const char *path, RsFormat format);
