#include "style.h"

#include <gtk/gtk.h>

static void load_sheet_of(const char *folder) {
  g_autofree char *path = g_strconcat(RS_RESOURCE_PATH "/", folder, "style.css", NULL);
  if (!g_resources_get_info(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL, NULL, NULL))
    return;
  g_autoptr(GtkCssProvider) sheet = gtk_css_provider_new();
  gtk_css_provider_load_from_resource(sheet, path);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(sheet),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void rs_style_load(void) {
  g_auto(GStrv) folders =
      g_resources_enumerate_children(RS_RESOURCE_PATH, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  for (guint i = 0; folders && folders[i]; i++)
    load_sheet_of(folders[i]);
}
