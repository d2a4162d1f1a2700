#include "results/row-jump.h"

#include "timetable/locate.h"

static gboolean find_rank(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  RsRowJump *jump = request;
  guint64 last_room = rs_view_get_counts(reader).rooms - 1;
  if (jump->room_key)
    jump->room = rs_locate_room(reader, jump->room_key);
  jump->room = MIN(jump->room, last_room);
  guint64 first = rs_view_find_start(reader, jump->room, G_MININT64);
  guint64 end = rs_view_find_start(reader, jump->room, G_MAXINT64);
  guint64 rank = rs_view_find_start(reader, jump->room, jump->time);
  jump->rank = rank - (rank == end && end > first);
  return TRUE;
}

static void take_rank(gpointer list, gpointer request) {
  rs_lazy_list_choose(list, ((RsRowJump *)request)->rank);
}

static void clear_jump(gpointer request) {
  g_free(((RsRowJump *)request)->room_key);
}

void rs_row_jump(RsTaskSlot *fetch, RsLazyList *list, RsBrowser *browser, RsRowJump jump) {
  static const RsTaskKind kind = {sizeof jump, find_rank, take_rank, clear_jump};
  rs_task_start(fetch, &kind, list, browser, &jump);
}
