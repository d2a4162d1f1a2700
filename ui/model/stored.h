/* The versioned key files in Roomsort's folder of settings; docs/settings.md describes them. */
#pragma once

#include <glib.h>

/* Waits for the disk. Empty if the file is missing, damaged, or from a later version. */
GKeyFile *rs_stored_load(const char *name);
/* In the background, replaces `group` in the file with that of `values`, which it takes. A file
 * from a later version is left alone, and a damaged one is set aside. */
void rs_stored_save(const char *name, const char *group, GKeyFile *values);
