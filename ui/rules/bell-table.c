#include "rules/bell-table.h"

#include "accessible.h"
#include "rules/rule-parts.h"
#include "table/values/moment.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

typedef enum { PERIOD, START, END, N_FIELDS } Field;

struct _RsBellTable {
  AdwBin parent_instance;
  GtkListBox *list; /* each row has its GtkEditable fields as data */
};

G_DEFINE_FINAL_TYPE(RsBellTable, rs_bell_table, ADW_TYPE_BIN)

/* NULL after the last line. */
static GtkEditable **get_fields(RsBellTable *self, int line) {
  GtkListBoxRow *row = line < 0 ? NULL : gtk_list_box_get_row_at_index(self->list, line);
  return row ? g_object_get_data(G_OBJECT(row), "fields") : NULL;
}

gboolean rs_bell_table_is_empty(RsBellTable *self) {
  return get_fields(self, 0) == NULL;
}

static void remove_line(GtkWidget *button, RsBellTable *self) {
  gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_root(button)), GTK_DIR_TAB_FORWARD);
  gtk_list_box_remove(self->list, gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW));
  gtk_widget_set_visible(GTK_WIDGET(self), !rs_bell_table_is_empty(self));
}

static void write_clock(GtkEditable *field, gint32 second) {
  char text[RS_MOMENT_TEXT_MAX];
  *rs_moment_format(&(RsMoment){.second = second, .flags = RS_MOMENT_HAS_TIME}, text) = '\0';
  gtk_editable_set_text(field, text);
}

static GtkEditable **add_line(RsBellTable *self, guint period, RsBell bell) {
  /* Translators: the words before the fields of “Period 1 runs from 08:00 to 08:45”. */
  const char *const words[] = {C_("bells", "Period"), C_("bells", "runs from"), C_("bells", "to")};
  const char *const names[] = {_("Period"), _("Start of the period"), _("End of the period")};
  const char *const hints[] = {"1", "08:00", "08:45"};
  GtkEditable **fields = g_new(GtkEditable *, N_FIELDS);
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 9, "margin-start", 12, "margin-end", 6,
                             "margin-top", 4, "margin-bottom", 4, NULL);
  for (Field field = 0; field < N_FIELDS; field++) {
    int width = field == PERIOD ? 2 : 7;
    fields[field] =
        g_object_new(GTK_TYPE_ENTRY, "width-chars", width, "max-width-chars", width, "xalign", 0.5,
                     "placeholder-text", hints[field], "activates-default", TRUE, NULL);
    rs_set_accessible_name(fields[field], names[field]);
    gtk_box_append(box, gtk_label_new(words[field]));
    gtk_box_append(box, GTK_WIDGET(fields[field]));
  }
  g_autofree char *number = g_strdup_printf("%u", period);
  gtk_editable_set_text(fields[PERIOD], number);
  if (bell.end) {
    write_clock(fields[START], bell.start);
    write_clock(fields[END], bell.end);
  }
  GtkWidget *button = rs_remove_button_new(_("Remove Period"));
  g_signal_connect(button, "clicked", G_CALLBACK(remove_line), self);
  gtk_box_append(box, button);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE,
                                "focusable", FALSE, NULL);
  g_object_set_data_full(G_OBJECT(row), "fields", fields, g_free);
  gtk_list_box_append(self->list, row);
  gtk_widget_show(GTK_WIDGET(self));
  return fields;
}

void rs_bell_table_fill(RsBellTable *self, const RsSeriesRules *rules) {
  for (guint period = 0; period <= RS_LAST_LESSON; period++)
    if (rules->bells[period].end)
      add_line(self, period, rules->bells[period]);
}

static gboolean read_period(GtkEditable **fields, guint *period) {
  g_autofree char *text = rs_get_search_text(fields[PERIOD]);
  guint64 number = 0;
  gboolean is_read = text && g_ascii_string_to_unsigned(text, 10, 0, RS_LAST_LESSON, &number, NULL);
  *period = (guint)number;
  return is_read;
}

static gboolean read_clock(GtkEditable *field, gint32 *second) {
  RsMoment moment = {0};
  RsMomentStatus status = rs_moment_parse_time(rs_span_of(gtk_editable_get_text(field)), &moment);
  *second = moment.second;
  return status == RS_MOMENT_OK && !(moment.flags & (RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_OFFSET));
}

static gboolean read_bell(GtkEditable **fields, RsBell *bell) {
  return fields && read_clock(fields[START], &bell->start) && read_clock(fields[END], &bell->end);
}

void rs_bell_table_add_line(RsBellTable *self) {
  int count = 0;
  while (get_fields(self, count))
    count++;
  guint period = 0;
  GtkEditable **last_fields = get_fields(self, count - 1);
  if (last_fields)
    read_period(last_fields, &period);
  RsBell last = {0}, before = {0}, next = {0};
  if (read_bell(last_fields, &last) && last.start < last.end) {
    gint32 pause = read_bell(get_fields(self, count - 2), &before) ? last.start - before.end : 0;
    next.start = last.end + MAX(pause, 0);
    next.end = next.start + last.end - last.start;
  }
  GtkEditable **fields =
      add_line(self, MIN(period + 1, RS_LAST_LESSON), next.end <= RS_DAY ? next : (RsBell){0});
  gtk_widget_grab_focus(GTK_WIDGET(fields[START]));
}

/* Takes `message`. */
static char *refuse(GtkEditable *field, char *message) {
  gtk_widget_grab_focus(GTK_WIDGET(field));
  return message;
}

static gboolean is_blank(GtkEditable *field) {
  g_autofree char *text = rs_get_search_text(field);
  return text == NULL;
}

/* Into `bells`; `lines` gets its fields. */
static char *read_line(GtkEditable **fields, RsBell *bells, GtkEditable ***lines) {
  guint period = 0;
  RsBell bell = {0};
  if (is_blank(fields[START]) && is_blank(fields[END]))
    return NULL;
  if (!read_period(fields, &period) || lines[period])
    return refuse(
        fields[PERIOD],
        g_strdup_printf(_("Give each period a number of its own, up to %d."), RS_LAST_LESSON));
  for (Field field = START; field <= END; field++)
    if (!read_clock(fields[field], field == START ? &bell.start : &bell.end))
      return refuse(fields[field], g_strdup(_("Write the time as 14:30 or 2:30 pm.")));
  if (bell.end <= bell.start)
    return refuse(fields[END], g_strdup(_("The end must be after the start.")));
  bells[period] = bell;
  lines[period] = fields;
  return NULL;
}

char *rs_bell_table_read(RsBellTable *self, GString *value) {
  RsBell bells[RS_LAST_LESSON + 1] = {0};
  GtkEditable **lines[RS_LAST_LESSON + 1] = {0};
  GtkEditable **fields;
  for (int line = 0; (fields = get_fields(self, line)); line++) {
    char *fault = read_line(fields, bells, lines);
    if (fault)
      return fault;
  }
  for (guint period = 0, before = 0; period <= RS_LAST_LESSON; period++) {
    if (!lines[period])
      continue;
    if (value->len && bells[period].start < bells[before].end)
      return refuse(
          lines[period][START],
          g_strdup_printf(_("Period %1$u would start before period %2$u ends."), period, before));
    write_clock(lines[period][START], bells[period].start);
    write_clock(lines[period][END], bells[period].end);
    g_string_append_printf(value, "%s%u=%s-%s", value->len ? ";" : "", period,
                           gtk_editable_get_text(lines[period][START]),
                           gtk_editable_get_text(lines[period][END]));
    before = period;
  }
  return NULL;
}

static void rs_bell_table_class_init(RsBellTableClass *class) {}

static void rs_bell_table_init(RsBellTable *self) {
  self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->list), "boxed-list");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
  gtk_widget_hide(GTK_WIDGET(self));
}
