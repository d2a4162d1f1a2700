#include "lists/room-picker.h"

#include "accessible.h"
#include "check/summary.h"
#include "style.h"
#include "view/room-search.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_ROOMS 40

struct _RsRoomPicker {
  GtkPopover parent_instance;

  GtkEditable *entry;
  GtkListBox *list;
  GtkLabel *note;

  RsBrowser *browser;
  guint kind;
  gboolean serves_filter;
  gboolean must_pick_first; /* Enter came before the rooms did */
  RsTaskSlot fetch;
  GPtrArray *rooms;
  const RsShownRoom *picked;
};

G_DEFINE_FINAL_TYPE(RsRoomPicker, rs_room_picker, GTK_TYPE_POPOVER)

static void on_row_activated(RsRoomPicker *self, GtkListBoxRow *row) {
  self->picked = g_object_get_data(G_OBJECT(row), "room");
  gtk_popover_popdown(GTK_POPOVER(self));
  g_signal_emit_by_name(self, "picked");
  self->picked = NULL;
}

static void on_entry_activated(RsRoomPicker *self) {
  GtkListBoxRow *first = gtk_list_box_get_row_at_index(self->list, 0);
  self->must_pick_first = rs_task_is_busy(&self->fetch);
  if (first && !self->must_pick_first)
    on_row_activated(self, first);
}

static void add_row(RsRoomPicker *self, RsShownRoom *room) {
  const char *name = room                             ? room->name
                     : rs_room_picker_has_rooms(self) ? _("All Rooms")
                                                      : _("All Names");
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label = rs_line_label_new(name, NULL);
  gtk_widget_set_hexpand(label, TRUE);
  gtk_box_append(GTK_BOX(box), label);
  if (room && room->n_groups > 0) {
    g_autofree char *count = rs_count_conflicts(room->n_groups);
    GtkWidget *note = gtk_label_new(count);
    gtk_widget_add_css_class(note, "dim-label");
    gtk_box_append(GTK_BOX(box), note);
  }
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_object_set_data(G_OBJECT(row), "room", room);
  rs_set_accessible_name(row, name);
  gtk_list_box_append(self->list, row);
}

typedef struct {
  char *text;
  gboolean with_conflicts;
  guint kind;
  GPtrArray *rooms;
} Search;

static gboolean search_rooms(gpointer request, RsViewReader *reader, RsProgress *progress,
                             GError **error) {
  Search *search = request;
  search->rooms = rs_room_search(reader, search->kind, search->text ? search->text : "",
                                 search->with_conflicts, MAX_ROOMS + 1, progress, error);
  return search->rooms != NULL;
}

static void take_rooms(gpointer owner, gpointer request) {
  RsRoomPicker *self = owner;
  Search *search = request;
  rs_list_box_empty(self->list);
  g_clear_pointer(&self->rooms, g_ptr_array_unref);
  self->rooms = g_steal_pointer(&search->rooms);
  if (self->serves_filter && !search->text)
    add_row(self, NULL);
  for (guint i = 0; i < MIN(self->rooms->len, MAX_ROOMS); i++)
    add_row(self, self->rooms->pdata[i]);

  const char *none = self->serves_filter ? _("No such room has conflicts") : _("No such room");
  const char *more = _("Type to find more rooms");
  if (!rs_room_picker_has_rooms(self)) {
    none = self->serves_filter ? _("No such name has conflicts") : _("No such name");
    more = _("Type to find more names");
  }
  gtk_label_set_text(self->note, self->rooms->len ? more : none);
  gtk_widget_set_visible(GTK_WIDGET(self->note),
                         self->rooms->len > MAX_ROOMS || (self->rooms->len == 0 && search->text));
  if (self->must_pick_first)
    on_entry_activated(self);
}

static void clear_search(gpointer request) {
  Search *search = request;
  g_free(search->text);
  g_clear_pointer(&search->rooms, g_ptr_array_unref);
}

static const RsTaskKind SEARCH = {sizeof(Search), search_rooms, take_rooms, clear_search,
                                  .lengthy = TRUE};

static void search(RsRoomPicker *self) {
  self->must_pick_first = FALSE;
  if (self->browser)
    rs_task_start(&self->fetch, &SEARCH, self, self->browser,
                  &(Search){rs_get_search_text(self->entry), self->serves_filter, self->kind});
}

static void on_shown(RsRoomPicker *self) {
  g_object_set(self->entry, "text", "", "placeholder-text",
               rs_room_picker_has_rooms(self) ? _("Room name") : _("Name"), NULL);
  search(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static void dispose(GObject *object) {
  rs_room_picker_set_browser(RS_ROOM_PICKER(object), NULL);
  G_OBJECT_CLASS(rs_room_picker_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  g_clear_pointer(&RS_ROOM_PICKER(object)->rooms, g_ptr_array_unref);
  G_OBJECT_CLASS(rs_room_picker_parent_class)->finalize(object);
}

static void rs_room_picker_class_init(RsRoomPickerClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  G_OBJECT_CLASS(class)->finalize = finalize;
  rs_add_signal(class, "picked");
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/lists/room-picker.ui");
  gtk_widget_class_bind_template_child(widget_class, RsRoomPicker, entry);
  gtk_widget_class_bind_template_child(widget_class, RsRoomPicker, list);
  gtk_widget_class_bind_template_child(widget_class, RsRoomPicker, note);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_shown);
  gtk_widget_class_bind_template_callback(widget_class, search);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void rs_room_picker_init(RsRoomPicker *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void rs_room_picker_serve_filter(RsRoomPicker *self) {
  self->serves_filter = TRUE;
}

void rs_room_picker_set_kind(RsRoomPicker *self, guint kind) {
  self->kind = kind;
}

gboolean rs_room_picker_has_rooms(RsRoomPicker *self) {
  const RsResult *result = self->browser ? rs_browser_get_result(self->browser) : NULL;
  return !result || (self->kind == RS_MAX_KINDS ? rs_summary_is_of_rooms(result)
                                                : !rs_result_get_kind_name(result, self->kind));
}

void rs_room_picker_set_browser(RsRoomPicker *self, RsBrowser *browser) {
  rs_task_cancel(&self->fetch);
  rs_browser_set(&self->browser, browser);
}

const RsShownRoom *rs_room_picker_get_room(RsRoomPicker *self) {
  return self->picked;
}
