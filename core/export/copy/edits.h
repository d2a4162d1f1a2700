/* What the changes do to the rows of one source, from top to bottom. */
#pragma once

#include "booking/editing/row-changes.h"
#include "timetable/changes.h"

/* In place of a row's number: one that follows the last edit, one that follows all rows, and the
 * end. */
#define RS_EDIT_INSERTED (G_MAXUINT64 - 2)
#define RS_EDIT_ADDED (G_MAXUINT64 - 1)
#define RS_EDIT_NONE G_MAXUINT64

typedef struct {
  guint64 number;
  RsSpan before, after; /* padded; empty for a row that is added, and for one that is removed */
} RsRowEdit;

typedef struct {
  RsResult *result;
  RsRowEditor *editor;
  RsStore *changes;
} RsCorrections;

/* It belongs to one thread at a time. */
typedef struct RsEditReader RsEditReader;

/* The further rows of a series that is split are inserted if they can be, and else added. */
RsEditReader *rs_edit_reader_new(const RsCorrections *corrections, guint file, gboolean can_insert);
void rs_edit_reader_free(RsEditReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsEditReader, rs_edit_reader_free)

/* Only before the first edit is read. */
gboolean rs_edit_reader_count_added(RsEditReader *reader, guint64 *count, GError **error);
/* The spans last until the next call. */
gboolean rs_edit_reader_next(RsEditReader *reader, RsRowEdit *edit, GError **error);

/* For a row that is not as it was checked. Sets `error` and returns FALSE. */
gboolean rs_copy_fail_as_changed(const RsTable *table, GError **error);
