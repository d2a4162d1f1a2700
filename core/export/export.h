/* Writes a part of a complete timetable to a file, in the format that the file's extension names.
 */
#pragma once

#include "base/output.h"
#include "view/selection.h"

typedef enum {
  RS_EXPORT_SORTED,
  RS_EXPORT_CONFLICTS,
  RS_EXPORT_PROBLEMS,
  RS_EXPORT_MISFITS,
  RS_EXPORT_USAGE,
  RS_EXPORT_TIMETABLES,
} RsExportPart;

typedef struct {
  RsExportPart part;
  RsSelection *selection; /* of that timetable's conflicts; NULL for all */
  char separator;         /* of a list written as CSV; 0 follows the first input */
  guint kind;             /* of timetables: whose they are; see reading/kinds.h */
} RsExportOptions;

/* Refuses a format that cannot hold the part. Call it before the job starts. */
gboolean rs_export_check_path(RsExportPart part, const char *path, GError **error);
/* What the result must have kept. */
RsKeep rs_export_get_needs(RsExportPart part, const char *path);

/* Advances `progress` in a phase of its own, and leaves the commit to the caller. */
gboolean rs_export_write(RsTimetable *timetable, const RsExportOptions *options, RsOutput *output,
                         RsProgress *progress, GError **error);

/* Refuses a `path` that is one of the result's inputs. */
RsOutput *rs_export_open(const RsResult *result, const char *path, GError **error);
/* Unless `progress` says to stop by the time that all is on the disk. */
gboolean rs_export_commit(RsOutput *output, RsProgress *progress, GError **error);

/* Opens `path`, refusing an input, then writes and commits it. */
gboolean rs_export_save(RsTimetable *timetable, const RsExportOptions *options, const char *path,
                        RsProgress *progress, GError **error);
