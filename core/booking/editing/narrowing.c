/* Each way is tried in turn, and counts only if the row then reads as fewer of its meetings, with
 * all that are wanted among them. If some are still too many, the wanted ones are parted. */
#include "booking/editing/narrowing.h"

#include "booking/editing/pattern-cells.h"
#include "table/values/days.h"

typedef struct {
  const RsMeeting *all;
  guint count;
} Meetings;

typedef struct {
  RsRewriter *rewriter;
  const int *columns; /* of the roles */
  Meetings wanted, held;
} Narrowing;

static Meetings view(const GArray *meetings) {
  return (Meetings){(const RsMeeting *)meetings->data, meetings->len};
}

static int compare_meetings(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const RsMeeting *)a)->time.from, ((const RsMeeting *)b)->time.from);
}

GArray *rs_meetings_list(const RsParsedRow *row) {
  GArray *meetings = g_array_new(FALSE, FALSE, sizeof(RsMeeting));
  for (guint i = 0; i < row->n_bookings; i++) {
    const RsBooking *booking = &row->bookings[i];
    const gint64 local = booking->start + booking->start_offset;
    RsMeeting meeting = {{booking->start, booking->end},
                         rs_day_of(local),
                         (gint32)(local - rs_floor_to(local, RS_DAY))};
    if (!i || booking->start != booking[-1].start)
      g_array_append_val(meetings, meeting);
  }
  g_array_sort(meetings, compare_meetings);
  return meetings;
}

gboolean rs_meetings_find(const GArray *meetings, gint64 start, guint *index) {
  return g_array_binary_search((GArray *)meetings, &(RsMeeting){{start}}, compare_meetings, index);
}

static gboolean covers(Meetings all, Meetings some) {
  guint found = 0;
  for (guint i = 0; i < all.count && found < some.count; i++)
    found += memcmp(&all.all[i].time, &some.all[found].time, sizeof(RsPeriod)) == 0;
  return found == some.count;
}

static gint32 get_last_day(Meetings meetings) {
  return meetings.all[meetings.count - 1].day;
}

static guint get_weekdays(Meetings meetings) {
  guint weekdays = 0;
  for (guint i = 0; i < meetings.count; i++)
    weekdays |= 1U << rs_day_get_weekday(meetings.all[i].day);
  return weekdays;
}

static void shift_day(RsRewriter *rewriter, int column, gint32 days) {
  g_autofree char *old = rs_rewriter_dup_column(rewriter, column);
  gint32 day = 0;
  if (!rs_rewriter_get_day(rewriter, column, &day))
    return;
  g_autofree char *new = rs_rewriter_spell_day(rewriter, old, day + days);
  rs_rewriter_set_column(rewriter, column, new);
}

static void set_day(RsRewriter *rewriter, int column, gint32 day) {
  gint32 old = 0;
  if (rs_rewriter_get_day(rewriter, column, &old))
    shift_day(rewriter, column, day - old);
}

/* Bit 0 stands for the meetings whose week has no number. */
static guint64 get_weeks(const RsRewriter *rewriter, Meetings meetings, guint weekdays) {
  guint64 weeks = 0;
  for (guint i = 0; i < meetings.count; i++)
    if (weekdays >> rs_day_get_weekday(meetings.all[i].day) & 1)
      weeks |= (guint64)1 << rs_pattern_number_week(rewriter, meetings.all[i].day);
  return weeks;
}

/* How many of those that are held start before this one. */
static guint count_before(Meetings held, const RsMeeting *meeting) {
  guint count = 0;
  while (count < held.count && held.all[count].time.from < meeting->time.from)
    count++;
  return count;
}

/* The earliest start in a file may say where its week 1 is. */
static gboolean may_start_later(const Narrowing *narrowing) {
  return narrowing->columns[RS_ROLE_WEEKS] == RS_NO_COLUMN;
}

static gboolean is_unbroken(const Narrowing *narrowing) {
  const Meetings held = narrowing->held, wanted = narrowing->wanted;
  return count_before(held, &wanted.all[wanted.count - 1]) - count_before(held, wanted.all) ==
         wanted.count - 1;
}

/* The ways */

static void by_not_repeating(const Narrowing *narrowing) {
  const RsMeeting *only = narrowing->wanted.all;
  if (narrowing->wanted.count > 1 || !may_start_later(narrowing))
    return;
  const gint64 length = only->time.to - only->time.from;
  gint32 start = 0, end = 0;
  rs_rewriter_get_day(narrowing->rewriter, narrowing->columns[RS_ROLE_START], &start);
  rs_rewriter_get_day(narrowing->rewriter, narrowing->columns[RS_ROLE_END], &end);
  rs_pattern_set_once(narrowing->rewriter);
  rs_pattern_set_weekdays(narrowing->rewriter, get_weekdays(narrowing->wanted));
  set_day(narrowing->rewriter, narrowing->columns[RS_ROLE_START], only->day);
  set_day(narrowing->rewriter, narrowing->columns[RS_ROLE_END],
          only->day + (gint32)MIN(end - start, (only->second + length) / RS_DAY));
}

/* A row that has its dates from the term gets its own, in columns that other rows fill. */
static void by_own_dates(const Narrowing *narrowing) {
  const int start = narrowing->columns[RS_ROLE_START], end = narrowing->columns[RS_ROLE_END];
  g_autofree char *old = rs_rewriter_dup_column(narrowing->rewriter, start);
  if (*old || start == RS_NO_COLUMN || rs_day_is_undated(narrowing->wanted.all->day) ||
      !is_unbroken(narrowing))
    return;
  rs_pattern_fill_day(narrowing->rewriter, RS_ROLE_START, narrowing->wanted.all->day);
  if (end != RS_NO_COLUMN && end != start)
    rs_pattern_fill_day(narrowing->rewriter, RS_ROLE_END, get_last_day(narrowing->wanted));
}

static void by_weekdays(const Narrowing *narrowing) {
  rs_pattern_set_weekdays(narrowing->rewriter, get_weekdays(narrowing->wanted));
}

static void by_weeks(const Narrowing *narrowing) {
  const guint64 weeks = get_weeks(narrowing->rewriter, narrowing->wanted, G_MAXUINT);
  if (!(weeks & 1))
    rs_pattern_set_weeks(narrowing->rewriter, weeks);
}

static void by_end_date(const Narrowing *narrowing) {
  const int column = narrowing->columns[RS_ROLE_END];
  gint32 end = 0;
  if (get_last_day(narrowing->wanted) != get_last_day(narrowing->held) &&
      rs_rewriter_get_day(narrowing->rewriter, column, &end) &&
      end >= get_last_day(narrowing->held))
    set_day(narrowing->rewriter, column, get_last_day(narrowing->wanted));
}

static void by_end_of_repeat(const Narrowing *narrowing) {
  const RsMeeting *last = &narrowing->wanted.all[narrowing->wanted.count - 1];
  if (last->day != get_last_day(narrowing->held))
    rs_pattern_set_end(narrowing->rewriter, last->day, count_before(narrowing->held, last) + 1);
}

static void by_start_date(const Narrowing *narrowing) {
  if (!may_start_later(narrowing))
    return;
  set_day(narrowing->rewriter, narrowing->columns[RS_ROLE_START], narrowing->wanted.all->day);
  rs_pattern_keep_end(narrowing->rewriter, get_last_day(narrowing->held),
                      count_before(narrowing->held, narrowing->wanted.all));
}

/* Where the end is that of the first meeting. */
static void by_first_meeting(const Narrowing *narrowing) {
  gint32 start = 0;
  if (!may_start_later(narrowing) ||
      !rs_rewriter_get_day(narrowing->rewriter, narrowing->columns[RS_ROLE_START], &start))
    return;
  by_start_date(narrowing);
  shift_day(narrowing->rewriter, narrowing->columns[RS_ROLE_END],
            narrowing->wanted.all->day - start);
}

static void by_skipping(const Narrowing *narrowing) {
  const Meetings held = narrowing->held, wanted = narrowing->wanted;
  g_autoptr(GArray) skipped = g_array_new(FALSE, FALSE, sizeof(RsMoment));
  for (guint i = 0, next = 0; i < held.count; i++) {
    const RsMeeting *meeting = &held.all[i];
    const gboolean shares_day = (i && meeting[-1].day == meeting->day) ||
                                (i + 1 < held.count && meeting[1].day == meeting->day);
    const RsMoment moment = {meeting->day, meeting->second,
                             .flags = RS_MOMENT_HAS_DATE | (shares_day ? RS_MOMENT_HAS_TIME : 0)};
    if (next < wanted.count && wanted.all[next].time.from == meeting->time.from)
      next++;
    else
      g_array_append_val(skipped, moment);
  }
  rs_pattern_skip(narrowing->rewriter, skipped);
}

static void by_skipping_few(const Narrowing *narrowing) {
  if (narrowing->held.count <= 2 * narrowing->wanted.count)
    by_skipping(narrowing);
}

typedef void (*Way)(const Narrowing *narrowing);

static const Way WAYS[] = {by_not_repeating, by_weekdays,      by_weeks,
                           by_own_dates,     by_end_date,      by_end_of_repeat,
                           by_start_date,    by_first_meeting, by_skipping_few};

/* Parting */

static gboolean narrow(RsRewriter *rewriter, RsSpan row, Meetings wanted, GPtrArray *rows);

/* Weekdays that have the same weeks stay together. */
static gboolean part_by_weekday(RsRewriter *rewriter, RsSpan row, Meetings wanted,
                                GPtrArray *rows) {
  g_autoptr(GArray) some = g_array_new(FALSE, FALSE, sizeof(RsMeeting));
  for (guint left = get_weekdays(wanted), weekdays; left; left &= ~weekdays) {
    weekdays = left & -left;
    const guint64 weeks = get_weeks(rewriter, wanted, weekdays);
    for (guint other = 1; other <= left && !(weeks & 1); other <<= 1)
      weekdays |= get_weeks(rewriter, wanted, other) == weeks ? other : 0;
    g_array_set_size(some, 0);
    for (guint i = 0; i < wanted.count; i++)
      if (weekdays >> rs_day_get_weekday(wanted.all[i].day) & 1)
        g_array_append_vals(some, &wanted.all[i], 1);
    if (some->len == wanted.count || !narrow(rewriter, row, view(some), rows))
      return FALSE;
  }
  return TRUE;
}

/* Into runs with no other meeting between. */
static gboolean part_at_gaps(RsRewriter *rewriter, RsSpan row, Meetings wanted, Meetings held,
                             GPtrArray *rows) {
  for (guint first = 0, at = 0, end; first < wanted.count; first = end) {
    while (held.all[at].time.from != wanted.all[first].time.from)
      at++;
    for (end = first; end < wanted.count && held.all[at].time.from == wanted.all[end].time.from;)
      end++, at++;
    if (end - first == wanted.count ||
        !narrow(rewriter, row, (Meetings){wanted.all + first, end - first}, rows))
      return FALSE;
  }
  return TRUE;
}

/* Whether a row with a date is one booking, beside rows with none. */
static gboolean has_single_dates(const RsRewriter *rewriter) {
  const RsReading *reading = rs_source_get_reading(rewriter->source);
  const int end = reading->roles.of[RS_ROLE_END];
  return reading->series.dates == RS_DATES_SOME &&
         !rs_roles_have(&reading->roles, RS_ROLE_SKIPPED) &&
         (end == RS_NO_COLUMN || end == reading->roles.of[RS_ROLE_START]);
}

static gboolean part_singly(RsRewriter *rewriter, RsSpan row, Meetings wanted, GPtrArray *rows) {
  for (guint i = 0; i < wanted.count; i++)
    if (wanted.count == 1 || !narrow(rewriter, row, (Meetings){wanted.all + i, 1}, rows))
      return FALSE;
  return TRUE;
}

static GArray *read_meetings(RsRewriter *rewriter, RsSpan row) {
  RsParsedRow read = rs_rewriter_read(rewriter, row);
  return rs_meetings_list(&read);
}

/* Changes `text` and `*held` if the way leads anywhere. */
static void try_way(RsRewriter *rewriter, Way way, Meetings wanted, GString *text, GArray **held) {
  if ((*held)->len == wanted.count)
    return;
  rs_rewriter_begin(rewriter, rs_string_pad(text));
  way(&(Narrowing){rewriter, rs_source_get_reading(rewriter->source)->roles.of, wanted,
                   view(*held)});
  if (rewriter->unwritable || g_string_equal(rewriter->text, text))
    return;
  g_autoptr(GArray) left = read_meetings(rewriter, rs_string_pad(rewriter->text));
  if (left->len >= (*held)->len || !covers(view(*held), view(left)) || !covers(view(left), wanted))
    return;
  rs_string_append_span(g_string_truncate(text, 0), rs_string_pad(rewriter->text));
  g_array_unref(*held);
  *held = g_steal_pointer(&left);
}

static gboolean part(RsRewriter *rewriter, RsSpan row, Meetings wanted, Meetings held,
                     GPtrArray *rows) {
  const int n_rows = (int)rows->len;
  const gboolean has_weeks = rs_pattern_number_week(rewriter, wanted.all->day) > 0;
  if (!has_weeks && part_at_gaps(rewriter, row, wanted, held, rows))
    return TRUE;
  g_ptr_array_set_size(rows, n_rows);
  if (part_by_weekday(rewriter, row, wanted, rows))
    return TRUE;
  g_ptr_array_set_size(rows, n_rows);
  if (has_single_dates(rewriter) && part_singly(rewriter, row, wanted, rows))
    return TRUE;
  g_ptr_array_set_size(rows, n_rows);
  return FALSE;
}

static gboolean narrow(RsRewriter *rewriter, RsSpan row, Meetings wanted, GPtrArray *rows) {
  g_autoptr(GString) text = g_string_new_len(row.data, (gssize)row.length);
  g_autoptr(GArray) held = read_meetings(rewriter, rs_string_pad(text));
  if (rows->len == RS_MAX_NARROWED_ROWS || !covers(view(held), wanted))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(WAYS); i++)
    try_way(rewriter, WAYS[i], wanted, text, &held);
  if (held->len > wanted.count && part(rewriter, rs_string_pad(text), wanted, view(held), rows))
    return TRUE;
  try_way(rewriter, by_skipping, wanted, text, &held);
  if (held->len == wanted.count)
    g_ptr_array_add(rows, g_steal_pointer(&text));
  return !text;
}

static void free_text(gpointer text) {
  g_string_free(text, TRUE);
}

GPtrArray *rs_row_narrow(RsRewriter *rewriter, RsSpan row, const RsMeeting *meetings,
                         guint n_meetings) {
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_text);
  return n_meetings && narrow(rewriter, row, (Meetings){meetings, n_meetings}, rows)
             ? g_steal_pointer(&rows)
             : NULL;
}
