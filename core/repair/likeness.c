/* A room's kind is what it has in the chosen column. */
#include "base/error.h"
#include "repair/suggest.h"
#include "table/header.h"
#include "table/values/natural.h"
#include "timetable/review/review-private.h"
#include "timetable/room-cells.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

void rs_likeness_clear(RsLikeness *likeness) {
  g_clear_pointer(&likeness->column, g_free);
  g_clear_pointer(&likeness->places, g_array_unref);
  g_clear_pointer(&likeness->kinds, rs_store_discard);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsLikeness, rs_likeness_clear)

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
  g_autoptr(RsPassingStore) cells = rs_room_cells_collect(
      review->result, &g_array_index(likeness->places, int, 0), progress, error);
  if (!cells)
    return FALSE;
  likeness->kinds = rs_resolve_store_new(review->result);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(cells);
  g_autoptr(GString) key = g_string_new(NULL);
  for (guint64 room = 0; room < rs_store_get_count(cells); room++) {
    RsSpan cell;
    if (!rs_store_read(reader, room, &cell, error))
      return FALSE;
    rs_natural_key_append(g_string_truncate(key, 0), cell);
    guint64 kind = XXH3_64bits(key->str, key->len);
    if (!rs_store_append(likeness->kinds, &kind, sizeof kind, error))
      return FALSE;
  }
  return TRUE;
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
