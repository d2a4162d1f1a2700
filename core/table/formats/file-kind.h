/* Tells text from other files by their first bytes, and says what to do with the others. */
#pragma once

#include "table/input.h"

typedef enum {
  RS_KIND_TEXT,
  RS_KIND_ZIP, /* perhaps a workbook */
  RS_KIND_ARCHIVE,
  RS_KIND_PDF,
  RS_KIND_PICTURE,
  RS_KIND_MARKUP,
  RS_KIND_CALENDAR,
  RS_KIND_LOCKED, /* by a password */
  RS_KIND_OTHER_OFFICE,
  RS_KIND_BINARY,
} RsFormatKind;

/* RS_KIND_TEXT if it starts as no known format does. */
RsFormatKind rs_file_kind_of_signature(RsSpan head);
/* Fails unless the start of a text could be that of a table. */
gboolean rs_file_kind_check_text(const char *name, RsSpan text, GError **error);
/* Each sets `error` and returns FALSE. */
gboolean rs_file_kind_refuse(const char *name, RsFormatKind kind, GError **error);
gboolean rs_file_fail_as_cut_off(const RsInput *input, GError **error);

/* A zip archive with such a part is one document, and no bundle of files. */
#define RS_PART_OF_OFFICE "_rels/.rels"
#define RS_PART_OF_OPEN_DOCUMENT "content.xml"
#define RS_PART_OF_LOCKED_OPEN_DOCUMENT "encrypted-package"
gboolean rs_zip_part_marks_document(const char *name);
