/* Which sheets of a workbook are opened as bookings. */
#include "reading/source-private.h"

#include "base/error.h"
#include "reading/day-groups.h"
#include "reading/grid/grid.h"
#include "table/bundle.h"
#include "table/derived.h"

/* A grid beside a list may just show the same bookings again. */
typedef enum { NO_BOOKINGS, UNCLEAR, GRID, NO_ROOM, BOOKINGS } Content;

static Content judge_sheet(const RsSource *source) {
  const RsRoles *roles = &source->reading->roles;
  guint n_dates = 0, n_moments = 0;
  if (rs_table_is_derived(source->facts.table))
    return source->facts.n_rows ? (rs_table_get_doubt(source->facts.table) ? UNCLEAR : GRID)
                                : NO_BOOKINGS;
  for (guint i = 0; i < source->facts.header.n_columns; i++) {
    const RsColumn *column = &source->facts.columns[i];
    gboolean counts =
        (int)i == roles->of[RS_ROLE_START] ||
        (rs_column_holds_moments(column) && !(column->name.meanings & RS_FOREIGN_TERMS));
    n_moments += counts;
    n_dates += counts && rs_column_holds_dates(column);
  }
  gboolean has_room = rs_roles_have(roles, RS_ROLE_ROOM);
  if (source->reading->series.dates == RS_DATES_NONE && rs_roles_have_end(roles))
    return has_room ? BOOKINGS : NO_ROOM;
  if (n_dates && rs_roles_have(roles, RS_ROLE_START) && rs_roles_have_end(roles) &&
      (has_room || roles->of[RS_ROLE_START] != roles->of[RS_ROLE_END]))
    return has_room ? BOOKINGS : NO_ROOM;
  return n_moments + has_room >= 2 && n_moments ? UNCLEAR : NO_BOOKINGS;
}

/* Adds the table as it is, with its weekdays filled down, or if it is a grid, as the list of its
 * entries. */
static gboolean add_source(GPtrArray *sources, RsTable *table, const RsReadOptions *options,
                           RsScratch *scratch, RsProgress *progress, GError **error) {
  g_autoptr(RsSource) source = rs_source_new(table, NULL, options);
  const RsRoles *roles = &source->reading->roles;
  gboolean is_list = rs_roles_have_end(roles) && rs_roles_have(roles, RS_ROLE_ROOM) &&
                     roles->of[RS_ROLE_START_TIME] != roles->of[RS_ROLE_END_TIME];
  is_list |=
      rs_roles_have(roles, RS_ROLE_END) && roles->of[RS_ROLE_START] != roles->of[RS_ROLE_END];
  g_autoptr(RsTable) list =
      rs_grid_unfold(table, is_list, source->options, scratch, progress, error);
  if (list == table) {
    rs_table_unref(list);
    list = rs_source_fill_weekdays(source, progress, error);
  }
  if (list)
    g_ptr_array_add(sources,
                    list == table ? g_steal_pointer(&source) : rs_source_new(list, NULL, options));
  return list != NULL;
}

/* A list may name the sheets of several workbooks. */
static gboolean is_wanted(const char *sheet, GStrv chosen) {
  g_autofree char *folded = g_utf8_casefold(sheet, -1);
  for (; *chosen; chosen++) {
    g_autofree char *other = g_utf8_casefold(*chosen, -1);
    if (g_str_equal(folded, other))
      return TRUE;
  }
  return FALSE;
}

static gboolean open_sheets(GPtrArray *found, RsTable *first, GStrv chosen,
                            const RsReadOptions *options, RsScratch *scratch, RsProgress *progress,
                            GError **error) {
  for (const char *const *sheet = chosen ? rs_table_get_sheets(first)
                                         : rs_table_get_visible_sheets(first);
       *sheet; sheet++) {
    if (chosen && !is_wanted(*sheet, chosen))
      continue;
    GError *failure = NULL;
    g_autoptr(RsTable) table = g_str_equal(*sheet, rs_table_get_sheet(first))
                                   ? rs_table_ref(first)
                                   : rs_table_open_sheet(first, *sheet, progress, &failure);
    if (table ? !add_source(found, table, options, scratch, progress, error)
              : !rs_error_pass_on(&failure, error))
      return FALSE;
  }
  if (!found->len)
    g_ptr_array_add(found, rs_source_new(first, NULL, options));
  return TRUE;
}

/* Leaves in `found` the sheets that are to be checked. */
static RsSheetFacts *sort_out(GPtrArray *found, const char *const *visible, gboolean is_chosen) {
  Content best = NO_BOOKINGS;
  for (guint i = 0; i < found->len; i++)
    best = MAX(best, judge_sheet(found->pdata[i]));
  for (guint i = found->len; !is_chosen && i--;)
    if (best ? judge_sheet(found->pdata[i]) == NO_BOOKINGS : i > 0)
      g_ptr_array_remove_index(found, i);

  g_autoptr(GStrvBuilder) checked = g_strv_builder_new(), unclear = g_strv_builder_new();
  g_autoptr(GStrvBuilder) names = g_strv_builder_new(), left_out = g_strv_builder_new();
  for (guint i = 0; i < found->len; i++) {
    const RsSource *source = found->pdata[i];
    g_strv_builder_add(checked, rs_table_get_sheet(source->facts.table));
    g_strv_builder_addv(names, (const char **)source->facts.header.names);
    if (judge_sheet(source) < best)
      g_strv_builder_add(unclear, rs_table_get_sheet(source->facts.table));
  }
  RsSheetFacts *sheets = g_atomic_rc_box_new0(RsSheetFacts);
  sheets->checked = g_strv_builder_end(checked);
  for (const char *const *sheet = visible; *sheet; sheet++)
    if (!g_strv_contains((const char *const *)sheets->checked, *sheet))
      g_strv_builder_add(left_out, *sheet);
  sheets->left_out = g_strv_builder_end(left_out);
  sheets->unclear = g_strv_builder_end(unclear);
  sheets->column_names = g_strv_builder_end(names);
  sheets->is_chosen = is_chosen;
  return sheets;
}

/* Fails unless the workbook has one of the chosen sheets. */
static gboolean check_has_chosen(RsTable *table, GStrv chosen, RsProgress *progress,
                                 GError **error) {
  for (const char *const *sheet = rs_table_get_sheets(table); *sheet; sheet++)
    if (is_wanted(*sheet, chosen))
      return TRUE;
  /* This fails, and names the sheets that there are. */
  g_autoptr(RsTable) none = rs_table_open_sheet(table, *chosen, progress, error);
  return none != NULL;
}

static gboolean add_file(GPtrArray *sources, RsTable *first, GStrv chosen,
                         const RsReadOptions *options, RsScratch *scratch, RsProgress *progress,
                         GError **error) {
  if (!rs_table_get_visible_sheets(first))
    return add_source(sources, first, options, scratch, progress, error);
  g_autoptr(GPtrArray) found = rs_sources_new();
  if ((chosen && !check_has_chosen(first, chosen, progress, error)) ||
      !open_sheets(found, first, chosen, options, scratch, progress, error))
    return FALSE;
  RsSheetFacts *sheets = sort_out(found, rs_table_get_visible_sheets(first), chosen != NULL);
  for (guint i = 0; i < found->len; i++)
    g_ptr_array_add(sources, rs_source_new(rs_source_get_table(found->pdata[i]), sheets, options));
  rs_sheet_facts_unref(sheets);
  return TRUE;
}

gboolean rs_sources_open(GPtrArray *sources, const char *path, const RsReadOptions *options,
                         RsScratch *scratch, RsProgress *progress, GError **error) {
  const char *list = options ? rs_read_options_get(options, "sheet") : NULL;
  g_auto(GStrv) chosen = list && *list ? g_strsplit(list, RS_SHEET_SEPARATOR, -1) : NULL;
  RsTableOptions wanted = options ? rs_read_options_for_table(options) : (RsTableOptions){0};
  wanted.sheet = chosen && !chosen[1] ? *chosen : NULL;
  g_autoptr(GPtrArray) tables = rs_bundle_open(path, &wanted, scratch, progress, error);
  for (guint i = 0; tables && i < tables->len; i++)
    if (!add_file(sources, tables->pdata[i], chosen, options, scratch, progress, error))
      return FALSE;
  return tables != NULL;
}

RsSource *rs_source_open(const char *path, const RsReadOptions *options, RsScratch *scratch,
                         RsProgress *progress, GError **error) {
  g_autoptr(GPtrArray) sources = rs_sources_new();
  return rs_sources_open(sources, path, options, scratch, progress, error)
             ? rs_source_ref(sources->pdata[0])
             : NULL;
}

guint rs_sources_get_file_number(GPtrArray *sources, guint index) {
  RsSource *const *all = (RsSource *const *)sources->pdata;
  guint number = 0;
  for (guint i = 1; i <= index; i++)
    number += !rs_table_came_with(all[i]->facts.table, all[i - 1]->facts.table);
  return number;
}
