#include "results/details.h"

#include "base/words.h"
#include "results/details-grid.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define OTHERS_PER_PAGE 3

struct _RsDetails {
  GtkBox parent_instance;

  GtkLabel *title, *page_label;
  GtkWidget *pages;
  AdwBin *grid_bin;

  RsBrowser *browser;
  RsTaskSlot fetch;
  RsComparison *comparison;
};

G_DEFINE_FINAL_TYPE(RsDetails, rs_details, GTK_TYPE_BOX)

static char *make_title(const RsShownRow *row) {
  if (row->removed)
    return g_strdup(_("This booking is removed"));
  if (row->overlaps == 0)
    return g_strdup(_("This booking is in no conflict"));
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "This booking conflicts with %s other",
                                      "This booking conflicts with %s others", row->overlaps),
                          row->overlaps);
}

static void show_pages(RsDetails *self) {
  const RsComparison *comparison = self->comparison;
  g_autofree char *first = rs_words_count(comparison->skipped + 1);
  g_autofree char *last = rs_words_count(comparison->skipped + comparison->others->len);
  /* Translators: which of many bookings are shown, as in "Showing 4 to 6". */
  g_autofree char *range = g_strdup_printf(_("Showing %1$s to %2$s"), first, last);
  gtk_label_set_text(self->page_label, range);
  gtk_widget_set_visible(self->pages, comparison->skipped > 0 || comparison->has_more);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "details.earlier", comparison->skipped > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "details.later", comparison->has_more);
}

typedef struct {
  guint64 position, skip;
  RsComparison *comparison;
} Request;

static gboolean read_comparison(gpointer data, RsViewReader *reader, RsProgress *progress,
                                GError **error) {
  Request *request = data;
  request->comparison =
      rs_comparison_fetch(reader, request->position, request->skip, OTHERS_PER_PAGE);
  return TRUE;
}

static void take_comparison(gpointer owner, gpointer data) {
  RsDetails *self = owner;
  if (rs_task_is_busy(&self->fetch))
    return;
  g_clear_pointer(&self->comparison, rs_comparison_free);
  self->comparison = g_steal_pointer(&((Request *)data)->comparison);
  g_autofree char *title = make_title(self->comparison->row);
  gtk_label_set_text(self->title, title);
  show_pages(self);
  adw_bin_set_child(self->grid_bin,
                    rs_details_grid_new(rs_browser_get_reader(self->browser), self->comparison));
  g_signal_emit_by_name(self, "shown");
}

static void clear_request(gpointer data) {
  g_clear_pointer(&((Request *)data)->comparison, rs_comparison_free);
}

static const RsTaskKind COMPARISON = {sizeof(Request), read_comparison, take_comparison,
                                      clear_request};

static void turn_page(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsDetails *self = RS_DETAILS(widget);
  if (!self->comparison)
    return;
  guint64 skip = self->comparison->skipped;
  skip = g_str_equal(action, "details.later") ? skip + OTHERS_PER_PAGE : skip - OTHERS_PER_PAGE;
  rs_task_start(&self->fetch, &COMPARISON, self, self->browser,
                &(Request){self->comparison->row->position, skip});
}

static void forget(RsDetails *self) {
  rs_task_cancel(&self->fetch);
  g_clear_pointer(&self->comparison, rs_comparison_free);
  rs_browser_set(&self->browser, NULL);
}

void rs_details_show(RsDetails *self, RsBrowser *browser, guint64 position) {
  if (browser) {
    rs_browser_set(&self->browser, browser);
    rs_task_start(&self->fetch, &COMPARISON, self, browser, &(Request){position});
    return;
  }
  forget(self);
  gtk_label_set_text(self->title, "");
  gtk_widget_hide(self->pages);
  adw_bin_set_child(self->grid_bin, NULL);
}

const RsComparison *rs_details_get_comparison(RsDetails *self) {
  return self->comparison;
}

static void dispose(GObject *object) {
  forget(RS_DETAILS(object));
  G_OBJECT_CLASS(rs_details_parent_class)->dispose(object);
}

static void rs_details_class_init(RsDetailsClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  rs_add_signal(class, "shown");
  gtk_widget_class_install_action(widget_class, "details.earlier", NULL, turn_page);
  gtk_widget_class_install_action(widget_class, "details.later", NULL, turn_page);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("details"));
  gtk_widget_class_bind_template_child(widget_class, RsDetails, title);
  gtk_widget_class_bind_template_child(widget_class, RsDetails, page_label);
  gtk_widget_class_bind_template_child(widget_class, RsDetails, pages);
  gtk_widget_class_bind_template_child(widget_class, RsDetails, grid_bin);
}

static void rs_details_init(RsDetails *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
