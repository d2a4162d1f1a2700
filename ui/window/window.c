/* Which page the window shows, and how it follows a job. */
#include "model/settings.h"
#include "preview/preview-page.h"
#include "results/results-page.h"
#include "rules/term-dialog.h"
#include "start/start-page.h"
#include "style.h"
#include "table/table-page.h"
#include "window/desktop.h"
#include "window/error-page.h"
#include "window/opening.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(RsWindow, rs_window, ADW_TYPE_APPLICATION_WINDOW)

/* Pages */

gboolean rs_window_is_running(RsWindow *self) {
  return self->check && rs_running_job_is_running(self->check);
}

void rs_window_put_page(RsWindow *self, Page page, gpointer widget) {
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
    rs_window_put_page(self, page, build_page(page));
  return self->pages[page];
}

static void enable(RsWindow *self, const char *action, gboolean enabled) {
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), enabled);
}

void rs_window_update_frame(RsWindow *self) {
  gboolean running = rs_window_is_running(self);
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
  enable(self, "insist", self->page == FAILURE && rs_document_get_preview(self->document));
  enable(self, "cancel", running);
  enable(self, "rules", previewing || done);
  enable(self, "term", (previewing || done) && rs_term_dialog_is_of_use(self->document));
  enable(self, "export", done || sorted);

  GtkWidget *switcher =
      self->page == RESULTS ? rs_results_page_get_switcher(get_page(self, RESULTS)) : NULL;
  rs_header_show_title(self->header, self->document, switcher);
  rs_header_show_job(self->header,
                     done || sorted ? rs_running_job_get_progress(self->check) : NULL);
  gtk_widget_set_visible(self->outdated_notice, done && rs_document_is_outdated(self->document));
  if (self->progress)
    gtk_widget_set_visible(GTK_WIDGET(self->progress), running);
}

static void focus_page(RsWindow *self) {
  GtkWidget *page =
      rs_window_is_running(self) ? GTK_WIDGET(self->progress) : get_page(self, self->page);
  if (gtk_widget_grab_focus(page))
    return;
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
}

/* A GtkStack would leave the other pages in view of screen readers. */
void rs_window_show_page(RsWindow *self, Page page) {
  if (page != self->page && self->pages[self->page])
    gtk_widget_hide(self->pages[self->page]);
  self->page = page;
  gtk_widget_show(get_page(self, page));
  rs_window_update_frame(self);
  focus_page(self);
}

/* The job */

void rs_window_drop_check(RsWindow *self) {
  if (!self->check)
    return;
  g_signal_handlers_disconnect_by_data(self->check, self);
  rs_running_job_cancel(self->check);
  if (self->pages[RESULTS])
    rs_results_page_set_result(get_page(self, RESULTS), NULL, NULL);
  if (self->pages[TABLE])
    rs_table_page_set_result(get_page(self, TABLE), NULL);
  g_clear_object(&self->check);
}

void rs_window_show_failure(RsWindow *self, const char *title, const GError *error) {
  rs_window_put_page(self, FAILURE, rs_error_page_new(title, error));
  rs_window_drop_check(self);
  rs_window_show_page(self, FAILURE);
}

/* Other keys need another sort, and may not need the answer to a question. */
static void on_keys_changed(RsWindow *self) {
  rs_window_drop_check(self);
  rs_document_set_table(self->document, TRUE);
  rs_window_update_frame(self);
}

static void show_table(RsWindow *self) {
  if (!self->pages[TABLE]) {
    rs_window_put_page(self, TABLE, g_object_new(RS_TYPE_TABLE_PAGE, NULL));
    g_signal_connect_swapped(self->pages[TABLE], "changed", G_CALLBACK(on_keys_changed), self);
  }
  rs_table_page_show(get_page(self, TABLE), self->document);
  if (self->page == TABLE)
    rs_window_update_frame(self);
  else
    rs_window_show_page(self, TABLE);
}

void rs_window_show_preview(RsWindow *self) {
  rs_window_drop_check(self);
  if (rs_document_is_table(self->document)) {
    show_table(self);
    return;
  }
  rs_preview_page_show(get_page(self, PREVIEW), self->document);
  rs_window_show_page(self, PREVIEW);
}

static void follow_check(RsWindow *self) {
  RsResult *result = rs_running_job_get_result(self->check);
  RsProgress *progress = rs_running_job_get_progress(self->check);
  rs_progress_panel_show(self->progress, progress, result != NULL);
  if (rs_running_job_is_sort(self->check))
    return;
  RsResultsPage *page = get_page(self, RESULTS);
  /* Until the job ends it may still withdraw a whole result, so that one gives no verdict yet. */
  if (result && rs_window_is_running(self) && rs_result_is_complete(result))
    result = result == rs_results_page_get_result(page) ? result : NULL;
  else if (result && result == rs_results_page_get_result(page))
    rs_results_page_follow(page);
  if (result != rs_results_page_get_result(page)) {
    rs_results_page_set_result(page, result, result ? progress : NULL);
    rs_window_show_page(self, result ? RESULTS : WORKING);
  }
}

static void on_check_finished(RsWindow *self, const GError *error) {
  if (rs_running_job_get_ordered(self->check)) {
    rs_table_page_set_result(get_page(self, TABLE), rs_running_job_get_ordered(self->check));
    rs_window_show_page(self, TABLE);
  } else if (!error) {
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    gboolean exploring = focus && gtk_widget_is_ancestor(focus, get_page(self, RESULTS));
    follow_check(self);
    rs_window_update_frame(self);
    if (!exploring)
      focus_page(self);
  } else if (rs_error_get_question(error)) {
    rs_document_ask(self->document, error);
  } else {
    rs_window_show_failure(self,
                           error->domain == RS_SHORT_OF_SPACE    ? _("The Disk Looks Too Full")
                           : rs_running_job_is_sort(self->check) ? _("The File Was Not Sorted")
                                                                 : _("The Check Did Not Finish"),
                           error);
  }
}

void rs_window_start_check(RsWindow *self, gboolean insist) {
  rs_window_drop_check(self);
  RsTuning tuning = rs_settings_get_tuning(rs_settings_get_default());
  if (rs_document_is_table(self->document)) {
    RsOrderOptions options = rs_table_page_get_options(get_page(self, TABLE));
    self->check = rs_running_job_start_sort(&options, insist);
  } else {
    /* Built beside the job's threads, the page would hold the window up for twice as long. */
    rs_results_page_set_document(get_page(self, RESULTS), self->document);
    self->check =
        rs_running_job_start(rs_document_get_preview(self->document)->inputs, &tuning, insist);
  }
  if (!self->progress) {
    self->progress = g_object_new(RS_TYPE_PROGRESS_PANEL, NULL);
    gtk_box_insert_child_after(GTK_BOX(self->body), GTK_WIDGET(self->progress),
                               self->outdated_notice);
  }
  rs_progress_panel_set_heading(self->progress, rs_running_job_is_sort(self->check)
                                                    ? _("Sorting")
                                                    : _("Looking for Conflicts"));
  rs_desktop_attend(GTK_WINDOW(self), self->check);
  g_signal_connect_swapped(self->check, "tick", G_CALLBACK(follow_check), self);
  g_signal_connect_swapped(self->check, "finished", G_CALLBACK(on_check_finished), self);
  rs_progress_panel_show(self->progress, rs_running_job_get_progress(self->check), FALSE);
  rs_window_show_page(self, WORKING);
}

/* Closing */

static void stop_and_close(RsWindow *self) {
  rs_window_drop_check(self);
  gtk_window_close(GTK_WINDOW(self));
}

static gboolean close_request(GtkWindow *window) {
  RsWindow *self = RS_WINDOW(window);
  if (rs_window_is_running(self)) {
    rs_desktop_ask_before_closing(window, self->check, G_CALLBACK(stop_and_close));
    return GDK_EVENT_STOP;
  }
  rs_desktop_remember_size(window);
  return GTK_WINDOW_CLASS(rs_window_parent_class)->close_request(window);
}

static void dispose(GObject *object) {
  rs_window_drop_document(RS_WINDOW(object));
  G_OBJECT_CLASS(rs_window_parent_class)->dispose(object);
}

static void rs_window_class_init(RsWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  g_type_ensure(RS_TYPE_HEADER);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.cancel", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCE_PATH "/window/window.ui");
  gtk_widget_class_bind_template_child(widget_class, RsWindow, header);
  gtk_widget_class_bind_template_child(widget_class, RsWindow, outdated_notice);
  gtk_widget_class_bind_template_child(widget_class, RsWindow, body);
}

static void rs_window_init(RsWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_window_add_actions(self);
  rs_opening_accept_drops(self, self->body);
}

RsWindow *rs_window_new(GtkApplication *application, GFile *const *files, guint n_files) {
  RsWindow *self = g_object_new(RS_TYPE_WINDOW, "application", application, NULL);
  rs_desktop_restore_size(GTK_WINDOW(self));
  if (n_files > 0)
    rs_window_open(self, files, n_files);
  else
    rs_window_show_page(self, START);
  return self;
}
