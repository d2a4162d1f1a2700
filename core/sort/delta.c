/* A record's deltas are a 16-bit mask for each step, then the bytes that the masks mark. */
#include "sort/delta.h"

#include "base/platform/platform.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#define SAMPLES 8
#define HEAD_BYTES (RS_DELTA_MAX_STEPS * RS_DELTA_STEP)

/* Both bring `last` up to date, and return how many bytes differ. */
typedef guint (*EncodeStep)(char *last, const char *from, guint16 *mask, char *changes);
typedef guint (*DecodeStep)(char *last, guint16 mask, const char *changes);

RS_ALWAYS_INLINE guint encode_step(char *last, const char *from, guint16 *mask, char *changes) {
  guint count = 0;
  *mask = 0;
  for (guint i = 0; i < RS_DELTA_STEP; i++) {
    guint differs = last[i] != from[i];
    changes[count] = last[i] = from[i];
    count += differs;
    *mask |= differs << i;
  }
  return count;
}

RS_ALWAYS_INLINE guint decode_step(char *last, guint16 mask, const char *changes) {
  guint count = 0;
  for (guint i = 0; i < RS_DELTA_STEP; i++) {
    guint differs = mask >> i & 1;
    last[i] ^= (last[i] ^ changes[count]) & -differs;
    count += differs;
  }
  return count;
}

RS_ALWAYS_INLINE gsize count_steps(const RsDeltaStreams *streams, gsize length) {
  return MIN(streams->steps, (length + RS_DELTA_STEP - 1) / RS_DELTA_STEP);
}

/* A short one must not reach into a cache line that nothing has asked for. */
RS_ALWAYS_INLINE char *put_tail(char *to, RsSpan tail) {
  if (tail.length > RS_DELTA_STEP)
    return rs_put_padded(to, tail);
  memcpy(to, tail.data, RS_DELTA_STEP);
  return to + tail.length;
}

RS_ALWAYS_INLINE void encode(RsDeltaStreams *streams, const RsRecord *records, gsize count,
                             gsize available, EncodeStep step) {
  RsDeltaStreams to = *streams;
  char last[HEAD_BYTES] = {0};
  for (gsize i = 0; i < count; i++) {
    rs_records_prefetch(records, available, i);
    RsSpan bytes = rs_record_bytes(&records[i]);
    gsize steps = count_steps(&to, bytes.length);
    char *masks = to.deltas;
    to.deltas += steps * sizeof(guint16);
    for (gsize s = 0; s < steps; s++) {
      guint16 mask = 0;
      to.deltas += step(last + s * RS_DELTA_STEP, bytes.data + s * RS_DELTA_STEP, &mask, to.deltas);
      memcpy(masks + s * sizeof mask, &mask, sizeof mask);
    }
    gsize head = MIN(steps * RS_DELTA_STEP, bytes.length);
    to.tails = put_tail(to.tails, (RsSpan){bytes.data + head, bytes.length - head});
  }
  *streams = to;
}

RS_ALWAYS_INLINE void decode(RsDeltaStreams *streams, const RsRecord *records, gsize count,
                             DecodeStep step) {
  RsDeltaStreams from = *streams;
  char last[HEAD_BYTES] = {0};
  for (gsize i = 0; i < count; i++) {
    char *to = (char *)records[i].key;
    gsize length = rs_record_bytes(&records[i]).length;
    gsize steps = count_steps(&from, length);
    const char *masks = from.deltas;
    from.deltas += steps * sizeof(guint16);
    for (gsize s = 0; s < steps; s++) {
      guint16 mask = 0;
      memcpy(&mask, masks + s * sizeof mask, sizeof mask);
      from.deltas += step(last + s * RS_DELTA_STEP, mask, from.deltas);
      memcpy(to + s * RS_DELTA_STEP, last + s * RS_DELTA_STEP, RS_DELTA_STEP);
    }
    gsize head = MIN(steps * RS_DELTA_STEP, length);
    put_tail(to + head, (RsSpan){from.tails, length - head});
    from.tails += length - head;
  }
  *streams = from;
}

#if defined(__x86_64__)
#define WITH_SSSE3 __attribute__((target("ssse3,popcnt")))
#define EACH_BYTE 0x0101010101010101

/* For each mask of eight bytes, the shuffles that gather the marked ones and put them back. */
static guint64 gathering[256], scattering[256];

static void make_shuffles(void) {
  for (guint mask = 0; mask < 256; mask++) {
    for (guint64 byte = 0, count = 0; byte < 8; byte++) {
      guint marked = mask >> byte & 1;
      gathering[mask] |= (marked ? byte : 0) << 8 * count;
      scattering[mask] |= (marked ? count : 0x80) << 8 * byte;
      count += marked;
    }
  }
}

WITH_SSSE3 RS_ALWAYS_INLINE guint encode_step_ssse3(char *last, const char *from, guint16 *mask,
                                                    char *changes) {
  __m128i bytes = _mm_loadu_si128((const __m128i *)from);
  __m128i same = _mm_cmpeq_epi8(bytes, _mm_loadu_si128((const __m128i *)last));
  _mm_storeu_si128((__m128i *)last, bytes);
  *mask = (guint16)~_mm_movemask_epi8(same);
  __m128i gathered =
      _mm_shuffle_epi8(bytes, _mm_set_epi64x((gint64)(gathering[*mask >> 8] + 8 * EACH_BYTE),
                                             (gint64)gathering[*mask & 255]));
  _mm_storeu_si64(changes, gathered);
  _mm_storeu_si64(changes + __builtin_popcount(*mask & 255), _mm_srli_si128(gathered, 8));
  return (guint)__builtin_popcount(*mask);
}

WITH_SSSE3 RS_ALWAYS_INLINE guint decode_step_ssse3(char *last, guint16 mask, const char *changes) {
  guint64 high = scattering[mask >> 8] + (guint64)__builtin_popcount(mask & 255) * EACH_BYTE;
  __m128i shuffle = _mm_set_epi64x((gint64)high, (gint64)scattering[mask & 255]);
  __m128i changed = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)changes), shuffle);
  __m128i kept = _mm_and_si128(_mm_loadu_si128((const __m128i *)last),
                               _mm_cmplt_epi8(shuffle, _mm_setzero_si128()));
  _mm_storeu_si128((__m128i *)last, _mm_or_si128(changed, kept));
  return (guint)__builtin_popcount(mask);
}

WITH_SSSE3 static void encode_ssse3(RsDeltaStreams *streams, const RsRecord *records, gsize count,
                                    gsize available) {
  encode(streams, records, count, available, encode_step_ssse3);
}

WITH_SSSE3 static void decode_ssse3(RsDeltaStreams *streams, const RsRecord *records, gsize count) {
  decode(streams, records, count, decode_step_ssse3);
}
#endif

RsDeltaCoder rs_delta_get_best(void) {
#if defined(__x86_64__)
  static RsOnce once;
  rs_once(&once, make_shuffles);
  if (__builtin_cpu_supports("ssse3") && __builtin_cpu_supports("popcnt"))
    return RS_DELTA_SSSE3;
#endif
  return RS_DELTA_PORTABLE;
}

void rs_delta_encode(RsDeltaStreams *streams, const RsRecord *records, gsize count,
                     gsize available) {
#if defined(__x86_64__)
  if (streams->coder == RS_DELTA_SSSE3) {
    encode_ssse3(streams, records, count, available);
    return;
  }
#endif
  encode(streams, records, count, available, encode_step);
}

void rs_delta_decode(RsDeltaStreams *streams, const RsRecord *records, gsize count) {
#if defined(__x86_64__)
  if (streams->coder == RS_DELTA_SSSE3) {
    decode_ssse3(streams, records, count);
    return;
  }
#endif
  decode(streams, records, count, decode_step);
}

/* A step is worth taking if half of its bytes are the same as before. */
guint rs_delta_choose_steps(const RsRecord *records, gsize count) {
  int gains[RS_DELTA_MAX_STEPS] = {0};
  for (gsize i = 1; i < MIN(count, SAMPLES + 1); i++) {
    RsSpan a = rs_record_bytes(&records[i - 1]);
    RsSpan b = rs_record_bytes(&records[i]);
    gsize steps = MIN(MIN(a.length, b.length) / RS_DELTA_STEP, RS_DELTA_MAX_STEPS);
    for (gsize s = 0; s < steps; s++) {
      int same = 0;
      for (gsize at = 0; at < RS_DELTA_STEP; at++)
        same += a.data[s * RS_DELTA_STEP + at] == b.data[s * RS_DELTA_STEP + at];
      gains[s] += same - RS_DELTA_STEP / 2;
    }
  }
  guint best = 0;
  for (int s = 0, gain = 0; s < RS_DELTA_MAX_STEPS; s++) {
    gain += gains[s];
    if (gain > 0) {
      best = (guint)s + 1;
      gain = 0;
    }
  }
  return best;
}
