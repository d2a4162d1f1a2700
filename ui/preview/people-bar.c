#include "preview/people-bar.h"

#include "accessible.h"
#include "reading/mapping.h"
#include "table/header.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_CHARS 20
#define MAX_IN_LINE 4

struct _RsPeopleBar {
  GtkBox parent_instance;
  GtkFlowBox *switches;
  GArray *columns; /* of int, one for each switch */
  RsDocument *document;
  guint file;
  gboolean showing; /* the switches are being set, not used */
};

G_DEFINE_FINAL_TYPE(RsPeopleBar, rs_people_bar, GTK_TYPE_BOX)

void rs_people_switch_column(RsDocument *document, guint file, int column, gboolean is_checked) {
  g_autoptr(GPtrArray) sources = g_ptr_array_ref(rs_document_get_preview(document)->sources);
  const char *name = rs_source_get_column_names(sources->pdata[file])[column];
  for (guint i = 0; i < sources->len; i++) {
    int own = i == file
                  ? column
                  : rs_header_find_column(rs_source_get_column_names(sources->pdata[i]), name);
    if (own == RS_NO_COLUMN)
      continue;
    g_autoptr(RsReadOptions) reading = rs_document_copy_reading(document, i);
    rs_mapping_set_also_checked(sources->pdata[i], reading, own, is_checked);
    rs_document_correct(document, i, reading);
  }
}

static void on_switched(RsPeopleBar *self, GParamSpec *property, GtkSwitch *toggle) {
  GtkWidget *child = gtk_widget_get_ancestor(GTK_WIDGET(toggle), GTK_TYPE_FLOW_BOX_CHILD);
  int index = gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(child));
  if (!self->showing && self->document)
    rs_people_switch_column(self->document, self->file, g_array_index(self->columns, int, index),
                            gtk_switch_get_active(toggle));
}

/* Switches that are there already stay, and so does the focus. */
static void show_switch(RsPeopleBar *self, int index, const char *name, gboolean is_on) {
  if (!gtk_flow_box_get_child_at_index(self->switches, index)) {
    GtkWidget *pair = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_switched), self);
    gtk_box_append(GTK_BOX(pair), toggle);
    gtk_box_append(GTK_BOX(pair), gtk_label_new(""));
    gtk_flow_box_append(self->switches, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", pair,
                                                     "focusable", FALSE, NULL));
  }
  GtkWidget *pair =
      gtk_flow_box_child_get_child(gtk_flow_box_get_child_at_index(self->switches, index));
  g_autofree char *line = rs_plain_line(name, MAX_NAME_CHARS);
  /* Translators: the name of a column. */
  g_autofree char *spoken = g_strdup_printf(_("Also check “%s”"), line);
  gtk_switch_set_active(GTK_SWITCH(gtk_widget_get_first_child(pair)), is_on);
  rs_set_accessible_name(gtk_widget_get_first_child(pair), spoken);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(pair)), line);
}

void rs_people_bar_show(RsPeopleBar *self, RsDocument *document, guint file) {
  g_set_weak_pointer(&self->document, document);
  self->file = file;
  const RsSource *source = rs_document_get_preview(document)->sources->pdata[file];
  const RsFacts *facts = rs_source_get_facts(source);
  self->showing = TRUE;
  g_array_set_size(self->columns, 0);
  for (int column = 0;
       column < (int)facts->header.n_columns && self->columns->len < RS_MAX_PEOPLE_COLUMNS;
       column++) {
    gboolean is_on = rs_mapping_is_also_checked(source, column);
    if (!is_on && !rs_column_may_clash(facts, rs_source_get_reading(source), column))
      continue;
    show_switch(self, (int)self->columns->len, facts->header.names[column], is_on);
    g_array_append_val(self->columns, column);
  }
  for (GtkFlowBoxChild *child;
       (child = gtk_flow_box_get_child_at_index(self->switches, (int)self->columns->len));)
    gtk_flow_box_remove(self->switches, GTK_WIDGET(child));
  gtk_flow_box_set_min_children_per_line(self->switches, CLAMP(self->columns->len, 1, MAX_IN_LINE));
  self->showing = FALSE;
  gtk_widget_set_visible(GTK_WIDGET(self), self->columns->len > 0);
}

static void finalize(GObject *object) {
  g_clear_weak_pointer(&RS_PEOPLE_BAR(object)->document);
  g_array_unref(RS_PEOPLE_BAR(object)->columns);
  G_OBJECT_CLASS(rs_people_bar_parent_class)->finalize(object);
}

static void rs_people_bar_class_init(RsPeopleBarClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
}

static void rs_people_bar_init(RsPeopleBar *self) {
  self->columns = g_array_new(FALSE, FALSE, sizeof(int));
  self->switches =
      g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "column-spacing", 12,
                   "max-children-per-line", RS_MAX_PEOPLE_COLUMNS, "halign", GTK_ALIGN_START, NULL);
  gtk_box_set_spacing(GTK_BOX(self), 12);
  gtk_box_append(GTK_BOX(self),
                 gtk_label_new(_("Also find who or what is in two places at once:")));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->switches));
}
