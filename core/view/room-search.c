#include "view/room-search.h"

#include "table/values/natural.h"
#include "timetable/locate.h"
#include "view/matcher.h"

GPtrArray *rs_room_search(RsViewReader *reader, const char *text, gboolean with_conflicts,
                          guint limit, RsProgress *progress, GError **error) {
  RsResult *result = rs_view_reader_get_result(reader);
  guint64 n_rooms = rs_result_get_counts(result).rooms;
  g_autoptr(RsMatcher) matcher = rs_matcher_new(result, text);
  g_autoptr(GPtrArray) rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_room_free);
  g_autofree char *key = rs_natural_key(text);
  guint64 named = rs_locate_exact_room(reader, key, RS_NONE);
  if (named != RS_NONE)
    g_ptr_array_add(rooms, rs_shown_room(reader, named));

  for (guint64 i = 0; i < n_rooms && rooms->len < limit; i++) {
    if (i % RS_ITEMS_BETWEEN_CHECKS == 0 && !rs_progress_check(progress, error))
      return NULL;
    RsRoom room = rs_view_room(reader, i);
    if (i != named && (room.n_groups > 0 || !with_conflicts) &&
        rs_matcher_finds_in_text(matcher, room.name))
      g_ptr_array_add(rooms, rs_shown_room(reader, i));
  }
  return rs_view_reader_check(reader, error) ? g_steal_pointer(&rooms) : NULL;
}
