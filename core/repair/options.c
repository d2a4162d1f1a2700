#include "repair/options.h"

#include "base/error.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

RsRepairOptions rs_repair_options_copy(const RsRepairOptions *options) {
  RsRepairOptions copy = options ? *options : (RsRepairOptions){0};
  copy.locks = g_strdupv(copy.locks);
  copy.pinned = copy.pinned ? g_array_copy(copy.pinned) : NULL;
  copy.refused = copy.refused ? g_array_copy(copy.refused) : NULL;
  return copy;
}

void rs_repair_options_clear(RsRepairOptions *options) {
  g_clear_pointer(&options->locks, g_strfreev);
  g_clear_pointer(&options->pinned, g_array_unref);
  g_clear_pointer(&options->refused, g_array_unref);
}

void rs_repair_options_pin(RsRepairOptions *options, guint64 position) {
  if (!options->pinned)
    options->pinned = g_array_new(FALSE, FALSE, sizeof position);
  g_array_append_val(options->pinned, position);
}

void rs_repair_options_refuse(RsRepairOptions *options, guint64 position, guint64 room) {
  RsRefusedMove move = {position, room};
  if (!options->refused)
    options->refused = g_array_new(FALSE, FALSE, sizeof move);
  g_array_append_val(options->refused, move);
}

static gboolean check_lock(const char *lock, GPtrArray *sources, GError **error) {
  g_autofree char *shown = g_utf8_make_valid(lock, -1);
  g_auto(GStrv) parts = g_strsplit(shown, "=", 2);
  if (g_strv_length(parts) < 2)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("“%s” does not say what to lock. Give COLUMN=VALUE, as in Status=VIP."),
                   shown);
  for (guint i = 0; i < sources->len; i++)
    if (rs_header_find_column(rs_source_get_column_names(sources->pdata[i]), parts[0]) >= 0)
      return TRUE;
  g_autofree char *names = g_strjoinv(", ", (GStrv)rs_source_get_column_names(sources->pdata[0]));
  return rs_fail(error, RS_ERROR_INPUT,
                 _("There is no column “%s” to lock bookings by. The columns are: %s."), parts[0],
                 names);
}

gboolean rs_repair_options_check(const RsRepairOptions *options, GPtrArray *sources,
                                 GError **error) {
  for (GStrv lock = options->locks; lock && *lock; lock++)
    if (!check_lock(*lock, sources, error))
      return FALSE;
  return TRUE;
}

gboolean rs_repair_can_start_on(RsReview *review, gint32 today) {
  /* Bookings with no date lie before the year 1. */
  return rs_result_get_occupancy(rs_review_get_result(review))->span.to > today * (gint64)RS_DAY;
}
