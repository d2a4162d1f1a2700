/* Every message names the cause and what to do, in words that office staff know. A cancelled job
 * fails with G_IO_ERROR_CANCELLED. */
#pragma once

#include <gio/gio.h>

#define RS_ERROR (rs_error_quark())

typedef enum {
  RS_ERROR_OPTION, /* a setting is unknown or out of range */
  RS_ERROR_INPUT,  /* a file cannot be read or understood */
  RS_ERROR_LIMIT,
  RS_ERROR_OUTPUT,
  RS_ERROR_SCRATCH,
  RS_ERROR_TIMEOUT,
} RsError;

GQuark rs_error_quark(void);

/* Sets `error` and returns FALSE, so that a failure is one statement. */
gboolean rs_fail(GError **error, RsError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Moves a failure that was held back, if there is one, to `error`. Returns whether there was none.
 */
static inline gboolean rs_error_pass_on(GError **held, GError **error) {
  if (!*held)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(held));
  return FALSE;
}
