#include "booking/rows/memo.h"

#define PATIENCE 4

void rs_memo_init(RsMemo *memo, guint n_slots, gsize bytes) {
  *memo = (RsMemo){g_new0(guint32, n_slots), n_slots, 0, g_malloc(bytes + RS_PADDING),
                   (guint)(bytes / 8),       1};
}

void rs_memo_clear(RsMemo *memo) {
  g_free(memo->slots);
  g_free(memo->words);
}

gpointer rs_memo_add(RsMemo *memo, RsSpan key, guint32 hash, gsize value_bytes) {
  gsize n_words = 2 + key.length / 8 + (value_bytes + 7) / 8;
  if (n_words > memo->n_words / 8)
    return NULL;
  if (memo->n_used + n_words > memo->n_words || memo->n_entries >= memo->n_slots / 2) {
    /* Cells that never come again should not keep pushing out those that do. */
    if (memo->n_declined++ < PATIENCE * memo->n_entries)
      return NULL;
    memset(memo->slots, 0, memo->n_slots * sizeof *memo->slots);
    memo->n_declined = 0;
    memo->n_entries = 0;
    memo->n_used = 1;
  }
  guint32 index = hash;
  while (memo->slots[index & (memo->n_slots - 1)])
    index++;
  memo->slots[index & (memo->n_slots - 1)] = (hash & ~RS_MEMO_OFFSET_MASK) | memo->n_used;

  guint64 *entry = memo->words + memo->n_used;
  memo->n_used += (guint)n_words;
  memo->n_entries++;
  *entry++ = key.length;
  for (gsize at = 0; at + 8 <= key.length; at += 8)
    *entry++ = rs_memo_load(key.data + at);
  *entry++ = rs_memo_load_last(key);
  return entry;
}
