#include "results/meeting-strip.h"

#include "base/words.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_BUTTONS 120

struct _RsMeetingStrip {
  AdwBin parent_instance;

  RsBrowser *browser;
  RsSelection *selection;
  GArray *meetings; /* of RsShownMeeting */
  RsTaskSlot listing, picking;
  const RsShownGroup *picked;
};

G_DEFINE_FINAL_TYPE(RsMeetingStrip, rs_meeting_strip, ADW_TYPE_BIN)

typedef struct {
  RsSelection *selection;
  guint64 group;
  RsShownGroup *shown;
} Picking;

static gboolean read_meeting(gpointer request, RsViewReader *reader, RsProgress *progress,
                             GError **error) {
  Picking *picking = request;
  rs_view_reader_set_timetable(reader, rs_selection_get_timetable(picking->selection));
  picking->shown = rs_shown_group(reader, picking->group);
  return TRUE;
}

static void announce(gpointer owner, gpointer request) {
  RsMeetingStrip *self = owner;
  self->picked = ((Picking *)request)->shown;
  g_signal_emit_by_name(self, "picked");
  self->picked = NULL;
}

static void clear_picking(gpointer request) {
  Picking *picking = request;
  rs_selection_unref(picking->selection);
  g_clear_pointer(&picking->shown, rs_shown_group_free);
}

static void on_clicked(GtkWidget *button, RsMeetingStrip *self) {
  static const RsTaskKind kind = {sizeof(Picking), read_meeting, announce, clear_picking};
  const RsShownMeeting *meeting = g_object_get_data(G_OBJECT(button), "meeting");
  rs_task_start(&self->picking, &kind, self, self->browser,
                &(Picking){rs_selection_ref(self->selection), meeting->group});
}

typedef struct {
  RsSelection *selection;
  guint64 line;
  gint64 time;
  RsFold fold;
  GArray *meetings;
  guint marked;
} Listing;

static gboolean list_meetings(gpointer request, RsViewReader *reader, RsProgress *progress,
                              GError **error) {
  Listing *listing = request;
  rs_view_reader_set_timetable(reader, rs_selection_get_timetable(listing->selection));
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(listing->selection);
  if (!rs_selection_read_fold(selected, listing->line, &listing->fold, error))
    return FALSE;
  listing->meetings =
      rs_shown_fold_list_meetings(reader, selected, &listing->fold, MAX_BUTTONS, error);
  for (guint i = 0; listing->meetings && i < listing->meetings->len; i++)
    if (rs_view_group(reader, g_array_index(listing->meetings, RsShownMeeting, i).group).end <=
        listing->time)
      listing->marked = MIN(i + 1, listing->meetings->len - 1);
  return listing->meetings != NULL;
}

static void add_note(GtkWidget *box, const char *text) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "margin-start", 6, "margin-end", 6, NULL);
  gtk_widget_add_css_class(label, "note");
  gtk_box_append(GTK_BOX(box), label);
}

static void show_meetings(gpointer owner, gpointer request) {
  RsMeetingStrip *self = owner;
  Listing *listing = request;
  if (rs_task_is_busy(&self->listing))
    return;
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
  add_note(box, _("Clashes on"));
  GtkToggleButton *first = NULL;
  for (guint i = 0; i < listing->meetings->len; i++) {
    RsShownMeeting *meeting = &g_array_index(listing->meetings, RsShownMeeting, i);
    GtkToggleButton *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", meeting->name, "has-frame", FALSE, "group",
                     first, "active", i == listing->marked, NULL);
    first = first ? first : button;
    g_object_set_data(G_OBJECT(button), "meeting", meeting);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), self);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(button));
  }
  guint64 rest = listing->fold.n_groups - listing->meetings->len;
  g_autofree char *more =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "and %s more: filter by date to see it",
                                   "and %s more: filter by date to see them", rest),
                       rest);
  if (rest)
    add_note(box, more);
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "child", box, "scroll-to-focus", TRUE, NULL);
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport,
                                                "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
  g_clear_pointer(&self->meetings, g_array_unref);
  g_clear_pointer(&self->selection, rs_selection_unref);
  self->meetings = g_steal_pointer(&listing->meetings);
  self->selection = rs_selection_ref(listing->selection);
  gtk_widget_set_visible(GTK_WIDGET(self), self->meetings->len > 1);
}

static void clear_listing(gpointer request) {
  Listing *listing = request;
  rs_selection_unref(listing->selection);
  g_clear_pointer(&listing->meetings, g_array_unref);
}

void rs_meeting_strip_show(RsMeetingStrip *self, RsBrowser *browser, RsSelection *selection,
                           guint64 line, gint64 time) {
  static const RsTaskKind kind = {sizeof(Listing), list_meetings, show_meetings, clear_listing};
  rs_task_cancel(&self->picking);
  if (line != RS_NONE && rs_selection_is_folded(selection)) {
    rs_browser_set(&self->browser, browser);
    rs_task_start(&self->listing, &kind, self, browser,
                  &(Listing){rs_selection_ref(selection), line, time});
    return;
  }
  rs_task_cancel(&self->listing);
  gtk_widget_hide(GTK_WIDGET(self));
  adw_bin_set_child(ADW_BIN(self), NULL);
  g_clear_pointer(&self->meetings, g_array_unref);
  g_clear_pointer(&self->selection, rs_selection_unref);
  rs_browser_set(&self->browser, NULL);
}

const RsShownGroup *rs_meeting_strip_get_picked(RsMeetingStrip *self) {
  return self->picked;
}

static void dispose(GObject *object) {
  rs_meeting_strip_show(RS_MEETING_STRIP(object), NULL, NULL, RS_NONE, 0);
  G_OBJECT_CLASS(rs_meeting_strip_parent_class)->dispose(object);
}

static void rs_meeting_strip_class_init(RsMeetingStripClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  rs_add_signal(class, "picked");
}

static void rs_meeting_strip_init(RsMeetingStrip *self) {
  gtk_widget_set_css_classes(GTK_WIDGET(self), (const char *[]){"tools", "slim", "meetings", NULL});
  gtk_widget_hide(GTK_WIDGET(self));
}
