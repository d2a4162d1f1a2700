#include "preview/reading-panel.h"

#include "model/remembered.h"
#include "order/header.h"
#include "plain-text.h"
#include "preview/reading-choices.h"
#include "reading/mapping.h"
#include "style.h"
#include "table/derived.h"

#include <glib/gi18n-lib.h>

#define MAX_STATUSES 30
#define MAX_CHECK_CHARS 60

struct _RsReadingPanel {
  AdwBin parent_instance;
  GtkListBox *option_list, *sheet_list, *status_list;
  GtkSwitch *header_switch, *one_room_switch, *own_room_switch;
  GtkWidget *own_room_row, *sheet_group, *status_group, *forget_group;
  AdwComboRow *option_rows[RS_N_LISTED_OPTIONS];
  RsChoices *choices[RS_N_LISTED_OPTIONS];
  GStrv sheets, statuses;
  RsDocument *document;
  guint file;
  gboolean showing; /* the controls are being set, not used */
};

G_DEFINE_FINAL_TYPE(RsReadingPanel, rs_reading_panel, ADW_TYPE_BIN)

static void on_option_chosen(RsReadingPanel *self, GParamSpec *property, AdwComboRow *row) {
  if (self->showing)
    return;
  int index = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
  GPtrArray *values = self->choices[index]->values;
  guint selected = adw_combo_row_get_selected(row);
  if (selected < values->len)
    rs_document_set_option(self->document, self->file, rs_listed_options_get()[index].option,
                           values->pdata[selected]);
}

static void on_header_switched(RsReadingPanel *self) {
  if (!self->showing)
    rs_document_set_option(self->document, self->file, "no-header",
                           gtk_switch_get_active(self->header_switch) ? "" : NULL);
}

static void on_one_room_switched(RsReadingPanel *self) {
  if (self->showing)
    return;
  g_autoptr(RsReadOptions) reading = rs_document_copy_reading(self->document, self->file);
  rs_mapping_set_one_room(reading, gtk_switch_get_active(self->one_room_switch));
  rs_document_correct(self->document, self->file, reading);
}

static void on_own_room_switched(RsReadingPanel *self) {
  if (!self->showing)
    rs_document_set_option(self->document, RS_EVERY_FILE, "room",
                           gtk_switch_get_active(self->own_room_switch) ? RS_OPTION_PER_FILE
                                                                        : NULL);
}

static GtkCheckButton *get_check(GtkListBox *list, int index) {
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(list, index);
  return row ? GTK_CHECK_BUTTON(gtk_list_box_row_get_child(row)) : NULL;
}

static void on_sheet_toggled(RsReadingPanel *self, GtkCheckButton *check) {
  if (self->showing)
    return;
  g_autoptr(GString) list = g_string_new(NULL);
  for (int i = 0; self->sheets[i]; i++)
    if (gtk_check_button_get_active(get_check(self->sheet_list, i)))
      g_string_append_printf(list, "%s%s", list->len ? RS_SHEET_SEPARATOR : "", self->sheets[i]);
  rs_document_set_option(self->document, self->file, "sheet", list->len ? list->str : NULL);
}

static void on_status_toggled(RsReadingPanel *self, GtkCheckButton *check) {
  if (self->showing)
    return;
  GtkWidget *row = gtk_widget_get_parent(GTK_WIDGET(check));
  g_autoptr(RsReadOptions) reading = rs_document_copy_reading(self->document, self->file);
  rs_mapping_set_status_ignored(reading,
                                self->statuses[gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row))],
                                gtk_check_button_get_active(check));
  rs_document_correct(self->document, self->file, reading);
}

static void forget_corrections(RsReadingPanel *self) {
  g_autoptr(RsReadOptions) reading = rs_document_copy_reading(self->document, self->file);
  rs_read_options_drop_corrections(reading);
  rs_document_correct(self->document, self->file, reading);
}

static gboolean have_same_labels(const RsChoices *a, const RsChoices *b) {
  return a &&
         g_strv_equal((const char *const *)a->labels->pdata, (const char *const *)b->labels->pdata);
}

static void show_option(RsReadingPanel *self, guint index, const RsSource *source,
                        const RsReadOptions *reading) {
  const RsListedOption *listed = &rs_listed_options_get()[index];
  AdwComboRow *row = self->option_rows[index];
  const char *value = rs_read_options_get(reading, listed->option);
  g_autoptr(RsChoices) before = self->choices[index];
  RsChoices *choices = self->choices[index] = rs_choices_new();
  gboolean is_table = rs_document_is_table(self->document);
  gboolean matters = listed->list(source, choices) || value;
  if (g_str_equal(listed->option, "sheet")) {
    /* Only one is sorted; those that are checked have a list of their own. */
    matters &= is_table;
    value = value ? rs_table_get_sheet(rs_source_get_table(source)) : NULL;
  } else if (is_table) {
    matters =
        g_strv_contains((const char *const[]){"date-order", "decimal", NULL}, listed->option) ||
        (matters && g_strv_contains((const char *const[]){"delimiter", "encoding", "zone", NULL},
                                    listed->option));
  }
  gtk_widget_set_visible(GTK_WIDGET(row), matters);
  guint selected = rs_choices_include(choices, value);

  if (!have_same_labels(before, choices)) {
    g_autoptr(GtkStringList) labels =
        gtk_string_list_new((const char *const *)choices->labels->pdata);
    adw_combo_row_set_model(row, G_LIST_MODEL(labels));
  }
  adw_combo_row_set_selected(row, selected);
  g_autofree char *found = g_markup_escape_text(!value && choices->found ? choices->found : "", -1);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(row), found);
}

/* Check buttons that are there already stay, and so does the focus. */
static void list_checks(RsReadingPanel *self, GtkListBox *list, GStrv names, int count,
                        GCallback on_toggled) {
  for (int i = 0; i < count; i++) {
    if (!get_check(list, i)) {
      GtkWidget *check = gtk_check_button_new();
      g_signal_connect_swapped(check, "toggled", on_toggled, self);
      gtk_list_box_append(list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", check, "focusable",
                                             FALSE, "activatable", FALSE, NULL));
    }
    g_autofree char *label = rs_plain_line(names[i], MAX_CHECK_CHARS);
    gtk_check_button_set_label(get_check(list, i), label);
  }
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, count));)
    gtk_list_box_remove(list, GTK_WIDGET(row));
}

static void show_sheets(RsReadingPanel *self, const RsSource *source) {
  const RsSheetFacts *facts = rs_source_get_facts(source)->sheets;
  g_strfreev(self->sheets);
  self->sheets = facts ? g_strdupv((GStrv)rs_table_get_sheets(rs_source_get_table(source))) : NULL;
  int count = self->sheets ? (int)g_strv_length(self->sheets) : 0;
  list_checks(self, self->sheet_list, self->sheets, count, G_CALLBACK(on_sheet_toggled));
  for (int i = 0; i < count; i++) {
    gboolean is_checked = g_strv_contains((const char *const *)facts->checked, self->sheets[i]);
    g_object_set(get_check(self->sheet_list, i), "active", is_checked, "sensitive",
                 !is_checked || facts->checked[1], NULL);
  }
  gtk_widget_set_visible(self->sheet_group, count > 1 && !rs_document_is_table(self->document));
}

static void show_statuses(RsReadingPanel *self, const RsSource *source) {
  g_strfreev(self->statuses);
  self->statuses = rs_mapping_list_statuses(source);
  int count = MIN((int)g_strv_length(self->statuses), MAX_STATUSES);
  list_checks(self, self->status_list, self->statuses, count, G_CALLBACK(on_status_toggled));
  for (int i = 0; i < count; i++)
    gtk_check_button_set_active(get_check(self->status_list, i),
                                rs_mapping_is_status_ignored(source, self->statuses[i]));
  gtk_widget_set_visible(self->status_group, count > 0 && !rs_document_is_table(self->document));
}

static void finalize(GObject *object) {
  RsReadingPanel *self = RS_READING_PANEL(object);
  for (guint i = 0; i < RS_N_LISTED_OPTIONS; i++)
    g_clear_pointer(&self->choices[i], rs_choices_free);
  g_strfreev(self->sheets);
  g_strfreev(self->statuses);
  g_clear_weak_pointer(&self->document);
  G_OBJECT_CLASS(rs_reading_panel_parent_class)->finalize(object);
}

/* A list that is taken apart loses its selection, which is no choice of the user's. */
static void dispose(GObject *object) {
  RS_READING_PANEL(object)->showing = TRUE;
  G_OBJECT_CLASS(rs_reading_panel_parent_class)->dispose(object);
}

static void rs_reading_panel_class_init(RsReadingPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  G_OBJECT_CLASS(class)->finalize = finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preview/reading-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, option_list);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, sheet_list);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, sheet_group);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, status_list);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, header_switch);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, one_room_switch);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, own_room_switch);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, own_room_row);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, status_group);
  gtk_widget_class_bind_template_child(widget_class, RsReadingPanel, forget_group);
  gtk_widget_class_bind_template_callback(widget_class, on_header_switched);
  gtk_widget_class_bind_template_callback(widget_class, on_one_room_switched);
  gtk_widget_class_bind_template_callback(widget_class, on_own_room_switched);
  gtk_widget_class_bind_template_callback(widget_class, forget_corrections);
}

static void rs_reading_panel_init(RsReadingPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int i = 0; i < RS_N_LISTED_OPTIONS; i++) {
    AdwComboRow *row = self->option_rows[i] =
        g_object_new(ADW_TYPE_COMBO_ROW, "title", _(rs_listed_options_get()[i].title), NULL);
    g_signal_connect_swapped(row, "notify::selected", G_CALLBACK(on_option_chosen), self);
    gtk_list_box_insert(self->option_list, GTK_WIDGET(row), i);
  }
}

static void show_file(RsReadingPanel *self, RsDocument *document, guint file) {
  g_set_weak_pointer(&self->document, document);
  self->file = file;
  const RsPreview *preview = rs_document_get_preview(document);
  const RsSource *source = preview->sources->pdata[file];
  const RsReadOptions *reading = rs_source_get_options(source);

  self->showing = TRUE;
  for (guint i = 0; i < RS_N_LISTED_OPTIONS; i++)
    show_option(self, i, source, reading);
  gboolean told_no_header = rs_read_options_get(reading, "no-header") != NULL;
  gboolean is_table = rs_document_is_table(document);
  gboolean has_header =
      is_table ? rs_order_find_header(rs_table_get_original(rs_source_get_table(source)), file,
                                      (RsHeaderHints){reading}, NULL) != NULL
               : rs_source_get_header(source) != NULL;
  gtk_switch_set_active(self->header_switch, !has_header);
  gtk_widget_set_sensitive(GTK_WIDGET(self->header_switch), has_header || told_no_header);
  gboolean is_own_room = g_strcmp0(rs_read_options_get(reading, "room"), RS_OPTION_PER_FILE) == 0;
  gtk_switch_set_active(self->one_room_switch, rs_mapping_is_one_room(source) && !is_own_room);
  gtk_widget_set_visible(
      gtk_widget_get_ancestor(GTK_WIDGET(self->one_room_switch), ADW_TYPE_ACTION_ROW), !is_table);
  gtk_switch_set_active(self->own_room_switch, is_own_room);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->own_room_row),
                                preview->sources->len > rs_preview_count_files(preview)
                                    ? _("Each sheet is its own room")
                                    : _("Each file is its own room"));
  gtk_widget_set_visible(self->own_room_row,
                         !is_table && (is_own_room || preview->sources->len > 1));
  show_sheets(self, source);
  show_statuses(self, source);
  gtk_widget_set_visible(self->forget_group, rs_read_options_has_corrections(reading));
  self->showing = FALSE;
}

void rs_reading_panel_show_in(GtkBox *box, RsDocument *document, guint file) {
  GtkWidget *panel = gtk_widget_get_last_child(GTK_WIDGET(box));
  if (!RS_IS_READING_PANEL(panel)) {
    if (!document)
      return;
    panel = g_object_new(RS_TYPE_READING_PANEL, NULL);
    gtk_box_append(box, panel);
  }
  if (document)
    show_file(RS_READING_PANEL(panel), document, file);
  gtk_widget_set_visible(panel, document != NULL);
}
