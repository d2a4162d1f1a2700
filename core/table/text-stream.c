#include "table/text-stream.h"

#include "table/charset.h"

typedef struct {
  RsTextStream stream;
  RsInput *input;
  guint64 offset, start, end;
} PlainStream;

typedef struct {
  PlainStream plain;
  RsTranscoder *transcoder;
  RsSpan unread;
  gboolean ended;
  char bytes[64 * RS_KIB];
} TranscodedStream;

static void set_fraction(PlainStream *plain, guint64 used) {
  guint64 size = MIN(plain->end, rs_input_get_size(plain->input)) - plain->start;
  plain->stream.fraction = size ? (double)(used - plain->start) / (double)size : 1;
}

static gssize read_plain(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                         GError **error) {
  PlainStream *plain = (PlainStream *)stream;
  length = MIN(length, plain->end - plain->offset);
  if (!rs_input_spool(plain->input, plain->offset + length, progress, error))
    return -1;
  gssize got = rs_input_read(plain->input, plain->offset, to, length, error);
  plain->offset += (guint64)MAX(got, 0);
  set_fraction(plain, plain->offset);
  return got;
}

static void free_plain(RsTextStream *stream) {
  g_free(stream);
}

RsTextStream *rs_text_stream_new_range(RsInput *input, guint64 start, guint64 end) {
  PlainStream *plain = g_new(PlainStream, 1);
  *plain = (PlainStream){{read_plain, free_plain}, input, start, start, end};
  return &plain->stream;
}

RsTextStream *rs_text_stream_new_plain(RsInput *input) {
  return rs_text_stream_new_range(input, 0, G_MAXUINT64);
}

static gssize read_transcoded(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                              GError **error) {
  TranscodedStream *self = (TranscodedStream *)stream;
  gsize made;
  do {
    if (!self->unread.length && !self->ended) {
      gssize got = read_plain(stream, self->bytes, sizeof self->bytes, progress, error);
      if (got < 0)
        return -1;
      self->unread = (RsSpan){self->bytes, (gsize)got};
      self->ended = got == 0;
    }
    made = rs_transcoder_run(self->transcoder, &self->unread, self->ended, to, length);
  } while (!made && !self->ended);
  set_fraction(&self->plain, self->plain.offset - self->unread.length);
  return (gssize)made;
}

static void free_transcoded(RsTextStream *stream) {
  rs_transcoder_free(((TranscodedStream *)stream)->transcoder);
  g_free(stream);
}

RsTextStream *rs_text_stream_new_transcoded(RsInput *input, const char *charset) {
  TranscodedStream *self = g_new0(TranscodedStream, 1);
  self->plain = (PlainStream){{read_transcoded, free_transcoded}, input, .end = G_MAXUINT64};
  self->transcoder = rs_transcoder_new(charset);
  return &self->plain.stream;
}

gssize rs_text_stream_read_fully(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                                 GError **error) {
  gsize done = 0;
  while (done < length) {
    gssize got = stream->read(stream, to + done, length - done, progress, error);
    if (got < 0)
      return -1;
    if (got == 0)
      break;
    done += (gsize)got;
  }
  return (gssize)done;
}
