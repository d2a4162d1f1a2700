#include "booking/editing/rewriter.h"

#include "booking/editing/restyle.h"
#include "booking/row-parser.h"
#include "reading/facts.h"
#include "reading/mapping.h"
#include "table/cells.h"
#include "table/csv-cell.h"
#include "table/quotes.h"
#include "table/values/days.h"
#include "table/values/natural.h"

/* A first try may be off by a change of the clocks, or by a last day that does not count. */
#define MAX_TRIES 3

struct RsRewriter {
  RsSource *source;
  const RsTable *table;
  RsRowParser *parser;
  RsCellDecoder *decoder;
  GString *text, *cell, *quoted;
  GPtrArray *examples[RS_N_ROLES]; /* are listed when they are first needed */

  const RsSpan *cells; /* of the row as it was */
  guint n_cells;
  gboolean unwritable;
};

RsRewriter *rs_rewriter_new(RsSource *source, const RsRules *rules) {
  RsRewriter *rewriter = g_new0(RsRewriter, 1);
  rewriter->source = source;
  rewriter->table = rs_source_get_table(source);
  rewriter->parser = rs_row_parser_new(source, rules);
  rewriter->decoder = rs_cell_decoder_new();
  rewriter->text = g_string_new(NULL);
  rewriter->cell = g_string_new(NULL);
  rewriter->quoted = g_string_new(NULL);
  return rewriter;
}

void rs_rewriter_free(RsRewriter *rewriter) {
  rs_row_parser_free(rewriter->parser);
  rs_cell_decoder_free(rewriter->decoder);
  g_string_free(rewriter->text, TRUE);
  g_string_free(rewriter->cell, TRUE);
  g_string_free(rewriter->quoted, TRUE);
  for (RsRole role = 0; role < RS_N_ROLES; role++)
    g_clear_pointer(&rewriter->examples[role], g_ptr_array_unref);
  g_free(rewriter);
}

static int get_column(const RsRewriter *rewriter, RsRole role) {
  return rs_source_get_column(rewriter->source, role);
}

/* Trimmed. */
static char *dup_column(const RsRewriter *rewriter, int column) {
  return column >= 0 && (guint)column < rewriter->n_cells
             ? rs_span_dup(rs_natural_trim(rewriter->cells[column]))
             : g_strdup("");
}

static char *dup_cell(const RsRewriter *rewriter, RsRole role) {
  return dup_column(rewriter, get_column(rewriter, role));
}

static gboolean find_cell(const RsRewriter *rewriter, int column, RsCellExtent *cell) {
  RsSpan row = rs_string_pad(rewriter->text);
  const char *at = row.data, *end = row.data + row.length;
  for (int i = 0; column >= 0; i++, at = cell->end + 1) {
    *cell = rs_cell_measure(at, end, rs_table_get_separator(rewriter->table));
    if (i == column)
      return TRUE;
    if (cell->end == end || rs_is_line_end(*cell->end))
      break;
  }
  return FALSE;
}

/* The cell keeps its quotes, and the spaces around its text. */
static gboolean set_column(RsRewriter *rewriter, int column, RsSpan utf8) {
  g_autofree char *old = dup_column(rewriter, column);
  GString *quoted = g_string_truncate(rewriter->quoted, 0),
          *value = g_string_truncate(rewriter->cell, 0);
  RsCellExtent cell;
  if (rs_span_equal(rs_span_of(old), utf8))
    return TRUE;
  if (!find_cell(rewriter, column, &cell))
    return FALSE;
  gboolean has_quotes = cell.form == RS_CELL_QUOTED;
  if (has_quotes)
    rs_csv_append_quoted(quoted, utf8);
  else
    rs_csv_append_cell(quoted, utf8, rs_table_get_separator(rewriter->table), RS_CSV_AS_IT_IS);
  RsSpan content = {quoted->str + has_quotes, quoted->len - 2 * (gsize)has_quotes};
  if (!rs_table_from_utf8(rewriter->table, content, value))
    return FALSE;
  gboolean adds_quotes = !has_quotes && content.length > utf8.length;
  const char *start = cell.content.data, *end = start + cell.content.length;
  while (!adds_quotes && start < end && *start == ' ')
    start++;
  while (!adds_quotes && start < end && end[-1] == ' ')
    end--;
  gssize at = start - rewriter->text->str;
  g_string_insert_len(g_string_erase(rewriter->text, at, end - start), at, value->str,
                      (gssize)value->len);
  return TRUE;
}

static void set_cell(RsRewriter *rewriter, RsRole role, RsSpan utf8) {
  rewriter->unwritable |= !set_column(rewriter, get_column(rewriter, role), utf8);
}

/* Both times of a range are examples. */
static GPtrArray *list_examples(const RsRewriter *rewriter, int column, gboolean is_time) {
  GPtrArray *examples = g_ptr_array_new_with_free_func(g_free);
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(rewriter->table, &n_rows);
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

static char *restyle(RsRewriter *rewriter, RsRole role, const char *cell, gint64 local,
                     gboolean with_time) {
  gboolean is_time = role == RS_ROLE_START_TIME || role == RS_ROLE_END_TIME;
  /* The other end of the booking is written in the same way. */
  RsRole twin = role <= RS_ROLE_START_TIME ? role + 2 : role - 2;
  GPtrArray **examples = &rewriter->examples[role];
  if (!*examples) {
    *examples = list_examples(rewriter, get_column(rewriter, role), is_time);
    g_ptr_array_extend_and_steal(*examples,
                                 list_examples(rewriter, get_column(rewriter, twin), is_time));
  }
  RsCellStyle style = {rs_mapping_get_date_order(rewriter->source), is_time, *examples};
  return rs_restyle_moment(cell, &style, local, with_time);
}

static void set_moment(RsRewriter *rewriter, RsRole role, gint64 local, gboolean with_time) {
  g_autofree char *old = dup_cell(rewriter, role);
  g_autofree char *new = restyle(rewriter, role, old, local, with_time);
  set_cell(rewriter, role, rs_span_of(new));
}

/* One cell such as "9:00 - 10:30". */
static void set_range(RsRewriter *rewriter, RsPeriod local) {
  g_autofree char *cell = dup_cell(rewriter, RS_ROLE_START_TIME);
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
      restyle(rewriter, RS_ROLE_START_TIME, shares ? old_end : old_start, local.from, TRUE);
  g_autofree char *end = restyle(rewriter, RS_ROLE_END_TIME, old_end, local.to, TRUE);
  const char *dash = first.data + first.length;
  g_autofree char *range = g_strdup_printf("%s%.*s%s", start, (int)(last.data - dash), dash, end);
  set_cell(rewriter, RS_ROLE_START_TIME, rs_span_of(range));
}

static void shift_day(RsRewriter *rewriter, RsRole role, gint64 seconds) {
  g_autofree char *cell = dup_cell(rewriter, role);
  RsMoment date;
  if (rs_moment_parse_date(rs_span_of(cell), rs_mapping_get_date_order(rewriter->source), &date) ==
      RS_MOMENT_OK)
    set_moment(rewriter, role, date.day * RS_DAY + rs_floor_to(seconds + RS_DAY / 2, RS_DAY),
               FALSE);
}

static void set_side(RsRewriter *rewriter, RsRole date_role, gint64 local) {
  g_autofree char *time = dup_cell(rewriter, date_role + 1);
  if (date_role == RS_ROLE_START ||
      get_column(rewriter, RS_ROLE_END) != get_column(rewriter, RS_ROLE_START))
    set_moment(rewriter, date_role, local, !*time);
  if (get_column(rewriter, RS_ROLE_START_TIME) != get_column(rewriter, RS_ROLE_END_TIME))
    set_moment(rewriter, date_role + 1, local, TRUE);
}

static void set_times(RsRewriter *rewriter, const RsBooking *booking, RsPeriod time,
                      gint64 length) {
  RsPeriod local = {time.from + booking->start_offset, time.to + booking->end_offset};
  if (booking->flags & RS_BOOKING_WHOLE_DAYS) {
    shift_day(rewriter, RS_ROLE_END, time.to - booking->end);
    shift_day(rewriter, RS_ROLE_START, time.from - booking->start);
  } else {
    if (time.from != booking->start)
      set_side(rewriter, RS_ROLE_START, local.from);
    if (time.to != booking->end || time.from != booking->start)
      set_side(rewriter, RS_ROLE_END, local.to);
    if (get_column(rewriter, RS_ROLE_START_TIME) == get_column(rewriter, RS_ROLE_END_TIME))
      set_range(rewriter, local);
  }
  g_autofree char *old = dup_cell(rewriter, RS_ROLE_DURATION);
  if (*old && length != booking->end - booking->start) {
    g_autofree char *new = rs_restyle_duration(old, booking->end - booking->start, length);
    set_cell(rewriter, RS_ROLE_DURATION, rs_span_of(new));
  }
}

gboolean rs_rewriter_read(RsRewriter *rewriter, const RsRow *row, RsBooking *booking) {
  RsParsedRow parsed;
  /* Under its own number it might be ignored, as the twin of another row. */
  const RsRow unnumbered = {row->file, 0, row->text};
  if (row->text.length > RS_MAX_ROW_BYTES ||
      !rs_row_parser_parse(rewriter->parser, &unnumbered, &parsed, NULL) || parsed.n_bookings != 1)
    return FALSE;
  *booking = *parsed.bookings;
  booking->row = *row;
  return TRUE;
}

static void set_room(RsRewriter *rewriter, RsRoomName name) {
  RsRole roles[RS_N_PLACE_ROLES];
  guint last = rs_source_list_place_roles(rewriter->source, roles) - 1;
  g_autofree char *building = rs_span_dup(name.building);
  const RsRoomReading *rooms = &rs_source_get_reading(rewriter->source)->rooms;
  g_autofree char *site = g_strconcat(rooms->own_site, RS_PLACE_SEPARATOR, NULL);
  const char *part = building + (site && g_str_has_prefix(building, site) ? strlen(site) : 0);
  for (guint i = 0; i < last; i++) {
    /* The row's own cell may have the separator in it. */
    g_autofree char *own = dup_cell(rewriter, roles[i]);
    g_autofree char *kept = g_strconcat(own, RS_PLACE_SEPARATOR, NULL);
    const char *from = part + (g_str_has_prefix(part, kept) ? strlen(own) : 0);
    const char *end = i + 1 < last ? strstr(from, RS_PLACE_SEPARATOR) : NULL;
    set_cell(rewriter, roles[i], end ? (RsSpan){part, (gsize)(end - part)} : rs_span_of(part));
    part = end ? end + strlen(RS_PLACE_SEPARATOR) : "";
  }
  /* Where a second column names the room, the first may have the link to a call. */
  g_autofree char *more = dup_column(rewriter, rooms->more), *own = dup_cell(rewriter, roles[last]);
  if (*more)
    rewriter->unwritable |= !set_column(rewriter, rooms->more, name.room);
  if (!*more || (*own && !rs_vocabulary_is_placeholder(rs_span_of(own))))
    set_cell(rewriter, roles[last], name.room);
}

/* An empty cell stays so, and one that cannot say what is true says nothing. */
static void set_details(RsRewriter *rewriter, const RsSpan *details) {
  for (guint i = 0; details && i < RS_N_ROOM_DETAILS; i++) {
    int column = rs_source_get_room_detail(rewriter->source, i);
    g_autofree char *old = dup_column(rewriter, column);
    if (*old && !set_column(rewriter, column, details[i]))
      set_column(rewriter, column, rs_span_of(""));
  }
}

RsRewriteOutcome rs_rewriter_rewrite(RsRewriter *rewriter, const RsBooking *booking,
                                     RsRoomName room, const RsSpan *details, RsPeriod time,
                                     RsSpan *text) {
  g_autofree char *key = rs_room_name_get_key(room);
  gboolean moves = !rs_span_equal(rs_span_of(key), booking->room_key);
  gboolean retimes = time.from != booking->start || time.to != booking->end;
  RsRow row = booking->row;
  rewriter->cells =
      rs_cell_decoder_decode(rewriter->decoder, rewriter->table, row.text, &rewriter->n_cells);
  RsPeriod aim = time;
  for (guint tries = 0; tries < MAX_TRIES; tries++) {
    rs_string_append_span(g_string_truncate(rewriter->text, 0), booking->row.text);
    rewriter->unwritable = FALSE;
    if (moves) {
      set_room(rewriter, room);
      set_details(rewriter, details);
    }
    if (rewriter->unwritable)
      return RS_REWRITE_NO_ROOM;
    if (retimes)
      set_times(rewriter, booking, aim, time.to - time.from);
    RsBooking read;
    *text = row.text = rs_string_pad(rewriter->text);
    if (rewriter->unwritable || !rs_rewriter_read(rewriter, &row, &read) ||
        !rs_span_equal(rs_span_of(key), read.room_key))
      break;
    if (read.start == time.from && read.end == time.to)
      return RS_REWRITTEN;
    aim = (RsPeriod){aim.from + time.from - read.start, aim.to + time.to - read.end};
  }
  return retimes ? RS_REWRITE_NO_TIME : RS_REWRITE_NO_ROOM;
}
