#include "rules/term-dialog.h"

#include "rules/bell-table.h"
#include "rules/date-button.h"
#include "rules/rule-parts.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsTermDialog {
  AdwWindow parent_instance;
  AdwActionRow *term_row, *until_row;
  GtkListBox *holidays; /* each row has its Range as data */
  RsBellTable *bells;
  GtkLabel *error_label;
  RsDateButton *first, *last, *until;
  RsDocument *document;
};

G_DEFINE_FINAL_TYPE(RsTermDialog, rs_term_dialog, ADW_TYPE_WINDOW)

typedef struct {
  RsDateButton *first, *last;
} Range;

gboolean rs_term_dialog_edits(const char *option) {
  return g_strv_contains((const char *[]){"term", "closed", "bells", "until", NULL}, option);
}

gboolean rs_term_dialog_is_of_use(RsDocument *document) {
  const RsPreview *preview = rs_document_get_preview(document);
  if (!preview || rs_document_is_table(document))
    return FALSE;
  const RsSeriesRules *rules = rs_rules_get_series(preview->inputs->rules);
  gboolean is_of_use = rules->has_term || rules->has_bells || rules->has_until || rules->closed;
  for (guint i = 0; i < preview->sources->len; i++)
    is_of_use |= rs_reading_has_series(rs_source_get_reading(preview->sources->pdata[i]));
  return is_of_use;
}

static void suggest_last(RsDateButton *first, RsDateButton *last) {
  gint32 day = 0;
  if (rs_date_button_get_day(first, &day))
    rs_date_button_suggest_day(last, day);
}

/* `days` may be NULL. */
static Range add_range(GtkBox *box, const char *first, const char *last, const RsDayRange *days) {
  Range range = {rs_date_button_new(first), rs_date_button_new(last)};
  g_signal_connect_object(range.first, "picked", G_CALLBACK(suggest_last), range.last, 0);
  gtk_box_append(box, GTK_WIDGET(range.first));
  /* Translators: between two dates. */
  gtk_box_append(box, gtk_label_new(C_("dates", "to")));
  gtk_box_append(box, GTK_WIDGET(range.last));
  if (days) {
    rs_date_button_set_day(range.first, days->first);
    rs_date_button_set_day(range.last, days->last);
  }
  return range;
}

static void remove_holiday(GtkWidget *button, RsTermDialog *self) {
  gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
  gtk_list_box_remove(self->holidays, gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW));
  gtk_widget_set_visible(GTK_WIDGET(self->holidays),
                         gtk_list_box_get_row_at_index(self->holidays, 0) != NULL);
}

static Range add_holiday(RsTermDialog *self, const RsDayRange *days) {
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 9, "margin-start", 12, "margin-end", 6,
                             "margin-top", 4, "margin-bottom", 4, NULL);
  Range range = add_range(box, _("First day of the holiday"), _("Last day of the holiday"), days);
  GtkWidget *button = rs_remove_button_new(_("Remove Holiday"));
  g_signal_connect(button, "clicked", G_CALLBACK(remove_holiday), self);
  gtk_box_append(box, button);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE,
                                "focusable", FALSE, NULL);
  g_object_set_data_full(G_OBJECT(row), "range", g_memdup2(&range, sizeof range), g_free);
  gtk_list_box_append(self->holidays, row);
  gtk_widget_show(GTK_WIDGET(self->holidays));
  return range;
}

static void on_add_holiday(RsTermDialog *self) {
  Range range = add_holiday(self, NULL);
  suggest_last(self->first, range.first);
  gtk_widget_grab_focus(GTK_WIDGET(range.first));
}

static void on_add_period(RsTermDialog *self) {
  rs_bell_table_add_line(self->bells);
}

/* `widget` may be NULL. */
static gboolean refuse(RsTermDialog *self, gpointer widget, const char *message) {
  gtk_label_set_text(self->error_label, message);
  gtk_widget_show(GTK_WIDGET(self->error_label));
  if (widget)
    gtk_widget_grab_focus(widget);
  return FALSE;
}

static gboolean add_rule(RsTermDialog *self, RsRules *rules, const char *option,
                         const char *value) {
  g_autoptr(GError) error = NULL;
  return rs_rules_add(rules, option, value, &error) || refuse(self, NULL, error->message);
}

/* A holiday may be one day, and so needs only one of its two. */
static gboolean add_days(RsTermDialog *self, RsRules *rules, const char *option, Range range) {
  RsDayRange days = {0};
  gboolean has_first = rs_date_button_get_day(range.first, &days.first);
  gboolean has_last = rs_date_button_get_day(range.last, &days.last);
  gboolean is_term = g_str_equal(option, "term");
  if (!has_first && !has_last)
    return TRUE;
  if (is_term && !(has_first && has_last))
    return refuse(self, has_first ? range.last : range.first,
                  _("Choose both the first and the last day of the term, or neither."));
  days = (RsDayRange){has_first ? days.first : days.last, has_last ? days.last : days.first};
  if (days.last < days.first)
    return refuse(self, range.last, _("The last day cannot be before the first."));
  g_autofree char *text = rs_day_range_format(days);
  g_autofree char *value =
      is_term && days.first == days.last ? g_strconcat(text, "..", text, NULL) : g_strdup(text);
  return add_rule(self, rules, option, value);
}

static gboolean add_own_rules(RsTermDialog *self, RsRules *rules) {
  if (!add_days(self, rules, "term", (Range){self->first, self->last}))
    return FALSE;
  GtkListBoxRow *row = NULL;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->holidays, i)); i++)
    if (!add_days(self, rules, "closed", *(Range *)g_object_get_data(G_OBJECT(row), "range")))
      return FALSE;
  g_autoptr(GString) bells = g_string_new(NULL);
  g_autofree char *fault = rs_bell_table_read(self->bells, bells);
  if (fault)
    return refuse(self, NULL, fault);
  return (!bells->len || add_rule(self, rules, "bells", bells->str)) &&
         add_days(self, rules, "until", (Range){self->until, self->until});
}

static void apply(RsTermDialog *self) {
  g_autoptr(RsRules) rules = rs_rules_copy_without(
      rs_document_get_preview(self->document)->inputs->rules, rs_term_dialog_edits);
  if (!add_own_rules(self, rules))
    return;
  rs_document_set_rules(self->document, rules);
  g_signal_emit_by_name(self, "applied");
  gtk_window_destroy(GTK_WINDOW(self));
}

static void dispose(GObject *object) {
  g_clear_object(&RS_TERM_DIALOG(object)->document);
  G_OBJECT_CLASS(rs_term_dialog_parent_class)->dispose(object);
}

static void rs_term_dialog_class_init(RsTermDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  rs_add_signal(class, "applied");
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure(RS_TYPE_BELL_TABLE);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/rules/term-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, RsTermDialog, term_row);
  gtk_widget_class_bind_template_child(widget_class, RsTermDialog, until_row);
  gtk_widget_class_bind_template_child(widget_class, RsTermDialog, holidays);
  gtk_widget_class_bind_template_child(widget_class, RsTermDialog, bells);
  gtk_widget_class_bind_template_child(widget_class, RsTermDialog, error_label);
  gtk_widget_class_bind_template_callback(widget_class, apply);
  gtk_widget_class_bind_template_callback(widget_class, on_add_holiday);
  gtk_widget_class_bind_template_callback(widget_class, on_add_period);
}

static void rs_term_dialog_init(RsTermDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void fill(RsTermDialog *self, const RsSeriesRules *rules) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
  Range term = add_range(GTK_BOX(box), _("First day of the term"), _("Last day of the term"),
                         rules->has_term ? &rules->term : NULL);
  adw_action_row_add_suffix(self->term_row, box);
  self->first = term.first;
  self->last = term.last;
  self->until = rs_date_button_new(_("Check up to"));
  adw_action_row_add_suffix(self->until_row, GTK_WIDGET(self->until));
  if (rules->has_until)
    rs_date_button_set_day(self->until, rules->until);
  for (guint i = 0; rules->closed && i < rules->closed->len; i++)
    add_holiday(self, &g_array_index(rules->closed, RsDayRange, i));
  rs_bell_table_fill(self->bells, rules);
}

RsTermDialog *rs_term_dialog_new(GtkWindow *parent, RsDocument *document) {
  RsTermDialog *self = g_object_new(RS_TYPE_TERM_DIALOG, "transient-for", parent, NULL);
  self->document = g_object_ref(document);
  fill(self, rs_rules_get_series(rs_document_get_preview(document)->inputs->rules));
  const GError *obstacle = rs_document_get_obstacle(document);
  const RsQuestion *question = obstacle ? rs_error_get_question(obstacle) : NULL;
  if (question && g_str_equal(question->option, "bells"))
    rs_bell_table_add_line(self->bells);
  else
    gtk_widget_grab_focus(GTK_WIDGET(self->first));
  return self;
}
