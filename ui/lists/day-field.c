#include "lists/day-field.h"

#include "accessible.h"
#include "booking/when.h"
#include "table/values/moment.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsDayField {
  GtkBox parent_instance;

  GtkLabel *title, *hint;
  GtkEditable *entry;
  GtkCalendar *calendar;

  gint32 written_day; /* its words need not be in a language that files are read in */
  char *written;
};

enum { PROP_TITLE = 1 };

G_DEFINE_FINAL_TYPE(RsDayField, rs_day_field, GTK_TYPE_BOX)

RsDayState rs_day_field_peek(RsDayField *self, gint32 *day) {
  g_autofree char *text = rs_get_search_text(self->entry);
  if (!text)
    return RS_DAY_EMPTY;
  RsMoment moment = {self->written_day};
  if (g_strcmp0(text, self->written) != 0 &&
      (rs_moment_parse_date(rs_span_of(text), RS_DATE_ORDER_UNKNOWN, &moment) != RS_MOMENT_OK ||
       (moment.flags & (RS_MOMENT_EITHER_ORDER | RS_MOMENT_BARE_NUMBER))))
    return RS_DAY_UNCLEAR;
  *day = moment.day;
  return RS_DAY_GIVEN;
}

static void write_day(RsDayField *self, gint32 day) {
  g_free(self->written);
  self->written = rs_when_date_in_words(day * RS_DAY);
  self->written_day = day;
  gtk_editable_set_text(self->entry, self->written);
}

static void on_day_selected(RsDayField *self) {
  g_autoptr(GDateTime) date = gtk_calendar_get_date(self->calendar);
  write_day(self, rs_day_of_date_time(date));
}

static void turn_calendar(RsDayField *self, gint32 day) {
  RsDate date = rs_date_from_day(day);
  g_autoptr(GDateTime) noon =
      g_date_time_new_local((int)date.year, (int)date.month, (int)date.day, 12, 0, 0);
  g_signal_handlers_block_by_func(self->calendar, on_day_selected, self);
  gtk_calendar_select_day(self->calendar, noon);
  g_signal_handlers_unblock_by_func(self->calendar, on_day_selected, self);
}

static void on_typed(RsDayField *self) {
  gint32 day = 0;
  if (rs_day_field_peek(self, &day) == RS_DAY_GIVEN)
    turn_calendar(self, day);
  gtk_widget_hide(GTK_WIDGET(self->hint));
  gtk_widget_remove_css_class(GTK_WIDGET(self->entry), "error");
  g_signal_emit_by_name(self, "changed");
}

static void on_entered(RsDayField *self) {
  g_signal_emit_by_name(self, "entered");
}

/* "day-selected" also comes when the month is turned, and not for the day that is selected. */
static void on_calendar_released(RsDayField *self, int n_presses, double x, double y) {
  GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self->calendar), x, y, GTK_PICK_DEFAULT);
  if (!picked || !gtk_widget_has_css_class(picked, "day-number"))
    return;
  on_day_selected(self);
  g_signal_emit_by_name(self, "clicked");
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  RsDayField *self = RS_DAY_FIELD(object);
  gtk_label_set_text(self->title, g_value_get_string(value));
  rs_set_accessible_name(self->entry, g_value_get_string(value));
}

static void finalize(GObject *object) {
  g_free(RS_DAY_FIELD(object)->written);
  G_OBJECT_CLASS(rs_day_field_parent_class)->finalize(object);
}

static void rs_day_field_class_init(RsDayFieldClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  g_object_class_install_property(
      object_class, PROP_TITLE,
      g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  rs_add_signal(class, "changed");
  rs_add_signal(class, "clicked");
  rs_add_signal(class, "entered");
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCE_PATH "/lists/day-field.ui");
  gtk_widget_class_bind_template_child(widget_class, RsDayField, title);
  gtk_widget_class_bind_template_child(widget_class, RsDayField, hint);
  gtk_widget_class_bind_template_child(widget_class, RsDayField, entry);
  gtk_widget_class_bind_template_child(widget_class, RsDayField, calendar);
  gtk_widget_class_bind_template_callback(widget_class, on_day_selected);
  gtk_widget_class_bind_template_callback(widget_class, on_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_calendar_released);
}

/* GTK leaves the calendar's four arrows without names. */
static void name_arrows(GtkCalendar *calendar) {
  const char *names[] = {_("Previous Month"), _("Next Month"), _("Previous Year"), _("Next Year")};
  guint named = 0;
  for (GtkWidget *child =
           gtk_widget_get_first_child(gtk_widget_get_first_child(GTK_WIDGET(calendar)));
       child && named < G_N_ELEMENTS(names); child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_BUTTON(child))
      rs_set_accessible_name(child, names[named++]);
}

static void rs_day_field_init(RsDayField *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  name_arrows(self->calendar);
}

void rs_day_field_set(RsDayField *self, gint32 day, gboolean given) {
  if (given)
    write_day(self, day);
  else
    gtk_editable_set_text(self->entry, "");
  turn_calendar(self, day);
}

RsDayState rs_day_field_read(RsDayField *self, gint32 *day) {
  RsDayState state = rs_day_field_peek(self, day);
  if (state == RS_DAY_UNCLEAR) {
    gtk_widget_show(GTK_WIDGET(self->hint));
    gtk_widget_add_css_class(GTK_WIDGET(self->entry), "error");
  }
  return state;
}
