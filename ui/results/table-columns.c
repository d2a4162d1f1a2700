#include "results/table-columns.h"

#include "booking/when.h"
#include "view/line.h"

#include <glib/gi18n-lib.h>

#define MAX_CHARACTERS 500

/* In characters. */
#define MIN_WIDTH 4
#define MAX_WIDTH 34
#define REASON_WIDTH 58
#define WHEN_WIDTH 32
#define NAME_WIDTH 18

static void clear_column(gpointer data) {
  g_free(((RsTableColumn *)data)->title);
}

RsColumnLayout rs_column_layout_begin(GtkWidget *widget) {
  PangoFontMetrics *metrics =
      pango_context_get_metrics(gtk_widget_get_pango_context(widget), NULL, NULL);
  RsColumnLayout layout = {
      g_array_new(FALSE, FALSE, sizeof(RsTableColumn)),
      pango_units_to_double(pango_font_metrics_get_approximate_digit_width(metrics))};
  pango_font_metrics_unref(metrics);
  g_array_set_clear_func(layout.columns, clear_column);
  return layout;
}

void rs_column_layout_add(RsColumnLayout *layout, RsColumnKind kind, guint cell, RsSpan title,
                          glong width) {
  RsTableColumn column = {kind, cell, rs_line_of(title, RS_MAX_NAME_CHARACTERS), layout->x};
  /* Titles are bold. */
  width = MAX(width, MIN(g_utf8_strlen(column.title, -1) + 1, MAX_WIDTH));
  column.width = (int)((double)MAX(width, MIN_WIDTH) * layout->character) + 2 * RS_CELL_PADDING;
  layout->x += column.width;
  g_array_append_val(layout->columns, column);
}

static glong measure_cells(const RsSource *source, const char *title) {
  const char *const *names = rs_source_get_column_names(source);
  guint index = 0;
  while (names[index] && !g_str_equal(names[index], title))
    index++;
  if (!names[index])
    return NAME_WIDTH;
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(source), &n_rows);
  glong width = 0;
  for (guint i = 0; i < n_rows; i++)
    if (rows[i].number >= rs_source_get_first_row(source) && index < g_strv_length(rows[i].cells))
      width = MAX(width, g_utf8_strlen(rows[i].cells[index], 4 * MAX_WIDTH));
  return MIN(width, MAX_WIDTH);
}

static void add_file_columns(RsColumnLayout *layout, const RsViewReader *reader) {
  /* Measuring is for the columns that someone may scroll to. */
  const guint max_measured = 200;
  const RsSource *first = rs_result_get_sources(rs_view_reader_get_result(reader))->pdata[0];
  guint n_columns = 0;
  const RsSpan *names = rs_view_get_columns(reader, &n_columns);
  for (guint i = 0; i < n_columns; i++) {
    g_autofree char *name = rs_span_dup(names[i]);
    rs_column_layout_add(layout, RS_COLUMN_CELL, i, names[i],
                         n_columns <= max_measured ? measure_cells(first, name) : NAME_WIDTH);
  }
}

GArray *rs_table_columns_new(GtkWidget *widget, const RsViewReader *reader, RsRowKind kind) {
  RsColumnLayout layout = rs_column_layout_begin(widget);
  RsCounts counts = rs_result_get_counts(rs_view_reader_get_result(reader));

  if (kind == RS_ROW_CHECKED)
    rs_column_layout_add(&layout, RS_COLUMN_STATE, 0, rs_span_of(_("Conflict")),
                         g_utf8_strlen(_("Duplicate"), -1) + 1);
  if (rs_view_get_file_label(reader, 0))
    rs_column_layout_add(&layout, RS_COLUMN_FILE, 0, rs_span_of(_("File")), NAME_WIDTH);
  g_autofree char *last = g_strdup_printf("%" G_GUINT64_FORMAT, counts.rows);
  rs_column_layout_add(&layout, RS_COLUMN_NUMBER, 0, rs_span_of(_("Row")), (glong)strlen(last) + 1);
  if (kind != RS_ROW_CHECKED)
    rs_column_layout_add(&layout, RS_COLUMN_REASON, 0, rs_span_of(_("Reason")), REASON_WIDTH);
  /* Where a row stands for several bookings, its cells do not tell which one this is. */
  if (kind == RS_ROW_CHECKED && counts.bookings != counts.checked) {
    rs_column_layout_add(&layout, RS_COLUMN_ROOM, 0, rs_span_of(_("Booked Room")), NAME_WIDTH);
    rs_column_layout_add(&layout, RS_COLUMN_WHEN, 0, rs_span_of(_("When")), WHEN_WIDTH);
  }
  add_file_columns(&layout, reader);
  return layout.columns;
}

char *rs_table_column_get_text(const RsTableColumn *column, const RsViewReader *reader,
                               const RsShownRow *row) {
  switch (column->kind) {
  case RS_COLUMN_STATE:
    if (row->group == RS_NONE)
      return g_strdup("");
    return g_strdup(row->duplicate ? _("Duplicate") : _("Conflict"));
  case RS_COLUMN_FILE:
    return g_strdup(rs_view_get_file_label(reader, row->booking.row.file));
  case RS_COLUMN_NUMBER:
    return g_strdup_printf("%" G_GUINT64_FORMAT, row->booking.row.number);
  case RS_COLUMN_REASON:
    return rs_line_of(rs_span_of(row->reason), MAX_CHARACTERS);
  case RS_COLUMN_ROOM:
    return g_strdup(row->room_name);
  case RS_COLUMN_WHEN:
    return rs_when_span(&row->booking);
  default:
    return rs_line_of(rs_span_of(row->cells[column->cell]), MAX_CHARACTERS);
  }
}
