#include "resolve/fix-panel.h"

#include "accessible.h"
#include "booking/when.h"
#include "lists/room-picker.h"
#include "plain-text.h"
#include "repair/suggest.h"
#include "resolve/decider.h"
#include "resolve/like-picker.h"
#include "resolve/offers.h"
#include "resolve/time-editor.h"
#include "view/comparison.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define FEW_ROOMS 3
#define MANY_ROOMS 40
#define MAX_TIMES 3

/* Everything that is told about one booking's way out of a conflict. */
typedef struct {
  RsReview *review;
  guint64 position;
  guint max_rooms;

  RsDecision decision;
  RsSuggestions *suggestions;
  RsComparison *comparison;
} Advice;

struct _RsFixPanel {
  GtkBox parent_instance;

  GtkStack *stack;
  GtkLabel *who, *place, *outcome, *waiting_label;
  GtkWidget *choices, *fixed_note, *rooms, *no_rooms, *more_button, *times, *no_times;
  GtkWidget *remove_button, *next_button;
  GtkMenuButton *room_button, *time_button, *accept_button;
  GtkDropDown *like;
  RsRoomPicker *room_picker;
  RsTimeEditor *time_editor;
  GtkEditable *note;

  RsBrowser *browser;
  guint64 position; /* the advice may still be for another */
  guint max_rooms;
  gboolean serves_board;
  RsTaskSlot fetch;
  Advice advice;
};

G_DEFINE_FINAL_TYPE(RsFixPanel, rs_fix_panel, GTK_TYPE_BOX)

static gboolean read_advice(gpointer advice, RsViewReader *reader, RsProgress *progress,
                            GError **error) {
  Advice *self = advice;
  if (rs_review_get_decision(self->review, self->position, &self->decision, error))
    self->comparison = rs_comparison_fetch(reader, self->position, 0, 0);
  if (self->comparison)
    self->suggestions = rs_review_suggest(self->review, self->position,
                                          &(RsSuggestQuery){self->max_rooms, MAX_TIMES}, error);
  return self->suggestions != NULL;
}

static void clear_advice(gpointer advice) {
  Advice *self = advice;
  g_clear_pointer(&self->suggestions, rs_suggestions_free);
  g_clear_pointer(&self->comparison, rs_comparison_free);
}

static gboolean is_open(const Advice *advice) {
  return advice->comparison->row->overlaps > 0 && !advice->comparison->row->accepted;
}

/* NULL if nothing has been decided about it. */
static char *describe_outcome(const Advice *advice) {
  const RsDecision *decision = &advice->decision;
  if (advice->comparison->row->accepted && decision->note && *decision->note) {
    g_autofree char *note = rs_plain_line(decision->note, RS_LONG_LINE);
    /* Translators: the user's note. */
    return g_strdup_printf(_("Overlap accepted: %s"), note);
  }
  if (advice->comparison->row->accepted)
    return g_strdup(_("Overlap accepted"));
  if (decision->removed)
    return g_strdup(_("Removed as a duplicate"));
  if (decision->moved)
    return g_strdup(decision->retimed ? _("Room and time changed") : _("Moved to this room"));
  return decision->retimed ? g_strdup(_("Time changed")) : NULL;
}

guint64 rs_fix_panel_get_shown(RsFixPanel *self) {
  return self->advice.comparison ? self->advice.position : RS_NONE;
}

static void show_heading(RsFixPanel *self) {
  const Advice *advice = &self->advice;
  const RsShownRow *row = advice->comparison->row;
  g_autofree char *when = rs_when_span(&row->booking);
  g_autofree char *place = g_strjoin("\n", row->room_name, when, NULL);
  g_autofree char *outcome = describe_outcome(advice);
  gtk_label_set_text(self->who, row->guest ? row->guest : row->name);
  gtk_label_set_text(self->place, place);
  gtk_label_set_text(self->outcome, outcome ? outcome : "");
  gtk_widget_set_visible(GTK_WIDGET(self->outcome), outcome != NULL);
  rs_set_css_class(self->outcome, "accepted", row->accepted);
  rs_set_css_class(self->outcome, "solved", row->overlaps == 0);
}

static void show_offers(RsFixPanel *self) {
  const RsSuggestions *found = self->advice.suggestions;
  g_autoptr(GPtrArray) rooms = g_ptr_array_new();
  for (guint i = 0; i < found->rooms->len; i++)
    g_ptr_array_add(rooms, g_array_index(found->rooms, RsFreeRoom, i).name);
  /* Translators: %s is a room. */
  rs_offers_show(self->rooms, "fix.take-room", rooms, _("Move to %s"));
  gtk_widget_set_visible(self->no_rooms, rooms->len == 0);
  gtk_widget_set_visible(self->more_button, found->more_rooms && self->max_rooms == FEW_ROOMS);

  g_autoptr(GPtrArray) times = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < found->times->len; i++)
    g_ptr_array_add(times, rs_offers_word_time(&self->advice.comparison->row->booking,
                                               g_array_index(found->times, RsPeriod, i)));
  rs_offers_show(self->times, "fix.take-time", times, _("Change the time to %s"));
  gtk_widget_set_visible(self->no_times, times->len == 0);
}

static void focus_best(RsFixPanel *self) {
  GtkWidget *const ways[] = {self->remove_button, gtk_widget_get_first_child(self->rooms),
                             gtk_widget_get_first_child(self->times),
                             GTK_WIDGET(self->accept_button)};
  for (guint i = 0; i < G_N_ELEMENTS(ways); i++)
    if (ways[i] && gtk_widget_is_visible(ways[i]) && gtk_widget_grab_focus(ways[i]))
      return;
}

static void take_advice(gpointer owner, gpointer request) {
  RsFixPanel *self = owner;
  if (rs_task_is_busy(&self->fetch))
    return;
  gboolean had_focus = rs_holds_focus(self);
  gboolean was_open = self->advice.comparison && is_open(&self->advice);
  clear_advice(&self->advice);
  self->advice = *(Advice *)request;
  *(Advice *)request = (Advice){0};

  gboolean can_change = rs_decision_can_change(&self->advice.decision);
  gboolean open = is_open(&self->advice);
  show_heading(self);
  show_offers(self);
  rs_time_editor_set_booking(self->time_editor, &self->advice.comparison->row->booking);
  gtk_widget_set_visible(self->choices, can_change);
  gtk_widget_set_visible(self->fixed_note, open && !can_change);
  gtk_widget_set_visible(self->remove_button, open && self->advice.suggestions->can_remove);
  gtk_widget_set_visible(GTK_WIDGET(self->accept_button), open);
  gtk_widget_set_visible(self->next_button, !open && !self->serves_board);
  gtk_stack_set_visible_child_name(self->stack, "advice");
  /* From the keyboard, Enter then leads from one conflict to the next. */
  if (had_focus && was_open && !open && !self->serves_board)
    gtk_widget_grab_focus(self->next_button);
  else if (had_focus && !was_open && open)
    focus_best(self);
}

/* Among millions of rooms it takes long enough to hold up the timeline. */
static const RsTaskKind ADVICE = {sizeof(Advice), read_advice, take_advice, clear_advice,
                                  .lengthy = TRUE};

static void forget(RsFixPanel *self) {
  rs_task_cancel(&self->fetch);
  clear_advice(&self->advice);
}

void rs_fix_panel_show(RsFixPanel *self, RsBrowser *browser, guint64 position) {
  RsReview *review = browser ? rs_browser_get_review(browser) : NULL;
  RsDecider *decider = browser ? rs_decider_of(self) : NULL;
  if (position != self->position)
    self->max_rooms = FEW_ROOMS;
  self->position = position;
  if (browser != self->browser)
    rs_room_picker_set_browser(self->room_picker, browser);
  rs_browser_set(&self->browser, browser);
  if (review)
    rs_like_picker_follow(self->like, decider);
  if (review && !rs_decider_is_surveying(decider)) {
    rs_task_start(&self->fetch, &ADVICE, self, browser,
                  &(Advice){review, position, self->max_rooms});
    return;
  }
  forget(self);
  gtk_label_set_text(self->waiting_label,
                     decider && rs_decider_get_failure(decider)
                         ? _("Nothing can be decided until the saved decisions can be read.")
                         : _("Looking for free rooms…"));
  gtk_stack_set_visible_child_name(self->stack, "waiting");
}

void rs_fix_panel_serve_board(RsFixPanel *self) {
  self->serves_board = TRUE;
}

/* Keys may come faster than advice, and must not act on the booking before. */
static gboolean is_current(RsFixPanel *self) {
  return self->advice.comparison && self->advice.position == self->position;
}

static void decide(RsFixPanel *self, RsDecision decision) {
  decision.position = self->position;
  if (is_current(self))
    rs_decider_decide(rs_decider_of(self), &decision);
}

static void retime(RsFixPanel *self, RsPeriod time) {
  decide(self, (RsDecision){RS_ACTION_RETIME, .time = time});
}

static void take_offer(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsFixPanel *self = RS_FIX_PANEL(widget);
  const RsSuggestions *found = self->advice.suggestions;
  guint index = g_variant_get_uint32(parameter);
  if (found && g_str_equal(action, "fix.take-room") && index < found->rooms->len)
    decide(self, (RsDecision){RS_ACTION_MOVE,
                              .room = g_array_index(found->rooms, RsFreeRoom, index).room});
  else if (found && g_str_equal(action, "fix.take-time") && index < found->times->len)
    retime(self, g_array_index(found->times, RsPeriod, index));
}

static void on_room_picked(RsFixPanel *self) {
  decide(self,
         (RsDecision){RS_ACTION_MOVE, .room = rs_room_picker_get_room(self->room_picker)->index});
}

static void on_time_entered(RsFixPanel *self) {
  retime(self, rs_time_editor_get_time(self->time_editor));
}

static void on_accepted(RsFixPanel *self) {
  g_autofree char *note = rs_get_search_text(self->note);
  gtk_menu_button_popdown(self->accept_button);
  gtk_editable_set_text(self->note, "");
  decide(self, (RsDecision){RS_ACTION_ACCEPT, .note = note});
}

static void on_more(RsFixPanel *self) {
  self->max_rooms = MANY_ROOMS;
  gtk_widget_grab_focus(gtk_widget_get_first_child(self->rooms));
  rs_fix_panel_show(self, self->browser, self->position);
}

static void remove_duplicate(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsFixPanel *self = RS_FIX_PANEL(widget);
  if (gtk_widget_get_mapped(self->remove_button))
    decide(self, (RsDecision){RS_ACTION_REMOVE});
  else
    rs_tell_user(self, _("Only a duplicate can be removed"));
}

/* To the best offer or, if there is none, to the user's own choice. */
static void go_to(GtkWidget *offers, GtkMenuButton *other) {
  GtkWidget *first = offers ? gtk_widget_get_first_child(offers) : NULL;
  if (first && gtk_widget_get_mapped(first)) {
    gtk_widget_grab_focus(first);
    gtk_window_set_focus_visible(GTK_WINDOW(gtk_widget_get_root(first)), TRUE);
  } else if (gtk_widget_get_mapped(GTK_WIDGET(other))) {
    gtk_widget_grab_focus(GTK_WIDGET(other));
    gtk_menu_button_popup(other);
  } else {
    gtk_widget_error_bell(GTK_WIDGET(other));
  }
}

static void begin(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsFixPanel *self = RS_FIX_PANEL(widget);
  if (g_str_equal(action, "fix.move"))
    go_to(self->rooms, self->room_button);
  else if (g_str_equal(action, "fix.retime"))
    go_to(self->times, self->time_button);
  else
    go_to(NULL, self->accept_button);
}

static void dispose(GObject *object) {
  forget(RS_FIX_PANEL(object));
  rs_browser_set(&RS_FIX_PANEL(object)->browser, NULL);
  G_OBJECT_CLASS(rs_fix_panel_parent_class)->dispose(object);
}

static void rs_fix_panel_class_init(RsFixPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_install_action(widget_class, "fix.take-room", "u", take_offer);
  gtk_widget_class_install_action(widget_class, "fix.take-time", "u", take_offer);
  gtk_widget_class_install_action(widget_class, "fix.move", NULL, begin);
  gtk_widget_class_install_action(widget_class, "fix.retime", NULL, begin);
  gtk_widget_class_install_action(widget_class, "fix.accept", NULL, begin);
  gtk_widget_class_install_action(widget_class, "fix.remove", NULL, remove_duplicate);

  g_type_ensure(RS_TYPE_ROOM_PICKER);
  g_type_ensure(RS_TYPE_TIME_EDITOR);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("fix-panel"));
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, stack);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, who);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, place);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, outcome);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, waiting_label);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, choices);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, fixed_note);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, rooms);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, no_rooms);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, more_button);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, times);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, no_times);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, remove_button);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, next_button);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, room_button);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, time_button);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, accept_button);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, like);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, room_picker);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, time_editor);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, note);
  gtk_widget_class_bind_template_callback(widget_class, on_room_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_time_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_accepted);
  gtk_widget_class_bind_template_callback(widget_class, on_more);
}

static void rs_fix_panel_init(RsFixPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->position = RS_NONE;
  rs_set_accessible_name(self->room_button, _("Other Room"));
  rs_set_accessible_name(self->time_button, _("Other Time"));
  rs_set_accessible_name(self->accept_button, _("Accept the Overlap"));
}
