#include "resolve/time-editor.h"

#include "booking/when.h"
#include "resolve/decider.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_DAYS 36600

struct _RsTimeEditor {
  GtkPopover parent_instance;

  GtkEditable *start_day, *start_time, *end_day, *end_time, *days;
  GtkLabel *start_label, *end_label, *preview;
  GtkWidget *confirm;

  RsBooking booking; /* as it opened */
  RsBooking typed;   /* the last that made sense */
  gboolean is_writing;
};

G_DEFINE_FINAL_TYPE(RsTimeEditor, rs_time_editor, GTK_TYPE_POPOVER)

static gboolean is_in_days(RsTimeEditor *self) {
  return (self->booking.flags & RS_BOOKING_WHOLE_DAYS) != 0;
}

static gint64 count_days(const RsBooking *booking) {
  return (booking->end - booking->start + RS_DAY - 1) / RS_DAY;
}

static gboolean is_in_lessons(RsTimeEditor *self) {
  return (self->booking.flags & RS_BOOKING_PERIODS) != 0;
}

static gint32 get_own_day(RsTimeEditor *self) {
  return rs_when_start_moment(&self->booking).day;
}

static void write_text(RsTimeEditor *self, GtkEditable *entry, const char *text) {
  self->is_writing = TRUE;
  gtk_editable_set_text(entry, text);
  self->is_writing = FALSE;
}

static void write_part(RsTimeEditor *self, GtkEditable *entry, RsMoment moment, guint part) {
  char text[RS_MOMENT_TEXT_MAX];
  moment.flags = part;
  *rs_moment_format(&moment, text) = '\0';
  write_text(self, entry, text);
}

static void write_moment(RsTimeEditor *self, GtkEditable *day, GtkEditable *time, RsMoment moment) {
  g_autofree char *weekday = rs_when_weekdays(1 << rs_day_get_weekday(moment.day));
  g_autofree char *lesson = g_strdup_printf("%d", moment.second / (gint32)RS_LESSON_SECONDS);
  if (rs_day_is_undated(moment.day))
    write_text(self, day, weekday);
  else
    write_part(self, day, moment, RS_MOMENT_HAS_DATE);
  if (is_in_lessons(self))
    write_text(self, time, lesson);
  else
    write_part(self, time, moment, RS_MOMENT_HAS_TIME);
}

/* These return what is wrong, or NULL. */

/* The first such day from `earliest` on. */
static const char *read_weekday(const char *text, gint32 earliest, gint32 *day) {
  for (*day = earliest; *day < earliest + 7; ++*day) {
    guint bit = 1 << rs_day_get_weekday(*day);
    g_autofree char *own_name = rs_when_weekdays(bit);
    if (g_str_equal(text, own_name) || rs_weekdays_parse(rs_span_of(text)) == bit)
      return NULL;
  }
  return _("Write the day as Tue or Tuesday.");
}

static const char *read_day(RsTimeEditor *self, GtkEditable *entry, gint32 earliest, gint32 *day) {
  const char *text = gtk_editable_get_text(entry);
  RsMoment moment = { *day = get_own_day(self)};
  if (*day == RS_UNDATED_ONE_DAY)
    return NULL;
  if (rs_day_is_undated(*day))
    return read_weekday(text, earliest, day);
  if (rs_moment_parse_date(rs_span_of(text), RS_DATE_ORDER_UNKNOWN, &moment) != RS_MOMENT_OK ||
      moment.flags & (RS_MOMENT_EITHER_ORDER | RS_MOMENT_BARE_NUMBER | RS_MOMENT_HAS_TIME))
    return _("Write the date as 2027-03-31 or 31 March 2027.");
  *day = moment.day;
  return NULL;
}

static const char *read_second(RsTimeEditor *self, GtkEditable *entry, gint64 *second) {
  const char *text = gtk_editable_get_text(entry);
  if (is_in_lessons(self)) {
    if (!g_ascii_string_to_signed(text, 10, 0, RS_LAST_LESSON, second, NULL))
      return _("Write the number of the period.");
    *second = (*second + (entry == self->end_time)) * RS_LESSON_SECONDS;
    return NULL;
  }
  RsMoment time;
  if (rs_moment_parse_time(rs_span_of(text), &time) != RS_MOMENT_OK ||
      time.flags & (RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_OFFSET))
    return _("Write the time as 14:30 or 2:30 pm.");
  *second = time.second;
  return NULL;
}

static const char *read_moment(RsTimeEditor *self, RsBooking *typed, gboolean is_end) {
  gint32 day = 0, monday = get_own_day(self) - (gint32)rs_day_get_weekday(get_own_day(self));
  gint64 second = 0;
  const char *fault = read_day(self, is_end ? self->end_day : self->start_day,
                               is_end ? rs_when_start_moment(typed).day : monday, &day);
  if (!fault)
    fault = read_second(self, is_end ? self->end_time : self->start_time, &second);
  if (fault)
    return fault;
  if (is_end)
    typed->end = day * RS_DAY + second - typed->end_offset;
  else
    typed->start = day * RS_DAY + second - typed->start_offset;
  return NULL;
}

static const char *read_end(RsTimeEditor *self, RsBooking *typed) {
  if (!is_in_days(self))
    return read_moment(self, typed, TRUE);
  gint64 days = 0;
  if (!g_ascii_string_to_signed(gtk_editable_get_text(self->days), 10, 1, MAX_DAYS, &days, NULL))
    return _("Write the length as a number of days.");
  const RsBooking *old = &self->booking;
  typed->end = typed->start + (old->end - old->start) + (days - count_days(old)) * RS_DAY;
  return NULL;
}

static void on_typed(RsTimeEditor *self, GtkEditable *entry) {
  if (self->is_writing)
    return;
  RsBooking typed = self->typed;
  const char *fault = read_moment(self, &typed, FALSE);
  /* As in a calendar, a new start keeps the length. */
  if (!fault && (entry == self->start_day || entry == self->start_time)) {
    typed.end += typed.start - self->typed.start;
    write_moment(self, self->end_day, self->end_time, rs_when_end_moment(&typed));
  }
  if (!fault)
    fault = read_end(self, &typed);
  if (!fault && typed.end <= typed.start)
    fault = _("The end must be after the start.");
  if (!fault)
    self->typed = typed;
  g_autofree char *when = rs_when_span(&self->typed);
  gtk_label_set_text(self->preview, fault ? fault : when);
  rs_set_css_class(self->preview, "error", fault != NULL);
  gtk_widget_set_sensitive(self->confirm, fault == NULL);
}

static void on_confirmed(RsTimeEditor *self) {
  if (!gtk_widget_get_sensitive(self->confirm))
    return;
  gtk_popover_popdown(GTK_POPOVER(self));
  g_signal_emit_by_name(self, "entered");
}

static void on_shown(RsTimeEditor *self) {
  gboolean in_days = is_in_days(self);
  self->typed = self->booking;
  write_moment(self, self->start_day, self->start_time, rs_when_start_moment(&self->booking));
  write_moment(self, self->end_day, self->end_time, rs_when_end_moment(&self->booking));
  g_autofree char *days = g_strdup_printf("%" G_GINT64_FORMAT, count_days(&self->booking));
  gtk_editable_set_text(self->days, days);
  on_typed(self, NULL);
  gtk_label_set_text(self->end_label, in_days               ? _("Length in days")
                                      : is_in_lessons(self) ? _("Last period")
                                                            : _("End"));
  gtk_label_set_text(self->start_label, is_in_lessons(self) ? _("First period") : _("Start"));
  gboolean has_day = get_own_day(self) != RS_UNDATED_ONE_DAY;
  gtk_widget_set_visible(GTK_WIDGET(self->start_day), has_day);
  gtk_widget_set_visible(GTK_WIDGET(self->start_time), !in_days);
  gtk_widget_set_visible(GTK_WIDGET(self->end_day), !in_days && has_day);
  gtk_widget_set_visible(GTK_WIDGET(self->end_time), !in_days);
  gtk_widget_set_visible(GTK_WIDGET(self->days), in_days);
  gtk_widget_grab_focus(GTK_WIDGET(in_days ? self->start_day : self->start_time));
}

static void rs_time_editor_class_init(RsTimeEditorClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  rs_add_signal(class, "entered");
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("time-editor"));
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, start_day);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, start_time);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, end_day);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, end_time);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, days);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, start_label);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, end_label);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, preview);
  gtk_widget_class_bind_template_child(widget_class, RsTimeEditor, confirm);
  gtk_widget_class_bind_template_callback(widget_class, on_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_confirmed);
  gtk_widget_class_bind_template_callback(widget_class, on_shown);
}

static void rs_time_editor_init(RsTimeEditor *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void rs_time_editor_set_booking(RsTimeEditor *self, const RsBooking *booking) {
  self->booking = *booking;
}

RsPeriod rs_time_editor_get_time(RsTimeEditor *self) {
  return (RsPeriod){self->typed.start, self->typed.end};
}
