#include "base/writer.h"

#include "base/bytes.h"
#include "base/lock.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Small pieces free the ring soon; the thread writes all that are ready in one call. */
#define PIECE (256 * RS_KIB)
/* A flush is worth its fixed cost for so many bytes, and a ring of twice that outlasts it. */
#define FLUSH_BYTES (6 * RS_MIB)

struct RsWriter {
  int fd;
  gboolean to_disk, direct;
  char *ring; /* in huge pages: a disk takes scattered small ones at a quarter of the speed */
  gsize ring_size;
  GThread *thread;
  guint64 filled;  /* the caller's alone */
  guint64 flushed; /* the thread's alone */

  RsLock lock;
  guint64 ready, written;
  int failure;
  gboolean stopping;
};

RsWriter *rs_writer_new(int fd, gboolean to_disk) {
  RsWriter *writer = g_new0(RsWriter, 1);
  writer->fd = fd;
  writer->to_disk = to_disk;
  writer->ring_size = RS_HUGE_PAGE;
  rs_lock_init(&writer->lock);
  return writer;
}

void rs_writer_widen(RsWriter *writer, gsize bytes) {
  g_assert(!writer->ring);
  writer->ring_size = MAX(bytes - bytes % RS_HUGE_PAGE, RS_HUGE_PAGE);
}

static void set_direct(RsWriter *writer, gboolean direct) {
  if (direct == writer->direct)
    return;
  int flags = fcntl(writer->fd, F_GETFL) & ~O_DIRECT;
  if (fcntl(writer->fd, F_SETFL, direct ? flags | O_DIRECT : flags) == 0)
    writer->direct = direct;
}

static int write_range(RsWriter *writer, guint64 from, gsize length) {
  for (gsize done = 0; done < length;) {
    gssize count = write(writer->fd, writer->ring + from % writer->ring_size + done, length - done);
    if (count < 0 && errno == EINVAL && writer->direct) {
      set_direct(writer, FALSE);
      if (writer->direct)
        return EINVAL;
    } else if (count < 0 && errno != EINTR) {
      return errno;
    }
    done += (gsize)MAX(count, 0);
  }
  if (writer->to_disk && !writer->direct)
    sync_file_range(writer->fd, (off_t)from, (off_t)length, SYNC_FILE_RANGE_WRITE);
  return 0;
}

/* A disk may have a cache of its own. Emptying that in idle moments keeps the last flush short. */
static gboolean could_flush(const RsWriter *writer) {
  return writer->direct && writer->ring_size >= 2 * FLUSH_BYTES &&
         writer->written - writer->flushed >= FLUSH_BYTES;
}

static int flush(RsWriter *writer, guint64 written) {
  writer->flushed = written;
  return fdatasync(writer->fd) == 0 ? 0 : errno;
}

static gpointer drain(gpointer data) {
  RsWriter *writer = data;
  set_direct(writer, writer->to_disk);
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
    int failure = length ? write_range(writer, from, length) : flush(writer, from);
    rs_lock(&writer->lock);
    writer->failure = failure;
    writer->written += length;
    rs_lock_wake(&writer->lock);
  }
  return NULL;
}

/* Hands over every full piece, and waits until at most `backlog` bytes of them are unwritten. */
static int hand_over(RsWriter *writer, gsize backlog) {
  RS_LOCKED(&writer->lock);
  writer->ready = writer->filled - writer->filled % PIECE;
  if (!writer->thread && writer->ready)
    writer->thread = g_thread_new("roomsort-writer", drain, writer);
  rs_lock_wake(&writer->lock);
  while (!writer->failure && writer->ready - writer->written > backlog)
    rs_lock_wait(&writer->lock);
  return writer->failure;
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
  rs_lock_clear(&writer->lock);
  g_free(writer);
}

int rs_writer_write(RsWriter *writer, const char *data, gsize length) {
  if (!writer->ring)
    writer->ring = rs_memory_map_huge(writer->ring_size);
  while (length) {
    gsize count = MIN(length, PIECE - writer->filled % PIECE);
    memcpy(writer->ring + writer->filled % writer->ring_size, data, count);
    writer->filled += count;
    data += count;
    length -= count;
    int failure = writer->filled % PIECE ? 0 : hand_over(writer, writer->ring_size - PIECE);
    if (failure)
      return failure;
  }
  return 0;
}

int rs_writer_finish(RsWriter *writer) {
  hand_over(writer, 0);
  stop(writer);
  int failure = writer->failure; /* only now, since a flush may have been under way */
  set_direct(writer, FALSE);
  return failure ? failure : write_range(writer, writer->written, writer->filled % PIECE);
}
