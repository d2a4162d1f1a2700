/* What a date or a time cell is worth, by its bytes. A file has few different ones, and to look one
 * up takes no branch on its spelling. A newer cell takes the place of any that it collides with. */
#pragma once

#include "booking/rows/memo.h"

#define RS_SHORT_CELL_BYTES 11
#define RS_SHORT_CELL_BITS 12

typedef struct {
  guint64 head;
  guint32 tail; /* the last three bytes, and the length plus one */
  gint32 value;
} RsShortCell;

static inline RsShortCell *rs_short_cells_new(void) {
  return g_new0(RsShortCell, 1 << RS_SHORT_CELL_BITS);
}

/* The cell must be padded, and have at most RS_SHORT_CELL_BYTES. */
static inline RsShortCell rs_short_cell_of(RsSpan cell) {
  static const char masks[2 * RS_SHORT_CELL_BYTES + 8] =
      "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
  const char *mask = masks + RS_SHORT_CELL_BYTES - cell.length;
  guint32 tail = (guint32)(rs_memo_load(cell.data + 8) & rs_memo_load(mask + 8));
  return (RsShortCell){rs_memo_load(cell.data) & rs_memo_load(mask),
                       tail | (guint32)(cell.length + 1) << 24};
}

static inline RsShortCell *rs_short_cells_get_place(RsShortCell *cells, RsShortCell key) {
  guint64 hash = key.head * 0x9E3779B97F4A7C15 + key.tail * 0xC2B2AE3D27D4EB4F;
  return &cells[hash >> (64 - RS_SHORT_CELL_BITS)];
}

static inline gboolean rs_short_cell_equal(const RsShortCell *a, RsShortCell b) {
  return ((a->head ^ b.head) | (a->tail ^ b.tail)) == 0;
}
