#include "results/free-room-dialog.h"

#include "accessible.h"
#include "base/words.h"
#include "booking/when.h"
#include "check/room-reader.h"
#include "check/summary.h"
#include "lists/day-field.h"
#include "model/task.h"
#include "resolve/dialog.h"
#include "timetable/free-rooms.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED 100

#define RS_TYPE_FREE_ROOM_DIALOG (rs_free_room_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsFreeRoomDialog, rs_free_room_dialog, RS, FREE_ROOM_DIALOG, RsDeciderDialog)

struct _RsFreeRoomDialog {
  RsDeciderDialog parent_instance;

  GtkWidget *form, *weekday_box, *times_box, *length_box, *needs_box, *no_list;
  RsDayField *day;
  GtkDropDown *weekday;
  GtkEditable *from, *to, *features;
  GtkSpinButton *length, *seats;
  GtkLabel *from_label, *to_label, *length_label, *headline, *when, *others_title, *notes;
  GtkListBox *list;

  RsTaskSlot searching;
  RsClock *clock; /* counted, since a task may outlast the dialog; NULL until it is known */
  RsFreeRooms *found;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE(RsFreeRoomDialog, rs_free_room_dialog, RS_TYPE_DECIDER_DIALOG)

typedef struct {
  RsReview *review;
  RsClock *clock;
  RsFreeQuery query; /* owns its texts */
  RsFreeRooms *found;
} Request;

static void release_clock(RsClock *clock) {
  g_atomic_rc_box_release_full(clock, (GDestroyNotify)rs_clock_clear);
}

static void clear_request(gpointer data) {
  Request *request = data;
  g_clear_pointer(&request->found, rs_free_rooms_free);
  g_clear_pointer(&request->clock, release_clock);
  g_free((char *)request->query.from);
  g_free((char *)request->query.to);
  g_free((char *)request->query.features);
}

static void show_text(GtkLabel *label, const char *text) {
  gtk_label_set_text(label, text);
  gtk_widget_set_visible(GTK_WIDGET(label), *text != '\0');
}

/* In place of an answer. */
static void say(RsFreeRoomDialog *self, const char *advice) {
  rs_list_box_empty(self->list);
  g_clear_pointer(&self->found, rs_free_rooms_free);
  gtk_widget_hide(GTK_WIDGET(self->list));
  gtk_widget_hide(GTK_WIDGET(self->others_title));
  show_text(self->headline, "");
  show_text(self->when, advice);
  show_text(self->notes, "");
}

static void on_failed(gpointer self, const GError *error) {
  say(self, error->message);
}

static GtkWidget *add_row(RsFreeRoomDialog *self, const char *title, const char *facts) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), rs_line_label_new(title, NULL));
  if (*facts)
    gtk_box_append(GTK_BOX(box), rs_line_label_new(facts, "note"));
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, NULL);
  rs_set_accessible_name(row, title);
  gtk_list_box_append(self->list, row);
  gtk_widget_show(GTK_WIDGET(self->list));
  return row;
}

static void add_other_time(RsFreeRoomDialog *self, const RsOtherTime *other) {
  g_autofree char *when = rs_asked_time_describe(other->time);
  g_autofree char *facts = rs_offered_room_describe(&other->room);
  g_autofree char *room = g_strjoin(" · ", other->room.name, *facts ? facts : NULL, NULL);
  gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(add_row(self, when, room)), TRUE);
  gtk_widget_show(GTK_WIDGET(self->others_title));
}

static void on_found(gpointer owner, gpointer request) {
  RsFreeRoomDialog *self = owner;
  RsFreeRooms *found = g_steal_pointer(&((Request *)request)->found);
  g_autofree char *when = rs_asked_time_describe(found->time);
  g_autofree char *headline =
      rs_free_rooms_headline(rs_browser_get_result(rs_decider_dialog_get_browser(self)), found);
  say(self, when);
  self->found = found;
  show_text(self->headline, headline);
  for (guint i = 0; i < found->rooms->len; i++) {
    const RsOfferedRoom *room = &g_array_index(found->rooms, RsOfferedRoom, i);
    g_autofree char *facts = rs_offered_room_describe(room);
    add_row(self, room->name, facts);
  }
  guint64 n_more = found->n_free - found->rooms->len;
  g_autofree char *more =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "and %s more", "and %s more", n_more), n_more);
  if (n_more)
    add_row(self, more, "");
  for (guint i = 0; i < found->other_times->len; i++)
    add_other_time(self, &g_array_index(found->other_times, RsOtherTime, i));
  g_autofree char *notes = g_strjoinv(" ", (char **)found->notes->pdata);
  show_text(self->notes, notes);
}

static gboolean find(gpointer data, RsViewReader *reader, RsProgress *progress, GError **error) {
  Request *request = data;
  request->found =
      rs_free_rooms_find(request->review, request->clock, &request->query, progress, error);
  return request->found != NULL;
}

/* Its value follows its text only once the field is left. */
static guint read_count(GtkSpinButton *field) {
  guint64 count = g_ascii_strtoull(gtk_editable_get_text(GTK_EDITABLE(field)), NULL, 10);
  return (guint)MIN(count,
                    (guint64)gtk_adjustment_get_upper(gtk_spin_button_get_adjustment(field)));
}

static gboolean read_day(RsFreeRoomDialog *self, gint32 *day) {
  if (!self->clock->shape->is_undated)
    return rs_day_field_peek(self->day, day) == RS_DAY_GIVEN;
  *day = RS_UNDATED_MONDAY + (gint32)gtk_drop_down_get_selected(self->weekday);
  return TRUE;
}

static gboolean read_time(RsFreeRoomDialog *self, RsFreeQuery *query) {
  gint32 day = 0;
  if (!read_day(self, &day))
    return FALSE;
  gint32 length = (gint32)MAX(read_count(self->length), 1);
  char *first = NULL, *last = NULL;
  rs_clock_format(self->clock,
                  (RsAskedTime){{day * RS_DAY, (day + length) * RS_DAY}, RS_BOOKING_WHOLE_DAYS},
                  &first, &last);
  query->from = first;
  query->to = last;
  if (self->clock->in_days)
    return TRUE;
  g_autofree char *from = rs_get_search_text(self->from);
  query->from = from ? g_strjoin(" ", first, from, NULL) : NULL;
  query->to = rs_get_search_text(self->to);
  g_free(first);
  g_free(last);
  return query->from && query->to;
}

static gint64 get_now(void) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  return g_date_time_to_unix(now) + g_date_time_get_utc_offset(now) / G_TIME_SPAN_SECOND;
}

static void search(RsFreeRoomDialog *self) {
  static const RsTaskKind kind = {sizeof(Request), find, on_found, clear_request, TRUE, on_failed};
  if (!self->clock || self->is_filling)
    return;
  RsBrowser *browser = rs_decider_dialog_get_browser(self);
  Request request = {rs_browser_get_review(browser),
                     g_atomic_rc_box_acquire(self->clock),
                     {.seats = read_count(self->seats),
                      rs_get_search_text(self->features),
                      MAX_LISTED,
                      get_now()}};
  if (read_time(self, &request.query)) {
    rs_task_start(&self->searching, &kind, self, browser, &request);
    return;
  }
  clear_request(&request);
  rs_task_cancel(&self->searching);
  say(self, _("Choose the day and the time."));
}

static void write_clock(RsFreeRoomDialog *self, GtkEditable *entry, gint64 second) {
  g_autofree char *text =
      self->clock->shape->in_lessons
          ? g_strdup_printf("%d", (int)(second / RS_LESSON_SECONDS))
          : g_strdup_printf("%02d:%02d", (int)(second / RS_HOUR), (int)(second / 60 % 60));
  gtk_editable_set_text(entry, text);
}

static void ask_for(RsFreeRoomDialog *self, RsPeriod local) {
  gint32 day = rs_day_of(local.from);
  gint64 last = local.to - (self->clock->shape->in_lessons ? RS_LESSON_SECONDS : 0);
  self->is_filling = TRUE;
  if (self->clock->shape->is_undated)
    gtk_drop_down_set_selected(self->weekday, rs_day_get_weekday(day));
  else
    rs_day_field_set(self->day, day, TRUE);
  write_clock(self, self->from, local.from - day * RS_DAY);
  write_clock(self, self->to,
              last - day * RS_DAY > RS_DAY ? last - (day + 1) * RS_DAY : last - day * RS_DAY);
  self->is_filling = FALSE;
  search(self);
}

static void on_row_activated(RsFreeRoomDialog *self, GtkListBoxRow *row) {
  guint index = (guint)gtk_list_box_row_get_index(row);
  if (self->found && index < self->found->other_times->len)
    ask_for(self, g_array_index(self->found->other_times, RsOtherTime, index).time.local);
}

/* The next hour, if today is among the bookings' days; else the morning of the nearest of them. */
static RsPeriod propose_time(RsFreeRoomDialog *self, const RsResult *result) {
  const RsTimeShape *shape = self->clock->shape;
  RsPeriod span = rs_result_get_occupancy(result)->span;
  gint32 first = rs_day_of(rs_clock_to_local(self->clock, span.from));
  gint32 last = rs_day_of(rs_clock_to_local(self->clock, span.to - 1));
  gint64 soon = rs_floor_to(get_now(), RS_HOUR) + RS_HOUR;
  gboolean is_current = rs_day_of(soon) >= first && rs_day_of(soon) <= last;
  gint64 day = (is_current ? rs_day_of(soon) : span.from < span.to ? first : rs_today()) * RS_DAY;
  if (shape->in_lessons)
    return (RsPeriod){day + shape->hours.from, day + shape->hours.from + RS_LESSON_SECONDS};
  gint64 start = is_current ? soon : day + 9 * RS_HOUR;
  return (RsPeriod){start, start + RS_HOUR};
}

static void name_field(GtkLabel *label, gpointer field, const char *name) {
  gtk_label_set_text(label, name);
  rs_set_accessible_name(field, name);
}

static void on_clock_read(gpointer owner, gpointer request) {
  RsFreeRoomDialog *self = owner;
  const RsClock *clock = self->clock = g_steal_pointer(&((Request *)request)->clock);
  const RsResult *result = rs_browser_get_result(rs_decider_dialog_get_browser(self));
  gboolean in_lessons = clock->shape->in_lessons;
  gtk_widget_set_visible(GTK_WIDGET(self->day), !clock->shape->is_undated);
  gtk_widget_set_visible(self->weekday_box,
                         clock->shape->is_undated && !rs_clock_is_one_day(clock));
  gtk_widget_set_visible(self->times_box, !clock->in_days);
  gtk_widget_set_visible(self->length_box, clock->in_days);
  gtk_widget_set_visible(self->needs_box, rs_result_tells_rooms_apart(result));
  gtk_widget_set_visible(self->no_list, !rs_result_tells_rooms_apart(result));
  name_field(self->from_label, self->from, in_lessons ? _("First period") : _("From"));
  name_field(self->to_label, self->to, in_lessons ? _("Last period") : _("To"));
  name_field(self->length_label, self->length, clock->in_nights ? _("Nights") : _("Days"));
  gtk_widget_show(self->form);
  ask_for(self, propose_time(self, result));
  gtk_widget_child_focus(self->form, GTK_DIR_TAB_FORWARD);
}

static gboolean read_clock(gpointer data, RsViewReader *reader, RsProgress *progress,
                           GError **error) {
  return rs_clock_init(((Request *)data)->clock, rs_view_reader_get_result(reader), error);
}

static void dispose(GObject *object) {
  RsFreeRoomDialog *self = RS_FREE_ROOM_DIALOG(object);
  rs_task_cancel(&self->searching);
  g_clear_pointer(&self->clock, release_clock);
  g_clear_pointer(&self->found, rs_free_rooms_free);
  G_OBJECT_CLASS(rs_free_room_dialog_parent_class)->dispose(object);
}

static void rs_free_room_dialog_class_init(RsFreeRoomDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  g_type_ensure(RS_TYPE_DAY_FIELD);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESULTS_TEMPLATE("free-room-dialog"));
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, form);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, weekday_box);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, times_box);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, length_box);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, needs_box);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, no_list);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, day);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, weekday);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, from);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, to);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, features);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, length);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, seats);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, from_label);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, to_label);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, length_label);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, headline);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, when);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, others_title);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, notes);
  gtk_widget_class_bind_template_child(widget_class, RsFreeRoomDialog, list);
  gtk_widget_class_bind_template_callback(widget_class, search);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void rs_free_room_dialog_init(RsFreeRoomDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkStringList) weekdays = gtk_string_list_new(NULL);
  for (gint32 day = RS_UNDATED_MONDAY; day < RS_UNDATED_MONDAY + 7; day++)
    gtk_string_list_take(weekdays, rs_when_day(day * RS_DAY));
  gtk_drop_down_set_model(self->weekday, G_LIST_MODEL(weekdays));
  rs_name_menus(self->weekday_box);
}

void rs_free_room_dialog_present(RsDecider *decider) {
  static const RsTaskKind kind = {sizeof(Request), read_clock, on_clock_read,
                                  clear_request,   TRUE,       on_failed};
  RsFreeRoomDialog *self = rs_decider_dialog_new(RS_TYPE_FREE_ROOM_DIALOG, decider);
  g_signal_connect_object(decider, "changed", G_CALLBACK(search), self, G_CONNECT_SWAPPED);
  rs_task_start(&self->searching, &kind, self, rs_decider_get_browser(decider),
                &(Request){.clock = g_atomic_rc_box_new0(RsClock)});
  const RsResult *result = rs_browser_get_result(rs_decider_get_browser(decider));
  if (rs_summary_has_things(result)) {
    /* Translators: the name of a column, such as "Van". */
    g_autofree char *hint =
        g_strdup_printf(_("To ask for seats or features, fill them in under %s."),
                        rs_summary_name_kind(result, RS_KIND_ROOMS));
    g_object_set(self->no_list, "label", hint, NULL);
    gtk_window_set_title(GTK_WINDOW(self), _("Find a Free One"));
  }
  gtk_window_present(GTK_WINDOW(self));
}
