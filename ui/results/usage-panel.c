#include "results/usage-panel.h"

#include "accessible.h"
#include "base/words.h"
#include "model/task.h"
#include "reading/open-hours.h"
#include "results/bar-row.h"
#include "view/usage.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsUsagePanel {
  GtkBox parent_instance;

  GtkLabel *total, *basis, *rooms_note, *heat_note, *hours_hint;
  GtkWidget *charts, *hours_button;
  GtkPopover *hours_popover;
  GtkEditable *hours;
  GtkListBox *rooms;
  GtkScrolledWindow *heat;

  RsTaskSlot counting;
  char *open_hours; /* that the result has */
};

G_DEFINE_FINAL_TYPE(RsUsagePanel, rs_usage_panel, GTK_TYPE_BOX)

static void add_room(RsUsagePanel *self, const RsUsage *usage, const RsRoomUse *room) {
  g_autofree char *share = rs_usage_say_share(rs_use_get_share(&room->use));
  g_autofree char *facts = rs_usage_say_room(usage, &room->use);
  GtkWidget *row = rs_bar_row_new(room->name, facts, share, rs_use_get_share(&room->use));
  g_autofree char *spoken = g_strdup_printf("%s: %s, %s", room->name, share, facts);
  rs_set_accessible_name(row, spoken);
  gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), FALSE);
  gtk_list_box_append(self->rooms, row);
}

static GtkWidget *new_centred(char *text, const char *css_class) {
  GtkWidget *label = gtk_label_new(text);
  gtk_widget_add_css_class(label, css_class);
  g_free(text);
  return label;
}

static GtkWidget *new_cell(const RsUsage *usage, guint weekday, guint column) {
  double share = MAX(usage->heat[weekday][column], 0);
  g_autofree char *shade = g_strdup_printf("shade-%u", rs_usage_get_shade(usage, share));
  g_autofree char *name = rs_usage_name_cell(usage, weekday, column);
  g_autofree char *percent = rs_usage_say_share(share);
  g_autofree char *words = g_strjoin(": ", name, percent, NULL);
  GtkWidget *cell = new_centred(g_strdup(share > 0 ? percent : ""), "cell");
  gtk_widget_add_css_class(cell, shade);
  gtk_widget_set_hexpand(cell, TRUE);
  gtk_widget_set_tooltip_text(cell, words);
  rs_set_accessible_name(cell, words);
  return cell;
}

static GtkWidget *new_heat_map(const RsUsage *usage) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(grid), "heat-map");
  for (guint i = 0; usage->n_columns > 1 && i < usage->n_columns; i++)
    gtk_grid_attach(grid, new_centred(rs_usage_name_column(usage, usage->first_column + i), "note"),
                    (int)i + 1, 0, 1, 1);
  for (guint weekday = 0; weekday < 7; weekday++) {
    if (!(usage->weekdays >> weekday & 1))
      continue;
    gtk_grid_attach(grid, new_centred(rs_usage_name_weekday(usage, weekday), "day"), 0,
                    (int)weekday + 1, 1, 1);
    for (guint i = 0; i < usage->n_columns; i++)
      gtk_grid_attach(grid, new_cell(usage, weekday, usage->first_column + i), (int)i + 1,
                      (int)weekday + 1, 1, 1);
  }
  return GTK_WIDGET(grid);
}

static void on_counted(gpointer owner, gpointer request) {
  RsUsagePanel *self = owner;
  const RsUsage *usage = *(RsUsage **)request;
  g_autofree char *total = rs_usage_say_total(usage);
  g_autofree char *rooms = rs_usage_explain_ranked(usage);
  gtk_label_set_text(self->total, total);
  gtk_label_set_text(self->basis, usage->basis);
  gtk_label_set_text(self->rooms_note, rooms);
  gtk_label_set_text(self->heat_note, rs_usage_explain_heat(usage));
  for (guint i = 0; i < usage->ranked->len; i++)
    add_room(self, usage, &g_array_index(usage->ranked, RsRoomUse, i));
  gtk_scrolled_window_set_child(self->heat, new_heat_map(usage));
  gtk_widget_set_visible(self->hours_button, usage->unit == RS_USAGE_HOURS);
  gtk_widget_show(self->charts);
}

static gboolean count(gpointer request, RsViewReader *reader, RsProgress *progress,
                      GError **error) {
  RsUsage **usage = request;
  *usage = rs_usage_count(rs_view_reader_get_timetable(reader), progress, error);
  return *usage != NULL;
}

static void clear_request(gpointer request) {
  rs_task_let_go((GDestroyNotify)rs_usage_free, *(RsUsage **)request);
}

void rs_usage_panel_show(RsUsagePanel *self, RsBrowser *browser) {
  static const RsTaskKind kind = {sizeof(RsUsage *), count, on_counted, clear_request, TRUE};
  RsResult *result = browser ? rs_browser_get_result(browser) : NULL;
  gboolean has_rooms = result && rs_result_get_counts(result).rooms > 0;
  rs_task_cancel(&self->counting);
  rs_list_box_empty(self->rooms);
  gtk_label_set_text(self->total, _("Counting…"));
  gtk_label_set_text(self->basis, "");
  gtk_widget_hide(self->charts);
  gtk_widget_hide(self->hours_button);
  gtk_widget_set_visible(GTK_WIDGET(self), has_rooms);
  if (!has_rooms)
    return;
  const char *hours = rs_rules_get_open_hours(rs_result_get_rules(result));
  g_free(self->open_hours);
  self->open_hours = g_strdup(hours ? hours : RS_DEFAULT_OPEN_HOURS);
  rs_task_start(&self->counting, &kind, self, browser, &(RsUsage *){NULL});
}

static void on_hours_shown(RsUsagePanel *self) {
  gtk_editable_set_text(self->hours, self->open_hours);
  gtk_label_set_text(self->hours_hint, _("For example: Mon-Fri 08:00-18:00; Sat 09:00-12:00"));
  rs_set_css_class(self->hours_hint, "error", FALSE);
}

static void on_hours_entered(RsUsagePanel *self) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->hours)));
  g_autofree RsOpenHours *open = g_new(RsOpenHours, 1);
  g_autoptr(GError) error = NULL;
  if (!rs_open_hours_parse(open, text, &error)) {
    gtk_label_set_text(self->hours_hint, error->message);
    rs_set_css_class(self->hours_hint, "error", TRUE);
    return;
  }
  gtk_popover_popdown(self->hours_popover);
  if (!g_str_equal(text, self->open_hours))
    gtk_widget_activate_action(GTK_WIDGET(self), "win.open-hours", "s", text);
}

static void dispose(GObject *object) {
  RsUsagePanel *self = RS_USAGE_PANEL(object);
  rs_task_cancel(&self->counting);
  g_clear_pointer(&self->open_hours, g_free);
  G_OBJECT_CLASS(rs_usage_panel_parent_class)->dispose(object);
}

static void rs_usage_panel_class_init(RsUsagePanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("usage-panel"));
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, total);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, basis);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, rooms_note);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, heat_note);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, hours_hint);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, charts);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, hours_button);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, hours_popover);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, hours);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, rooms);
  gtk_widget_class_bind_template_child(widget_class, RsUsagePanel, heat);
  gtk_widget_class_bind_template_callback(widget_class, on_hours_shown);
  gtk_widget_class_bind_template_callback(widget_class, on_hours_entered);
}

static void rs_usage_panel_init(RsUsagePanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_name_menus(gtk_widget_get_parent(self->hours_button));
}
