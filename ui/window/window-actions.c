/* What the window's buttons and keys do. */
#include "export/export-dialog.h"
#include "model/sample.h"
#include "model/settings.h"
#include "results/results-page.h"
#include "rules/rules-dialog.h"
#include "rules/term-dialog.h"
#include "window/opening.h"
#include "window/window-private.h"

static void choose_files(GSimpleAction *action, GVariant *unused, gpointer self) {
  rs_opening_choose(self);
}

static void open_recent(GSimpleAction *action, GVariant *entry, gpointer self) {
  g_autoptr(GPtrArray) files = rs_recent_list_files(g_variant_get_string(entry, NULL));
  rs_window_open(self, (GFile **)files->pdata, files->len);
}

static void open_sample(GSimpleAction *action, GVariant *name, gpointer self) {
  g_autoptr(GPtrArray) files = rs_sample_list_files(g_variant_get_string(name, NULL));
  rs_window_open(self, (GFile **)files->pdata, files->len);
}

static void go_back(GSimpleAction *action, GVariant *unused, gpointer window) {
  RsWindow *self = window;
  gboolean previewing = self->page == PREVIEW || (self->page == TABLE && !self->check);
  if (!previewing && rs_document_get_preview(self->document)) {
    rs_window_show_preview(self);
    rs_document_catch_up(self->document);
  } else {
    rs_window_drop_document(self);
    rs_window_show_page(self, START);
  }
}

static void request_check(GSimpleAction *action, GVariant *unused, gpointer self) {
  rs_document_request_check(RS_WINDOW(self)->document);
}

static void switch_task(GSimpleAction *action, GVariant *unused, gpointer window) {
  RsWindow *self = window;
  rs_document_set_table(self->document, !rs_document_is_table(self->document));
  rs_window_show_preview(self);
}

static void insist(GSimpleAction *action, GVariant *unused, gpointer self) {
  rs_window_start_check(self, TRUE);
}

static void present_rules(RsWindow *self, gpointer dialog) {
  if (self->page == RESULTS)
    g_signal_connect_object(dialog, "applied", G_CALLBACK(rs_document_request_check),
                            self->document, G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void edit_rules(GSimpleAction *action, GVariant *unused, gpointer self) {
  present_rules(self, rs_rules_dialog_new(self, RS_WINDOW(self)->document));
}

static void edit_term(GSimpleAction *action, GVariant *unused, gpointer self) {
  present_rules(self, rs_term_dialog_new(self, RS_WINDOW(self)->document));
}

static void set_open_hours(GSimpleAction *action, GVariant *hours, gpointer window) {
  RsWindow *self = window;
  rs_document_set_option(self->document, RS_EVERY_FILE, "open", g_variant_get_string(hours, NULL));
  rs_document_request_check(self->document);
}

static void export(GSimpleAction *action, GVariant *unused, gpointer self) {
  RsOrdered *ordered = rs_running_job_get_ordered(RS_WINDOW(self)->check);
  if (ordered)
    rs_export_dialog_present_table(self, ordered);
  else
    rs_results_page_export(RS_RESULTS_PAGE(RS_WINDOW(self)->pages[RESULTS]));
}

static const GActionEntry actions[] = {
    {"open", choose_files},
    {"open-recent", open_recent, "s"},
    {"open-sample", open_sample, "s"},
    {"back", go_back},
    {"cancel", go_back},
    {"check", request_check},
    {"check-again", request_check},
    {"as-table", switch_task},
    {"as-bookings", switch_task},
    {"insist", insist},
    {"rules", edit_rules},
    {"term", edit_term},
    {"open-hours", set_open_hours, "s"},
    {"export", export},
};

void rs_window_add_actions(RsWindow *self) {
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
