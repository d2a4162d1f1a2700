/* The part of the harness that waits. It goes by what is left to do, never by the clock, so a slow
 * machine sees the same window as a quick one. */
#include "harness.h"

#include <unistd.h>

/* Shorter than Meson's limit, so that a failure says what it waited for. */
#ifdef __SANITIZE_ADDRESS__
#define PATIENCE_US (400 * G_TIME_SPAN_SECOND)
#else
#define PATIENCE_US (120 * G_TIME_SPAN_SECOND)
#endif
#define STEP_MS 2
/* What still moves after so many frames is an animation. */
#define MAX_FRAMES 20

static void raise_flag(gpointer flag) {
  *(gboolean *)flag = TRUE;
}

static void check_patience(gint64 since, const char *what) {
  if (g_get_monotonic_time() - since > PATIENCE_US)
    g_error("Waited in vain for %s", what);
}

void rs_test_keep_waiting(gint64 since, const char *what) {
  check_patience(since, what);
  gboolean over = FALSE;
  g_timeout_add_once(STEP_MS, raise_flag, &over);
  while (!over)
    g_main_context_iteration(NULL, TRUE);
}

/* How often each of the other threads has gone to sleep; NULL if one is awake. */
static char *count_sleeps(void) {
  g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
  g_autoptr(GString) counts = g_string_new(NULL);
  for (const char *id; (id = g_dir_read_name(threads));) {
    if (g_ascii_strtoll(id, NULL, 10) == getpid())
      continue;
    g_autofree char *path = g_build_filename("/proc/self/task", id, "status", NULL);
    g_autofree char *status = NULL;
    if (!g_file_get_contents(path, &status, NULL, NULL) || !strstr(status, "\nState:\tS"))
      return NULL;
    g_string_append(counts, strstr(status, "\nvoluntary_ctxt_switches"));
  }
  return g_string_free(g_steal_pointer(&counts), FALSE);
}

/* GTK's own workers count too. One look could miss a thread that another has just woken. */
static gboolean workers_are_asleep(void) {
  g_autofree char *before = count_sleeps();
  g_autofree char *after = before ? count_sleeps() : NULL;
  return after && g_str_equal(before, after);
}

/* Takes in all that the X server and the workers have to say. Returns whether there was any. */
static gboolean catch_up(gint64 since) {
  for (gboolean any = FALSE;;) {
    check_patience(since, "the window to come to rest");
    gdk_display_sync(gdk_display_get_default());
    gboolean asleep = workers_are_asleep();
    if (g_main_context_iteration(NULL, FALSE))
      any = TRUE;
    else if (asleep)
      return any;
    else
      g_usleep(STEP_MS * G_TIME_SPAN_MILLISECOND);
  }
}

static void draw_frame(GtkWidget *window, gint64 since) {
  g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (gtk_widget_get_mapped(window) && gdk_frame_clock_get_frame_counter(clock) == frame) {
    check_patience(since, "a frame");
    if (!g_main_context_iteration(NULL, FALSE))
      g_usleep(STEP_MS * G_TIME_SPAN_MILLISECOND);
  }
}

/* An answer changes the layout, and a new layout may ask the workers for more. */
void rs_test_settle(void) {
  gint64 since = g_get_monotonic_time();
  GListModel *windows = gtk_window_get_toplevels();
  catch_up(since);
  gboolean stirred = TRUE;
  for (guint frames = 0; stirred && frames < MAX_FRAMES; frames++) {
    stirred = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
      g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
      if (gtk_widget_get_mapped(window))
        draw_frame(window, since);
      stirred |= catch_up(since);
    }
  }
}
