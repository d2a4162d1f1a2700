#include "table/formats/file-format.h"

#include "table/formats/file-kind.h"

static const RsFileFormat *const formats[] = {&rs_xlsx_format, &rs_text_format};

RsTableText *rs_table_text_open(RsInput *input, const RsTableOptions *options, RsScratch *scratch,
                                RsProgress *progress, GError **error) {
  g_autoptr(RsTextStream) bytes = rs_text_stream_new_plain(input);
  g_autofree char *start = g_malloc0(RS_START_BYTES + RS_PADDING);
  gssize got = rs_text_stream_read_fully(bytes, start, RS_START_BYTES, progress, error);
  if (got < 0)
    return NULL;
  const RsOpening opening = {input, {start, (gsize)got}, options, scratch, progress};
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    if (formats[i]->claims(opening.start))
      return formats[i]->open(&opening, error);
  rs_file_kind_refuse(rs_input_get_name(input), rs_file_kind_of_signature(opening.start), error);
  return NULL;
}
