#include "base/journal.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <xxhash.h>

#define MAX_HEADER 128

typedef struct {
  guint64 length, checksum;
} Extent;

struct RsJournal {
  char *path, *kind;
  guint version;
  guint64 start;
  int nameless;

  FILE *file;     /* NULL while there is none to read */
  guint64 offset; /* of `file`, if it was last read; else 0 */
  Extent saved, written;
  int write_failure;
  char *line;
  gsize line_size;
};

static char *make_header(const RsJournal *journal, Extent extent) {
  return g_strdup_printf("%s %u %016" G_GINT64_MODIFIER "x %016" G_GINT64_MODIFIER "x\n",
                         journal->kind, journal->version, extent.length, extent.checksum);
}

RsJournal *rs_journal_new(const char *path, const char *kind, guint version) {
  RsJournal *journal = g_new0(RsJournal, 1);
  *journal = (RsJournal){g_strdup(path), g_strdup(kind), version, .nameless = -1};
  g_autofree char *header = make_header(journal, journal->saved);
  journal->start = journal->saved.length = strlen(header);
  return journal;
}

void rs_journal_free(RsJournal *journal) {
  if (journal->nameless >= 0)
    close(journal->nameless);
  g_free(journal->path);
  g_free(journal->kind);
  free(journal->line);
  g_free(journal);
}

static char *get_name(const RsJournal *journal) {
  return g_filename_display_name(journal->path ? journal->path : g_get_tmp_dir());
}

static gboolean fail_with(const RsJournal *journal, int failure, GError **error) {
  g_autofree char *name = get_name(journal);
  return rs_fail(error, RS_ERROR_OUTPUT, _("“%s” cannot be read or saved: %s."), name,
                 g_strerror(failure));
}

gboolean rs_journal_fail_damaged(const RsJournal *journal, GError **error) {
  g_autofree char *name = get_name(journal);
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is damaged, and has been left as it is. Put a backup in its place, or "
                   "move it away to start afresh."),
                 name);
}

static int open_file(RsJournal *journal, gboolean writing) {
  if (journal->path && !writing)
    return open(journal->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (journal->path) {
    g_autofree char *folder = g_path_get_dirname(journal->path);
    int create = journal->saved.length == journal->start ? O_CREAT : 0;
    return g_mkdir_with_parents(folder, 0700) != 0
               ? -1
               : open(journal->path, O_RDWR | O_CLOEXEC | O_NONBLOCK | create, 0600);
  }
  if (journal->nameless < 0 && writing) {
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "roomsort-XXXXXX", NULL);
    journal->nameless = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (journal->nameless < 0 || g_unlink(path) != 0)
      return -1;
  }
  errno = ENOENT;
  return journal->nameless < 0 ? -1 : fcntl(journal->nameless, F_DUPFD_CLOEXEC, 0);
}

static gboolean read_header(RsJournal *journal, Extent *extent, GError **error) {
  char header[MAX_HEADER] = "";
  if (pread(fileno(journal->file), header, sizeof header - 1, 0) < 0)
    return fail_with(journal, errno, error);
  gsize kind_length = strlen(journal->kind);
  if (!g_str_has_prefix(header, journal->kind) || !g_ascii_isdigit(header[kind_length + 1]))
    return rs_journal_fail_damaged(journal, error);
  char *at = NULL;
  if (g_ascii_strtoull(header + kind_length, &at, 10) > journal->version) {
    g_autofree char *name = get_name(journal);
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” was saved by a newer version of Roomsort, and has been left as it is. "
                     "Update Roomsort to use it."),
                   name);
  }
  extent->length = g_ascii_strtoull(at, &at, 16);
  extent->checksum = g_ascii_strtoull(at, NULL, 16);
  g_autofree char *expected = make_header(journal, *extent);
  return g_str_has_prefix(header, expected) || rs_journal_fail_damaged(journal, error);
}

static gboolean read_line(RsJournal *journal, guint64 offset, RsSpan *line, GError **error) {
  if (journal->offset != offset && fseeko(journal->file, (off_t)offset, SEEK_SET) != 0)
    return fail_with(journal, errno, error);
  journal->offset = 0;
  gssize length = getline(&journal->line, &journal->line_size, journal->file);
  if (ferror(journal->file))
    return fail_with(journal, errno, error);
  if (length <= 0 || journal->line[length - 1] != '\n')
    return rs_journal_fail_damaged(journal, error);
  *line = (RsSpan){journal->line, (gsize)length};
  journal->offset = offset + line->length;
  return TRUE;
}

static void extend(Extent *extent, RsSpan line) {
  extent->length += line.length;
  extent->checksum = XXH3_64bits_withSeed(line.data, line.length, extent->checksum);
}

static gboolean verify(RsJournal *journal, GError **error) {
  struct stat status;
  if (flock(fileno(journal->file), LOCK_EX) != 0 || fstat(fileno(journal->file), &status) != 0)
    return fail_with(journal, errno, error);
  if (!S_ISREG(status.st_mode))
    return fail_with(journal, S_ISDIR(status.st_mode) ? EISDIR : ESPIPE, error);
  Extent claimed = {journal->start};
  if (status.st_size && !read_header(journal, &claimed, error))
    return FALSE;
  Extent found = journal->saved;
  for (RsSpan line = {0}; found.length < claimed.length; extend(&found, line))
    if (!read_line(journal, found.length, &line, error))
      return FALSE;
  if (found.length != claimed.length || found.checksum != claimed.checksum ||
      (status.st_size && (guint64)status.st_size < claimed.length))
    return rs_journal_fail_damaged(journal, error);
  journal->saved = journal->written = found;
  return TRUE;
}

gboolean rs_journal_begin(RsJournal *journal, gboolean writing, GError **error) {
  journal->offset = 0;
  journal->write_failure = 0;
  int fd = open_file(journal, writing);
  if (fd < 0)
    return (errno == ENOENT && !writing && journal->saved.length == journal->start) ||
           fail_with(journal, errno, error);
  journal->file = fdopen(fd, writing ? "r+" : "r");
  if (!journal->file) {
    close(fd);
    return fail_with(journal, errno, error);
  }
  if (verify(journal, error))
    return TRUE;
  rs_journal_end(journal);
  return FALSE;
}

void rs_journal_end(RsJournal *journal) {
  g_clear_pointer(&journal->file, fclose);
}

guint64 rs_journal_get_start(const RsJournal *journal) {
  return journal->start;
}

guint64 rs_journal_get_end(const RsJournal *journal) {
  return journal->saved.length;
}

char *rs_journal_read(RsJournal *journal, guint64 *offset, GError **error) {
  RsSpan line = {0};
  if (*offset >= journal->saved.length ? !rs_journal_fail_damaged(journal, error)
                                       : !read_line(journal, *offset, &line, error))
    return NULL;
  *offset += line.length;
  journal->line[line.length - 1] = '\0';
  return journal->line;
}

static gboolean save_header(const RsJournal *journal, Extent extent) {
  g_autofree char *header = make_header(journal, extent);
  int fd = fileno(journal->file);
  errno = ENOSPC;
  return pwrite(fd, header, journal->start, 0) == (gssize)journal->start && fsync(fd) == 0;
}

static gboolean save_name(const RsJournal *journal) {
  g_autofree char *folder = g_path_get_dirname(journal->path);
  int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0)
    return FALSE;
  gboolean saved = fsync(fd) == 0 || errno == EINVAL;
  close(fd);
  return saved;
}

static gboolean start_writing(RsJournal *journal) {
  journal->offset = 0;
  if (journal->saved.length == journal->start &&
      (!save_header(journal, journal->saved) || (journal->path && !save_name(journal))))
    return FALSE;
  off_t end = (off_t)journal->saved.length;
  return ftruncate(fileno(journal->file), end) == 0 && fseeko(journal->file, end, SEEK_SET) == 0;
}

void rs_journal_append(RsJournal *journal, RsSpan line) {
  if (journal->write_failure)
    return;
  if ((journal->written.length == journal->saved.length && !start_writing(journal)) ||
      fwrite(line.data, 1, line.length, journal->file) != line.length)
    journal->write_failure = errno;
  extend(&journal->written, line);
}

gboolean rs_journal_commit(RsJournal *journal, GError **error) {
  if (journal->write_failure)
    return fail_with(journal, journal->write_failure, error);
  if (fflush(journal->file) != 0 || fsync(fileno(journal->file)) != 0)
    return fail_with(journal, errno, error);
  if (!save_header(journal, journal->written)) {
    fail_with(journal, errno, error);
    /* Else the next reader would take in what has been reported as not saved. */
    save_header(journal, journal->saved);
    return FALSE;
  }
  journal->saved = journal->written;
  return TRUE;
}
