#include "booking/rows/find-rooms.h"
#include "table/cells.h"

static const char padding[RS_PADDING];

static guint count_wanted(const RsRowParser *parser) {
  int last = (int)rs_source_get_facts(parser->source)->header.n_columns - 1;
  while (last > 0 && !rs_reading_uses(parser->reading, last))
    last--;
  for (guint i = 0; i < parser->filters->len; i++)
    last = MAX(last, g_array_index(parser->filters, RsRowFilter, i).column);
  for (guint i = 0; i < parser->reading->people.n_columns; i++)
    last = MAX(last, parser->reading->people.columns[i].column);
  return MAX((guint)last, parser->max_cells == G_MAXUINT ? 0 : parser->max_cells) + 1;
}

static gboolean needs_series(const RsReading *reading) {
  return reading->weekdays.column != RS_NO_COLUMN || rs_reading_has_series(reading) ||
         reading->series.notes_days;
}

static gboolean has_usual_columns(const RsReading *reading) {
  const RsRoles *roles = &reading->roles;
  const RsTimeReading *times = &reading->times;
  return rs_reading_is_complete(reading) && times->has_times &&
         !rs_roles_have(roles, RS_ROLE_ALL_DAY) && !rs_roles_have(roles, RS_ROLE_DURATION) &&
         !needs_series(reading) && !times->is_in_utc && !times->has_meridiem_columns &&
         times->zone_column == RS_NO_COLUMN && !times->has_fallback &&
         times->setup.column == RS_NO_COLUMN && times->teardown.column == RS_NO_COLUMN &&
         !reading->twins &&
         (!rs_roles_have(roles, RS_ROLE_END_TIME) ||
          roles->of[RS_ROLE_START_TIME] != roles->of[RS_ROLE_END_TIME]);
}

RsRowParser *rs_row_parser_new(RsSource *source, const RsRules *rules) {
  RsRowParser *parser = g_new0(RsRowParser, 1);
  const RsReading *reading = parser->reading = rs_reading_ref(rs_source_get_reading(source));
  parser->source = rs_source_ref(source);
  parser->table = rs_source_get_table(source);
  parser->rules = rules;
  parser->zones =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_zone_unref);
  parser->zone = parser->given_zone =
      reading->times.zone ? rs_parser_get_zone(parser, reading->times.zone) : NULL;
  parser->separator = rs_table_get_separator(parser->table);
  memcpy(parser->roles, reading->roles.of, sizeof parser->roles);
  parser->date_order = reading->times.date_order;
  parser->has_usual_columns = has_usual_columns(reading);
  parser->time_flags =
      RS_MOMENT_HAS_TIME | (reading->times.has_meridiems ? RS_MOMENT_HAS_MERIDIEM : 0);
  rs_parser_choose_room_columns(parser);
  parser->filters = rs_row_filters_new(parser);
  parser->max_cells = reading->rooms.row_width ? reading->rooms.row_width : G_MAXUINT;
  parser->n_wanted = count_wanted(parser);
  rs_parser_init_unpacking(parser);
  parser->shapes = rs_room_names_new();
  parser->cells = g_new(RsSpan, parser->n_wanted + 1) + 1;
  parser->cells[RS_NO_COLUMN] = (RsSpan){padding, 0};
  parser->utf8 = g_string_new(NULL);
  parser->room_list = g_string_new(NULL);
  parser->room_text = g_string_new(NULL);
  parser->room_cells = g_string_new(NULL);
  parser->listed_rooms = g_array_new(FALSE, FALSE, sizeof(RsListedRoom));
  parser->bookings = g_array_new(FALSE, FALSE, sizeof(RsBooking));
  parser->dates = rs_short_cells_new();
  parser->times = rs_short_cells_new();
  rs_memo_init(&parser->rooms, 8192, 224 * RS_KIB);
  rs_memo_init(&parser->stems, 4096, 96 * RS_KIB);
  rs_memo_init(&parser->date_cells, 8192, 256 * RS_KIB);
  rs_memo_init(&parser->all_day_cells, 64, RS_KIB);
  rs_memo_init(&parser->duration_cells, 1024, 16 * RS_KIB);
  rs_memo_init(&parser->fallback_cells, 256, 4 * RS_KIB);
  rs_memo_init(&parser->margin_cells[0], 64, RS_KIB);
  rs_memo_init(&parser->margin_cells[1], 64, RS_KIB);
  rs_memo_init(&parser->zone_cells, 256, 4 * RS_KIB);
  parser->series = needs_series(reading) ? rs_series_parser_new(rules) : NULL;
  return parser;
}

const RsEvidence *rs_row_parser_get_evidence(const RsRowParser *parser) {
  return &parser->evidence;
}

const RsRoomNames *rs_row_parser_get_shapes(const RsRowParser *parser) {
  return parser->shapes;
}

void rs_row_parser_free(RsRowParser *parser) {
  if (!parser)
    return;
  g_clear_pointer(&parser->people, rs_people_parser_free);
  g_clear_pointer(&parser->series, rs_series_parser_free);
  rs_room_names_free(parser->shapes);
  rs_parser_clear_unpacking(parser);
  g_hash_table_unref(parser->zones);
  g_free(parser->dates);
  g_free(parser->times);
  rs_memo_clear(&parser->rooms);
  rs_memo_clear(&parser->stems);
  rs_memo_clear(&parser->date_cells);
  rs_memo_clear(&parser->all_day_cells);
  rs_memo_clear(&parser->duration_cells);
  rs_memo_clear(&parser->fallback_cells);
  rs_memo_clear(&parser->margin_cells[0]);
  rs_memo_clear(&parser->margin_cells[1]);
  rs_memo_clear(&parser->zone_cells);
  g_array_unref(parser->bookings);
  g_array_unref(parser->listed_rooms);
  g_array_unref(parser->filters);
  g_string_free(parser->room_cells, TRUE);
  g_string_free(parser->room_text, TRUE);
  g_string_free(parser->room_list, TRUE);
  g_string_free(parser->utf8, TRUE);
  g_free(parser->cells - 1);
  rs_reading_unref(parser->reading);
  rs_source_unref(parser->source);
  g_free(parser);
}

/* Passes only a date with no time, and only once its evidence has been noted. */
G_GNUC_NO_INLINE static gboolean learn_date(RsRowParser *parser, RsSpan cell, gint32 *day) {
  RsMoment moment;
  RsMomentStatus status = rs_parser_recall_date(parser, cell, &moment);
  *day = moment.day;
  return status == RS_MOMENT_OK && (moment.flags & ~parser->plain_flags) == RS_MOMENT_HAS_DATE;
}

G_GNUC_NO_INLINE static gboolean learn_time(RsRowParser *parser, RsSpan cell, gint32 *second) {
  RsMoment moment;
  RsMomentStatus status = rs_moment_parse_time(cell, &moment);
  *second = moment.second;
  return status == RS_MOMENT_OK && (moment.flags & ~parser->plain_flags) == parser->time_flags;
}

RS_ALWAYS_INLINE gboolean recall(RsRowParser *parser, RsShortCell *known, RsSpan cell,
                                 gboolean (*learn)(RsRowParser *, RsSpan, gint32 *),
                                 gint32 *value) {
  gint32 learnt;
  if (G_UNLIKELY(cell.length > RS_SHORT_CELL_BYTES)) {
    gboolean is_usual = learn(parser, cell, &learnt);
    *value = learnt;
    return is_usual;
  }
  RsShortCell key = rs_short_cell_of(cell), *place = rs_short_cells_get_place(known, key);
  if (G_UNLIKELY(!rs_short_cell_equal(place, key))) {
    if (!learn(parser, cell, &learnt))
      return FALSE;
    *place = (RsShortCell){key.head, key.tail, learnt};
  }
  *value = place->value;
  return TRUE;
}

RS_ALWAYS_INLINE gboolean read_usual_moment(RsRowParser *parser, int date, int time,
                                            gint64 *seconds) {
  if (time == RS_NO_COLUMN) {
    RsMoment moment;
    RsMomentStatus status = rs_parser_recall_date(parser, parser->cells[date], &moment);
    *seconds = moment.day * RS_DAY + moment.second;
    return status == RS_MOMENT_OK &&
           (moment.flags & ~parser->plain_flags) == (RS_MOMENT_HAS_DATE | parser->time_flags);
  }
  gint32 day, second;
  if (!recall(parser, parser->dates, parser->cells[date], learn_date, &day) ||
      !recall(parser, parser->times, parser->cells[time], learn_time, &second))
    return FALSE;
  *seconds = day * RS_DAY + second;
  return TRUE;
}

/* One room from one wall-clock time to a later one. Any other row takes the long way. */
RS_ALWAYS_INLINE gboolean read_usual_row(RsRowParser *parser, RsParsedRow *parsed) {
  const int *roles = parser->roles;
  int end_date = roles[roles[RS_ROLE_END] == RS_NO_COLUMN ? RS_ROLE_START : RS_ROLE_END];
  gint64 start, end;
  if (!read_usual_moment(parser, roles[RS_ROLE_START], roles[RS_ROLE_START_TIME], &start) ||
      !read_usual_moment(parser, end_date, roles[RS_ROLE_END_TIME], &end) || end <= start ||
      (parser->filters->len && rs_parser_filter(parser)))
    return FALSE;
  const RsRoomList *rooms = rs_parser_find_rooms(parser);
  if (rooms->reason || rooms->n_rooms != 1)
    return FALSE;
  RsBooking *booking = &parser->booking;
  booking->start = start;
  booking->end = end;
  booking->start_offset = booking->end_offset = 0;
  booking->flags = 0;
  rs_parser_name_room(parser, rooms, 0, booking);
  *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, booking, 1};
  return TRUE;
}

static inline void split(RsRowParser *parser, const RsRow *row) {
  parser->row = row;
  const RsForeseenRow *foreseen = rs_parser_get_foreseen(parser);
  if (foreseen) {
    parser->n_cells = foreseen->n_cells;
    memcpy(parser->cells, foreseen->cells, foreseen->n_cells * sizeof(RsSpan));
  } else {
    parser->n_cells = rs_row_split(row->text, parser->separator, parser->cells, parser->n_wanted);
  }
  for (guint i = parser->n_cells; G_UNLIKELY(i < parser->n_wanted); i++)
    parser->cells[i] = parser->cells[RS_NO_COLUMN];
}

gboolean rs_row_parser_parse(RsRowParser *parser, const RsRow *row, RsParsedRow *parsed,
                             GError **error) {
  split(parser, row);
  if (G_LIKELY(parser->is_usual && parser->n_cells <= parser->max_cells &&
               read_usual_row(parser, parsed)))
    return TRUE;

  gboolean is_read = G_UNLIKELY(parser->gathered)
                         ? rs_parser_read_unpacked_row(parser, parsed, error)
                         : rs_parser_read_any_row(parser, parsed, error);
  parser->is_usual = parser->has_usual_columns && parser->evidence.signs & RS_SIGN(WALL_CLOCK);
  parser->plain_flags = RS_MOMENT_BARE_NUMBER | (parser->evidence.signs & RS_ORDER_SIGNS);
  return is_read;
}

RsParsedRow rs_row_parser_list_rooms(RsRowParser *parser, const RsRow *row) {
  if (!rs_reading_is_complete(parser->reading))
    return (RsParsedRow){RS_ROW_PROBLEM};
  split(parser, row);
  if (parser->unpacker) {
    rs_unpacker_begin(parser->unpacker, row->text, parser->cells);
    rs_unpacker_fill(parser->unpacker, 0, parser->cells);
  }
  const RsRoomList *rooms = rs_parser_find_rooms(parser);
  RsBooking *bookings = (RsBooking *)g_array_set_size(parser->bookings, rooms->n_rooms)->data;
  for (guint i = 0; i < rooms->n_rooms; i++) {
    bookings[i] = (RsBooking){0};
    rs_parser_name_room(parser, rooms, i, &bookings[i]);
  }
  return (RsParsedRow){RS_ROW_PROBLEM, rooms->reason, bookings, rooms->n_rooms};
}
