#include "timetable/misfits.h"

#include "base/words.h"
#include "booking/entry.h"
#include "booking/wishes.h"
#include "check/result-private.h"
#include "check/room-reader.h"
#include "reading/twins.h"
#include "sort/record-store.h"
#include "timetable/common.h"
#include "timetable/timetable-private.h"

#include <glib/gi18n-lib.h>

struct RsMisfits {
  RsTimetable *timetable;
  RsStore *rows;    /* as the census stores them; NULL if there can be none */
  RsStore *revised; /* the same store, if it is this list's own */
  guint64 count;
};

struct RsMisfitReader {
  RsStoreReader *records, *reasons;
};

RsMisfitReader *rs_misfit_reader_new(const RsMisfits *misfits) {
  RsMisfitReader *reader = g_new0(RsMisfitReader, 1);
  if (misfits->rows)
    *reader =
        (RsMisfitReader){rs_store_reader_new(misfits->rows), rs_store_reader_new(misfits->rows)};
  return reader;
}

void rs_misfit_reader_free(RsMisfitReader *reader) {
  g_clear_pointer(&reader->records, rs_store_reader_free);
  g_clear_pointer(&reader->reasons, rs_store_reader_free);
  g_free(reader);
}

gboolean rs_misfit_reader_read(RsMisfitReader *reader, guint64 index, RsMisfitRow *row,
                               GError **error) {
  RsRecord record;
  if (!rs_record_load(reader->records, 2 * index, &record, &row->position, 1, error) ||
      !rs_store_read(reader->reasons, 2 * index + 1, &row->reason, error))
    return FALSE;
  rs_entry_get_booking(&record, &row->booking);
  return TRUE;
}

typedef struct {
  RsMisfits *misfits;
  RsViewReader *view;
  RsWishReader *wishes;
  /* By the id of a row with several bookings: how many have left their room, or LISTED. */
  GHashTable *rows;
} Revision;

#define LISTED G_MAXUINT

static gboolean has_left(const RsDecision *decision) {
  return decision && (decision->moved || decision->removed) &&
         !(decision->flags & RS_BOOKING_PERSON);
}

static guint get_state(const Revision *revision, const RsRow *row) {
  return GPOINTER_TO_UINT(
      g_hash_table_lookup(revision->rows, GSIZE_TO_POINTER(rs_row_get_id(row))));
}

static void set_state(const Revision *revision, const RsRow *row, guint state) {
  g_hash_table_insert(revision->rows, GSIZE_TO_POINTER(rs_row_get_id(row)),
                      GUINT_TO_POINTER(state));
}

static gboolean add_row(Revision *revision, const RsMisfitRow *row, GError **error) {
  g_autofree char *bytes = g_malloc(rs_entry_bound(&row->booking) + RS_PADDING);
  RsRecord record = rs_entry_put_booking(bytes, &row->booking);
  revision->misfits->count++;
  return rs_record_store(revision->misfits->revised, &record, &row->position, 1, error) &&
         rs_store_append(revision->misfits->revised, row->reason.data, row->reason.length, error);
}

static gboolean judge_moved(Revision *revision, RsProgress *progress, GError **error) {
  const RsArray *decisions = revision->misfits->timetable->decisions;
  g_autoptr(RsRoomReader) rooms = rs_room_reader_new(revision->misfits->timetable->result);
  for (guint i = 0; i < decisions->len; i++) {
    const RsDecision *decision = RS_ARRAY_AT(decisions, RsDecision, i);
    if (!has_left(decision))
      continue;
    RsRoomFacts room;
    RsMisfitRow row = {rs_view_booking(revision->view, decision->position), decision->position};
    if (!rs_view_reader_check(revision->view, error) ||
        !rs_check_now_and_then(progress, i, error) ||
        !rs_room_reader_read(rooms, decision->room, &room, error))
      return FALSE;
    guint state = get_state(revision, &row.booking.row);
    gboolean fits = state == LISTED || decision->removed ||
                    !rs_wish_reader_judge(revision->wishes, &row.booking, &room.fit)->misfits;
    if (decision->flags & RS_BOOKING_PART)
      set_state(revision, &row.booking.row, fits && state != LISTED ? state + 1 : LISTED);
    g_autofree char *reason = fits ? NULL : rs_wish_reader_explain(revision->wishes);
    row.reason = rs_span_of(reason ? reason : "");
    if (!fits && !add_row(revision, &row, error))
      return FALSE;
  }
  return TRUE;
}

/* A series still does not fit while any of its meetings is in the old room. */
static gboolean keep_unmoved(Revision *revision, const RsMisfits *in_file, RsProgress *progress,
                             GError **error) {
  g_autoptr(RsMisfitReader) reader = rs_misfit_reader_new(in_file);
  for (guint64 i = 0; i < in_file->count; i++) {
    RsMisfitRow row;
    if (!rs_check_now_and_then(progress, i, error) ||
        !rs_misfit_reader_read(reader, i, &row, error))
      return FALSE;
    const RsDecision *decision = rs_timetable_find_decision(in_file->timetable, row.position);
    guint n_left = MAX(get_state(revision, &row.booking.row), (guint)has_left(decision));
    if (n_left && n_left >= rs_wish_reader_count_meetings(revision->wishes, &row.booking))
      continue;
    if (decision)
      row.booking = rs_view_booking(revision->view, row.position);
    if (!rs_view_reader_check(revision->view, error) || !add_row(revision, &row, error))
      return FALSE;
  }
  return TRUE;
}

RsMisfits *rs_misfits_find(RsTimetable *timetable, RsProgress *progress, GError **error) {
  RsResult *result = timetable->result;
  const RsMisfits in_file = {timetable, result->census->misfits, NULL, result->census->n_misfits};
  g_autoptr(RsMisfits) misfits = g_atomic_rc_box_new(RsMisfits);
  *misfits = in_file;
  rs_timetable_ref(timetable);
  if (!in_file.rows || !rs_timetable_has_decisions(timetable))
    return g_steal_pointer(&misfits);
  misfits->rows = misfits->revised = rs_resolve_store_new(result);
  misfits->count = 0;
  g_autoptr(RsViewReader) view = rs_view_reader_new_decided(timetable);
  g_autoptr(RsWishReader) wishes = rs_wish_reader_new(result->sources, result->rules);
  g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
  Revision revision = {misfits, view, wishes, rows};
  return judge_moved(&revision, progress, error) &&
                 keep_unmoved(&revision, &in_file, progress, error)
             ? g_steal_pointer(&misfits)
             : NULL;
}

RsMisfits *rs_misfits_ref(RsMisfits *misfits) {
  return g_atomic_rc_box_acquire(misfits);
}

static void clear_misfits(gpointer data) {
  RsMisfits *misfits = data;
  g_clear_pointer(&misfits->revised, rs_store_discard);
  rs_timetable_unref(misfits->timetable);
}

void rs_misfits_unref(RsMisfits *misfits) {
  g_atomic_rc_box_release_full(misfits, clear_misfits);
}

guint64 rs_misfits_count(const RsMisfits *misfits) {
  return misfits->count;
}

RsTimetable *rs_misfits_get_timetable(const RsMisfits *misfits) {
  return misfits->timetable;
}

char *rs_misfits_say_count(guint64 count) {
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s booking does not fit its room",
                                      "%s bookings do not fit their rooms", count),
                          count);
}
