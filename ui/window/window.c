#include "window/window.h"

#include "export/export-dialog.h"
#include "model/check.h"
#include "model/sample.h"
#include "model/settings.h"
#include "preview/preview-page.h"
#include "progress/progress-panel.h"
#include "results/results-page.h"
#include "rules/rules-dialog.h"
#include "start/start-page.h"
#include "style.h"
#include "table/table-page.h"
#include "window/error-page.h"
#include "window/header.h"
#include "window/manners.h"
#include "window/opening.h"

#include <glib/gi18n-lib.h>

typedef enum { START, OPENING, PREVIEW, TABLE, WORKING, RESULTS, FAILURE, N_PAGES } Page;

struct _RsWindow {
  AdwApplicationWindow parent_instance;
  RsHeader *header;
  GtkWidget *outdated_notice, *body;
  RsProgressPanel *progress;
  GtkWidget *pages[N_PAGES]; /* each is built when it is first needed */
  Page page;
  RsDocument *document;
  RsCheck *check;
};

G_DEFINE_FINAL_TYPE(RsWindow, rs_window, ADW_TYPE_APPLICATION_WINDOW)

/* Pages */

static gboolean is_running(RsWindow *self) {
  return self->check && rs_check_is_running(self->check);
}

static void put_page(RsWindow *self, Page page, gpointer widget) {
  if (self->pages[page])
    gtk_box_remove(GTK_BOX(self->body), self->pages[page]);
  self->pages[page] = widget;
  g_object_set(widget, "visible", FALSE, "vexpand", page != WORKING, NULL);
  gtk_box_append(GTK_BOX(self->body), widget);
}

static gpointer build_page(Page page) {
  switch (page) {
  case START:
    return g_object_new(RS_TYPE_START_PAGE, NULL);
  case PREVIEW:
    return g_object_new(RS_TYPE_PREVIEW_PAGE, NULL);
  case RESULTS:
    return rs_results_page_new();
  default:
    return adw_bin_new();
  }
}

static gpointer get_page(RsWindow *self, Page page) {
  if (!self->pages[page])
    put_page(self, page, build_page(page));
  return self->pages[page];
}

static void enable(RsWindow *self, const char *action, gboolean enabled) {
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), enabled);
}

static void update_frame(RsWindow *self) {
  gboolean running = is_running(self);
  gboolean previewing = self->page == PREVIEW;
  gboolean done = self->page == RESULTS && !running;
  gboolean sorted = self->page == TABLE && self->check;
  enable(self, "open", !running);
  enable(self, "back", !running && self->page != START);
  enable(self, "check",
         (previewing || (self->page == TABLE && rs_table_page_can_sort(get_page(self, TABLE)))) &&
             !rs_document_get_obstacle(self->document));
  enable(self, "as-table", previewing);
  enable(self, "as-bookings", self->page == TABLE);
  enable(self, "check-again", done);
  enable(self, "insist", self->page == FAILURE && rs_document_get_glance(self->document));
  enable(self, "cancel", running);
  enable(self, "rules", previewing || done);
  enable(self, "export", done || sorted);

  GtkWidget *switcher =
      self->page == RESULTS ? rs_results_page_get_switcher(get_page(self, RESULTS)) : NULL;
  rs_header_show_title(self->header, self->document, switcher);
  rs_header_show_job(self->header, done || sorted ? rs_check_get_progress(self->check) : NULL);
  gtk_widget_set_visible(self->outdated_notice, done && rs_document_is_outdated(self->document));
  gtk_widget_set_visible(GTK_WIDGET(self->progress), running);
}

static void focus_page(RsWindow *self) {
  GtkWidget *page = is_running(self) ? GTK_WIDGET(self->progress) : get_page(self, self->page);
  if (gtk_widget_grab_focus(page))
    return;
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
}

/* A GtkStack would leave the other pages in view of screen readers. */
static void show_page(RsWindow *self, Page page) {
  if (page != self->page && self->pages[self->page])
    gtk_widget_hide(self->pages[self->page]);
  self->page = page;
  gtk_widget_show(get_page(self, page));
  update_frame(self);
  focus_page(self);
}

/* The job */

static void drop_check(RsWindow *self) {
  if (!self->check)
    return;
  g_signal_handlers_disconnect_by_data(self->check, self);
  rs_check_cancel(self->check);
  if (self->pages[RESULTS])
    rs_results_page_set_result(get_page(self, RESULTS), NULL, NULL);
  if (self->pages[TABLE])
    rs_table_page_set_result(get_page(self, TABLE), NULL);
  g_clear_object(&self->check);
}

static void show_failure(RsWindow *self, const char *title, const GError *error) {
  put_page(self, FAILURE, rs_error_page_new(title, error));
  drop_check(self);
  show_page(self, FAILURE);
}

/* Other keys need another sort, and may not need the answer to a question. */
static void on_keys_changed(RsWindow *self) {
  drop_check(self);
  rs_document_set_table(self->document, TRUE);
  update_frame(self);
}

static void show_table(RsWindow *self) {
  if (!self->pages[TABLE]) {
    put_page(self, TABLE, g_object_new(RS_TYPE_TABLE_PAGE, NULL));
    g_signal_connect_swapped(self->pages[TABLE], "changed", G_CALLBACK(on_keys_changed), self);
  }
  rs_table_page_show(get_page(self, TABLE), self->document);
  if (self->page == TABLE)
    update_frame(self);
  else
    show_page(self, TABLE);
}

static void show_preview(RsWindow *self) {
  drop_check(self);
  if (rs_document_is_table(self->document)) {
    show_table(self);
    return;
  }
  rs_preview_page_show(get_page(self, PREVIEW), self->document);
  show_page(self, PREVIEW);
}

static void follow_check(RsWindow *self) {
  RsResult *result = rs_check_get_result(self->check);
  RsProgress *progress = rs_check_get_progress(self->check);
  rs_progress_panel_show(self->progress, progress, result != NULL);
  if (result && rs_results_page_get_result(get_page(self, RESULTS)) != result) {
    rs_results_page_set_result(get_page(self, RESULTS), result, progress);
    show_page(self, RESULTS);
  }
}

static void on_check_finished(RsWindow *self, const GError *error) {
  if (rs_check_get_ordered(self->check)) {
    rs_table_page_set_result(get_page(self, TABLE), rs_check_get_ordered(self->check));
    show_page(self, TABLE);
  } else if (!error) {
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    gboolean exploring = focus && gtk_widget_is_ancestor(focus, get_page(self, RESULTS));
    follow_check(self);
    update_frame(self);
    if (!exploring)
      focus_page(self);
  } else if (rs_error_get_question(error)) {
    rs_document_ask(self->document, error);
  } else {
    show_failure(self,
                 error->domain == RS_SHORT_OF_SPACE ? _("The Disk Looks Too Full")
                 : rs_check_is_sort(self->check)    ? _("The File Was Not Sorted")
                                                    : _("The Check Did Not Finish"),
                 error);
  }
}

static void start_check(RsWindow *self, gboolean insist) {
  drop_check(self);
  RsTuning tuning = rs_settings_get_tuning(rs_settings_get_default());
  if (rs_document_is_table(self->document)) {
    RsOrderOptions options = rs_table_page_get_options(get_page(self, TABLE));
    self->check = rs_check_start_sort(&options, insist);
  } else {
    self->check = rs_check_start(rs_document_get_glance(self->document)->inputs, &tuning, insist);
  }
  rs_progress_panel_set_heading(
      self->progress, rs_check_is_sort(self->check) ? _("Sorting") : _("Looking for Conflicts"));
  rs_manners_attend(GTK_WINDOW(self), self->check);
  g_signal_connect_swapped(self->check, "tick", G_CALLBACK(follow_check), self);
  g_signal_connect_swapped(self->check, "finished", G_CALLBACK(on_check_finished), self);
  rs_progress_panel_show(self->progress, rs_check_get_progress(self->check), FALSE);
  show_page(self, WORKING);
}

/* The document */

static void remember_files(const RsInputs *inputs) {
  for (guint i = inputs->n_files; i > 0; i--)
    if (!rs_is_sample(inputs->files[i - 1].file))
      rs_settings_add_recent(rs_settings_get_default(), inputs->files[i - 1].file);
}

static void on_document_changed(RsWindow *self) {
  gboolean blocked = rs_document_get_obstacle(self->document) != NULL;
  if (self->page == OPENING)
    remember_files(rs_document_get_glance(self->document)->inputs);
  if (self->page == PREVIEW && !blocked &&
      g_action_group_get_action_enabled(G_ACTION_GROUP(self), "check")) {
    rs_preview_page_show(get_page(self, PREVIEW), self->document);
    update_frame(self);
  } else if (!self->check || blocked || self->page == TABLE) {
    show_preview(self);
  }
}

static void on_document_failed(RsWindow *self, const GError *error) {
  if (!is_running(self))
    show_failure(self, _("The File Cannot Be Read"), error);
}

static void on_document_ready(RsWindow *self) {
  start_check(self, FALSE);
}

static void on_document_outdated(RsWindow *self) {
  if (self->check)
    update_frame(self);
  else
    rs_document_catch_up(self->document);
}

static void drop_document(RsWindow *self) {
  drop_check(self);
  if (self->document)
    g_signal_handlers_disconnect_by_data(self->document, self);
  g_clear_object(&self->document);
}

void rs_window_open(RsWindow *self, GFile *const *files, guint n_files) {
  if (n_files == 0)
    return;
  drop_document(self);
  self->document = rs_document_new(files, n_files);
  g_object_connect(self->document, "swapped-signal::changed", on_document_changed, self,
                   "swapped-signal::failed", on_document_failed, self, "swapped-signal::ready",
                   on_document_ready, self, "swapped-signal::outdated", on_document_outdated, self,
                   NULL);
  put_page(self, OPENING, rs_opening_page_new());
  show_page(self, OPENING);
}

gboolean rs_window_is_empty(RsWindow *self) {
  return self->document == NULL;
}

/* Actions */

static void choose_files(GSimpleAction *action, GVariant *unused, gpointer self) {
  rs_opening_choose(self);
}

static void open_uri(GSimpleAction *action, GVariant *uri, gpointer self) {
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
  rs_window_open(self, &file, 1);
}

static void open_sample(GSimpleAction *action, GVariant *unused, gpointer self) {
  g_autoptr(GFile) file = rs_sample_get_file();
  rs_window_open(self, &file, 1);
}

static void go_back(GSimpleAction *action, GVariant *unused, gpointer window) {
  RsWindow *self = window;
  gboolean previewing = self->page == PREVIEW || (self->page == TABLE && !self->check);
  if (!previewing && rs_document_get_glance(self->document)) {
    show_preview(self);
    rs_document_catch_up(self->document);
  } else {
    drop_document(self);
    show_page(self, START);
  }
}

static void request_check(GSimpleAction *action, GVariant *unused, gpointer self) {
  rs_document_request_check(RS_WINDOW(self)->document);
}

static void switch_task(GSimpleAction *action, GVariant *unused, gpointer window) {
  RsWindow *self = window;
  rs_document_set_table(self->document, !rs_document_is_table(self->document));
  show_preview(self);
}

static void insist(GSimpleAction *action, GVariant *unused, gpointer self) {
  start_check(self, TRUE);
}

static void edit_rules(GSimpleAction *action, GVariant *unused, gpointer window) {
  RsWindow *self = window;
  RsRulesDialog *dialog = rs_rules_dialog_new(window, self->document);
  if (self->page == RESULTS)
    g_signal_connect_object(dialog, "applied", G_CALLBACK(rs_document_request_check),
                            self->document, G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void export(GSimpleAction *action, GVariant *unused, gpointer self) {
  RsOrdered *ordered = rs_check_get_ordered(RS_WINDOW(self)->check);
  if (ordered)
    rs_export_dialog_present_table(self, ordered);
  else
    rs_results_page_export(get_page(self, RESULTS));
}

static const GActionEntry actions[] = {
    {"open", choose_files},
    {"open-uri", open_uri, "s"},
    {"open-sample", open_sample},
    {"back", go_back},
    {"cancel", go_back},
    {"check", request_check},
    {"check-again", request_check},
    {"as-table", switch_task},
    {"as-bookings", switch_task},
    {"insist", insist},
    {"rules", edit_rules},
    {"export", export},
};

/* Closing */

static void stop_and_close(RsWindow *self) {
  drop_check(self);
  gtk_window_close(GTK_WINDOW(self));
}

static gboolean close_request(GtkWindow *window) {
  RsWindow *self = RS_WINDOW(window);
  if (is_running(self)) {
    rs_manners_ask_before_closing(window, self->check, G_CALLBACK(stop_and_close));
    return GDK_EVENT_STOP;
  }
  rs_manners_remember_size(window);
  return GTK_WINDOW_CLASS(rs_window_parent_class)->close_request(window);
}

static void dispose(GObject *object) {
  drop_document(RS_WINDOW(object));
  G_OBJECT_CLASS(rs_window_parent_class)->dispose(object);
}

static void rs_window_class_init(RsWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  g_type_ensure(RS_TYPE_HEADER);
  g_type_ensure(RS_TYPE_PROGRESS_PANEL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.cancel", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCE_PATH "/window/window.ui");
  gtk_widget_class_bind_template_child(widget_class, RsWindow, header);
  gtk_widget_class_bind_template_child(widget_class, RsWindow, outdated_notice);
  gtk_widget_class_bind_template_child(widget_class, RsWindow, body);
  gtk_widget_class_bind_template_child(widget_class, RsWindow, progress);
}

static void rs_window_init(RsWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  rs_opening_accept_drops(self, self->body);
}

RsWindow *rs_window_new(GtkApplication *application, GFile *const *files, guint n_files) {
  RsWindow *self = g_object_new(RS_TYPE_WINDOW, "application", application, NULL);
  rs_manners_restore_size(GTK_WINDOW(self));
  if (n_files > 0)
    rs_window_open(self, files, n_files);
  else
    show_page(self, START);
  return self;
}
