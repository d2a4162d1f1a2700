/* Tells text from other files by their first bytes, and says what to do with the others. */
#pragma once

#include "base/bytes.h"

typedef enum {
  RS_KIND_TEXT,
  RS_KIND_ZIP, /* perhaps a workbook */
  RS_KIND_ARCHIVE,
  RS_KIND_PDF,
  RS_KIND_PICTURE,
  RS_KIND_MARKUP,
  RS_KIND_CALENDAR,
  RS_KIND_OLD_OFFICE, /* also the wrapping of a workbook with a password */
  RS_KIND_OPEN_DOCUMENT,
  RS_KIND_OTHER_OFFICE,
  RS_KIND_BINARY,
} RsFormatKind;

/* RS_KIND_TEXT if it starts as no known format does. */
RsFormatKind rs_file_kind_of_signature(RsSpan head);
/* Fails unless the start of a text could be that of a table. */
gboolean rs_file_kind_check_text(const char *name, RsSpan text, GError **error);
/* Sets `error` and returns FALSE. */
gboolean rs_file_kind_refuse(const char *name, RsFormatKind kind, GError **error);
