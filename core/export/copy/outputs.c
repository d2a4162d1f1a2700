#include "export/copy/outputs.h"

#include "base/error.h"
#include "export/change-list.h"
#include "export/copy/corrected.h"
#include "export/export.h"
#include "repair/proposal-private.h"
#include "table/writing/format.h"
#include "timetable/review/review-private.h"
#include "timetable/room-cells.h"

#include <glib/gi18n-lib.h>

const char *rs_corrected_get_caveat(const RsSource *source) {
  return rs_table_get_sheets(rs_source_get_table(source))
             ? _("The corrected copy of a workbook holds values only: it has the sheet that was "
                 "checked, without its formulas and formatting.")
             : NULL;
}

static gboolean push_decision(RsReview *review, RsSortStream *sort, const RsDecision *decision,
                              GError **error) {
  const gboolean applies[] = {decision->moved && !decision->removed,
                              decision->retimed && !decision->removed,
                              decision->removed && !(decision->flags & RS_BOOKING_EXTRA),
                              decision->action == RS_ACTION_ACCEPT && !decision->removed};
  for (RsAction action = 0; action < G_N_ELEMENTS(applies); action++) {
    if (!applies[action])
      continue;
    RsDecidedRow change = rs_decided_row_fetch(review->finder, decision);
    change.decision.action = action;
    if (!rs_changes_push(sort, &change, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean push_decided(RsReview *review, RsSortStream *sort, RsProgress *progress,
                             GError **error) {
  const GArray *decided = review->decided->list;
  for (guint i = 0; i < decided->len; i++)
    if (!push_decision(review, sort, &g_array_index(decided, RsDecision, i), error) ||
        !rs_check_now_and_then(progress, i, error))
      return FALSE;
  return rs_finder_check(review->finder, error);
}

static gboolean push_proposed(RsProposal *proposal, RsSortStream *sort, GError **error) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(proposal->changes);
  RsDecidedRow change;
  for (guint64 i = 0; i < rs_store_get_count(proposal->changes); i++)
    if (!rs_changes_read(reader, i, &change, error) || !rs_changes_push(sort, &change, error))
      return FALSE;
  return TRUE;
}

/* Returns the proposal's own changes if there are no others; else `all`, filled. */
static RsStore *gather(RsReview *review, RsProposal *proposal, RsStore *all, RsOutput *output,
                       RsProgress *progress, GError **error) {
  if (!rs_format_check_table(rs_output_get_path(output), error))
    return NULL;
  RS_LOCKED(&review->lock);
  if (proposal && !rs_review_check_revision(review, proposal->revision, error))
    return NULL;
  if (!review->decided->list->len)
    return proposal ? proposal->changes : all;
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(review->result, 0, 0);
  gboolean gathered = push_decided(review, sort, progress, error) &&
                      (!proposal || push_proposed(proposal, sort, error)) &&
                      rs_changes_finish(sort, all, NULL, error);
  return gathered ? all : NULL;
}

static gboolean collect_details(RsReview *review, guint file, RsStore **details,
                                RsProgress *progress, GError **error) {
  RS_LOCKED(&review->lock);
  GPtrArray *sources = rs_result_get_sources(review->result);
  g_autofree int *columns = g_new(int, sources->len);
  for (guint detail = 0; detail < RS_N_ROOM_DETAILS; detail++) {
    if (rs_source_get_room_detail(sources->pdata[file], detail) == RS_NO_COLUMN)
      continue;
    for (guint i = 0; i < sources->len; i++)
      columns[i] = rs_source_get_room_detail(sources->pdata[i], detail);
    if (!review->details[detail])
      review->details[detail] = rs_room_cells_collect(review->result, columns, progress, error);
    if (!(details[detail] = review->details[detail]))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_corrected_write(RsReview *review, RsProposal *proposal, guint file, RsOutput *output,
                            RsProgress *progress, GError **error) {
  g_autoptr(RsPassingStore) all = rs_resolve_store_new(review->result);
  RsStore *changes = gather(review, proposal, all, output, progress, error);
  RsStore *details[RS_N_ROOM_DETAILS] = {NULL};
  return changes && collect_details(review, file, details, progress, error) &&
         rs_corrected_copy(review->result, file, changes, details, output, progress, error);
}

gboolean rs_change_list_write(RsReview *review, RsProposal *proposal, RsOutput *output,
                              RsProgress *progress, GError **error) {
  g_autoptr(RsPassingStore) all = rs_resolve_store_new(review->result);
  RsStore *changes = gather(review, proposal, all, output, progress, error);
  return changes &&
         rs_change_list_format(review->result, changes, proposal ? proposal->unresolved : NULL,
                               output, progress, error);
}

gboolean rs_corrected_save(RsReview *review, RsProposal *proposal, guint file, const char *path,
                           RsProgress *progress, GError **error) {
  g_autoptr(RsOutput) output = rs_export_open(review->result, path, error);
  return output && rs_corrected_write(review, proposal, file, output, progress, error) &&
         rs_export_commit(output, progress, error);
}

gboolean rs_change_list_save(RsReview *review, RsProposal *proposal, const char *path,
                             RsProgress *progress, GError **error) {
  g_autoptr(RsOutput) output = rs_export_open(review->result, path, error);
  return output && rs_change_list_write(review, proposal, output, progress, error) &&
         rs_export_commit(output, progress, error);
}
