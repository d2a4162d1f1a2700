#include "rooms/room-grid.h"

#include "accessible.h"
#include "base/line.h"
#include "lists/lazy-list.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define LINE_KEY "rs-room-line"

/* For each of rs_main_room_fields. */
static const struct {
  int width; /* in shares of the whole, of which the box to tick has one */
  const char *help;
} columns[RS_N_MAIN_ROOM_FIELDS] = {
    {4, N_("The room’s name")},
    {4, N_("Bookings under these names are bookings of this room")},
    {2, N_("A hotel, a campus or a branch. Bookings move only within their site.")},
    {3, N_("The building that it is in")},
    {3, N_("Bookings move only to a room of the same type")},
    {2, N_("How many people it takes")},
    {4, N_("What it has, such as “projector; sink”")},
    {2, N_("How many bookings it takes at once: a number, or “any”")},
    {3, N_("The rooms that a booking of this one takes")},
    {4, N_("Minutes that it needs between two bookings")},
};

struct _RsRoomGrid {
  GtkBox parent_instance;
  RsLazyList *list;
  GtkWidget *overlay, *entry;
  GPtrArray *lines, *ticked;
  guint column;    /* of the cursor */
  RsRoomCell cell; /* its line is NULL unless it is being edited */
};

G_DEFINE_FINAL_TYPE(RsRoomGrid, rs_room_grid, GTK_TYPE_BOX)

/* Lines of widgets */

static GtkWidget *get_label(GtkWidget *line, guint column) {
  int left = 1;
  for (guint i = 0; i < column; i++)
    left += columns[i].width;
  return gtk_grid_get_child_at(GTK_GRID(line), left, 0);
}

static GtkCheckButton *get_box(GtkWidget *line) {
  return GTK_CHECK_BUTTON(gtk_grid_get_child_at(GTK_GRID(line), 0, 0));
}

static GtkWidget *make_line(GtkWidget *first) {
  GtkWidget *line = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
  gtk_widget_add_css_class(line, "line");
  gtk_grid_attach(GTK_GRID(line), first, 0, 0, 1, 1);
  for (int i = 0, left = 1; i < RS_N_MAIN_ROOM_FIELDS; left += columns[i++].width) {
    GtkWidget *label = rs_line_label_new("", NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    gtk_grid_attach(GTK_GRID(line), label, left, 0, columns[i].width, 1);
  }
  return line;
}

static GtkWidget *make_head(void) {
  GtkWidget *head = make_line(adw_bin_new());
  gtk_widget_add_css_class(head, "head");
  for (guint i = 0; i < RS_N_MAIN_ROOM_FIELDS; i++)
    g_object_set(get_label(head, i), "label", _(rs_room_field_get_name(rs_main_room_fields[i])),
                 "tooltip-text", _(columns[i].help), NULL);
  return head;
}

static RsRoomLine *get_room(GtkWidget *line) {
  return g_object_get_data(G_OBJECT(line), LINE_KEY);
}

/* The widgets at the cursor, if that is on screen. Just after an edit they show the old line. */
static GtkWidget *find_current(RsRoomGrid *self) {
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->list)); row;
       row = gtk_widget_get_next_sibling(row))
    if (gtk_widget_get_child_visible(row) &&
        gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED &&
        get_room(adw_bin_get_child(ADW_BIN(row))) == rs_lazy_list_get_current(self->list))
      return adw_bin_get_child(ADW_BIN(row));
  return NULL;
}

static RsRoomLine *get_current_room(RsRoomGrid *self) {
  guint64 cursor = rs_lazy_list_get_cursor(self->list);
  return self->lines && cursor < self->lines->len ? self->lines->pdata[cursor] : NULL;
}

static void move_to_column(RsRoomGrid *self, guint column) {
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->list)); row;
       row = gtk_widget_get_next_sibling(row)) {
    gtk_widget_remove_css_class(get_label(adw_bin_get_child(ADW_BIN(row)), self->column),
                                "current");
    gtk_widget_add_css_class(get_label(adw_bin_get_child(ADW_BIN(row)), column), "current");
  }
  self->column = column;
}

/* Editing */

static void stop_typing(RsRoomGrid *self, gboolean takes_text) {
  RsRoomCell cell = self->cell;
  if (!cell.line || !gtk_widget_get_visible(self->entry))
    return;
  g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  self->cell.line = NULL;
  if (rs_holds_focus(self->entry))
    gtk_widget_grab_focus(GTK_WIDGET(self->list));
  gtk_widget_hide(self->entry);
  self->cell = (RsRoomCell){cell.line, cell.field, text};
  if (takes_text && !g_str_equal(text, cell.line->row.cells[cell.field]))
    g_signal_emit_by_name(self, "typed");
  g_clear_pointer(&self->cell.line, rs_room_line_unref);
}

void rs_room_grid_finish_typing(RsRoomGrid *self) {
  stop_typing(self, TRUE);
}

/* `typed` replaces the cell's text, unless it is NULL. */
static void edit_current(RsRoomGrid *self, const char *typed) {
  rs_room_grid_finish_typing(self);
  GtkWidget *line = find_current(self);
  RsRoomField field = rs_main_room_fields[self->column];
  graphene_rect_t bounds;
  RsRoomLine *room = get_current_room(self);
  if (!line || !room ||
      !gtk_widget_compute_bounds(get_label(line, self->column), GTK_WIDGET(self), &bounds))
    return;
  if (room->fixed >> field & 1) {
    rs_tell_user(self, _("The bookings know the room by this, so it cannot be changed here"));
    return;
  }
  self->cell = (RsRoomCell){rs_room_line_ref(room),
                            field,
                            NULL,
                            {(int)bounds.origin.x, (int)bounds.origin.y, (int)bounds.size.width,
                             (int)bounds.size.height}};
  if (field == RS_ROOM_OTHER_NAMES || field == RS_ROOM_PARTS) {
    g_signal_emit_by_name(self, "opened");
    g_clear_pointer(&self->cell.line, rs_room_line_unref);
    return;
  }
  rs_set_accessible_name(self->entry, _(rs_room_field_get_name(field)));
  gtk_editable_set_text(GTK_EDITABLE(self->entry),
                        typed ? typed : self->cell.line->row.cells[field]);
  gtk_widget_show(self->entry);
  gtk_widget_grab_focus(self->entry);
  if (typed)
    gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
}

static gboolean place_entry(RsRoomGrid *self, GtkWidget *entry, GdkRectangle *place) {
  double x = 0, y = 0;
  gtk_widget_translate_coordinates(GTK_WIDGET(self), self->overlay, self->cell.bounds.x,
                                   self->cell.bounds.y, &x, &y);
  GtkRequisition least;
  gtk_widget_get_preferred_size(entry, &least, NULL);
  *place = (GdkRectangle){(int)x, (int)y, MAX(self->cell.bounds.width, least.width),
                          MAX(self->cell.bounds.height, least.height)};
  return TRUE;
}

static void step_sideways(RsRoomGrid *self, int step) {
  move_to_column(self, (guint)CLAMP((int)self->column + step, 0, RS_N_MAIN_ROOM_FIELDS - 1));
}

/* As in a spreadsheet, Enter goes on to the next room. */
static void on_entered(RsRoomGrid *self) {
  rs_room_grid_finish_typing(self);
  rs_lazy_list_choose(self->list, rs_lazy_list_get_cursor(self->list) + 1);
}

static gboolean on_entry_key(RsRoomGrid *self, guint key) {
  if (key != GDK_KEY_Escape && key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab)
    return FALSE;
  stop_typing(self, key != GDK_KEY_Escape);
  step_sideways(self, key == GDK_KEY_Escape ? 0 : key == GDK_KEY_Tab ? 1 : -1);
  return TRUE;
}

/* GTK is still moving the focus, so the entry cannot go yet. */
static void finish_if_left(gpointer data) {
  g_autoptr(RsRoomGrid) self = data;
  if (self->cell.line && !rs_holds_focus(self->entry))
    rs_room_grid_finish_typing(self);
}

static void on_entry_left(RsRoomGrid *self) {
  g_idle_add_once(finish_if_left, g_object_ref(self));
}

static gboolean on_list_key(RsRoomGrid *self, guint key, guint code, GdkModifierType state) {
  GtkWidget *line = find_current(self);
  char typed[8] = {0};
  if (!line || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    step_sideways(self, (key == GDK_KEY_Right) != rs_is_rtl(self) ? 1 : -1);
  else if (key == GDK_KEY_space)
    gtk_check_button_set_active(get_box(line), !gtk_check_button_get_active(get_box(line)));
  else if (key == GDK_KEY_F2 || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    edit_current(self, NULL);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace) {
    edit_current(self, "");
    rs_room_grid_finish_typing(self);
  } else if (g_unichar_isgraph(gdk_keyval_to_unicode(key))) {
    g_unichar_to_utf8(gdk_keyval_to_unicode(key), typed);
    edit_current(self, typed);
  } else
    return FALSE;
  return TRUE;
}

/* By now the list has moved its cursor to the line. */
static void on_clicked(RsRoomGrid *self, int n_presses, double x, double y) {
  GtkWidget *line = find_current(self);
  GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self->list), x, y, GTK_PICK_DEFAULT);
  for (guint i = 0; line && get_room(line) && i < RS_N_MAIN_ROOM_FIELDS; i++) {
    if (get_label(line, i) != picked)
      continue;
    move_to_column(self, i);
    if (n_presses > 1 || !(get_room(line)->fixed >> rs_main_room_fields[i] & 1))
      edit_current(self, NULL);
  }
}

/* The list */

static void on_toggled(RsRoomGrid *self, GtkCheckButton *box) {
  RsRoomLine *room = get_room(gtk_widget_get_parent(GTK_WIDGET(box)));
  if (!room || gtk_check_button_get_active(box) == g_ptr_array_find(self->ticked, room, NULL))
    return;
  if (!g_ptr_array_remove(self->ticked, room))
    g_ptr_array_add(self->ticked, rs_room_line_ref(room));
  g_signal_emit_by_name(self, "ticked");
}

static GtkWidget *create_row(gpointer data) {
  RsRoomGrid *self = data;
  GtkWidget *box = g_object_new(GTK_TYPE_CHECK_BUTTON, "focusable", FALSE, "halign",
                                GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped(box, "toggled", G_CALLBACK(on_toggled), self);
  GtkWidget *line = make_line(box);
  gtk_widget_add_css_class(get_label(line, self->column), "current");
  return line;
}

static char *bind_row(gpointer data, GtkWidget *line, gconstpointer item) {
  RsRoomGrid *self = data;
  RsRoomLine *room = (RsRoomLine *)item;
  g_object_set_data_full(G_OBJECT(line), LINE_KEY, room ? rs_room_line_ref(room) : NULL,
                         room ? (GDestroyNotify)rs_room_line_unref : NULL);
  GString *name = g_string_new(NULL);
  for (guint i = 0; i < RS_N_MAIN_ROOM_FIELDS; i++) {
    RsRoomField field = rs_main_room_fields[i];
    const char *cell = room ? room->row.cells[field] : "";
    g_autofree char *text = rs_line_of(rs_span_of(cell), RS_MAX_NAME_CHARACTERS);
    g_object_set(get_label(line, i), "label", text, "tooltip-text", *text ? text : NULL, NULL);
    rs_set_css_class(get_label(line, i), "inherited", room && room->inherited >> field & 1);
    if (i && *text)
      g_string_append_printf(name, ", %s: ", _(rs_room_field_get_name(field)));
    g_string_append(name, text);
  }
  g_autofree char *full = room ? rs_room_row_get_full_name(&room->own) : g_strdup("");
  /* Translators: a room. */
  g_autofree char *action = g_strdup_printf(_("Select %s"), full);
  rs_set_accessible_name(get_box(line), action);
  gtk_check_button_set_active(get_box(line), room && g_ptr_array_find(self->ticked, room, NULL));
  return g_string_free(name, FALSE);
}

static GPtrArray *read_lines(gpointer source, RsViewReader *reader, guint64 first, guint n_items,
                             GError **error) {
  const GPtrArray *all = source;
  GPtrArray *lines = g_ptr_array_new_full(n_items, (GDestroyNotify)rs_room_line_unref);
  for (guint i = 0; i < n_items; i++)
    g_ptr_array_add(lines, rs_room_line_ref(all->pdata[first + i]));
  return lines;
}

void rs_room_grid_show(RsRoomGrid *self, GPtrArray *lines) {
  static const RsSourceKind kind = {read_lines, (GBoxedCopyFunc)g_ptr_array_ref,
                                    (GDestroyNotify)g_ptr_array_unref};
  stop_typing(self, FALSE);
  g_autoptr(GPtrArray) old = self->lines;
  self->lines = lines ? g_ptr_array_ref(lines) : NULL;
  if (old && lines) {
    guint64 cursor = rs_lazy_list_get_cursor(self->list);
    rs_lazy_list_replace_source(self->list, lines, lines->len,
                                cursor == RS_NONE ? cursor : MIN(cursor, lines->len - 1));
  } else {
    rs_lazy_list_set_source(self->list, NULL, &kind, lines);
    rs_lazy_list_set_count(self->list, lines ? lines->len : 0);
  }
}

void rs_room_grid_clear_ticks(RsRoomGrid *self) {
  g_ptr_array_set_size(self->ticked, 0);
  g_signal_emit_by_name(self, "ticked");
}

void rs_room_grid_choose(RsRoomGrid *self, guint index) {
  rs_lazy_list_choose(self->list, index);
}

GPtrArray *rs_room_grid_get_ticked(RsRoomGrid *self) {
  return self->ticked;
}

const RsRoomCell *rs_room_grid_get_cell(RsRoomGrid *self) {
  return &self->cell;
}

static gboolean grab_focus(GtkWidget *widget) {
  RsRoomGrid *self = RS_ROOM_GRID(widget);
  if (rs_lazy_list_get_cursor(self->list) == RS_NONE)
    rs_lazy_list_choose(self->list, 0);
  return gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

static void dispose(GObject *object) {
  g_clear_pointer(&RS_ROOM_GRID(object)->cell.line, rs_room_line_unref);
  G_OBJECT_CLASS(rs_room_grid_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  g_clear_pointer(&RS_ROOM_GRID(object)->lines, g_ptr_array_unref);
  g_ptr_array_unref(RS_ROOM_GRID(object)->ticked);
  G_OBJECT_CLASS(rs_room_grid_parent_class)->finalize(object);
}

static void rs_room_grid_class_init(RsRoomGridClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  G_OBJECT_CLASS(class)->finalize = finalize;
  GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "roomgrid");
  rs_add_signal(class, "ticked");
  rs_add_signal(class, "typed");
  rs_add_signal(class, "opened");
}

static void listen_to(gpointer widget, gpointer controller, const char *signal, GCallback handler,
                      RsRoomGrid *self) {
  g_signal_connect_object(controller, signal, handler, self, G_CONNECT_SWAPPED);
  if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(widget, controller);
}

static void rs_room_grid_init(RsRoomGrid *self) {
  static const RsRowFactory factory = {create_row, bind_row};
  self->ticked = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_line_unref);
  self->list = g_object_new(RS_TYPE_LAZY_LIST, NULL);
  rs_lazy_list_set_factory(self->list, &factory, self);
  rs_set_accessible_name(self->list, _("All rooms"));
  GtkScrolledWindow *scrolled =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE,
                   "child", self->list, NULL);
  self->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scrolled, NULL);
  self->entry = g_object_new(GTK_TYPE_ENTRY, "visible", FALSE, "width-chars", 2, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(self->overlay), self->entry);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "view");
  gtk_box_append(GTK_BOX(self), make_head());
  gtk_box_append(GTK_BOX(self), self->overlay);

  g_signal_connect_swapped(self->overlay, "get-child-position", G_CALLBACK(place_entry), self);
  g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_entered), self);
  g_signal_connect_object(gtk_scrolled_window_get_vadjustment(scrolled), "value-changed",
                          G_CALLBACK(rs_room_grid_finish_typing), self, G_CONNECT_SWAPPED);
  listen_to(self->entry, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_entry_key),
            self);
  listen_to(self->entry, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_entry_left),
            self);
  listen_to(self->list, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_list_key),
            self);
  listen_to(self->list, gtk_gesture_click_new(), "released", G_CALLBACK(on_clicked), self);
}

void rs_room_grid_name_things(RsRoomGrid *self, const char *things) {
  g_object_set(get_label(gtk_widget_get_first_child(GTK_WIDGET(self)), 0), "label",
               things ? things : _(rs_room_field_get_name(RS_ROOM_NAME)), NULL);
}
