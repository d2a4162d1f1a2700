#include "repair/permit.h"

#include "base/error.h"
#include "reading/vocabulary.h"
#include "table/cells.h"
#include "table/header.h"
#include "table/values/natural.h"
#include "table/values/undated.h"
#include "timetable/review/review-private.h"
#include "timetable/series.h"

#include <xxhash.h>

#define N_REMEMBERED 4096 /* rooms */
#define N_ROOMS_TRIED 8

/* A series, or a single booking, in a room; or with RS_NONE, anywhere. */
typedef struct {
  RsRowId row;
  guint64 home, room;
} Ban;

typedef struct {
  int column; /* or RS_NO_COLUMN */
  char *value_key;
} CellLock;

typedef struct {
  guint64 number; /* the room's index, from 1 */
  guint64 like;
  gboolean is_shared;
  RsFit fit;
} Room;

struct RsPermit {
  RsReview *review;
  const RsRepairOptions *options;
  GArray *bans;       /* rising */
  GArray *cell_locks; /* each lock, for each source in turn */
  guint n_locks;
  RsCellDecoder *decoder;
  GString *key;
  RsRoomReader *reader;
  RsStoreReader *likes; /* NULL if all are alike */
  Room *rooms;
  gboolean rooms_differ, has_shared;
  GError *error;
};

static int compare_bans(gconstpointer a, gconstpointer b) {
  const Ban *first = a, *second = b;
  if (first->row != second->row)
    return RS_COMPARE(first->row, second->row);
  return first->home != second->home ? RS_COMPARE(first->home, second->home)
                                     : RS_COMPARE(first->room, second->room);
}

static gboolean is_banned(const RsPermit *permit, Ban ban) {
  return permit->bans->len && g_array_binary_search(permit->bans, &ban, compare_bans, NULL);
}

static void add_ban(RsPermit *permit, guint64 position, guint64 room) {
  Ban ban = {.room = room};
  RsRow row = rs_finder_fetch(permit->review->finder, position, &ban.home).row;
  ban.row = rs_row_get_id(&row);
  g_array_append_val(permit->bans, ban);
}

static void list_bans(RsPermit *permit) {
  const GArray *pinned = permit->options->pinned, *refused = permit->options->refused;
  for (guint i = 0; pinned && i < pinned->len; i++)
    add_ban(permit, g_array_index(pinned, guint64, i), RS_NONE);
  for (guint i = 0; refused && i < refused->len; i++)
    add_ban(permit, g_array_index(refused, RsRefusedMove, i).position,
            g_array_index(refused, RsRefusedMove, i).room);
  g_array_sort(permit->bans, compare_bans);
}

static void clear_cell_lock(gpointer data) {
  g_free(((CellLock *)data)->value_key);
}

static void list_cell_locks(RsPermit *permit) {
  const GPtrArray *sources = rs_result_get_sources(permit->review->result);
  permit->n_locks = permit->options->locks ? g_strv_length(permit->options->locks) : 0;
  g_array_set_clear_func(permit->cell_locks, clear_cell_lock);
  for (guint i = 0; i < sources->len * permit->n_locks; i++) {
    g_autofree char *text = g_utf8_make_valid(permit->options->locks[i % permit->n_locks], -1);
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    const char *const *names = rs_source_get_column_names(sources->pdata[i / permit->n_locks]);
    CellLock lock = {RS_NO_COLUMN};
    if (parts[0] && parts[1])
      lock = (CellLock){rs_header_find_column(names, parts[0]), rs_natural_key(parts[1])};
    g_array_append_val(permit->cell_locks, lock);
  }
}

RsPermit *rs_permit_new(RsReview *review, const RsRepairOptions *options) {
  RsPermit *permit = g_new(RsPermit, 1);
  *permit = (RsPermit){
      review,
      options,
      g_array_new(FALSE, FALSE, sizeof(Ban)),
      g_array_new(FALSE, FALSE, sizeof(CellLock)),
      .decoder = rs_cell_decoder_new(),
      .key = g_string_new(NULL),
      .reader = rs_room_reader_new(review->result),
      .likes = review->likeness.kinds ? rs_store_reader_new(review->likeness.kinds) : NULL,
      .rooms = g_new0(Room, MIN(review->occupancy->n_resources, N_REMEMBERED)),
      .rooms_differ = rs_result_tells_rooms_apart(review->result),
  };
  const RsRules *rules = rs_result_get_rules(review->result);
  permit->has_shared = permit->rooms_differ || *rs_rules_list(rules, "shared");
  list_bans(permit);
  list_cell_locks(permit);
  return permit;
}

void rs_permit_free(RsPermit *permit) {
  g_clear_error(&permit->error);
  g_free(permit->rooms);
  g_clear_pointer(&permit->likes, rs_store_reader_free);
  rs_room_reader_free(permit->reader);
  g_string_free(permit->key, TRUE);
  rs_cell_decoder_free(permit->decoder);
  g_array_unref(permit->cell_locks);
  g_array_unref(permit->bans);
  g_free(permit);
}

gboolean rs_permit_check(RsPermit *permit, GError **error) {
  rs_finder_check(permit->review->finder, permit->error ? NULL : &permit->error);
  return rs_error_pass_on(&permit->error, error);
}

static RsStanding locked_as(RsLeftReason reason) {
  return (RsStanding){TRUE, .lock = reason};
}

static RsStanding judge_cells(RsPermit *permit, const RsRow *row) {
  const RsSource *source = rs_result_get_sources(permit->review->result)->pdata[row->file];
  const RsFilterReading *filters = &rs_source_get_reading(source)->filters;
  if (!filters->n_statuses && !permit->n_locks)
    return (RsStanding){0};
  guint n_cells = 0, words = 0;
  const RsSpan *cells =
      rs_cell_decoder_decode(permit->decoder, rs_source_get_table(source), row->text, &n_cells);
  for (guint i = 0; i < filters->n_statuses; i++)
    if ((guint)filters->statuses[i].column < n_cells)
      words |= rs_vocabulary_read_cell(cells[filters->statuses[i].column]).any;
  if (words & RS_WORD_ARRIVED && !(words & RS_WORD_NOT_ARRIVED))
    return locked_as(RS_LEFT_CHECKED_IN);
  for (guint i = 0; i < permit->n_locks; i++) {
    CellLock lock = g_array_index(permit->cell_locks, CellLock, row->file * permit->n_locks + i);
    if (lock.column == RS_NO_COLUMN)
      continue;
    g_string_truncate(permit->key, 0);
    if ((guint)lock.column < n_cells)
      rs_natural_key_append(permit->key, cells[lock.column]);
    if (g_str_equal(permit->key->str, lock.value_key))
      return locked_as(RS_LEFT_LOCKED);
  }
  return (RsStanding){.is_tentative = (words & RS_WORD_TENTATIVE) != 0};
}

RsStanding rs_permit_judge(RsPermit *permit, const RsBooking *booking, guint64 home) {
  const RsRepairOptions *options = permit->options;
  const gint32 day = rs_day_of(booking->start + booking->start_offset);
  if (booking->flags & RS_BOOKING_FIXED)
    return locked_as(RS_LEFT_FIXED);
  if (is_banned(permit, (Ban){rs_row_get_id(&booking->row), home, RS_NONE}))
    return locked_as(RS_LEFT_PINNED);
  RsStanding standing = judge_cells(permit, &booking->row);
  gboolean has_begun =
      options->has_first_day && day < options->first_day && !rs_day_is_undated(day);
  return has_begun && !standing.is_locked ? locked_as(RS_LEFT_BEGUN) : standing;
}

/* It lasts until the next call. */
static const Room *get_room(RsPermit *permit, guint64 index) {
  Room *room = &permit->rooms[index % N_REMEMBERED];
  if (room->number == index + 1 || permit->error)
    return room;
  RsRoomFacts facts = {.units = 1};
  *room = (Room){index + 1};
  if (permit->has_shared)
    rs_room_reader_read(permit->reader, index, &facts, &permit->error);
  if (permit->likes && !permit->error)
    rs_store_read_into(permit->likes, index, &room->like, sizeof room->like, &permit->error);
  room->is_shared = facts.units > 1;
  room->fit = facts.fit;
  return room;
}

gboolean rs_permit_is_choosy(const RsPermit *permit) {
  return permit->rooms_differ || permit->bans->len;
}

gboolean rs_permit_may_share(const RsPermit *permit) {
  return permit->has_shared;
}

static gboolean has_other_rooms(RsPermit *permit, const RsWish *wish) {
  const GArray *siblings = permit->error ? NULL
                                         : rs_siblings_list(permit->review->ledger->siblings,
                                                            wish->position, &permit->error);
  for (guint i = 0; siblings && i < siblings->len; i++)
    if (g_array_index(siblings, RsDecision, i).home != wish->home)
      return TRUE;
  return FALSE;
}

RsWish rs_permit_read_wish(RsPermit *permit, guint64 position) {
  RsWish wish = {position};
  const RsBooking booking = rs_finder_fetch(permit->review->finder, position, &wish.home);
  const Room *home = get_room(permit, wish.home);
  wish.row = rs_row_get_id(&booking.row);
  wish.has_refusals = permit->options->refused != NULL;
  wish.wants.like = home->like;
  if (permit->rooms_differ)
    wish.wants.fit = rs_room_reader_get_wishes(permit->reader, &booking.row, &home->fit);
  if (permit->has_shared && booking.flags & RS_BOOKING_PART)
    wish.wants.has_other_rooms =
        !(booking.flags & RS_BOOKING_MEETING) || has_other_rooms(permit, &wish);
  /* The others take the rest of its people. */
  if (wish.wants.has_other_rooms && home->fit.seats)
    wish.wants.fit.seats = MIN(wish.wants.fit.seats, home->fit.seats);
  return wish;
}

gboolean rs_permit_admits(RsPermit *permit, const RsWish *wish, guint64 index) {
  const Room *room = get_room(permit, index);
  return room->like == wish->wants.like && !(room->is_shared && wish->wants.has_other_rooms) &&
         rs_fit_test(&room->fit, &wish->wants.fit) == RS_FITS &&
         !is_banned(permit, (Ban){wish->row, wish->home, index});
}

gboolean rs_permit_can_rewrite(RsPermit *permit, guint64 position) {
  const guint64 n_rooms = permit->review->occupancy->n_rooms, n_tried = MIN(n_rooms, N_ROOMS_TRIED);
  guint64 home = 0;
  const RsBooking booking = rs_finder_fetch(permit->review->finder, position, &home);
  for (guint64 i = 1; i < n_tried; i++)
    if (rs_finder_check_change(permit->review->finder, position,
                               (home + i * n_rooms / n_tried) % n_rooms,
                               (RsPeriod){booking.start, booking.end}, NULL))
      return TRUE;
  return n_rooms == 1;
}

/* A room whose site or type is not known takes any, so these count only if all rooms have them. */
gboolean rs_permit_list_kinds(RsPermit *permit, RsStore **kinds, RsProgress *progress,
                              GError **error) {
  const guint64 n_rooms = permit->review->occupancy->n_rooms;
  gboolean by_site = permit->rooms_differ, by_type = permit->rooms_differ;
  for (guint64 i = 0; (by_site || by_type) && i < n_rooms; i++) {
    if (!rs_check_now_and_then(progress, i, error))
      return FALSE;
    by_site &= get_room(permit, i)->fit.site != 0;
    by_type &= get_room(permit, i)->fit.type != 0;
  }
  if (by_site || by_type || permit->likes)
    *kinds = rs_resolve_store_new(permit->review->result);
  for (guint64 i = 0; *kinds && i < n_rooms; i++) {
    const Room *room = get_room(permit, i);
    const guint64 parts[] = {GUINT64_TO_LE(room->like), GUINT64_TO_LE(by_site ? room->fit.site : 0),
                             GUINT64_TO_LE(by_type ? room->fit.type : 0)};
    guint64 kind = XXH3_64bits(parts, sizeof parts);
    if (!rs_check_now_and_then(progress, i, error) ||
        !rs_store_append(*kinds, &kind, sizeof kind, error))
      return FALSE;
  }
  return rs_permit_check(permit, error);
}
