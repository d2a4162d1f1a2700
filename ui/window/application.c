#include "window/application.h"

#include "accessible.h"
#include "base/installed.h"
#include "base/translations.h"
#include "export/reveal.h"
#include "model/task.h"
#include "preferences/preferences.h"
#include "style.h"
#include "window/window.h"

#include <glib/gi18n-lib.h>

struct _RsApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(RsApplication, rs_application, ADW_TYPE_APPLICATION)

static void new_window(GSimpleAction *action, GVariant *unused, gpointer self) {
  gtk_window_present(GTK_WINDOW(rs_window_new(self, NULL, 0)));
}

static void show_preferences(GSimpleAction *action, GVariant *unused, gpointer self) {
  rs_preferences_present(gtk_application_get_active_window(self));
}

static void present_dialog(GtkApplication *self, const char *resource) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(resource);
  GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
  g_object_set(dialog, "transient-for", gtk_application_get_active_window(self),
               "destroy-with-parent", TRUE, NULL);
  gtk_widget_insert_action_group(GTK_WIDGET(dialog), "app", G_ACTION_GROUP(self));
  gtk_window_present(dialog);
}

static void show_help(GSimpleAction *action, GVariant *unused, gpointer self) {
  present_dialog(self, RS_RESOURCE_PATH "/window/help.ui");
}

static void show_manual(GSimpleAction *action, GVariant *unused, gpointer self) {
  g_autofree char *manual = rs_installed_find(RS_MANUAL);
  g_autoptr(GFile) file = g_file_new_for_path(manual);
  rs_reveal_open(gtk_application_get_active_window(self), file);
}

/* As GTK's own help overlay, it would be built with every window. */
static void show_shortcuts(GSimpleAction *action, GVariant *unused, gpointer self) {
  present_dialog(self, RS_RESOURCE_PATH "/window/shortcuts.ui");
}

static void show_about(GSimpleAction *action, GVariant *unused, gpointer self) {
  adw_show_about_window(gtk_application_get_active_window(self), "application-name", _("Roomsort"),
                        "application-icon", RS_APP_ID, "version", RS_VERSION, "comments",
                        _("Finds every double booking, in files of any size."), "license-type",
                        GTK_LICENSE_MIT_X11, "translator-credits", _("translator-credits"), NULL);
}

/* Each window may have something to ask first. */
static void quit(GSimpleAction *action, GVariant *unused, gpointer self) {
  g_autolist(GtkWindow) windows =
      g_list_copy_deep(gtk_application_get_windows(self), (GCopyFunc)(GCallback)g_object_ref, NULL);
  for (GList *link = windows; link; link = link->next)
    gtk_window_close(link->data);
}

static const GActionEntry actions[] = {
    {"new-window", new_window}, {"preferences", show_preferences},
    {"help", show_help},        {"shortcuts", show_shortcuts},
    {"about", show_about},      {"quit", quit},
    {"manual", show_manual},
};

static const struct {
  const char *action, *keys[4];
} shortcuts[] = {
    {"app.new-window", {"<Control>n"}},
    {"app.preferences", {"<Control>comma"}},
    {"app.help", {"F1"}},
    {"app.shortcuts", {"<Control>question"}},
    {"app.quit", {"<Control>q"}},
    {"window.close", {"<Control>w"}},
    {"win.open", {"<Control>o"}},
    {"win.back", {"<Alt>Left"}},
    {"win.check", {"<Control>Return"}},
    {"win.check-again", {"<Control>r", "F5"}},
    {"win.export", {"<Control>e", "<Control>s", "<Control>p"}},
};

static void startup(GApplication *application) {
  /* Or else GTK would add it to the icon theme's paths; see data/window.gresource.xml. */
  g_application_set_resource_base_path(application, NULL);
  G_APPLICATION_CLASS(rs_application_parent_class)->startup(application);
  rs_translations_bind_carried("gtk40");
  rs_translations_bind_carried("libadwaita");
  rs_style_load();
  rs_mend_accessible_names();
  gtk_window_set_default_icon_name(RS_APP_ID);
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  g_autofree char *manual = rs_installed_find(RS_MANUAL);
  /* A build that is not installed has none. */
  if (!g_file_test(manual, G_FILE_TEST_EXISTS))
    g_action_map_remove_action(G_ACTION_MAP(application), "manual");
  for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(GTK_APPLICATION(application), shortcuts[i].action,
                                          shortcuts[i].keys);
}

static void activate(GApplication *application) {
  GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
  if (window)
    gtk_window_present(window);
  else
    new_window(NULL, NULL, application);
}

static void open_files(GApplication *application, GFile **files, int n_files, const char *hint) {
  GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
  if (RS_IS_WINDOW(window) && rs_window_is_empty(RS_WINDOW(window)))
    rs_window_open(RS_WINDOW(window), files, n_files);
  else
    window = GTK_WINDOW(rs_window_new(GTK_APPLICATION(application), files, n_files));
  gtk_window_present(window);
}

static int handle_local_options(GApplication *application, GVariantDict *options) {
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("roomsort %s\n", RS_VERSION);
  return EXIT_SUCCESS;
}

static void shut_down(GApplication *application) {
  rs_tasks_finish_queued();
  G_APPLICATION_CLASS(rs_application_parent_class)->shutdown(application);
}

static void rs_application_class_init(RsApplicationClass *class) {
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);
  application_class->startup = startup;
  application_class->activate = activate;
  application_class->open = open_files;
  application_class->handle_local_options = handle_local_options;
  application_class->shutdown = shut_down;
}

static void rs_application_init(RsApplication *self) {
  GApplication *application = G_APPLICATION(self);
  g_set_application_name(_("Roomsort"));
  g_application_set_option_context_parameter_string(application, _("[FILE…]"));
  g_application_set_option_context_summary(
      application, _("Finds double bookings in CSV files, workbooks and calendars."));
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
}

RsApplication *rs_application_new(void) {
  return g_object_new(RS_TYPE_APPLICATION, "application-id", RS_APP_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN, NULL);
}
