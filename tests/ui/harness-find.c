/* The part of the harness that finds widgets. */
#include "harness.h"

typedef gboolean (*Match)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *search_below(GtkWidget *widget, Match match, gconstpointer wanted) {
  if (!gtk_widget_get_mapped(widget) || g_str_equal(gtk_widget_get_css_name(widget), "tooltip"))
    return NULL;
  GtkWidget *found = match(widget, wanted) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = search_below(child, match, wanted);
  return found;
}

/* The newest window comes first, as a dialog covers its parent. */
static GtkWidget *search(gpointer root, Match match, gconstpointer wanted) {
  if (root)
    return search_below(root, match, wanted);
  GListModel *windows = gtk_window_get_toplevels();
  GtkWidget *found = NULL;
  for (guint i = g_list_model_get_n_items(windows); i > 0 && !found; i--) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i - 1);
    found = search_below(window, match, wanted);
  }
  return found;
}

static gboolean is_label_of(GtkWidget *label, gconstpointer widget) {
  if (!GTK_IS_LABEL(label))
    return FALSE;
  g_autofree char *mismatch = gtk_test_accessible_check_relation(
      (GtkAccessible *)widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY, label, NULL);
  return mismatch == NULL;
}

/* GTK has no getter for the name, but a failed check tells the real value. */
static char *get_name(GtkWidget *widget) {
  GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
  if (gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY))
    for (GtkWidget *around = widget; around; around = gtk_widget_get_parent(around)) {
      GtkWidget *label = search_below(around, is_label_of, widget);
      if (label)
        return g_strdup(gtk_label_get_text(GTK_LABEL(label)));
    }
  if (gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "\1");
  return NULL;
}

static gboolean is_control(GtkWidget *widget) {
  return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) ||
         GTK_IS_SWITCH(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_RANGE(widget) ||
         (GTK_IS_EDITABLE(widget) && !GTK_IS_TEXT(widget));
}

static gboolean has_name(GtkWidget *widget, gconstpointer wanted) {
  g_autofree char *name = get_name(widget);
  return g_strcmp0(name, wanted) == 0;
}

static gboolean is_control_with_name(GtkWidget *widget, gconstpointer wanted) {
  return is_control(widget) && has_name(widget, wanted);
}

GtkWidget *rs_test_lookup(gpointer root, const char *name) {
  GtkWidget *control = search(root, is_control_with_name, name);
  return control ? control : search(root, has_name, name);
}

static GtkWidget *wait_for(gpointer root, Match match, gconstpointer wanted, const char *what) {
  for (gint64 since = g_get_monotonic_time();; rs_test_keep_waiting(since, what)) {
    rs_test_settle();
    GtkWidget *found = search(root, match, wanted);
    if (found)
      return found;
  }
}

GtkWidget *rs_test_find(gpointer root, const char *name) {
  wait_for(root, has_name, name, name);
  return rs_test_lookup(root, name);
}

static gboolean has_type(GtkWidget *widget, gconstpointer type) {
  return G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

gpointer rs_test_lookup_type(gpointer root, GType type) {
  return search(root, has_type, &type);
}

gpointer rs_test_find_type(gpointer root, GType type) {
  return wait_for(root, has_type, &type, g_type_name(type));
}

static gboolean holds_text(GtkWidget *widget, gconstpointer wanted) {
  /* A table's row draws its own cells. */
  if (g_str_equal(gtk_widget_get_css_name(widget), "tableline")) {
    g_autofree char *name = get_name(gtk_widget_get_parent(widget));
    return name && strstr(name, wanted);
  }
  const char *text = GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget))
                     : GTK_IS_INSCRIPTION(widget)
                         ? gtk_inscription_get_text(GTK_INSCRIPTION(widget))
                         : NULL;
  return text && strstr(text, wanted);
}

gboolean rs_test_shows(gpointer root, const char *text) {
  return search(root, holds_text, text) != NULL;
}

void rs_test_wait_for_text(gpointer root, const char *text) {
  wait_for(root, holds_text, text, text);
}

void rs_test_press_at_once(gpointer root, const char *name) {
  GtkWidget *control = rs_test_lookup(root, name);
  g_assert_true(control && gtk_widget_is_sensitive(control));
  /* An activated button shows itself pressed for a while before it acts. */
  if (GTK_IS_BUTTON(control))
    g_signal_emit_by_name(control, "clicked");
  else if (GTK_IS_MENU_BUTTON(control))
    gtk_menu_button_popup(GTK_MENU_BUTTON(control));
  else
    g_assert_true(gtk_widget_activate(control));
}

void rs_test_press(gpointer root, const char *name) {
  for (gint64 since = g_get_monotonic_time(); !gtk_widget_is_sensitive(rs_test_find(root, name));)
    rs_test_keep_waiting(since, name);
  rs_test_press_at_once(root, name);
  rs_test_settle();
}

void rs_test_fill(gpointer root, const char *name, const char *text) {
  gtk_editable_set_text(GTK_EDITABLE(rs_test_find(root, name)), text);
  rs_test_settle();
}

void rs_test_choose(gpointer root, const char *name, const char *item) {
  GtkWidget *chooser = rs_test_find(root, name);
  g_autoptr(GListModel) items = NULL;
  g_object_get(chooser, "model", &items, NULL);
  for (guint i = 0; i < g_list_model_get_n_items(items); i++) {
    g_autoptr(GObject) candidate = g_list_model_get_item(items, i);
    g_autofree char *text = NULL;
    g_object_get(candidate, "string", &text, NULL);
    if (g_str_equal(text, item)) {
      g_object_set(chooser, "selected", i, NULL);
      rs_test_settle();
      return;
    }
  }
  g_error("%s does not offer %s", name, item);
}

/* The buttons inside a control, a scroll bar or the window's frame are GTK's own. */
static gboolean is_unnamed_control(GtkWidget *widget, gconstpointer unused) {
  if (!is_control(widget))
    return FALSE;
  for (GtkWidget *above = gtk_widget_get_parent(widget); above && !GTK_IS_POPOVER(above);
       above = gtk_widget_get_parent(above))
    if (is_control(above) || GTK_IS_SCROLLBAR(above) || GTK_IS_WINDOW_CONTROLS(above))
      return FALSE;
  g_autofree char *name = get_name(widget);
  return !name || !*name;
}

void rs_test_assert_controls_are_named(gpointer root) {
  rs_test_settle();
  GtkWidget *unnamed = search(root, is_unnamed_control, NULL);
  if (unnamed)
    g_error("A %s in a %s has no accessible name", G_OBJECT_TYPE_NAME(unnamed),
            G_OBJECT_TYPE_NAME(gtk_widget_get_parent(unnamed)));
}

GtkWidget *rs_test_tab_to_unnamed(gpointer window) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (;;) {
    g_signal_emit_by_name(window, "move-focus", GTK_DIR_TAB_FORWARD);
    GtkWidget *stop = gtk_window_get_focus(window);
    if (!g_hash_table_add(seen, stop))
      return NULL;
    if (!stop)
      continue;
    g_autofree char *name = get_name(GTK_IS_TEXT(stop) ? gtk_widget_get_parent(stop) : stop);
    if (!name || !*name)
      return stop;
  }
}
