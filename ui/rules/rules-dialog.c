#include "rules/rules-dialog.h"

#include "rules/rule-parts.h"
#include "rules/rule-row.h"
#include "style.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

#define SAME_ROOM "same-room"

struct _RsRulesDialog {
  AdwWindow parent_instance;
  GtkSpinButton *gap_field;
  GtkEditable *separator_field;
  GtkListBox *ignore_list;
  GtkWidget *names_group;
  GtkListBox *names_list; /* each row has its rule as data */
  GtkLabel *error_label;
  RsDocument *document;
};

G_DEFINE_FINAL_TYPE(RsRulesDialog, rs_rules_dialog, ADW_TYPE_WINDOW)

static guint applied_signal;

static GtkWidget *add_row(RsRulesDialog *self, const char *value) {
  GtkWidget *row = GTK_WIDGET(rs_rule_row_new(value, rs_document_get_preview(self->document)));
  gtk_list_box_append(self->ignore_list, row);
  gtk_widget_show(GTK_WIDGET(self->ignore_list));
  return row;
}

static void add_empty_row(GtkWidget *widget, const char *action, GVariant *unused) {
  gtk_widget_grab_focus(add_row(RS_RULES_DIALOG(widget), ""));
}

static void remove_names(GtkWidget *button, RsRulesDialog *self) {
  gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
  gtk_list_box_remove(self->names_list, gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW));
  gtk_widget_set_visible(self->names_group,
                         gtk_list_box_get_row_at_index(self->names_list, 0) != NULL);
}

static void add_names(RsRulesDialog *self, const char *value) {
  g_autoptr(RsRules) alone = rs_rules_new();
  rs_rules_add(alone, SAME_ROOM, value, NULL);
  g_auto(GStrv) sentences = rs_rules_describe(alone);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), sentences[0] ? sentences[0] : value);
  g_object_set_data_full(G_OBJECT(row), SAME_ROOM, g_strdup(value), g_free);
  GtkWidget *button = rs_remove_button_new(_("Remove Rule"));
  gtk_widget_set_hexpand(button, FALSE);
  g_signal_connect(button, "clicked", G_CALLBACK(remove_names), self);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
  gtk_list_box_append(self->names_list, row);
}

static void list_names(RsRulesDialog *self, const char *const *values) {
  gtk_widget_set_visible(self->names_group, *values != NULL);
  for (; *values; values++) {
    g_auto(GStrv) pairs = g_strsplit(*values, "\n", -1);
    for (GStrv pair = pairs; *pair; pair++)
      add_names(self, *pair);
  }
}

static gboolean names_a_column(RsRulesDialog *self, const char *value) {
  g_autofree char *column = g_strndup(value, strcspn(value, "="));
  GPtrArray *sources = rs_document_get_preview(self->document)->sources;
  for (guint i = 0; i < sources->len; i++)
    if (rs_header_find_column(rs_source_get_column_names(sources->pdata[i]), column) >= 0)
      return TRUE;
  return FALSE;
}

/* A row that is refused gets the focus, and advice in the window's own terms. */
static gboolean add_ignore_rules(RsRulesDialog *self, RsRules *rules) {
  GtkListBoxRow *row = NULL;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->ignore_list, i)); i++) {
    g_autofree char *value = rs_rule_row_get_value(RS_RULE_ROW(row));
    if (!value || (names_a_column(self, value) && rs_rules_add(rules, "ignore", value, NULL)))
      continue;
    gtk_label_set_text(
        self->error_label,
        _("Name the column that marks the rows to ignore, just as the file names it."));
    gtk_widget_show(GTK_WIDGET(self->error_label));
    gtk_widget_grab_focus(GTK_WIDGET(row));
    return FALSE;
  }
  return TRUE;
}

/* These fields can hold nothing wrong. Left at their defaults, they are no rules. */
static void add_single_rules(RsRulesDialog *self, RsRules *rules) {
  gtk_spin_button_update(self->gap_field);
  int minutes = gtk_spin_button_get_value_as_int(self->gap_field);
  g_autofree char *gap = g_strdup_printf("%d", minutes);
  if (minutes > 0)
    rs_rules_add(rules, "gap", gap, NULL);
  const char *separator = gtk_editable_get_text(self->separator_field);
  /* The default is a rule if it was the answer to a question, which would else come again. */
  const RsRules *before = rs_document_get_preview(self->document)->inputs->rules;
  if (!g_str_equal(separator, rs_rules_get_room_separator(rules)) ||
      g_strv_contains(rs_rules_list(before, "split-rooms"), separator))
    rs_rules_add(rules, "split-rooms", separator, NULL);
  GtkListBoxRow *row = NULL;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->names_list, i)); i++)
    rs_rules_add(rules, SAME_ROOM, g_object_get_data(G_OBJECT(row), SAME_ROOM), NULL);
}

static gboolean is_edited(const char *option) {
  return g_strv_contains((const char *const[]){"gap", "split-rooms", SAME_ROOM, "ignore", NULL},
                         option);
}

static void apply(RsRulesDialog *self) {
  g_autoptr(RsRules) rules =
      rs_rules_copy_without(rs_document_get_preview(self->document)->inputs->rules, is_edited);
  add_single_rules(self, rules);
  if (!add_ignore_rules(self, rules))
    return;
  rs_document_set_rules(self->document, rules);
  g_signal_emit(self, applied_signal, 0);
  gtk_window_destroy(GTK_WINDOW(self));
}

static void dispose(GObject *object) {
  g_clear_object(&RS_RULES_DIALOG(object)->document);
  G_OBJECT_CLASS(rs_rules_dialog_parent_class)->dispose(object);
}

static void rs_rules_dialog_class_init(RsRulesDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  applied_signal = g_signal_new("applied", RS_TYPE_RULES_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action(widget_class, "rules.add", NULL, add_empty_row);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/rules/rules-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, RsRulesDialog, gap_field);
  gtk_widget_class_bind_template_child(widget_class, RsRulesDialog, separator_field);
  gtk_widget_class_bind_template_child(widget_class, RsRulesDialog, error_label);
  gtk_widget_class_bind_template_child(widget_class, RsRulesDialog, names_group);
  gtk_widget_class_bind_template_child(widget_class, RsRulesDialog, names_list);
  gtk_widget_class_bind_template_child(widget_class, RsRulesDialog, ignore_list);
  gtk_widget_class_bind_template_callback(widget_class, apply);
}

static void rs_rules_dialog_init(RsRulesDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_spin_button_set_range(self->gap_field, 0, RS_MAX_GAP_MINUTES);
  gtk_spin_button_set_increments(self->gap_field, 5, 30);
}

RsRulesDialog *rs_rules_dialog_new(GtkWindow *parent, RsDocument *document) {
  RsRulesDialog *self = g_object_new(RS_TYPE_RULES_DIALOG, "transient-for", parent, NULL);
  self->document = g_object_ref(document);
  const RsRules *rules = rs_document_get_preview(document)->inputs->rules;
  gtk_spin_button_set_value(self->gap_field, (double)rs_rules_get_gap_seconds(rules) / 60);
  gtk_editable_set_text(self->separator_field, rs_rules_get_room_separator(rules));
  for (const char *const *value = rs_rules_list(rules, "ignore"); *value; value++)
    add_row(self, *value);
  list_names(self, rs_rules_list(rules, SAME_ROOM));
  gtk_widget_grab_focus(GTK_WIDGET(self->gap_field));
  return self;
}
