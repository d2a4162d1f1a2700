/* views FILE: checks FILE in the real window, uses every view, and prints as JSON the slowest
 * answer of each kind. An answer lasts until the frame that shows all of it has been drawn.
 * With "resolve" after FILE it makes decisions instead, and with "apply" only applies the plan, so
 * run those through tests/ui/headless. With "first" it times only the first conflict. */
#include "lists/lazy-list.h"
#include "resolve/fix-panel.h"
#include "resolve/plan-dialog.h"
#include "resolve/reshuffle-offer.h"
#include "results/conflicts-tab.h"
#include "results/results-page.h"
#include "table/values/calendar.h"
#include "timeline/timeline-view.h"
#include "window/application.h"
#include "window/window.h"

#include <sys/resource.h>

#define N_TRIES 12
#define N_ZOOMS 18
/* One guest in 256; and nobody, so that no match ends the work early. */
#define COMMON_TEXT "noor okafor"
#define ABSENT_TEXT "no such guest"

typedef enum {
  JOB,
  CHOOSE,
  JUMP,
  ZOOM,
  FIRST_MATCHES,
  SEARCH,
  READY,
  SUGGEST,
  DECIDE,
  PLAN,
  APPLY,
  STALL,
  N_FIGURES
} Figure;

static const char *const NAMES[N_FIGURES] = {"job",           "choose", "jump",  "zoom",
                                             "first_matches", "search", "ready", "suggest",
                                             "decide",        "plan",   "apply", "stall"};
static gint64 slowest[N_FIGURES];
static gint64 woken; /* when the main loop last stopped waiting; 0 until the job starts */
static GtkWidget *window;
static GRand *dice;

#define RUN_UNTIL(condition)                                                                       \
  while (!(condition))                                                                             \
  g_main_context_iteration(NULL, TRUE)

static void note(Figure figure, gint64 since) {
  gint64 taken = g_get_monotonic_time() - since;
  slowest[figure] = MAX(slowest[figure], taken);
  if (figure != STALL || taken > 25 * G_TIME_SPAN_MILLISECOND)
    g_debug("%s: %.1f ms", NAMES[figure], (double)taken / 1e3);
}

static int poll_and_time(GPollFD *descriptors, guint count, int timeout) {
  if (woken)
    note(STALL, woken);
  int ready = g_poll(descriptors, count, timeout);
  if (woken)
    woken = g_get_monotonic_time();
  return ready;
}

static void raise_flag(gboolean *flag) {
  *flag = TRUE;
}

static void wait_for_frame(void) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(window);
  gboolean drawn = FALSE;
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &drawn);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  RUN_UNTIL(drawn);
  g_signal_handler_disconnect(clock, handler);
}

static void wait_for_answer(void) {
  do {
    RUN_UNTIL(rs_tasks_are_done());
    wait_for_frame();
  } while (!rs_tasks_are_done());
}

/* Each step comes from a main loop at rest, as a person's would. */
static gint64 begin_step(void) {
  gboolean rested = FALSE;
  g_timeout_add_once(20, (GSourceOnceFunc)raise_flag, &rested);
  RUN_UNTIL(rested);
  return g_get_monotonic_time();
}

static void end_step(Figure figure, gint64 since) {
  wait_for_answer();
  note(figure, since);
}

static gpointer find_below(GtkWidget *widget, GType type) {
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    return widget;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = gtk_widget_get_mapped(child) ? find_below(child, type) : NULL;
  return found;
}

static gpointer find(GType type) {
  gpointer found = find_below(window, type);
  if (!found)
    g_error("No %s is on screen", g_type_name(type));
  return found;
}

static guint64 pick(guint64 count) {
  return (guint64)g_rand_double_range(dice, 0, (double)count);
}

static void show_tab(const char *name) {
  begin_step();
  gtk_widget_activate_action(find(RS_TYPE_RESULTS_PAGE), "results.show", "s", name);
  wait_for_answer();
}

/* The first conflict, while the window is still finding out which rooms are free. */
static void choose_at_once(void) {
  gint64 since = g_get_monotonic_time();
  RUN_UNTIL(find_below(window, RS_TYPE_TIMELINE_VIEW) && rs_quick_tasks_are_done());
  wait_for_frame();
  note(CHOOSE, since);
}

static gint64 start_job(void) {
  GActionGroup *actions = G_ACTION_GROUP(window);
  RUN_UNTIL(g_action_group_get_action_enabled(actions, "check"));
  wait_for_frame();
  gint64 since = woken = begin_step();
  g_action_group_activate_action(actions, "check", NULL);
  return since;
}

static gboolean lists_a_conflict(void) {
  GtkWidget *tab = find_below(window, RS_TYPE_CONFLICTS_TAB);
  RsLazyList *list = tab ? find_below(tab, RS_TYPE_LAZY_LIST) : NULL;
  return list && rs_lazy_list_get_current(list);
}

static void show_first_conflict(void) {
  gint64 since = start_job();
  RUN_UNTIL(lists_a_conflict());
  wait_for_frame();
  note(JOB, since);
  RUN_UNTIL(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export"));
}

static RsCounts get_counts(void) {
  return rs_result_get_counts(rs_results_page_get_result(find(RS_TYPE_RESULTS_PAGE)));
}

static void run_job(void) {
  gint64 since = start_job();
  RUN_UNTIL(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export"));
  note(JOB, since);
  since = g_get_monotonic_time();
  choose_at_once();
  RsDecider *decider = find(RS_TYPE_DECIDER);
  RUN_UNTIL(rs_decider_get_review(decider) || rs_decider_get_failure(decider));
  end_step(READY, since);
}

static void go_through_list(Figure figure) {
  RsLazyList *list = find(RS_TYPE_LAZY_LIST);
  for (guint i = 0; i < N_TRIES; i++) {
    gint64 since = begin_step();
    rs_lazy_list_choose(list, pick(rs_lazy_list_get_count(list)));
    /* Suggestions come later, and have a figure of their own. */
    do {
      RUN_UNTIL(rs_quick_tasks_are_done());
      wait_for_frame();
    } while (!rs_quick_tasks_are_done());
    note(figure, since);
  }
  wait_for_answer();
}

/* From hours out to centuries, and back. */
static void zoom_out_and_in(void) {
  RsTimelineView *view = find(RS_TYPE_TIMELINE_VIEW);
  for (guint i = 0; i < 2 * N_ZOOMS; i++) {
    gint64 since = begin_step();
    rs_timeline_view_zoom(view, i < N_ZOOMS ? RS_ZOOM_STEP : 1 / RS_ZOOM_STEP);
    end_step(ZOOM, since);
  }
}

static void jump_about_planner(guint64 n_rooms) {
  RsTimelineView *view = find(RS_TYPE_TIMELINE_VIEW);
  gint32 first_day = (gint32)(rs_timeline_view_get_period(view).from / RS_DAY);
  for (guint i = 0; i < N_TRIES; i++) {
    gint64 since = begin_step();
    rs_timeline_view_show_room(view, pick(n_rooms));
    rs_timeline_view_show_day(view, first_day + (i % 2 ? 0 : (gint32)pick(150)));
    end_step(JUMP, since);
  }
}

static gint64 type(const char *text) {
  gint64 since = begin_step();
  GtkWidget *entry = find(GTK_TYPE_SEARCH_ENTRY);
  gboolean taken = FALSE;
  gulong handler =
      g_signal_connect_swapped(entry, "search-changed", G_CALLBACK(raise_flag), &taken);
  gtk_editable_set_text(GTK_EDITABLE(entry), text);
  taken = FALSE; /* the entry tells at once that the old text has gone */
  RUN_UNTIL(taken);
  g_signal_handler_disconnect(entry, handler);
  return since;
}

static void search(void) {
  RsLazyList *list = find(RS_TYPE_LAZY_LIST);
  gint64 since = type(COMMON_TEXT);
  RUN_UNTIL(rs_lazy_list_get_current(list));
  wait_for_frame();
  note(FIRST_MATCHES, since);
  end_step(SEARCH, since);
  end_step(SEARCH, type(ABSENT_TEXT));
}

/* These have no target of their own, but must keep to those for stalls and memory. */
static void reorder(void) {
  for (RsOrder order = RS_ORDER_SIZE + 1; order-- > RS_ORDER_ROOM;) {
    begin_step();
    rs_conflicts_tab_set_filter(
        find(RS_TYPE_CONFLICTS_TAB),
        &(RsFilter){.order = order, .duplicates_only = order == RS_ORDER_SIZE});
    wait_for_answer();
  }
}

static void use_views(guint64 n_rooms) {
  go_through_list(CHOOSE);
  zoom_out_and_in();
  reorder();
  search();
  show_tab("overview");
  show_tab("planner");
  jump_about_planner(n_rooms);
  zoom_out_and_in();
  show_tab("bookings");
  go_through_list(JUMP);
  search();
}

/* Each time it takes the nearest free time, which nearly every booking has. */
static void suggest_and_decide(void) {
  RsLazyList *list = find(RS_TYPE_LAZY_LIST);
  RsFixPanel *panel = find(RS_TYPE_FIX_PANEL);
  RsDecider *decider = rs_decider_of(panel);
  for (guint i = 0; i < N_TRIES && rs_lazy_list_get_count(list); i++) {
    gint64 since = begin_step();
    rs_lazy_list_choose(list, pick(rs_lazy_list_get_count(list)));
    end_step(SUGGEST, since);
    if (rs_fix_panel_get_shown(panel) != rs_timeline_view_get_chosen(find(RS_TYPE_TIMELINE_VIEW)))
      g_error("The suggestions are not for the chosen booking");

    gboolean decided = FALSE;
    gulong handler = g_signal_connect_swapped(decider, "changed", G_CALLBACK(raise_flag), &decided);
    since = begin_step();
    gtk_widget_activate_action(GTK_WIDGET(panel), "fix.take-time", "u", 0);
    RUN_UNTIL(decided);
    end_step(DECIDE, since);
    g_signal_handler_disconnect(decider, handler);
  }
}

static void apply_plan(void) {
  GtkWidget *main_window = window;
  RsDecider *decider = find(RS_TYPE_DECIDER);
  gint64 since = begin_step();
  window = GTK_WIDGET(rs_plan_dialog_present(decider));
  /* The plan can be used while a reshuffle is still being looked for. */
  RUN_UNTIL(rs_tasks_are_done() || find_below(window, RS_TYPE_RESHUFFLE_OFFER));
  RsReshuffleOffer *offer = find_below(window, RS_TYPE_RESHUFFLE_OFFER);
  if (offer)
    rs_reshuffle_offer_follow(offer, decider, NULL, NULL);
  end_step(PLAN, since);
  go_through_list(JUMP);

  guint64 before = rs_decider_get_counts(decider).decisions;
  since = begin_step();
  gtk_widget_activate_action(window, "plan.apply", NULL);
  window = main_window;
  RUN_UNTIL(rs_tasks_are_done());
  if (rs_decider_get_counts(decider).decisions == before)
    g_error("The plan was not applied");
  end_step(APPLY, since);
}

static void resolve(void) {
  suggest_and_decide();
  apply_plan();
  suggest_and_decide();
}

int main(int argc, char **argv) {
  if (argc != 2 &&
      (argc != 3 ||
       !g_strv_contains((const char *[]){"resolve", "apply", "first", NULL}, argv[2]))) {
    g_printerr("usage: views FILE [resolve|apply|first]\n");
    return EXIT_FAILURE;
  }
  GtkApplication *application = GTK_APPLICATION(rs_application_new());
  g_application_register(G_APPLICATION(application), NULL, NULL);
  g_main_context_set_poll_func(NULL, poll_and_time);
  dice = g_rand_new_with_seed(1);
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(argv[1]);
  window = GTK_WIDGET(rs_window_new(application, &file, 1));
  gtk_window_present(GTK_WINDOW(window));

  if (argc == 2) {
    run_job();
    use_views(get_counts().rooms);
  } else if (g_str_equal(argv[2], "first")) {
    show_first_conflict();
  } else {
    run_job();
    (g_str_equal(argv[2], "apply") ? apply_plan : resolve)();
  }

  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  g_print("{\"own_seconds\": %.3f, \"own_resident_bytes\": %ld, "
          "\"bookings_in_conflict\": %" G_GUINT64_FORMAT ", \"figures\": {",
          (double)slowest[JOB] / 1e6, usage.ru_maxrss * 1024, get_counts().bookings_in_conflict);
  for (Figure figure = CHOOSE; figure < N_FIGURES; figure++)
    if (slowest[figure])
      g_print("\"%s\": %.4f%s", NAMES[figure], (double)slowest[figure] / 1e6,
              figure + 1 < N_FIGURES ? ", " : "}}\n");
  return EXIT_SUCCESS;
}
