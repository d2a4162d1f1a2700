#include "results/week-grid.h"

#include "accessible.h"
#include "booking/when.h"
#include "widgets.h"

#define MAX_HEIGHT 420

const RsTimeShape *rs_browser_get_undated_shape(RsBrowser *browser) {
  const RsTimeShape *shape =
      browser ? rs_result_get_time_shape(rs_browser_get_result(browser)) : NULL;
  return shape && shape->is_undated ? shape : NULL;
}

GtkWidget *rs_week_grid_new(const RsTimeShape *shape, RsCreateDayFunc create_day, gpointer data) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 3, NULL);
  for (guint week = 0; week < G_N_ELEMENTS(shape->weekdays); week++) {
    gint32 monday = RS_UNDATED_MONDAY + 7 * (gint32)week, last = 0;
    if (!shape->weekdays[week])
      continue;
    rs_time_shape_get_week(shape, monday, &monday, &last);
    g_autofree char *name = rs_time_shape_add_term(shape, monday, rs_when_week(monday * RS_DAY));
    if (*name)
      gtk_grid_attach(
          grid, g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "margin-end", 6, NULL),
          0, (int)week, 1, 1);
    for (gint32 day = monday; day <= last; day++) {
      GtkWidget *cell = create_day(data, day);
      gtk_widget_set_hexpand(cell, TRUE);
      gtk_grid_attach(grid, cell, 1 + day - monday, (int)week, 1, 1);
    }
  }
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                      GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                      MAX_HEIGHT, NULL);
}

static GtkWidget *create_button(gpointer action, gint32 day) {
  g_autofree char *weekday = rs_when_weekdays(1 << rs_day_get_weekday(day));
  g_autofree char *name = rs_when_day(day * RS_DAY);
  GtkWidget *button = gtk_button_new_with_label(weekday);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", day);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
  rs_set_accessible_name(button, name);
  return button;
}

GtkWidget *rs_week_picker_new(const RsTimeShape *shape, const char *action) {
  return rs_week_grid_new(shape, create_button, (gpointer)action);
}
