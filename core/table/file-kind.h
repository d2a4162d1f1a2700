/* Tells text from other files by their first bytes, and says what to do with the others. */
#pragma once

#include "base/bytes.h"

/* Fails for a format that is known to be no delimited text. */
gboolean rs_file_kind_check_format(const char *name, RsSpan head, GError **error);
/* Fails if the start of the text is mostly not text. */
gboolean rs_file_kind_check_text(const char *name, RsSpan text, GError **error);
