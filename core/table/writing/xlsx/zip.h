/* Writes a zip archive from start to end, so that it may go into a pipe. */
#pragma once

#include "base/output.h"
#include "base/progress.h"
#include "table/formats/zip-directory.h"

/* Pieces should be about this long: each is packed apart from the others. */
#define RS_ZIP_PIECE_BYTES (512 * RS_KIB)

typedef struct RsZipWriter RsZipWriter;

RsZipWriter *rs_zip_writer_new(RsOutput *output, RsProgress *progress);
void rs_zip_writer_free(RsZipWriter *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsZipWriter, rs_zip_writer_free)

/* `size` is a guess, by which a part that comes near 4 GiB gets a header to suit. `name` must last
 * until the part's end. */
gboolean rs_zip_writer_begin(RsZipWriter *zip, const char *name, guint64 size, GError **error);
/* Empties `piece`. */
gboolean rs_zip_writer_put(RsZipWriter *zip, GString *piece, GError **error);
/* A piece from an RsPacker. */
gboolean rs_zip_writer_put_packed(RsZipWriter *zip, RsSpan packed, GError **error);
gboolean rs_zip_writer_end(RsZipWriter *zip, GError **error);

/* Appends to the empty `piece`, or leaves it so at the end. */
typedef gboolean (*RsZipFillFunc)(gpointer data, GString *piece, GError **error);

/* Each of these writes a whole part. */
gboolean rs_zip_writer_add(RsZipWriter *zip, const char *name, guint64 size, RsZipFillFunc fill,
                           gpointer data, GError **error);
gboolean rs_zip_writer_add_text(RsZipWriter *zip, const char *name, const char *text,
                                GError **error);
/* Takes a part of another archive over as it is packed. */
gboolean rs_zip_writer_copy(RsZipWriter *zip, const RsInput *input, const RsZipEntry *entry,
                            GError **error);
gboolean rs_zip_writer_finish(RsZipWriter *zip, GError **error);
