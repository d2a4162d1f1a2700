#include "window/manners.h"

#include "booking/summary.h"

#include <glib/gi18n-lib.h>

#define LONG_JOB_US (3 * G_TIME_SPAN_SECOND)
#define NOTIFICATION_ID "check-ended"

typedef struct {
  GtkApplication *application;
  guint window_id; /* the window may close first */
  guint inhibition;
} Attendance;

static GNotification *describe_outcome(RsCheck *check, const GError *error) {
  if (error) {
    const RsQuestion *question = rs_error_get_question(error);
    GNotification *notification =
        g_notification_new(question ? _("Roomsort has a question") : _("The check did not finish"));
    g_notification_set_body(notification, question ? question->text : error->message);
    return notification;
  }
  RsCounts counts = rs_result_get_counts(rs_check_get_result(check));
  g_autofree char *headline = rs_summary_headline(&counts);
  g_autofree char *details = rs_summary_details(&counts);
  GNotification *notification = g_notification_new(headline);
  g_notification_set_body(notification, details);
  return notification;
}

static void on_finished(RsCheck *check, const GError *error, gpointer data) {
  g_autofree Attendance *attendance = data;
  g_autoptr(GtkApplication) application = attendance->application;
  GtkWindow *window = gtk_application_get_window_by_id(application, attendance->window_id);
  if (window && !gtk_window_is_active(window) &&
      !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      rs_progress_get_elapsed_us(rs_check_get_progress(check)) >= LONG_JOB_US) {
    g_autoptr(GNotification) notification = describe_outcome(check, error);
    g_application_send_notification(G_APPLICATION(application), NOTIFICATION_ID, notification);
  }
  if (attendance->inhibition)
    gtk_application_uninhibit(application, attendance->inhibition);
  g_application_release(G_APPLICATION(application));
}

void rs_manners_attend(GtkWindow *window, RsCheck *check) {
  Attendance *attendance = g_new(Attendance, 1);
  attendance->application = g_object_ref(gtk_window_get_application(window));
  attendance->window_id = gtk_application_window_get_id(GTK_APPLICATION_WINDOW(window));
  attendance->inhibition = gtk_application_inhibit(
      attendance->application, window, GTK_APPLICATION_INHIBIT_SUSPEND, _("Checking bookings"));
  g_application_hold(G_APPLICATION(attendance->application));
  g_signal_connect(check, "finished", G_CALLBACK(on_finished), attendance);
}
