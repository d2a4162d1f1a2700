/* Remembers what was worked out for a cell, by its bytes, since most cells come again and again.
 * It has a fixed size, and forgets everything a while after it is full. It belongs to one thread.
 */
#pragma once

#include "base/bytes.h"

typedef struct {
  guint32 *slots; /* an entry's offset in words, below the top bits of its hash; or 0 */
  guint n_slots, n_entries;
  guint64 *words; /* each entry: its key's length, the key in whole words, the value */
  guint n_words, n_used;
  guint n_declined; /* since it has been full */
} RsMemo;

#define RS_MEMO_OFFSET_MASK 0xFFFFU

/* `n_slots` is a power of two, and `bytes` at most 512 KiB. */
void rs_memo_init(RsMemo *memo, guint n_slots, gsize bytes);
void rs_memo_clear(RsMemo *memo);

/* Keys must be padded. Their last word, which may be empty, is filled up with zeros. */
static inline guint64 rs_memo_load(const char *at) {
  guint64 word;
  memcpy(&word, at, sizeof word);
  return GUINT64_FROM_LE(word);
}

static inline guint64 rs_memo_load_last(RsSpan key) {
  return rs_memo_load(key.data + key.length / 8 * 8) & ~(G_MAXUINT64 << key.length % 8 * 8);
}

/* One multiplication, after which every bit depends on all of the word. */
static inline guint64 rs_memo_mix(guint64 word) {
  unsigned __int128 product = (unsigned __int128)word * 0x9E3779B97F4A7C15;
  return (guint64)product ^ (guint64)(product >> 64);
}

static inline guint32 rs_memo_hash(RsSpan key) {
  guint64 hash = key.length;
  for (gsize at = 0; at + 8 <= key.length; at += 8)
    hash = rs_memo_mix(hash ^ rs_memo_load(key.data + at));
  return (guint32)(rs_memo_mix(hash ^ rs_memo_load_last(key)) >> 16);
}

/* The value, or NULL. */
static inline gpointer rs_memo_find(const RsMemo *memo, RsSpan key, guint32 hash) {
  for (guint32 index = hash;; index++) {
    guint32 slot = memo->slots[index & (memo->n_slots - 1)];
    if (!slot)
      return NULL;
    if ((slot ^ hash) > RS_MEMO_OFFSET_MASK)
      continue;
    guint64 *entry = memo->words + (slot & RS_MEMO_OFFSET_MASK);
    if (*entry++ != key.length)
      continue;
    guint64 difference = 0;
    for (gsize at = 0; at + 8 <= key.length; at += 8)
      difference |= *entry++ ^ rs_memo_load(key.data + at);
    if (G_LIKELY(!difference && *entry == rs_memo_load_last(key)))
      return entry + 1;
  }
}

/* Two steps, some time apart, that bring a key's entry into the cache before it is looked for.
 * Unless they are inlined, the compiler drops them for having no effect. */
RS_ALWAYS_INLINE void rs_memo_fetch_slot(const RsMemo *memo, guint32 hash) {
  __builtin_prefetch(&memo->slots[hash & (memo->n_slots - 1)]);
}

RS_ALWAYS_INLINE void rs_memo_fetch_entry(const RsMemo *memo, guint32 hash) {
  guint32 slot = memo->slots[hash & (memo->n_slots - 1)],
          next = memo->slots[(hash + 1) & (memo->n_slots - 1)];
  const guint64 *entry =
      memo->words + (((slot ^ hash) > RS_MEMO_OFFSET_MASK ? next : slot) & RS_MEMO_OFFSET_MASK);
  __builtin_prefetch(entry);
  __builtin_prefetch((const char *)entry + RS_PADDING);
}

/* Room for the value of a key that was not found, or NULL if it is not to be kept. */
gpointer rs_memo_add(RsMemo *memo, RsSpan key, guint32 hash, gsize value_bytes);
