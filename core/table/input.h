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
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsInput, rs_input_free)

/* Gives bytes as a pipe does. */
typedef struct RsInputSource RsInputSource;

struct RsInputSource {
  /* Returns how many bytes it gave, 0 at the end, or -1. */
  gssize (*read)(RsInputSource *source, char *to, gsize length, RsProgress *progress,
                 GError **error);
  void (*free)(RsInputSource *source);
};

/* What is unpacked or converted from `origin`, which it keeps open. It takes `source` and reads
 * that as a pipe; with none, bytes are appended. A NULL `name` is the origin's. All that is made
 * from one file, however deep, shares a limit that goes by that file's size. */
RsInput *rs_input_new_made(RsInput *origin, const char *name, RsInputSource *source,
                           RsScratch *scratch);
gboolean rs_input_append(RsInput *input, RsSpan bytes, GError **error);
/* Fails if so many more bytes would pass that limit. */
gboolean rs_input_check_room(const RsInput *input, guint64 n_bytes, GError **error);
/* The same limit for the part of the file that has been read so far. */
gboolean rs_input_check_growth(const RsInput *input, guint64 n_read, guint64 n_made,
                               GError **error);

/* Waits until a pipe has given `size` bytes or has ended. Until it has, one thread at a time. */
gboolean rs_input_spool(RsInput *input, guint64 size, RsProgress *progress, GError **error);
/* For a format that is read from its end, in which only the size can show that a pipe has none. */
gboolean rs_input_spool_whole(RsInput *input, RsProgress *progress, GError **error);
/* Whether its size is final. */
gboolean rs_input_has_ended(const RsInput *input);

/* UTF-8, for messages. */
const char *rs_input_get_name(const RsInput *input);
guint64 rs_input_get_size(const RsInput *input);
/* Reads `length` bytes, or all that are left. Returns how many, or -1. */
gssize rs_input_read(const RsInput *input, guint64 offset, void *to, gsize length, GError **error);
gboolean rs_input_check_unchanged(const RsInput *input, GError **error);
