#include "results/month-map.h"

#include "accessible.h"
#include "base/words.h"
#include "booking/when.h"
#include "results/week-grid.h"
#include "widgets.h"

#include <unicode/ucal.h>

#define N_SHADES 4

struct _RsMonthMap {
  GtkBox parent_instance;

  GtkLabel *title;
  AdwBin *days_bin;

  const RsOverview *overview;
  int month;
};

G_DEFINE_FINAL_TYPE(RsMonthMap, rs_month_map, GTK_TYPE_BOX)

static const RsDayCount *get_worst(RsMonthMap *self) {
  return &g_array_index(rs_overview_get_top_days(self->overview), RsDayCount, 0);
}

static GtkWidget *create_day(gpointer data, gint32 day) {
  RsMonthMap *self = data;
  guint64 count = rs_overview_get_day(self->overview, day);
  g_autofree char *number = rs_day_is_undated(day)
                                ? rs_when_weekdays(1 << rs_day_get_weekday(day))
                                : g_strdup_printf("%u", rs_date_from_day(day).day);
  g_autofree char *written = rs_words_count(count);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class(box, "day");
  gtk_box_append(GTK_BOX(box), rs_line_label_new(number, "caption"));
  GtkWidget *count_label = rs_line_label_new(count ? written : "", "count");
  gtk_label_set_xalign(GTK_LABEL(count_label), 0.5F);
  gtk_box_append(GTK_BOX(box), count_label);
  if (count == 0)
    return box;

  guint64 worst = MAX(get_worst(self)->n_groups, N_SHADES);
  g_autofree char *shade = g_strdup_printf("shade-%u", (guint)((count * N_SHADES - 1) / worst + 1));
  g_autofree char *date = rs_when_day(day * RS_DAY);
  g_autofree char *conflicts = rs_count_conflicts(count);
  g_autofree char *name = g_strjoin(": ", date, conflicts, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "tooltip-text", name, NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", day);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "overview.show-day");
  gtk_widget_add_css_class(button, shade);
  rs_set_accessible_name(button, name);
  return button;
}

/* The nearest month that has conflicts, before or after this one. */
static gboolean find_month(RsMonthMap *self, int step, int *month) {
  gint32 day =
      step > 0 ? rs_first_day_of_month(self->month + 1) : rs_first_day_of_month(self->month) - 1;
  if (!self->overview || !rs_overview_find_day(self->overview, day, step, &day))
    return FALSE;
  *month = rs_month_of_day(day);
  return TRUE;
}

/* A week starts on the day that the user's locale says. */
static int get_column(gint32 day) {
  g_autofree char *locale = rs_when_get_locale();
  UErrorCode status = U_ZERO_ERROR;
  UCalendar *calendar = ucal_open(u"UTC", -1, locale, UCAL_GREGORIAN, &status);
  int first = calendar ? ucal_getAttribute(calendar, UCAL_FIRST_DAY_OF_WEEK) : UCAL_MONDAY;
  ucal_close(calendar);
  return ((int)rs_day_get_weekday(day) + UCAL_MONDAY - first + 7) % 7;
}

static void show_month(RsMonthMap *self, int month) {
  self->month = month;
  gint32 first = rs_first_day_of_month(month);
  g_autofree char *title = rs_when_month(first * RS_DAY);
  gtk_label_set_text(self->title, title);

  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 3,
                               "column-spacing", 3, NULL);
  int first_column = get_column(first);
  for (gint32 day = first; day < rs_first_day_of_month(month + 1); day++) {
    int place = first_column + day - first;
    gtk_grid_attach(grid, create_day(self, day), place % 7, 1 + place / 7, 1, 1);
    if (day - first >= 7)
      continue;
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(day * RS_DAY);
    g_autofree char *weekday = g_date_time_format(date, "%a");
    gtk_grid_attach(grid, rs_line_label_new(weekday, "weekday"), place % 7, 0, 1, 1);
  }
  adw_bin_set_child(self->days_bin, GTK_WIDGET(grid));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "month.previous", find_month(self, -1, &month));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "month.next", find_month(self, 1, &month));
}

static void turn(GtkWidget *widget, const char *action, GVariant *parameter) {
  int month = 0;
  if (find_month(RS_MONTH_MAP(widget), g_str_equal(action, "month.next") ? 1 : -1, &month))
    show_month(RS_MONTH_MAP(widget), month);
}

static void rs_month_map_class_init(RsMonthMapClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_install_action(widget_class, "month.previous", NULL, turn);
  gtk_widget_class_install_action(widget_class, "month.next", NULL, turn);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("month-map"));
  gtk_widget_class_bind_template_child(widget_class, RsMonthMap, title);
  gtk_widget_class_bind_template_child(widget_class, RsMonthMap, days_bin);
}

static void rs_month_map_init(RsMonthMap *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void rs_month_map_show(RsMonthMap *self, const RsOverview *overview, const RsTimeShape *undated) {
  self->overview = overview;
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->title)), undated == NULL);
  if (overview && undated)
    adw_bin_set_child(self->days_bin, rs_week_grid_new(undated, create_day, self));
  else if (overview)
    show_month(self, rs_month_of_day(get_worst(self)->day));
}
