/* The manual's pictures: `./dev screenshots` remakes docs/images. Each scene is a test, so that one
 * that can no longer be reached fails with the other tests. To add a picture, add a scene. */
#include "resolve-scene.h"

#include "model/settings.h"
#include "rules/rules-dialog.h"
#include "rules/term-dialog.h"

static void shoot(gpointer window, const char *name) {
  gtk_window_set_focus_visible(window, FALSE);
  rs_test_screenshot(window, name);
}

static RsWindow *open_sample(void) {
  RsWindow *window = rs_test_open(NULL, NULL);
  rs_test_press(window, "Try the Sample");
  rs_test_find(window, "Find Conflicts");
  return window;
}

static void show_start(void) {
  RsWindow *window = rs_test_open(NULL, NULL);
  shoot(window, "start");
  rs_test_close(window);
}

static void show_preview(void) {
  RsWindow *window = open_sample();
  shoot(window, "preview");
  rs_test_close(window);
}

static void show_question(void) {
  RsWindow *window = rs_test_open_text("April.csv", "Room,Date,From,To,Subject\n"
                                                    "Boardroom,03/04/2027,9:00,10:30,Budget\n"
                                                    "Oak Room,03/04/2027,9:30,11:00,Interview\n"
                                                    "Boardroom,05/04/2027,14:00,15:00,Sales\n"
                                                    "Studio 2,06/04/2027,10:00,12:00,Webinar\n");
  rs_test_wait_for_text(window, "Row 2: “Boardroom”");
  shoot(window, "question");
  rs_test_close(window);
}

static void show_rules(void) {
  RsWindow *window = open_sample();
  rs_test_press(window, "House Rules…");
  gpointer dialog = rs_test_find_type(NULL, RS_TYPE_RULES_DIALOG);
  rs_test_fill(dialog, "Changeover time", "15");
  rs_test_press(dialog, "Add Rows to Ignore");
  rs_test_fill(dialog, "Column", "Subject");
  rs_test_fill(dialog, "Text to ignore", "Cleaning");
  shoot(dialog, "rules");
  rs_test_press(dialog, "Cancel");
  rs_test_close(window);
}

static void show_results(void) {
  RsWindow *window = open_sample();
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "Quarterly review");
  shoot(window, "results");
  rs_test_close(window);
}

static void show_rooms(void) {
  g_autofree char *list = rs_test_write(
      "Rooms.csv", "Room,Other names,Building,Type,Seats,Features,Units,Parts,Changeover\n"
                   "Boardroom,Board room; HQ-1,Main,Meeting,14,screen; video calls,,,15\n"
                   "Oak Room,,Main,Training,12,projector,,,\nMaple Room,,Main,Training,10,,,,\n"
                   "Training Suite,,Main,Training,24,,,Oak Room; Maple Room,30\n"
                   "Hot Desks,,Annex,Desk,1,,8,,\n");
  g_autofree char *path =
      rs_test_write("May.csv", "Room,Date,From,To,Subject,Attendees\n"
                               "HQ-1,2027-05-03,9:00,10:30,Budget,16\n"
                               "Boardroom,2027-05-03,10:00,11:00,Sales,6\n"
                               "Training Suite,2027-05-04,9:00,12:00,Safety,20\n");
  RsWindow *window = rs_test_open(path, list, NULL);
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "1 booking does not fit its room");
  rs_test_keys(window, "alt+6");
  rs_test_wait_for_text(window, "5 rooms");
  shoot(window, "rooms");
  rs_test_close(window);
}

static void show_resolving(void) {
  RsWindow *window = open_sample();
  rs_test_find_conflicts(window);
  rs_test_press(window, "Resolve All…");
  GtkWindow *plan = find_dialog("Resolve All");
  rs_test_wait_for_text(plan, "Move to");
  shoot(plan, "resolve-all");
  rs_test_press(plan, "Cancel");

  rs_test_keys(window, "ctrl+m Return");
  rs_test_press(window, "Next Open Conflict");
  rs_test_press(window, "Accept the Overlap");
  rs_test_fill(window, "Note", "They share the room");
  rs_test_press(window, "Accept");
  rs_test_press(window, "Next Open Conflict");
  rs_test_press(window, "Remove the Duplicate");
  rs_test_press(window, "Next Open Conflict");
  rs_test_wait_for_text(window, "4 conflicts left, 1 of them accepted");
  shoot(window, "resolving");

  /* The other scenes show the sample with nothing decided. */
  rs_test_keys(window, "ctrl+z ctrl+z ctrl+z");
  rs_test_wait_for_text(window, "6 conflicts found");
  rs_test_close(window);
}

static void pick_date(gpointer dialog, const char *name, const char *date) {
  rs_test_press(dialog, name);
  rs_test_fill(dialog, "Date", date);
  rs_test_press(dialog, "Use This Date");
}

static void show_school(void) {
  RsWindow *window = rs_test_open(NULL, NULL);
  rs_test_press(window, "School Timetable");
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "Clashes on");
  shoot(window, "school");
  rs_test_keys(window, "alt+2");
  shoot(window, "school-planner");
  rs_test_keys(window, "alt+1");

  rs_test_press(window, "Export…");
  GtkWindow *export = find_dialog("Export");
  rs_test_choose(export, "Whose timetables", "Per Class");
  shoot(export, "timetables");
  gtk_window_close(export);

  rs_test_press(window, "Term…");
  gpointer dialog = rs_test_find_type(NULL, RS_TYPE_TERM_DIALOG);
  pick_date(dialog, "First day of the term", "2027-01-11");
  pick_date(dialog, "Last day of the term", "2027-04-02");
  rs_test_press(dialog, "Add a Holiday");
  pick_date(dialog, "First day of the holiday", "2027-02-15");
  pick_date(dialog, "Last day of the holiday", "2027-02-19");
  rs_test_press(dialog, "Add a Period");
  rs_test_fill(dialog, "Start of the period", "08:50");
  rs_test_fill(dialog, "End of the period", "09:45");
  rs_test_press(dialog, "Add a Period");
  shoot(dialog, "term");
  rs_test_press(dialog, "Cancel");
  rs_test_close(window);
}

static void show_table(void) {
  const char *const towns[] = {"Örebro", "Oslo", "Łódź", "Lyon", "Évora", "Porto"};
  const char *const goods[] = {"Desk lamp", "Chair 2", "Chair 10", "Whiteboard", "Shelf 80"};
  g_autoptr(GString) text = g_string_new("Order,Town,Item,Quantity,Amount,Delivered\n");
  for (guint i = 0; i < 4800; i++) {
    guint mixed = i * 2654435761U >> 8, cents = mixed % 249989;
    g_autofree char *euros = cents < 100000
                                 ? g_strdup_printf("%u", cents / 100)
                                 : g_strdup_printf("%u,%03u", cents / 100000, cents / 100 % 1000);
    g_string_append_printf(text, "A-%u,%s,%s,%u,\"€%s.%02u\",%u/%u/2027\n", 1001 + i,
                           towns[mixed % 6], goods[mixed % 5], 1 + mixed % 23, euros, cents % 100,
                           1 + mixed % 28, 1 + mixed / 7 % 12);
  }
  RsWindow *window = rs_test_open_text("Orders.csv", text->str);
  const char *const clicks[] = {"Sort by Town", "Sort by Amount", "Sort by Amount"};
  for (guint i = 0; i < G_N_ELEMENTS(clicks); i++)
    rs_test_press(window, clicks[i]);
  shoot(window, "table-keys");
  rs_test_close(window);
}

/* With no compositor, GTK gives a window a thick frame in place of its shadow. */
static void dress_as_on_a_desktop(void) {
  g_object_set(gtk_settings_get_default(), "gtk-decoration-layout", ":close", NULL);
  g_autoptr(GtkCssProvider) sheet = gtk_css_provider_new();
  gtk_css_provider_load_from_data(
      sheet, "window.solid-csd { padding: 0; box-shadow: none; border: 1px solid @borders; }", -1);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(sheet),
                                             GTK_STYLE_PROVIDER_PRIORITY_USER);
}

static void show_views(void) {
  const char *const views[][2] = {{"alt+2 F3", "planner"},
                                  {"alt+3", "overview"},
                                  {"alt+4", "bookings"},
                                  {"alt+5", "not-checked"}};
  RsWindow *window = open_sample();
  rs_test_find_conflicts(window);
  for (guint i = 0; i < G_N_ELEMENTS(views); i++) {
    rs_test_keys(window, views[i][0]);
    shoot(window, views[i][1]);
  }
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  dress_as_on_a_desktop();
  g_object_set(rs_settings_get_default(), "window-width", 1180, "window-height", 680, NULL);
  g_test_add_func("/screenshots/start", show_start);
  g_test_add_func("/screenshots/preview", show_preview);
  g_test_add_func("/screenshots/question", show_question);
  g_test_add_func("/screenshots/rules", show_rules);
  g_test_add_func("/screenshots/results", show_results);
  g_test_add_func("/screenshots/rooms", show_rooms);
  g_test_add_func("/screenshots/resolving", show_resolving);
  g_test_add_func("/screenshots/views", show_views);
  g_test_add_func("/screenshots/school", show_school);
  g_test_add_func("/screenshots/table", show_table);
  return g_test_run();
}
