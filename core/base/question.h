/* One plain question about a file that could mean two things. It travels inside a GError of its own
 * domain, whose message names the cause and the command line's option. To answer, set `option` to
 * a choice's value in the file's RsReadOptions, and open the source again. There may be a choice
 * for each column of the file, or for each time zone; the likeliest come first. */
#pragma once

#include <glib.h>

#define RS_EVERY_FILE G_MAXUINT

typedef struct {
  char *label; /* "3 April 2024" */
  char *value; /* "dmy" */
} RsChoice;

typedef struct {
  guint file; /* index among the job's sources, or RS_EVERY_FILE */
  char *text; /* "Is 03/04/2024 the 3rd of April or March 4th?" */
  const char *option;
  GArray *choices; /* of RsChoice */
} RsQuestion;

/* NULL if `error` is no question. */
const RsQuestion *rs_error_get_question(const GError *error);

/* Makes the error that carries a question about the file `name`. `hint` is what to type on the
 * command line: "--date-order dmy|mdy". `option` must last for ever. */
GError *rs_question_new(guint file, const char *name, const char *option, const char *hint,
                        const char *text);
void rs_question_add_choice(GError *question, const char *label, const char *value);
