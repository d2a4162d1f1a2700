/* What the user has said about how to read a file, as the command line's reading options. Whatever
 * is unset is worked out from the file. */
#pragma once

#include "table/table.h"

typedef struct RsReading RsReading;

RsReading *rs_reading_new(void);
RsReading *rs_reading_copy(const RsReading *reading);
void rs_reading_free(RsReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsReading, rs_reading_free)

/* In place of a COLUMN, this says that no column has the role. */
#define RS_READING_NONE "none"
/* For "room": as none, but each file is a room of its own, which has the file's name. */
#define RS_READING_PER_FILE "per-file"

/* `option` is a name such as "date-order"; a NULL `value` unsets it, and a flag's is "". */
gboolean rs_reading_set(RsReading *reading, const char *option, const char *value, GError **error);
const char *rs_reading_get(const RsReading *reading, const char *option);
gboolean rs_reading_is_one_room(const RsReading *reading);
/* The options that concern the file's bytes. They borrow from `reading`. */
RsTableOptions rs_reading_get_table_options(const RsReading *reading);

typedef struct {
  const char *name;
  const char *value_name;  /* NULL for a flag */
  const char *description; /* untranslated */
} RsReadingOption;

/* Every option, ending with a NULL name. Their values are all that there is to save. */
const RsReadingOption *rs_reading_get_options(void);
