#include "order/layout.h"

#include "base/error.h"
#include "order/style.h"

RsTally rs_layout_sum(const RsLayout *layout, guint key) {
  RsTally sum = {0};
  for (guint file = 0; file < layout->tables->n_files; file++)
    rs_tally_add(&sum, &rs_layout_get_file_key(layout, file, key)->tally);
  return sum;
}

static gboolean are_alike(const RsTables *tables) {
  return tables->n_files == 1 || rs_join_is_alike(tables->join);
}

/* Returns whether that changes it. */
static gboolean set_type(RsLayout *layout, guint key, RsKeyType type, gboolean is_guess) {
  gboolean changes = rs_layout_get_type(layout, key) != type;
  for (guint file = 0; file < layout->tables->n_files; file++) {
    RsField *field = &rs_layout_get_file_key(layout, file, key)->field;
    field->type = type;
    field->is_guess = is_guess;
  }
  return changes;
}

static void guess_key(RsLayout *layout, guint index) {
  const RsTables *tables = layout->tables;
  const RsOrderKey *key = &layout->keys[index];
  for (guint file = 0; file < tables->n_files; file++) {
    RsFileKey *file_key = rs_layout_get_file_key(layout, file, index);
    file_key->field = (RsField){rs_join_find_own_column(tables->join, file, key->column),
                                .descending = key->descending};
    file_key->tally = rs_order_file_tally_head(&tables->files[file], file_key->field.column);
  }
  set_type(layout, index, key->type ? key->type : rs_tables_guess_type(tables, key->column),
           !key->type && !tables->schema);
}

RsLayout *rs_layout_new(RsTables *tables, const RsOrderKey *keys, guint n_keys, gboolean unique) {
  RsLayout *layout = g_new(RsLayout, 1);
  *layout = (RsLayout){rs_tables_ref(tables),
                       g_memdup2(keys, n_keys * sizeof *keys),
                       n_keys,
                       g_new0(RsFileKey, (gsize)tables->n_files * n_keys),
                       g_new0(RsZone *, tables->n_files),
                       are_alike(tables),
                       unique};
  for (guint file = 0; file < tables->n_files; file++) {
    const char *zone = rs_read_options_get(tables->files[file].reading, "zone");
    layout->zones[file] = zone ? rs_zone_new(zone) : NULL;
  }
  for (guint key = 0; key < n_keys; key++)
    guess_key(layout, key);
  rs_style_choose(layout, NULL);
  return layout;
}

void rs_layout_free(RsLayout *layout) {
  for (guint file = 0; file < layout->tables->n_files; file++)
    g_clear_pointer(&layout->zones[file], rs_zone_unref);
  g_free(layout->zones);
  g_free(layout->file_keys);
  g_free(layout->keys);
  rs_tables_unref(layout->tables);
  g_free(layout);
}

gboolean rs_layout_settle(RsLayout *layout, gboolean *read_again, GError **error) {
  /* A file's charset is known only once it has been read. */
  *read_again = layout->are_alike != are_alike(layout->tables);
  layout->are_alike = are_alike(layout->tables);
  for (guint key = 0; key < layout->n_keys; key++) {
    RsTally sum = rs_layout_sum(layout, key);
    if (layout->file_keys[key].field.is_guess)
      *read_again |= set_type(layout, key, rs_tally_infer_type(&sum), FALSE);
  }
  g_autoptr(GError) question = NULL;
  *read_again |= rs_style_choose(layout, &question);
  return rs_error_pass_on(&question, error);
}
