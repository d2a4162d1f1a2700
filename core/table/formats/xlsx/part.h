/* A workbook's zip archive, and one file inside it, unpacked as it is read. */
#pragma once

#include "table/text-stream.h"

/* Of any one part, and of a sheet as text. */
#define RS_MAX_UNPACKED_BYTES ((guint64)4096 * RS_MIB)

typedef struct RsArchive RsArchive;
typedef struct RsPart RsPart;

/* Any thread may use it. `input` outlives it, and it outlives its parts. */
RsArchive *rs_archive_new(const RsInput *input);
void rs_archive_free(RsArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsArchive, rs_archive_free)
const RsInput *rs_archive_get_input(const RsArchive *archive);

/* Leaves `found` NULL if the archive has none such. Letter case does not matter, nor does the
 * kind of slash. */
gboolean rs_part_open(RsArchive *archive, const char *path, RsPart **found, GError **error);
void rs_part_free(RsPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPart, rs_part_free)

gboolean rs_archive_has_part(RsArchive *archive, const char *path, gboolean *has, GError **error);

/* Takes the part. */
RsTextStream *rs_part_into_stream(RsPart *part);
guint64 rs_part_get_size(const RsPart *part);
/* Reads `length` bytes, or all that are left. Returns how many, or -1. */
gssize rs_part_read(RsPart *part, char *to, gsize length, GError **error);

/* Each sets `error` and returns FALSE. */
gboolean rs_workbook_fail_as_damaged(const RsInput *input, GError **error);
gboolean rs_workbook_fail_as_too_large(const RsInput *input, GError **error);
