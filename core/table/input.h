/* The bytes of a file, at any offset and from any thread. What cannot be read twice, such as a
 * pipe, is spooled to scratch. Files are never mapped: one that is shortened would crash us. */
#pragma once

#include "base/bytes.h"
#include "base/progress.h"
#include "base/scratch.h"

typedef struct RsInput RsInput;

/* "-" is standard input. */
RsInput *rs_input_open(const char *path, RsScratch *scratch, GError **error);
void rs_input_free(RsInput *input);

/* Waits until a pipe has given `size` bytes or has ended. Until it has, one thread at a time. */
gboolean rs_input_spool(RsInput *input, guint64 size, RsProgress *progress, GError **error);
/* Whether its size is final. */
gboolean rs_input_has_ended(const RsInput *input);

/* UTF-8, for messages. */
const char *rs_input_get_name(const RsInput *input);
guint64 rs_input_get_size(const RsInput *input);
/* Reads `length` bytes, or all that are left. Returns how many, or -1. */
gssize rs_input_read(const RsInput *input, guint64 offset, void *to, gsize length, GError **error);
gboolean rs_input_check_unchanged(const RsInput *input, GError **error);
