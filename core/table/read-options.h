/* What the user has said about how to read a file, as the command line's reading options. Whatever
 * is unset is worked out from the file. */
#pragma once

#include "table/table.h"

typedef struct RsReadOptions RsReadOptions;

RsReadOptions *rs_read_options_new(void);
RsReadOptions *rs_read_options_copy(const RsReadOptions *reading);
void rs_read_options_free(RsReadOptions *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsReadOptions, rs_read_options_free)

/* In place of a COLUMN, this says that no column has the role. */
#define RS_OPTION_NONE "none"
/* For "room": as none, but each file is a room of its own, which has the file's name. */
#define RS_OPTION_PER_FILE "per-file"

/* Between the names in a list of sheets. No spreadsheet program allows it within one. */
#define RS_SHEET_SEPARATOR "/"
/* Between those in a list of columns. */
#define RS_COLUMN_SEPARATOR "\x1f"

/* `option` is a name such as "date-order"; a NULL `value` unsets it, and a flag's is "". */
gboolean rs_read_options_set(RsReadOptions *reading, const char *option, const char *value,
                             GError **error);
/* The same, but an option that may be given many times keeps its earlier values. */
gboolean rs_read_options_add(RsReadOptions *reading, const char *option, const char *value,
                             GError **error);
const char *rs_read_options_get(const RsReadOptions *reading, const char *option);
gboolean rs_read_options_is_one_room(const RsReadOptions *reading);
/* The options that concern the file's bytes. They borrow from `reading`. */
RsTableOptions rs_read_options_for_table(const RsReadOptions *reading);

typedef struct {
  const char *name;
  const char *value_name;  /* NULL for a flag */
  const char *description; /* untranslated */
} RsReadOption;

/* Every option, ending with a NULL name. Their values are all that there is to save. */
const RsReadOption *rs_read_options_list_known(void);
