/* Padded working space that grows to the most that was asked of it. */
#pragma once

#include "base/bytes.h"

typedef struct {
  char *data;
  gsize capacity;
} RsBuffer;

/* Keeps the contents, but may move them. */
static inline gpointer rs_buffer_ensure(RsBuffer *buffer, gsize size) {
  if (G_UNLIKELY(size > buffer->capacity || !buffer->data)) {
    buffer->capacity = size + size / 8;
    buffer->data = g_realloc(buffer->data, buffer->capacity + RS_PADDING);
  }
  return buffer->data;
}

static inline void rs_buffer_clear(RsBuffer *buffer) {
  g_free(buffer->data);
  *buffer = (RsBuffer){0};
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsBuffer, rs_buffer_clear)
