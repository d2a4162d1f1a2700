#include "reading/grid/grid.h"

#include "base/error.h"
#include "reading/facts.h"
#include "reading/grid/entries.h"
#include "table/derived.h"
#include "table/header.h"
#include "table/values/days.h"
#include "table/writing/xlsx/cell-xml.h"

#include <glib/gi18n-lib.h>

#define N_QUOTED_ROOMS 3

typedef enum {
  BUILDING,
  ROOM,
  DATE,
  LAST_DATE,
  WEEKDAYS,
  START,
  END,
  PERIOD,
  ENTRY,
  CELLS,
  N_COLUMNS,
} Column;

/* The vocabulary knows these in every language of the user's. */
static const char *const names[] = {"Building",   "Room",     "Date",   "End date", "Days",
                                    "Start time", "End time", "Period", "Subject",  "Cells"};

/* A bit for each column that the entries need. */
static guint choose_columns(const GArray *entries) {
  guint says = 0, columns = 1U << ROOM | 1U << ENTRY | 1U << CELLS;
  for (guint i = 0; i < entries->len; i++) {
    const RsGridEntry *entry = &g_array_index(entries, RsGridEntry, i);
    says |= entry->when.says;
    columns |= entry->building ? 1U << BUILDING : 0;
  }
  gboolean is_weekly = says & RS_LABEL_WEEKDAYS && !(says & RS_LABEL_DAY);
  if (says & RS_LABEL_DAY || !(says & RS_LABEL_SLOTS))
    columns |= 1U << DATE | (says & (RS_LABEL_TIME | RS_LABEL_PERIOD) ? 0 : 1U << LAST_DATE);
  if (says & RS_LABEL_TIME || (is_weekly && !(says & RS_LABEL_PERIOD)))
    columns |= 1U << START | 1U << END;
  else if (says & RS_LABEL_PERIOD)
    columns |= 1U << PERIOD;
  return columns | (is_weekly ? 1U << WEEKDAYS : 0);
}

static void put_weekdays(GString *text, guint weekdays, guint shift) {
  for (gsize day = 0; day < 7; day++)
    if (weekdays >> day & 1)
      g_string_append_len(g_string_append(text, text->len ? " " : ""),
                          &"MonTueWedThuFriSatSun"[(day + shift) % 7 * 3], 3);
}

/* With no year, its weekday may tell which. */
static void put_date(GString *text, const RsLabel *when, RsDate date, gboolean is_first) {
  guint shift = when->says & RS_LABEL_TIME ? (guint)(when->start / RS_DAY) : 0;
  if (!(when->says & RS_LABEL_DAY))
    return;
  if (shift && rs_date_is_valid(date))
    date = rs_date_from_day(rs_date_to_day(date) + (gint32)shift);
  if (when->says & RS_LABEL_YEAR) {
    g_string_append_printf(text, "%04u-%02u-%02u", date.year, date.month, date.day);
    return;
  }
  put_weekdays(text, is_first ? when->weekdays : 0, shift);
  g_string_append_printf(text, "%s%u %.3s", text->len ? " " : "", date.day,
                         &"JanFebMarAprMayJunJulAugSepOctNovDec"[(gsize)(date.month - 1) * 3]);
}

static void put_time(GString *text, const RsLabel *when, gboolean is_end) {
  gint32 second = is_end ? when->end : when->start;
  if (when->says & RS_LABEL_TIME)
    g_string_append_printf(text, "%02d:%02d", (int)(second / RS_HOUR % 24),
                           (int)(second / RS_MINUTE % 60));
  else
    g_string_append(text, is_end ? "24:00" : "00:00");
}

static void put_address(GString *text, const RsGridCells *cells, guint row, guint column) {
  char letters[8];
  g_string_append_len(text, letters, rs_xlsx_put_column(letters, column) - letters);
  g_string_append_printf(text, "%" G_GUINT64_FORMAT, rs_grid_cells_get_number(cells, row));
}

static void put_when(GString *text, const RsGridEntry *entry, Column column) {
  const RsLabel *when = &entry->when;
  if (entry->unread)
    g_string_append(text, entry->unread);
  else if (column == DATE || column == LAST_DATE)
    put_date(text, when, column == DATE ? when->date : entry->last_date, column == DATE);
  else if (column == WEEKDAYS)
    put_weekdays(text, when->weekdays, when->says & RS_LABEL_TIME && when->start >= RS_DAY);
  else if (column != PERIOD)
    put_time(text, when, column == END);
  else if (when->says & RS_LABEL_PERIOD)
    g_string_append_printf(text, when->last > when->first ? "%u-%u" : "%u", when->first,
                           when->last);
}

static void put_cell(GString *text, const RsGridCells *cells, const RsGridEntry *entry,
                     Column column) {
  const char *own = column == BUILDING ? entry->building
                    : column == ROOM   ? entry->room
                                       : entry->text;
  if (column > ROOM && column < ENTRY) {
    put_when(text, entry, column);
  } else if (column != CELLS) {
    g_string_append(text, own ? own : "");
  } else {
    put_address(text, cells, entry->row, entry->column);
    if (entry->last_row > entry->row || entry->last_column > entry->column)
      put_address(g_string_append_c(text, ':'), cells, entry->last_row, entry->last_column);
  }
}

static char *quote_rooms(const GArray *entries) {
  const char *rooms[N_QUOTED_ROOMS + 1] = {NULL};
  for (guint i = 0, count = 0; i < entries->len && count < N_QUOTED_ROOMS; i++) {
    const char *room = g_array_index(entries, RsGridEntry, i).room;
    if (room && !g_strv_contains(rooms, room))
      rooms[count++] = room;
  }
  return rs_quote_names(rooms);
}

static RsTable *write_list(RsDerivation *list, const RsGridCells *cells, guint top,
                           const GArray *entries, RsProgress *progress, GError **error) {
  g_autoptr(RsDerivation) derivation = list;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) text = g_string_new(NULL);
  guint columns = choose_columns(entries);
  for (guint i = 0; i <= entries->len; i++) {
    const RsGridEntry *entry = i ? &g_array_index(entries, RsGridEntry, i - 1) : NULL;
    RsSpan row[N_COLUMNS];
    g_ptr_array_set_size(texts, 0);
    for (Column column = 0; column < N_COLUMNS; column++) {
      if (!(columns & 1U << column))
        continue;
      g_string_assign(text, entry                                         ? ""
                            : column == DATE && columns & 1U << LAST_DATE ? "Start date"
                                                                          : names[column]);
      if (entry)
        put_cell(text, cells, entry, column);
      g_ptr_array_add(texts, g_strdup(text->str));
      row[texts->len - 1] = rs_span_of(texts->pdata[texts->len - 1]);
    }
    if (!rs_derivation_add_row(derivation,
                               rs_grid_cells_get_number(cells, entry ? entry->row : top), row,
                               texts->len, error) ||
        (i % 4096 == 0 && !rs_progress_check(progress, error)))
      return NULL;
  }
  return rs_derivation_finish(g_steal_pointer(&derivation), progress, error);
}

RsTable *rs_grid_unfold(RsTable *table, gboolean is_list, const RsReadOptions *options,
                        RsScratch *scratch, RsProgress *progress, GError **error) {
  const char *told = rs_read_options_get(options, "grid");
  const char *order = rs_read_options_get(options, "date-order");
  const RsGridClues clues = {is_list, g_strcmp0(told, "rooms") == 0, rs_table_get_sheet(table),
                             !order                      ? RS_DATE_ORDER_UNKNOWN
                             : g_str_equal(order, "dmy") ? RS_DATE_ORDER_DMY
                                                         : RS_DATE_ORDER_MDY};
  RsGridShape shape;
  g_autoptr(RsGridCells) head = rs_grid_cells_new_from_head(table, RS_GRID_HEAD_ROWS);
  if ((told && !clues.is_told) || !rs_grid_find_shape(head, &clues, &shape))
    return rs_table_ref(table);
  g_autoptr(RsGridCells) cells = rs_grid_cells_read(table, progress, error);
  if (!cells)
    return NULL;
  g_autoptr(GArray) entries = rs_grid_find_shape(cells, &clues, &shape)
                                  ? rs_grid_list_entries(cells, &shape, &clues)
                                  : NULL;
  if (!entries)
    return rs_table_ref(table);
  if (entries->len > RS_MAX_GRID_ENTRIES) {
    rs_fail(error, RS_ERROR_LIMIT,
            _("“%s” is a grid with more than 500,000 entries, which is the limit. Split it into "
              "sheets or files."),
            rs_table_get_name(table));
    return NULL;
  }
  g_autofree char *doubt = shape.is_sure || !entries->len ? NULL : quote_rooms(entries);
  return write_list(rs_derivation_new(table, doubt, scratch), cells, shape.top, entries, progress,
                    error);
}

void rs_grid_fit_options(const RsTable *list, RsReadOptions *options) {
  guint n_rows;
  const char *const *header = (const char *const *)rs_table_get_head(list, &n_rows)->cells;
  for (const RsReadOption *option = rs_read_options_list_known(); option->name; option++) {
    const char *value = rs_read_options_get(options, option->name);
    gboolean is_room = g_str_equal(option->name, "room");
    if (value && option->value_name && g_str_has_prefix(option->value_name, "COLUMN") &&
        !(is_room && g_strv_contains(header, value)))
      rs_read_options_set(options, option->name, NULL, NULL);
  }
  rs_read_options_set(options, "no-header", NULL, NULL);
  rs_read_options_set(options, "header", NULL, NULL);
  rs_read_options_set(options, "end-date", NULL, NULL);
}
