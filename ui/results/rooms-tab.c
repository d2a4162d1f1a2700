#include "results/rooms-tab.h"

#include "base/words.h"
#include "check/summary.h"
#include "export/export-name.h"
#include "export/room-list.h"
#include "reading/room-file.h"
#include "rooms/room-checklist.h"
#include "rooms/room-grid.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_UNDONE 10

struct _RsRoomsTab {
  RsTab parent_instance;

  GtkEditable *search, *new_name;
  GtkButton *merge_button;
  GtkMenuButton *list_button;
  GtkLabel *count_label, *hint;
  GtkMenuButton *add_button;
  GtkWidget *body, *footer, *undo_button, *check_button;
  RsRoomGrid *grid;
  RsRoomChecklist *checklist;
  GtkFileChooserNative *chooser;

  RsDocument *document;
  RsRoomSheet *sheet;
  GPtrArray *earlier; /* of RsRoomSheet, since the last check */
  gboolean is_edited;
  RsTaskSlot fetching, filing;
};

G_DEFINE_FINAL_TYPE(RsRoomsTab, rs_rooms_tab, RS_TYPE_TAB)

/* Showing */

static void enable_actions(RsRoomsTab *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  const GPtrArray *ticked = rs_room_grid_get_ticked(self->grid);
  gboolean has_listed = FALSE;
  for (guint i = 0; i < ticked->len; i++)
    has_listed |= ((const RsRoomLine *)ticked->pdata[i])->is_listed;
  gtk_widget_set_sensitive(self->body, self->sheet != NULL);
  gtk_widget_action_set_enabled(widget, "rooms.merge", ticked->len > 1);
  gtk_widget_action_set_enabled(widget, "rooms.remove", has_listed);
  gtk_widget_set_visible(self->undo_button, self->earlier->len > 0);
  gtk_widget_set_visible(self->check_button, self->is_edited);
  rs_set_css_class(self->footer, "edited", self->is_edited);
  gtk_label_set_text(
      self->hint, self->is_edited
                      ? _("Your changes are kept. The conflicts follow when you leave this page.")
                      : _("Click a cell to fill it in; none has to be. Grey text comes from the "
                          "bookings."));
}

static gboolean matches(const RsRoomLine *line, const char *text) {
  g_autofree char *sought = g_utf8_casefold(text, -1);
  g_autofree char *name = rs_room_row_get_full_name(&line->row);
  for (guint i = 0; i < RS_N_MAIN_ROOM_FIELDS; i++) {
    g_autofree char *cell = g_utf8_casefold(i ? line->row.cells[rs_main_room_fields[i]] : name, -1);
    if (strstr(cell, sought))
      return TRUE;
  }
  return FALSE;
}

static void show_lines(RsRoomsTab *self) {
  const GPtrArray *all = rs_room_sheet_get_lines(self->sheet);
  g_autofree char *text = rs_get_search_text(self->search);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_line_unref);
  for (guint i = 0; i < all->len; i++)
    if (!text || matches(all->pdata[i], text))
      g_ptr_array_add(lines, rs_room_line_ref(all->pdata[i]));
  rs_room_grid_show(self->grid, lines);
  RsBrowser *browser = rs_tab_get_browser(self);
  gboolean has_things = browser && rs_summary_has_things(rs_browser_get_result(browser));
  const char *all_of = has_things ? g_dngettext(GETTEXT_PACKAGE, "%s name", "%s names", lines->len)
                                  : g_dngettext(GETTEXT_PACKAGE, "%s room", "%s rooms", lines->len);
  g_autofree char *count = rs_words_counted(
      text || rs_room_sheet_has_all_rooms(self->sheet)
          ? all_of
          : g_dngettext(GETTEXT_PACKAGE, "The first %s", "The first %s", lines->len),
      lines->len);
  gtk_label_set_text(self->count_label, count);
  g_object_set(self->search, "placeholder-text", has_things ? _("Search") : _("Search rooms"),
               NULL);
  rs_room_grid_name_things(
      self->grid,
      has_things ? rs_result_get_kind_name(rs_browser_get_result(browser), RS_KIND_ROOMS) : NULL);
  gtk_button_set_label(self->merge_button, has_things ? _("Make Them One") : _("Make One Room"));
  gtk_menu_button_set_label(self->add_button, has_things ? _("Add Another") : _("Add a Room"));
  gtk_menu_button_set_label(self->list_button, has_things ? _("List") : _("Room List"));
  rs_name_menus(gtk_widget_get_parent(GTK_WIDGET(self->list_button)));
}

/* Takes `sheet`. */
static void show_sheet(RsRoomsTab *self, RsRoomSheet *sheet) {
  g_clear_pointer(&self->sheet, rs_room_sheet_free);
  self->sheet = sheet;
  gtk_popover_popdown(GTK_POPOVER(self->checklist));
  rs_room_grid_clear_ticks(self->grid);
  if (sheet)
    show_lines(self);
  else
    rs_room_grid_show(self->grid, NULL);
}

typedef struct {
  RsRules *rules;
  char *text;
  RsRoomSheet *sheet;
} Fetch;

static gboolean fetch_sheet(gpointer request, RsViewReader *reader, RsProgress *progress,
                            GError **error) {
  Fetch *fetch = request;
  fetch->sheet = rs_room_sheet_fetch(rs_view_reader_get_result(reader), fetch->rules, fetch->text,
                                     progress, error);
  return fetch->sheet != NULL;
}

static void on_fetched(gpointer owner, gpointer request) {
  RsRoomsTab *self = owner;
  gboolean is_first = !self->sheet;
  show_sheet(self, g_steal_pointer(&((Fetch *)request)->sheet));
  if (is_first && gtk_widget_get_mapped(owner))
    gtk_widget_grab_focus(owner);
}

static void clear_fetch(gpointer request) {
  Fetch *fetch = request;
  rs_rules_unref(fetch->rules);
  g_free(fetch->text);
  g_clear_pointer(&fetch->sheet, rs_room_sheet_free);
}

static void fetch(RsRoomsTab *self) {
  static const RsTaskKind kind = {sizeof(Fetch), fetch_sheet, on_fetched, clear_fetch,
                                  .lengthy = TRUE};
  RsBrowser *browser = rs_tab_get_complete_browser(self);
  RsRules *rules = self->sheet ? rs_room_sheet_get_rules(self->sheet)
                               : rs_result_get_rules(rs_browser_get_result(browser));
  rs_task_start(&self->fetching, &kind, self, browser,
                &(Fetch){rs_rules_ref(rules), rs_get_search_text(self->search)});
}

static void on_searched(RsRoomsTab *self) {
  if (self->sheet && rs_room_sheet_has_all_rooms(self->sheet))
    show_lines(self);
  else if (self->sheet)
    fetch(self);
}

/* Editing */

static void hand_over(RsRoomsTab *self, RsRoomSheet *sheet) {
  rs_task_cancel(&self->fetching);
  self->is_edited = TRUE;
  show_sheet(self, sheet);
  if (self->document)
    rs_document_set_rules(self->document, rs_room_sheet_get_rules(sheet));
}

/* Takes both: the edited sheet, or else why there is none. */
static gboolean take_edit(RsRoomsTab *self, RsRoomSheet *sheet, GError **error) {
  if (!sheet) {
    rs_tell_user(self, (*error)->message);
    g_clear_error(error);
    return FALSE;
  }
  if (self->earlier->len == MAX_UNDONE)
    g_ptr_array_remove_index(self->earlier, 0);
  g_ptr_array_add(self->earlier, g_steal_pointer(&self->sheet));
  hand_over(self, sheet);
  return TRUE;
}

static void undo(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsRoomsTab *self = RS_ROOMS_TAB(widget);
  if (self->earlier->len)
    hand_over(self, g_ptr_array_steal_index(self->earlier, self->earlier->len - 1));
}

static void on_typed(RsRoomsTab *self) {
  const RsRoomCell *cell = rs_room_grid_get_cell(self->grid);
  GError *error = NULL;
  take_edit(self, rs_room_sheet_set(self->sheet, cell->line, cell->field, cell->text, &error),
            &error);
}

static void on_cell_opened(RsRoomsTab *self) {
  const RsRoomCell *cell = rs_room_grid_get_cell(self->grid);
  gtk_popover_set_pointing_to(GTK_POPOVER(self->checklist), &cell->bounds);
  rs_room_checklist_show(self->checklist, cell->line, cell->field,
                         rs_room_sheet_get_lines(self->sheet));
}

static void on_rooms_picked(RsRoomsTab *self) {
  const RsRoomLine *line = rs_room_checklist_get_line(self->checklist);
  g_autoptr(GPtrArray) added = g_ptr_array_new();
  g_autofree char *kept = rs_room_checklist_collect(self->checklist, added);
  GError *error = NULL;
  if (rs_room_checklist_get_field(self->checklist) == RS_ROOM_OTHER_NAMES) {
    take_edit(self, rs_room_sheet_merge(self->sheet, line, kept, added, &error), &error);
    return;
  }
  g_autoptr(GString) parts = g_string_new(kept);
  for (guint i = 0; i < added->len; i++) {
    g_autofree char *name = rs_room_line_name_other(line, added->pdata[i]);
    g_string_append_printf(parts, "%s;", name);
  }
  take_edit(self, rs_room_sheet_set(self->sheet, line, RS_ROOM_PARTS, parts->str, &error), &error);
}

/* The room keeps the name that most bookings use. */
static void merge(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsRoomsTab *self = RS_ROOMS_TAB(widget);
  const GPtrArray *ticked = rs_room_grid_get_ticked(self->grid);
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  RsRoomLine *kept = ticked->pdata[0];
  for (guint i = 1; i < ticked->len; i++) {
    RsRoomLine *line = ticked->pdata[i];
    gboolean is_commoner = line->n_bookings > kept->n_bookings;
    g_ptr_array_add(others, is_commoner ? kept : line);
    kept = is_commoner ? line : kept;
  }
  GError *error = NULL;
  const char *names = kept->own.cells[RS_ROOM_OTHER_NAMES];
  take_edit(self, rs_room_sheet_merge(self->sheet, kept, names, others, &error), &error);
}

static void remove_ticked(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsRoomsTab *self = RS_ROOMS_TAB(widget);
  GError *error = NULL;
  take_edit(self, rs_room_sheet_remove(self->sheet, rs_room_grid_get_ticked(self->grid), &error),
            &error);
}

static void forget(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsRoomsTab *self = RS_ROOMS_TAB(widget);
  GError *error = NULL;
  take_edit(self, rs_room_sheet_forget(self->sheet, &error), &error);
}

static void add_room(RsRoomsTab *self) {
  g_autofree char *name = rs_get_search_text(self->new_name);
  gtk_editable_set_text(self->new_name, "");
  gtk_menu_button_popdown(self->add_button);
  gtk_editable_set_text(self->search, "");
  GError *error = NULL;
  if (!name || !take_edit(self, rs_room_sheet_add(self->sheet, name, &error), &error))
    return;
  const GPtrArray *lines = rs_room_sheet_get_lines(self->sheet);
  for (guint i = 0; i < lines->len; i++)
    if (g_str_equal(((const RsRoomLine *)lines->pdata[i])->row.cells[RS_ROOM_NAME], name))
      rs_room_grid_choose(self->grid, i);
  gtk_widget_grab_focus(GTK_WIDGET(self->grid));
}

/* The list as a file */

typedef struct {
  char *path;
  RsRoomTable *list;
} Filing;

static void clear_filing(gpointer request) {
  Filing *filing = request;
  g_free(filing->path);
  g_clear_pointer(&filing->list, rs_room_table_unref);
}

static gboolean read_list(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  Filing *filing = request;
  const RsResult *result = rs_view_reader_get_result(reader);
  filing->list = rs_room_file_read(filing->path, rs_result_get_sources(result),
                                   rs_result_get_scratch(result), progress, error);
  return filing->list != NULL;
}

static void on_list_read(gpointer owner, gpointer request) {
  RsRoomsTab *self = owner;
  GError *error = NULL;
  take_edit(self, rs_room_sheet_take_list(self->sheet, ((Filing *)request)->list, &error), &error);
}

static gboolean write_list(gpointer request, RsViewReader *reader, RsProgress *progress,
                           GError **error) {
  const Filing *filing = request;
  const RsResult *result = rs_view_reader_get_result(reader);
  g_autofree char *path = rs_export_name_complete(filing->path, RS_FORMAT_WORKBOOK);
  if (!g_str_equal(path, filing->path) && !rs_export_name_check_unused(path, error))
    return FALSE;
  g_autoptr(RsOutput) output = rs_export_open(result, path, error);
  return output &&
         rs_room_list_write(filing->list, rs_result_get_scratch(result), output, progress, error) &&
         rs_export_commit(output, progress, error);
}

static void on_list_written(gpointer self, gpointer request) {
  rs_tell_user(self, _("The room list has been saved"));
}

static void on_file_chosen(RsRoomsTab *self, int response, GtkFileChooser *chooser) {
  static const RsTaskKind reading = {sizeof(Filing), read_list, on_list_read, clear_filing, TRUE};
  static const RsTaskKind writing = {sizeof(Filing), write_list, on_list_written, clear_filing,
                                     TRUE};
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
  gboolean saves = gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
  if (file && !g_file_peek_path(file))
    rs_tell_user(self, _("Choose a folder on this computer"));
  else if (file && self->sheet)
    rs_task_start(
        &self->filing, saves ? &writing : &reading, self, rs_tab_get_browser(self),
        &(Filing){g_file_get_path(file), saves ? rs_room_sheet_make_table(self->sheet) : NULL});
  g_clear_object(&self->chooser);
}

static void choose_file(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsRoomsTab *self = RS_ROOMS_TAB(widget);
  gboolean saves = g_str_equal(action, "rooms.save");
  GPtrArray *sources = rs_result_get_sources(rs_browser_get_result(rs_tab_get_browser(self)));
  g_clear_object(&self->chooser);
  self->chooser = gtk_file_chooser_native_new(
      saves ? _("Save the Room List") : _("Open a Room List"),
      GTK_WINDOW(gtk_widget_get_root(widget)),
      saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  rs_export_chooser_suggest_folder(GTK_FILE_CHOOSER(self->chooser),
                                   rs_source_get_table(sources->pdata[0]));
  g_autofree char *name = g_strconcat(_("Rooms"), ".xlsx", NULL);
  if (saves)
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(self->chooser), name);
  g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_file_chosen), self);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(self->chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

/* The tab */

void rs_rooms_tab_set_document(RsRoomsTab *self, RsDocument *document) {
  g_set_weak_pointer(&self->document, document);
}

gboolean rs_rooms_tab_check_edits(RsRoomsTab *self) {
  rs_room_grid_finish_typing(self->grid);
  if (!self->is_edited || !self->document)
    return FALSE;
  rs_document_request_check(self->document);
  return TRUE;
}

static void follow(RsTab *tab, gboolean complete) {
  if (complete)
    fetch(RS_ROOMS_TAB(tab));
}

static void release(RsTab *tab) {
  RsRoomsTab *self = RS_ROOMS_TAB(tab);
  rs_task_cancel(&self->fetching);
  rs_task_cancel(&self->filing);
  g_clear_object(&self->chooser);
  self->is_edited = FALSE;
  g_ptr_array_set_size(self->earlier, 0);
  show_sheet(self, NULL);
}

static void forget_place(RsTab *tab) {
  gtk_editable_set_text(RS_ROOMS_TAB(tab)->search, "");
}

static void search(GtkWidget *widget, const char *action, GVariant *parameter) {
  gtk_widget_grab_focus(GTK_WIDGET(RS_ROOMS_TAB(widget)->search));
}

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(RS_ROOMS_TAB(widget)->grid));
}

static void finalize(GObject *object) {
  g_clear_weak_pointer(&RS_ROOMS_TAB(object)->document);
  g_ptr_array_unref(RS_ROOMS_TAB(object)->earlier);
  G_OBJECT_CLASS(rs_rooms_tab_parent_class)->finalize(object);
}

static void rs_rooms_tab_class_init(RsRoomsTabClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = finalize;
  widget_class->grab_focus = grab_focus;
  RS_TAB_CLASS(class)->release = release;
  RS_TAB_CLASS(class)->follow = follow;
  RS_TAB_CLASS(class)->forget_place = forget_place;
  gtk_widget_class_install_action(widget_class, "rooms.merge", NULL, merge);
  gtk_widget_class_install_action(widget_class, "rooms.remove", NULL, remove_ticked);
  gtk_widget_class_install_action(widget_class, "rooms.undo", NULL, undo);
  gtk_widget_class_install_action(widget_class, "rooms.forget", NULL, forget);
  gtk_widget_class_install_action(widget_class, "rooms.open", NULL, choose_file);
  gtk_widget_class_install_action(widget_class, "rooms.save", NULL, choose_file);
  gtk_widget_class_install_action(widget_class, "rooms.search", NULL, search);

  g_type_ensure(RS_TYPE_ROOM_GRID);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("rooms-tab"));
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, body);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, search);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, count_label);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, merge_button);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, list_button);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, add_button);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, new_name);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, grid);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, footer);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, hint);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, undo_button);
  gtk_widget_class_bind_template_child(widget_class, RsRoomsTab, check_button);
  gtk_widget_class_bind_template_callback(widget_class, on_searched);
  gtk_widget_class_bind_template_callback(widget_class, add_room);
  gtk_widget_class_bind_template_callback(widget_class, enable_actions);
  gtk_widget_class_bind_template_callback(widget_class, on_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_cell_opened);
  gtk_widget_class_bind_template_callback(widget_class, rs_rooms_tab_check_edits);
}

static void rs_rooms_tab_init(RsRoomsTab *self) {
  self->earlier = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_sheet_free);
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_name_menus(gtk_widget_get_first_child(self->body));
  self->checklist = g_object_new(RS_TYPE_ROOM_CHECKLIST, NULL);
  gtk_box_append(GTK_BOX(self->grid), GTK_WIDGET(self->checklist));
  g_signal_connect_swapped(self->checklist, "done", G_CALLBACK(on_rooms_picked), self);
  enable_actions(self);
}
