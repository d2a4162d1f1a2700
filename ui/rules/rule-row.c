#include "rules/rule-row.h"

#include "accessible.h"
#include "plain-text.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define MAX_SUGGESTIONS 200

struct _RsRuleRow {
  GtkListBoxRow parent_instance;
  GtkEntry *subject, *detail;
};

G_DEFINE_FINAL_TYPE(RsRuleRow, rs_rule_row, GTK_TYPE_LIST_BOX_ROW)

static void remove_row(RsRuleRow *self) {
  GtkWidget *list = gtk_widget_get_parent(GTK_WIDGET(self));
  gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_root(list)), GTK_DIR_TAB_FORWARD);
  gtk_list_box_remove(GTK_LIST_BOX(list), GTK_WIDGET(self));
  gtk_widget_set_visible(list, gtk_widget_get_first_child(list) != NULL);
}

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(RS_RULE_ROW(widget)->subject));
}

static void rs_rule_row_class_init(RsRuleRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCE_PATH "/rules/rule-row.ui");
  gtk_widget_class_bind_template_child(widget_class, RsRuleRow, subject);
  gtk_widget_class_bind_template_child(widget_class, RsRuleRow, detail);
  gtk_widget_class_bind_template_callback(widget_class, remove_row);
}

static void rs_rule_row_init(RsRuleRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void suggest(GtkEntry *entry, const char *const *names, guint n_names) {
  g_autoptr(GtkListStore) store = gtk_list_store_new(1, G_TYPE_STRING);
  for (guint i = 0; i < MIN(n_names, MAX_SUGGESTIONS); i++)
    if (strlen(names[i]) <= RS_LONG_LINE)
      gtk_list_store_insert_with_values(store, NULL, -1, 0, names[i], -1);
  g_autoptr(GtkEntryCompletion) completion = gtk_entry_completion_new();
  gtk_entry_completion_set_model(completion, GTK_TREE_MODEL(store));
  gtk_entry_completion_set_text_column(completion, 0);
  gtk_entry_set_completion(entry, completion);
}

static void set_up_entry(GtkEntry *entry, const char *name, const char *text) {
  rs_set_accessible_name(entry, name);
  gtk_entry_set_placeholder_text(entry, name);
  gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

RsRuleRow *rs_rule_row_new(const char *value, const RsPreview *preview) {
  RsRuleRow *self = g_object_new(RS_TYPE_RULE_ROW, NULL);
  g_auto(GStrv) parts = g_strsplit(*value ? value : "=", "=", 2);
  set_up_entry(self->subject, _("Column"), parts[0]);
  set_up_entry(self->detail, _("Text to ignore"), parts[1] ? parts[1] : "");
  const char *const *columns = rs_source_get_column_names(preview->sources->pdata[0]);
  suggest(self->subject, columns, g_strv_length((GStrv)columns));
  return self;
}

static char *get_trimmed(GtkEntry *entry) {
  return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
}

char *rs_rule_row_get_value(RsRuleRow *self) {
  g_autofree char *subject = get_trimmed(self->subject);
  g_autofree char *detail = get_trimmed(self->detail);
  if (!*subject && !*detail)
    return NULL;
  return g_strconcat(subject, "=", detail, NULL);
}
