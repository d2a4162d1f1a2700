/* Each group adds one on its first day and takes one away after its last; a running sum then gives
 * the counts. Days lie in pages, and a page in which nothing changes is never made. */
#include "view/overview.h"

#include "table/values/days.h"

#define PAGE_DAYS 256
#define N_PAGES ((RS_LAST_DAY + 1 - RS_FIRST_DAY) / PAGE_DAYS + 1)

typedef struct {
  guint64 item, count;
} Rank;

struct RsOverview {
  GPtrArray *top_rooms;
  GArray *top_days;
  guint64 n_rooms, n_days;
  gint32 first_day, last_day;
  guint32 *pages[N_PAGES];
  guint32 flat_counts[N_PAGES]; /* of every day in a page that was not made */
};

void rs_overview_free(RsOverview *overview) {
  for (guint i = 0; i < N_PAGES; i++)
    g_free(overview->pages[i]);
  g_ptr_array_unref(overview->top_rooms);
  g_array_unref(overview->top_days);
  g_free(overview);
}

/* `top` has RS_OVERVIEW_TOP places. */
static void rank(Rank *top, Rank entry) {
  for (guint i = RS_OVERVIEW_TOP; i > 0 && top[i - 1].count < entry.count; i--) {
    if (i < RS_OVERVIEW_TOP)
      top[i] = top[i - 1];
    top[i - 1] = entry;
  }
}

static guint32 *get_change(RsOverview *overview, gint32 day) {
  guint index = (guint)(day - RS_FIRST_DAY);
  guint32 **page = &overview->pages[index / PAGE_DAYS];
  if (!*page)
    *page = g_new0(guint32, PAGE_DAYS);
  return &(*page)[index % PAGE_DAYS];
}

static void add_days(RsOverview *overview, const RsGroup *group) {
  gint32 first = rs_group_first_day(group);
  gint32 last = rs_group_last_day(group);
  ++*get_change(overview, first);
  --*get_change(overview, last + 1);
  overview->first_day = MIN(overview->first_day, first);
  overview->last_day = MAX(overview->last_day, last);
}

static void sum_days(RsOverview *overview) {
  guint32 running = 0;
  for (guint i = 0; i < N_PAGES; i++) {
    overview->flat_counts[i] = running;
    for (guint j = 0; overview->pages[i] && j < PAGE_DAYS; j++)
      overview->pages[i][j] = running += overview->pages[i][j];
  }

  Rank top[RS_OVERVIEW_TOP] = {0};
  for (gint32 day = overview->first_day; day <= overview->last_day; day++) {
    guint64 count = rs_overview_get_day(overview, day);
    overview->n_days += count > 0;
    rank(top, (Rank){(guint64)(day - RS_FIRST_DAY), count});
  }
  for (guint i = 0; i < RS_OVERVIEW_TOP && top[i].count; i++) {
    RsDayCount day = {(gint32)top[i].item + RS_FIRST_DAY, top[i].count};
    g_array_append_val(overview->top_days, day);
  }
}

RsOverview *rs_overview_count(RsViewReader *reader, RsProgress *progress, GError **error) {
  g_autoptr(RsOverview) overview = g_new0(RsOverview, 1);
  overview->top_rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_room_free);
  overview->top_days = g_array_new(FALSE, FALSE, sizeof(RsDayCount));
  overview->first_day = RS_LAST_DAY;
  overview->last_day = RS_FIRST_DAY;

  Rank top[RS_OVERVIEW_TOP] = {0};
  Rank room = {RS_NONE, 0};
  const guint64 n_groups = rs_view_get_counts(reader).groups;
  for (guint64 i = 0; i < n_groups; i++) {
    RsGroup group = rs_view_group(reader, i);
    if (i % RS_ITEMS_BETWEEN_CHECKS == 0 && !rs_progress_check(progress, error))
      return NULL;
    add_days(overview, &group);
    if (group.room != room.item) {
      rank(top, room);
      room = (Rank){group.room, rs_shown_count_conflicts(reader, group.room)};
      overview->n_rooms++;
    }
  }
  rank(top, room);
  for (guint i = 0; i < RS_OVERVIEW_TOP && top[i].count; i++)
    g_ptr_array_add(overview->top_rooms, rs_shown_room(reader, top[i].item));
  sum_days(overview);
  return rs_view_reader_check(reader, error) ? g_steal_pointer(&overview) : NULL;
}

const GPtrArray *rs_overview_get_top_rooms(const RsOverview *overview) {
  return overview->top_rooms;
}

const GArray *rs_overview_get_top_days(const RsOverview *overview) {
  return overview->top_days;
}

guint64 rs_overview_count_rooms(const RsOverview *overview) {
  return overview->n_rooms;
}

guint64 rs_overview_count_days(const RsOverview *overview) {
  return overview->n_days;
}

guint64 rs_overview_get_day(const RsOverview *overview, gint32 day) {
  if (day < overview->first_day || day > overview->last_day)
    return 0;
  guint index = (guint)(day - RS_FIRST_DAY);
  const guint32 *page = overview->pages[index / PAGE_DAYS];
  return page ? page[index % PAGE_DAYS] : overview->flat_counts[index / PAGE_DAYS];
}

gboolean rs_overview_find_day(const RsOverview *overview, gint32 day, int step, gint32 *found) {
  *found = step > 0 ? MAX(day, overview->first_day) : MIN(day, overview->last_day);
  for (; *found >= overview->first_day && *found <= overview->last_day; *found += step)
    if (rs_overview_get_day(overview, *found) > 0)
      return TRUE;
  return FALSE;
}
