#include "window/desktop.h"

#include "check/summary.h"
#include "model/settings.h"
#include "order/summary.h"

#include <glib/gi18n-lib.h>

#define LONG_JOB_US (3 * G_TIME_SPAN_SECOND)
#define NOTIFICATION_ID "check-ended"
#define QUESTION_KEY "rs-closing-question"

typedef struct {
  GtkApplication *application;
  guint window_id; /* the window may close first */
  guint inhibition;
  gint64 since;
} Attendance;

static GNotification *describe_outcome(RsRunningJob *check, const GError *error) {
  if (error) {
    const RsQuestion *question = rs_error_get_question(error);
    GNotification *notification = g_notification_new(question ? _("Roomsort has a question")
                                                              : _("Roomsort could not finish"));
    g_notification_set_body(notification, question ? question->text : error->message);
    return notification;
  }
  if (rs_running_job_get_ordered(check)) {
    g_autofree char *sorted = rs_order_summary_headline(rs_running_job_get_ordered(check));
    return g_notification_new(sorted);
  }
  RsCounts counts = rs_result_get_counts(rs_running_job_get_result(check));
  g_autofree char *headline = rs_summary_headline(&counts);
  g_autofree char *details = rs_summary_details(rs_running_job_get_result(check), &counts);
  GNotification *notification = g_notification_new(headline);
  g_notification_set_body(notification, details);
  return notification;
}

static void on_finished(RsRunningJob *check, const GError *error, gpointer data) {
  g_autofree Attendance *attendance = data;
  g_autoptr(GtkApplication) application = attendance->application;
  GtkWindow *window = gtk_application_get_window_by_id(application, attendance->window_id);
  if (window && !gtk_window_is_active(window) &&
      !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      g_get_monotonic_time() - attendance->since >= LONG_JOB_US) {
    g_autoptr(GNotification) notification = describe_outcome(check, error);
    g_application_send_notification(G_APPLICATION(application), NOTIFICATION_ID, notification);
  }
  if (attendance->inhibition)
    gtk_application_uninhibit(application, attendance->inhibition);
  g_application_release(G_APPLICATION(application));
}

void rs_desktop_attend(GtkWindow *window, RsRunningJob *check) {
  Attendance *attendance = g_new(Attendance, 1);
  attendance->since = g_get_monotonic_time();
  attendance->application = g_object_ref(gtk_window_get_application(window));
  attendance->window_id = gtk_application_window_get_id(GTK_APPLICATION_WINDOW(window));
  attendance->inhibition = gtk_application_inhibit(
      attendance->application, window, GTK_APPLICATION_INHIBIT_SUSPEND,
      rs_running_job_is_sort(check) ? _("Sorting a table") : _("Checking bookings"));
  g_application_hold(G_APPLICATION(attendance->application));
  g_signal_connect(check, "finished", G_CALLBACK(on_finished), attendance);
}

/* The answer may end the window, and GTK 4.8 would keep a pointer to it. */
static void part_from_window(GtkWindow *question) {
  g_object_set_data(G_OBJECT(gtk_window_get_transient_for(question)), QUESTION_KEY, NULL);
  gtk_window_set_transient_for(question, NULL);
}

void rs_desktop_ask_before_closing(GtkWindow *window, RsRunningJob *check, GCallback stop) {
  if (g_object_get_data(G_OBJECT(window), QUESTION_KEY))
    return;
  gboolean is_sort = rs_running_job_is_sort(check);
  GtkWidget *widget =
      adw_message_dialog_new(window, is_sort ? _("Stop Sorting?") : _("Stop the Check?"),
                             _("Roomsort has not finished, and closing the window "
                               "stops it. Your files stay as they are."));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);
  adw_message_dialog_add_responses(dialog, "close",
                                   is_sort ? _("_Keep Sorting") : _("_Keep Checking"), "stop",
                                   _("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(dialog, "close");
  g_signal_connect_swapped(dialog, "response::stop", stop, window);
  g_signal_connect_object(check, "finished", G_CALLBACK(gtk_window_destroy), dialog,
                          G_CONNECT_SWAPPED);
  g_object_set_data(G_OBJECT(window), QUESTION_KEY, dialog);
  g_signal_connect(dialog, "unmap", G_CALLBACK(part_from_window), NULL);
  gtk_window_present(GTK_WINDOW(dialog));
}

void rs_desktop_restore_size(GtkWindow *window) {
  int width = 0;
  int height = 0;
  gboolean maximized = FALSE;
  g_object_get(rs_settings_get_default(), "window-width", &width, "window-height", &height,
               "window-maximized", &maximized, NULL);
  g_object_set(window, "default-width", width, "default-height", height, "maximized", maximized,
               NULL);
}

void rs_desktop_remember_size(GtkWindow *window) {
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(window, &width, &height);
  g_object_set(rs_settings_get_default(), "window-width", width, "window-height", height,
               "window-maximized", gtk_window_is_maximized(window), NULL);
}
