#include "view/room-search.h"

#include "table/values/natural.h"
#include "timetable/locate.h"
#include "view/matcher.h"

GPtrArray *rs_room_search(RsViewReader *reader, guint kind, const char *text,
                          gboolean with_conflicts, guint limit, RsProgress *progress,
                          GError **error) {
  RsResult *result = rs_view_reader_get_result(reader);
  RsCounts counts = rs_result_get_counts(result);
  guint64 first = kind == RS_MAX_KINDS ? 0 : rs_counts_sum_before(&counts, kind).resources;
  guint64 end = rs_counts_sum_before(&counts, MIN(kind + 1, RS_MAX_KINDS)).resources;
  g_autoptr(RsMatcher) matcher = rs_matcher_new(result, text);
  g_autoptr(GPtrArray) rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_room_free);
  g_autoptr(GString) key = g_string_new(NULL);
  if (kind != RS_KIND_ROOMS && kind != RS_MAX_KINDS)
    rs_key_begin_person(key, kind);
  rs_natural_key_append(key, rs_span_of(text));
  guint64 named = rs_locate_exact_room(reader, key->str, RS_NONE);
  if (named != RS_NONE)
    g_ptr_array_add(rooms, rs_shown_room(reader, named));

  for (guint64 i = first; i < end && rooms->len < limit; i++) {
    if (i % RS_ITEMS_BETWEEN_CHECKS == 0 && !rs_progress_check(progress, error))
      return NULL;
    RsRoom room = rs_view_room(reader, i);
    if (i != named && (room.n_groups > 0 || !with_conflicts) &&
        rs_matcher_finds_in_text(matcher, room.name))
      g_ptr_array_add(rooms, rs_shown_room(reader, i));
  }
  return rs_view_reader_check(reader, error) ? g_steal_pointer(&rooms) : NULL;
}
