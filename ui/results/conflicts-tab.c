#include "results/conflicts-tab.h"

#include "base/words.h"
#include "lists/copying.h"
#include "resolve/decider.h"
#include "results/conflict-row.h"
#include "results/filter-bar.h"
#include "results/meeting-strip.h"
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
  RsMeetingStrip *meetings;
  GtkWidget *solved_box, *copy_box;

  RsSelection *selection;
  RsTaskSlot filling, copying, seeking;

  /* The conflict that was chosen last, in terms that hold for another result too. */
  char *place_key;
  RsPeriod place_time;
  gboolean must_return;
  /* Once it is solved it leaves the list, but stays in the pane: this is the line that it had. */
  guint64 solved_line;
  gboolean knows_decisions;
  /* Not before the selection is filled: a list that takes the focus chooses its first row. */
  gboolean must_focus;
  gboolean must_seek; /* the next open conflict, once the list has followed a decision */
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
  const RsTimetable *timetable = rs_selection_get_timetable(self->selection);
  RsCounts counts = rs_timetable_get_counts(timetable);
  if (counts.groups > 0)
    return "no-match";
  if (counts.problems > 0)
    return "none-among-checked";
  return rs_timetable_has_decisions(timetable) ? "all-solved" : "none";
}

/* The line of the conflict after the one in the pane. */
static guint64 get_next_line(RsConflictsTab *self) {
  return self->solved_line != RS_NONE ? self->solved_line : rs_lazy_list_get_cursor(self->list) + 1;
}

static guint64 get_previous_line(RsConflictsTab *self) {
  guint64 line =
      self->solved_line != RS_NONE ? self->solved_line : rs_lazy_list_get_cursor(self->list);
  return line == RS_NONE ? RS_NONE : line - 1;
}

static void show_count(RsConflictsTab *self) {
  guint64 count = rs_selection_count_folds(self->selection);
  guint64 cursor = rs_lazy_list_get_cursor(self->list);
  gboolean busy = !rs_tab_get_complete_browser(self) || rs_task_is_busy(&self->filling);
  gboolean solved = self->solved_line != RS_NONE;
  gboolean has_list = busy || count || solved;
  rs_lazy_list_set_count(self->list, count);
  g_autofree char *text = describe_count(count, cursor);
  gtk_label_set_text(self->count_label, busy && count == 0 ? _("Searching…") : text);
  gtk_spinner_set_spinning(self->spinner, rs_task_is_busy(&self->filling));
  gtk_stack_set_visible_child_name(self->stack, has_list ? "list" : name_empty_page(self));
  gtk_widget_set_visible(GTK_WIDGET(self->filter_bar),
                         has_list || g_str_equal(name_empty_page(self), "no-match"));
  gtk_widget_set_visible(self->solved_box, solved);
  gtk_widget_set_visible(self->copy_box, !solved);

  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_action_set_enabled(widget, "conflicts.previous", get_previous_line(self) < count);
  gtk_widget_action_set_enabled(widget, "conflicts.next", get_next_line(self) < count);
  if (count > 0 && cursor == RS_NONE && !solved && !self->must_return &&
      rs_tab_get_complete_browser(self))
    rs_lazy_list_choose(self->list, 0);
}

/* `line` may be RS_NONE. */
static void show_meetings(RsConflictsTab *self, guint64 line) {
  rs_meeting_strip_show(self->meetings, rs_tab_get_browser(self), self->selection, line,
                        self->place_time.from);
}

static void show_group(RsConflictsTab *self, const RsShownGroup *shown) {
  g_free(self->place_key);
  self->place_key = g_strdup(shown->rows[0]->room_key);
  self->place_time = (RsPeriod){shown->group.start, shown->group.end};
  self->solved_line = RS_NONE;
  self->must_return = FALSE;
  show_count(self);
  if (!rs_tab_get_complete_browser(self))
    return;
  gtk_widget_show(GTK_WIDGET(self->pane));
  gtk_label_set_text(self->room_label, shown->rows[0]->room_name);
  rs_filter_bar_suggest_day(self->filter_bar, rs_group_first_day(&shown->group));
  rs_timeline_pane_show_group(self->pane, shown);
}

static void on_chosen(RsConflictsTab *self) {
  const RsShownFold *fold = rs_lazy_list_get_current(self->list);
  show_group(self, fold->first);
  show_meetings(self, fold->fold.n_groups > 1 ? rs_lazy_list_get_cursor(self->list) : RS_NONE);
}

static void on_meeting_picked(RsConflictsTab *self) {
  show_group(self, rs_meeting_strip_get_picked(self->meetings));
}

static void on_activated(RsConflictsTab *self) {
  gtk_widget_grab_focus(GTK_WIDGET(rs_timeline_pane_get_view(self->pane)));
}

typedef struct {
  RsSelection *selection;
  char *place_key; /* NULL if there is no place to return to */
  RsPeriod place_time;
  guint64 chosen; /* the booking in the pane, or RS_NONE */

  guint64 line;
  enum { PLACE_SOLVED, PLACE_LEFT, PLACE_MOVED } outcome;
} Filling;

/* The conflict that is at the place or, failing that, the one that the booking has gone into. */
static guint64 find_place(Filling *filling, RsViewReader *reader) {
  guint64 index = rs_locate_group(reader, filling->place_key, filling->place_time.from);
  if (index < rs_view_get_counts(reader).groups) {
    RsGroup group = rs_view_group(reader, index);
    if (group.start < filling->place_time.to &&
        group.room == rs_locate_exact_room(reader, filling->place_key, group.room)) {
      filling->outcome = PLACE_LEFT;
      return index;
    }
  }
  if (filling->chosen == RS_NONE)
    return index;
  RsBooking booking = rs_view_booking(reader, filling->chosen);
  g_autoptr(RsShownRow) row = rs_shown_booking(reader, filling->chosen, &booking, NULL);
  filling->outcome = row->group == RS_NONE ? PLACE_SOLVED : PLACE_MOVED;
  return row->group == RS_NONE ? index : row->group;
}

static gboolean fill(gpointer request, RsViewReader *reader, RsProgress *progress, GError **error) {
  Filling *filling = request;
  if (!rs_selection_fill(filling->selection, progress, error))
    return FALSE;
  if (!filling->place_key)
    return TRUE;
  rs_view_reader_set_timetable(reader, rs_selection_get_timetable(filling->selection));
  guint64 index = find_place(filling, reader);
  RsGroup group =
      index < rs_view_get_counts(reader).groups ? rs_view_group(reader, index) : (RsGroup){0};
  g_autoptr(RsSelectionReader) shown = rs_selection_reader_new(filling->selection);
  gboolean is_shown = FALSE;
  if (!rs_selection_find_fold(shown, index, &group, &filling->line, &is_shown, error))
    return FALSE;
  /* The filter no longer shows it. */
  if (filling->outcome == PLACE_LEFT && !is_shown)
    filling->outcome = PLACE_MOVED;
  return TRUE;
}

/* The list has followed a decision. The pane stays on the booking, to show what became of it. */
static void replace_selection(RsConflictsTab *self, const Filling *filling) {
  g_autoptr(RsSelection) old = self->selection;
  self->selection = rs_selection_ref(filling->selection);
  guint64 count = rs_selection_count_folds(self->selection);
  guint64 line = get_previous_line(self) + 1;
  gboolean stays = filling->place_key && !self->must_return;
  gboolean solved = stays && filling->outcome == PLACE_SOLVED;
  self->solved_line = solved ? MIN(line, count) : RS_NONE;
  rs_lazy_list_replace_source(self->list, self->selection, count,
                              stays && !solved ? filling->line : RS_NONE);
  show_meetings(self, stays && !solved && filling->line < count ? filling->line : RS_NONE);
  if (stays && filling->outcome == PLACE_MOVED)
    rs_lazy_list_choose(self->list, filling->line);
}

static void on_filled(gpointer owner, gpointer request) {
  RsConflictsTab *self = owner;
  const Filling *filling = request;
  if (rs_task_is_busy(&self->filling))
    return;
  if (filling->selection != self->selection)
    replace_selection(self, filling);
  if (self->must_return) {
    rs_lazy_list_set_count(self->list, rs_selection_count_folds(self->selection));
    rs_lazy_list_choose(self->list, filling->line);
  }
  show_count(self);
  if (self->must_focus)
    gtk_widget_grab_focus(GTK_WIDGET(self));
  self->must_focus = FALSE;
  if (self->must_seek)
    gtk_widget_activate_action(GTK_WIDGET(self), "conflicts.next-open", NULL);
}

static void clear_filling(gpointer request) {
  Filling *filling = request;
  rs_selection_unref(filling->selection);
  g_free(filling->place_key);
}

static const RsTaskKind FILLING = {sizeof(Filling), fill, on_filled, clear_filling,
                                   .lengthy = TRUE};

static void show_found(RsTab *tab) {
  show_count(RS_CONFLICTS_TAB(tab));
}

static RsSelection *select_anew(RsConflictsTab *self) {
  return rs_selection_new(rs_browser_get_timetable(rs_tab_get_browser(self)),
                          rs_filter_bar_get_filter(self->filter_bar));
}

/* A `selection` that is not the list's takes its place once it is filled. */
static void start_filling(RsConflictsTab *self, RsSelection *selection) {
  gboolean has_place = self->must_return || (selection != self->selection &&
                                             gtk_widget_get_visible(GTK_WIDGET(self->pane)));
  Filling filling = {
      rs_selection_ref(selection), has_place ? g_strdup(self->place_key) : NULL, self->place_time,
      self->must_return ? RS_NONE
                        : rs_timeline_view_get_chosen(rs_timeline_pane_get_view(self->pane))};
  rs_task_start(&self->filling, &FILLING, self, rs_tab_get_browser(self), &filling);
  rs_tab_watch_search(self, &self->filling);
}

static void select_again(RsConflictsTab *self) {
  RsBrowser *browser = rs_tab_get_browser(self);
  rs_task_cancel(&self->seeking);
  g_clear_pointer(&self->selection, rs_selection_unref);
  self->selection = select_anew(self);
  self->solved_line = RS_NONE;
  rs_lazy_list_set_source(self->list, browser, rs_conflict_source_kind(), self->selection);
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
  if (rs_tab_get_complete_browser(self))
    start_filling(self, self->selection);
  show_count(self);
}

static void follow(RsTab *tab, gboolean complete) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(tab);
  RsCounts counts = rs_timetable_get_counts(rs_browser_get_timetable(rs_tab_get_browser(self)));
  /* While the check ran, the list had a line for each meeting. */
  if (!self->selection ||
      (complete && counts.distinct < counts.groups && !rs_selection_is_folded(self->selection))) {
    self->must_return = self->place_key != NULL;
    select_again(self);
  }
  if (complete) {
    rs_filter_bar_set_browser(self->filter_bar, rs_tab_get_browser(self));
    rs_timeline_pane_set_browser(self->pane, rs_tab_get_browser(self));
    start_filling(self, self->selection);
    if (rs_lazy_list_get_cursor(self->list) != RS_NONE && !self->must_return)
      rs_lazy_list_choose(self->list, rs_lazy_list_get_cursor(self->list));
  }
  show_count(self);
}

static void release(RsTab *tab) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(tab);
  rs_task_cancel(&self->filling);
  rs_task_cancel(&self->copying);
  show_meetings(self, RS_NONE);
  rs_task_cancel(&self->seeking);
  rs_lazy_list_set_source(self->list, NULL, NULL, NULL);
  g_clear_pointer(&self->selection, rs_selection_unref);
  self->knows_decisions = FALSE;
  rs_filter_bar_set_browser(self->filter_bar, NULL);
  rs_timeline_pane_set_browser(self->pane, NULL);
}

static void forget_place(RsTab *tab) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(tab);
  g_clear_pointer(&self->place_key, g_free);
  rs_filter_bar_set_filter(self->filter_bar, &(RsFilter){0});
}

static void step(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(widget);
  rs_lazy_list_choose(self->list, g_str_equal(action, "conflicts.next") ? get_next_line(self)
                                                                        : get_previous_line(self));
}

static void revise(RsTab *tab) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(tab);
  RsBrowser *browser = rs_tab_get_browser(self);
  if (rs_browser_get_timetable(browser) != rs_selection_get_timetable(self->selection)) {
    /* What was solved on an earlier day is not shown off. */
    self->must_return |= !self->knows_decisions && self->place_key;
    rs_task_cancel(&self->seeking);
    g_autoptr(RsSelection) selection = select_anew(self);
    start_filling(self, selection);
  }
  self->knows_decisions = rs_browser_get_review(browser) != NULL;
  rs_timeline_pane_revise(self->pane);
}

typedef struct {
  RsSelection *selection;
  guint64 first, found; /* lines */
} Seeking;

static gboolean seek_open(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  Seeking *seeking = request;
  rs_view_reader_set_timetable(reader, rs_selection_get_timetable(seeking->selection));
  g_autoptr(RsSelectionReader) shown = rs_selection_reader_new(seeking->selection);
  guint64 count = rs_selection_count_folds(seeking->selection);
  for (guint64 i = 0; i < count && seeking->found == RS_NONE; i++) {
    guint64 line = (seeking->first + i) % count;
    RsFold fold;
    if ((i % RS_ITEMS_BETWEEN_CHECKS == 0 && !rs_progress_check(progress, error)) ||
        !rs_selection_read_fold(shown, line, &fold, error))
      return FALSE;
    if (!rs_view_group(reader, fold.group).accepted)
      seeking->found = line;
  }
  return TRUE;
}

static void choose_open(gpointer owner, gpointer request) {
  RsConflictsTab *self = owner;
  const Seeking *seeking = request;
  if (seeking->found == RS_NONE)
    rs_tell_user(self->list, _("Every conflict in this list is solved or accepted"));
  else if (seeking->selection == self->selection)
    rs_lazy_list_choose(self->list, seeking->found);
}

static void clear_seeking(gpointer request) {
  rs_selection_unref(((Seeking *)request)->selection);
}

static const RsTaskKind SEEKING = {sizeof(Seeking), seek_open, choose_open, clear_seeking,
                                   .lengthy = TRUE};

static void next_open(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(widget);
  self->must_seek = self->selection && rs_selection_get_timetable(self->selection) !=
                                           rs_browser_get_timetable(rs_tab_get_browser(self));
  if (self->selection && !self->must_seek)
    rs_task_start(&self->seeking, &SEEKING, self, rs_tab_get_browser(self),
                  &(Seeking){rs_selection_ref(self->selection), get_next_line(self), RS_NONE});
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsConflictsTab *self = RS_CONFLICTS_TAB(widget);
  gboolean as_text = g_str_equal(action, "conflicts.copy-text");
  if (self->selection)
    rs_copy_selected(&self->copying, self->list, rs_tab_get_browser(self),
                     as_text ? rs_conflict_text_source_kind() : rs_conflict_source_kind(),
                     self->selection);
}

static void take_back(GtkWidget *widget, const char *action, GVariant *parameter) {
  rs_decider_undo(rs_decider_of(widget));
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
  RsConflictsTab *self = RS_CONFLICTS_TAB(widget);
  if (!g_str_equal(gtk_stack_get_visible_child_name(self->stack), "list"))
    return FALSE;
  self->must_focus = self->must_return && rs_task_is_busy(&self->filling);
  return self->must_focus || gtk_widget_grab_focus(GTK_WIDGET(self->list));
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
  gtk_widget_class_install_action(widget_class, "conflicts.take-back", NULL, take_back);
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
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, solved_box);
  gtk_widget_class_bind_template_child(widget_class, RsConflictsTab, copy_box);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_filter_changed);
}

static void rs_conflicts_tab_init(RsConflictsTab *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->solved_line = RS_NONE;
  self->meetings = g_object_new(RS_TYPE_MEETING_STRIP, NULL);
  g_signal_connect_swapped(self->meetings, "picked", G_CALLBACK(on_meeting_picked), self);
  gtk_box_insert_child_after(GTK_BOX(self->pane), GTK_WIDGET(self->meetings),
                             gtk_widget_get_first_child(GTK_WIDGET(self->pane)));
  rs_lazy_list_set_factory(self->list, rs_conflict_row_factory(), NULL);
}

void rs_conflicts_tab_set_filter(RsConflictsTab *self, const RsFilter *filter) {
  rs_filter_bar_set_filter(self->filter_bar, filter);
}

RsSelection *rs_conflicts_tab_get_selection(RsConflictsTab *self) {
  return self->selection;
}
