#include "export/export-form.h"

#include "accessible.h"
#include "base/words.h"
#include "export/handouts/handouts.h"
#include "model/task.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

/* Longer lists open too slowly as workbooks, and need more than one sheet. */
#define MAX_WORKBOOK_LINES 1000000
#define MAX_KIND_CHARACTERS 20

enum { SEPARATOR_COMMA, SEPARATOR_SEMICOLON };

struct _RsExportForm {
  AdwBin parent_instance;
  GtkCheckButton *filtered, *in_file, *problems, *sorted, *workbook, *pdf, *csv;
  AdwActionRow *filtered_row, *conflicts_row, *in_file_row, *problems_row, *sorted_row;
  GtkCheckButton *timetables, *zip;
  AdwActionRow *timetables_row, *workbook_row, *pdf_row, *zip_row, *csv_row;
  GtkDropDown *per;
  guint kinds[RS_MAX_KINDS]; /* of its items */
  AdwComboRow *separator_row;
  GtkWidget *refusal, *use_filter, *set_filter;
  GtkLabel *refusal_text;

  const RsTable *first;
  RsSelection *shown; /* NULL for a table */
  RsTimetable *undecided;
  RsReport *report;
  RsTaskSlot laying_out;
};

G_DEFINE_FINAL_TYPE(RsExportForm, rs_export_form, ADW_TYPE_BIN)

static GParamSpec *ready_property;

static gboolean is_filtered(RsExportForm *self) {
  return self->shown && rs_filter_narrows(rs_selection_get_filter(self->shown));
}

RsTimetable *rs_export_form_get_timetable(RsExportForm *self) {
  if (!self->shown || gtk_check_button_get_active(self->in_file))
    return self->undecided;
  return rs_selection_get_timetable(self->shown);
}

RsExportOptions rs_export_form_get_options(RsExportForm *self) {
  RsExportOptions options = {RS_EXPORT_CONFLICTS};
  if (gtk_check_button_get_active(self->problems))
    options.part = RS_EXPORT_PROBLEMS;
  else if (gtk_check_button_get_active(self->sorted))
    options.part = RS_EXPORT_SORTED;
  else if (gtk_check_button_get_active(self->timetables))
    options.part = RS_EXPORT_TIMETABLES;
  else if (gtk_check_button_get_active(self->filtered))
    options.selection = self->shown;
  options.kind = self->kinds[gtk_drop_down_get_selected(self->per) % RS_MAX_KINDS];
  options.separator =
      adw_combo_row_get_selected(self->separator_row) == SEPARATOR_SEMICOLON ? ';' : ',';
  return options;
}

RsFormat rs_export_form_get_format(RsExportForm *self) {
  if (gtk_check_button_get_active(self->pdf))
    return RS_FORMAT_PDF;
  if (gtk_check_button_get_active(self->zip))
    return RS_FORMAT_ZIP;
  return gtk_check_button_get_active(self->workbook) ? RS_FORMAT_WORKBOOK : RS_FORMAT_CSV;
}

RsReport *rs_export_form_get_report(RsExportForm *self) {
  return self->report;
}

void rs_export_form_choose_report(RsExportForm *self) {
  gtk_check_button_set_active(self->pdf, TRUE);
}

static AdwActionRow *get_chosen_row(RsExportForm *self) {
  RsExportOptions options = rs_export_form_get_options(self);
  if (gtk_check_button_get_active(self->in_file))
    return self->in_file_row;
  if (options.part == RS_EXPORT_TIMETABLES)
    return self->timetables_row;
  if (options.part == RS_EXPORT_CONFLICTS)
    return options.selection ? self->filtered_row : self->conflicts_row;
  return options.part == RS_EXPORT_PROBLEMS ? self->problems_row : self->sorted_row;
}

char *rs_export_form_describe(RsExportForm *self) {
  AdwActionRow *row = get_chosen_row(self);
  const char *markup = adw_action_row_get_subtitle(row);
  g_autofree char *details = NULL;
  pango_parse_markup(markup, -1, 0, NULL, &details, NULL, NULL);
  return g_strconcat(adw_preferences_row_get_title(ADW_PREFERENCES_ROW(row)), "\n", details, NULL);
}

/* Takes `text`. */
static void set_subtitle(AdwActionRow *row, char *text) {
  g_autofree char *markup = g_markup_escape_text(text, -1);
  adw_action_row_set_subtitle(row, markup);
  g_free(text);
}

static void show_page_limit(RsExportForm *self) {
  set_subtitle(self->pdf_row,
               rs_words_counted(_("To print or pin up, with timelines; at most %s pages"),
                                RS_REPORT_MAX_PAGES));
}

static void show_refusal(gpointer owner, const GError *error) {
  RsExportForm *self = owner;
  gboolean can_use_filter = is_filtered(self) && !gtk_check_button_get_active(self->filtered);
  gtk_label_set_text(self->refusal_text, error->message);
  gtk_widget_set_visible(self->use_filter, can_use_filter);
  gtk_widget_set_visible(self->set_filter, !can_use_filter);
  gtk_widget_set_visible(self->refusal, TRUE);
}

typedef struct {
  RsSelection *selection;
  RsReport *report;
} Layout;

static gboolean lay_out(gpointer request, RsViewReader *reader, RsProgress *progress,
                        GError **error) {
  Layout *layout = request;
  layout->report = rs_report_new(rs_selection_get_timetable(layout->selection), layout->selection,
                                 progress, error);
  return layout->report != NULL;
}

static void clear_layout(gpointer request) {
  Layout *layout = request;
  rs_task_let_go((GDestroyNotify)rs_report_unref, layout->report);
  rs_task_let_go((GDestroyNotify)rs_selection_unref, layout->selection);
}

static void on_laid_out(gpointer owner, gpointer request) {
  RsExportForm *self = owner;
  self->report = g_steal_pointer(&((Layout *)request)->report);
  guint pages = rs_report_count_pages(self->report);
  set_subtitle(
      self->pdf_row,
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "To print or pin up, with timelines; %s page",
                                   "To print or pin up, with timelines; %s pages", pages),
                       pages));
  g_object_notify_by_pspec(G_OBJECT(self), ready_property);
}

static const RsTaskKind LAYOUT = {sizeof(Layout), lay_out, on_laid_out, clear_layout,
                                  .failed = show_refusal};

static void drop_report(RsExportForm *self) {
  rs_task_cancel(&self->laying_out);
  g_clear_pointer(&self->report, rs_report_unref);
}

const RsTable *rs_export_form_get_first_table(RsExportForm *self) {
  return self->first;
}

static gboolean needs_report(RsExportForm *self) {
  return rs_export_form_get_format(self) == RS_FORMAT_PDF &&
         !gtk_check_button_get_active(self->timetables);
}

static void show_formats(RsExportForm *self, RsExportPart part) {
  gboolean hands_out = part == RS_EXPORT_TIMETABLES;
  gtk_widget_set_visible(GTK_WIDGET(self->workbook_row), !hands_out);
  gtk_widget_set_visible(GTK_WIDGET(self->csv_row), !hands_out);
  gtk_widget_set_visible(GTK_WIDGET(self->zip_row), hands_out);
  gtk_widget_set_visible(GTK_WIDGET(self->pdf_row), hands_out || part == RS_EXPORT_CONFLICTS);
  const char *title = hands_out ? _("PDF pages") : _("PDF report");
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->pdf_row), title);
  rs_set_accessible_name(self->pdf, title);
  if (hands_out)
    adw_action_row_set_subtitle(self->pdf_row, _("A week’s grid for each, to print or pin up"));
  else
    show_page_limit(self);
}

static void update(RsExportForm *self) {
  RsExportOptions options = rs_export_form_get_options(self);
  RsFormat format = rs_export_form_get_format(self);
  gboolean is_list = options.part != RS_EXPORT_SORTED;
  show_formats(self, options.part);
  gtk_widget_set_visible(GTK_WIDGET(self->separator_row), is_list && format == RS_FORMAT_CSV);
  adw_action_row_set_subtitle(self->workbook_row, options.part == RS_EXPORT_CONFLICTS
                                                      ? _("With a summary and the problem rows")
                                                      : _("With a filter on every column"));
  gtk_widget_set_visible(self->refusal, FALSE);
  drop_report(self);
  if (needs_report(self))
    rs_task_start(&self->laying_out, &LAYOUT, self, NULL,
                  &(Layout){options.selection
                                ? rs_selection_ref(options.selection)
                                : rs_selection_new(rs_export_form_get_timetable(self), NULL)});
  g_object_notify_by_pspec(G_OBJECT(self), ready_property);
}

static void on_format_toggled(RsExportForm *self, GtkCheckButton *button) {
  if (self->first && gtk_check_button_get_active(button))
    update(self);
}

static void on_part_toggled(RsExportForm *self, GtkCheckButton *button) {
  if (!self->first || !gtk_check_button_get_active(button))
    return;
  RsExportPart part = rs_export_form_get_options(self).part;
  if (part == RS_EXPORT_TIMETABLES)
    gtk_check_button_set_active(self->pdf, TRUE);
  else if (part == RS_EXPORT_SORTED && !rs_table_is_converted(self->first))
    gtk_check_button_set_active(self->csv, TRUE);
  else if (gtk_check_button_get_active(self->zip) ||
           (part != RS_EXPORT_CONFLICTS && gtk_check_button_get_active(self->pdf)))
    gtk_check_button_set_active(self->workbook, TRUE);
  update(self);
}

static void count_timetables(RsExportForm *self) {
  RsCounts counts = rs_timetable_get_counts(rs_selection_get_timetable(self->shown));
  guint kind = rs_export_form_get_options(self).kind;
  guint64 count = counts.of_kind[kind].resources;
  set_subtitle(
      self->timetables_row,
      rs_words_counted(!rs_result_get_kind_name(
                           rs_timetable_get_result(rs_selection_get_timetable(self->shown)), kind)
                           ? g_dngettext(GETTEXT_PACKAGE, "%s room", "%s rooms", count)
                           : g_dngettext(GETTEXT_PACKAGE, "%s name", "%s names", count),
                       count));
}

static void on_per_chosen(RsExportForm *self) {
  if (!self->shown)
    return;
  count_timetables(self);
  gtk_check_button_set_active(self->timetables, TRUE);
}

/* Before the form has its selection. */
static void offer_timetables(RsExportForm *self, const RsResult *result, const RsCounts *counts) {
  g_autoptr(GtkStringList) items = gtk_string_list_new(NULL);
  guint n_items = 0;
  for (guint kind = 0; kind < rs_result_count_kinds(result); kind++) {
    if (!counts->of_kind[kind].resources)
      continue;
    const char *column = rs_result_get_kind_name(result, kind);
    g_autofree char *name = column ? rs_plain_line(column, MAX_KIND_CHARACTERS) : NULL;
    /* Translators: the name of a column, such as "Teacher". */
    gtk_string_list_take(items,
                         name ? g_strdup_printf(_("Per %s"), name) : g_strdup(_("Per Room")));
    self->kinds[n_items++] = kind;
  }
  gtk_drop_down_set_model(self->per, G_LIST_MODEL(items));
  rs_set_accessible_name(self->per, _("Whose timetables"));
  gtk_widget_set_visible(GTK_WIDGET(self->per), n_items > 1);
  gtk_widget_set_visible(GTK_WIDGET(self->timetables_row), n_items > 0);
  const char *lack = rs_handouts_explain_no_calendars(result);
  gtk_widget_set_sensitive(GTK_WIDGET(self->zip_row), lack == NULL);
  /* Translators: "Calendars need the term’s dates." */
  set_subtitle(self->zip_row,
               lack ? g_strdup_printf(_("%s Enter them under “Term…”."), lack)
                    : g_strdup(_("A file for each, for Outlook or a phone, in one .zip")));
}

static void on_use_filter(RsExportForm *self) {
  gtk_check_button_set_active(self->filtered, TRUE);
}

/* Where the decimal mark is a comma, Excel expects semicolons. */
static gboolean expects_semicolons(RsExportForm *self) {
  return rs_table_get_separator(self->first) == ';' ||
         g_str_equal(localeconv()->decimal_point, ",");
}

/* Takes `count`. */
static char *add_remark(char *count, const char *remark) {
  g_autofree char *own = count;
  return g_strconcat(own, " · ", remark, NULL);
}

static void offer_filter(RsExportForm *self) {
  g_autofree char *filter = rs_filter_describe(rs_selection_get_filter(self->shown));
  set_subtitle(self->filtered_row,
               add_remark(rs_count_conflicts(rs_selection_count_folds(self->shown)), filter));
  gtk_widget_set_visible(GTK_WIDGET(self->filtered_row), TRUE);
  gtk_check_button_set_active(self->filtered, TRUE);
}

static void offer_decisions(RsExportForm *self, RsCounts counts) {
  guint64 in_file = rs_timetable_get_counts(self->undecided).distinct;
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->conflicts_row),
                                _("All conflicts that are left"));
  set_subtitle(self->conflicts_row,
               add_remark(rs_count_conflicts(counts.distinct), _("With your decisions")));
  set_subtitle(self->sorted_row, add_remark(rs_count_rows(counts.rows), _("With your decisions")));
  set_subtitle(self->in_file_row,
               add_remark(rs_count_conflicts(in_file), _("Without your decisions")));
  gtk_widget_show(GTK_WIDGET(self->in_file_row));
}

void rs_export_form_set_selection(RsExportForm *self, RsSelection *shown) {
  const RsTimetable *timetable = rs_selection_get_timetable(shown);
  RsResult *result = rs_timetable_get_result(timetable);
  self->undecided = rs_timetable_new(result);
  self->first = rs_source_get_table(rs_result_get_sources(result)->pdata[0]);
  RsCounts counts = rs_timetable_get_counts(timetable);
  offer_timetables(self, result, &counts);
  self->shown = rs_selection_ref(shown);
  count_timetables(self);
  set_subtitle(self->conflicts_row, rs_count_conflicts(counts.distinct));
  set_subtitle(self->problems_row, rs_count_rows(counts.problems));
  gtk_widget_set_visible(GTK_WIDGET(self->problems_row), counts.problems > 0);
  set_subtitle(self->sorted_row, rs_count_rows(counts.rows));
  if (rs_timetable_has_decisions(timetable))
    offer_decisions(self, counts);
  adw_combo_row_set_selected(self->separator_row,
                             expects_semicolons(self) ? SEPARATOR_SEMICOLON : SEPARATOR_COMMA);
  guint64 lines = counts.bookings_in_conflict;
  if (is_filtered(self)) {
    offer_filter(self);
    lines = rs_selection_count_bookings(shown);
  }
  if (lines + counts.problems > MAX_WORKBOOK_LINES)
    gtk_check_button_set_active(self->csv, TRUE);
  update(self);
}

void rs_export_form_set_table(RsExportForm *self, const RsOrdered *ordered) {
  self->first = ordered->layout->tables->files[0].table;
  set_subtitle(self->sorted_row, rs_count_rows(ordered->counts.written));
  gtk_widget_hide(
      gtk_widget_get_ancestor(GTK_WIDGET(self->sorted_row), ADW_TYPE_PREFERENCES_GROUP));
  gtk_check_button_set_active(self->sorted, TRUE);
  if (ordered->counts.written > MAX_WORKBOOK_LINES)
    gtk_check_button_set_active(self->csv, TRUE);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  RsExportForm *self = RS_EXPORT_FORM(object);
  g_value_set_boolean(value, self->report || !needs_report(self));
}

static void unroot(GtkWidget *widget) {
  drop_report(RS_EXPORT_FORM(widget));
  GTK_WIDGET_CLASS(rs_export_form_parent_class)->unroot(widget);
}

static void dispose(GObject *object) {
  RsExportForm *self = RS_EXPORT_FORM(object);
  drop_report(self);
  g_clear_pointer(&self->shown, rs_selection_unref);
  g_clear_pointer(&self->undecided, rs_timetable_unref);
  G_OBJECT_CLASS(rs_export_form_parent_class)->dispose(object);
}

static void rs_export_form_class_init(RsExportFormClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = get_property;
  object_class->dispose = dispose;
  ready_property =
      g_param_spec_boolean("ready", NULL, NULL, TRUE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(object_class, 1, ready_property);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->unroot = unroot;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/export/export-form.ui");
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, filtered);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, in_file);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, in_file_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, problems);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, sorted);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, workbook);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, pdf);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, csv);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, csv_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, zip);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, zip_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, timetables);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, timetables_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, per);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, filtered_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, conflicts_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, problems_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, sorted_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, workbook_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, pdf_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, separator_row);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, refusal);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, refusal_text);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, use_filter);
  gtk_widget_class_bind_template_child(widget_class, RsExportForm, set_filter);
  gtk_widget_class_bind_template_callback(widget_class, on_part_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_format_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_per_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_use_filter);
}

static void rs_export_form_init(RsExportForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
