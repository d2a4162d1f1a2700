#include "clock.h"

gint64 rs_now(void) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  return g_date_time_to_unix(now) + g_date_time_get_utc_offset(now) / G_TIME_SPAN_SECOND;
}
