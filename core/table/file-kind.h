/* Tells text from other files by their first bytes, and says what to do with the others. */
#pragma once

#include "base/bytes.h"

typedef enum {
  RS_FILE_TEXT,
  RS_FILE_ZIP, /* perhaps a workbook */
  RS_FILE_ARCHIVE,
  RS_FILE_PDF,
  RS_FILE_PICTURE,
  RS_FILE_MARKUP,
  RS_FILE_CALENDAR,
  RS_FILE_OLD_OFFICE, /* also the wrapping of a workbook with a password */
  RS_FILE_OPEN_DOCUMENT,
  RS_FILE_OTHER_OFFICE,
  RS_FILE_BINARY,
} RsFileKind;

/* RS_FILE_TEXT if it starts as no known format does. */
RsFileKind rs_file_kind_of_signature(RsSpan head);
/* Fails unless the start of a text could be that of a table. */
gboolean rs_file_kind_check_text(const char *name, RsSpan text, GError **error);
/* Sets `error` and returns FALSE. */
gboolean rs_file_kind_refuse(const char *name, RsFileKind kind, GError **error);
