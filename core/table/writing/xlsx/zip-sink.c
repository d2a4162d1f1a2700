#include "table/writing/xlsx/zip-sink.h"

typedef struct {
  GsfOutput parent_instance;
  RsOutput *output;
  GError **failure;
} RsZipSink;
typedef GsfOutputClass RsZipSinkClass;

GType rs_zip_sink_get_type(void);
G_DEFINE_FINAL_TYPE(RsZipSink, rs_zip_sink, GSF_OUTPUT_TYPE)

static gboolean write_bytes(GsfOutput *sink, size_t length, const guint8 *bytes) {
  const RsZipSink *self = (RsZipSink *)sink;
  if (!*self->failure)
    rs_output_write(self->output, bytes, length, self->failure);
  return TRUE;
}

static gboolean refuse_to_seek(GsfOutput *sink, gsf_off_t offset, GSeekType whence) {
  return FALSE;
}

static gboolean leave_open(GsfOutput *sink) {
  return TRUE;
}

static void rs_zip_sink_class_init(RsZipSinkClass *class) {
  class->Write = write_bytes;
  class->Seek = refuse_to_seek;
  class->Close = leave_open;
}

static void rs_zip_sink_init(RsZipSink *self) {}

GsfOutput *rs_zip_sink_new(RsOutput *output, GError **failure) {
  RsZipSink *self = g_object_new(rs_zip_sink_get_type(), NULL);
  self->output = output;
  self->failure = failure;
  return &self->parent_instance;
}
