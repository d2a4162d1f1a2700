/* Whatever is cancelled fails with G_IO_ERROR_CANCELLED. Every other error is of this domain. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define ROOMSORT_ERROR (roomsort_error_quark())

typedef enum {
  ROOMSORT_ERROR_OPTION = 0,     /* a setting, option or rule is unknown or out of range */
  ROOMSORT_ERROR_INPUT = 1,      /* a file cannot be read or understood */
  ROOMSORT_ERROR_LIMIT = 2,      /* a record or a row is too large */
  ROOMSORT_ERROR_OUTPUT = 3,     /* a file cannot be written */
  ROOMSORT_ERROR_SCRATCH = 4,    /* the scratch folder is full, or cannot be used */
  ROOMSORT_ERROR_QUESTION = 100, /* see roomsort_check_get_question() */
  ROOMSORT_ERROR_USAGE = 101,    /* a call came out of turn */
} RoomsortError;

GQuark roomsort_error_quark(void);

G_END_DECLS
