#include "table/sort-choice.h"

#include "base/line.h"
#include "model/task.h"
#include "table/derived.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_CHARACTERS 60

struct _RsSortChoice {
  GObject parent_instance;
  RsTables *tables;
  const RsSpan *names;
  guint n_columns;
  RsKeyType *inferred; /* for each column, once it has been asked for */
  GArray *keys;
};

G_DEFINE_FINAL_TYPE(RsSortChoice, rs_sort_choice, G_TYPE_OBJECT)

static void finalize(GObject *object) {
  RsSortChoice *self = RS_SORT_CHOICE(object);
  rs_task_let_go((GDestroyNotify)rs_tables_unref, self->tables);
  g_free(self->inferred);
  g_array_unref(self->keys);
  G_OBJECT_CLASS(rs_sort_choice_parent_class)->finalize(object);
}

static void rs_sort_choice_class_init(RsSortChoiceClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  rs_add_signal(class, "changed");
}

static void rs_sort_choice_init(RsSortChoice *self) {
  self->keys = g_array_new(FALSE, FALSE, sizeof(RsOrderKey));
}

static RsOrderKey *get_key(RsSortChoice *self, guint place) {
  return &g_array_index(self->keys, RsOrderKey, place);
}

/* The search starts at the column's old place, in case several have its name. A name that was only
 * a guess may be gone, and then the place counts. */
static void take_over_key(RsSortChoice *self, const RsSortChoice *before, RsOrderKey key) {
  RsSpan name = before->names[key.column];
  for (guint i = 0; i < self->n_columns; i++) {
    guint column = (key.column + i) % self->n_columns;
    if (rs_span_equal(self->names[column], name) && rs_sort_choice_find(self, column) < 0) {
      key.column = column;
      g_array_append_val(self->keys, key);
      return;
    }
  }
  if (before->tables->header_error && key.column < self->n_columns &&
      rs_sort_choice_find(self, key.column) < 0)
    g_array_append_val(self->keys, key);
}

RsSortChoice *rs_sort_choice_new(const RsPreview *preview, RsSortChoice *before) {
  RsSortChoice *self = g_object_new(RS_TYPE_SORT_CHOICE, NULL);
  self->tables = rs_tables_new(NULL);
  for (guint file = 0; file < rs_preview_count_files(preview); file++) {
    const RsSource *source = preview->sources->pdata[rs_preview_find_source(preview, file)];
    rs_tables_add(self->tables, rs_table_get_original(rs_source_get_table(source)),
                  rs_source_get_options(source), NULL);
  }
  self->names = rs_join_get_names(self->tables->join, &self->n_columns);
  self->inferred = g_new0(RsKeyType, self->n_columns);
  for (guint i = 0; before && i < before->keys->len; i++)
    take_over_key(self, before, *get_key(before, i));
  return self;
}

RsTables *rs_sort_choice_get_tables(RsSortChoice *self) {
  return self->tables;
}

const RsOrderKey *rs_sort_choice_get_keys(RsSortChoice *self, guint *n_keys) {
  *n_keys = self->keys->len;
  return (const RsOrderKey *)(gpointer)self->keys->data;
}

int rs_sort_choice_find(RsSortChoice *self, guint column) {
  for (guint place = 0; place < self->keys->len; place++)
    if (get_key(self, place)->column == column)
      return (int)place;
  return -1;
}

char *rs_sort_choice_name_column(RsSortChoice *self, guint column) {
  g_autofree char *name = g_strstrip(rs_line_of(self->names[column], MAX_NAME_CHARACTERS));
  return *name ? g_steal_pointer(&name) : g_strdup_printf(_("Column %u"), column + 1);
}

RsKeyType rs_sort_choice_infer_type(RsSortChoice *self, guint column) {
  if (!self->inferred[column])
    self->inferred[column] = rs_tables_guess_type(self->tables, column);
  return self->inferred[column];
}

RsKeyType rs_sort_choice_get_column_type(RsSortChoice *self, guint column) {
  int place = rs_sort_choice_find(self, column);
  RsKeyType chosen = place < 0 ? RS_KEY_INFERRED : get_key(self, (guint)place)->type;
  return chosen ? chosen : rs_sort_choice_infer_type(self, column);
}

void rs_sort_choice_learn_types(RsSortChoice *self, const RsOrdered *ordered) {
  const RsLayout *layout = ordered->layout;
  for (guint i = 0; layout->tables == self->tables && i < layout->n_keys; i++)
    if (!layout->keys[i].type)
      self->inferred[layout->keys[i].column] = rs_layout_get_type(layout, i);
}

void rs_sort_choice_step(RsSortChoice *self, guint column) {
  int place = rs_sort_choice_find(self, column);
  if (place < 0)
    g_array_append_vals(self->keys, &(RsOrderKey){column}, 1);
  else if (!get_key(self, (guint)place)->descending)
    get_key(self, (guint)place)->descending = TRUE;
  else
    g_array_remove_index(self->keys, (guint)place);
  g_signal_emit_by_name(self, "changed");
}

void rs_sort_choice_replace(RsSortChoice *self, guint place, RsOrderKey key) {
  *get_key(self, place) = key;
  g_signal_emit_by_name(self, "changed");
}

void rs_sort_choice_remove(RsSortChoice *self, guint place) {
  g_array_remove_index(self->keys, place);
  g_signal_emit_by_name(self, "changed");
}

const char *rs_key_type_get_title(RsKeyType type) {
  static const char *const titles[RS_N_KEY_TYPES] = {
      NC_("type", "Automatic"), NC_("type", "Text"), NC_("type", "Letter by Letter"),
      NC_("type", "Number"),    NC_("type", "Date"), NC_("type", "Capitals First")};
  return g_dpgettext2(GETTEXT_PACKAGE, "type", titles[type]);
}
