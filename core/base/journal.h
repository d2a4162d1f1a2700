/* A text file that grows line by line, that several processes may share, and that survives a crash.
 * Its first line says how long it is, with a checksum, and is rewritten only once new lines are on
 * the disk. So whatever lies beyond that length was never saved, and any other fault is damage. */
#pragma once

#include "base/bytes.h"
#include "base/progress.h"

typedef struct RsJournal RsJournal;

/* `kind` is the file's first word. It is made, with its folder, when it is first written. A NULL
 * `path` is a file with no name. */
RsJournal *rs_journal_new(const char *path, const char *kind, guint version);
void rs_journal_free(RsJournal *journal);

/* Checks what is new in the file. A writer keeps other writers out until it ends; a reader keeps
 * nobody out, and sees the file as it was now. Fails with RS_ERROR_INPUT if the file is damaged or
 * of a newer version. It waits for another writer until `progress` is cancelled or, if that is
 * NULL, for a few seconds. The calls below stand between this and rs_journal_end(). */
gboolean rs_journal_begin(RsJournal *journal, gboolean writing, RsProgress *progress,
                          GError **error);
/* Drops what was not committed. */
void rs_journal_end(RsJournal *journal);

/* Changes when the file has been rewritten or erased, by anyone. Offsets from before mean nothing
 * then, and the caller must read it again from the start. */
guint rs_journal_get_generation(const RsJournal *journal);
/* Where the lines start and end. */
guint64 rs_journal_get_start(const RsJournal *journal);
guint64 rs_journal_get_end(const RsJournal *journal);
/* The line at `*offset`, which moves on. It has no line end, and may be changed until the next
 * call. */
char *rs_journal_read(RsJournal *journal, guint64 *offset, GError **error);
/* For a line that makes no sense to the caller. Returns FALSE. */
gboolean rs_journal_fail_damaged(const RsJournal *journal, GError **error);

/* `line` has its line end. A failure waits for the commit. */
void rs_journal_append(RsJournal *journal, RsSpan line);
gboolean rs_journal_commit(RsJournal *journal, GError **error);

/* For a writer. The lines appended from now on replace all others at the commit, in one step. Until
 * then the old ones can be read. */
void rs_journal_rewrite(RsJournal *journal);
/* For a writer, whose last call it is before rs_journal_end(). Removes the file from the disk. */
gboolean rs_journal_erase(RsJournal *journal, GError **error);
