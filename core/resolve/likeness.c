/* A room's kind is what its earliest booking that fills in the chosen column says there. */
#include "base/error.h"
#include "booking/entry.h"
#include "resolve/review-private.h"
#include "resolve/suggest.h"
#include "table/header.h"
#include "table/natural.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

typedef struct {
  RsFinder *finder;
  const RsLikeness *likeness;
  GString *room_key, *value;
} Survey;

void rs_likeness_clear(RsLikeness *likeness) {
  g_clear_pointer(&likeness->column, g_free);
  g_clear_pointer(&likeness->places, g_array_unref);
  g_clear_pointer(&likeness->kinds, rs_store_discard);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsLikeness, rs_likeness_clear)

static gboolean close_room(const Survey *survey, GError **error) {
  guint64 kind = XXH3_64bits(survey->value->str, survey->value->len);
  g_string_truncate(survey->value, 0);
  return !survey->room_key->len ||
         rs_store_append(survey->likeness->kinds, &kind, sizeof kind, error);
}

static gboolean survey_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const Survey *survey = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_booking(&slice->records[i]); i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (!rs_span_equal(booking.room_key, (RsSpan){survey->room_key->str, survey->room_key->len})) {
      if (!close_room(survey, error))
        return FALSE;
      rs_string_append_span(g_string_truncate(survey->room_key, 0), booking.room_key);
    }
    int column = g_array_index(survey->likeness->places, int, booking.row.file);
    if (survey->value->len || column == RS_NO_COLUMN)
      continue;
    guint n_cells = 0;
    const RsSpan *cells = rs_finder_get_cells(survey->finder, &booking.row, &n_cells);
    if ((guint)column < n_cells)
      rs_natural_key_append(survey->value, cells[column]);
  }
  return TRUE;
}

static int find_column(const RsSource *source, const char *column) {
  return rs_header_find_column(rs_source_get_column_names(source), column);
}

gboolean rs_review_check_like(GPtrArray *sources, const char *column, GError **error) {
  for (guint i = 0; column && i < sources->len; i++)
    if (find_column(sources->pdata[i], column) != RS_NO_COLUMN)
      return TRUE;
  if (!column)
    return TRUE;
  g_autofree char *shown = g_utf8_make_valid(column, -1);
  g_autofree char *names = g_strjoinv(", ", (GStrv)rs_source_get_column_names(sources->pdata[0]));
  return rs_fail(error, RS_ERROR_INPUT,
                 _("There is no column “%s” for rooms to be alike in. The columns are: %s."), shown,
                 names);
}

static gboolean survey_rooms(RsReview *review, RsLikeness *likeness, RsProgress *progress,
                             GError **error) {
  GPtrArray *sources = rs_result_get_sources(review->result);
  likeness->places = g_array_new(FALSE, FALSE, sizeof(int));
  for (guint i = 0; i < sources->len; i++) {
    int place = find_column(sources->pdata[i], likeness->column);
    g_array_append_val(likeness->places, place);
  }
  likeness->kinds = rs_resolve_store_new(review->result);
  g_autoptr(RsFinder) finder = rs_finder_new(review->result);
  g_autoptr(GString) room_key = g_string_new(NULL);
  g_autoptr(GString) value = g_string_new(NULL);
  Survey survey = {finder, likeness, room_key, value};
  RsSorter *sorter = rs_result_get_sorter(review->result);
  rs_progress_begin(progress, RS_PHASE_RESOLVE, 0, rs_sorter_get_stats(sorter).records);
  return rs_sorter_merge(sorter, &(RsSliceStage){survey_slice, &survey, TRUE}, 1, progress,
                         error) &&
         close_room(&survey, error);
}

gboolean rs_review_set_like(RsReview *review, const char *column, RsProgress *progress,
                            GError **error) {
  RS_LOCKED(&review->lock);
  if (g_strcmp0(column, review->likeness.column) == 0)
    return TRUE;
  g_auto(RsLikeness) likeness = {g_strdup(column)};
  if (!rs_review_check_like(rs_result_get_sources(review->result), column, error) ||
      (column && !survey_rooms(review, &likeness, progress, error)))
    return FALSE;
  RsLikeness old = review->likeness;
  review->likeness = likeness;
  likeness = old;
  return TRUE;
}
