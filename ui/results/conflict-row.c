#include "results/conflict-row.h"

#include "base/words.h"
#include "booking/when.h"
#include "export/conflict-text.h"
#include "table/values/days.h"
#include "view/shown-fold.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

static GPtrArray *read_folds(gpointer selection, RsViewReader *reader, guint64 first, guint n_items,
                             GError **error) {
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(selection);
  g_autoptr(GPtrArray) folds = g_ptr_array_new_full(n_items, (GDestroyNotify)rs_shown_fold_free);
  for (guint i = 0; i < n_items; i++) {
    RsShownFold *fold = rs_shown_fold_read(reader, selected, first + i, error);
    if (!fold)
      return NULL;
    g_ptr_array_add(folds, fold);
  }
  return g_steal_pointer(&folds);
}

static gboolean clip_groups(gpointer selection, RsViewReader *reader, guint64 first, guint64 count,
                            RsClip *clip, GError **error) {
  return rs_clip_groups(reader, selection, first, count, clip, error);
}

const RsSourceKind *rs_conflict_source_kind(void) {
  static const RsSourceKind kind = {read_folds, (GBoxedCopyFunc)rs_selection_ref,
                                    (GDestroyNotify)rs_selection_unref, clip_groups};
  return &kind;
}

static gboolean clip_text(gpointer selection, RsViewReader *reader, guint64 first, guint64 count,
                          RsClip *clip, GError **error) {
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(selection);
  g_autoptr(RsShownFold) fold = rs_shown_fold_read(reader, selected, first, error);
  g_autofree char *meetings = NULL;
  if (!fold || !rs_shown_fold_name_meetings(reader, selected, &fold->fold, &meetings, error))
    return FALSE;
  clip->text = rs_conflict_text(reader, fold, meetings);
  return TRUE;
}

const RsSourceKind *rs_conflict_text_source_kind(void) {
  static const RsSourceKind kind = {read_folds, (GBoxedCopyFunc)rs_selection_ref,
                                    (GDestroyNotify)rs_selection_unref, clip_text};
  return &kind;
}

/* A label, with a second one against the far edge. */
static void add_line(GtkWidget *row, const char *main_class, const char *side_class) {
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *main_label = rs_line_label_new("", main_class);
  gtk_widget_set_hexpand(main_label, TRUE);
  gtk_label_set_max_width_chars(GTK_LABEL(main_label), 1);
  gtk_box_append(GTK_BOX(line), main_label);
  GtkWidget *side_label = rs_line_label_new("", side_class);
  gtk_label_set_max_width_chars(GTK_LABEL(side_label), 22);
  gtk_widget_set_valign(side_label, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(line), side_label);
  gtk_box_append(GTK_BOX(row), line);
}

/* Whose it is matters more than the name of its file. */
static void add_booking_line(GtkWidget *row) {
  add_line(row, "booking", "booking");
  GtkWidget *line = gtk_widget_get_last_child(row);
  g_object_set(gtk_widget_get_first_child(line), "max-width-chars", 40, "hexpand", FALSE, NULL);
  g_object_set(gtk_widget_get_last_child(line), "max-width-chars", 12, "hexpand", TRUE, "xalign",
               1.0, NULL);
}

static GtkWidget *create_row(gpointer data) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
  gtk_widget_add_css_class(row, "conflict");
  add_line(row, "heading", "tag");
  add_line(row, NULL, "booking");
  for (guint i = 0; i < RS_SHOWN_PER_GROUP; i++)
    add_booking_line(row);
  return row;
}

/* Returns the next line. */
static GtkWidget *fill_line(GtkWidget *line, const char *main_text, const char *side_text,
                            GString *spoken) {
  GtkWidget *side_label = gtk_widget_get_last_child(line);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(line)), main_text);
  gtk_label_set_text(GTK_LABEL(side_label), side_text ? side_text : "");
  gtk_widget_set_visible(side_label, side_text != NULL);
  g_string_append_printf(spoken, "%s%s%s%s", spoken->len ? "\n" : "", main_text,
                         side_text ? ", " : "", side_text ? side_text : "");
  return gtk_widget_get_next_sibling(line);
}

static char *make_tag(const RsShownGroup *group) {
  guint64 size = group->group.n_conflicts;
  if (group->group.accepted)
    return g_strdup(_("Accepted"));
  if (size > RS_SHOWN_PER_GROUP)
    return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s booking", "%s bookings", size), size);
  return group->rows[0]->duplicate ? g_strdup(_("Duplicate")) : NULL;
}

static char *bind_row(gpointer data, GtkWidget *row, gconstpointer item) {
  const RsShownFold *fold = item;
  gtk_widget_set_opacity(row, fold ? 1 : 0);
  if (!fold)
    return NULL;
  const RsShownGroup *group = fold->first;
  GString *spoken = g_string_new(NULL);
  g_autofree char *tag = make_tag(group);
  GtkWidget *line = gtk_widget_get_first_child(row);
  rs_set_css_class(gtk_widget_get_last_child(line), "accepted", group->group.accepted);
  line = fill_line(line, fold->where, tag, spoken);
  line = fill_line(line, fold->when, fold->weekdays, spoken);
  for (guint i = 0; i < RS_SHOWN_PER_GROUP; i++) {
    const RsShownRow *booking = group->rows[i];
    gint64 offset = booking->booking.start_offset;
    /* The line above names the offset, where it is the same. */
    RsBooking shown = booking->booking;
    if (offset == shown.end_offset && offset == group->rows[0]->booking.start_offset)
      shown.flags &= ~RS_BOOKING_ZONED;
    g_autofree char *times = rs_when_times(&shown);
    gboolean brief =
        rs_day_of(booking->booking.start + offset) == rs_day_of(booking->booking.end + offset);
    g_autofree char *who = rs_shown_group_name_row(group, booking);
    g_autofree char *text = who && !brief ? g_strdup(who) : g_strjoin("  ", times, who, NULL);
    rs_set_css_class(gtk_widget_get_last_child(line), "changed", booking->change != NULL);
    line = fill_line(line, text, booking->change ? booking->change : booking->name, spoken);
  }
  return g_string_free(spoken, FALSE);
}

const RsRowFactory *rs_conflict_row_factory(void) {
  static const RsRowFactory factory = {create_row, bind_row};
  return &factory;
}
