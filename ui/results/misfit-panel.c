#include "results/misfit-panel.h"

#include "accessible.h"
#include "base/line.h"
#include "booking/when.h"
#include "check/room-reader.h"
#include "lists/row-table.h"
#include "timetable/misfits.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define OPEN_HEIGHT 120

struct _RsMisfitPanel {
  GtkBox parent_instance;
  GtkExpander *expander;
  RsRowTable *table;
  RsBrowser *browser;
  RsTaskSlot finding;
};

G_DEFINE_FINAL_TYPE(RsMisfitPanel, rs_misfit_panel, GTK_TYPE_BOX)

enum { ROOM, WHEN, GUEST, REASON, ROW };

static GArray *lay_out(GtkWidget *table) {
  static const struct {
    const char *title;
    int width;
  } columns[] = {[ROOM] = {N_("Room"), 18},
                 [WHEN] = {N_("When"), 30},
                 [GUEST] = {N_("Booked for"), 20},
                 [REASON] = {N_("Reason"), 36},
                 [ROW] = {N_("Row"), 14}};
  RsColumnLayout layout = rs_column_layout_begin(table);
  for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
    rs_column_layout_add(&layout, RS_COLUMN_TEXT, (int)i, rs_span_of(_(columns[i].title)),
                         columns[i].width);
  return layout.columns;
}

static char *get_text(const RsTableColumn *column, const RsBrowser *browser, gconstpointer item) {
  const RsShownRow *row = item;
  const char *const texts[] = {[ROOM] = row->room_name,
                               [GUEST] = row->guest ? row->guest : "",
                               [REASON] = row->reason,
                               [ROW] = row->name};
  return column->cell == WHEN ? rs_when_span(&row->booking) : g_strdup(texts[column->cell]);
}

static GPtrArray *read_rows(gpointer misfits, RsViewReader *view, guint64 first, guint n_items,
                            GError **error) {
  rs_view_reader_set_timetable(view, rs_misfits_get_timetable(misfits));
  g_autoptr(RsMisfitReader) reader = rs_misfit_reader_new(misfits);
  g_autoptr(GPtrArray) rows = g_ptr_array_new_full(n_items, (GDestroyNotify)rs_shown_row_free);
  for (guint i = 0; i < n_items; i++) {
    RsMisfitRow misfit;
    if (!rs_misfit_reader_read(reader, first + i, &misfit, error))
      return NULL;
    RsShownRow *row = rs_shown_booking(view, misfit.position, &misfit.booking, NULL);
    row->reason = rs_line_of(misfit.reason, 2 * RS_MAX_NAME_CHARACTERS);
    g_ptr_array_add(rows, row);
  }
  return g_steal_pointer(&rows);
}

static const RsRowsKind ROWS = {
    {read_rows, (GBoxedCopyFunc)rs_misfits_ref, (GDestroyNotify)rs_misfits_unref}, get_text};

static gboolean find(gpointer request, RsViewReader *reader, RsProgress *progress, GError **error) {
  *(RsMisfits **)request = rs_misfits_find(rs_view_reader_get_timetable(reader), progress, error);
  return *(RsMisfits **)request != NULL;
}

static void on_found(gpointer owner, gpointer request) {
  RsMisfitPanel *self = owner;
  RsMisfits *misfits = *(RsMisfits **)request;
  guint64 count = rs_misfits_count(misfits);
  g_autofree char *label = rs_misfits_say_count(count);
  gtk_expander_set_label(self->expander, label);
  rs_set_accessible_name(self->expander, label);
  if (count && gtk_widget_get_visible(owner)) {
    rs_row_table_replace_source(self->table, misfits, count);
    return;
  }
  /* With no conflicts, there is room for them. */
  gtk_expander_set_expanded(self->expander,
                            !rs_timetable_get_counts(rs_misfits_get_timetable(misfits)).groups);
  gtk_widget_set_visible(owner, count > 0);
  rs_row_table_show(self->table, self->browser, &ROWS, misfits, lay_out(GTK_WIDGET(self->table)));
  rs_lazy_list_set_count(rs_row_table_get_list(self->table), count);
}

static void clear_found(gpointer request) {
  g_clear_pointer((RsMisfits **)request, rs_misfits_unref);
}

void rs_misfit_panel_follow(RsMisfitPanel *self, RsBrowser *browser) {
  static const RsTaskKind kind = {sizeof(RsMisfits *), find, on_found, clear_found,
                                  .lengthy = TRUE};
  if (browser != self->browser) {
    rs_task_cancel(&self->finding);
    rs_row_table_show(self->table, NULL, &ROWS, NULL, NULL);
    gtk_widget_hide(GTK_WIDGET(self));
    rs_browser_set(&self->browser, browser);
  }
  if (browser && rs_result_may_misfit(rs_browser_get_result(browser)))
    rs_task_start(&self->finding, &kind, self, browser, &(RsMisfits *){NULL});
}

const RsShownRow *rs_misfit_panel_get_row(RsMisfitPanel *self) {
  return rs_lazy_list_get_current(rs_row_table_get_list(self->table));
}

static void on_activated(RsMisfitPanel *self) {
  if (rs_misfit_panel_get_row(self))
    g_signal_emit_by_name(self, "activated");
}

static void dispose(GObject *object) {
  rs_misfit_panel_follow(RS_MISFIT_PANEL(object), NULL);
  G_OBJECT_CLASS(rs_misfit_panel_parent_class)->dispose(object);
}

static void rs_misfit_panel_class_init(RsMisfitPanelClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  rs_add_signal(class, "activated");
}

static void rs_misfit_panel_init(RsMisfitPanel *self) {
  self->expander =
      g_object_new(GTK_TYPE_EXPANDER, "tooltip-text",
                   _("Double-click a booking to see it in the Planner, and to move it"), NULL);
  self->table = g_object_new(RS_TYPE_ROW_TABLE, "height-request", OPEN_HEIGHT, NULL);
  g_object_bind_property(self->expander, "expanded", self->table, "visible", G_BINDING_SYNC_CREATE);
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, "vexpand", FALSE,
               NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "misfits");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->expander));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->table));
  RsLazyList *list = rs_row_table_get_list(self->table);
  rs_set_accessible_name(list, _("Bookings that do not fit their rooms"));
  g_signal_connect_swapped(list, "activated", G_CALLBACK(on_activated), self);
}
