#include "base/journal.h"

#include "base/error.h"
#include "base/platform/platform.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define MAX_HEADER 128
#define MAX_LINE (64 * RS_MIB)
#define READ_BYTES (8 * RS_KIB)
#define WRITE_BYTES (64 * RS_KIB)
#define RETRY_US 5000
#define PATIENCE_US (5 * G_TIME_SPAN_SECOND)

typedef struct {
  guint64 length, checksum;
} Extent;

struct RsJournal {
  char *path, *kind;
  guint version;
  guint64 start;
  guint generation;
  Extent saved;

  RsFile *file; /* NULL while there is none to read; one with no name stays open */
  char block[READ_BYTES];
  guint64 block_offset, block_length;
  GString *line;

  RsFile *draft;  /* of a rewrite */
  Extent written; /* with what is still `pending` */
  GString *pending;
  GError *write_failure;
};

static char *make_header(const RsJournal *journal, Extent extent) {
  return g_strdup_printf("%s %u %016" G_GINT64_MODIFIER "x %016" G_GINT64_MODIFIER "x\n",
                         journal->kind, journal->version, extent.length, extent.checksum);
}

RsJournal *rs_journal_new(const char *path, const char *kind, guint version) {
  RsJournal *journal = g_new0(RsJournal, 1);
  *journal = (RsJournal){g_strdup(path), g_strdup(kind), version, .line = g_string_new(NULL),
                         .pending = g_string_new(NULL)};
  g_autofree char *header = make_header(journal, journal->saved);
  journal->start = journal->saved.length = strlen(header);
  return journal;
}

void rs_journal_free(RsJournal *journal) {
  g_clear_pointer(&journal->file, rs_file_close);
  g_free(journal->path);
  g_free(journal->kind);
  g_string_free(journal->line, TRUE);
  g_string_free(journal->pending, TRUE);
  g_free(journal);
}

static char *get_name(const RsJournal *journal) {
  return g_filename_display_name(journal->path ? journal->path : g_get_tmp_dir());
}

static gboolean fail_with(const RsJournal *journal, const GError *cause, GError **error) {
  g_autofree char *name = get_name(journal);
  return rs_fail(error, RS_ERROR_OUTPUT, _("“%s” cannot be read or saved: %s."), name,
                 cause->message);
}

gboolean rs_journal_fail_damaged(const RsJournal *journal, GError **error) {
  g_autofree char *name = get_name(journal);
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is damaged, and has been left as it is. Put a backup in its place, or "
                   "move it away to start afresh."),
                 name);
}

/* Fails with G_IO_ERROR_WOULD_BLOCK if it is worth another try. */
static RsFile *try_open(const RsJournal *journal, gboolean writing, GError **error) {
  g_autofree char *folder = g_path_get_dirname(journal->path);
  if (writing && !rs_path_make_folder(folder, error))
    return NULL;
  g_autoptr(RsFile) file =
      rs_file_open(journal->path, writing ? RS_FILE_UPDATE : RS_FILE_READ, error);
  RsFileFacts locked;
  RsFileFacts named;
  if (!file || !rs_file_try_lock(file, error) || !rs_file_describe(file, &locked, error))
    return NULL;
  if (rs_path_describe(journal->path, FALSE, &named, NULL) && rs_file_is_same(&locked, &named))
    return g_steal_pointer(&file);
  /* It was rewritten or erased between the opening and the locking. */
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK, "");
  return NULL;
}

static gboolean open_file(RsJournal *journal, gboolean writing, RsProgress *progress,
                          GError **error) {
  for (gint64 started = g_get_monotonic_time();; g_usleep(RETRY_US)) {
    g_autoptr(GError) cause = NULL;
    if (journal->path)
      journal->file = try_open(journal, writing, &cause);
    else if (writing && !journal->file)
      journal->file = rs_file_open_nameless(g_get_tmp_dir(), &cause);
    if (!cause || (cause->code == G_IO_ERROR_NOT_FOUND && !writing))
      return TRUE;
    if (cause->code != G_IO_ERROR_WOULD_BLOCK)
      return fail_with(journal, cause, error);
    if (!rs_progress_check(progress, error))
      return FALSE;
    if (!progress && g_get_monotonic_time() - started > PATIENCE_US) {
      g_autofree char *name = get_name(journal);
      return rs_fail(
          error, RS_ERROR_TIMEOUT,
          _("Another Roomsort window is saving to “%s”. Try again when it has finished."), name);
    }
  }
}

static gboolean read_header(RsJournal *journal, Extent *extent, GError **error) {
  g_autoptr(GError) cause = NULL;
  char header[MAX_HEADER] = "";
  gssize length = rs_file_read_at(journal->file, 0, header, sizeof header - 1, &cause);
  if (length <= 0)
    return length == 0 || fail_with(journal, cause, error);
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

static gboolean read_line(RsJournal *journal, guint64 offset, GError **error) {
  g_string_truncate(journal->line, 0);
  for (const char *end = NULL; !end;) {
    if (offset - journal->block_offset >= journal->block_length) {
      g_autoptr(GError) cause = NULL;
      gssize length = rs_file_read_at(journal->file, offset, journal->block, READ_BYTES, &cause);
      journal->block_offset = offset;
      journal->block_length = (guint64)MAX(length, 0);
      if (length < 0)
        return fail_with(journal, cause, error);
      if (length == 0 || journal->line->len > MAX_LINE)
        return rs_journal_fail_damaged(journal, error);
    }
    const char *at = journal->block + (offset - journal->block_offset);
    const char *block_end = journal->block + journal->block_length;
    end = memchr(at, '\n', (gsize)(block_end - at));
    gssize length = (end ? end + 1 : block_end) - at;
    g_string_append_len(journal->line, at, length);
    offset += (guint64)length;
  }
  return TRUE;
}

static void extend(Extent *extent, RsSpan line) {
  extent->length += line.length;
  extent->checksum = XXH3_64bits_withSeed(line.data, line.length, extent->checksum);
}

/* Whether the lines after `found` lead to what the header claims. */
static gboolean verify(RsJournal *journal, Extent found, Extent claimed, GError **error) {
  while (found.length < claimed.length) {
    if (!read_line(journal, found.length, error))
      return FALSE;
    extend(&found, (RsSpan){journal->line->str, journal->line->len});
  }
  return (found.length == claimed.length && found.checksum == claimed.checksum) ||
         rs_journal_fail_damaged(journal, error);
}

static gboolean catch_up(RsJournal *journal, gboolean writing, GError **error) {
  Extent empty = {journal->start};
  Extent claimed = empty;
  RsFileFacts facts = {0};
  g_autoptr(GError) cause = NULL;
  if (journal->file) {
    if (!rs_file_describe(journal->file, &facts, &cause))
      return fail_with(journal, cause, error);
    if (!read_header(journal, &claimed, error))
      return FALSE;
    /* The lines that a header has claimed never change. */
    if (!writing)
      rs_file_unlock(journal->file);
  }
  if (facts.kind != RS_FILE_REGULAR || (facts.size && facts.size < claimed.length))
    return rs_journal_fail_damaged(journal, error);
  if (!verify(journal, journal->saved, claimed, &cause)) {
    if (cause->code != RS_ERROR_INPUT)
      return rs_error_pass_on(&cause, error);
    if (!verify(journal, empty, claimed, error))
      return FALSE;
    journal->generation++;
  }
  journal->saved = journal->written = claimed;
  return TRUE;
}

gboolean rs_journal_begin(RsJournal *journal, gboolean writing, RsProgress *progress,
                          GError **error) {
  if (open_file(journal, writing, progress, error) && catch_up(journal, writing, error))
    return TRUE;
  rs_journal_end(journal);
  return FALSE;
}

void rs_journal_end(RsJournal *journal) {
  journal->block_length = 0;
  g_string_truncate(journal->pending, 0);
  g_clear_error(&journal->write_failure);
  g_clear_pointer(&journal->draft, rs_file_close);
  if (journal->path)
    g_clear_pointer(&journal->file, rs_file_close);
}

guint rs_journal_get_generation(const RsJournal *journal) {
  return journal->generation;
}

guint64 rs_journal_get_start(const RsJournal *journal) {
  return journal->start;
}

guint64 rs_journal_get_end(const RsJournal *journal) {
  return journal->saved.length;
}

char *rs_journal_read(RsJournal *journal, guint64 *offset, GError **error) {
  if (*offset >= journal->saved.length ? !rs_journal_fail_damaged(journal, error)
                                       : !read_line(journal, *offset, error))
    return NULL;
  *offset += journal->line->len;
  return g_string_truncate(journal->line, journal->line->len - 1)->str;
}

static gboolean save_header(const RsJournal *journal, RsFile *file, Extent extent, GError **error) {
  g_autofree char *header = make_header(journal, extent);
  return rs_file_write_at(file, 0, header, journal->start, error) && rs_file_flush(file, error);
}

static gboolean save_name(const RsJournal *journal, GError **error) {
  return !journal->path || rs_path_flush_name(journal->path, error);
}

/* Cuts off what a crash has left, or gives a new file its header. */
static gboolean start_writing(RsJournal *journal, GError **error) {
  if (journal->saved.length == journal->start &&
      (!save_header(journal, journal->file, journal->saved, error) || !save_name(journal, error)))
    return FALSE;
  return rs_file_truncate(journal->file, journal->saved.length, error);
}

static gboolean write_pending(RsJournal *journal, GError **error) {
  GString *pending = journal->pending;
  guint64 offset = journal->written.length - pending->len;
  journal->block_length = 0;
  if (!journal->draft && offset == journal->saved.length && !start_writing(journal, error))
    return FALSE;
  gboolean written = rs_file_write_at(journal->draft ? journal->draft : journal->file, offset,
                                      pending->str, pending->len, error);
  g_string_truncate(pending, 0);
  return written;
}

void rs_journal_append(RsJournal *journal, RsSpan line) {
  if (journal->write_failure)
    return;
  g_string_append_len(journal->pending, line.data, (gssize)line.length);
  extend(&journal->written, line);
  if (journal->pending->len >= WRITE_BYTES)
    write_pending(journal, &journal->write_failure);
}

static gboolean commit_lines(RsJournal *journal, GError **error) {
  if (!rs_file_flush(journal->file, error))
    return FALSE;
  if (save_header(journal, journal->file, journal->written, error))
    return TRUE;
  /* Else the next reader would take in what has been reported as not saved. */
  save_header(journal, journal->file, journal->saved, NULL);
  return FALSE;
}

static gboolean publish_draft(RsJournal *journal, GError **error) {
  /* Locked before it has its name, so that the turn stays ours. */
  if (!rs_file_try_lock(journal->draft, error) || !rs_file_publish(journal->draft, error))
    return FALSE;
  if (!save_name(journal, error)) {
    rs_file_take_back(journal->draft);
    return FALSE;
  }
  rs_file_settle(journal->draft);
  return TRUE;
}

static gboolean commit_draft(RsJournal *journal, GError **error) {
  if (!save_header(journal, journal->draft, journal->written, error) ||
      (journal->path && !publish_draft(journal, error)))
    return FALSE;
  rs_file_close(journal->file);
  journal->file = g_steal_pointer(&journal->draft);
  journal->generation++;
  return TRUE;
}

gboolean rs_journal_commit(RsJournal *journal, GError **error) {
  GError **cause = &journal->write_failure;
  if (*cause || !write_pending(journal, cause) ||
      !(journal->draft ? commit_draft(journal, cause) : commit_lines(journal, cause)))
    return fail_with(journal, *cause, error);
  journal->saved = journal->written;
  return TRUE;
}

void rs_journal_rewrite(RsJournal *journal) {
  g_assert(!journal->draft && !journal->write_failure);
  g_string_truncate(journal->pending, 0);
  journal->written = (Extent){journal->start};
  journal->draft = journal->path ? rs_file_open_draft(journal->path, (const char *const[]){NULL},
                                                      &journal->write_failure)
                                 : rs_file_open_nameless(g_get_tmp_dir(), &journal->write_failure);
}

gboolean rs_journal_erase(RsJournal *journal, GError **error) {
  g_autoptr(GError) cause = NULL;
  /* Removing a link would leave the lines where they are. */
  g_autofree char *path = journal->path ? rs_path_resolve(journal->path) : NULL;
  if (path && !rs_path_remove(path, &cause))
    return fail_with(journal, cause, error);
  if (path)
    rs_path_flush_name(path, NULL);
  g_clear_pointer(&journal->file, rs_file_close);
  journal->saved = (Extent){journal->start};
  journal->generation++;
  return TRUE;
}
