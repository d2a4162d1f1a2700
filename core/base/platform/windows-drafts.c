/* A draft is marked for deletion from the start, and loses the mark just before it gets its name.
 */
#include "base/platform/windows-private.h"

/* Virus scanners and cloud drives hold a file for a moment after it has changed. */
#define PATIENCE_MS 1000
#define RETRY_MS 50

/* Sets `old` unless there is none. It fails if another program, such as Excel, holds that. */
static gboolean open_to_replace(const char *path, RsFile **old, GError **error) {
  g_autoptr(GError) cause = NULL;
  if (!rs_windows_refuse_folder(path, error))
    return FALSE;
  for (guint waited = 0;; waited += RETRY_MS) {
    *old = rs_windows_open(path, GENERIC_WRITE | DELETE, OPEN_EXISTING, 0, NULL, &cause);
    if (*old || cause->code == G_IO_ERROR_NOT_FOUND)
      return TRUE;
    if (cause->code != G_IO_ERROR_BUSY || waited >= PATIENCE_MS)
      break;
    g_clear_error(&cause);
    Sleep(RETRY_MS);
  }
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

static ACL *choose_readers(const RsFile *model, const char *const *sources) {
  ACL *readers = rs_access_read(model);
  for (; *sources; sources++) {
    RsFileFacts facts;
    if (rs_path_describe(*sources, FALSE, &facts, NULL) && facts.kind != RS_FILE_REGULAR)
      continue;
    g_autoptr(RsFile) file = rs_file_open(*sources, RS_FILE_READ, NULL);
    g_autofree ACL *source = rs_access_read(file);
    g_autofree ACL *wider = readers;
    readers = rs_access_narrow(wider, source);
  }
  return readers;
}

RsFile *rs_file_open_draft(const char *path, const char *const *sources, GError **error) {
  if (!*path || G_IS_DIR_SEPARATOR(path[strlen(path) - 1])) {
    rs_windows_fail(ERROR_PATH_NOT_FOUND, error);
    return NULL;
  }
  g_autofree char *target = rs_path_resolve(path);
  g_autofree char *folder = g_path_get_dirname(target);
  g_autoptr(RsFile) old = NULL;
  RsFile *draft =
      open_to_replace(target, &old, error) ? rs_windows_open_marked(folder, 0, NULL, error) : NULL;
  if (!draft)
    return NULL;
  g_autofree ACL *usual = rs_access_read(draft);
  g_autofree ACL *readers = choose_readers(old ? old : draft, sources);
  /* A new file, since a share may let its users make files but not change their lists. */
  if (!rs_access_equal(readers, usual)) {
    rs_file_close(draft);
    draft = rs_windows_open_marked(folder, 0, readers, error);
  }
  if (draft)
    draft->target = g_steal_pointer(&target);
  return draft;
}

static gboolean give_name(RsFile *draft, GError **error) {
  if (rs_windows_mark_for_deletion(draft, FALSE, error) &&
      rs_windows_rename(draft, draft->target, error))
    return TRUE;
  rs_windows_mark_for_deletion(draft, TRUE, NULL);
  return FALSE;
}

static void drop_old(RsFile *draft) {
  if (draft->old)
    rs_path_remove(draft->old, NULL);
  g_clear_pointer(&draft->old, g_free);
}

/* A second name, from which the old file can be put back. FAT has no links. */
static void link_old(RsFile *draft) {
  g_autofree char *name = rs_windows_make_temporary_name(draft->folder);
  g_autofree WCHAR *link = rs_windows_to_path(name), *target = rs_windows_to_path(draft->target);
  if (CreateHardLinkW(link, target, NULL))
    draft->old = g_steal_pointer(&name);
}

/* Only NTFS can replace a file that someone has open. Elsewhere that steps aside first. */
static gboolean replace_in_two_steps(RsFile *draft, GError **error) {
  g_autofree char *aside = rs_windows_make_temporary_name(draft->folder);
  if (!rs_path_rename(draft->target, aside, error))
    return FALSE;
  if (!give_name(draft, error)) {
    rs_path_rename(aside, draft->target, NULL);
    return FALSE;
  }
  draft->old = g_steal_pointer(&aside);
  return TRUE;
}

gboolean rs_file_publish(RsFile *draft, GError **error) {
  RsFile *old = NULL;
  if (!open_to_replace(draft->target, &old, error))
    return FALSE;
  if (!old)
    return draft->is_new = give_name(draft, error);
  rs_file_close(old);
  link_old(draft);
  g_autoptr(GError) cause = NULL;
  if (give_name(draft, &cause))
    return TRUE;
  drop_old(draft);
  if (cause->code == G_IO_ERROR_PERMISSION_DENIED || cause->code == G_IO_ERROR_BUSY)
    return replace_in_two_steps(draft, error);
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

void rs_file_take_back(RsFile *draft) {
  g_autofree char *aside = rs_windows_make_temporary_name(draft->folder);
  /* If any of this fails: better a stray old file than none. */
  if ((draft->is_new || draft->old) && rs_windows_rename(draft, aside, NULL) &&
      rs_windows_mark_for_deletion(draft, TRUE, NULL) && draft->old)
    rs_path_rename(draft->old, draft->target, NULL);
}

void rs_file_settle(RsFile *draft) {
  drop_old(draft);
  /* The file is whole and in place by now, so a failure is not reported. */
  rs_file_flush(draft, NULL);
}
