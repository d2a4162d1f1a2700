#include "base/error.h"

GQuark rs_error_quark(void) {
  return g_quark_from_static_string("roomsort-error");
}

gboolean rs_fail(GError **error, RsError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(RS_ERROR, (int)code, format, arguments));
  va_end(arguments);
  return FALSE;
}
