#include "rooms/room-checklist.h"

#include "accessible.h"
#include "base/line.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

/* Beyond those that are ticked. The search finds the others. */
#define MAX_OFFERED 50

typedef struct {
  char *name;
  RsRoomLine *line; /* NULL if the cell has the name already */
  gboolean is_ticked;
} Choice;

struct _RsRoomChecklist {
  GtkPopover parent_instance;
  GtkWidget *heading, *search, *boxes;
  RsRoomLine *line;
  RsRoomField field;
  GArray *choices;
};

G_DEFINE_FINAL_TYPE(RsRoomChecklist, rs_room_checklist, GTK_TYPE_POPOVER)

static void clear_choice(gpointer data) {
  Choice *choice = data;
  g_free(choice->name);
  g_clear_pointer(&choice->line, rs_room_line_unref);
}

static void on_toggled(GtkCheckButton *box, Choice *choice) {
  choice->is_ticked = gtk_check_button_get_active(box);
}

static void list_choices(RsRoomChecklist *self) {
  for (GtkWidget *box; (box = gtk_widget_get_first_child(self->boxes));)
    gtk_box_remove(GTK_BOX(self->boxes), box);
  g_autofree char *text = rs_get_search_text(self->search);
  for (guint i = 0, n_offered = 0; i < self->choices->len; i++) {
    Choice *choice = &g_array_index(self->choices, Choice, i);
    if (!choice->is_ticked &&
        (n_offered == MAX_OFFERED || (text && !g_str_match_string(text, choice->name, TRUE))))
      continue;
    n_offered += !choice->is_ticked;
    g_autofree char *name = rs_line_of(rs_span_of(choice->name), RS_MAX_NAME_CHARACTERS / 2);
    GtkWidget *box =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", name, "active", choice->is_ticked, NULL);
    g_signal_connect(box, "toggled", G_CALLBACK(on_toggled), choice);
    gtk_box_append(GTK_BOX(self->boxes), box);
  }
}

void rs_room_checklist_show(RsRoomChecklist *self, RsRoomLine *line, RsRoomField field,
                            const GPtrArray *lines) {
  g_clear_pointer(&self->line, rs_room_line_unref);
  self->line = rs_room_line_ref(line);
  self->field = field;
  g_array_set_size(self->choices, 0);
  const char *cell = line->row.cells[field];
  g_auto(GStrv) names = field == RS_ROOM_PARTS ? rs_split_parts(cell) : rs_split_names(cell, ";\n");
  for (GStrv name = names; *name; name++)
    g_array_append_vals(self->choices, &(Choice){g_strdup(*name), NULL, TRUE}, 1);
  for (guint i = 0; i < lines->len; i++) {
    g_autofree char *name = rs_room_line_name_other(line, lines->pdata[i]);
    if (lines->pdata[i] != line && !g_strv_contains((const char *const *)names, name))
      g_array_append_vals(self->choices,
                          &(Choice){g_steal_pointer(&name), rs_room_line_ref(lines->pdata[i])}, 1);
  }
  g_autofree char *room =
      rs_line_of(rs_span_of(line->row.cells[RS_ROOM_NAME]), RS_MAX_NAME_CHARACTERS);
  g_autofree char *heading =
      g_strdup_printf(field == RS_ROOM_PARTS ? _("Which rooms does a booking of “%s” take?")
                                             : _("Which of these are other names of “%s”?"),
                      room);
  gtk_label_set_text(GTK_LABEL(self->heading), heading);
  gtk_editable_set_text(GTK_EDITABLE(self->search), "");
  list_choices(self);
  gtk_popover_popup(GTK_POPOVER(self));
}

RsRoomLine *rs_room_checklist_get_line(RsRoomChecklist *self) {
  return self->line;
}

RsRoomField rs_room_checklist_get_field(RsRoomChecklist *self) {
  return self->field;
}

char *rs_room_checklist_collect(RsRoomChecklist *self, GPtrArray *added) {
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < self->choices->len; i++) {
    const Choice *choice = &g_array_index(self->choices, Choice, i);
    if (choice->is_ticked && choice->line)
      g_ptr_array_add(added, choice->line);
    else if (choice->is_ticked)
      g_string_append_printf(names, "%s;", choice->name);
  }
  return g_string_free(names, FALSE);
}

static void on_done(RsRoomChecklist *self) {
  gtk_popover_popdown(GTK_POPOVER(self));
  g_signal_emit_by_name(self, "done");
}

static void finalize(GObject *object) {
  RsRoomChecklist *self = RS_ROOM_CHECKLIST(object);
  g_clear_pointer(&self->line, rs_room_line_unref);
  g_array_unref(self->choices);
  G_OBJECT_CLASS(rs_room_checklist_parent_class)->finalize(object);
}

static void rs_room_checklist_class_init(RsRoomChecklistClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  rs_add_signal(class, "done");
}

static void rs_room_checklist_init(RsRoomChecklist *self) {
  self->choices = g_array_new(FALSE, FALSE, sizeof(Choice));
  g_array_set_clear_func(self->choices, clear_choice);
  self->heading = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                               "xalign", 0.0, "width-chars", 28, "max-width-chars", 28, NULL);
  gtk_widget_add_css_class(self->heading, "heading");
  self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Find a room"), NULL);
  rs_set_accessible_name(self->search, _("Find a room"));
  self->boxes = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *done = gtk_button_new_with_label(_("Done"));
  gtk_widget_add_css_class(done, "suggested-action");
  GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_box_append(content, self->heading);
  gtk_box_append(content, self->search);
  gtk_box_append(content,
                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                              "min-content-height", 180, "child", self->boxes, NULL));
  gtk_box_append(content, done);
  gtk_popover_set_child(GTK_POPOVER(self), GTK_WIDGET(content));
  g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(list_choices), self);
  g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(gtk_popover_popdown), self);
  g_signal_connect_swapped(done, "clicked", G_CALLBACK(on_done), self);
}
