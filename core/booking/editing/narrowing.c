/* Each way is tried in turn, and counts only if the row then reads as fewer of its meetings, with
 * all that are wanted among them. If some are still too many, the wanted ones are parted. */
#include "booking/editing/narrowing.h"

#include "booking/editing/rewriter-private.h"
#include "table/values/days.h"

typedef struct {
  const RsMeeting *all;
  guint count;
} Meetings;

typedef struct {
  RsRewriter *rewriter;
  const RsReading *reading;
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
    RsMeeting meeting = {{booking->start, booking->end},
                         rs_day_of(booking->start + booking->start_offset)};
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

static void set_day(RsRewriter *rewriter, int column, gint32 day) {
  g_autofree char *old = rs_rewriter_dup_column(rewriter, column);
  g_autofree char *new = rs_rewriter_spell_day(rewriter, old, day);
  rs_rewriter_set_column(rewriter, column, new);
}

/* The ways */

static void by_weekdays(const Narrowing *narrowing) {
  rs_rewriter_set_weekdays(narrowing->rewriter, get_weekdays(narrowing->wanted));
}

static void by_dates(const Narrowing *narrowing) {
  const int *columns = narrowing->reading->roles.of;
  if (narrowing->wanted.all->day != narrowing->held.all->day)
    set_day(narrowing->rewriter, columns[RS_ROLE_START], narrowing->wanted.all->day);
  if (get_last_day(narrowing->wanted) != get_last_day(narrowing->held))
    set_day(narrowing->rewriter, columns[RS_ROLE_END], get_last_day(narrowing->wanted));
}

static void (*const WAYS[])(const Narrowing *) = {by_weekdays, by_dates};

/* Parting */

static gboolean narrow(RsRewriter *rewriter, RsSpan row, Meetings wanted, GPtrArray *rows);

static gboolean part_by_weekday(RsRewriter *rewriter, RsSpan row, Meetings wanted,
                                GPtrArray *rows) {
  g_autoptr(GArray) part = g_array_new(FALSE, FALSE, sizeof(RsMeeting));
  for (guint weekday = 0; weekday < 7; weekday++) {
    g_array_set_size(part, 0);
    for (guint i = 0; i < wanted.count; i++)
      if (rs_day_get_weekday(wanted.all[i].day) == weekday)
        g_array_append_vals(part, &wanted.all[i], 1);
    if (part->len == wanted.count || (part->len && !narrow(rewriter, row, view(part), rows)))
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

static GArray *read_meetings(RsRewriter *rewriter, RsSpan row) {
  RsParsedRow read = rs_rewriter_read(rewriter, row);
  return rs_meetings_list(&read);
}

static gboolean narrow(RsRewriter *rewriter, RsSpan row, Meetings wanted, GPtrArray *rows) {
  g_autoptr(GString) text = g_string_new_len(row.data, (gssize)row.length);
  g_autoptr(GArray) held = read_meetings(rewriter, rs_string_pad(text));
  for (gsize way = 0; way < G_N_ELEMENTS(WAYS) && held->len > wanted.count; way++) {
    rs_rewriter_begin(rewriter, rs_string_pad(text));
    WAYS[way](&(Narrowing){rewriter, rs_source_get_reading(rewriter->source), wanted, view(held)});
    g_autoptr(GArray) left = read_meetings(rewriter, rs_string_pad(rewriter->text));
    if (rewriter->unwritable || left->len >= held->len || !covers(view(held), view(left)) ||
        !covers(view(left), wanted))
      continue;
    rs_string_append_span(g_string_truncate(text, 0), rs_string_pad(rewriter->text));
    g_array_unref(held);
    held = g_steal_pointer(&left);
  }
  const guint n_rows = rows->len;
  if (n_rows == RS_MAX_NARROWED_ROWS || !covers(view(held), wanted))
    return FALSE;
  if (held->len == wanted.count) {
    g_ptr_array_add(rows, g_steal_pointer(&text));
    return TRUE;
  }
  if (part_at_gaps(rewriter, rs_string_pad(text), wanted, view(held), rows))
    return TRUE;
  g_ptr_array_set_size(rows, (int)n_rows);
  return part_by_weekday(rewriter, rs_string_pad(text), wanted, rows);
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
