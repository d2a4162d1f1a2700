/* Small things that widgets share. */
#pragma once

#include "plain-text.h"
#include "style.h"

#include <adwaita.h>

#define RS_RESULTS_TEMPLATE(name) RS_RESOURCE_PATH "/results/" name ".ui"

/* A signal with no arguments. */
void rs_add_signal(gpointer class, const char *name);
/* Names the menu buttons and drop-downs in a box after their labels or tooltips. */
void rs_name_menus(gpointer box);
/* Whether it, or something in it, has the keyboard. */
gboolean rs_holds_focus(gpointer widget);
gboolean rs_is_rtl(gpointer widget);
void rs_set_css_class(gpointer widget, const char *name, gboolean present);
/* One line, against the leading edge and cut short if need be. `css_class` may be NULL. */
GtkWidget *rs_line_label_new(const char *text, const char *css_class);
/* For a label with a mnemonic, whose underline GTK would give to screen readers. */
void rs_set_button_label(gpointer button, const char *label);
void rs_list_box_empty(GtkListBox *list);
/* Shows a short message on the page that `widget` is in. */
void rs_tell_user(gpointer widget, const char *message);
/* "3 conflicts" */
char *rs_count_conflicts(guint64 count);
char *rs_count_rows(guint64 count);
/* What is in a search entry, trimmed; NULL if that is nothing. */
char *rs_get_search_text(gpointer entry);
/* See view/days.h. */
gint32 rs_day_of_date_time(GDateTime *date);
gint32 rs_today(void);
