#include "results/row-jump.h"

#include "timetable/locate.h"

static gboolean find_position(gpointer request, RsViewReader *reader, RsProgress *progress,
                              GError **error) {
  RsRowJump *jump = request;
  guint64 last_room = rs_result_get_counts(rs_view_reader_get_result(reader)).rooms - 1;
  if (jump->room_key)
    jump->room = rs_locate_room(reader, jump->room_key);
  jump->room = MIN(jump->room, last_room);
  RsRoom room = rs_view_room(reader, jump->room);
  guint64 position = rs_view_find_start(reader, jump->room, jump->time);
  jump->position = MIN(position, room.first_position + room.n_bookings - 1);
  return TRUE;
}

static void take_position(gpointer list, gpointer request) {
  rs_lazy_list_choose(list, ((RsRowJump *)request)->position);
}

static void clear_jump(gpointer request) {
  g_free(((RsRowJump *)request)->room_key);
}

void rs_row_jump(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, RsRowJump jump) {
  static const RsFetchKind kind = {sizeof jump, find_position, take_position, clear_jump};
  rs_fetch_start(fetch, &kind, list, shelf, &jump);
}
