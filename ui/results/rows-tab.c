#include "results/rows-tab.h"

#include "accessible.h"
#include "base/words.h"
#include "results/booking-rows.h"
#include "results/jump-buttons.h"
#include "table/values/days.h"
#include "timetable/locate.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsRowsTab {
  RsTab parent_instance;

  GtkWidget *kinds;
  GtkToggleButton *problems_button, *ignored_button;
  GtkEditable *search;
  RsJumpButtons *jump;
  GtkSpinner *spinner;
  GtkLabel *count_label;
  GtkStack *stack;
  AdwStatusPage *empty_page;
  RsRowTable *table;
  RsLazyList *list;

  RsRowKind kind;
  char *text;
  RsRowList *rows;
  RsTaskSlot filling, jumping;

  /* The cursor, for the next result; among all bookings, also in terms that outlast new rows. */
  guint64 place;
  char *place_key;
  gint64 place_time;
};

enum { PROP_UNCHECKED = 1 };

G_DEFINE_FINAL_TYPE(RsRowsTab, rs_rows_tab, RS_TYPE_TAB)

static const char *get_empty_title(RsRowsTab *self) {
  if (self->text)
    return _("No Rows Match");
  if (self->kind == RS_ROW_CHECKED)
    return _("No Bookings");
  return self->kind == RS_ROW_PROBLEM ? _("No Rows with Problems") : _("No Rows Were Ignored");
}

static void show_count(RsRowsTab *self) {
  guint64 count = rs_row_list_count(self->rows);
  gboolean busy = rs_task_is_busy(&self->filling);
  rs_lazy_list_set_count(self->list, count);
  g_autofree char *text =
      self->kind == RS_ROW_CHECKED
          ? rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s booking", "%s bookings", count),
                             count)
          : rs_count_rows(count);
  gtk_label_set_text(self->count_label, text);
  gtk_spinner_set_spinning(self->spinner, busy);
  adw_status_page_set_title(self->empty_page, get_empty_title(self));
  gtk_stack_set_visible_child_name(self->stack, count || busy ? "table" : "empty");
}

typedef struct {
  guint64 room;
  gint64 time;
  char *room_key; /* in place of `room`; it is taken over */
  guint64 rank;   /* the answer */
} Jump;

static gboolean find_rank(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  Jump *jump = request;
  guint64 last_room = rs_view_get_counts(reader).rooms - 1;
  if (jump->room_key)
    jump->room = rs_locate_room(reader, jump->room_key);
  jump->room = MIN(jump->room, last_room);
  guint64 first = rs_view_find_start(reader, jump->room, G_MININT64);
  guint64 end = rs_view_find_start(reader, jump->room, G_MAXINT64);
  guint64 rank = rs_view_find_start(reader, jump->room, jump->time);
  jump->rank = rank - (rank == end && end > first);
  return TRUE;
}

static void take_rank(gpointer list, gpointer request) {
  rs_lazy_list_choose(list, ((Jump *)request)->rank);
}

static void clear_jump(gpointer request) {
  g_free(((Jump *)request)->room_key);
}

static void start_jump(RsRowsTab *self, Jump jump) {
  static const RsTaskKind kind = {sizeof jump, find_rank, take_rank, clear_jump};
  rs_task_start(&self->jumping, &kind, self->list, rs_tab_get_browser(self), &jump);
}

static gboolean fill(gpointer request, RsViewReader *reader, RsProgress *progress, GError **error) {
  return rs_row_list_fill(*(RsRowList **)request, progress, error);
}

static void on_filled(gpointer owner, gpointer request) {
  RsRowsTab *self = owner;
  RsRowList *rows = *(RsRowList **)request;
  if (rs_task_is_busy(&self->filling))
    return;
  if (rows != self->rows) {
    g_autoptr(RsRowList) old = self->rows;
    self->rows = rs_row_list_ref(rows);
    rs_booking_rows_revise(self->table, rs_tab_get_browser(self), rows);
  }
  show_count(self);
  if (self->place != RS_NONE && self->place_key && rs_row_list_count(self->rows) > 0)
    start_jump(self, (Jump){.room_key = g_strdup(self->place_key), .time = self->place_time});
  else if (self->place != RS_NONE)
    rs_lazy_list_choose(self->list, self->place);
  self->place = RS_NONE;
}

static void clear_filling(gpointer request) {
  rs_row_list_unref(*(RsRowList **)request);
}

static const RsTaskKind FILLING = {sizeof(RsRowList *), fill, on_filled, clear_filling,
                                   .lengthy = TRUE};

static void show_found(RsTab *tab) {
  show_count(RS_ROWS_TAB(tab));
}

static void list_again(RsRowsTab *self) {
  RsBrowser *browser = rs_tab_get_complete_browser(self);
  if (!browser)
    return;
  g_clear_pointer(&self->rows, rs_row_list_unref);
  self->rows = rs_row_list_new(rs_browser_get_timetable(browser), self->kind, self->text);
  rs_booking_rows_show(self->table, browser, self->rows);
  rs_task_cancel(&self->jumping);
  rs_task_start(&self->filling, &FILLING, self, browser,
                &(RsRowList *){rs_row_list_ref(self->rows)});
  rs_tab_watch_search(self, &self->filling);
  show_count(self);
}

static void on_control_changed(RsRowsTab *self) {
  g_autofree char *text = rs_get_search_text(self->search);
  RsRowKind kind = self->kind;
  if (kind != RS_ROW_CHECKED)
    kind = gtk_toggle_button_get_active(self->ignored_button) ? RS_ROW_IGNORED : RS_ROW_PROBLEM;
  if (kind == self->kind && g_strcmp0(text, self->text) == 0)
    return;
  g_free(self->text);
  self->text = g_steal_pointer(&text);
  self->kind = kind;
  self->place = RS_NONE;
  list_again(self);
}

static void stop_search(RsRowsTab *self) {
  gtk_editable_set_text(self->search, "");
  on_control_changed(self);
}

static void jump_to(RsRowsTab *self, Jump jump) {
  stop_search(self);
  start_jump(self, jump);
  gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

static void on_room_picked(RsRowsTab *self) {
  jump_to(self, (Jump){rs_jump_buttons_get_room(self->jump), G_MININT64});
}

static void on_day_wanted(RsRowsTab *self) {
  const RsShownRow *row = rs_lazy_list_get_current(self->list);
  if (row)
    rs_jump_buttons_suggest_day(self->jump,
                                rs_day_of(row->booking.start + row->booking.start_offset));
}

/* Within the room that the user is in. */
static void on_day_picked(RsRowsTab *self) {
  const RsShownRow *row = rs_lazy_list_get_current(self->list);
  gint64 midnight = rs_jump_buttons_get_day(self->jump) * RS_DAY;
  jump_to(self,
          row ? (Jump){row->room, midnight - row->booking.start_offset} : (Jump){0, midnight});
}

static void on_activated(RsRowsTab *self) {
  if (self->kind == RS_ROW_CHECKED && rs_rows_tab_get_row(self))
    g_signal_emit_by_name(self, "activated");
}

static void label_kind(GtkToggleButton *button, const char *format, guint64 count) {
  g_autofree char *label = rs_words_counted(format, count);
  gtk_button_set_label(GTK_BUTTON(button), label);
}

static void follow(RsTab *tab, gboolean complete) {
  RsRowsTab *self = RS_ROWS_TAB(tab);
  if (!complete)
    return;
  RsBrowser *browser = rs_tab_get_browser(self);
  RsCounts counts = rs_result_get_counts(rs_browser_get_result(browser));
  label_kind(self->problems_button, _("Problems (%s)"), counts.problems);
  label_kind(self->ignored_button, _("Ignored (%s)"), counts.ignored);
  if (counts.problems == 0 && counts.ignored > 0)
    gtk_toggle_button_set_active(self->ignored_button, TRUE);
  rs_jump_buttons_set_browser(self->jump, counts.bookings ? browser : NULL);
  list_again(self);
}

static void remember_place(RsRowsTab *self) {
  const RsShownRow *row = rs_rows_tab_get_row(self);
  if (!row)
    return;
  self->place = rs_lazy_list_get_cursor(self->list);
  g_free(self->place_key);
  self->place_key = self->text ? NULL : g_strdup(row->room_key);
  self->place_time = row->booking.start;
}

static void release(RsTab *tab) {
  RsRowsTab *self = RS_ROWS_TAB(tab);
  remember_place(self);
  rs_task_cancel(&self->filling);
  rs_task_cancel(&self->jumping);
  rs_booking_rows_show(self->table, NULL, NULL);
  g_clear_pointer(&self->rows, rs_row_list_unref);
  rs_jump_buttons_set_browser(self->jump, NULL);
}

/* The old rows stay until the new ones are all found, and those are sought only while in sight. */
static void revise(RsTab *tab) {
  RsRowsTab *self = RS_ROWS_TAB(tab);
  RsBrowser *browser = rs_tab_get_complete_browser(self);
  if (!browser || self->kind != RS_ROW_CHECKED || !gtk_widget_get_mapped(GTK_WIDGET(self)) ||
      rs_browser_get_timetable(browser) == rs_row_list_get_timetable(self->rows))
    return;
  rs_task_start(
      &self->filling, &FILLING, self, browser,
      &(RsRowList *){rs_row_list_new(rs_browser_get_timetable(browser), self->kind, self->text)});
}

static void forget_place(RsTab *tab) {
  RsRowsTab *self = RS_ROWS_TAB(tab);
  self->place = RS_NONE;
  gtk_toggle_button_set_active(self->problems_button, TRUE);
  stop_search(self);
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
  rs_row_table_copy(RS_ROWS_TAB(widget)->table);
}

static void search(GtkWidget *widget, const char *action, GVariant *parameter) {
  gtk_widget_grab_focus(GTK_WIDGET(RS_ROWS_TAB(widget)->search));
}

static gboolean grab_focus(GtkWidget *widget) {
  RsRowsTab *self = RS_ROWS_TAB(widget);
  gboolean has_rows = rs_lazy_list_get_count(self->list) > 0;
  return gtk_widget_grab_focus(has_rows ? GTK_WIDGET(self->list) : GTK_WIDGET(self->search));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  RsRowsTab *self = RS_ROWS_TAB(object);
  gboolean unchecked = g_value_get_boolean(value);
  self->kind = unchecked ? RS_ROW_PROBLEM : RS_ROW_CHECKED;
  gtk_widget_set_visible(self->kinds, unchecked);
  gtk_widget_set_visible(GTK_WIDGET(self->jump), !unchecked);
  rs_set_accessible_name(self->list, unchecked ? _("Rows not checked") : _("All bookings"));
}

static void finalize(GObject *object) {
  g_free(RS_ROWS_TAB(object)->text);
  g_free(RS_ROWS_TAB(object)->place_key);
  G_OBJECT_CLASS(rs_rows_tab_parent_class)->finalize(object);
}

static void rs_rows_tab_class_init(RsRowsTabClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  widget_class->grab_focus = grab_focus;
  RS_TAB_CLASS(class)->release = release;
  RS_TAB_CLASS(class)->follow = follow;
  RS_TAB_CLASS(class)->show_found = show_found;
  RS_TAB_CLASS(class)->revise = revise;
  RS_TAB_CLASS(class)->forget_place = forget_place;
  g_object_class_install_property(
      object_class, PROP_UNCHECKED,
      g_param_spec_boolean("unchecked", NULL, NULL, FALSE,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  rs_add_signal(class, "activated");
  gtk_widget_class_install_action(widget_class, "rows.copy", NULL, copy);
  gtk_widget_class_install_action(widget_class, "rows.search", NULL, search);

  g_type_ensure(RS_TYPE_JUMP_BUTTONS);
  g_type_ensure(RS_TYPE_ROW_TABLE);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("rows-tab"));
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, kinds);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, problems_button);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, ignored_button);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, search);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, jump);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, spinner);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, count_label);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, stack);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, empty_page);
  gtk_widget_class_bind_template_child(widget_class, RsRowsTab, table);
  gtk_widget_class_bind_template_callback(widget_class, on_control_changed);
  gtk_widget_class_bind_template_callback(widget_class, stop_search);
  gtk_widget_class_bind_template_callback(widget_class, on_room_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_day_wanted);
  gtk_widget_class_bind_template_callback(widget_class, on_day_picked);
}

static void rs_rows_tab_init(RsRowsTab *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->place = RS_NONE;
  self->list = rs_row_table_get_list(self->table);
  g_signal_connect_after(self, "map", G_CALLBACK(revise), NULL);
  g_signal_connect_swapped(self->list, "activated", G_CALLBACK(on_activated), self);
}

const RsShownRow *rs_rows_tab_get_row(RsRowsTab *self) {
  return rs_lazy_list_get_cursor(self->list) == RS_NONE ? NULL
                                                        : rs_lazy_list_get_current(self->list);
}
