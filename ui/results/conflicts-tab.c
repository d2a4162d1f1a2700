#include "results/conflicts-tab.h"

#include "base/words.h"
#include "lists/copying.h"
#include "resolve/next-open.h"
#include "results/conflict-row.h"
#include "results/filter-bar.h"
#include "results/timeline-pane.h"
#include "table/values/days.h"
#include "timetable/locate.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsConflictsTab {
  RsTab parent_instance;

  RsFilterBar *filter_bar;
  GtkStack *stack;
  RsLazyList *list;
  GtkLabel *count_label, *room_label;
  GtkSpinner *spinner;
  RsTimelinePane *pane;

  RsSelection *selection;
  RsFetch filling, copying, seeking;

  /* The conflict that was chosen last, in terms that hold for another result too. */
  char *place_key;
  gint64 place_time;
  gboolean must_return;
  /* Not before the selection is filled: a list that takes the focus chooses its first row. */
  gboolean must_focus;
};

G_DEFINE_FINAL_TYPE(RsConflictsTab, rs_conflicts_tab, RS_TYPE_TAB)

static char *describe_count(guint64 count, guint64 cursor) {
  if (cursor == RS_NONE)
    return rs_count_conflicts(count);
  g_autofree char *nth = rs_words_count(cursor + 1);
  g_autofree char *all = rs_words_count(count);
  return g_strdup_printf(_("Conflict %1$s of %2$s"), nth, all);
}

static const char *name_empty_page(RsConflictsTab *self) {
  RsCounts counts = rs_result_get_counts(rs_selection_get_result(self->selection));
  if (counts.groups > 0)
    return "no-match";
  return counts.problems > 0 ? "none-among-checked" : "none";
}

static void show_count(RsConflictsTab *self) {
  guint64 count = rs_selection_count_groups(self->selection);
  guint64 cursor = rs_lazy_list_get_cursor(self->list);
  gboolean busy = !rs_tab_get_complete_shelf(self) || rs_fetch_is_busy(&self->filling);
  rs_lazy_list_set_count(self->list, count);
  g_autofree char *text = describe_count(count, cursor);
  gtk_label_set_text(self->count_label, busy && count == 0 ? _("Searching…") : text);
  gtk_spinner_set_spinning(self->spinner, rs_fetch_is_busy(&self->filling));
  gtk_stack_set_visible_child_name(self->stack, busy || count ? "list" : name_empty_page(self));
  gtk_widget_set_visible(GTK_WIDGET(self->filter_bar),
                         busy || count || g_str_equal(name_empty_page(self), "no-match"));

  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_action_set_enabled(widget, "conflicts.previous", cursor != RS_NONE && cursor > 0);
  gtk_widget_action_set_enabled(widget, "conflicts.next", cursor + 1 < count);
  if (count > 0 && cursor == RS_NONE && !self->must_return && rs_tab_get_complete_shelf(self))
    rs_lazy_list_choose(self->list, 0);
}

static void on_chosen(RsConflictsTab *self) {
  const RsShownGroup *shown = rs_lazy_list_get_current(self->list);
  g_free(self->place_key);
  self->place_key = g_strdup(shown->rows[0]->room_key);
  self->place_time = shown->group.start;
  self->must_return = FALSE;
  show_count(self);
  if (!rs_tab_get_complete_shelf(self))
    return;
  gtk_widget_show(GTK_WIDGET(self->pane));
  gtk_label_set_text(self->room_label, shown->rows[0]->room_name);
  rs_filter_bar_suggest_day(self->filter_bar, rs_group_first_day(&shown->group));
  rs_timeline_pane_show_group(self->pane, shown);
}

static void on_activated(RsConflictsTab *self) {
  gtk_widget_grab_focus(GTK_WIDGET(rs_timeline_pane_get_view(self->pane)));
}

typedef struct {
  RsSelection *selection;
  char *place_key; /* NULL if there is no place to return to */
  gint64 place_time;
  guint64 place;
} Filling;

static gboolean fill(gpointer request, RsViewReader *reader, RsProgress *progress, GError **error) {
  Filling *filling = request;
  if (!rs_selection_fill(filling->selection, progress, error))
    return FALSE;
  if (!filling->place_key || rs_selection_count_groups(filling->selection) == 0)
    return TRUE;
  guint64 group = rs_locate_group(reader, filling->place_key, filling->place_time);
  g_autoptr(RsSelectionReader) shown = rs_selection_reader_new(filling->selection);
  return rs_selection_find_group(shown, group, &filling->place, error);
}

static void on_filled(gpointer owner, gpointer request) {
  RsConflictsTab *self = owner;
  if (self->must_return) {
    rs_lazy_list_set_count(self->list, rs_selection_count_groups(self->selection));
    rs_lazy_list_choose(self->list, ((Filling *)request)->place);
  }
  show_count(self);
  if (self->must_focus)
    gtk_widget_grab_focus(GTK_WIDGET(self));
  self->must_focus = FALSE;
}

static void clear_filling(gpointer request) {
  Filling *filling = request;
  rs_selection_unref(filling->selection);
  g_free(filling->place_key);
}

static const RsFetchKind FILLING = {sizeof(Filling), fill, on_filled, clear_filling,
                                    .lengthy = TRUE};

static void show_found(RsTab *tab) {
  show_count(RS_CONFLICTS_TAB(tab));
}

static void start_filling(RsConflictsTab *self) {
  Filling filling = {rs_selection_ref(self->selection),
                     self->must_return ? g_strdup(self->place_key) : NULL, self->place_time};
  rs_fetch_start(&self->filling, &FILLING, self, rs_tab_get_shelf(self), &filling);
  rs_tab_watch_search(self, &self->filling);
}

static void select_again(RsConflictsTab *self) {
  RsShelf *shelf = rs_tab_get_shelf(self);
  rs_fetch_cancel(&self->seeking);
  g_clear_pointer(&self->selection, rs_selection_unref);
  self->selection =
      rs_selection_new(rs_shelf_get_result(shelf), rs_filter_bar_get_filter(self->filter_bar));
  rs_lazy_list_set_source(self->list, shelf, rs_conflict_source_kind(), self->selection);
  gtk_widget_hide(GTK_WIDGET(self->pane));
}

static void on_filter_changed(RsConflictsTab *self) {
  if (!self->selection)
    return;
  /* Taking the filter off keeps the conflict that was found with it. */
  const RsFilter *filter = rs_filter_bar_get_filter(self->filter_bar);
  self->must_return = self->place_key && !rs_filter_narrows(filter) &&
                      filter->order == rs_selection_get_filter(self->selection)->order;
  select_again(self);
  if (rs_tab_get_complete_shelf(self))
    start_filling(self);
  show_count(self);
}

static void follow(RsTab *tab, gboolean complete) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(tab);
  if (!self->selection) {
    self->must_return = self->place_key != NULL;
    select_again(self);
  }
  if (complete) {
    rs_filter_bar_set_shelf(self->filter_bar, rs_tab_get_shelf(self));
    rs_timeline_pane_set_shelf(self->pane, rs_tab_get_shelf(self));
    start_filling(self);
    if (rs_lazy_list_get_cursor(self->list) != RS_NONE && !self->must_return)
      rs_lazy_list_choose(self->list, rs_lazy_list_get_cursor(self->list));
  }
  show_count(self);
}

static void release(RsTab *tab) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(tab);
  rs_fetch_cancel(&self->filling);
  rs_fetch_cancel(&self->copying);
  rs_fetch_cancel(&self->seeking);
  rs_lazy_list_set_source(self->list, NULL, NULL, NULL);
  g_clear_pointer(&self->selection, rs_selection_unref);
  rs_filter_bar_set_shelf(self->filter_bar, NULL);
  rs_timeline_pane_set_shelf(self->pane, NULL);
}

static void forget_place(RsTab *tab) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(tab);
  g_clear_pointer(&self->place_key, g_free);
  rs_filter_bar_set_filter(self->filter_bar, &(RsFilter){0});
}

static void step(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsLazyList *list = RS_CONFLICTS_TAB(widget)->list;
  guint64 cursor = rs_lazy_list_get_cursor(list);
  rs_lazy_list_choose(list, g_str_equal(action, "conflicts.next") ? cursor + 1 : cursor - 1);
}

static void revise(RsTab *tab) {
  rs_lazy_list_reload(RS_CONFLICTS_TAB(tab)->list);
  rs_timeline_pane_revise(RS_CONFLICTS_TAB(tab)->pane);
}

static void next_open(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(widget);
  if (self->selection)
    rs_choose_next_open(&self->seeking, self->list, rs_tab_get_shelf(self), self->selection);
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(widget);
  const RsShownGroup *shown = rs_lazy_list_get_current(self->list);
  if (self->selection && g_str_equal(action, "conflicts.copy-rows"))
    rs_copy_selected(&self->copying, self->list, rs_tab_get_shelf(self), rs_conflict_source_kind(),
                     self->selection);
  else if (shown)
    rs_copy_group_as_text(&self->copying, self->list, rs_tab_get_shelf(self), shown->index);
}

static void show_all(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsFilterBar *bar = RS_CONFLICTS_TAB(widget)->filter_bar;
  rs_filter_bar_set_filter(bar, &(RsFilter){.order = rs_filter_bar_get_filter(bar)->order});
  RS_CONFLICTS_TAB(widget)->must_focus = TRUE;
}

static void search(GtkWidget *widget, const char *action, GVariant *parameter) {
  rs_filter_bar_focus_search(RS_CONFLICTS_TAB(widget)->filter_bar);
}

static gboolean grab_focus(GtkWidget *widget) {
  GtkWidget *list = GTK_WIDGET(RS_CONFLICTS_TAB(widget)->list);
  return g_str_equal(gtk_stack_get_visible_child_name(RS_CONFLICTS_TAB(widget)->stack), "list") &&
         gtk_widget_grab_focus(list);
}

static void finalize(GObject *object) {
  g_free(RS_CONFLICTS_TAB(object)->place_key);
  G_OBJECT_CLASS(rs_conflicts_tab_parent_class)->finalize(object);
}

static void rs_conflicts_tab_class_init(RsConflictsTabClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = finalize;
  widget_class->grab_focus = grab_focus;
  RS_TAB_CLASS(class)->release = release;
  RS_TAB_CLASS(class)->follow = follow;
  RS_TAB_CLASS(class)->show_found = show_found;
  RS_TAB_CLASS(class)->forget_place = forget_place;
  RS_TAB_CLASS(class)->revise = revise;
  gtk_widget_class_install_action(widget_class, "conflicts.next-open", NULL, next_open);
  gtk_widget_class_install_action(widget_class, "conflicts.next", NULL, step);
  gtk_widget_class_install_action(widget_class, "conflicts.previous", NULL, step);
  gtk_widget_class_install_action(widget_class, "conflicts.copy-rows", NULL, copy);
  gtk_widget_class_install_action(widget_class, "conflicts.copy-text", NULL, copy);
  gtk_widget_class_install_action(widget_class, "conflicts.show-all", NULL, show_all);
  gtk_widget_class_install_action(widget_class, "conflicts.search", NULL, search);

  g_type_ensure(RS_TYPE_FILTER_BAR);
  g_type_ensure(RS_TYPE_LAZY_LIST);
  g_type_ensure(RS_TYPE_TIMELINE_PANE);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("conflicts-tab"));
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, filter_bar);
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, stack);
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, list);
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, count_label);
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, room_label);
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, spinner);
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, pane);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_filter_changed);
}

static void rs_conflicts_tab_init(RsConflictsTab *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_lazy_list_set_factory(self->list, rs_conflict_row_factory(), NULL);
}

void rs_conflicts_tab_set_filter(RsConflictsTab *self, const RsFilter *filter) {
  rs_filter_bar_set_filter(self->filter_bar, filter);
}

RsSelection *rs_conflicts_tab_get_selection(RsConflictsTab *self) {
  return self->selection;
}
