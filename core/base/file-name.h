/* Names for the files of one folder or archive, made from users' text, that every system takes. */
#pragma once

#include <glib.h>

typedef struct RsFileNames RsFileNames;

RsFileNames *rs_file_names_new(void);
void rs_file_names_free(RsFileNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFileNames, rs_file_names_free)

/* `text` is UTF-8, and `extension` has its dot. The name leads to no other folder, and differs from
 * all before it even where case and the form of accents do not count. */
char *rs_file_names_take(RsFileNames *names, const char *text, const char *extension);

/* A file's name without what tells one week's download from the next: " (2)", or a date. */
char *rs_file_name_drop_download_mark(const char *name);
