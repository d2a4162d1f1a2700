#include "start/start-page.h"

#include "model/settings.h"
#include "style.h"

struct _RsStartPage {
  AdwBin parent_instance;
  GtkWidget *open_button, *recent_box;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE(RsStartPage, rs_start_page, ADW_TYPE_BIN)

static char *name_files(const GPtrArray *files) {
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *path = g_file_get_parse_name(files->pdata[i]);
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(names, "%s%s", i ? ", " : "", name);
  }
  return g_string_free(names, FALSE);
}

static GtkWidget *new_recent_row(const char *entry) {
  g_autoptr(GPtrArray) files = rs_recent_list_files(entry);
  g_autofree char *path = files->len ? g_file_get_parse_name(files->pdata[0]) : g_strdup("");
  g_autofree char *name = name_files(files);
  g_autofree char *folder = g_path_get_dirname(path);
  /* The subtitle of libadwaita 1.2 is markup whatever "use-markup" says. */
  g_autofree char *title = g_markup_escape_text(name, -1);
  g_autofree char *subtitle = g_markup_escape_text(folder, -1);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                "title-lines", 1, "subtitle-lines", 1, "icon-name",
                                "x-office-spreadsheet-symbolic", "activatable", TRUE, NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", entry);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-recent");
  return row;
}

static void show_recent(RsStartPage *self) {
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent_list, 0));)
    gtk_list_box_remove(self->recent_list, GTK_WIDGET(row));
  const char *const *recent = rs_settings_get_recent(rs_settings_get_default());
  for (guint i = 0; recent[i]; i++)
    gtk_list_box_append(self->recent_list, new_recent_row(recent[i]));
  gtk_widget_set_visible(self->recent_box, recent[0] != NULL);
}

static void clear_recent(RsStartPage *self) {
  gtk_widget_grab_focus(self->open_button);
  g_object_set(rs_settings_get_default(), "recent-files", NULL, NULL);
}

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(RS_START_PAGE(widget)->open_button);
}

static void rs_start_page_class_init(RsStartPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/start/start-page.ui");
  gtk_widget_class_bind_template_child(widget_class, RsStartPage, open_button);
  gtk_widget_class_bind_template_child(widget_class, RsStartPage, recent_box);
  gtk_widget_class_bind_template_child(widget_class, RsStartPage, recent_list);
  gtk_widget_class_bind_template_callback(widget_class, clear_recent);
}

static void rs_start_page_init(RsStartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(rs_settings_get_default(), "notify::recent-files",
                          G_CALLBACK(show_recent), self, G_CONNECT_SWAPPED);
  show_recent(self);
}
