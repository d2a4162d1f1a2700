/* Writes to a file descriptor from a thread of its own, so that workers never wait for the disk
 * while there is other work. Failures are errno values; 0 is success. */
#pragma once

#include <glib.h>

typedef struct RsWriter RsWriter;

/* `to_disk` is for a new, regular file: its bytes go to the disk as they come, past the system's
 * cache where that is possible, so that the final flush has little left to do. */
RsWriter *rs_writer_new(int fd, gboolean to_disk);
/* Drops what has not been written. Does not close the file. */
void rs_writer_free(RsWriter *writer);

/* Before the first write: lets up to `bytes` wait for the disk, if that is more than usual. */
void rs_writer_widen(RsWriter *writer, gsize bytes);
int rs_writer_write(RsWriter *writer, const char *data, gsize length);
/* Writes the rest. Nothing may be written after it. */
int rs_writer_finish(RsWriter *writer);
