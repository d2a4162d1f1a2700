#include "base/writer.h"

#include "base/bytes.h"
#include "base/lock.h"

/* Small pieces free the ring soon; the thread writes all that are ready in one call. */
#define PIECE (256 * RS_KIB)
/* A flush is worth its fixed cost for so many bytes, and a ring of twice that outlasts it. */
#define FLUSH_BYTES (6 * RS_MIB)

struct RsWriter {
  RsFile *file;
  gboolean to_disk;
  char *ring; /* in huge pages: a disk takes scattered small ones at a quarter of the speed */
  gsize ring_size;
  GThread *thread;
  guint64 filled;  /* the caller's alone */
  guint64 flushed; /* the thread's alone */

  RsLock lock;
  guint64 ready, written;
  GError *failure;
  gboolean stopping;
};

RsWriter *rs_writer_new(RsFile *file, gboolean to_disk) {
  RsWriter *writer = g_new0(RsWriter, 1);
  writer->file = file;
  writer->to_disk = to_disk;
  writer->ring_size = RS_HUGE_PAGE;
  rs_lock_init(&writer->lock);
  return writer;
}

void rs_writer_widen(RsWriter *writer, gsize bytes) {
  g_assert(!writer->ring);
  writer->ring_size = MAX(bytes - bytes % RS_HUGE_PAGE, RS_HUGE_PAGE);
}

static gboolean write_range(RsWriter *writer, guint64 from, gsize length, GError **error) {
  return !length ||
         rs_file_write_next(writer->file, writer->ring + from % writer->ring_size, length, error);
}

/* A disk may have a cache of its own. Emptying that in idle moments keeps the last flush short. */
static gboolean could_flush(const RsWriter *writer) {
  return rs_file_is_direct(writer->file) && writer->ring_size >= 2 * FLUSH_BYTES &&
         writer->written - writer->flushed >= FLUSH_BYTES;
}

static gpointer drain(gpointer data) {
  RsWriter *writer = data;
  rs_file_set_direct(writer->file, writer->to_disk);
  RS_LOCKED(&writer->lock);
  while (!writer->stopping && !writer->failure) {
    guint64 from = writer->written;
    gsize length = MIN(writer->ready - from, RS_HUGE_PAGE - from % RS_HUGE_PAGE);
    length = MIN(length, writer->ring_size / 2);
    if (!length && !could_flush(writer)) {
      rs_lock_wait(&writer->lock);
      continue;
    }
    rs_unlock(&writer->lock);
    GError *failure = NULL;
    if (length)
      write_range(writer, from, length, &failure);
    else if (rs_file_flush(writer->file, &failure))
      writer->flushed = from;
    rs_lock(&writer->lock);
    writer->failure = failure;
    writer->written += length;
    rs_lock_wake(&writer->lock);
  }
  return NULL;
}

static gboolean check(const RsWriter *writer, GError **error) {
  if (writer->failure)
    g_propagate_error(error, g_error_copy(writer->failure));
  return !writer->failure;
}

/* Hands over every full piece, and waits until at most `backlog` bytes of them are unwritten. */
static gboolean hand_over(RsWriter *writer, gsize backlog, GError **error) {
  RS_LOCKED(&writer->lock);
  writer->ready = writer->filled - writer->filled % PIECE;
  if (!writer->thread && writer->ready)
    writer->thread = g_thread_new("roomsort-writer", drain, writer);
  rs_lock_wake(&writer->lock);
  while (!writer->failure && writer->ready - writer->written > backlog)
    rs_lock_wait(&writer->lock);
  return check(writer, error);
}

static void stop(RsWriter *writer) {
  rs_lock(&writer->lock);
  writer->stopping = TRUE;
  rs_lock_wake(&writer->lock);
  rs_unlock(&writer->lock);
  g_clear_pointer(&writer->thread, g_thread_join);
}

void rs_writer_free(RsWriter *writer) {
  stop(writer);
  rs_memory_unmap(writer->ring, writer->ring_size);
  g_clear_error(&writer->failure);
  rs_lock_clear(&writer->lock);
  g_free(writer);
}

gboolean rs_writer_write(RsWriter *writer, const char *data, gsize length, GError **error) {
  if (!writer->ring)
    writer->ring = rs_memory_map_huge(writer->ring_size);
  while (length) {
    gsize count = MIN(length, PIECE - writer->filled % PIECE);
    memcpy(writer->ring + writer->filled % writer->ring_size, data, count);
    writer->filled += count;
    data += count;
    length -= count;
    if (writer->filled % PIECE == 0 && !hand_over(writer, writer->ring_size - PIECE, error))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_writer_finish(RsWriter *writer, GError **error) {
  hand_over(writer, 0, NULL);
  stop(writer);
  rs_file_set_direct(writer->file, FALSE);
  /* Checked only now, since a flush may have been under way. */
  return check(writer, error) &&
         write_range(writer, writer->written, writer->filled % PIECE, error) &&
         (!writer->to_disk || rs_file_flush(writer->file, error));
}
