#include "window/error-page.h"

#include "base/error.h"
#include "model/running-job.h"
#include "plain-text.h"
#include "style.h"

#define MAX_MESSAGE_CHARS 2000

struct _RsErrorPage {
  AdwBin parent_instance;
  AdwStatusPage *status;
  GtkWidget *back_button, *open_button, *preferences_button, *insist_button;
};

G_DEFINE_FINAL_TYPE(RsErrorPage, rs_error_page, ADW_TYPE_BIN)

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(RS_ERROR_PAGE(widget)->back_button);
}

static void rs_error_page_class_init(RsErrorPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/window/error-page.ui");
  gtk_widget_class_bind_template_child(widget_class, RsErrorPage, status);
  gtk_widget_class_bind_template_child(widget_class, RsErrorPage, back_button);
  gtk_widget_class_bind_template_child(widget_class, RsErrorPage, open_button);
  gtk_widget_class_bind_template_child(widget_class, RsErrorPage, preferences_button);
  gtk_widget_class_bind_template_child(widget_class, RsErrorPage, insist_button);
}

static void rs_error_page_init(RsErrorPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

RsErrorPage *rs_error_page_new(const char *title, const GError *error) {
  RsErrorPage *self = g_object_new(RS_TYPE_ERROR_PAGE, NULL);
  g_autofree char *valid = g_utf8_make_valid(error->message, -1);
  g_autofree char *message = rs_plain_line(valid, MAX_MESSAGE_CHARS);
  g_autofree char *markup = g_markup_escape_text(message, -1);
  adw_status_page_set_title(self->status, title);
  adw_status_page_set_description(self->status, markup);

  gboolean foreseen = error->domain == RS_SHORT_OF_SPACE;
  gboolean about_scratch = foreseen || g_error_matches(error, RS_ERROR, RS_ERROR_SCRATCH);
  gtk_widget_set_visible(self->open_button, !about_scratch);
  gtk_widget_set_visible(self->preferences_button, about_scratch);
  gtk_widget_set_visible(self->insist_button, foreseen);
  return self;
}
