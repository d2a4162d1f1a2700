/* The sample that is built into the program. It is read like any file, from the user's cache. */
#pragma once

#include <gio/gio.h>

GFile *rs_sample_get_file(void);
gboolean rs_is_sample(GFile *file);
/* Waits for the disk. Writes the file, unless it is there as it should be. */
gboolean rs_sample_unpack(GError **error);
