#include "order/summary.h"

#include "base/words.h"

#include <glib/gi18n-lib.h>

/* For sentences. Options and JSON use rs_key_type_get_name(), which is never translated. */
static const char *describe_type(RsKeyType type) {
  static const char *const words[RS_N_KEY_TYPES] = {
      [RS_KEY_NATURAL] = NC_("type", "natural"), [RS_KEY_TEXT] = NC_("type", "text"),
      [RS_KEY_NUMBER] = NC_("type", "number"),   [RS_KEY_DATE] = NC_("type", "date"),
      [RS_KEY_BYTES] = NC_("type", "bytes"),
  };
  return words[type] ? g_dpgettext2(GETTEXT_PACKAGE, "type", words[type]) : "";
}

static const char *get_key_name(const RsLayout *layout, guint key) {
  guint n_columns = 0;
  return rs_join_get_names(layout->tables->join, &n_columns)[layout->keys[key].column].data;
}

char *rs_order_summary_headline(const RsOrdered *ordered) {
  guint64 count = ordered->counts.written;
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s row sorted", "%s rows sorted", count),
                          count);
}

char *rs_order_summary_keys(const RsOrdered *ordered) {
  const RsLayout *layout = ordered->layout;
  if (!layout->n_keys)
    return g_strdup(_("Sorted by the bytes of the whole row."));
  GString *text = g_string_new(NULL);
  for (guint key = 0; key < layout->n_keys; key++) {
    RsKeyType type = rs_layout_get_type(layout, key);
    /* Translators: a column, its type, and a direction such as "A to Z". */
    g_string_append_printf(text, key ? _(", then by %s (%s, %s)") : _("Sorted by %s (%s, %s)"),
                           get_key_name(layout, key), describe_type(type),
                           rs_key_describe_direction(type, layout->keys[key].descending));
  }
  return g_string_free(g_string_append_c(text, '.'), FALSE);
}

static void add_counted(GPtrArray *notes, const char *format, guint64 count) {
  if (count)
    g_ptr_array_add(notes, rs_words_counted(format, count));
}

static guint count_titles(const RsTables *tables) {
  guint count = 0;
  for (const RsOrderFile *file = tables->files; file < tables->files + tables->n_files; file++) {
    guint n_rows = 0;
    const RsHeadRow *rows = rs_table_get_head(file->table, &n_rows);
    for (guint i = 0; i < n_rows; i++)
      count += rows[i].number < file->first_row && &rows[i] != file->header;
  }
  return count;
}

static char *describe_unreadable(const RsLayout *layout, guint key, guint64 count) {
  guint file = 0;
  while (!rs_layout_get_file_key(layout, file, key)->tally.unreadable)
    file++;
  const RsExample *first = &rs_layout_get_file_key(layout, file, key)->tally.first_unreadable;
  RsKeyType type = rs_layout_get_type(layout, key);
  const char *kind = type == RS_KEY_NUMBER ? _("a number")
                     : type == RS_KEY_DATE ? _("a date")
                                           : _("text");
  g_autofree char *how_many = rs_words_count(count);
  g_autofree char *row = g_strdup_printf("%" G_GUINT64_FORMAT, first->row);
  return g_strdup_printf(
      /* Translators: a count, a column, "a number", a cell, a row's number and a file. */
      g_dngettext(
          GETTEXT_PACKAGE,
          "%s cell of %s cannot be read as %s and comes last: “%s” in row %s of “%s”.",
          "%s cells of %s cannot be read as %s and come last, such as “%s” in row %s of “%s”.",
          count),
      how_many, get_key_name(layout, key), kind, first->text, row,
      rs_table_get_name(layout->tables->files[file].table));
}

/* Natural order is wrong for dates, and for numbers with signs or fractions. */
static char *describe_minority(const RsLayout *layout, guint key, const RsTally *sum) {
  guint64 count = sum->dates + (sum->number_flags & RS_NUMBER_AMOUNT ? sum->numbers : 0);
  if (!count || layout->keys[key].type || rs_layout_get_type(layout, key) != RS_KEY_NATURAL)
    return NULL;
  g_autofree char *how_many = rs_words_count(count);
  return g_strdup_printf(
      g_dngettext(
          GETTEXT_PACKAGE,
          "%s cell of %s looks like a number or a date, but is sorted as words like the rest.",
          "%s cells of %s look like numbers or dates, but are sorted as words like the rest.",
          count),
      how_many, get_key_name(layout, key));
}

static void add_key_notes(GPtrArray *notes, const RsLayout *layout, guint key) {
  RsTally sum = rs_layout_sum(layout, key);
  if (sum.unreadable)
    g_ptr_array_add(notes, describe_unreadable(layout, key, sum.unreadable));
  char *minority = describe_minority(layout, key, &sum);
  if (minority)
    g_ptr_array_add(notes, minority);
  for (guint file = 0; file < layout->tables->n_files; file++) {
    const RsFileKey *file_key = rs_layout_get_file_key(layout, file, key);
    if (!file_key->is_decimal_assumed)
      continue;
    g_ptr_array_add(notes, g_strdup_printf(_("In “%s” and the like, a point is taken for the "
                                             "decimal mark and a comma for thousands."),
                                           file_key->tally.open_number.text));
    break;
  }
}

static void add_other_sheets(GPtrArray *notes, const RsTable *table) {
  g_autoptr(GString) names = g_string_new(NULL);
  guint count = 0;
  for (const char *const *sheet = rs_table_get_visible_sheets(table); sheet && *sheet; sheet++)
    if (!g_str_equal(*sheet, rs_table_get_sheet(table)))
      g_string_append_printf(names, "%s%s", count++ ? ", " : "", *sheet);
  if (count)
    g_ptr_array_add(
        notes, g_strdup_printf(
                   /* Translators: a sheet, a workbook, and a list of its other sheets. */
                   g_dngettext(
                       GETTEXT_PACKAGE, "Only the sheet “%s” of “%s” was sorted. The other is: %s.",
                       "Only the sheet “%s” of “%s” was sorted. The others are: %s.", count),
                   rs_table_get_sheet(table), rs_table_get_name(table), names->str));
}

static void add_files_left_out(GPtrArray *notes, const RsTables *tables, guint file) {
  const RsTable *table = tables->files[file].table;
  if (!*rs_table_get_left_out(table) ||
      (file && rs_table_came_with(table, tables->files[file - 1].table)))
    return;
  g_autofree char *names = g_strjoinv(", ", (GStrv)rs_table_get_left_out(table));
  g_ptr_array_add(notes, g_strdup_printf(_("Files left out: %s."), names));
}

GStrv rs_order_summary_notes(const RsOrdered *ordered) {
  GPtrArray *notes = g_ptr_array_new();
  guint64 count = ordered->counts.dropped;
  add_counted(notes,
              g_dngettext(GETTEXT_PACKAGE, "%s duplicate row was dropped.",
                          "%s duplicate rows were dropped.", count),
              count);
  for (guint key = 0; key < ordered->layout->n_keys; key++)
    add_key_notes(notes, ordered->layout, key);
  count = count_titles(ordered->layout->tables);
  add_counted(notes,
              g_dngettext(GETTEXT_PACKAGE, "%s title row above the header was left out.",
                          "%s title rows above the header were left out.", count),
              count);
  count = ordered->counts.header_repeats;
  add_counted(notes,
              g_dngettext(GETTEXT_PACKAGE, "%s repeat of the header was left out.",
                          "%s repeats of the header were left out.", count),
              count);
  for (guint file = 0; file < ordered->layout->tables->n_files; file++) {
    add_other_sheets(notes, ordered->layout->tables->files[file].table);
    add_files_left_out(notes, ordered->layout->tables, file);
  }
  g_ptr_array_add(notes, NULL);
  return (GStrv)g_ptr_array_free(notes, FALSE);
}

static const char *describe_style(const RsFileKey *file_key) {
  if (file_key->field.type == RS_KEY_NUMBER && file_key->tally.open_numbers)
    return file_key->field.decimal == RS_DECIMAL_COMMA ? _("decimal comma") : _("decimal point");
  if (file_key->field.type == RS_KEY_DATE && file_key->field.date_order)
    return file_key->field.date_order == RS_DATE_ORDER_DMY ? _("day first") : _("month first");
  return NULL;
}

char *rs_order_summary_file(const RsOrdered *ordered, guint file) {
  const RsOrderFile *own = &ordered->layout->tables->files[file];
  GString *text = g_string_new(NULL);
  const char *sheet = rs_table_get_sheet(own->table);
  g_string_printf(text, sheet ? _("%s: sheet “%s”") : "%s: %s", rs_table_get_name(own->table),
                  sheet ? sheet : rs_table_get_charset(own->table));
  gsize start = text->len;
  if (!own->header)
    g_string_append_printf(text, ", %s", _("no header"));
  for (guint key = 0; key < ordered->layout->n_keys; key++) {
    const char *style = describe_style(rs_layout_get_file_key(ordered->layout, file, key));
    if (style && !strstr(text->str + start, style))
      g_string_append_printf(text, ", %s", style);
  }
  return g_string_free(text, FALSE);
}
