/* Writes to a file from a thread of its own, so that workers never wait for the disk
 * while there is other work. Failures are those of base/platform. */
#pragma once

#include "base/platform/platform.h"

typedef struct RsWriter RsWriter;

/* `to_disk` is for a new, regular file: its bytes go to the disk as they come, past the system's
 * cache where that is possible, so that the final flush has little left to do. */
RsWriter *rs_writer_new(RsFile *file, gboolean to_disk);
/* Drops what has not been written. Does not close the file. */
void rs_writer_free(RsWriter *writer);

/* Before the first write: lets up to `bytes` wait for the disk, if that is more than usual. */
void rs_writer_widen(RsWriter *writer, gsize bytes);
gboolean rs_writer_write(RsWriter *writer, const char *data, gsize length, GError **error);
/* Writes the rest, and flushes a file on disk. Nothing may be written after it. */
gboolean rs_writer_finish(RsWriter *writer, GError **error);
