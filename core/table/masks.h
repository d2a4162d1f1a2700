/* Text as bit masks, 64 bytes at a time: bit i stands for byte i of a block. */
#pragma once

#include "base/bytes.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define RS_BLOCK 64

/* Marks the bytes of a block that equal `byte`. */
typedef guint64 (*RsMatchFunc)(const char *block, char byte);

RS_ALWAYS_INLINE guint64 rs_match_portable(const char *block, char byte) {
  guint64 mask = 0;
  for (guint i = 0; i < RS_BLOCK; i++)
    mask |= (guint64)(block[i] == byte) << i;
  return mask;
}

#if defined(__x86_64__)
RS_ALWAYS_INLINE guint64 rs_match_quarter(const char *at, char byte) {
  __m128i bytes = _mm_loadu_si128((const __m128i *)at);
  return (guint)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte)));
}
#elif defined(__aarch64__)
RS_ALWAYS_INLINE uint8x16_t rs_match_quarter(const char *at, char byte) {
  const uint8x16_t bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  return vandq_u8(vceqq_u8(vld1q_u8((const guint8 *)at), vdupq_n_u8((guint8)byte)), bits);
}
#endif

/* With the instructions that every processor of its family has. */
RS_ALWAYS_INLINE guint64 rs_match(const char *block, char byte) {
#if defined(__x86_64__)
  return rs_match_quarter(block, byte) | rs_match_quarter(block + 16, byte) << 16 |
         rs_match_quarter(block + 32, byte) << 32 | rs_match_quarter(block + 48, byte) << 48;
#elif defined(__aarch64__)
  uint8x16_t low = vpaddq_u8(rs_match_quarter(block, byte), rs_match_quarter(block + 16, byte));
  uint8x16_t high =
      vpaddq_u8(rs_match_quarter(block + 32, byte), rs_match_quarter(block + 48, byte));
  uint8x16_t all = vpaddq_u8(low, high);
  return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
#else
  return rs_match_portable(block, byte);
#endif
}

/* Sets each bit to the parity of the bits up to and including it. */
typedef guint64 (*RsParityFunc)(guint64 mask);

RS_ALWAYS_INLINE guint64 rs_parity(guint64 mask) {
  mask ^= mask << 1;
  mask ^= mask << 2;
  mask ^= mask << 4;
  mask ^= mask << 8;
  mask ^= mask << 16;
  return mask ^ mask << 32;
}

/* The bits of a block that has `left` bytes before the text ends. */
RS_ALWAYS_INLINE guint64 rs_mask_within(gsize left) {
  return left >= RS_BLOCK ? G_MAXUINT64 : ((guint64)1 << left) - 1;
}

/* The mask must have a bit set. */
RS_ALWAYS_INLINE guint rs_mask_first(guint64 mask) {
  return (guint)__builtin_ctzll(mask);
}
