/* What the files of the layer for Windows 10 and later share. */
#pragma once

#define _WIN32_WINNT 0x0A00 // NOLINT(bugprone-reserved-identifier)
#define WIN32_LEAN_AND_MEAN

#include "base/platform/platform.h"

#include <windows.h>

struct RsFile {
  HANDLE handle;
  char *folder;   /* NULL for a standard stream */
  guint64 number; /* of a pipe or a device, to which the system gives none */
  gboolean updates, is_locked;

  /* A draft's. */
  char *target;
  char *old;       /* the name that the file it replaced has for now */
  gboolean is_new; /* it has its name, and replaced nothing */
  GThread *flusher;
  int is_flushing;
  guint64 unflushed;
};

/* windows-text.c */

/* Returns FALSE. */
gboolean rs_windows_fail(DWORD code, GError **error);
/* For the result of a call that sets the thread's last error. */
gboolean rs_windows_check(BOOL succeeded, GError **error);
char *rs_windows_to_utf8(const WCHAR *text);
WCHAR *rs_windows_to_utf16(const char *text);

/* windows-paths.c */

/* In the form that has no limit of 260 characters. */
WCHAR *rs_windows_to_path(const char *path);
gboolean rs_windows_refuse_folder(const char *path, GError **error);
char *rs_windows_make_temporary_name(const char *folder);
/* With links followed, and in the letter case that it has; NULL if it cannot be told. */
char *rs_windows_find_path(const RsFile *file);
gboolean rs_windows_rename(const RsFile *file, const char *path, GError **error);

/* windows-files.c */

/* A new file gets the list `readers`; with NULL, that of its folder. */
RsFile *rs_windows_open(const char *path, DWORD rights, DWORD disposition, DWORD flags,
                        ACL *readers, GError **error);
RsFile *rs_windows_open_standard(gboolean is_output, GError **error);
/* A new file under a name of no meaning, which has the mark. */
RsFile *rs_windows_open_marked(const char *folder, DWORD flags, ACL *readers, GError **error);
/* Nobody can open a file that has the mark, and it goes with its last handle. */
gboolean rs_windows_mark_for_deletion(const RsFile *file, gboolean deletes, GError **error);

/* windows-access.c */

typedef struct {
  SECURITY_ATTRIBUTES attributes;
  SECURITY_DESCRIPTOR descriptor;
} RsSecurity;

/* For the user and the system alone. */
ACL *rs_access_get_private(void);
/* What makes a new file have exactly `list`, built in `security`; NULL if `list` is. */
SECURITY_ATTRIBUTES *rs_access_describe(ACL *list, RsSecurity *security);
/* To be freed. What cannot be told counts as private. */
ACL *rs_access_read(const RsFile *file);
gboolean rs_access_equal(const ACL *a, const ACL *b);
/* A copy of `list`, without those whom a file with the list `source` keeps out. */
ACL *rs_access_narrow(ACL *list, ACL *source);
