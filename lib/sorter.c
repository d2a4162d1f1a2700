#include "private.h"
#include "sort/stream.h"

#include <glib/gi18n-lib.h>

G_STATIC_ASSERT(ROOMSORT_MAX_RECORD_BYTES <= RS_MAX_RECORD_BYTES);

struct RoomsortSorter {
  RsSortStream *stream;
  RsScratch *scratch;
  GCancellable *cancellable;
  gboolean finished;
  GError *failure;
  RoomsortRecord record;
};

/* Any record may be of the greatest size, and a worker that packs it holds it three more times. */
static RsPlan make_plan(RsTuning tuning) {
  gsize reserve = 3 * ROOMSORT_MAX_RECORD_BYTES;
  guint wanted = tuning.threads ? tuning.threads : g_get_num_processors();
  tuning.threads = (guint)MIN(wanted, MAX(2, tuning.memory / (4 * reserve)));
  tuning.memory_taken += tuning.threads * reserve;
  tuning.nothing_spare = TRUE;
  return rs_plan_make(&tuning, 0, 0);
}

RoomsortSorter *roomsort_sorter_new(const RoomsortSettings *settings, GCancellable *cancellable,
                                    GError **error) {
  RsTuning tuning;
  RsScratch *scratch = rs_public_settings_open(settings, &tuning, error);
  if (!scratch)
    return NULL;
  RsPlan plan = make_plan(tuning);
  g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
  RoomsortSorter *sorter = g_new0(RoomsortSorter, 1);
  sorter->stream = rs_sort_stream_new(&plan, scratch, progress);
  sorter->scratch = scratch;
  g_set_object(&sorter->cancellable, cancellable);
  return sorter;
}

void roomsort_sorter_free(RoomsortSorter *sorter) {
  if (!sorter)
    return;
  rs_sort_stream_free(sorter->stream);
  rs_scratch_unref(sorter->scratch);
  g_clear_object(&sorter->cancellable);
  g_clear_error(&sorter->failure);
  g_free(sorter);
}

static G_GNUC_NO_INLINE gboolean refuse_turn(RoomsortSorter *sorter) {
  sorter->failure = g_error_new_literal(ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE,
                                        sorter->finished ? _("The sorter is finished already.")
                                                         : _("The sorter must be finished first."));
  return FALSE;
}

/* Whether a call that belongs before the finish, or after it, may go ahead. */
static inline gboolean may_go_on(RoomsortSorter *sorter, gboolean finished) {
  if (G_UNLIKELY(sorter->failure) ||
      (sorter->cancellable &&
       g_cancellable_set_error_if_cancelled(sorter->cancellable, &sorter->failure)))
    return FALSE;
  return G_LIKELY(sorter->finished == finished) || refuse_turn(sorter);
}

static gboolean report_failure(const RoomsortSorter *sorter, GError **error) {
  g_propagate_error(error, g_error_copy(sorter->failure));
  return FALSE;
}

static gboolean fits(gsize key_length, gsize value_length, GError **error) {
  if (G_LIKELY(key_length <= ROOMSORT_MAX_RECORD_BYTES &&
               value_length <= ROOMSORT_MAX_RECORD_BYTES - key_length))
    return TRUE;
  g_set_error_literal(error, ROOMSORT_ERROR, ROOMSORT_ERROR_LIMIT,
                      _("A key and its value together are longer than the limit of 2 MiB."));
  return FALSE;
}

gboolean roomsort_sorter_push(RoomsortSorter *sorter, gconstpointer key, gsize key_length,
                              gconstpointer value, gsize value_length, GError **error) {
  g_return_val_if_fail(sorter, FALSE);
  if (G_UNLIKELY((!key && key_length) || (!value && value_length)) && !sorter->failure)
    sorter->failure = g_error_new_literal(ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE,
                                          _("A key or a value has a length but no bytes."));
  return (may_go_on(sorter, FALSE) && fits(key_length, value_length, &sorter->failure) &&
          rs_sort_stream_push(sorter->stream, (RsSpan){key, key_length},
                              (RsSpan){value, value_length}, &sorter->failure)) ||
         report_failure(sorter, error);
}

gboolean roomsort_sorter_finish(RoomsortSorter *sorter, GError **error) {
  g_return_val_if_fail(sorter, FALSE);
  if (!may_go_on(sorter, FALSE) || !rs_sort_stream_finish(sorter->stream, &sorter->failure))
    return report_failure(sorter, error);
  sorter->finished = TRUE;
  return TRUE;
}

const RoomsortRecord *roomsort_sorter_next(RoomsortSorter *sorter, GError **error) {
  g_return_val_if_fail(sorter, NULL);
  const RsRecord *next = NULL;
  if (!may_go_on(sorter, TRUE) || !rs_sort_stream_pull(sorter->stream, &next, &sorter->failure))
    report_failure(sorter, error);
  if (!next)
    return NULL;
  sorter->record =
      (RoomsortRecord){next->key, next->key_length, rs_record_value(next).data, next->value_length};
  return &sorter->record;
}

guint64 roomsort_sorter_get_scratch_bytes(const RoomsortSorter *sorter) {
  g_return_val_if_fail(sorter, 0);
  return rs_scratch_get_peak(sorter->scratch);
}
