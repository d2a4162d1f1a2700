/* A bit for each booking. Only the parts where one is set take memory. */
#pragma once

#include "base/platform/platform.h"

typedef struct {
  guint8 *bits;
  gsize size;
} RsMarks;

static inline RsMarks rs_marks_new(guint64 count) {
  return (RsMarks){rs_memory_map(count / 8 + 1), count / 8 + 1};
}

static inline void rs_marks_clear(RsMarks *marks) {
  rs_memory_unmap(marks->bits, marks->size);
  *marks = (RsMarks){0};
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsMarks, rs_marks_clear)

static inline void rs_marks_set(RsMarks *marks, guint64 position) {
  marks->bits[position / 8] |= 1 << (position % 8);
}

static inline gboolean rs_marks_get(const RsMarks *marks, guint64 position) {
  return marks->bits[position / 8] >> (position % 8) & 1;
}

static inline void rs_marks_put(RsMarks *marks, guint64 position, gboolean is_set) {
  if (rs_marks_get(marks, position) != (is_set != FALSE))
    marks->bits[position / 8] ^= 1 << (position % 8);
}

/* The first that is set from `position` on, or G_MAXUINT64. */
static inline guint64 rs_marks_find(const RsMarks *marks, guint64 position) {
  for (; position / 8 < marks->size; position += marks->bits[position / 8] ? 1 : 8 - position % 8)
    if (rs_marks_get(marks, position))
      return position;
  return G_MAXUINT64;
}
