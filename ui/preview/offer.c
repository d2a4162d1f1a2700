#include "preview/offer.h"

#include "model/remembered.h"
#include "plain-text.h"
#include "reading/mapping.h"
#include "style.h"

#include <glib/gi18n-lib.h>

struct _RsOffer {
  GtkBox parent_instance;
  GtkLabel *text;
  GtkWidget *calendar_button;
  RsDocument *document;
  guint file;
};

G_DEFINE_FINAL_TYPE(RsOffer, rs_offer, GTK_TYPE_BOX)

/* A room's own calendar need not name the room. */
static gboolean often_lacks_room(RsOffer *self) {
  const RsGlance *glance = rs_document_get_glance(self->document);
  int column = rs_source_get_column(glance->sources->pdata[self->file], RS_ROLE_ROOM);
  GArray *rows = glance->rows->pdata[self->file];
  guint lacking = 0;
  for (guint i = 0; column != RS_NO_COLUMN && i < rows->len; i++) {
    const RsGlanceRow *row = &g_array_index(rows, RsGlanceRow, i);
    lacking += row->kind == RS_ROW_PROBLEM && column < (int)g_strv_length(row->row->cells) &&
               !*row->row->cells[column];
  }
  return lacking > 1 && lacking * 5 >= rows->len && glance->rooms->len <= glance->sources->len;
}

static void take_as_calendar(RsOffer *self) {
  rs_document_set_option(self->document, self->file, "room", RS_OPTION_PER_FILE);
  gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self)));
}

static void dispose(GObject *object) {
  g_clear_weak_pointer(&RS_OFFER(object)->document);
  G_OBJECT_CLASS(rs_offer_parent_class)->dispose(object);
}

static void rs_offer_class_init(RsOfferClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCE_PATH "/preview/offer.ui");
  gtk_widget_class_bind_template_child(widget_class, RsOffer, text);
  gtk_widget_class_bind_template_child(widget_class, RsOffer, calendar_button);
  gtk_widget_class_bind_template_callback(widget_class, take_as_calendar);
}

static void rs_offer_init(RsOffer *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void offer(RsOffer *self, GtkWidget *button, const char *text) {
  gtk_label_set_text(self->text, text);
  gtk_widget_set_visible(self->calendar_button, button == self->calendar_button);
  gtk_widget_set_visible(GTK_WIDGET(self), button != NULL);
}

void rs_offer_show(RsOffer *self, RsDocument *document, guint file) {
  g_set_weak_pointer(&self->document, document);
  self->file = file;
  gboolean is_understood = !rs_document_get_obstacle(document);
  if (is_understood && often_lacks_room(self)) {
    offer(self, self->calendar_button,
          _("Many rows name no room. Is this file the calendar of one room?"));
  } else {
    offer(self, NULL, "");
  }
}
