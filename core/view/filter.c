#include "view/filter.h"

#include "booking/when.h"
#include "table/values/days.h"

#include <glib/gi18n-lib.h>

void rs_filter_copy(RsFilter *to, const RsFilter *from) {
  RsFilter copy = *from;
  copy.text = g_strdup(from->text);
  copy.room_key = g_strdup(from->room_key);
  copy.room_name = g_strdup(from->room_name);
  copy.kind_name = g_strdup(from->kind_name);
  rs_filter_clear(to);
  *to = copy;
}

void rs_filter_clear(RsFilter *filter) {
  g_free(filter->text);
  g_free(filter->room_key);
  g_free(filter->room_name);
  g_free(filter->kind_name);
  *filter = (RsFilter){0};
}

gboolean rs_filter_narrows(const RsFilter *filter) {
  return filter->text || filter->room_key || filter->kind_name || filter->has_first_day ||
         filter->has_last_day || filter->duplicates_only;
}

gboolean rs_filter_takes_days(const RsFilter *filter, const RsGroup *group) {
  return (!filter->has_first_day || rs_group_last_day(group) >= filter->first_day) &&
         (!filter->has_last_day || rs_group_first_day(group) <= filter->last_day);
}

char *rs_filter_describe_days(const RsFilter *filter) {
  if (!filter->has_first_day && !filter->has_last_day)
    return NULL;
  g_autofree char *first = rs_when_day(filter->first_day * RS_DAY);
  g_autofree char *last = rs_when_day(filter->last_day * RS_DAY);
  if (!filter->has_last_day)
    /* Translators: a date. */
    return g_strdup_printf(_("From %s"), first);
  if (!filter->has_first_day)
    /* Translators: a date. */
    return g_strdup_printf(_("Up to %s"), last);
  if (filter->first_day == filter->last_day)
    return g_steal_pointer(&first);
  /* Translators: two dates. */
  return g_strdup_printf(_("%1$s to %2$s"), first, last);
}

char *rs_filter_describe(const RsFilter *filter) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  if (filter->text)
    g_ptr_array_add(parts, g_strdup_printf(_("Containing “%s”"), filter->text));
  /* Translators: a room, a person such as "Teacher: Ada", or a kind such as "Rooms". */
  if (filter->room_key || filter->kind_name)
    g_ptr_array_add(parts, g_strdup_printf(_("Only %s"), filter->room_key ? filter->room_name
                                                                          : filter->kind_name));
  char *days = rs_filter_describe_days(filter);
  if (days)
    g_ptr_array_add(parts, days);
  if (filter->duplicates_only)
    g_ptr_array_add(parts, g_strdup(_("Duplicates only")));
  if (filter->order != RS_ORDER_ROOM)
    g_ptr_array_add(parts,
                    g_strdup(filter->order == RS_ORDER_DATE ? _("By date") : _("Largest first")));
  return parts->len ? g_strjoinv(" · ", (char **)parts->pdata) : NULL;
}
