#include "results/booking-rows.h"

#include "base/line.h"
#include "booking/source-join.h"
#include "booking/when.h"
#include "check/summary.h"

#include <glib/gi18n-lib.h>

#define MAX_CHARACTERS 500

/* In characters. */
#define DECISION_WIDTH 20
#define REASON_WIDTH 58
#define WHEN_WIDTH 32

enum { STATE = -7, DECISION, FILE_NAME, NUMBER, REASON, ROOM, WHEN };

static double measure_cells(const RsSource *source, const char *title) {
  const char *const *names = rs_source_get_column_names(source);
  guint index = 0;
  while (names[index] && !g_str_equal(names[index], title))
    index++;
  if (!names[index])
    return RS_USUAL_COLUMN_WIDTH;
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(source), &n_rows);
  glong width = 0;
  for (guint i = 0; i < n_rows; i++)
    if (rows[i].number >= rs_source_get_first_row(source) && index < g_strv_length(rows[i].cells))
      width = MAX(width, g_utf8_strlen(rows[i].cells[index], 4 * RS_MAX_COLUMN_WIDTH));
  return (double)MIN(width, RS_MAX_COLUMN_WIDTH);
}

static void add_file_columns(RsColumnLayout *layout, const RsViewReader *reader) {
  const RsSource *first = rs_result_get_sources(rs_view_reader_get_result(reader))->pdata[0];
  guint n_columns = 0;
  const RsSpan *names = rs_view_get_columns(reader, &n_columns);
  for (guint i = 0; i < n_columns; i++) {
    g_autofree char *name = rs_span_dup(names[i]);
    rs_column_layout_add(layout, RS_COLUMN_TEXT, (int)i, names[i],
                         n_columns <= RS_MAX_MEASURED_COLUMNS ? measure_cells(first, name)
                                                              : RS_USUAL_COLUMN_WIDTH);
  }
}

/* The table is in the order of the rooms, which makes no sense without them. */
static gboolean has_room_in_sight(const RsViewReader *reader) {
  enum { COLUMNS_IN_SIGHT = 4 };
  int column = rs_source_get_column(
      rs_result_get_sources(rs_view_reader_get_result(reader))->pdata[0], RS_ROLE_ROOM);
  return column != RS_NO_COLUMN && column < COLUMNS_IN_SIGHT;
}

static GArray *lay_out(GtkWidget *widget, RsBrowser *browser, RsRowKind kind) {
  const RsViewReader *reader = rs_browser_get_reader(browser);
  RsColumnLayout layout = rs_column_layout_begin(widget);
  RsCounts counts = rs_result_get_counts(rs_view_reader_get_result(reader));

  if (kind == RS_ROW_CHECKED)
    rs_column_layout_add(
        &layout, RS_COLUMN_STATE, STATE, rs_span_of(_("Conflict")),
        (double)MAX(g_utf8_strlen(_("Duplicate"), -1), g_utf8_strlen(_("Accepted"), -1)) + 1);
  if (kind == RS_ROW_CHECKED && rs_timetable_has_decisions(rs_browser_get_timetable(browser)))
    rs_column_layout_add(&layout, RS_COLUMN_TEXT, DECISION, rs_span_of(_("Decision")),
                         DECISION_WIDTH);
  guint n_files = rs_sources_count_files(rs_result_get_sources(rs_view_reader_get_result(reader)));
  if (rs_view_get_file_label(reader, 0))
    rs_column_layout_add(&layout, RS_COLUMN_TEXT, FILE_NAME,
                         rs_span_of(n_files > 1 ? _("File") : _("Sheet")), RS_USUAL_COLUMN_WIDTH);
  g_autofree char *last = g_strdup_printf("%" G_GUINT64_FORMAT, counts.rows);
  rs_column_layout_add(&layout, RS_COLUMN_NUMBER, NUMBER, rs_span_of(_("Row")),
                       (double)strlen(last) + 1);
  if (kind != RS_ROW_CHECKED)
    rs_column_layout_add(&layout, RS_COLUMN_TEXT, REASON, rs_span_of(_("Reason")), REASON_WIDTH);
  /* Where a row stands for several bookings, its cells do not tell which one this is. */
  gboolean repeats = counts.bookings != counts.checked;
  if (kind == RS_ROW_CHECKED && (repeats || !has_room_in_sight(reader)))
    rs_column_layout_add(&layout, RS_COLUMN_TEXT, ROOM,
                         rs_span_of(rs_summary_has_things(rs_view_reader_get_result(reader))
                                        ? _("Booked")
                                        : _("Booked Room")),
                         RS_USUAL_COLUMN_WIDTH);
  if (kind == RS_ROW_CHECKED && repeats)
    rs_column_layout_add(&layout, RS_COLUMN_TEXT, WHEN, rs_span_of(_("When")), WHEN_WIDTH);
  add_file_columns(&layout, reader);
  return layout.columns;
}

static const char *describe_state(const RsShownRow *row) {
  if (row->overlaps == 0)
    return "";
  if (row->accepted)
    return _("Accepted");
  return row->duplicate ? _("Duplicate") : _("Conflict");
}

static char *get_text(const RsTableColumn *column, const RsBrowser *browser, gconstpointer item) {
  const RsShownRow *row = item;
  switch (column->cell) {
  case STATE:
    return g_strdup(describe_state(row));
  case DECISION:
    return g_strdup(row->change ? row->change : "");
  case FILE_NAME:
    return g_strdup(rs_view_get_file_label(rs_browser_get_reader(browser), row->booking.row.file));
  case NUMBER:
    return g_strdup_printf(
        "%" G_GUINT64_FORMAT,
        rs_view_get_row_number(rs_browser_get_reader(browser), &row->booking.row));
  case REASON:
    return rs_line_of(rs_span_of(row->reason), MAX_CHARACTERS);
  case ROOM:
    return g_strdup(row->room_name);
  case WHEN:
    return rs_when_span(&row->booking);
  default:
    return rs_line_of(rs_span_of(row->cells[column->cell]), MAX_CHARACTERS);
  }
}

static RsRowLook get_look(gconstpointer item) {
  const RsShownRow *row = item;
  return row->overlaps > 0 && !row->accepted ? RS_LOOK_FLAGGED : RS_LOOK_PLAIN;
}

static GPtrArray *read_rows(gpointer rows, RsViewReader *reader, guint64 first, guint n_items,
                            GError **error) {
  return rs_row_list_read(rows, reader, first, n_items, error);
}

static gboolean clip_rows(gpointer rows, RsViewReader *reader, guint64 first, guint64 count,
                          RsClip *clip, GError **error) {
  return rs_clip_rows(reader, rows, first, count, clip, error);
}

static const RsRowsKind ROWS = {
    {read_rows, (GBoxedCopyFunc)rs_row_list_ref, (GDestroyNotify)rs_row_list_unref, clip_rows},
    get_text,
    get_look};

void rs_booking_rows_show(RsRowTable *table, RsBrowser *browser, RsRowList *rows) {
  GArray *columns = rows ? lay_out(GTK_WIDGET(table), browser, rs_row_list_get_kind(rows)) : NULL;
  rs_row_table_show(table, browser, &ROWS, rows, columns);
}

void rs_booking_rows_revise(RsRowTable *table, RsBrowser *browser, RsRowList *rows) {
  rs_row_table_set_columns(table, lay_out(GTK_WIDGET(table), browser, rs_row_list_get_kind(rows)));
  rs_row_table_replace_source(table, rows, rs_row_list_count(rows));
}
