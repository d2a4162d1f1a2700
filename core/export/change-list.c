#include "export/change-list.h"

#include "booking/source-join.h"
#include "booking/when.h"
#include "export/csv-list.h"
#include "export/list-sheet.h"
#include "table/writing/format.h"

#include <glib/gi18n-lib.h>

static const RsListingColumn COLUMNS[] = {
    {"File", RS_CELL_TEXT}, {"Row", RS_CELL_COUNT}, {"Action", RS_CELL_TEXT},
    {"From", RS_CELL_TEXT}, {"To", RS_CELL_TEXT},
};

/* Never translated, since programs read them too. */
static const char *const ACTIONS[] = {"moved", "retimed", "removed", "accepted", "unresolved"};

typedef struct {
  RsListing sheet;
  RsResult *result;
  RsStore *changes, *unresolved;
  GStrv labels;
} List;

typedef struct {
  const List *list;
  RsChangeReader *reader;
  GString *from, *to;
} Cursor;

static gpointer open_cursor(const RsListing *sheet) {
  const List *list = (const List *)sheet;
  Cursor *cursor = g_new(Cursor, 1);
  *cursor = (Cursor){list, rs_change_reader_new(list->result, list->changes, list->unresolved),
                     g_string_new(NULL), g_string_new(NULL)};
  return cursor;
}

static void close_cursor(gpointer data) {
  Cursor *cursor = data;
  rs_change_reader_free(cursor->reader);
  g_string_free(cursor->from, TRUE);
  g_string_free(cursor->to, TRUE);
  g_free(cursor);
}

static RsSpan append_time(GString *text, const RsBooking *booking) {
  char space[RS_MOMENT_TEXT_MAX];
  RsMoment start = rs_when_start_moment(booking), end = rs_when_end_moment(booking);
  g_string_append_len(text, space, rs_moment_format(&start, space) - space);
  g_string_append(text, " – ");
  g_string_append_len(text, space, rs_moment_format(&end, space) - space);
  return (RsSpan){text->str, text->len};
}

static gboolean read_line(gpointer data, guint64 index, RsListingLine *line, GError **error) {
  const Cursor *cursor = data;
  RsDecidedRow change;
  if (!rs_change_reader_read(cursor->reader, index, &change, error))
    return FALSE;
  const RsBooking *booking = &change.booking;
  RsSpan from = booking->room;
  RsSpan to =
      change.decision.action == RS_ACTION_MOVE
          ? change.room_name
          : rs_span_of(change.decision.action == RS_ACTION_ACCEPT ? change.decision.note : "");
  g_string_truncate(cursor->from, 0);
  if (change.decision.action == RS_ACTION_NONE) {
    g_autofree char *why = rs_unresolved_explain(cursor->list->result, &change.unresolved, booking);
    to = rs_span_of(g_string_assign(cursor->to, why)->str);
  }
  if (change.decision.action == RS_ACTION_RETIME) {
    from = append_time(cursor->from, booking);
    const RsBooking changed = rs_result_retime(cursor->list->result, booking, change.decision.time);
    to = append_time(g_string_truncate(cursor->to, 0), &changed);
  } else if (change.decision.action != RS_ACTION_REMOVE && booking->flags & RS_BOOKING_PART) {
    rs_string_append_span(cursor->from, booking->room);
    from = append_time(g_string_append(cursor->from, ", "), booking);
  }
  *line = (RsListingLine){{{rs_span_of(cursor->list->labels[booking->row.file])},
                           {.count = rs_sources_get_row_number(
                                rs_result_get_sources(cursor->list->result), &booking->row)},
                           {rs_span_of(ACTIONS[change.decision.action])},
                           {from},
                           {to}},
                          booking->row};
  return TRUE;
}

gboolean rs_change_list_format(RsResult *result, RsStore *changes, RsStore *unresolved,
                               RsOutput *output, RsProgress *progress, GError **error) {
  g_autoptr(RsJoin) join = rs_source_join_new(rs_result_get_sources(result));
  g_auto(GStrv) labels = rs_source_labels_new(rs_result_get_sources(result));
  guint64 n_lines = rs_store_get_count(changes) + (unresolved ? rs_store_get_count(unresolved) : 0);
  const List list = {{_("Changes"), COLUMNS, G_N_ELEMENTS(COLUMNS), join, n_lines, open_cursor,
                      read_line, close_cursor},
                     result,
                     changes,
                     unresolved,
                     labels};
  if (rs_format_of(rs_output_get_path(output)) != RS_FORMAT_WORKBOOK)
    return rs_csv_list_write(&list.sheet, 0, rs_sorter_get_plan(rs_result_get_sorter(result)),
                             output, progress, error);
  g_autoptr(RsWorkbookWriter) workbook = rs_workbook_writer_new(rs_result_get_scratch(result));
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, n_lines);
  return rs_workbook_add_list(workbook, &list.sheet, RS_XLSX_MAX_ROWS, progress, error) &&
         rs_workbook_writer_save(workbook, output, progress, error);
}
