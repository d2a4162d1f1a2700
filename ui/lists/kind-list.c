#include "lists/kind-list.h"

#include "check/summary.h"
#include "plain-text.h"

#define MAX_NAME_CHARS 20

void rs_kind_list_fill(GtkDropDown *list, const RsResult *result, const char *first) {
  g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){first, NULL});
  for (guint kind = 0; kind < rs_result_count_kinds(result); kind++)
    gtk_string_list_take(names, rs_plain_line(rs_summary_name_kind(result, kind), MAX_NAME_CHARS));
  gtk_drop_down_set_model(list, G_LIST_MODEL(names));
  gtk_widget_set_visible(GTK_WIDGET(list), rs_result_count_kinds(result) > 1);
}
