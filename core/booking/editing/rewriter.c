#include "booking/editing/pattern-cells.h"
#include "booking/editing/restyle.h"
#include "booking/editing/room-details.h"
#include "reading/facts.h"
#include "reading/mapping.h"
#include "table/csv-cell.h"
#include "table/filled.h"
#include "table/quotes.h"
#include "table/values/days.h"
#include "table/values/natural.h"

#include <xxhash.h>

/* A first try may be off by a change of the clocks, or by a last day that does not count. */
#define MAX_TRIES 3
/* A list of rooms is changed in place or written anew, and a series keeps its dates or not. */
#define N_WAYS_OF_PARTS 4

RsRewriter *rs_rewriter_new(RsSource *source, const RsRules *rules) {
  RsRewriter *rewriter = g_new0(RsRewriter, 1);
  rewriter->source = source;
  rewriter->table = rs_source_get_table(source);
  rewriter->rules = rules;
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
  g_clear_pointer(&rewriter->lone_rooms, g_hash_table_unref);
  g_free(rewriter->room_key);
  g_free(rewriter);
}

static int get_column(const RsRewriter *rewriter, RsRole role) {
  return rs_source_get_reading(rewriter->source)->roles.of[role];
}

void rs_rewriter_begin(RsRewriter *rewriter, RsSpan row) {
  rewriter->cells =
      rs_cell_decoder_decode(rewriter->decoder, rewriter->table, row, &rewriter->n_cells);
  rs_string_append_span(g_string_truncate(rewriter->text, 0), row);
  rewriter->unwritable = FALSE;
}

char *rs_rewriter_dup_column(const RsRewriter *rewriter, int column) {
  if (rs_rewriter_is_piece(rewriter, column))
    return rs_rewriter_dup_piece(rewriter, column);
  return column >= 0 && (guint)column < rewriter->n_cells
             ? rs_span_dup(rs_natural_trim(rewriter->cells[column]))
             : g_strdup("");
}

static char *dup_cell(const RsRewriter *rewriter, RsRole role) {
  return rs_rewriter_dup_column(rewriter, get_column(rewriter, role));
}

/* A row that stops short of the column gets the cells that it lacks. */
static RsCellExtent find_cell(const RsRewriter *rewriter, int column) {
  const char separator = rs_table_get_separator(rewriter->table);
  for (gsize at = 0;; at++) {
    RsSpan row = rs_string_pad(rewriter->text);
    RsCellExtent cell = rs_cell_measure(row.data + at, row.data + row.length, separator);
    if (column-- == 0)
      return cell;
    at = (gsize)(cell.end - row.data);
    if (at == row.length || rs_is_line_end(*cell.end))
      g_string_insert_c(rewriter->text, (gssize)at, separator);
  }
}

/* The cell keeps its quotes, and the spaces around its text. */
static gboolean set_column(RsRewriter *rewriter, int column, RsSpan utf8) {
  if (rs_rewriter_is_piece(rewriter, column)) {
    g_autofree char *whole = rs_rewriter_splice_piece(rewriter, &column, utf8);
    return set_column(rewriter, column, rs_span_of(whole));
  }
  g_autofree char *old = rs_rewriter_dup_column(rewriter, column);
  GString *quoted = g_string_truncate(rewriter->quoted, 0),
          *value = g_string_truncate(rewriter->cell, 0);
  if (rs_span_equal(rs_span_of(old), utf8))
    return TRUE;
  if (column == RS_NO_COLUMN || (column == rs_table_get_filled_column(rewriter->table) &&
                                 rs_table_is_filled_by_merges(rewriter->table)))
    return FALSE;
  RsCellExtent cell = find_cell(rewriter, column);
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

gboolean rs_rewriter_try_column(RsRewriter *rewriter, int column, const char *utf8) {
  return set_column(rewriter, column, rs_span_of(utf8));
}

void rs_rewriter_set_column(RsRewriter *rewriter, int column, const char *utf8) {
  rewriter->unwritable |= !set_column(rewriter, column, rs_span_of(utf8));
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

gboolean rs_rewriter_get_day(const RsRewriter *rewriter, int column, gint32 *day) {
  g_autofree char *cell = rs_rewriter_dup_column(rewriter, column);
  RsMoment date;
  if (rs_moment_parse_date(rs_span_of(cell), rs_mapping_get_date_order(rewriter->source), &date) !=
          RS_MOMENT_OK ||
      !(date.flags & RS_MOMENT_HAS_DATE))
    return FALSE;
  *day = date.day;
  return TRUE;
}

char *rs_rewriter_spell_day(RsRewriter *rewriter, const char *like, gint32 day) {
  return restyle(rewriter, RS_ROLE_START, like, day * RS_DAY, FALSE);
}

static void shift_day(RsRewriter *rewriter, RsRole role, gint64 seconds) {
  gint32 day = 0;
  if (rs_rewriter_get_day(rewriter, get_column(rewriter, role), &day))
    set_moment(rewriter, role, day * RS_DAY + rs_floor_to(seconds + RS_DAY / 2, RS_DAY), FALSE);
}

/* The cells of a series hold its own first and last day, which move by `days`. */
static gint64 put_on_own_day(const RsRewriter *rewriter, RsRole role, gint64 local, gint32 days) {
  gint32 own = 0;
  return rs_rewriter_get_day(rewriter, get_column(rewriter, role), &own)
             ? local + (own + days - rs_day_of(local)) * RS_DAY
             : local;
}

static void set_side(RsRewriter *rewriter, RsRole date_role, gint64 local) {
  g_autofree char *time = dup_cell(rewriter, date_role + 1);
  if (date_role == RS_ROLE_START ||
      get_column(rewriter, RS_ROLE_END) != get_column(rewriter, RS_ROLE_START))
    set_moment(rewriter, date_role, local, !*time);
  if (get_column(rewriter, RS_ROLE_START_TIME) != get_column(rewriter, RS_ROLE_END_TIME))
    set_moment(rewriter, date_role + 1, local, TRUE);
}

static void set_times(RsRewriter *rewriter, const RsBooking *booking, RsPeriod time, gint64 length,
                      gboolean keeps_dates) {
  RsPeriod local = {time.from + booking->start_offset, time.to + booking->end_offset};
  const gint32 days = rs_day_of(local.from) - rs_day_of(booking->start + booking->start_offset);
  rs_pattern_shift(rewriter, rs_day_of(local.from) - days, local, keeps_dates);
  if (booking->flags & RS_BOOKING_MEETING)
    local = (RsPeriod){put_on_own_day(rewriter, RS_ROLE_START, local.from, keeps_dates ? 0 : days),
                       put_on_own_day(rewriter, RS_ROLE_END, local.to, keeps_dates ? 0 : days)};
  if (booking->flags & RS_BOOKING_WHOLE_DAYS && keeps_dates)
    return;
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
  if (*old && length != booking->end - booking->start &&
      get_column(rewriter, RS_ROLE_PERIOD) == RS_NO_COLUMN) {
    g_autofree char *new = rs_restyle_duration(old, booking->end - booking->start, length);
    set_cell(rewriter, RS_ROLE_DURATION, rs_span_of(new));
  }
}

RsParsedRow rs_rewriter_read(RsRewriter *rewriter, RsSpan text) {
  RsParsedRow parsed;
  /* Under its own number it might be ignored, as the twin of another row. */
  const RsRow unnumbered = {.text = text};
  return text.length <= RS_MAX_ROW_BYTES &&
                 rs_row_parser_parse(rewriter->parser, &unnumbered, &parsed, NULL) &&
                 parsed.kind == RS_ROW_CHECKED
             ? parsed
             : (RsParsedRow){0};
}

RsRowClock rs_rewriter_get_clock(const RsRewriter *rewriter) {
  return rs_row_parser_get_clock(rewriter->parser);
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
  g_autofree char *more = rs_rewriter_dup_column(rewriter, rooms->more),
                  *own = dup_cell(rewriter, roles[last]);
  if (*more)
    rewriter->unwritable |= !set_column(rewriter, rooms->more, name.room);
  if (!*more || (*own && !rs_vocabulary_is_placeholder(rs_span_of(own))))
    set_cell(rewriter, roles[last], name.room);
}

guint64 rs_booking_fingerprint(RsSpan room_key, RsPeriod time) {
  return XXH3_64bits_withSeed(room_key.data, room_key.length, XXH3_64bits(&time, sizeof time));
}

guint64 rs_bookings_fingerprint(const RsParsedRow *read) {
  guint64 sum = 0;
  for (guint i = 0; i < read->n_bookings; i++) {
    const RsBooking *each = &read->bookings[i];
    sum += rs_booking_fingerprint(each->room_key, (RsPeriod){each->start, each->end});
  }
  return sum;
}

/* What a row is to read as. */
typedef struct {
  const RsBooking *booking;
  RsRoomName room;
  char *key;
  RsPeriod shift;      /* on the row's clock */
  guint64 fingerprint; /* the sum over its bookings */
  GPtrArray *rooms;    /* their names, if it has several */
  char *old_name;      /* among those */
  GPtrArray *old_keys;
  guint index; /* of the one that changes */
} Goal;

static void clear_goal(Goal *goal) {
  g_free(goal->key);
  g_clear_pointer(&goal->rooms, g_ptr_array_unref);
  g_clear_pointer(&goal->old_keys, g_ptr_array_unref);
  g_free(goal->old_name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Goal, clear_goal)

static void aim_at(RsRewriter *rewriter, Goal *goal, RsPeriod time) {
  const RsBooking *own = goal->booking;
  const RsParsedRow old = own->flags & RS_BOOKING_PART ? rs_rewriter_read(rewriter, own->row.text)
                                                       : (RsParsedRow){0, 0, own, 1};
  const RsRowClock clock =
      own->flags & RS_BOOKING_PART ? rs_rewriter_get_clock(rewriter) : (RsRowClock){0};
  goal->shift = rs_row_clock_measure(clock, (RsPeriod){own->start, own->end}, time);
  const gboolean has_several = old.n_bookings > 1 && old.bookings[1].start == old.bookings->start;
  goal->rooms = has_several ? g_ptr_array_new_with_free_func(g_free) : NULL;
  goal->old_keys = has_several ? g_ptr_array_new_with_free_func(g_free) : NULL;
  for (const RsBooking *each = old.bookings; each < old.bookings + old.n_bookings; each++) {
    gboolean moves = rs_span_equal(each->room_key, own->room_key);
    goal->fingerprint += rs_booking_fingerprint(
        moves ? rs_span_of(goal->key) : each->room_key,
        rs_row_clock_shift(clock, (RsPeriod){each->start, each->end}, goal->shift));
    if (!has_several || each->start != old.bookings->start)
      continue;
    RsSpan name = rs_room_name_split(each->room, each->room_key).room;
    g_ptr_array_add(goal->rooms, rs_span_dup(moves ? goal->room.room : name));
    if (moves && !goal->old_name) {
      goal->old_name = rs_span_dup(name);
      goal->index = goal->old_keys->len;
    }
    g_ptr_array_add(goal->old_keys, rs_span_dup(each->room_key));
  }
}

static gboolean reads_as(RsRewriter *rewriter, const Goal *goal, RsParsedRow *read) {
  *read = rewriter->unwritable ? (RsParsedRow){0}
                               : rs_rewriter_read(rewriter, rs_string_pad(rewriter->text));
  return read->n_bookings && rs_bookings_fingerprint(read) == goal->fingerprint;
}

/* One of several rooms is changed where it stands, or else their list is written anew. */
static void set_one_room(RsRewriter *rewriter, const Goal *goal, gboolean in_place) {
  RsRole roles[RS_N_PLACE_ROLES];
  const int column =
      get_column(rewriter, roles[rs_source_list_place_roles(rewriter->source, roles) - 1]);
  g_autofree char *cell = rs_rewriter_dup_column(rewriter, column);
  g_autoptr(GString) list = g_string_new(NULL);
  if (in_place && goal->old_name) {
    g_autofree char *name = rs_span_dup(goal->room.room);
    g_string_replace(g_string_assign(list, cell), goal->old_name, name, 1);
  } else {
    const char *separator = rs_rules_get_room_separator(rewriter->rules);
    for (guint i = 0; i < goal->rooms->len; i++)
      g_string_append(g_string_append(list, i ? separator : ""), goal->rooms->pdata[i]);
    rs_rewriter_set_column(rewriter, rs_source_get_reading(rewriter->source)->rooms.more, "");
  }
  rs_rewriter_set_column(rewriter, column, list->str);
}

static RsRewriteOutcome rewrite(RsRewriter *rewriter, const RsBooking *booking, RsRoomName room,
                                const RsSpan *details, RsPeriod time, RsSpan *text) {
  g_auto(Goal) goal = {booking, room, rs_room_name_get_key(room)};
  const gboolean moves = !rs_span_equal(rs_span_of(goal.key), booking->room_key);
  const gboolean retimes = time.from != booking->start || time.to != booking->end;
  const gboolean is_part = (booking->flags & RS_BOOKING_PART) != 0;
  g_free(rewriter->room_key);
  rewriter->room_key = rs_span_dup(booking->room_key);
  aim_at(rewriter, &goal, time);
  RsPeriod aim = {booking->start + goal.shift.from, booking->end + goal.shift.to};
  /* Cells that are written with an offset keep it, whatever the clock shows. */
  const guint n_ways = N_WAYS_OF_PARTS * (aim.from == time.from && aim.to == time.to ? 1 : 2);
  for (guint tries = 0; tries < (is_part ? n_ways : MAX_TRIES); tries++) {
    if (tries == N_WAYS_OF_PARTS)
      aim = time;
    rs_rewriter_begin(rewriter, booking->row.text);
    if (moves && goal.rooms)
      set_one_room(rewriter, &goal, tries % N_WAYS_OF_PARTS < N_WAYS_OF_PARTS / 2);
    else if (moves)
      set_room(rewriter, room);
    if (moves && details)
      rs_rewriter_describe_room(rewriter,
                                &(RsRoomMove){room.room, details, goal.old_keys, goal.index});
    if (rewriter->unwritable && !goal.rooms)
      return RS_REWRITE_NO_ROOM;
    if (retimes)
      set_times(rewriter, booking, aim, time.to - time.from,
                booking->flags & RS_BOOKING_MEETING && tries % 2 == 0);
    RsParsedRow read;
    if (reads_as(rewriter, &goal, &read)) {
      *text = rs_string_pad(rewriter->text);
      return RS_REWRITTEN;
    }
    if (!is_part && read.n_bookings != 1)
      break;
    if (!is_part)
      aim = (RsPeriod){aim.from + time.from - read.bookings->start,
                       aim.to + time.to - read.bookings->end};
  }
  return retimes ? RS_REWRITE_NO_TIME : RS_REWRITE_NO_ROOM;
}

/* The dates of a series with one meeting are still its first and last day, not that meeting's. */
RsRewriteOutcome rs_rewriter_rewrite(RsRewriter *rewriter, const RsBooking *booking,
                                     RsRoomName room, const RsSpan *details, RsPeriod time,
                                     RsSpan *text) {
  RsBooking meeting = *booking;
  meeting.flags |= RS_BOOKING_MEETING | RS_BOOKING_PART;
  const gboolean is_only_meeting = !(booking->flags & RS_BOOKING_MEETING) &&
                                   (time.from != booking->start || time.to != booking->end) &&
                                   rs_reading_has_series(rs_source_get_reading(rewriter->source)) &&
                                   rs_rewriter_read(rewriter, booking->row.text).n_bookings &&
                                   rs_row_parser_repeats(rewriter->parser);
  return is_only_meeting && rewrite(rewriter, &meeting, room, details, time, text) == RS_REWRITTEN
             ? RS_REWRITTEN
             : rewrite(rewriter, booking, room, details, time, text);
}
