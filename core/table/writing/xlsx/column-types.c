#include "table/writing/xlsx/column-types.h"

#include "table/values/natural.h"

#define NUMBER_PROOFS (RS_NUMBER_PROVES_POINT | RS_NUMBER_PROVES_COMMA)
#define DATE_PROOFS (RS_MOMENT_PROVES_DMY | RS_MOMENT_PROVES_MDY)

typedef enum { TEXT, NUMBERS, MOMENTS } Type;

typedef struct {
  guint64 n_cells, n_numbers, n_moments;
  gboolean has_codes, holds_names;
  Type type;
} Column;

/* How one file writes one column. */
typedef struct {
  guint8 number_flags, moment_flags;
  guint8 mark, order; /* RsDecimalMark and RsDateOrder, once they are settled */
} Style;

typedef struct {
  RsDecimalMark mark;
  RsDateOrder order;
  Style *styles;
  gboolean has_meridiem, lacks_meridiem;
} File;

struct RsColumnTypes {
  const RsJoin *join;
  guint n_columns;
  Column *columns;
  GArray *files;
};

static void clear_file(gpointer file) {
  g_free(((File *)file)->styles);
}

RsColumnTypes *rs_column_types_new(const RsJoin *join) {
  RsColumnTypes *types = g_new(RsColumnTypes, 1);
  types->join = join;
  rs_join_get_names(join, &types->n_columns);
  types->columns = g_new0(Column, types->n_columns);
  types->files = g_array_new(FALSE, FALSE, sizeof(File));
  g_array_set_clear_func(types->files, clear_file);
  return types;
}

void rs_column_types_free(RsColumnTypes *types) {
  g_array_unref(types->files);
  g_free(types->columns);
  g_free(types);
}

void rs_column_types_add_file(RsColumnTypes *types, RsDecimalMark mark, RsDateOrder order) {
  File file = {mark, order, g_new0(Style, types->n_columns)};
  g_array_append_val(types->files, file);
}

void rs_column_types_keep_text(RsColumnTypes *types, int column) {
  if (column >= 0)
    types->columns[column].holds_names = TRUE;
}

static gboolean has_digit(RsSpan cell) {
  for (gsize i = 0; i < cell.length; i++)
    if (g_ascii_isdigit(cell.data[i]))
      return TRUE;
  return FALSE;
}

static void survey_cell(File *file, Column *column, Style *style, RsSpan cell) {
  RsValue value;
  guint flags = 0;
  if (!has_digit(cell))
    return;
  if (!column->has_codes && rs_value_read_number(cell, file->mark, &value, &flags)) {
    column->n_numbers++;
    style->number_flags |= flags;
    return;
  }
  column->has_codes = TRUE;
  if (!rs_value_read_moment(cell, file->order, &value, &flags))
    return;
  column->n_moments++;
  style->moment_flags |= flags;
  if (flags & RS_MOMENT_HAS_TIME && !(flags & RS_MOMENT_HAS_DATE))
    *(flags & RS_MOMENT_HAS_MERIDIEM ? &file->has_meridiem : &file->lacks_meridiem) = TRUE;
}

void rs_column_types_survey(RsColumnTypes *types, guint file, const RsSpan *cells) {
  File *own = &g_array_index(types->files, File, file);
  for (guint i = 0; i < types->n_columns; i++) {
    RsSpan cell = rs_natural_trim(cells[i]);
    if (!cell.length || types->columns[i].holds_names)
      continue;
    types->columns[i].n_cells++;
    survey_cell(own, &types->columns[i], &own->styles[i], cell);
  }
}

/* A column's own cells come before the file's others. Programs that write decimal commas put
 * something else between cells. */
static RsDecimalMark choose_mark(const RsTable *table, guint own, guint others) {
  guint proofs = (own & NUMBER_PROOFS ? own : others) & NUMBER_PROOFS;
  if (proofs == RS_NUMBER_PROVES_POINT || (!proofs && rs_table_get_separator(table) == ','))
    return RS_DECIMAL_POINT;
  return proofs == RS_NUMBER_PROVES_COMMA ? RS_DECIMAL_COMMA : RS_DECIMAL_UNKNOWN;
}

static RsDateOrder choose_order(guint own, guint others) {
  guint proofs = (own & DATE_PROOFS ? own : others) & DATE_PROOFS;
  if (proofs == RS_MOMENT_PROVES_DMY)
    return RS_DATE_ORDER_DMY;
  return proofs == RS_MOMENT_PROVES_MDY ? RS_DATE_ORDER_MDY : RS_DATE_ORDER_UNKNOWN;
}

/* In a file that has 2:00 PM beside 3:00, the second may lean on the first. */
static gboolean is_in_doubt(const File *file, Type type, const Style *style) {
  if (type == NUMBERS)
    return style->number_flags & RS_NUMBER_OPEN && !style->mark;
  return (style->moment_flags & RS_MOMENT_EITHER_ORDER && !style->order) ||
         (style->moment_flags & RS_MOMENT_HAS_TIME && file->has_meridiem && file->lacks_meridiem);
}

static void settle_file(RsColumnTypes *types, guint index) {
  const File *file = &g_array_index(types->files, File, index);
  guint number_flags = 0, moment_flags = 0;
  for (guint i = 0; i < types->n_columns; i++) {
    number_flags |= types->columns[i].type == NUMBERS ? file->styles[i].number_flags : 0;
    moment_flags |= types->columns[i].type == MOMENTS ? file->styles[i].moment_flags : 0;
  }
  const RsTable *table = rs_join_get_table(types->join, index);
  for (guint i = 0; i < types->n_columns; i++) {
    Style *style = &file->styles[i];
    style->mark = file->mark ? file->mark : choose_mark(table, style->number_flags, number_flags);
    style->order = file->order ? file->order : choose_order(style->moment_flags, moment_flags);
    if (is_in_doubt(file, types->columns[i].type, style))
      types->columns[i].type = TEXT;
  }
}

void rs_column_types_settle(RsColumnTypes *types) {
  for (Column *column = types->columns; column < types->columns + types->n_columns; column++) {
    if (!column->has_codes && column->n_numbers > column->n_cells / 2)
      column->type = NUMBERS;
    else if (column->n_moments > column->n_cells / 2)
      column->type = MOMENTS;
  }
  for (guint file = 0; file < types->files->len; file++)
    settle_file(types, file);
}

gboolean rs_column_types_read(const RsColumnTypes *types, guint file, guint column, RsSpan cell,
                              RsValue *value) {
  if (column >= types->n_columns || types->columns[column].type == TEXT)
    return FALSE;
  const Style *style = &g_array_index(types->files, File, file).styles[column];
  guint flags = 0;
  cell = rs_natural_trim(cell);
  return types->columns[column].type == NUMBERS
             ? rs_value_read_number(cell, style->mark, value, &flags)
             : rs_value_read_moment(cell, style->order, value, &flags);
}
