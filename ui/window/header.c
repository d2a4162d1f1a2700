#include "window/header.h"

#include "accessible.h"
#include "preview/preview-words.h"
#include "progress/phase-list.h"
#include "style.h"

#include <glib/gi18n-lib.h>

struct _RsHeader {
  AdwBin parent_instance;
  AdwHeaderBar *bar;
  AdwWindowTitle *title;
  GtkWidget *back_button, *job_box, *export_button, *times_button, *menu_button;
  GMenuModel *main_menu;
  RsPhaseList *phases;
};

G_DEFINE_FINAL_TYPE(RsHeader, rs_header, ADW_TYPE_BIN)

static void rs_header_class_init(RsHeaderClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(RS_TYPE_PHASE_LIST);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCE_PATH "/window/header.ui");
  gtk_widget_class_bind_template_child(widget_class, RsHeader, bar);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, title);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, back_button);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, job_box);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, export_button);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, times_button);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, menu_button);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, main_menu);
  gtk_widget_class_bind_template_child(widget_class, RsHeader, phases);
}

/* Building it with the window would delay the start. */
static void build_menu(GtkMenuButton *button, gpointer self) {
  if (!gtk_menu_button_get_menu_model(button))
    gtk_menu_button_set_menu_model(button, RS_HEADER(self)->main_menu);
}

static void rs_header_init(RsHeader *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->menu_button), build_menu, self, NULL);
  rs_set_accessible_name(self->times_button, _("Time Taken"));
  rs_set_accessible_name(self->menu_button, _("Main Menu"));
}

void rs_header_show_title(RsHeader *self, RsDocument *document, GtkWidget *switcher) {
  const RsPreview *preview = document ? rs_document_get_preview(document) : NULL;
  g_autofree char *title = document ? rs_document_get_title(document) : g_strdup(_("Roomsort"));
  g_autofree char *size = preview ? rs_preview_describe_size(preview) : g_strdup("");
  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, size);
  adw_header_bar_set_title_widget(self->bar, switcher ? switcher : GTK_WIDGET(self->title));
  gtk_window_set_title(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), title);
  gtk_widget_set_visible(self->back_button, document != NULL);
}

void rs_header_show_job(RsHeader *self, RsProgress *progress) {
  gtk_widget_set_visible(self->job_box, progress != NULL);
  gtk_widget_set_visible(self->export_button, progress != NULL);
  if (progress)
    rs_phase_list_show(self->phases, progress);
}
