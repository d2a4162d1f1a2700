#include "results/summary-bar.h"

#include "base/line.h"
#include "base/words.h"
#include "booking/row-parser.h"
#include "booking/source-join.h"
#include "check/room-reader.h"
#include "check/summary.h"
#include "timetable/headline.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsSummaryBar {
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *headline, *origin, *details, *notes, *reading;
  GtkWidget *problems_button, *reading_button;
  GtkButton *free_room_button;
};

G_DEFINE_FINAL_TYPE(RsSummaryBar, rs_summary_bar, GTK_TYPE_BOX)

static void show_icon(RsSummaryBar *self, const char *name, const char *css_class) {
  gtk_image_set_from_icon_name(self->icon, name);
  gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){css_class, NULL});
}

void rs_summary_bar_show_so_far(RsSummaryBar *self, RsResult *result) {
  guint64 groups = rs_result_get_counts(result).distinct;
  g_autofree char *found = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s conflict so far", "%s conflicts so far", groups), groups);
  show_icon(self, "edit-find-symbolic", "dim-label");
  gtk_label_set_text(self->headline, groups ? found : _("Looking for conflicts…"));
  gtk_label_set_text(self->details, _("The timeline appears when the check is finished."));
  gtk_label_set_text(self->origin, "");
  gtk_widget_hide(GTK_WIDGET(self->notes));
  gtk_widget_hide(self->problems_button);
  gtk_widget_hide(self->reading_button);
}

static char *describe_reading(RsResult *result) {
  GPtrArray *sources = rs_result_get_sources(result);
  g_auto(GStrv) labels = rs_source_labels_new(sources);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *how =
        rs_source_describe_with_example(sources->pdata[i], rs_result_get_rules(result));
    g_string_append_printf(text, "%s\n%s\n\n", labels[i], how);
  }
  const RsRules *rules = rs_result_get_rules(result);
  g_auto(GStrv) sentences = rules ? rs_rules_describe(rules) : NULL;
  for (guint i = 0; sentences && sentences[i]; i++)
    g_string_append_printf(text, "%s\n", sentences[i]);
  return g_strchomp(g_string_free(text, FALSE));
}

static char *name_files(RsResult *result) {
  GPtrArray *sources = rs_result_get_sources(result);
  guint count = rs_sources_count_files(sources);
  if (count > 1)
    return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s file", "%s files", count), count);
  return rs_line_of(rs_span_of(rs_table_get_name(rs_source_get_table(sources->pdata[0]))),
                    RS_MAX_NAME_CHARACTERS);
}

static char *describe_origin(RsResult *result, RsProgress *progress) {
  g_autofree char *files = name_files(result);
  if (!progress)
    return g_steal_pointer(&files);
  g_autofree char *time = rs_words_seconds((double)rs_progress_get_elapsed_us(progress) / 1e6);
  /* Translators: a file's name or "3 files", and a length of time. */
  return g_strdup_printf(_("%1$s, checked in %2$s"), files, time);
}

void rs_summary_bar_show(RsSummaryBar *self, const RsTimetable *timetable, RsProgress *progress) {
  RsResult *result = rs_timetable_get_result(timetable);
  RsCounts counts = rs_timetable_get_counts(timetable);
  gboolean any_open = counts.groups > rs_timetable_count_decided(timetable).accepted;
  if (counts.groups > 0 || counts.problems > 0)
    show_icon(self, "dialog-warning-symbolic", any_open ? "error" : "warning");
  else
    show_icon(self, "emblem-ok-symbolic", "success");

  g_autofree char *headline = rs_timetable_headline(timetable);
  g_autofree char *checked = rs_summary_details(result, &counts);
  g_autofree char *details_of_file = rs_timetable_describe_file(timetable);
  g_autofree char *details = g_strjoin(" ", checked, details_of_file, NULL);
  g_autofree char *origin = describe_origin(result, progress);
  g_autofree char *reading = describe_reading(result);
  gtk_label_set_text(self->headline, headline);
  gtk_label_set_text(self->details, details);
  g_auto(GStrv) sentences = rs_sources_list_notes(rs_result_get_sources(result));
  g_auto(GStrv) of_rooms = rs_result_list_room_notes(result);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)of_rooms);
  g_strv_builder_addv(builder, (const char **)sentences);
  g_auto(GStrv) all = g_strv_builder_end(builder);
  g_autofree char *notes = g_strjoinv(" ", all);
  gtk_label_set_text(self->notes, notes);
  gtk_widget_set_visible(GTK_WIDGET(self->notes), *notes != '\0');
  gtk_label_set_text(self->origin, origin);
  gtk_label_set_text(self->reading, reading);
  gtk_widget_set_visible(self->problems_button, counts.problems > 0);
  gtk_widget_show(self->reading_button);
  gtk_button_set_label(self->free_room_button, rs_summary_has_things(result)
                                                   ? _("Find a Free One…")
                                                   : _("Find a Free Room…"));
}

static void rs_summary_bar_class_init(RsSummaryBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("summary-bar"));
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, icon);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, headline);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, origin);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, details);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, notes);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, reading);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, problems_button);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, reading_button);
  gtk_widget_class_bind_template_child(widget_class, RsSummaryBar, free_room_button);
}

static void rs_summary_bar_init(RsSummaryBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_name_menus(self);
}
