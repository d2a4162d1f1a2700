/* A table's text from start to end, whatever it is made from. */
#pragma once

#include "table/input.h"

typedef struct RsTextStream RsTextStream;

struct RsTextStream {
  /* Returns how many bytes it gave, 0 at the end, or -1. */
  gssize (*read)(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                 GError **error);
  void (*free)(RsTextStream *stream);
  double fraction; /* of the source that has become the text given so far */
};

static inline void rs_text_stream_free(RsTextStream *stream) {
  if (stream)
    stream->free(stream);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTextStream, rs_text_stream_free)

/* The file's bytes as they are. Those of a pipe are spooled as they are asked for. */
RsTextStream *rs_text_stream_new_plain(RsInput *input);
/* Those from `start` up to `end`. */
RsTextStream *rs_text_stream_new_range(RsInput *input, guint64 start, guint64 end);
/* The file's bytes turned into UTF-8. */
RsTextStream *rs_text_stream_new_transcoded(RsInput *input, const char *charset);

/* Stops short of `length` only at the end. */
gssize rs_text_stream_read_fully(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                                 GError **error);
