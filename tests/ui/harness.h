/* Drives real widgets as a person would: by the names that a screen reader gives them, and with
 * real keys and clicks. Run the program through tests/ui/headless. Whatever waits fails the test
 * if it waits in vain. Whatever finds or acts lets the window settle first, and afterwards. */
#pragma once

#include "support/files.h"

#include <adwaita.h>

/* In place of g_test_init(). It starts GTK, with animations off. */
void rs_test_ui_init(int *argc, char ***argv);

/* What the window takes for the present, as rs_now() gives it. */
extern gint64 rs_test_now;

/* GTK's file chooser leaks, in frames that no suppression can tell from other callers of GTK. So a
 * program that opens it is not checked for leaks, and should hold no other tests. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
__attribute__((visibility("default"))) int __lsan_is_turned_off(void);
#define RS_TEST_USES_FILE_CHOOSER                                                                  \
  int __lsan_is_turned_off(void) {                                                                 \
    return 1;                                                                                      \
  }
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

/* Runs the main loop until `condition` holds. */
#define rs_test_wait_until(condition)                                                              \
  for (gint64 waiting_since = g_get_monotonic_time(); !(condition);)                               \
  rs_test_keep_waiting(waiting_since, G_STRLOC ": " #condition)
void rs_test_keep_waiting(gint64 since, const char *what);
/* Runs the main loop until every worker has answered or is blocked, and all is drawn. */
void rs_test_settle(void);

/* Shows `content` in a window of its own, for the caller to destroy. */
GtkWindow *rs_test_show(GtkWidget *content, int width, int height);

/* These look at what is on screen inside `root`, or in every window if that is NULL. */

/* The widget with this accessible name, controls before labels; or NULL. */
GtkWidget *rs_test_lookup(gpointer root, const char *name);
/* Waits for it. */
GtkWidget *rs_test_find(gpointer root, const char *name);
/* The same for the first widget of a type. */
gpointer rs_test_lookup_type(gpointer root, GType type);
gpointer rs_test_find_type(gpointer root, GType type);
/* Whether some label, or row of a table, holds `text`. */
gboolean rs_test_shows(gpointer root, const char *text);
void rs_test_wait_for_text(gpointer root, const char *text);
/* Waits for a short message, which may have gone again. */
void rs_test_wait_for_notice(const char *text);
/* Waits until the control is there and sensitive, and activates it. */
void rs_test_press(gpointer root, const char *name);
/* The same without the main loop, so that the window hears from no worker meanwhile. */
void rs_test_press_at_once(gpointer root, const char *name);
/* Replaces the text of a field. */
void rs_test_fill(gpointer root, const char *name, const char *text);
/* Picks an item of a GtkDropDown or an AdwComboRow, whose items have a "string" property. */
void rs_test_choose(gpointer root, const char *name, const char *item);
void rs_test_assert_controls_are_named(gpointer root);
/* Tabs round the window, and returns the first stop that has no name, or NULL. */
GtkWidget *rs_test_tab_to_unnamed(gpointer window);

/* Real input, through the X server. `keys` are as xdotool spells them: "ctrl+o", "Tab Return". */
void rs_test_keys(gpointer widget, const char *keys);
void rs_test_hold_key(gpointer widget, const char *key, guint repeats);
void rs_test_click(gpointer widget, double x, double y);
/* Presses the button and moves; it stays down until the drop. */
void rs_test_drag(gpointer widget, double x, double y, double dx, double dy);
void rs_test_drop(void);

/* Checks what the file chooser suggests, and saves under that name or under `typed`. For a
 * chooser of folders, both are NULL. */
void rs_test_save_as(const char *suggested, const char *typed);

/* Saves a picture of `widget` as NAME.png in the folder $RS_SCREENSHOTS, if that is set. */
void rs_test_screenshot(gpointer widget, const char *name);
