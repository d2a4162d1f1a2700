#include "repair/plan/copies.h"

#include "reading/mapping.h"
#include "reading/vocabulary.h"
#include "table/values/natural.h"

#define SAME_BYTES (3 * sizeof(guint64)) /* of a key: the run and the digest */

typedef struct {
  RsReview *review;
  RsSortStream *sort; /* made when it is first needed */
  GPtrArray *telling; /* for each source, a GByteArray: whether a column may tell */
} Search;

/* A column such as "Room type" or "Weekday" is the same for all who book that room then. */
static gboolean is_about_slot(const char *name) {
  const guint32 slot = RS_TERM_ROOM | RS_TERM_UNIT | RS_TERM_LOCATION | RS_TERM_ROOMS |
                       RS_TERM_BUILDING | RS_TERM_AREA | RS_TERM_START | RS_TERM_END |
                       RS_TERM_ARRIVAL | RS_TERM_DEPARTURE | RS_TERM_DATE | RS_TERM_TIME |
                       RS_TERM_DAYS | RS_TERM_DURATION | RS_TERM_ALL_DAY | RS_TERM_STATUS |
                       RS_TERM_CANCELLED | RS_TERM_WEEKS;
  guint32 meanings = rs_vocabulary_read_name(name).meanings;
  return meanings & slot && !(meanings & (RS_TERM_GUEST | RS_TERM_SUBJECT | RS_TERM_CONTACT));
}

static GByteArray *judge_columns(const RsReview *review, guint file) {
  const RsSource *source = rs_result_get_sources(review->result)->pdata[file];
  const char *const *names = rs_source_get_column_names(source);
  int like = review->likeness.places ? g_array_index(review->likeness.places, int, file) : -1;
  GByteArray *telling = g_byte_array_new();
  for (int column = 0; names[column]; column++) {
    RsRole role = rs_mapping_get_role(source, column);
    guint8 tells = column != like &&
                   (role == RS_ROLE_GUEST || (role == RS_N_ROLES && !is_about_slot(names[column])));
    g_byte_array_append(telling, &tells, 1);
  }
  return telling;
}

static gboolean has_telling_cell(const Search *search, const RsRow *row) {
  const GByteArray *telling = search->telling->pdata[row->file];
  guint n_cells = 0;
  const RsSpan *cells = rs_finder_get_cells(search->review->finder, row, &n_cells);
  for (guint i = 0; i < n_cells; i++)
    if ((i >= telling->len || telling->data[i]) && rs_natural_trim(cells[i]).length)
      return TRUE;
  return FALSE;
}

static gboolean push(Search *search, guint64 run, guint64 position, GError **error) {
  RsFinder *finder = search->review->finder;
  if (rs_decision_table_find(search->review->decided, position) ||
      !rs_finder_is_in_conflict(finder, position))
    return TRUE;
  RsRow row = rs_finder_fetch(finder, position, NULL).row;
  if (!has_telling_cell(search, &row))
    return TRUE;
  RsDigest digest = rs_finder_digest(finder, &row);
  char key[SAME_BYTES + sizeof position];
  rs_store_be64(key, run);
  memcpy(key + sizeof run, &digest, sizeof digest);
  rs_store_be64(key + SAME_BYTES, position);
  if (!search->sort)
    search->sort = rs_resolve_sort_new(search->review->result, 0, 0);
  return rs_sort_stream_push(search->sort, (RsSpan){key, sizeof key}, (RsSpan){0}, error);
}

/* Only bookings that start together can be equal. Such a run is named by its first. */
static gboolean push_runs(Search *search, const RsOverlay *overlay, RsProgress *progress,
                          GError **error) {
  g_autoptr(RsSlots) slots = rs_slots_new(search->review->occupancy, overlay);
  for (guint64 room = 0; room < slots->occupancy->n_rooms; room++) {
    RsSlot first = {.from = G_MININT64};
    guint64 length = 0;
    rs_slots_seek(slots, room, RS_ALL_TIME);
    for (const RsSlot *slot; (slot = rs_slots_next(slots));) {
      if (slot->flags & (RS_SLOT_DOUBT | RS_SLOT_ARRIVED))
        continue;
      if (slot->from != first.from) {
        first = *slot;
        length = 1;
      } else if ((++length == 2 && !push(search, first.position, first.position, error)) ||
                 !push(search, first.position, slot->position, error) ||
                 !rs_check_now_and_then(progress, slot->position, error)) {
        return FALSE;
      }
    }
    if (!rs_check_now_and_then(progress, room, error))
      return FALSE;
  }
  return rs_slots_check(slots, error) && rs_finder_check(search->review->finder, error);
}

/* In a shared room, a copy may hold a place without being in conflict there. */
static gboolean remove_copy(RsReview *review, guint64 position, RsOverlay *overlay,
                            RsStore *removed, GError **error) {
  if (rs_marks_get(&overlay->gone, position))
    return TRUE;
  rs_marks_set(&overlay->gone, position);
  if (*rs_rules_list(rs_result_get_rules(review->result), "shared") &&
      rs_finder_fetch(review->finder, position, NULL).flags & RS_BOOKING_PART) {
    const GArray *siblings = rs_siblings_list(review->ledger->siblings, position, error);
    if (!siblings)
      return FALSE;
    for (guint i = 0; i < siblings->len; i++)
      rs_marks_set(&overlay->gone, g_array_index(siblings, RsSibling, i).position);
  }
  return rs_store_append(removed, &position, sizeof position, error);
}

gboolean rs_remove_copies(RsReview *review, RsOverlay *overlay, RsStore *removed,
                          RsProgress *progress, GError **error) {
  g_autoptr(GPtrArray) telling = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
  for (guint file = 0; file < rs_result_get_sources(review->result)->len; file++)
    g_ptr_array_add(telling, judge_columns(review, file));
  Search search = {review, NULL, telling};
  gboolean pushed = push_runs(&search, overlay, progress, error);
  g_autoptr(RsSortStream) sort = search.sort;
  if (!pushed || !sort)
    return pushed;
  if (!rs_sort_stream_finish(sort, error))
    return FALSE;
  char last[SAME_BYTES];
  const RsRecord *record = NULL;
  for (guint64 i = 0; rs_sort_stream_pull(sort, &record, error); i++) {
    if (!record)
      return TRUE;
    guint64 position = rs_load_be64(record->key + SAME_BYTES);
    if (!rs_check_now_and_then(progress, i, error) ||
        (i && memcmp(last, record->key, sizeof last) == 0 &&
         !remove_copy(review, position, overlay, removed, error)))
      break;
    memcpy(last, record->key, sizeof last);
  }
  return FALSE;
}
