/* Numbers as people read them, in the user's locale. */
#pragma once

#include <glib.h>

/* "1,234,567" */
char *rs_words_count(guint64 count);
/* "0.4 seconds", "3 minutes" */
char *rs_words_seconds(double seconds);
/* `format` holds one %s, for the count: pass the result of ngettext(). */
char *rs_words_counted(const char *format, guint64 count);
