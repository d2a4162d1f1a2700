#include "resolve/fix-panel.h"

#include "accessible.h"
#include "booking/when.h"
#include "check/summary.h"
#include "lists/room-picker.h"
#include "plain-text.h"
#include "resolve/like-picker.h"
#include "resolve/offers.h"
#include "resolve/save-dialog.h"
#include "resolve/time-editor.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define FEW_ROOMS 3
#define MANY_ROOMS 40
#define MAX_TIMES 3

struct _RsFixPanel {
  GtkBox parent_instance;

  GtkStack *stack;
  GtkLabel *who, *place, *outcome, *waiting_label, *fixed_note, *no_rooms, *rooms_heading,
      *times_heading;
  GtkWidget *scope, *choices, *room_choices, *rooms, *chains, *more_button, *times, *no_times;
  GtkWidget *remove_button, *next_button, *save_button;
  GtkToggleButton *alone, *whole;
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
  RsAdvice advice;
};

G_DEFINE_FINAL_TYPE(RsFixPanel, rs_fix_panel, GTK_TYPE_BOX)

static gboolean is_open(const RsAdvice *advice) {
  return advice->comparison->row->overlaps > 0 && !advice->comparison->row->accepted;
}

static gboolean has_things(const RsAdvice *advice) {
  return rs_summary_has_things(rs_review_get_result(advice->review));
}

/* NULL if nothing has been decided about it. */
static char *describe_outcome(const RsAdvice *advice) {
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
  if (decision->moved && has_things(advice))
    return g_strdup(decision->retimed ? _("Moved, and time changed") : _("Moved here"));
  if (decision->moved)
    return g_strdup(decision->retimed ? _("Room and time changed") : _("Moved to this room"));
  return decision->retimed ? g_strdup(_("Time changed")) : NULL;
}

guint64 rs_fix_panel_get_shown(RsFixPanel *self) {
  return self->advice.comparison ? self->advice.position : RS_NONE;
}

static void show_heading(RsFixPanel *self) {
  const RsAdvice *advice = &self->advice;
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

static const char *explain_no_rooms(RsFixPanel *self) {
  if (self->advice.suggestions->lock)
    return self->advice.suggestions->lock;
  if (has_things(&self->advice))
    return self->advice.suggestions->chains->len
               ? _("None is free now, but these moves would free one:")
               : _("Nothing that fits is free.");
  if (self->advice.suggestions->chains->len)
    return _("No room is free as things stand, but these moves would make one:");
  return self->advice.changed.flags & RS_BOOKING_MEETING && !self->advice.query.alone
             ? _("No room that fits is free for all of its meetings.")
             : _("No room that fits is free at this time.");
}

static void show_offers(RsFixPanel *self) {
  const RsAdvice *advice = &self->advice;
  const RsSuggestions *found = advice->suggestions;
  const gboolean is_person = (advice->decision.flags & RS_BOOKING_PERSON) != 0;
  const gboolean can_change = rs_decision_can_change(&advice->changed);
  rs_offers_show_rooms(self->rooms, "fix.take-room", advice);
  rs_offers_show_chains(self->chains, "fix.take-chain", advice);
  rs_offers_show_times(self->times, "fix.take-time", advice);
  gtk_label_set_text(self->no_rooms, explain_no_rooms(self));
  gtk_label_set_text(self->rooms_heading,
                     has_things(advice) ? _("Move to a free one") : _("Move to a free room"));
  rs_set_accessible_name(self->room_button,
                         has_things(advice) ? _("Another One") : _("Other Room"));
  gtk_label_set_text(self->times_heading,
                     is_person ? _("Move to a free time") : _("Or to a free time"));
  gtk_label_set_text(self->fixed_note,
                     advice->changed.flags & RS_BOOKING_FIXED
                         ? _("An entry of a grid stays where it is. Change the other booking.")
                         : _("This row books no room, so it can be changed only in your file."));
  gtk_widget_set_visible(GTK_WIDGET(self->no_rooms), found->rooms->len == 0);
  gtk_widget_set_visible(self->more_button, found->more_rooms && self->max_rooms == FEW_ROOMS);
  gtk_widget_set_visible(self->no_times,
                         found->times->len == 0 && is_open(advice) && (!found->lock || is_person));
  gtk_widget_set_visible(self->room_choices, !is_person);
  gtk_widget_set_visible(self->choices, can_change);
  gtk_widget_set_visible(self->scope, can_change && advice->changed.flags & RS_BOOKING_MEETING);
  gtk_widget_set_visible(GTK_WIDGET(self->fixed_note), is_open(advice) && !can_change);
}

static void focus_best(RsFixPanel *self) {
  GtkWidget *const ways[] = {self->remove_button, gtk_widget_get_first_child(self->rooms),
                             gtk_widget_get_first_child(self->chains),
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
  rs_advice_take(&self->advice, request);

  RsReviewCounts counts = rs_review_get_counts(self->advice.review);
  gboolean is_all_done = counts.groups == counts.accepted && counts.applied > 0;
  gboolean open = is_open(&self->advice);
  show_heading(self);
  show_offers(self);
  RsBooking times = rs_advice_get_times(&self->advice);
  rs_time_editor_set_booking(self->time_editor, &times);
  gtk_widget_set_visible(self->remove_button, open && self->advice.suggestions->can_remove);
  gtk_widget_set_visible(GTK_WIDGET(self->accept_button), open);
  gtk_widget_set_visible(self->next_button, !open && !is_all_done && !self->serves_board);
  gtk_widget_set_visible(self->save_button, is_all_done && !self->serves_board);
  gtk_stack_set_visible_child_name(self->stack, "advice");
  /* From the keyboard, Enter then leads from one conflict to the next. */
  if (had_focus && was_open && !open && !self->serves_board)
    gtk_widget_grab_focus(is_all_done ? self->save_button : self->next_button);
  else if (had_focus && !was_open && open)
    focus_best(self);
}

/* Among millions of rooms it takes long enough to hold up the timeline. */
static const RsTaskKind ADVICE = {sizeof(RsAdvice), rs_advice_read, take_advice, rs_advice_clear,
                                  .lengthy = TRUE};

static void forget(RsFixPanel *self) {
  rs_task_cancel(&self->fetch);
  rs_advice_clear(&self->advice);
}

void rs_fix_panel_show(RsFixPanel *self, RsBrowser *browser, guint64 position) {
  RsReview *review = browser ? rs_browser_get_review(browser) : NULL;
  RsDecider *decider = browser ? rs_decider_of(self) : NULL;
  if (position != self->position) {
    self->position = RS_NONE;
    self->max_rooms = FEW_ROOMS;
    gtk_toggle_button_set_active(self->whole, TRUE);
  }
  self->position = position;
  if (browser != self->browser)
    rs_room_picker_set_browser(self->room_picker, browser);
  rs_browser_set(&self->browser, browser);
  if (review)
    rs_like_picker_follow(self->like, decider);
  if (review && !rs_decider_is_surveying(decider)) {
    RsAdvice request = rs_advice_ask(
        decider, position,
        (RsSuggestQuery){self->max_rooms, MAX_TIMES, gtk_toggle_button_get_active(self->alone)});
    rs_task_start(&self->fetch, &ADVICE, self, browser, &request);
    return;
  }
  forget(self);
  gtk_label_set_text(self->waiting_label,
                     decider && rs_decider_get_failure(decider)
                         ? _("Nothing can be decided until the saved decisions can be read.")
                         : _("Looking for what is free…"));
  gtk_stack_set_visible_child_name(self->stack, "waiting");
}

void rs_fix_panel_serve_board(RsFixPanel *self) {
  self->serves_board = TRUE;
}

/* Keys may come faster than advice, and must not act on the booking before. */
static gboolean is_current(RsFixPanel *self) {
  return self->advice.comparison && self->advice.position == self->position &&
         self->advice.query.alone == gtk_toggle_button_get_active(self->alone);
}

static void decide(RsFixPanel *self, RsDecision decision) {
  if (is_current(self))
    rs_decider_decide(rs_decider_of(self), &decision);
}

static void retime(RsFixPanel *self, RsPeriod time) {
  decide(self, rs_advice_retime(&self->advice, time));
}

static void take_offer(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsFixPanel *self = RS_FIX_PANEL(widget);
  const RsSuggestions *found = self->advice.suggestions;
  guint index = g_variant_get_uint32(parameter);
  if (found && g_str_equal(action, "fix.take-room") && index < found->rooms->len)
    decide(self,
           rs_advice_move(&self->advice, g_array_index(found->rooms, RsFreeRoom, index).room));
  else if (found && g_str_equal(action, "fix.take-chain") && index < found->chains->len &&
           is_current(self))
    rs_decider_decide_together(rs_decider_of(self),
                               g_array_index(found->chains, RsChain, index).moves);
  else if (found && g_str_equal(action, "fix.take-time") && index < found->times->len)
    retime(self, g_array_index(found->times, RsPeriod, index));
}

static void on_room_picked(RsFixPanel *self) {
  decide(self, rs_advice_move(&self->advice, rs_room_picker_get_room(self->room_picker)->index));
}

static void on_time_entered(RsFixPanel *self) {
  RsDecision decision = rs_advice_retime(&self->advice, rs_time_editor_get_time(self->time_editor));
  decision.is_on_the_clock = TRUE;
  decide(self, decision);
}

static void on_accepted(RsFixPanel *self) {
  g_autofree char *note = rs_get_search_text(self->note);
  gtk_menu_button_popdown(self->accept_button);
  gtk_editable_set_text(self->note, "");
  decide(self, (RsDecision){RS_ACTION_ACCEPT, self->position, .note = note});
}

static void on_more(RsFixPanel *self) {
  self->max_rooms = MANY_ROOMS;
  gtk_widget_grab_focus(gtk_widget_get_first_child(self->rooms));
  rs_fix_panel_show(self, self->browser, self->position);
}

static void on_scope_changed(RsFixPanel *self) {
  if (self->position != RS_NONE)
    rs_fix_panel_show(self, self->browser, self->position);
}

static void on_save(RsFixPanel *self) {
  rs_save_dialog_present(rs_decider_of(self), NULL, NULL);
}

static void remove_duplicate(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsFixPanel *self = RS_FIX_PANEL(widget);
  if (gtk_widget_get_mapped(self->remove_button))
    decide(self, (RsDecision){RS_ACTION_REMOVE, self->position});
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
  gtk_widget_class_install_action(widget_class, "fix.take-chain", "u", take_offer);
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
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, scope);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, whole);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, alone);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, room_choices);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, chains);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, rooms_heading);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, times_heading);
  gtk_widget_class_bind_template_child(widget_class, RsFixPanel, save_button);
  gtk_widget_class_bind_template_callback(widget_class, on_scope_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_save);
  gtk_widget_class_bind_template_callback(widget_class, on_room_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_time_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_accepted);
  gtk_widget_class_bind_template_callback(widget_class, on_more);
}

static void rs_fix_panel_init(RsFixPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->position = RS_NONE;
  rs_set_accessible_name(self->more_button, _("More Free Rooms"));
  rs_set_accessible_name(self->time_button, _("Other Time"));
  rs_set_accessible_name(self->accept_button, _("Accept the Overlap"));
}
