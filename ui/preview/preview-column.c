#include "preview/preview-column.h"

#include "accessible.h"
#include "booking/mapping.h"
#include "plain-text.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define MAX_CELL_CHARS 22
#define MAX_MEANING_CHARS 48

struct _RsPreviewColumn {
  GtkBox parent_instance;
  GtkMenuButton *role_button;
  GtkLabel *name;
  GtkLabel *cells[RS_GLANCE_ROWS];
  RsDocument *document;
  guint file;
  int column;
  RsRole role;
};

G_DEFINE_FINAL_TYPE(RsPreviewColumn, rs_preview_column, GTK_TYPE_BOX)

enum { PROP_ROLE = 1 };

static const char *get_role_title(RsRole role) {
  return role == RS_N_ROLES ? _("Not used") : rs_role_get_title(role);
}

static void change_role(RsPreviewColumn *self, RsRole role) {
  if (role == self->role)
    return;
  RsSource *source = rs_document_get_glance(self->document)->sources->pdata[self->file];
  g_autoptr(RsReading) reading = rs_document_copy_reading(self->document, self->file);
  if (role == RS_ROLE_ROOM)
    rs_mapping_set_one_room(reading, FALSE);
  if (role == RS_N_ROLES)
    rs_mapping_set_column(source, reading, self->role, RS_NO_COLUMN);
  else
    rs_mapping_set_column(source, reading, role, self->column);
  rs_document_correct(self->document, self->file, reading);
}

static void append_section(GMenu *menu, RsRole first, RsRole last) {
  g_autoptr(GMenu) section = g_menu_new();
  for (RsRole role = first; role <= last; role++) {
    g_autofree char *action = g_strdup_printf("column.role(%d)", role);
    g_menu_append(section, get_role_title(role), action);
  }
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

/* Menus are slow to build, and most are never opened. */
static void build_menu(GtkMenuButton *button, gpointer unused) {
  if (gtk_menu_button_get_menu_model(button))
    return;
  g_autoptr(GMenu) menu = g_menu_new();
  append_section(menu, RS_ROLE_SITE, RS_ROLE_DESK);
  append_section(menu, RS_ROLE_START, RS_ROLE_DURATION);
  append_section(menu, RS_ROLE_ALL_DAY, RS_ROLE_GUEST);
  append_section(menu, RS_N_ROLES, RS_N_ROLES);
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *property) {
  g_value_set_int(value, (int)RS_PREVIEW_COLUMN(object)->role);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *property) {
  change_role(RS_PREVIEW_COLUMN(object), g_value_get_int(value));
}

static void dispose(GObject *object) {
  g_clear_weak_pointer(&RS_PREVIEW_COLUMN(object)->document);
  G_OBJECT_CLASS(rs_preview_column_parent_class)->dispose(object);
}

static void rs_preview_column_class_init(RsPreviewColumnClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  g_object_class_install_property(object_class, PROP_ROLE,
                                  g_param_spec_int("role", NULL, NULL, 0, RS_N_ROLES, 0,
                                                   G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_css_name(widget_class, "previewcolumn");
  gtk_widget_class_install_property_action(widget_class, "column.role", "role");
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preview/preview-column.ui");
  gtk_widget_class_bind_template_child(widget_class, RsPreviewColumn, role_button);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewColumn, name);
}

static void rs_preview_column_init(RsPreviewColumn *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->role_button, build_menu, NULL, NULL);
}

/* Texts are cut here rather than by the label, which would lay each one out several times. */
static void set_text(GtkLabel *label, const char *text, guint max_chars) {
  g_autofree char *cut = rs_plain_line(text, max_chars);
  g_autofree char *longer = g_str_equal(cut, text) ? NULL : rs_plain_line(text, RS_LONG_LINE);
  gtk_label_set_text(label, cut);
  /* Setting a tooltip, even none, asks the display where the pointer is. */
  if (longer || gtk_widget_get_has_tooltip(GTK_WIDGET(label)))
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), longer);
}

static void show_cell(RsPreviewColumn *self, guint index, const RsGlanceRow *row, const char *text,
                      guint max_chars) {
  if (!self->cells[index]) {
    self->cells[index] = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->cells[index]));
  }
  const char *kind = row->kind == RS_ROW_IGNORED   ? "dim-label"
                     : row->kind == RS_ROW_PROBLEM ? "problem"
                                                   : NULL;
  gtk_widget_set_css_classes(GTK_WIDGET(self->cells[index]), (const char *[]){"cell", kind, NULL});
  set_text(self->cells[index], text, max_chars);
}

static void show_heading(RsPreviewColumn *self, const char *name, guint n_rows) {
  set_text(self->name, name, MAX_CELL_CHARS);
  gtk_widget_set_visible(GTK_WIDGET(self->role_button), self->document != NULL);
  for (guint i = n_rows; i < RS_GLANCE_ROWS && self->cells[i]; i++)
    gtk_box_remove(GTK_BOX(self), GTK_WIDGET(g_steal_pointer(&self->cells[i])));
}

static void show_role(RsPreviewColumn *self) {
  gtk_menu_button_set_label(self->role_button, get_role_title(self->role));
  (self->role == RS_N_ROLES ? gtk_widget_remove_css_class
                            : gtk_widget_add_css_class)(GTK_WIDGET(self), "used");
  /* Translators: a column's name, and what it is used as. */
  g_autofree char *name = g_strdup_printf(_("Column “%s”: %s"), gtk_label_get_text(self->name),
                                          get_role_title(self->role));
  rs_set_accessible_name(self->role_button, name);
  g_object_notify(G_OBJECT(self), "role");
}

void rs_preview_column_show_cells(RsPreviewColumn *self, RsDocument *document, guint file,
                                  int column) {
  const RsGlance *glance = rs_document_get_glance(document);
  RsSource *source = glance->sources->pdata[file];
  GArray *rows = glance->rows->pdata[file];
  g_set_weak_pointer(&self->document, document);
  self->file = file;
  self->column = column;
  self->role = rs_mapping_get_role(source, column);

  show_heading(self, rs_source_get_column_names(source)[column], rows->len);
  show_role(self);
  for (guint i = 0; i < rows->len; i++) {
    const RsGlanceRow *row = &g_array_index(rows, RsGlanceRow, i);
    gboolean present = column < (int)g_strv_length(row->row->cells);
    show_cell(self, i, row, present ? row->row->cells[column] : "", MAX_CELL_CHARS);
  }
}

void rs_preview_column_show_numbers(RsPreviewColumn *self, GArray *rows) {
  show_heading(self, _("Row"), rows->len);
  for (guint i = 0; i < rows->len; i++) {
    const RsGlanceRow *row = &g_array_index(rows, RsGlanceRow, i);
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row->row->number);
    show_cell(self, i, row, number, MAX_CELL_CHARS);
  }
}

void rs_preview_column_show_meanings(RsPreviewColumn *self, GArray *rows) {
  show_heading(self, _("Understood as"), rows->len);
  for (guint i = 0; i < rows->len; i++) {
    const RsGlanceRow *row = &g_array_index(rows, RsGlanceRow, i);
    show_cell(self, i, row, row->meaning,
              row->kind == RS_ROW_CHECKED ? RS_LONG_LINE : MAX_MEANING_CHARS);
  }
}
