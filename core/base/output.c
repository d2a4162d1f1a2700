#include "base/output.h"

#include "base/error.h"
#include "base/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LINKS 40

struct RsOutput {
  char *path;
  char *target;    /* `path` with its links followed; NULL for a pipe or a device */
  char *temporary; /* the name that the file has for now, if any */
  char *stand_in;
  int fd;
  RsWriter *writer;
  gboolean flushed;
  gboolean is_new; /* it has its name, and replaced nothing */
};

static gboolean is_same_file(const GStatBuf *a, const GStatBuf *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Where writing to `path` would put a file, whether or not there is one yet. */
static char *follow_links(const char *path) {
  g_autofree char *current = g_strdup(path);
  for (int links = 0;; links++) {
    g_autofree char *folder = g_path_get_dirname(current);
    g_autofree char *name = g_path_get_basename(current);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *link = g_file_read_link(current, NULL);
    if (!link || links == MAX_LINKS)
      return g_build_filename(real_folder ? real_folder : folder, name, NULL);
    g_free(current);
    current = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
}

static gboolean describe(const char *path, int standard_fd, GStatBuf *about) {
  return (strcmp(path, "-") == 0 ? fstat(standard_fd, about) : g_stat(path, about)) == 0;
}

gboolean rs_output_is_standard(const char *path) {
  GStatBuf about;
  GStatBuf standard;
  return describe(path, STDOUT_FILENO, &about) && fstat(STDOUT_FILENO, &standard) == 0 &&
         is_same_file(&about, &standard);
}

static gboolean collides(const char *output, const char *other, int others_standard_fd) {
  GStatBuf a;
  GStatBuf b;
  if (others_standard_fd == STDOUT_FILENO && strcmp(output, "-") == 0 && strcmp(other, "-") == 0)
    return TRUE;
  if (describe(output, STDOUT_FILENO, &a) && describe(other, others_standard_fd, &b))
    return is_same_file(&a, &b) && (S_ISREG(a.st_mode) || S_ISFIFO(a.st_mode));
  g_autofree char *first = follow_links(output);
  g_autofree char *second = follow_links(other);
  return strcmp(first, second) == 0;
}

gboolean rs_output_check_paths(const char *const *outputs, const char *const *inputs,
                               GError **error) {
  for (const char *const *output = outputs; *output; output++) {
    g_autofree char *name = g_filename_display_name(*output);
    for (const char *const *input = inputs; *input; input++)
      if (collides(*output, *input, STDIN_FILENO))
        return rs_fail(error, RS_ERROR_OUTPUT,
                       _("“%s” is also an input, and an input is never overwritten. Save under "
                         "another name."),
                       name);
    for (const char *const *other = output + 1; *other; other++)
      if (collides(*output, *other, STDOUT_FILENO))
        return rs_fail(error, RS_ERROR_OUTPUT,
                       _("Two outputs would both go to “%s”. Give each a name of its own."), name);
  }
  return TRUE;
}

static gboolean fail(const RsOutput *output, int cause, GError **error) {
  g_autofree char *name = g_filename_display_name(output->path);
  if (cause == ENOSPC || cause == EDQUOT)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot be saved, because the disk is full (%s). Free some space, or "
                     "save somewhere else."),
                   name, g_strerror(cause));
  if (cause == ENOENT)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot be saved, because its folder does not exist. Make the folder, "
                     "or save somewhere else."),
                   name);
  return rs_fail(error, RS_ERROR_OUTPUT, _("“%s” cannot be saved: %s. Save it somewhere else."),
                 name, g_strerror(cause));
}

static char *make_temporary_name(const RsOutput *output) {
  g_autofree char *folder = g_path_get_dirname(output->target);
  g_autofree char *unique = g_uuid_string_random();
  return g_strconcat(folder, "/.roomsort-", unique, NULL);
}

static int create_beside_target(RsOutput *output, mode_t mode) {
  output->target = follow_links(output->path);
  g_autofree char *folder = g_path_get_dirname(output->target);
  int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (fd >= 0 || errno != EOPNOTSUPP)
    return fd;
  /* Network and FAT file systems have no unnamed files. */
  output->temporary = make_temporary_name(output);
  return open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
}

static int open_file(RsOutput *output) {
  GStatBuf old;
  if (!describe(output->path, STDOUT_FILENO, &old)) {
    gboolean names_a_file = *output->path && !g_str_has_suffix(output->path, G_DIR_SEPARATOR_S);
    return errno == ENOENT && names_a_file ? create_beside_target(output, 0666) : -1;
  }
  if (rs_output_is_standard(output->path))
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  if (!S_ISREG(old.st_mode))
    return open(output->path, O_WRONLY | O_CLOEXEC);
  if (g_access(output->path, W_OK) != 0)
    return -1;
  /* Whoever could read the old file, and nobody else, can read the new one. */
  int fd = create_beside_target(output, 0600);
  if (fd >= 0) {
    gboolean same_group =
        fchown(fd, old.st_uid, old.st_gid) == 0 || fchown(fd, (uid_t)-1, old.st_gid) == 0;
    fchmod(fd, old.st_mode & (same_group ? 0777 : 0707));
  }
  return fd;
}

RsOutput *rs_output_open(const char *path, GError **error) {
  g_autoptr(RsOutput) output = g_new0(RsOutput, 1);
  output->path = g_strdup(path);
  output->fd = open_file(output);
  if (output->fd < 0) {
    fail(output, errno, error);
    return NULL;
  }
  output->stand_in = g_strdup_printf("/proc/self/fd/%d", output->fd);
  output->writer = rs_writer_new(output->fd, output->target != NULL);
  return g_steal_pointer(&output);
}

static void drop_temporary(RsOutput *output) {
  if (output->temporary)
    g_unlink(output->temporary);
  g_clear_pointer(&output->temporary, g_free);
}

void rs_output_free(RsOutput *output) {
  g_clear_pointer(&output->writer, rs_writer_free);
  if (output->fd >= 0)
    close(output->fd);
  drop_temporary(output);
  g_free(output->stand_in);
  g_free(output->target);
  g_free(output->path);
  g_free(output);
}

const char *rs_output_get_path(const RsOutput *output) {
  return output->path;
}

const char *rs_output_get_stand_in(RsOutput *output) {
  return output->stand_in;
}

void rs_output_widen(RsOutput *output, gsize bytes) {
  rs_writer_widen(output->writer, bytes);
}

gboolean rs_output_write(RsOutput *output, const void *data, gsize length, GError **error) {
  int failure = rs_writer_write(output->writer, data, length);
  return !failure || fail(output, failure, error);
}

gboolean rs_output_flush(RsOutput *output, GError **error) {
  if (output->flushed)
    return TRUE;
  int failure = rs_writer_finish(output->writer);
  if (!failure && output->target && fsync(output->fd) != 0)
    failure = errno;
  if (failure)
    return fail(output, failure, error);
  g_clear_pointer(&output->writer, rs_writer_free);
  output->flushed = TRUE;
  return TRUE;
}

static gboolean give_name(const RsOutput *output, const char *name) {
  return linkat(AT_FDCWD, output->stand_in, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

/* An old file takes the temporary name, from which it can be put back. */
static gboolean swap_names(const RsOutput *output) {
  return renameat2(AT_FDCWD, output->temporary, AT_FDCWD, output->target, RENAME_EXCHANGE) == 0;
}

static gboolean move_into_place(RsOutput *output) {
  if (!output->temporary) {
    output->is_new = give_name(output, output->target);
    if (output->is_new || errno != EEXIST)
      return output->is_new;
    /* A link cannot replace a file, but a rename can. */
    output->temporary = make_temporary_name(output);
    if (!give_name(output, output->temporary))
      return FALSE;
  }
  if (g_file_test(output->target, G_FILE_TEST_IS_DIR)) {
    errno = EISDIR;
    return FALSE;
  }
  if (swap_names(output))
    return TRUE;
  /* Network and FAT file systems cannot swap names. */
  gboolean is_new = errno == ENOENT;
  if ((!is_new && errno != EINVAL) || g_rename(output->temporary, output->target) != 0)
    return FALSE;
  output->is_new = is_new;
  g_clear_pointer(&output->temporary, g_free);
  return TRUE;
}

static void take_back(RsOutput *output) {
  if (output->is_new)
    g_unlink(output->target);
  else if (output->temporary && !swap_names(output))
    g_clear_pointer(&output->temporary, g_free); /* better a stray old file than none */
}

/* Makes the new name last. The file is whole and in place by now, so a failure is not reported. */
static void flush_folder(const RsOutput *output) {
  g_autofree char *folder = g_path_get_dirname(output->target);
  int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd >= 0) {
    fsync(fd);
    close(fd);
  }
}

static gboolean needs_name(const RsOutput *output) {
  return output && output->target;
}

gboolean rs_output_commit_all(RsOutput *const *outputs, guint n_outputs, GError **error) {
  for (guint i = 0; i < n_outputs; i++)
    if (outputs[i] && !rs_output_flush(outputs[i], error))
      return FALSE;
  for (guint i = 0; i < n_outputs; i++) {
    if (!needs_name(outputs[i]) || move_into_place(outputs[i]))
      continue;
    fail(outputs[i], errno, error);
    while (i--)
      if (needs_name(outputs[i]))
        take_back(outputs[i]);
    return FALSE;
  }
  for (guint i = 0; i < n_outputs; i++) {
    if (needs_name(outputs[i])) {
      drop_temporary(outputs[i]);
      flush_folder(outputs[i]);
    }
  }
  return TRUE;
}

gboolean rs_output_commit(RsOutput *output, GError **error) {
  return rs_output_commit_all(&output, 1, error);
}
