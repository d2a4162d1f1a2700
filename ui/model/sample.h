/* The samples that are built in. They are read like any file, from the user's cache. */
#pragma once

#include <gio/gio.h>

/* The GFiles of the sample with this name, such as "school". */
GPtrArray *rs_sample_list_files(const char *name);
gboolean rs_is_sample(GFile *file);
/* Waits for the disk. Writes a sample's file, unless it is there as it should be. */
gboolean rs_sample_unpack(GFile *file, GError **error);
