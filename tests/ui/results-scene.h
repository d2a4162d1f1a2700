/* The whole window on a small file's results. */
#pragma once

#include "lists/lazy-list.h"
#include "timeline/timeline-view-private.h"
#include "whole-window.h"

#define HEADER "Room,Start,End,Guest,Status\n"
/* Four conflicts: in the Attic, twice in the Hall, and in the Studio. */
#define BOOKINGS                                                                                   \
  "Hall,2024-01-15 09:00,2024-01-15 11:00,Ada,\n"                                                  \
  "Hall,2024-01-15 10:30,2024-01-15 12:00,<b>Ben & Co,\n"                                          \
  "Hall,2024-01-15 12:30,2024-01-15 13:00,Cleo,\n"                                                 \
  "Hall,2024-03-04 09:00,2024-03-04 12:00,Dan,\n"                                                  \
  "Hall,2024-03-04 09:30,2024-03-04 10:00,Eva,\n"                                                  \
  "Hall,2024-03-04 11:00,2024-03-04 11:45,Zoë,\n"                                                 \
  "Attic,2099-05-01 09:00,2099-05-01 10:00,Finn,\n"                                                \
  "Attic,2099-05-01 09:00,2099-05-01 10:00,Finn,\n"                                                \
  "Studio,2024-01-15 14:00,2024-01-15 16:00,Gus,\n"                                                \
  "Studio,2024-01-15 15:00,2024-01-15 17:00,Hana,\n"                                               \
  "Studio,2024-01-16 15:00,2024-01-16 14:00,Ivo,\n"                                                \
  "Studio,2024-01-15 15:00,2024-01-15 17:00,Jun,Cancelled\n"

static inline RsWindow *check_text(const char *text) {
  RsWindow *window = rs_test_open_text("bookings.csv", text);
  rs_test_find_conflicts(window);
  return window;
}

static inline RsLazyList *get_list(RsWindow *window) {
  return rs_test_find_type(window, RS_TYPE_LAZY_LIST);
}

static inline RsTimelineView *get_timeline(RsWindow *window) {
  return rs_test_find_type(window, RS_TYPE_TIMELINE_VIEW);
}

/* Bars get their names and places only a while after the picture has come to rest. */
static inline GtkWidget *find_bar(RsWindow *window, const char *name) {
  rs_test_wait_until(!get_timeline(window)->naming_timer && rs_test_lookup(window, name));
  return rs_test_find(window, name);
}

static inline void keep_text(GObject *clipboard, GAsyncResult *result, gpointer text) {
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static inline void assert_clipboard(RsWindow *window, const char *expected) {
  g_autofree char *text = NULL;
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(window)), NULL, keep_text,
                                &text);
  rs_test_wait_until(text);
  g_assert_cmpstr(text, ==, expected);
}
