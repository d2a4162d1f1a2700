#include "preview/offer.h"

#include "base/words.h"
#include "preview/question-card.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsOffer {
  GtkBox parent_instance;
  GtkLabel *text;
  GtkWidget *calendar_button, *columns_button;
  RsDocument *document;
  guint file;
};

G_DEFINE_FINAL_TYPE(RsOffer, rs_offer, GTK_TYPE_BOX)

/* A room's own calendar need not name the room. */
static gboolean often_lacks_room(RsOffer *self) {
  const RsPreview *preview = rs_document_get_preview(self->document);
  int column = rs_source_get_column(preview->sources->pdata[self->file], RS_ROLE_ROOM);
  GArray *rows = preview->rows->pdata[self->file];
  guint lacking = 0;
  for (guint i = 0; column != RS_NO_COLUMN && i < rows->len; i++) {
    const RsPreviewRow *row = &g_array_index(rows, RsPreviewRow, i);
    lacking += row->kind == RS_ROW_PROBLEM && column < (int)g_strv_length(row->row->cells) &&
               !*row->row->cells[column];
  }
  return lacking > 1 && lacking * 5 >= rows->len && preview->rooms->len <= preview->sources->len;
}

static void take_as_calendar(RsOffer *self) {
  rs_document_set_option(self->document, self->file, "room", RS_OPTION_PER_FILE);
  gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self)));
}

static void correct_by_hand(RsOffer *self) {
  g_autofree char *reason =
      rs_plain_line(rs_document_get_preview(self->document)->commonest_problem, RS_LONG_LINE);
  g_autofree char *text = g_strjoin("\n", reason, rs_question_card_explain_by_hand(), NULL);
  gtk_label_set_text(self->text, text);
  g_signal_emit_by_name(self, "by-hand");
  gtk_widget_hide(self->columns_button);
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
  gtk_widget_class_bind_template_child(widget_class, RsOffer, columns_button);
  gtk_widget_class_bind_template_callback(widget_class, correct_by_hand);
  rs_add_signal(class, "by-hand");
}

static void rs_offer_init(RsOffer *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void offer(RsOffer *self, GtkWidget *button, const char *text) {
  gtk_label_set_text(self->text, text);
  gtk_widget_set_visible(self->calendar_button, button == self->calendar_button);
  gtk_widget_set_visible(self->columns_button, button == self->columns_button);
  gtk_widget_set_visible(GTK_WIDGET(self), button != NULL);
  if (button)
    rs_set_css_class(button, "suggested-action",
                     rs_preview_has_mostly_problems(rs_document_get_preview(self->document)));
}

void rs_offer_show(RsOffer *self, RsDocument *document, guint file) {
  g_set_weak_pointer(&self->document, document);
  self->file = file;
  const RsPreview *preview = rs_document_get_preview(document);
  gboolean is_understood = !rs_document_get_obstacle(document);
  if (is_understood && often_lacks_room(self)) {
    offer(self, self->calendar_button,
          _("Many rows name no room. Is this file the calendar of one room?"));
  } else if (is_understood && rs_preview_has_mostly_problems(preview)) {
    g_autofree char *problems = rs_words_count(preview->n_problems),
                    *rows = rs_words_count(preview->n_rows);
    g_autofree char *share =
        g_strdup_printf(preview->is_whole ? _("%s of %s rows cannot be checked.")
                                          : _("%s of the first %s rows cannot be checked."),
                        problems, rows);
    g_autofree char *reason = rs_plain_line(preview->commonest_problem, RS_LONG_LINE);
    g_autofree char *text = g_strjoin(" ", share, reason, NULL);
    offer(self, self->columns_button, text);
  } else {
    offer(self, NULL, "");
  }
}
