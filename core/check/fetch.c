/* As many rows as fit in memory are fetched in one pass, in the order of the files, so that a disk
 * need not seek and neighbours share a read. */
#include "check/fetch.h"

#include "base/platform/platform.h"
#include "booking/entry.h"
#include "check/read.h"
#include "check/result-private.h"
#include "sort/radix.h"
#include "sort/record-store.h"
#include "table/rows.h"

/* Where more than one row in so many is wanted, or more passes, sorting them all is quicker. */
#define ROWS_PER_FETCH 5
#define MOST_PASSES 8
/* The usual few percent of a larger input would not fit those passes. */
#define MOST_INPUT_PER_PASS 128

#define BYTES_PER_ITEM (320 * RS_KIB)
#define READ_BYTES (128 * RS_KIB)
/* To read past so many unwanted bytes costs as much as a further read. */
#define GAP_BYTES (12 * RS_KIB)

/* A wanted row is a record: its key is the file and the offset, and its value is room for it. */
#define KEY_BYTES (2 * sizeof(guint64))
#define BYTES_BESIDE_ROW (KEY_BYTES + 2 * sizeof(RsRecord))

typedef struct {
  gsize first, count;
  RsBuffer text;
} Worker;

typedef struct {
  RsResult *result;
  RsStoreReader *bare;
  RsStore *whole;
  char *memory; /* keys and rows from the front, and records from the back */
  gsize capacity;
  guint64 first, count; /* the conflicts of this pass */
  const RsRecord *sorted;
  gsize n_taken;
  Worker *workers;
} Pass;

static gsize get_pass_bytes(const RsPlan *plan) {
  gsize bytes = MAX((plan->resident_bytes + plan->merge_bytes) / 3 * 2, 2 * RS_MAX_ROW_BYTES);
  return MIN(bytes, 1024 * RS_MIB) / sizeof(RsRecord) * sizeof(RsRecord);
}

static const RsTable *get_table(GPtrArray *sources, guint64 file) {
  return rs_source_get_table(sources->pdata[file]);
}

guint64 rs_fetch_count_worthwhile(GPtrArray *sources, const RsRules *rules, const RsPlan *plan) {
  for (guint file = 0; file < sources->len; file++)
    if (!rs_rows_can_be_fetched(get_table(sources, file)))
      return 0;
  guint64 rows = 0;
  guint64 bytes = 0;
  rs_estimate_bookings(sources, rules, &rows, &bytes);
  if (!rows || bytes / MOST_INPUT_PER_PASS > get_pass_bytes(plan))
    return 0;
  guint64 per_pass = get_pass_bytes(plan) / (bytes / rows + BYTES_BESIDE_ROW);
  return MIN(rows / ROWS_PER_FETCH + 1, MOST_PASSES * per_pass);
}

gboolean rs_fetch_row(GPtrArray *sources, RsBooking *booking, RsBuffer *buffer, GError **error) {
  RsRowPlace place = rs_entry_get_row_place(booking);
  const RsTable *table = get_table(sources, booking->row.file);
  booking->row.text = (RsSpan){rs_buffer_ensure(buffer, place.length), place.length};
  return rs_rows_fetch(table, place.offset, buffer->data, place.length, error) &&
         rs_rows_check_unchanged(table, error);
}

/* Returns the bytes that, followed by its row, make a conflict whole; or NULL ones. */
static RsSpan read_head(const Pass *pass, guint64 index, RsBooking *booking, GError **error) {
  RsSpan item;
  if (!rs_store_read(pass->bare, index, &item, error))
    return (RsSpan){0};
  guint64 numbers[RS_CONFLICT_NUMBERS];
  RsRecord record = rs_record_take(item, numbers, RS_CONFLICT_NUMBERS);
  rs_entry_get_booking(&record, booking);
  return (RsSpan){item.data, item.length - booking->row.text.length};
}

static RsRecord *get_wanted(const Pass *pass, guint64 index) {
  return (RsRecord *)(gpointer)(pass->memory + pass->capacity) - 1 - index;
}

static gboolean list_wanted(Pass *pass, guint64 n_conflicts, GError **error) {
  gsize used = 0;
  for (pass->count = 0; pass->first + pass->count < n_conflicts; pass->count++) {
    RsBooking booking;
    if (!read_head(pass, pass->first + pass->count, &booking, error).data)
      return FALSE;
    RsRowPlace place = rs_entry_get_row_place(&booking);
    char *key = pass->memory + used;
    used += KEY_BYTES + place.length;
    if (used + RS_PADDING + (pass->count + 1) * 2 * sizeof(RsRecord) > pass->capacity)
      break;
    rs_store_be64(key, booking.row.file);
    rs_store_be64(key + sizeof(guint64), place.offset);
    *get_wanted(pass, pass->count) = (RsRecord){key, KEY_BYTES, (guint32)place.length};
  }
  RsRecord *wanted = get_wanted(pass, pass->count - 1);
  rs_radix_sort(wanted, pass->count, wanted - pass->count);
  pass->sorted = wanted - pass->count;
  return TRUE;
}

static RsTake take_rows(gpointer data, guint index, GError **error) {
  Pass *pass = data;
  Worker *worker = &pass->workers[index];
  worker->first = pass->n_taken;
  for (gsize bytes = 0; bytes < BYTES_PER_ITEM && pass->n_taken < pass->count;)
    bytes += BYTES_BESIDE_ROW + get_wanted(pass, pass->n_taken++)->value_length;
  worker->count = pass->n_taken - worker->first;
  return pass->n_taken < pass->count ? RS_TAKE_ITEM : RS_TAKE_LAST;
}

static guint64 file_of(const RsRecord *row) {
  return rs_load_be64(row->key);
}

static guint64 start_of(const RsRecord *row) {
  return rs_load_be64(row->key + sizeof(guint64));
}

static guint64 end_of(const RsRecord *row) {
  return start_of(row) + row->value_length;
}

static gsize count_neighbours(const RsRecord *rows, gsize available) {
  gsize count = 1;
  for (; count < available; count++) {
    rs_records_prefetch(rows, available, count);
    if (file_of(&rows[count]) != file_of(rows) ||
        start_of(&rows[count]) > end_of(&rows[count - 1]) + GAP_BYTES ||
        end_of(&rows[count]) > start_of(rows) + READ_BYTES)
      break;
  }
  return count;
}

static gboolean read_rows(gpointer data, guint index, GError **error) {
  const Pass *pass = data;
  Worker *worker = &pass->workers[index];
  for (const RsRecord *rows = pass->sorted + worker->first, *end = rows + worker->count;
       rows < end;) {
    gsize count = count_neighbours(rows, (gsize)(end - rows));
    guint64 start = start_of(rows);
    gsize length = end_of(&rows[count - 1]) - start;
    /* A row alone goes straight to its place, so a long one takes no more memory. */
    char *text =
        count > 1 ? rs_buffer_ensure(&worker->text, length) : (char *)rows->key + KEY_BYTES;
    if (!rs_rows_fetch(get_table(pass->result->sources, file_of(rows)), start, text, length, error))
      return FALSE;
    for (gsize i = 0; count > 1 && i < count; i++)
      memcpy((char *)rows[i].key + KEY_BYTES, text + (start_of(&rows[i]) - start),
             rows[i].value_length);
    rows += count;
  }
  return TRUE;
}

static gboolean store_whole(gpointer data, guint index, GError **error) {
  const Pass *pass = data;
  const Worker *worker = &pass->workers[index];
  RsStore *whole = pass->whole;
  for (guint64 i = worker->first; i < worker->first + worker->count; i++) {
    RsBooking booking;
    RsSpan head = read_head(pass, pass->first + i, &booking, error);
    RsSpan row = rs_record_value(get_wanted(pass, i));
    char *to = head.data ? rs_store_reserve(whole, head.length + row.length, error) : NULL;
    if (!to)
      return FALSE;
    rs_store_commit(whole, rs_put_span(rs_put_span(to, head), row));
  }
  return TRUE;
}

/* Compressing is the slow part of storing, and need not be done in order. */
static gboolean trim_whole(gpointer data, guint index, GError **error) {
  return rs_store_trim(((const Pass *)data)->whole, error);
}

static gboolean visit_rows(Pass *pass, const RsStage *stages, guint n_stages, RsProgress *progress,
                           GError **error) {
  pass->n_taken = 0;
  return rs_pipeline_run(rs_sorter_get_plan(pass->result->sorter)->threads, take_rows, pass, stages,
                         n_stages, progress, error);
}

/* They come first, and have their rows already. */
static gboolean copy_rooms(Pass *pass, RsStore *bare, RsStore *whole, GError **error) {
  guint64 end = MIN(rs_result_get_counts(pass->result).of_kind[RS_KIND_ROOMS].bookings_in_conflict,
                    rs_store_get_count(bare));
  for (RsSpan item; pass->first < end; pass->first++)
    if (!rs_store_read(pass->bare, pass->first, &item, error) ||
        !rs_store_append(whole, item.data, item.length, error) || !rs_store_trim(whole, error))
      return FALSE;
  return TRUE;
}

gboolean rs_fetch_conflicts(RsResult *result, RsBareness bareness, RsProgress *progress,
                            GError **error) {
  const RsPlan *plan = rs_sorter_get_plan(result->sorter);
  rs_sorter_drop_runs(result->sorter);
  RsStore *bare = result->lists[RS_LIST_CONFLICTS];
  gsize capacity = get_pass_bytes(plan);
  /* It is trimmed to half of that as it fills. */
  RsStore *whole = result->lists[RS_LIST_CONFLICTS] =
      rs_store_new(result->scratch, capacity / 4 * 3);
  g_autofree Worker *workers = g_new0(Worker, plan->threads);
  Pass pass = {result,   rs_store_reader_new(bare), whole, rs_memory_map(capacity),
               capacity, .workers = workers};
  const RsStage reading = {read_rows, &pass, FALSE};
  const RsStage storing[] = {{store_whole, &pass, TRUE}, {trim_whole, &pass, FALSE}};
  gboolean fetched = bareness == RS_BARE_ALL || copy_rooms(&pass, bare, whole, error);
  for (guint64 all = rs_store_get_count(bare); fetched && pass.first < all;
       pass.first += pass.count)
    fetched = list_wanted(&pass, all, error) && visit_rows(&pass, &reading, 1, progress, error) &&
              visit_rows(&pass, storing, G_N_ELEMENTS(storing), progress, error);
  for (guint file = 0; fetched && file < result->sources->len; file++)
    fetched = rs_rows_check_unchanged(get_table(result->sources, file), error);

  for (guint i = 0; i < plan->threads; i++)
    rs_buffer_clear(&workers[i].text);
  rs_memory_unmap(pass.memory, capacity);
  rs_store_reader_free(pass.bare);
  rs_store_free(bare);
  return fetched;
}
