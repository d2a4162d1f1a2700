#include "export/copy/twins.h"

#include "export/copy/edits.h"
#include "reading/twins.h"
#include "table/rows.h"
#include "timetable/common.h"

#define BATCH_ROWS 4096

typedef struct {
  RsRowId row;
  guint64 lead; /* the row that is checked in its place; later, the index of its first change */
} Follower;

static int compare_leads(gconstpointer a, gconstpointer b) {
  guint64 one = ((const Follower *)a)->lead, other = ((const Follower *)b)->lead;
  return RS_COMPARE(one, other);
}

static int compare_rows(gconstpointer a, gconstpointer b) {
  RsRowId one = ((const Follower *)a)->row, other = ((const Follower *)b)->row;
  return RS_COMPARE(one, other);
}

static GArray *list_followers(const RsReading *reading) {
  const GArray *twins = reading->twins,
               *events[] = {reading->events.whole, reading->events.in_part};
  GArray *followers = g_array_new(FALSE, FALSE, sizeof(Follower));
  for (gsize kind = 0; kind < G_N_ELEMENTS(events); kind++)
    for (guint i = 0; events[kind] && i < events[kind]->len; i++) {
      const RsTwin *twin = &g_array_index(events[kind], RsTwin, i);
      g_array_append_vals(followers, &(Follower){twin->row, twin->first}, 1);
    }
  for (guint i = 0; twins && i < twins->len; i++) {
    Follower follower = {.row = g_array_index(twins, RsTwin, i).row};
    /* A twin's first row may have turned out to be a twin too. */
    for (const RsTwin *twin = &g_array_index(twins, RsTwin, i); twin;
         twin = rs_twins_find(twins, follower.lead))
      follower.lead = twin->first;
    g_array_append_val(followers, follower);
  }
  g_array_sort(followers, compare_leads);
  return followers;
}

/* Keeps those whose lead has a new room or time, by their own rows. */
static gboolean match_changes(GArray *followers, RsStoreReader *reader, guint64 n_changes,
                              GError **error) {
  Follower *all = (Follower *)followers->data;
  guint next = 0, n_kept = 0;
  for (guint64 i = 0; i < n_changes && next < followers->len; i++) {
    RsDecidedRow change;
    if (!rs_changes_read(reader, i, &change, error))
      return FALSE;
    if (change.decision.action != RS_ACTION_MOVE && change.decision.action != RS_ACTION_RETIME)
      continue;
    const RsRowId changed = rs_row_get_id(&change.booking.row);
    for (; next < followers->len && all[next].lead <= changed; next++)
      if (all[next].lead == changed)
        all[n_kept++] = (Follower){all[next].row, i};
  }
  g_array_sort(g_array_set_size(followers, n_kept), compare_rows);
  return TRUE;
}

/* Gives `row` the new rooms and times of the row whose changes begin at `first`. */
static gboolean push_changes(RsStoreReader *changes, guint64 n_changes, guint64 first,
                             const RsRow *row, RsSortStream *sort, GError **error) {
  RsRowId lead = 0;
  for (guint64 i = first; i < n_changes; i++) {
    RsDecidedRow change;
    if (!rs_changes_read(changes, i, &change, error))
      return FALSE;
    lead = i == first ? rs_row_get_id(&change.booking.row) : lead;
    if (rs_row_get_id(&change.booking.row) != lead || change.decision.action > RS_ACTION_RETIME)
      break;
    change.booking.row = *row;
    if (!rs_changes_push(sort, &change, error))
      return FALSE;
  }
  return TRUE;
}

/* Takes those that are in the same file as `*next`. */
static gboolean push_followers(RsResult *result, const Follower **next, const Follower *end,
                               RsStoreReader *changes, guint64 n_changes, RsSortStream *sort,
                               RsProgress *progress, GError **error) {
  const guint file = rs_row_id_get_file((*next)->row);
  RsTable *table = rs_source_get_table(rs_result_get_sources(result)->pdata[file]);
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, 1);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(2 * RS_MAX_ROW_BYTES, BATCH_ROWS);
  guint64 first = 0, n_rows = 0;
  for (; *next < end && rs_row_id_get_file((*next)->row) == file; ++*next) {
    const guint64 number = rs_row_id_get_number((*next)->row);
    while (number >= first + n_rows) {
      if (!rs_row_reader_read(reader, batch, progress, error))
        return FALSE;
      if (!batch->n_rows)
        return rs_copy_fail_as_changed(table, error);
      first = batch->first_number;
      n_rows = batch->n_rows;
    }
    const RsRow row = {file, number, rs_row_batch_get(batch, (guint)(number - first))};
    if (!push_changes(changes, n_changes, (*next)->lead, &row, sort, error))
      return FALSE;
  }
  return TRUE;
}

RsStore *rs_changes_add_twins(RsResult *result, RsStore *changes, RsStore *all,
                              RsProgress *progress, GError **error) {
  const RsReading *reading = rs_source_get_reading(rs_result_get_sources(result)->pdata[0]);
  if (!reading->twins && !reading->events.whole)
    return changes;
  g_autoptr(GArray) followers = list_followers(reading);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(changes);
  if (!match_changes(followers, reader, rs_store_get_count(changes), error))
    return NULL;
  if (!followers->len)
    return changes;
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(result, 0, 0);
  const Follower *next = (const Follower *)followers->data, *end = next + followers->len;
  while (next < end)
    if (!push_followers(result, &next, end, reader, rs_store_get_count(changes), sort, progress,
                        error))
      return NULL;
  return rs_changes_push_all(sort, changes, error) && rs_changes_finish(sort, all, NULL, error)
             ? all
             : NULL;
}
