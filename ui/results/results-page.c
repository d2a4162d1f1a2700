#include "results/results-page.h"

#include "check/summary.h"
#include "export/export-dialog.h"
#include "resolve/decider.h"
#include "resolve/decision-bar.h"
#include "results/conflicts-tab.h"
#include "results/free-room-dialog.h"
#include "results/misfit-panel.h"
#include "results/overview-tab.h"
#include "results/planner-tab.h"
#include "results/rooms-tab.h"
#include "results/rows-tab.h"
#include "results/summary-bar.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

/* Drawing takes a core away from the job. */
#define REFRESH_US (400 * G_TIME_SPAN_MILLISECOND)

#define MAX_TITLE_CHARS 14

typedef enum { CONFLICTS, PLANNER, OVERVIEW, BOOKINGS, UNCHECKED, ROOMS, N_TABS } TabId;

static const char *const TAB_NAMES[N_TABS] = {"conflicts", "planner",   "overview",
                                              "bookings",  "unchecked", "rooms"};

struct _RsResultsPage {
  AdwBin parent_instance;

  GtkWidget *switcher;
  RsDecider *decider;
  RsDecisionBar *decision_bar;
  RsSummaryBar *summary;
  AdwViewStack *stack;
  GtkWidget *below_conflicts, *around_decisions;
  RsMisfitPanel *misfits;
  RsTab *tabs[N_TABS]; /* each is built when it is first shown */

  RsDocument *document;
  RsBrowser *browser;
  RsProgress *progress;
  char *files; /* the paths that the user's place belongs to */
  gulong switch_handler;
  gboolean complete;
  gint64 next_refresh;
};

G_DEFINE_FINAL_TYPE(RsResultsPage, rs_results_page, ADW_TYPE_BIN)

static gpointer get_tab(RsResultsPage *self, TabId id);

static AdwBin *get_bin(RsResultsPage *self, TabId id) {
  return ADW_BIN(adw_view_stack_get_child_by_name(self->stack, TAB_NAMES[id]));
}

static TabId get_shown(RsResultsPage *self) {
  const char *name = adw_view_stack_get_visible_child_name(self->stack);
  for (TabId id = 0; id < N_TABS; id++)
    if (g_strcmp0(TAB_NAMES[id], name) == 0)
      return id;
  return CONFLICTS;
}

static void show_tab(RsResultsPage *self, TabId id) {
  adw_view_stack_set_visible_child_name(self->stack, TAB_NAMES[id]);
  if (!gtk_widget_grab_focus(get_tab(self, id)))
    gtk_widget_child_focus(get_tab(self, id), GTK_DIR_TAB_FORWARD);
}

static void on_overview_picked(RsResultsPage *self, RsOverviewTab *overview) {
  rs_conflicts_tab_set_filter(get_tab(self, CONFLICTS), rs_overview_tab_get_filter(overview));
  show_tab(self, CONFLICTS);
}

static void on_booking_activated(RsResultsPage *self, RsRowsTab *bookings) {
  rs_planner_tab_show_booking(get_tab(self, PLANNER), rs_rows_tab_get_row(bookings));
  show_tab(self, PLANNER);
}

static void on_misfit_activated(RsResultsPage *self) {
  rs_planner_tab_show_booking(get_tab(self, PLANNER), rs_misfit_panel_get_row(self->misfits));
  show_tab(self, PLANNER);
}

static gpointer create_tab(RsResultsPage *self, TabId id) {
  if (id == ROOMS) {
    RsRoomsTab *rooms = g_object_new(RS_TYPE_ROOMS_TAB, NULL);
    rs_rooms_tab_set_document(rooms, self->document);
    return rooms;
  }
  if (id == CONFLICTS || id == PLANNER)
    return g_object_new(id == CONFLICTS ? RS_TYPE_CONFLICTS_TAB : RS_TYPE_PLANNER_TAB, NULL);
  if (id == OVERVIEW)
    return g_object_connect(g_object_new(RS_TYPE_OVERVIEW_TAB, NULL), "swapped-signal::picked",
                            on_overview_picked, self, NULL);
  return g_object_connect(g_object_new(RS_TYPE_ROWS_TAB, "unchecked", id == UNCHECKED, NULL),
                          "swapped-signal::activated", on_booking_activated, self, NULL);
}

static gpointer get_tab(RsResultsPage *self, TabId id) {
  if (self->tabs[id])
    return self->tabs[id];
  RsTab *tab = self->tabs[id] = create_tab(self, id);
  adw_bin_set_child(get_bin(self, id), GTK_WIDGET(tab));
  rs_tab_set_browser(tab, self->browser);
  if (self->browser)
    rs_tab_follow(tab, self->complete);
  return tab;
}

static void on_decided(RsResultsPage *self) {
  rs_summary_bar_show(self->summary, rs_browser_get_timetable(self->browser), self->progress);
  rs_decision_bar_follow(self->decision_bar);
  rs_misfit_panel_follow(self->misfits, self->complete ? self->browser : NULL);
  for (TabId id = 0; id < N_TABS; id++)
    if (self->tabs[id])
      rs_tab_revise(self->tabs[id]);
}

static void on_sought(RsResultsPage *self) {
  rs_planner_tab_show_booking(get_tab(self, PLANNER), rs_decider_get_sought(self->decider));
  show_tab(self, PLANNER);
}

static void refresh(RsResultsPage *self, gboolean complete) {
  RsResult *result = rs_browser_get_result(self->browser);
  rs_decider_set_browser(self->decider, complete ? self->browser : NULL);
  rs_decision_bar_follow(self->decision_bar);
  rs_misfit_panel_follow(self->misfits, complete ? self->browser : NULL);
  if (complete)
    rs_summary_bar_show(self->summary, rs_browser_get_timetable(self->browser), self->progress);
  else
    rs_summary_bar_show_so_far(self->summary, result);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "results.find-free-room",
                                complete && rs_result_get_counts(result).rooms > 0);
  g_autofree char *kind =
      rs_plain_line(rs_summary_name_kind(result, RS_KIND_ROOMS), MAX_TITLE_CHARS);
  adw_view_stack_page_set_title(
      adw_view_stack_get_page(self->stack, GTK_WIDGET(get_bin(self, ROOMS))), kind);
  guint64 problems = rs_result_get_counts(result).problems;
  AdwViewStackPage *page =
      adw_view_stack_get_page(self->stack, GTK_WIDGET(get_bin(self, UNCHECKED)));
  adw_view_stack_page_set_badge_number(page, (guint)MIN(problems, G_MAXUINT));
  adw_view_stack_page_set_needs_attention(page, problems > 0);

  for (TabId id = 0; id < N_TABS; id++)
    if (self->tabs[id])
      rs_tab_follow(self->tabs[id], complete);
  self->next_refresh = g_get_monotonic_time() + REFRESH_US;
}

void rs_results_page_follow(RsResultsPage *self) {
  if (self->complete)
    return;
  self->complete = rs_result_is_complete(rs_browser_get_result(self->browser));
  if (self->complete || g_get_monotonic_time() >= self->next_refresh)
    refresh(self, self->complete);
}

static char *list_files(const RsResult *result) {
  GPtrArray *sources = rs_result_get_sources(result);
  GString *files = g_string_new(NULL);
  for (guint i = 0; i < sources->len; i++)
    g_string_append_printf(files, "%s\n",
                           rs_table_get_path(rs_source_get_table(sources->pdata[i])));
  return g_string_free(files, FALSE);
}

static void release(RsResultsPage *self) {
  if (!self->browser)
    return;
  self->complete = FALSE;
  for (TabId id = 0; id < N_TABS; id++)
    if (self->tabs[id])
      rs_tab_set_browser(self->tabs[id], NULL);
  rs_misfit_panel_follow(self->misfits, NULL);
  rs_decider_set_browser(self->decider, NULL);
  g_clear_pointer(&self->progress, rs_progress_unref);
  rs_browser_set(&self->browser, NULL);
}

void rs_results_page_set_document(RsResultsPage *self, RsDocument *document) {
  g_set_weak_pointer(&self->document, document);
  if (self->tabs[ROOMS])
    rs_rooms_tab_set_document(RS_ROOMS_TAB(self->tabs[ROOMS]), document);
}

/* Returns whether the result is out of date, and so about to be replaced. */
static gboolean check_room_edits(RsResultsPage *self) {
  return self->tabs[ROOMS] && rs_rooms_tab_check_edits(RS_ROOMS_TAB(self->tabs[ROOMS]));
}

void rs_results_page_set_result(RsResultsPage *self, RsResult *result, RsProgress *progress) {
  g_autoptr(RsBrowser) browser = result ? rs_browser_new(result) : NULL;
  release(self);
  if (!result)
    return;
  rs_browser_set(&self->browser, browser);
  self->progress = progress ? rs_progress_ref(progress) : NULL;

  g_autofree char *old_files = self->files;
  self->files = list_files(result);
  gboolean same_files = g_strcmp0(old_files, self->files) == 0;
  if (!same_files)
    adw_view_stack_set_visible_child_name(self->stack, TAB_NAMES[CONFLICTS]);
  for (TabId id = 0; id < N_TABS; id++) {
    if (self->tabs[id] && !same_files)
      rs_tab_forget_place(self->tabs[id]);
    if (self->tabs[id])
      rs_tab_set_browser(self->tabs[id], browser);
  }
  self->next_refresh = 0;
  rs_results_page_follow(self);
}

RsResult *rs_results_page_get_result(RsResultsPage *self) {
  return self->browser ? rs_browser_get_result(self->browser) : NULL;
}

GtkWidget *rs_results_page_get_switcher(RsResultsPage *self) {
  return self->switcher;
}

void rs_results_page_export(RsResultsPage *self) {
  if (check_room_edits(self)) {
    rs_tell_user(self->stack, _("The rooms have changed, so the bookings are checked again first"));
    return;
  }
  RsSelection *selection = rs_conflicts_tab_get_selection(get_tab(self, CONFLICTS));
  gboolean knows_decisions =
      rs_decider_get_review(self->decider) || rs_decider_get_failure(self->decider);
  if (!selection || !rs_selection_is_complete(selection) || !knows_decisions ||
      rs_selection_get_timetable(selection) != rs_browser_get_timetable(self->browser)) {
    rs_tell_user(self->stack, _("Wait until the search is finished, then export"));
    return;
  }
  rs_export_dialog_present(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), selection);
}

static void find_free_room(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsResultsPage *self = RS_RESULTS_PAGE(widget);
  if (rs_decider_get_review(self->decider))
    rs_free_room_dialog_present(self->decider);
  else
    rs_tell_user(self->stack, _("Your saved decisions have not been read yet"));
}

static void show_named(GtkWidget *widget, const char *action, GVariant *name) {
  for (TabId id = 0; id < N_TABS; id++)
    if (g_str_equal(TAB_NAMES[id], g_variant_get_string(name, NULL)))
      show_tab(RS_RESULTS_PAGE(widget), id);
}

static void on_switched(RsResultsPage *self) {
  get_tab(self, get_shown(self));
  gtk_widget_set_visible(self->below_conflicts, get_shown(self) == CONFLICTS);
  gtk_widget_set_visible(self->around_decisions, get_shown(self) != ROOMS);
  if (get_shown(self) != ROOMS)
    check_room_edits(self);
}

static gboolean grab_focus(GtkWidget *widget) {
  RsResultsPage *self = RS_RESULTS_PAGE(widget);
  return gtk_widget_grab_focus(get_tab(self, get_shown(self)));
}

static void dispose(GObject *object) {
  RsResultsPage *self = RS_RESULTS_PAGE(object);
  release(self);
  g_clear_signal_handler(&self->switch_handler, self->stack);
  g_clear_pointer(&self->files, g_free);
  g_clear_weak_pointer(&self->document);
  G_OBJECT_CLASS(rs_results_page_parent_class)->dispose(object);
}

static void rs_results_page_class_init(RsResultsPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  widget_class->grab_focus = grab_focus;
  gtk_widget_class_install_action(widget_class, "results.show", "s", show_named);
  gtk_widget_class_install_action(widget_class, "results.find-free-room", NULL, find_free_room);

  g_type_ensure(RS_TYPE_DECISION_BAR);
  g_type_ensure(RS_TYPE_DECIDER);
  g_type_ensure(RS_TYPE_MISFIT_PANEL);
  g_type_ensure(RS_TYPE_SUMMARY_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("results-page"));
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, switcher);
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, summary);
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, stack);
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, decider);
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, decision_bar);
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, below_conflicts);
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, around_decisions);
  gtk_widget_class_bind_template_child(widget_class, RsResultsPage, misfits);
  gtk_widget_class_bind_template_callback(widget_class, on_misfit_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_decided);
  gtk_widget_class_bind_template_callback(widget_class, on_sought);
}

static void rs_results_page_init(RsResultsPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  get_tab(self, CONFLICTS);
  self->switch_handler =
      g_signal_connect_swapped(self->stack, "notify::visible-child", G_CALLBACK(on_switched), self);
}

RsResultsPage *rs_results_page_new(void) {
  return g_object_new(RS_TYPE_RESULTS_PAGE, NULL);
}
