/* From the cells of a row's start, or of its end, to a moment. */
#include "booking/rows/parser-private.h"
#include "table/charset.h"
#include "table/values/natural.h"

static gboolean has_range(const RsRowParser *parser) {
  return rs_parser_has(parser, RS_ROLE_START_TIME) &&
         parser->roles[RS_ROLE_START_TIME] == parser->roles[RS_ROLE_END_TIME];
}

typedef struct {
  RsMoment moment;
  RsMomentStatus status;
} KnownDate;

static RsMomentStatus recall(RsRowParser *parser, RsSpan cell, RsMoment *moment) {
  guint32 hash = rs_memo_hash(cell);
  KnownDate *known = rs_memo_find(&parser->date_cells, cell, hash);
  if (known) {
    *moment = known->moment;
    return known->status;
  }
  RsMomentStatus status = rs_moment_parse_date(cell, parser->date_order, moment);
  if ((known = rs_memo_add(&parser->date_cells, cell, hash, sizeof *known)))
    *known = (KnownDate){*moment, status};
  return status;
}

/* There are far fewer days than moments, so the time is read apart. */
G_GNUC_NO_INLINE static RsMomentStatus recall_words(RsRowParser *parser, RsSpan cell,
                                                    RsMoment *moment) {
  RsMoment time;
  const gsize length = rs_moment_split_time(cell, &time);
  if (!length || recall(parser, (RsSpan){cell.data, length}, moment) != RS_MOMENT_OK ||
      moment->flags & (RS_MOMENT_HAS_TIME | RS_MOMENT_BARE_NUMBER))
    return recall(parser, cell, moment);
  *moment = (RsMoment){moment->day, time.second, time.offset, moment->flags | time.flags};
  return RS_MOMENT_OK;
}

/* Dates in words are slow to read, and few. They have a letter near their start. */
RsMomentStatus rs_parser_recall_date(RsRowParser *parser, RsSpan cell, RsMoment *moment) {
  if (cell.length < 5 || !((cell.data[0] | cell.data[2] | cell.data[3] | cell.data[4]) & 0x40))
    return rs_moment_parse_date(cell, parser->date_order, moment);
  return recall_words(parser, cell, moment);
}

/* Only a cell that fails as it stands is worth converting, as where "März" is in a code page. */
static RsMomentStatus parse_date(RsRowParser *parser, RsSpan cell, RsMoment *moment) {
  RsMomentStatus status = rs_parser_recall_date(parser, cell, moment);
  if (status == RS_MOMENT_UNREADABLE && !rs_is_plain_ascii(cell))
    status = rs_moment_parse_date(rs_parser_decode(parser, cell, parser->utf8), parser->date_order,
                                  moment);
  if (G_UNLIKELY(moment->flags & RS_ORDER_SIGNS & ~parser->evidence.signs))
    rs_parser_note(parser, moment->flags & RS_ORDER_SIGNS, cell);
  return status;
}

static RsMomentStatus parse_time(RsRowParser *parser, RsSpan cell, RsMoment *moment) {
  RsMomentStatus status = rs_moment_parse_time(cell, moment);
  if (status == RS_MOMENT_UNREADABLE && !rs_is_plain_ascii(cell))
    status = rs_moment_parse_time(rs_parser_decode(parser, cell, parser->utf8), moment);
  return status == RS_MOMENT_OK && moment->flags & RS_MOMENT_HAS_DATE
             ? parse_date(parser, cell, moment)
             : status;
}

static RsMomentStatus parse_range(RsRowParser *parser, RsRole role, RsMoment *moment) {
  RsSpan cell = rs_parser_decode(parser, rs_parser_get_cell(parser, role), parser->utf8);
  RsSpan start, end;
  if (!rs_split_time_range(cell, &start, &end))
    return cell.length ? RS_MOMENT_UNREADABLE : RS_MOMENT_EMPTY;
  RsMomentStatus status = rs_moment_parse_time(role == RS_ROLE_END_TIME ? end : start, moment);
  return status == RS_MOMENT_EMPTY ? RS_MOMENT_UNREADABLE : status;
}

static void take_meridiem(RsSpan cell, RsMoment *time) {
  char half = rs_cell_get_meridiem(cell);
  time->flags |= half ? RS_MOMENT_HAS_MERIDIEM : 0;
  if (half && time->second < 13 * RS_HOUR)
    time->second = (gint32)(time->second % (12 * RS_HOUR) + (half == 'p' ? 12 * RS_HOUR : 0));
}

guint32 rs_parser_read_moment(RsRowParser *parser, RsRole role, RsMoment *moment) {
  *moment = (RsMoment){0};
  RsMomentStatus status = RS_MOMENT_OK;
  if (rs_parser_has(parser, role))
    status = parse_date(parser, rs_parser_get_cell(parser, role), moment);
  if (status != RS_MOMENT_OK)
    return rs_parser_blame(parser, role, status);
  if (!rs_parser_has(parser, role + 1))
    return 0;

  RsMoment time;
  status = has_range(parser) ? parse_range(parser, role + 1, &time)
                             : parse_time(parser, rs_parser_get_cell(parser, role + 1), &time);
  if (status == RS_MOMENT_EMPTY && !moment->second)
    moment->flags &= ~(guint)RS_MOMENT_HAS_TIME;
  if (status != RS_MOMENT_OK)
    return status == RS_MOMENT_EMPTY ? 0 : rs_parser_blame(parser, role + 1, status);
  if (parser->reading->times.has_meridiem_columns)
    take_meridiem(parser->cells[parser->roles[role + 1] + 1], &time);
  if (moment->second && moment->second != time.second && parser->reading->times.keeps_own_times)
    return rs_reason_at(RS_REASON_TWO_TIMES, parser->roles[role]);
  moment->day = time.flags & RS_MOMENT_HAS_DATE ? time.day : moment->day;
  moment->second = time.second;
  moment->offset = time.flags & RS_MOMENT_HAS_OFFSET ? time.offset : moment->offset;
  moment->flags |= time.flags;
  return 0;
}

static gboolean lacks_meridiem(const RsMoment *moment) {
  return !(moment->flags & (RS_MOMENT_HAS_MERIDIEM | RS_MOMENT_HAS_OFFSET)) &&
         moment->second >= RS_HOUR && moment->second < 13 * RS_HOUR;
}

/* If only one time says AM or PM, the other is in the half that makes the booking shortest. */
static void share_meridiem(RsMoment *start, RsMoment *end) {
  const gint32 half = 12 * RS_HOUR;
  if (start->flags & RS_MOMENT_HAS_MERIDIEM && lacks_meridiem(end)) {
    end->second %= half;
    end->second += end->second <= start->second && end->second + half > start->second ? half : 0;
  } else if (end->flags & RS_MOMENT_HAS_MERIDIEM && lacks_meridiem(start)) {
    start->second %= half;
    start->second += start->second >= end->second || start->second + half < end->second ? half : 0;
  }
}

/* "11:00" to "1:00" is two hours on a clock of twelve, not fourteen; but the row cannot tell. */
static gboolean may_end_after_noon(RsRowParser *parser, const RsMoment *start,
                                   const RsMoment *end) {
  if (!lacks_meridiem(start) || !lacks_meridiem(end) || start->second < 9 * RS_HOUR ||
      end->second >= 7 * RS_HOUR)
    return FALSE;
  RsSpan cell = rs_parser_get_cell(parser, RS_ROLE_END_TIME), first;
  if (has_range(parser))
    rs_split_time_range(cell, &first, &cell);
  cell = rs_natural_trim(cell);
  return cell.length && *cell.data != '0';
}

guint32 rs_parser_match_halves(RsRowParser *parser, RsMoment *start, RsMoment *end) {
  gboolean has_date = (end->flags & RS_MOMENT_HAS_DATE) != 0;
  if (!has_date || end->day == start->day || has_range(parser))
    share_meridiem(start, end);
  for (RsMoment *time = start; parser->reading->times.has_bare_afternoons && time;
       time = time == start ? end : NULL)
    if (lacks_meridiem(time) &&
        (time->second < RS_FIRST_MORNING_HOUR * RS_HOUR ||
         (time == end && start->second > 13 * RS_HOUR && end->second < 12 * RS_HOUR)))
      time->second += 12 * RS_HOUR;
  return !has_date && may_end_after_noon(parser, start, end)
             ? rs_reason_at(RS_REASON_END_NOT_AFTER_START, RS_NO_COLUMN)
             : 0;
}
