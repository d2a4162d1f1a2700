#include "timetable/unchecked.h"

#include "base/error.h"
#include "booking/row-parser.h"
#include "reading/mapping.h"
#include "table/values/natural.h"
#include "timetable/finder.h"

#define WIDEST_OFFSET (14 * RS_HOUR)
#define BYTES_PER_HOMELESS 256

typedef struct {
  RsFinder *finder;
  RsSortStream *stream; /* of periods, by room key */
  const RsRecord *next;
  GError *error;

  /* Those with no building: a GArray of periods by key and, once that is full, one for all. */
  GHashTable *homeless;
  gsize homeless_space;
  RsPeriod anywhere;
  guint n_taken; /* of these, for the room at hand */
} Unchecked;

static void clear_unchecked(Unchecked *unchecked) {
  rs_finder_free(unchecked->finder);
  rs_sort_stream_free(unchecked->stream);
  g_clear_error(&unchecked->error);
  g_hash_table_unref(unchecked->homeless);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unchecked, clear_unchecked)

typedef struct {
  const RsSource *source;
  const RsSpan *cells;
  guint n_cells;
  gboolean zoned; /* the job's times are instants */
} Row;

static RsSpan get_cell(const Row *row, RsRole role) {
  int column = rs_source_get_column(row->source, role);
  return column >= 0 && (guint)column < row->n_cells ? row->cells[column] : rs_span_of("");
}

/* The earliest and the latest that a start or an end may be. */
static RsPeriod read_bounds(const Row *row, RsRole date_role, RsRole time_role) {
  RsMoment date;
  RsMoment time;
  if (rs_moment_parse_date(get_cell(row, date_role), rs_mapping_get_date_order(row->source),
                           &date) != RS_MOMENT_OK)
    return RS_ALL_TIME;
  RsMomentStatus status = rs_moment_parse_time(get_cell(row, time_role), &time);
  if (status != RS_MOMENT_OK)
    time = status == RS_MOMENT_EMPTY ? date : (RsMoment){0};
  gboolean has_time = (time.flags & RS_MOMENT_HAS_TIME) != 0;
  gint64 local = date.day * RS_DAY + (has_time ? time.second : 0);
  RsPeriod bounds = {local, has_time ? local : local + RS_DAY};
  if (!row->zoned)
    return bounds;
  if (time.flags & RS_MOMENT_HAS_OFFSET)
    return (RsPeriod){bounds.from - time.offset, bounds.to - time.offset};
  return (RsPeriod){bounds.from - WIDEST_OFFSET, bounds.to + WIDEST_OFFSET};
}

static RsPeriod read_end_bounds(const Row *row, RsPeriod start) {
  int column = rs_source_get_column(row->source, RS_ROLE_END);
  if (column != RS_NO_COLUMN && column != rs_source_get_column(row->source, RS_ROLE_START))
    return read_bounds(row, RS_ROLE_END, RS_ROLE_END_TIME);
  if (rs_source_get_column(row->source, RS_ROLE_DURATION) == RS_NO_COLUMN)
    return (RsPeriod){start.from, start.to + RS_DAY};
  RsDuration length;
  gboolean known = rs_duration_parse(get_cell(row, RS_ROLE_DURATION), 0, &length) == RS_MOMENT_OK &&
                   !length.needs_unit;
  return (RsPeriod){start.from,
                    known ? start.to + CLAMP(length.seconds, 1, RS_FOREVER) : RS_FOREVER};
}

static RsPeriod read_period(const Row *row, gint64 gap) {
  RsPeriod start = read_bounds(row, RS_ROLE_START, RS_ROLE_START_TIME);
  RsPeriod end = read_end_bounds(row, start);
  RsPeriod period = {start.from, end.to};
  /* Either may be the slip: they may be the wrong way round, or a day out. */
  if (period.to <= period.from)
    period = (RsPeriod){end.from, start.to + RS_DAY};
  if (get_cell(row, RS_ROLE_REPEAT).length || get_cell(row, RS_ROLE_ADDED).length ||
      get_cell(row, RS_ROLE_REPEAT_END).length ||
      rs_source_get_reading(row->source)->series.has_no_last_day)
    period.to = RS_FOREVER;
  else if (get_cell(row, RS_ROLE_DAYS).length || get_cell(row, RS_ROLE_WEEKS).length)
    period.to += RS_DAY;
  return (RsPeriod){period.from, MIN(period.to + gap, RS_FOREVER)};
}

static void add_homeless(Unchecked *unchecked, RsSpan key, RsPeriod period) {
  gsize size = BYTES_PER_HOMELESS + key.length;
  if (unchecked->homeless_space < size) {
    unchecked->anywhere = (RsPeriod){MIN(unchecked->anywhere.from, period.from),
                                     MAX(unchecked->anywhere.to, period.to)};
    return;
  }
  unchecked->homeless_space -= size;
  g_autofree char *text = rs_span_dup(key);
  GArray *periods = g_hash_table_lookup(unchecked->homeless, text);
  if (!periods) {
    periods = g_array_new(FALSE, FALSE, sizeof(RsPeriod));
    g_hash_table_insert(unchecked->homeless, g_steal_pointer(&text), periods);
  }
  g_array_append_val(periods, period);
}

static gboolean add_rooms(Unchecked *unchecked, const RsSource *source, const RsParsedRow *rooms,
                          RsPeriod period, GError **error) {
  RsRole roles[RS_N_PLACE_ROLES];
  gboolean has_buildings = rs_source_list_place_roles(source, roles) > 1;
  for (guint i = 0; i < rooms->n_bookings; i++) {
    RsSpan key = rooms->bookings[i].room_key;
    if (has_buildings && !memchr(key.data, RS_NATURAL_JOIN, key.length))
      add_homeless(unchecked, key, period);
    else if (!rs_sort_stream_push(unchecked->stream, key,
                                  (RsSpan){(const char *)&period, sizeof period}, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_problems(Unchecked *unchecked, RsResult *result, RsProgress *progress,
                             GError **error) {
  RsFinder *finder = unchecked->finder;
  g_autoptr(RsRowParser) parser = NULL;
  Row row = {.zoned = (rs_finder_fetch(finder, 0, NULL).flags & RS_BOOKING_ZONED) != 0};
  guint64 count = rs_result_get_counts(result).problems;
  for (guint64 i = 0; i < count; i++) {
    RsUnchecked problem = rs_view_unchecked(rs_finder_get_reader(finder), RS_ROW_PROBLEM, i);
    RsSource *source = rs_result_get_sources(result)->pdata[problem.row.file];
    if (source != row.source) {
      g_clear_pointer(&parser, rs_row_parser_free);
      parser = rs_row_parser_new(source, rs_result_get_rules(result));
      row.source = source;
    }
    row.cells = rs_digester_read(rs_finder_get_digester(finder), &problem.row, &row.n_cells);
    RsParsedRow rooms = rs_row_parser_list_rooms(parser, &problem.row);
    if (!rs_check_now_and_then(progress, i, error) ||
        !add_rooms(unchecked, source, &rooms,
                   read_period(&row, rs_rules_get_longest_gap(rs_result_get_rules(result))), error))
      return FALSE;
  }
  return rs_finder_check(finder, error);
}

static gboolean take_homeless(Unchecked *unchecked, RsSpan room_key, RsPeriod *period) {
  const char *join = memchr(room_key.data, RS_NATURAL_JOIN, room_key.length);
  if (!join)
    return FALSE;
  g_autofree char *own = g_strndup(join + 1, (gsize)(room_key.data + room_key.length - join - 1));
  const GArray *periods = g_hash_table_lookup(unchecked->homeless, own);
  guint count = periods ? periods->len : 0;
  guint index = unchecked->n_taken++;
  *period = index < count ? g_array_index(periods, RsPeriod, index) : unchecked->anywhere;
  if (index <= count && period->from < period->to)
    return TRUE;
  unchecked->n_taken = 0;
  return FALSE;
}

static gboolean take_next(gpointer data, guint64 room, RsPeriod *period) {
  Unchecked *unchecked = data;
  RsSpan room_key = rs_finder_get_room(unchecked->finder, room).key;
  while (unchecked->next) {
    int order = rs_span_compare(rs_record_key(unchecked->next), room_key);
    if (order > 0)
      break;
    memcpy(period, rs_record_value(unchecked->next).data, sizeof *period);
    rs_sort_stream_pull(unchecked->stream, &unchecked->next, &unchecked->error);
    if (order == 0)
      return TRUE;
  }
  return take_homeless(unchecked, room_key, period);
}

RsOccupancy *rs_unchecked_add_to_occupancy(RsResult *result, RsProgress *progress, GError **error) {
  g_auto(Unchecked) unchecked = {
      rs_finder_new(result),
      rs_resolve_sort_new(result, rs_result_get_counts(result).problems, 2 * sizeof(RsPeriod)),
      .homeless =
          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
      .homeless_space = rs_resolve_get_memory(result) / 8,
      .anywhere = {RS_FOREVER, -RS_FOREVER},
  };
  g_autoptr(RsOccupancyWriter) writer =
      rs_occupancy_writer_new(rs_result_get_rules(result), NULL, rs_result_get_scratch(result),
                              rs_resolve_get_memory(result) / 32);
  gboolean copied = add_problems(&unchecked, result, progress, error) &&
                    rs_sort_stream_finish(unchecked.stream, error) &&
                    rs_sort_stream_pull(unchecked.stream, &unchecked.next, error) &&
                    rs_occupancy_writer_copy(writer, rs_result_get_occupancy(result), take_next,
                                             &unchecked, progress, error) &&
                    rs_error_pass_on(&unchecked.error, error) &&
                    rs_finder_check(unchecked.finder, error);
  return copied ? rs_occupancy_writer_finish(writer, error) : NULL;
}
