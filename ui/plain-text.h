/* Text from a file, made fit to show. */
#pragma once

#include <glib.h>

/* Enough for a tooltip. */
#define RS_LONG_LINE 300

/* `text` on one line, with an ellipsis in place of what is past `max_chars`. */
char *rs_plain_line(const char *text, guint max_chars);
