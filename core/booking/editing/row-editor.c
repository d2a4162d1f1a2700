#include "booking/editing/row-editor.h"

#include "base/error.h"
#include "booking/editing/restyle.h"
#include "booking/row-parser.h"
#include "reading/columns.h"
#include "reading/mapping.h"
#include "table/cells.h"
#include "table/quotes.h"
#include "table/values/days.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

/* A first try may be off by a change of the clocks, or by a last day that does not count. */
#define MAX_TRIES 3

struct RsRowEditor {
  GPtrArray *sources;
  const RsRules *rules;
  RsSource *source;
  const RsTable *table;
  RsRowParser *parser;
  RsCellDecoder *decoder;
  GString *text, *cell;

  const RsSpan *cells; /* of the row as it was */
  guint n_cells;
  gboolean unwritable;
};

RsRowEditor *rs_row_editor_new(GPtrArray *sources, const RsRules *rules) {
  RsRowEditor *editor = g_new0(RsRowEditor, 1);
  editor->sources = sources;
  editor->rules = rules;
  editor->decoder = rs_cell_decoder_new();
  editor->text = g_string_new(NULL);
  editor->cell = g_string_new(NULL);
  return editor;
}

void rs_row_editor_free(RsRowEditor *editor) {
  rs_row_parser_free(editor->parser);
  rs_cell_decoder_free(editor->decoder);
  g_string_free(editor->text, TRUE);
  g_string_free(editor->cell, TRUE);
  g_free(editor);
}

static void turn_to(RsRowEditor *editor, guint file) {
  if (editor->source == editor->sources->pdata[file])
    return;
  rs_row_parser_free(editor->parser);
  editor->source = editor->sources->pdata[file];
  editor->table = rs_source_get_table(editor->source);
  editor->parser = rs_row_parser_new(editor->source, editor->rules);
}

static int get_column(const RsRowEditor *editor, RsRole role) {
  return rs_source_get_column(editor->source, role);
}

/* Trimmed. */
static char *dup_column(const RsRowEditor *editor, int column) {
  return column >= 0 && (guint)column < editor->n_cells
             ? rs_span_dup(rs_natural_trim(editor->cells[column]))
             : g_strdup("");
}

static char *dup_cell(const RsRowEditor *editor, RsRole role) {
  return dup_column(editor, get_column(editor, role));
}

static gboolean find_cell(const RsRowEditor *editor, int column, RsCellExtent *cell) {
  RsSpan row = rs_string_pad(editor->text);
  const char *at = row.data, *end = row.data + row.length;
  for (int i = 0; column >= 0; i++, at = cell->end + 1) {
    *cell = rs_cell_measure(at, end, rs_table_get_separator(editor->table));
    if (i == column)
      return TRUE;
    if (cell->end == end || rs_is_line_end(*cell->end))
      break;
  }
  return FALSE;
}

/* The cell keeps its quotes, and the spaces around its text. */
static gboolean set_column(RsRowEditor *editor, int column, RsSpan utf8) {
  g_autofree char *old = dup_column(editor, column);
  GString *value = g_string_truncate(editor->cell, 0);
  RsCellExtent cell;
  if (rs_span_equal(rs_span_of(old), utf8))
    return TRUE;
  if (!find_cell(editor, column, &cell) || !rs_table_from_utf8(editor->table, utf8, value))
    return FALSE;
  const char special[] = {rs_table_get_separator(editor->table), '"', '\r', '\n', '\0'};
  gboolean adds_quotes = cell.form != RS_CELL_QUOTED && strpbrk(value->str, special);
  if (adds_quotes || cell.form == RS_CELL_QUOTED)
    g_string_replace(value, "\"", "\"\"", 0);
  const char *start = cell.content.data, *end = start + cell.content.length;
  if (adds_quotes)
    g_string_append_c(g_string_prepend_c(value, '"'), '"');
  while (!adds_quotes && start < end && *start == ' ')
    start++;
  while (!adds_quotes && start < end && end[-1] == ' ')
    end--;
  gssize at = start - editor->text->str;
  g_string_insert_len(g_string_erase(editor->text, at, end - start), at, value->str,
                      (gssize)value->len);
  return TRUE;
}

static void set_cell(RsRowEditor *editor, RsRole role, RsSpan utf8) {
  editor->unwritable |= !set_column(editor, get_column(editor, role), utf8);
}

/* Both times of a range are examples. */
static GPtrArray *list_examples(const RsRowEditor *editor, int column, gboolean is_time) {
  GPtrArray *examples = g_ptr_array_new_with_free_func(g_free);
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(editor->table, &n_rows);
  for (guint i = 0; i < n_rows; i++) {
    RsSpan cell = rs_span_of(rs_head_row_get_cell(&rows[i], column));
    RsSpan first, last;
    gboolean is_range = is_time && rs_split_time_range(cell, &first, &last);
    g_ptr_array_add(examples, rs_span_dup(is_range ? first : cell));
    if (is_range)
      g_ptr_array_add(examples, rs_span_dup(last));
  }
  return examples;
}

static char *restyle(const RsRowEditor *editor, RsRole role, const char *cell, gint64 local,
                     gboolean with_time) {
  gboolean is_time = role == RS_ROLE_START_TIME || role == RS_ROLE_END_TIME;
  /* The other end of the booking is written in the same way. */
  RsRole twin = role <= RS_ROLE_START_TIME ? role + 2 : role - 2;
  g_autoptr(GPtrArray) examples = list_examples(editor, get_column(editor, role), is_time);
  g_ptr_array_extend_and_steal(examples, list_examples(editor, get_column(editor, twin), is_time));
  RsCellStyle style = {rs_mapping_get_date_order(editor->source), is_time, examples};
  return rs_restyle_moment(cell, &style, local, with_time);
}

static void set_moment(RsRowEditor *editor, RsRole role, gint64 local, gboolean with_time) {
  g_autofree char *old = dup_cell(editor, role);
  g_autofree char *new = restyle(editor, role, old, local, with_time);
  set_cell(editor, role, rs_span_of(new));
}

/* One cell such as "9:00 - 10:30". */
static void set_range(RsRowEditor *editor, RsPeriod local) {
  g_autofree char *cell = dup_cell(editor, RS_ROLE_START_TIME);
  RsSpan first, last;
  if (!rs_split_time_range(rs_span_of(cell), &first, &last))
    return;
  first = rs_natural_trim(first);
  last = rs_natural_trim(last);
  g_autofree char *old_start = rs_span_dup(first);
  g_autofree char *old_end = rs_span_dup(last);
  /* In "2-3 pm" only the end shows the style. */
  gboolean shares = strpbrk(old_end, "mM") && !strpbrk(old_start, "mM");
  g_autofree char *start =
      restyle(editor, RS_ROLE_START_TIME, shares ? old_end : old_start, local.from, TRUE);
  g_autofree char *end = restyle(editor, RS_ROLE_END_TIME, old_end, local.to, TRUE);
  const char *dash = first.data + first.length;
  g_autofree char *range = g_strdup_printf("%s%.*s%s", start, (int)(last.data - dash), dash, end);
  set_cell(editor, RS_ROLE_START_TIME, rs_span_of(range));
}

static void shift_day(RsRowEditor *editor, RsRole role, gint64 seconds) {
  g_autofree char *cell = dup_cell(editor, role);
  RsMoment date;
  if (rs_moment_parse_date(rs_span_of(cell), rs_mapping_get_date_order(editor->source), &date) ==
      RS_MOMENT_OK)
    set_moment(editor, role, date.day * RS_DAY + rs_floor_to(seconds + RS_DAY / 2, RS_DAY), FALSE);
}

static void set_side(RsRowEditor *editor, RsRole date_role, gint64 local) {
  g_autofree char *time = dup_cell(editor, date_role + 1);
  if (date_role == RS_ROLE_START ||
      get_column(editor, RS_ROLE_END) != get_column(editor, RS_ROLE_START))
    set_moment(editor, date_role, local, !*time);
  if (get_column(editor, RS_ROLE_START_TIME) != get_column(editor, RS_ROLE_END_TIME))
    set_moment(editor, date_role + 1, local, TRUE);
}

static void set_times(RsRowEditor *editor, const RsBooking *booking, RsPeriod time, gint64 length) {
  RsPeriod local = {time.from + booking->start_offset, time.to + booking->end_offset};
  if (booking->flags & RS_BOOKING_WHOLE_DAYS) {
    shift_day(editor, RS_ROLE_END, time.to - booking->end);
    shift_day(editor, RS_ROLE_START, time.from - booking->start);
  } else {
    if (time.from != booking->start)
      set_side(editor, RS_ROLE_START, local.from);
    if (time.to != booking->end || time.from != booking->start)
      set_side(editor, RS_ROLE_END, local.to);
    if (get_column(editor, RS_ROLE_START_TIME) == get_column(editor, RS_ROLE_END_TIME))
      set_range(editor, local);
  }
  g_autofree char *old = dup_cell(editor, RS_ROLE_DURATION);
  if (*old && length != booking->end - booking->start) {
    g_autofree char *new = rs_restyle_duration(old, booking->end - booking->start, length);
    set_cell(editor, RS_ROLE_DURATION, rs_span_of(new));
  }
}

static const RsBooking *read_back(RsRowEditor *editor, RsRow *row) {
  RsParsedRow parsed;
  row->text = rs_string_pad(editor->text);
  return !editor->unwritable && row->text.length <= RS_MAX_ROW_BYTES &&
                 rs_row_parser_parse(editor->parser, row, &parsed, NULL) && parsed.n_bookings == 1
             ? parsed.bookings
             : NULL;
}

static gboolean refuse(const RsRowEditor *editor, const RsRow *row, const RsRoomName *room,
                       GError **error) {
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row->number);
  const char *file = rs_table_get_name(editor->table);
  if (!room)
    return rs_fail(
        error, RS_ERROR_OPTION,
        _("Row %s of “%s” cannot hold that time in the columns that it has. Choose another time."),
        number, file);
  g_autofree char *name = rs_room_name_join(*room);
  return rs_fail(error, RS_ERROR_OPTION,
                 _("Row %s of “%s” has no way to name the room “%s”. Save the file as UTF-8, or "
                   "choose another room."),
                 number, file, name);
}

static void set_room(RsRowEditor *editor, RsRoomName name) {
  RsRole roles[RS_N_PLACE_ROLES];
  guint last = rs_source_list_place_roles(editor->source, roles) - 1;
  g_autofree char *building = rs_span_dup(name.building);
  const char *part = building;
  for (guint i = 0; i < last; i++) {
    /* The row's own cell may have the separator in it. */
    g_autofree char *own = dup_cell(editor, roles[i]);
    g_autofree char *kept = g_strconcat(own, RS_PLACE_SEPARATOR, NULL);
    const char *from = part + (g_str_has_prefix(part, kept) ? strlen(own) : 0);
    const char *end = i + 1 < last ? strstr(from, RS_PLACE_SEPARATOR) : NULL;
    set_cell(editor, roles[i], end ? (RsSpan){part, (gsize)(end - part)} : rs_span_of(part));
    part = end ? end + strlen(RS_PLACE_SEPARATOR) : "";
  }
  set_cell(editor, roles[last], name.room);
}

/* An empty cell stays so, and one that cannot say what is true says nothing. */
static void set_details(RsRowEditor *editor, const RsSpan *details) {
  for (guint i = 0; details && i < RS_N_ROOM_DETAILS; i++) {
    int column = rs_source_get_room_detail(editor->source, i);
    g_autofree char *old = dup_column(editor, column);
    if (*old && !set_column(editor, column, details[i]))
      set_column(editor, column, rs_span_of(""));
  }
}

gboolean rs_row_editor_edit(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                            const RsSpan *details, RsPeriod time, RsSpan *text, GError **error) {
  g_autofree char *key = rs_room_name_get_key(room);
  gboolean retimes = time.from != booking->start || time.to != booking->end;
  RsRow row = booking->row;
  turn_to(editor, row.file);
  editor->cells =
      rs_cell_decoder_decode(editor->decoder, editor->table, row.text, &editor->n_cells);
  RsPeriod aim = time;
  for (guint tries = 0; tries < MAX_TRIES; tries++) {
    rs_string_append_span(g_string_truncate(editor->text, 0), booking->row.text);
    editor->unwritable = FALSE;
    if (!rs_span_equal(rs_span_of(key), booking->room_key)) {
      set_room(editor, room);
      set_details(editor, details);
    }
    if (editor->unwritable)
      return refuse(editor, &row, &room, error);
    if (retimes)
      set_times(editor, booking, aim, time.to - time.from);
    const RsBooking *read = read_back(editor, &row);
    if (!read || !rs_span_equal(rs_span_of(key), read->room_key))
      break;
    if (read->start == time.from && read->end == time.to) {
      *text = row.text;
      return TRUE;
    }
    aim = (RsPeriod){aim.from + time.from - read->start, aim.to + time.to - read->end};
  }
  return refuse(editor, &row, retimes ? NULL : &room, error);
}

gboolean rs_row_editor_check(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                             RsPeriod time, GError **error) {
  RsSpan text;
  return rs_row_editor_edit(editor, booking, room, NULL, time, &text, error);
}
