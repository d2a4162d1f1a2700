#include "table/formats/xlsx/spill.h"

#include "base/platform/platform.h"

#define LINE ((gsize)512)

struct RsSpill {
  RsScratch *scratch;
  gsize segment_bytes;
  guint64 size;
  GArray *segments; /* where in scratch each full one is */
  char *newest;     /* the segment that is being filled */
  char *cache;      /* lines of the others, each at its offset within its segment */
  guint32 *cached;  /* for each line, 1 + the segment that it is from */
};

RsSpill *rs_spill_new(RsScratch *scratch, gsize memory) {
  RsSpill *spill = g_new0(RsSpill, 1);
  spill->scratch = scratch;
  spill->segment_bytes = memory;
  spill->segments = g_array_new(FALSE, FALSE, sizeof(guint64));
  spill->newest = rs_memory_map(memory);
  spill->cache = rs_memory_map(memory);
  spill->cached = g_new0(guint32, memory / LINE);
  return spill;
}

void rs_spill_free(RsSpill *spill) {
  if (!spill)
    return;
  for (guint i = 0; i < spill->segments->len; i++)
    rs_scratch_release(spill->scratch, g_array_index(spill->segments, guint64, i),
                       spill->segment_bytes);
  g_array_unref(spill->segments);
  rs_memory_unmap(spill->newest, spill->segment_bytes);
  rs_memory_unmap(spill->cache, spill->segment_bytes);
  g_free(spill->cached);
  g_free(spill);
}

static gboolean write_newest(RsSpill *spill, GError **error) {
  guint64 place = rs_scratch_reserve(spill->scratch, spill->segment_bytes);
  if (!rs_scratch_write(spill->scratch, place, spill->newest, spill->segment_bytes, error))
    return FALSE;
  g_array_append_val(spill->segments, place);
  return TRUE;
}

gboolean rs_spill_append(RsSpill *spill, const void *data, gsize length, GError **error) {
  for (gsize done = 0; done < length;) {
    gsize used = spill->size & (spill->segment_bytes - 1);
    gsize count = MIN(length - done, spill->segment_bytes - used);
    memcpy(spill->newest + used, (const char *)data + done, count);
    spill->size += count;
    done += count;
    if (used + count == spill->segment_bytes && !write_newest(spill, error))
      return FALSE;
  }
  return TRUE;
}

guint64 rs_spill_get_size(const RsSpill *spill) {
  return spill->size;
}

/* The bytes from `offset` to the end of its line. */
static const char *fetch(RsSpill *spill, guint64 offset, GError **error) {
  guint segment = (guint)(offset / spill->segment_bytes);
  gsize within = offset & (spill->segment_bytes - 1), line = within / LINE;
  if (segment == spill->segments->len)
    return spill->newest + within;
  if (spill->cached[line] != segment + 1) {
    guint64 place = g_array_index(spill->segments, guint64, segment) + line * LINE;
    spill->cached[line] = 0;
    if (!rs_scratch_read(spill->scratch, place, spill->cache + line * LINE, LINE, error))
      return NULL;
    spill->cached[line] = segment + 1;
  }
  return spill->cache + within;
}

gboolean rs_spill_read(RsSpill *spill, guint64 offset, void *to, gsize length, GError **error) {
  for (gsize done = 0; done < length;) {
    const char *from = fetch(spill, offset + done, error);
    if (!from)
      return FALSE;
    gsize count = MIN(length - done, LINE - (offset + done) % LINE);
    memcpy((char *)to + done, from, count);
    done += count;
  }
  return TRUE;
}
