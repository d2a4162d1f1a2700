#include "resolve/like-picker.h"

#include "accessible.h"
#include "check/summary.h"
#include "plain-text.h"
#include "reading/mapping.h"

#include <glib/gi18n-lib.h>

#define COLUMNS_KEY "rs-like-columns"
#define MAX_NAME 18

static void on_picked(GtkDropDown *picker, GParamSpec *spec, RsDecider *decider) {
  GStrv columns = g_object_get_data(G_OBJECT(picker), COLUMNS_KEY);
  guint index = gtk_drop_down_get_selected(picker);
  rs_decider_set_like(decider, index - 1 < g_strv_length(columns) ? columns[index - 1] : NULL);
}

static gboolean may_describe_room(RsRole role) {
  return role < RS_ROLE_ROOM || role > RS_LAST_SERIES_ROLE;
}

static GStrv list_columns(const RsResult *result) {
  GPtrArray *sources = rs_result_get_sources(result);
  g_autoptr(GStrvBuilder) columns = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < sources->len; i++) {
    const char *const *names = rs_source_get_column_names(sources->pdata[i]);
    for (int column = 0; names[column]; column++)
      if (*names[column] && may_describe_room(rs_mapping_get_role(sources->pdata[i], column)) &&
          g_hash_table_add(seen, (gpointer)names[column]))
        g_strv_builder_add(columns, names[column]);
  }
  return g_strv_builder_end(columns);
}

static void offer(GtkDropDown *picker, GStrv columns, const char *any) {
  g_autoptr(GtkStringList) items = gtk_string_list_new((const char *[]){any, NULL});
  for (guint i = 0; columns[i]; i++) {
    g_autofree char *name = rs_plain_line(columns[i], MAX_NAME);
    /* Translators: a column, as in "Same Building". */
    gtk_string_list_take(items, g_strdup_printf(_("Same %s"), name));
  }
  g_object_set_data_full(G_OBJECT(picker), COLUMNS_KEY, g_strdupv(columns),
                         (GDestroyNotify)g_strfreev);
  gtk_drop_down_set_model(picker, G_LIST_MODEL(items));
  gtk_widget_set_visible(GTK_WIDGET(picker), columns[0] != NULL);
  gtk_widget_set_tooltip_text(GTK_WIDGET(picker),
                              _("Offer only those that are like the old one in a column"));
}

void rs_like_picker_follow(GtkDropDown *picker, RsDecider *decider) {
  g_signal_handlers_disconnect_by_func(picker, on_picked, decider);
  RsResult *result = rs_browser_get_result(rs_decider_get_browser(decider));
  g_auto(GStrv) columns = list_columns(result);
  const char *const *offered = g_object_get_data(G_OBJECT(picker), COLUMNS_KEY);
  if (!offered || !g_strv_equal(offered, (const char *const *)columns))
    offer(picker, columns, rs_summary_has_things(result) ? _("Any one") : _("Any room"));
  guint selected = 0;
  for (guint i = 0; columns[i]; i++)
    if (g_strcmp0(columns[i], rs_decider_get_like(decider)) == 0)
      selected = i + 1;
  gtk_drop_down_set_selected(picker, selected);
  rs_set_accessible_name(picker,
                         rs_summary_has_things(result) ? _("What to offer") : _("Rooms to offer"));
  g_signal_connect_object(picker, "notify::selected", G_CALLBACK(on_picked), decider, 0);
}
