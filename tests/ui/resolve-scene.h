/* The whole window, ready for decisions. */
#pragma once

#include "resolve/decider.h"
#include "resolve/fix-panel.h"
#include "results-scene.h"
#include "timetable/ledger/ownership.h"

/* 1 January 2024, before any of the bookings. */
#define NEW_YEAR 1704067200

/* Decisions follow bookings into any file, so each test begins with none. */
static inline char *write_table(const char *name, const char *text) {
  static const char *last_test;
  g_autofree char *folder = rs_review_choose_folder();
  if (last_test != g_intern_string(g_test_get_path()))
    g_assert_true(rs_erase_by_prefix(folder, "", NULL));
  last_test = g_intern_string(g_test_get_path());
  rs_test_now = NEW_YEAR;
  return rs_test_write(name, text);
}

static inline char *write_bookings(const char *name, const char *rows) {
  g_autofree char *text = g_strconcat("Room,Start,End,Guest,View,Note\n", rows, NULL);
  return write_table(name, text);
}

/* Ada and Ben clash in the Hall, Finn is in the Loft twice, and Gus and Hana clash in the Studio
 * while every other room is taken. */
#define ADA "Hall,2024-01-15 09:00,2024-01-15 11:00,Ada,East,\n"
#define OTHERS                                                                                     \
  "Hall,2024-01-15 10:30,2024-01-15 12:00,<b>Ben & Co,East,\n"                                     \
  "Loft,2024-01-16 09:00,2024-01-16 10:00,Finn,West,\n"                                            \
  "Loft,2024-01-16 09:00,2024-01-16 10:00,Finn,West,\n"                                            \
  "Studio,2024-01-15 14:00,2024-01-15 16:00,Gus,East,\n"                                           \
  "Studio,2024-01-15 15:00,2024-01-15 17:00,Hana,East,\n"                                          \
  "Hall,2024-01-15 14:00,2024-01-15 17:00,Ivo,East,\n"                                             \
  "Loft,2024-01-15 14:00,2024-01-15 17:00,Jun,West,\n"

static inline RsDecider *get_decider(RsWindow *window) {
  return rs_test_find_type(window, RS_TYPE_DECIDER);
}

static inline RsWindow *check_file(const char *path) {
  RsWindow *window = rs_test_open(path, NULL);
  rs_test_find_conflicts(window);
  return window;
}

static inline RsWindow *check_rows(const char *name, const char *rows) {
  g_autofree char *path = write_bookings(name, rows);
  return check_file(path);
}

static inline RsWindow *check_table(const char *name, const char *text) {
  g_autofree char *path = write_table(name, text);
  return check_file(path);
}

/* The newest dialog with this title. */
static inline GtkWindow *lookup_dialog(const char *title) {
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = g_list_model_get_n_items(windows); i > 0; i--) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i - 1);
    if (g_strcmp0(gtk_window_get_title(window), title) == 0 &&
        gtk_widget_get_mapped(GTK_WIDGET(window)))
      return window;
  }
  return NULL;
}

static inline GtkWindow *find_dialog(const char *title) {
  rs_test_wait_until(lookup_dialog(title));
  rs_test_settle();
  return lookup_dialog(title);
}

static inline char *read_file(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}
