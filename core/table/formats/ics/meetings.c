/* A RECURRENCE-ID with THISANDFUTURE splits a series. Each part then gets a rule of its own, or
 * else the list of its dates. */
#include "table/formats/ics/meetings.h"

#include "table/formats/ics/rule.h"
#include "table/values/days.h"
#include "table/values/ics-time.h"

#include <glib/gi18n-lib.h>

/* Of a series that is split. */
#define MAX_LISTED 20000
#define QUOTED_BYTES 60
/* A rule of months that holds at all does so again within this time. */
#define LONGEST_GAP (RS_DAY * 366 * 12)
#define NEVER G_MAXINT64

typedef struct {
  RsIcsMeetings *meetings;
  RsIcsZones *zones;
  const RsIcsZone *home;
  gint64 length; /* on the wall clock */
} Finder;

RsIcsMeetings rs_ics_meetings_new(void) {
  return (RsIcsMeetings){.rule = g_string_new(NULL),
                         g_array_new(FALSE, FALSE, sizeof(RsIcsTime)),
                         g_array_new(FALSE, FALSE, sizeof(RsIcsTime)),
                         g_array_new(FALSE, FALSE, sizeof(RsIcsPeriod))};
}

void rs_ics_meetings_clear(RsIcsMeetings *meetings) {
  g_string_free(meetings->rule, TRUE);
  g_array_unref(meetings->skipped);
  g_array_unref(meetings->added);
  g_array_unref(meetings->periods);
  g_free(meetings->fault);
}

static gboolean fail(const Finder *finder, const char *fault) {
  g_free(finder->meetings->fault);
  finder->meetings->fault = g_strdup(fault);
  return FALSE;
}

static gboolean blame(const Finder *finder, RsSpan line) {
  g_autofree char *start = g_utf8_make_valid(line.data, (gssize)MIN(line.length, QUOTED_BYTES));
  g_autofree char *quoted = g_strconcat(start, line.length > QUOTED_BYTES ? "…" : "", NULL);
  g_autofree char *fault = g_strdup_printf(_("The event’s line “%s” cannot be read."), quoted);
  return fail(finder, fault);
}

static gboolean read_time(const Finder *finder, const RsIcsLine *line, RsSpan value,
                          RsIcsTime *time) {
  return rs_ics_time_parse(finder->zones, line, value, time) || blame(finder, line->text);
}

static gboolean is_on_calendar(gint64 clock) {
  return clock >= (RS_FIRST_DAY + 2) * RS_DAY && clock < RS_LAST_DAY * RS_DAY;
}

/* `length` is that on the wall clock, where the clocks do not change. */
static gboolean add_duration(const Finder *finder, const RsIcsLine *line, RsSpan value,
                             RsIcsTime start, RsIcsTime *end, gint64 *length) {
  gint64 days, seconds;
  if (!rs_ics_parse_duration(rs_ics_trim(value), &days, &seconds) ||
      !is_on_calendar(start.clock + days * RS_DAY + seconds))
    return blame(finder, line->text);
  *length = days * RS_DAY + seconds;
  *end = (RsIcsTime){start.clock + days * RS_DAY, start.zone, start.is_date && !(seconds % RS_DAY)};
  if (seconds && rs_ics_zone_has_rules(start.zone))
    *end = (RsIcsTime){rs_ics_time_get_instant(*end), rs_ics_zones_get_utc(finder->zones)};
  end->clock += seconds;
  return TRUE;
}

/* A cancelled meeting may have no start but that which it had. */
static gboolean read_start_and_end(Finder *finder, const RsIcsEvent *event) {
  RsIcsMeetings *meetings = finder->meetings;
  const RsIcsLine *end = &event->lines[RS_ICS_DTEND], *duration = &event->lines[RS_ICS_DURATION];
  const RsIcsLine *start =
      &event
           ->lines[rs_ics_event_has(event, RS_ICS_DTSTART) ? RS_ICS_DTSTART : RS_ICS_RECURRENCE_ID];
  if (!start->value.length)
    return fail(finder, _("The event has no start."));
  if (!read_time(finder, start, start->value, &meetings->start))
    return FALSE;
  meetings->has_start = TRUE;
  meetings->series_start = meetings->end = meetings->start;
  if (!end->value.length && duration->value.length)
    return add_duration(finder, duration, duration->value, meetings->start, &meetings->end,
                        &finder->length);
  if (!end->value.length)
    meetings->end.clock += meetings->start.is_date ? RS_DAY : 0;
  else if (!read_time(finder, end, end->value, &meetings->end))
    return FALSE;
  /* Some programs call every time a date. */
  if (meetings->start.is_date && !meetings->end.is_date && meetings->end.clock % RS_DAY)
    meetings->series_start = meetings->start =
        (RsIcsTime){meetings->start.clock, meetings->end.zone};
  finder->length =
      rs_ics_time_get_clock(meetings->end, meetings->start.zone) - meetings->start.clock;
  return TRUE;
}

/* Outlook names a day of an all-day series by its midnight, even in UTC. */
static RsIcsTime put_on_clock(const Finder *finder, RsIcsTime time, RsIcsTime start) {
  if (time.is_date)
    return time;
  if (!start.is_date)
    return start.zone && !start.zone->rules && time.zone && time.zone != start.zone
               ? time
               : (RsIcsTime){rs_ics_time_get_clock(time, start.zone ? start.zone : finder->home),
                             start.zone};
  if (time.zone == rs_ics_zones_get_utc(finder->zones) && time.clock % RS_DAY)
    time.clock =
        finder->home ? rs_ics_time_get_clock(time, finder->home) : time.clock + RS_DAY / 2 - 1;
  return (RsIcsTime){rs_floor_to(time.clock, RS_DAY), .is_date = TRUE};
}

/* A date beside a series with times means its usual time. */
static RsIcsTime put_at_start(const Finder *finder, RsIcsTime time, RsIcsTime start) {
  if (!time.is_date)
    return put_on_clock(finder, time, start);
  start.clock += time.clock - rs_floor_to(start.clock, RS_DAY);
  return start;
}

static gboolean add_date(Finder *finder, const RsIcsLine *line, RsSpan item, RsIcsTime start) {
  RsIcsMeetings *meetings = finder->meetings;
  RsIcsPeriod period;
  if (!read_time(finder, line, rs_ics_take_item(&item, '/'), &period.start))
    return FALSE;
  if (line->property == RS_ICS_EXDATE) {
    period.start = put_on_clock(finder, period.start, start);
    g_array_append_val(meetings->skipped, period.start);
    return TRUE;
  }
  gint64 length = finder->length;
  if (item.length && g_ascii_isdigit(*item.data)) {
    if (!read_time(finder, line, item, &period.end))
      return FALSE;
    length = rs_ics_time_get_clock(period.end, period.start.zone) - period.start.clock;
  } else if (item.length && !add_duration(finder, line, item, period.start, &period.end, &length)) {
    return FALSE;
  }
  period.start = put_at_start(finder, period.start, start);
  if (length == finder->length || period.start.clock == start.clock)
    g_array_append_val(meetings->added, period.start);
  else
    g_array_append_val(meetings->periods, period);
  return TRUE;
}

static gboolean read_repetition(Finder *finder, const RsIcsEvent *series, RsIcsTime start) {
  if (rs_ics_event_has(series, RS_ICS_EXRULE))
    return fail(finder, _("The event leaves out meetings by a rule (EXRULE), which calendars no "
                          "longer use."));
  rs_string_append_span(finder->meetings->rule, rs_ics_trim(series->lines[RS_ICS_RRULE].value));
  for (RsIcsProperty property = RS_ICS_RDATE; property <= RS_ICS_EXDATE; property++) {
    RsIcsLine line;
    for (RsSpan rest = series->list;
         rs_ics_event_has(series, property) && rs_ics_event_take_line(&rest, property, &line);)
      for (RsSpan list = line.value; list.length;) {
        RsSpan item = rs_ics_trim(rs_ics_take_item(&list, ','));
        if (item.length && !add_date(finder, &line, item, start))
          return FALSE;
      }
  }
  return TRUE;
}

/* The meetings of a series that fall to one event: those from `from` to before `to`. */
typedef struct {
  RsIcsTime start; /* of the series */
  gint64 from, to, shift;
} Part;

static RsIcsTime shift_time(const Finder *finder, const Part *part, gint64 clock) {
  RsIcsTime time = finder->meetings->start;
  time.clock = clock + part->shift;
  return time;
}

/* `times` are RsIcsTime, or start with one. */
static void keep_within(const Finder *finder, const Part *part, GArray *times) {
  const guint size = g_array_get_element_size(times);
  guint n_kept = 0;
  for (guint i = 0; i < times->len; i++) {
    RsIcsTime *time = (RsIcsTime *)(gpointer)(times->data + (gsize)i * size);
    gint64 clock = put_at_start(finder, *time, part->start).clock;
    if (clock < part->from || clock >= part->to)
      continue;
    if (part->shift)
      *time = shift_time(finder, part, clock);
    memmove(times->data + (gsize)n_kept++ * size, time, size);
  }
  times->len = n_kept;
}

static gint64 find_last(const Finder *finder, RsSpan rule, const Part *part) {
  RsIcsTime until;
  gint64 last = part->to == NEVER ? NEVER : part->to - 1;
  if (!rs_ics_time_parse(finder->zones, NULL, rs_ics_rule_get_part(rule, "UNTIL"), &until))
    return last;
  return MIN(last, until.is_date ? until.clock + RS_DAY - 1
                                 : rs_ics_time_get_clock(until, part->start.zone ? part->start.zone
                                                                                 : finder->home));
}

static gboolean cut_rule(Finder *finder, const Part *part) {
  RsIcsMeetings *meetings = finder->meetings;
  g_autofree char *text = g_strdup(meetings->rule->str);
  const RsSpan rule = rs_span_of(text);
  const gint64 last = find_last(finder, rule, part);
  const gboolean has_end = last != NEVER || rs_ics_rule_get_part(rule, "COUNT").length;
  g_string_truncate(meetings->rule, 0);
  g_autoptr(GArray) all = rs_ics_rule_list(
      rule, part->start.clock, has_end ? last : MAX(part->from, part->start.clock) + LONGEST_GAP,
      MAX_LISTED);
  const gint64 *first = all ? (const gint64 *)(gpointer)all->data : NULL;
  const gint64 *end = first ? first + all->len : NULL;
  while (first < end && *first < part->from)
    first++;
  if (all && first == end)
    return TRUE;
  if (all && rs_ics_rule_shift(rule, *first, part->shift, meetings->rule)) {
    if (has_end)
      rs_ics_put_time(g_string_append(meetings->rule, ";UNTIL="), end[-1] + part->shift,
                      RS_ICS_WALL_CLOCK);
    /* The part may begin with a meeting that the rule does not give. */
    if (*first + part->shift != meetings->start.clock)
      g_array_append_val(meetings->added, meetings->start);
    meetings->start.clock = *first + part->shift;
    return TRUE;
  }
  g_string_truncate(meetings->rule, 0);
  if (!all || !has_end)
    return fail(finder, _("The later meetings of this series were changed in a way that cannot be "
                          "followed. End the series, and begin a new one."));
  for (; first < end; first++) {
    RsIcsTime time = shift_time(finder, part, *first);
    if (time.clock != meetings->start.clock)
      g_array_append_val(meetings->added, time);
  }
  return TRUE;
}

static gboolean cut(Finder *finder, const Part *part) {
  RsIcsMeetings *meetings = finder->meetings;
  keep_within(finder, part, meetings->skipped);
  keep_within(finder, part, meetings->added);
  keep_within(finder, part, meetings->periods);
  return !meetings->rule->len || cut_rule(finder, part);
}

/* The event is put on its series' clock, and the periods that it takes over get its own length. */
static gboolean continue_series(Finder *finder, const RsIcsEvent *series, RsIcsTime id,
                                Part *part) {
  RsIcsMeetings *meetings = finder->meetings;
  const RsIcsLine *start = &series->lines[RS_ICS_DTSTART];
  if (series->bad_line.length)
    return blame(finder, series->bad_line);
  if (!start->value.length)
    return TRUE;
  if (!read_time(finder, start, start->value, &part->start))
    return FALSE;
  if (!meetings->start.is_date && part->start.zone)
    meetings->start = put_on_clock(finder, meetings->start, part->start);
  meetings->series_start = part->start;
  part->from = put_at_start(finder, id, part->start).clock;
  meetings->shift = part->shift = meetings->start.clock - part->from;
  if (!read_repetition(finder, series, part->start))
    return FALSE;
  for (guint i = 0; i < meetings->periods->len; i++)
    g_array_append_val(meetings->added, g_array_index(meetings->periods, RsIcsPeriod, i).start);
  meetings->periods->len = 0;
  return TRUE;
}

static gboolean is_skipped(GHashTable *skipped, gint64 clock) {
  /* Twice the clock, and one more for a date. */
  gint64 exact = 2 * clock, day = 2 * rs_floor_to(clock, RS_DAY) + 1;
  return g_hash_table_contains(skipped, &exact) || g_hash_table_contains(skipped, &day);
}

static void take_notes(Finder *finder, const GArray *notes, Part *part) {
  RsIcsMeetings *meetings = finder->meetings;
  for (guint i = 0; i < notes->len; i++) {
    const RsIcsNote *note = &g_array_index(notes, RsIcsNote, i);
    if (note->kind != RS_ICS_NOTE_ENDS_BEFORE && note->kind != RS_ICS_NOTE_SKIPS)
      continue;
    RsIcsTime time = put_on_clock(finder, note->time, part->start);
    gint64 clock = put_at_start(finder, time, part->start).clock;
    gboolean takes_first = clock == MAX(part->from, part->start.clock);
    if (note->kind == RS_ICS_NOTE_SKIPS)
      g_array_append_val(meetings->skipped, time);
    else
      part->to = MIN(part->to, clock);
    if (note->kind == RS_ICS_NOTE_ENDS_BEFORE
            ? clock <= MAX(part->from, part->start.clock)
            : takes_first && !rs_ics_meetings_repeat(meetings) && !meetings->periods->len)
      meetings->is_replaced = TRUE;
  }
}

/* A period has a row of its own, which stands in for any other meeting that starts with it. */
static void settle_periods(RsIcsMeetings *meetings) {
  GArray *periods = meetings->periods, *skipped = meetings->skipped;
  g_autofree gint64 *keys = g_new(gint64, skipped->len + periods->len);
  g_autoptr(GHashTable) set = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < skipped->len; i++) {
    const RsIcsTime *time = &g_array_index(skipped, RsIcsTime, i);
    keys[i] = 2 * time->clock + time->is_date;
    g_hash_table_add(set, &keys[i]);
  }
  guint n_kept = 0;
  for (guint i = 0; i < periods->len; i++) {
    const RsIcsPeriod period = g_array_index(periods, RsIcsPeriod, i);
    if (is_skipped(set, period.start.clock))
      continue;
    keys[skipped->len] = 2 * period.start.clock;
    g_hash_table_add(set, &keys[skipped->len]);
    g_array_append_val(skipped, period.start);
    g_array_index(periods, RsIcsPeriod, n_kept++) = period;
  }
  periods->len = n_kept;
}

static gboolean check_sound(const Finder *finder, const RsIcsEvent *event) {
  if (event->head.damage == RS_ICS_TOO_LARGE)
    return fail(finder, _("The event’s title, rooms and dates take more than 512 KiB, which is the "
                          "limit."));
  if (event->head.damage)
    return fail(finder, _("The file is damaged here: the event lacks its first or its last line."));
  return !event->bad_line.length || blame(finder, event->bad_line);
}

/* Some programs copy a series' rule into each of its changed meetings. */
static gboolean find_series(Finder *finder, const RsIcsEvent *event, const GArray *notes,
                            const RsIcsEvent *series) {
  RsIcsMeetings *meetings = finder->meetings;
  const RsIcsLine *id_line = &event->lines[RS_ICS_RECURRENCE_ID];
  Part part = {meetings->start, G_MININT64, NEVER};
  RsIcsTime id = {0};
  if (id_line->value.length && !read_time(finder, id_line, id_line->value, &id))
    return FALSE;
  meetings->id = rs_ics_time_get_instant(id);
  if (id_line->value.length && !rs_ics_line_has_range(id_line))
    return TRUE;
  gboolean continues = series && id_line->value.length && !rs_ics_event_has(event, RS_ICS_RRULE);
  if (!(continues ? continue_series(finder, series, id, &part)
                  : read_repetition(finder, event, meetings->start)))
    return FALSE;
  take_notes(finder, notes, &part);
  if (!meetings->is_replaced && (continues || part.to != NEVER) && !cut(finder, &part))
    return FALSE;
  if (meetings->periods->len)
    settle_periods(meetings);
  if (rs_ics_meetings_repeat(meetings))
    meetings->end = (RsIcsTime){meetings->start.clock + finder->length, meetings->start.zone,
                                meetings->end.is_date};
  return TRUE;
}

void rs_ics_meetings_find(RsIcsMeetings *meetings, const RsIcsEvent *event, const GArray *notes,
                          const RsIcsEvent *series, RsIcsZones *zones, const RsIcsZone *home) {
  g_free(meetings->fault);
  *meetings = (RsIcsMeetings){.rule = g_string_truncate(meetings->rule, 0),
                              meetings->skipped,
                              meetings->added,
                              meetings->periods};
  meetings->skipped->len = meetings->added->len = meetings->periods->len = 0;
  Finder finder = {meetings, zones, home};
  const gboolean is_timed = read_start_and_end(&finder, event);
  if (!check_sound(&finder, event) || !is_timed || !find_series(&finder, event, notes, series))
    meetings->periods->len = 0;
  for (guint i = 0; i < notes->len; i++)
    meetings->is_replaced |= g_array_index(notes, RsIcsNote, i).kind == RS_ICS_NOTE_REPLACED;
}
