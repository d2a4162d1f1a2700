#include "preview/role-head.h"

#include "accessible.h"
#include "preview/people-bar.h"
#include "reading/mapping.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsRoleHead {
  GtkBox parent_instance;
  GtkMenuButton *role_button;
  GtkLabel *name;
  RsDocument *document;
  guint file;
  int column;
  RsRole role;
  gboolean is_also_checked;
  const char *wish; /* the option "size" or "needs", if that names the column; else "" */
};

G_DEFINE_FINAL_TYPE(RsRoleHead, rs_role_head, GTK_TYPE_BOX)

enum { PROP_ROLE = 1, PROP_ALSO_CHECKED, PROP_WISH };

static const char *get_role_title(RsRole role) {
  return role == RS_N_ROLES ? _("Not used") : rs_role_get_title(role);
}

static const char *get_wish_title(const char *option) {
  return g_str_equal(option, "size") ? _("Number of people") : _("Features needed");
}

static const char *find_wish(const RsSource *source, int column) {
  const RsRoomReading *rooms = &rs_source_get_reading(source)->rooms;
  return column == rooms->size ? "size" : column == rooms->needs ? "needs" : "";
}

const char *rs_role_head_get_title(const RsSource *source, int column) {
  const RsRole role = rs_mapping_get_role(source, column);
  const char *wish = find_wish(source, column);
  if (role >= RS_ROLE_GUEST && rs_mapping_is_also_checked(source, column))
    return _("Also checked");
  if (role >= RS_ROLE_GUEST && *wish)
    return get_wish_title(wish);
  return role == RS_N_ROLES ? get_role_title(role)
                            : rs_reading_get_title(rs_source_get_reading(source), role);
}

/* `option` is "" for none. */
static void change_wish(RsRoleHead *self, const char *option) {
  if (g_str_equal(option, self->wish))
    return;
  g_autoptr(RsReadOptions) reading = rs_document_copy_reading(self->document, self->file);
  g_autofree char *column = rs_format_column(NULL, self->column);
  if (*self->wish)
    rs_read_options_set(reading, self->wish, RS_OPTION_NONE, NULL);
  if (*option)
    rs_read_options_set(reading, option, column, NULL);
  rs_document_correct(self->document, self->file, reading);
}

static void change_role(RsRoleHead *self, RsRole role) {
  if (role == RS_N_ROLES)
    change_wish(self, "");
  if (role == RS_N_ROLES && role == self->role && self->is_also_checked)
    rs_people_switch_column(self->document, self->file, self->column, FALSE);
  if (role == self->role)
    return;
  RsSource *source = rs_document_get_preview(self->document)->sources->pdata[self->file];
  g_autoptr(RsReadOptions) reading = rs_document_copy_reading(self->document, self->file);
  if (role == RS_ROLE_ROOM)
    rs_mapping_set_one_room(reading, FALSE);
  if (role == RS_N_ROLES)
    rs_mapping_set_column(source, reading, self->role, RS_NO_COLUMN);
  else
    rs_mapping_set_column(source, reading, role, self->column);
  rs_document_correct(self->document, self->file, reading);
}

static void append_roles(GMenu *menu, RsRole first, RsRole last) {
  for (RsRole role = first; role <= last; role++) {
    g_autofree char *action = g_strdup_printf("column.role(%d)", role);
    g_menu_append(menu, get_role_title(role), action);
  }
}

/* The section belongs to `menu`. */
static GMenu *append_section(GMenu *menu, RsRole first, RsRole last) {
  g_autoptr(GMenu) section = g_menu_new();
  append_roles(section, first, last);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  return section;
}

/* Menus are slow to build, and most are never opened. */
static void build_menu(GtkMenuButton *button, gpointer unused) {
  if (gtk_menu_button_get_menu_model(button))
    return;
  g_autoptr(GMenu) menu = g_menu_new();
  append_section(menu, RS_ROLE_SITE, RS_ROLE_DESK);
  append_section(menu, RS_ROLE_START, RS_ROLE_DURATION);
  g_autoptr(GMenu) series = g_menu_new();
  append_section(series, RS_ROLE_DAYS, RS_ROLE_TERM_PART);
  append_section(series, RS_ROLE_REPEAT, RS_ROLE_ADDED);
  GMenu *others = append_section(menu, RS_ROLE_ALL_DAY, RS_ROLE_STATUS);
  append_roles(others, RS_ROLE_GUEST, RS_ROLE_GUEST);
  g_menu_append_submenu(others, _("Timetable and Repeats"), G_MENU_MODEL(series));
  g_autoptr(GMenu) wishes = g_menu_new();
  g_menu_append(wishes, get_wish_title("size"), "column.wish::size");
  g_menu_append(wishes, get_wish_title("needs"), "column.wish::needs");
  g_menu_append_submenu(others, _("What the Room Must Take"), G_MENU_MODEL(wishes));
  g_menu_append(menu, _("Cannot be in two places at once"), "column.also-check");
  append_section(menu, RS_N_ROLES, RS_N_ROLES);
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *property) {
  const RsRoleHead *self = RS_ROLE_HEAD(object);
  if (id == PROP_ALSO_CHECKED)
    g_value_set_boolean(value, self->is_also_checked);
  else if (id == PROP_WISH)
    g_value_set_string(value, self->wish);
  else
    g_value_set_int(value, self->role == RS_N_ROLES && (self->is_also_checked || *self->wish)
                               ? -1
                               : (int)self->role);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *property) {
  RsRoleHead *self = RS_ROLE_HEAD(object);
  if (id == PROP_ALSO_CHECKED)
    rs_people_switch_column(self->document, self->file, self->column, g_value_get_boolean(value));
  else if (id == PROP_WISH)
    change_wish(self, g_value_get_string(value));
  else
    change_role(self, g_value_get_int(value));
}

static void dispose(GObject *object) {
  g_clear_weak_pointer(&RS_ROLE_HEAD(object)->document);
  G_OBJECT_CLASS(rs_role_head_parent_class)->dispose(object);
}

static void rs_role_head_class_init(RsRoleHeadClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  g_object_class_install_property(object_class, PROP_ROLE,
                                  g_param_spec_int("role", NULL, NULL, -1, RS_N_ROLES, 0,
                                                   G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property(object_class, PROP_ALSO_CHECKED,
                                  g_param_spec_boolean("also-checked", NULL, NULL, FALSE,
                                                       G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property(
      object_class, PROP_WISH,
      g_param_spec_string("wish", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_css_name(widget_class, "rolehead");
  gtk_widget_class_install_property_action(widget_class, "column.role", "role");
  gtk_widget_class_install_property_action(widget_class, "column.wish", "wish");
  gtk_widget_class_install_property_action(widget_class, "column.also-check", "also-checked");
}

static void rs_role_head_init(RsRoleHead *self) {
  self->wish = "";
  self->role_button = g_object_new(GTK_TYPE_MENU_BUTTON, "halign", GTK_ALIGN_START, NULL);
  self->name = GTK_LABEL(rs_line_label_new("", NULL));
  gtk_menu_button_set_create_popup_func(self->role_button, build_menu, NULL, NULL);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->role_button));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->name));
}

void rs_role_head_show(RsRoleHead *self, RsDocument *document, guint file, int column,
                       const char *name) {
  g_set_weak_pointer(&self->document, document);
  self->file = file;
  self->column = column;
  const RsSource *source = rs_document_get_preview(document)->sources->pdata[file];
  self->role = rs_mapping_get_role(source, column);
  self->is_also_checked = rs_mapping_is_also_checked(source, column);
  self->wish = find_wish(source, column);

  const char *title = rs_role_head_get_title(source, column);
  gtk_label_set_text(self->name, name);
  gtk_menu_button_set_label(self->role_button, title);
  rs_set_css_class(self, "used", self->role != RS_N_ROLES || self->is_also_checked || *self->wish);
  /* Translators: a column's name, and what it is used as. */
  g_autofree char *spoken = g_strdup_printf(_("Column “%s”: %s"), name, title);
  rs_set_accessible_name(self->role_button, spoken);
  g_object_notify(G_OBJECT(self), "role");
  g_object_notify(G_OBJECT(self), "wish");
  g_object_notify(G_OBJECT(self), "also-checked");
}
