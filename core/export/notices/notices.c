/* Each row's changes are put into words once, and then sorted under each of its people. */
#include "export/notices/notices.h"

#include "base/line.h"
#include "base/words.h"
#include "booking/editing/narrowing.h"
#include "booking/editing/row-editor.h"
#include "booking/when.h"
#include "export/copy/gather.h"
#include "export/notices/addressees.h"
#include "table/values/natural.h"
#include "timetable/changes.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define MAX_LISTED_CHANGES 200
/* Windows hands no longer link to a program. */
#define MAX_LINK_BYTES 2000
#define KEY_TAIL_BYTES (2 * sizeof(guint64))

enum { NAME, ADDRESS, TITLE, WORDS, N_FIELDS };

typedef struct {
  guint64 first, count; /* of the changes */
} Range;

struct RsNotices {
  RsResult *result;
  RsStore *changes; /* each has N_FIELDS strings */
  RsStore *ranges;
};

/* Wording */

/* Meetings of one row that follow each other and change alike. */
typedef struct {
  RsBooking first; /* its times */
  RsRow row;       /* with no text */
  char *old_room, *new_room;
  RsPeriod shift; /* on the row's clock */
  guint count, last_index, old_weekdays, new_weekdays;
  gint64 last_local;
  RsBooking new_first;
} Run;

typedef struct {
  RsSortStream *sort;
  RsAddressBook *book;
  RsRowEditor *editor;
  const GArray *addressees; /* of the run's row */
  GArray *meetings;         /* likewise, if it has several */
  RsRowClock clock;         /* likewise */
  Run run;
} Wording;

static void clear_run(Run *run) {
  g_free(run->old_room);
  g_free(run->new_room);
  *run = (Run){0};
}

static void clear_wording(Wording *wording) {
  clear_run(&wording->run);
  g_clear_pointer(&wording->meetings, g_array_unref);
  rs_row_editor_free(wording->editor);
  rs_address_book_free(wording->book);
  rs_sort_stream_free(wording->sort);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wording, clear_wording)

static char *word_place(const Run *run, const char *room, const RsBooking *first, gint64 shift,
                        guint weekdays) {
  if (run->count == 1) {
    g_autofree char *when = rs_when_span(first);
    return g_strjoin(", ", room, when, NULL);
  }
  /* Meetings share their time on the clock, but not always its offset. */
  RsBooking on_the_clock = *first;
  on_the_clock.flags &= ~RS_BOOKING_ZONED;
  g_autofree char *days = rs_when_weekdays(weekdays), *times = rs_when_times(&on_the_clock);
  g_autofree char *repeats =
      rs_when_repeats(run->count, first->start + first->start_offset, run->last_local + shift);
  return g_strdup_printf("%s, %s, %s (%s)", room, days, times, repeats);
}

/* Rows that name nobody are told apart by their titles, or else by themselves. */
static gboolean push(Wording *wording, const RsAddressee *to, const char *words, GError **error) {
  const Run *run = &wording->run;
  const gboolean is_known = *to->name || *to->address;
  g_autofree char *row = rs_line_of_row_number(run->row.number);
  const char *title = is_known || *to->title ? to->title : row;
  g_autoptr(GString) key = g_string_new(NULL), value = g_string_new(NULL);
  rs_natural_key_append(key, rs_span_of(*to->name ? to->name : is_known ? to->address : title));
  rs_natural_key_append(g_string_append_c(key, '\0'), rs_span_of(to->address));
  g_string_append_c(g_string_append_c(key, '\0'), (char)is_known);
  const char *fields[N_FIELDS] = {to->name, to->address, title, words};
  for (guint i = 0; i < N_FIELDS; i++)
    g_string_append_len(value, fields[i], (gssize)strlen(fields[i]) + 1);
  char *tail = g_string_set_size(key, key->len + KEY_TAIL_BYTES)->str + key->len - KEY_TAIL_BYTES;
  rs_store_be64(tail, (guint64)(run->first.start + RS_FOREVER));
  rs_store_be64(tail + sizeof(guint64),
                XXH3_64bits_withSeed(words, strlen(words), g_str_hash(title)));
  return rs_sort_stream_push(wording->sort, (RsSpan){key->str, key->len},
                             (RsSpan){value->str, value->len}, error);
}

static gboolean end_run(Wording *wording, GError **error) {
  Run *run = &wording->run;
  if (!run->count)
    return TRUE;
  g_autofree char *old = word_place(run, run->old_room, &run->first, 0, run->old_weekdays);
  g_autofree char *new =
      word_place(run, run->new_room, &run->new_first, run->shift.from, run->new_weekdays);
  /* Translators: each is a room and a time. */
  g_autofree char *words = g_strdup_printf(_("Before: %1$s\nNow: %2$s"), old, new);
  gboolean pushed = TRUE;
  for (guint i = 0; pushed && i < wording->addressees->len; i++)
    pushed = push(wording, &g_array_index(wording->addressees, RsAddressee, i), words, error);
  clear_run(run);
  return pushed;
}

static void begin_row(Wording *wording, const RsBooking *booking) {
  wording->addressees = rs_address_book_look_up(wording->book, &booking->row);
  g_clear_pointer(&wording->meetings, g_array_unref);
  wording->clock = (RsRowClock){0};
  if (!(booking->flags & (RS_BOOKING_MEETING | RS_BOOKING_ZONED)))
    return;
  RsRewriter *rewriter = rs_row_editor_get_rewriter(wording->editor, booking->row.file);
  RsParsedRow read = rs_rewriter_read(rewriter, booking->row.text);
  wording->meetings = booking->flags & RS_BOOKING_MEETING ? rs_meetings_list(&read) : NULL;
  wording->clock = rs_rewriter_get_clock(rewriter);
}

/* A booking with both a new room and a new time comes twice, and each says all. */
static gboolean is_news(const RsDecidedRow *change) {
  return change->decision.action == RS_ACTION_MOVE ||
         (change->decision.action == RS_ACTION_RETIME &&
          rs_span_equal(change->room_key, change->booking.room_key));
}

static gboolean add_change(Wording *wording, const RsDecidedRow *change, gboolean is_new_row,
                           GError **error) {
  const RsBooking *booking = &change->booking;
  const gint64 local = booking->start + booking->start_offset;
  g_autofree char *old_room = rs_line_of(booking->room, RS_MAX_NAME_CHARACTERS);
  g_autofree char *new_room = rs_line_of(change->room_name, RS_MAX_NAME_CHARACTERS);
  Run *run = &wording->run;
  if (is_new_row && !end_run(wording, error))
    return FALSE;
  if (is_new_row)
    begin_row(wording, booking);
  const RsPeriod shift = rs_row_clock_measure(
      wording->clock, (RsPeriod){booking->start, booking->end}, change->decision.time);
  guint index = 0;
  const gboolean goes_on =
      wording->meetings && rs_meetings_find(wording->meetings, booking->start, &index) &&
      run->count && index == run->last_index + 1 && (local - run->last_local) % RS_DAY == 0 &&
      memcmp(&shift, &run->shift, sizeof shift) == 0 && g_str_equal(old_room, run->old_room) &&
      g_str_equal(new_room, run->new_room);
  if (!goes_on && !end_run(wording, error))
    return FALSE;
  if (!goes_on)
    *run =
        (Run){*booking,
              booking->row,
              g_steal_pointer(&old_room),
              g_steal_pointer(&new_room),
              shift,
              .new_first = rs_booking_retime(*booking, wording->clock.zone, change->decision.time)};
  run->count++;
  run->last_index = index;
  run->last_local = local;
  run->old_weekdays |= 1U << rs_day_get_weekday(rs_day_of(local));
  run->new_weekdays |= 1U << rs_day_get_weekday(rs_day_of(local + shift.from));
  return TRUE;
}

static gboolean word_changes(Wording *wording, RsStore *changes, RsProgress *progress,
                             GError **error) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(changes);
  RsRowId last = 0;
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, rs_store_get_count(changes));
  for (guint64 i = 0; i < rs_store_get_count(changes); i++) {
    RsDecidedRow change;
    if (!rs_changes_read(reader, i, &change, error) || !rs_check_now_and_then(progress, i, error))
      return FALSE;
    rs_progress_advance(progress, 1, 1);
    const RsRowId row = rs_row_get_id(&change.booking.row);
    if (is_news(&change) &&
        !add_change(wording, &change, !wording->addressees || row != last, error))
      return FALSE;
    last = is_news(&change) ? row : last;
  }
  return end_run(wording, error) && rs_sort_stream_finish(wording->sort, error);
}

static gboolean store_sorted(RsNotices *notices, RsSortStream *sort, GError **error) {
  g_autoptr(GString) last = g_string_new(NULL);
  Range range = {0};
  for (const RsRecord *record; rs_sort_stream_pull(sort, &record, error);) {
    const gboolean is_same_person = record && record->key_length == last->len &&
                                    memcmp(record->key, last->str, last->len - KEY_TAIL_BYTES) == 0;
    if (!is_same_person && range.count) {
      if (!rs_store_append(notices->ranges, &range, sizeof range, error))
        return FALSE;
      range = (Range){range.first + range.count};
    }
    if (!record)
      return TRUE;
    if (is_same_person && memcmp(record->key, last->str, last->len) == 0)
      continue;
    g_string_append_len(g_string_truncate(last, 0), record->key, record->key_length);
    range.count++;
    if (!rs_store_append(notices->changes, rs_record_value(record).data, record->value_length,
                         error))
      return FALSE;
  }
  return FALSE;
}

RsNotices *rs_notices_new(RsReview *review, RsProposal *proposal, RsProgress *progress,
                          GError **error) {
  RsResult *result = rs_review_get_result(review);
  GPtrArray *sources = rs_result_get_sources(result);
  g_auto(RsGathered) gathered = {0};
  if (!rs_gather_changes(&gathered, review, proposal, TRUE, progress, error))
    return NULL;
  g_autoptr(RsNotices) notices = g_atomic_rc_box_new(RsNotices);
  *notices = (RsNotices){rs_result_ref(result), rs_resolve_store_new(result),
                         rs_resolve_store_new(result)};
  g_auto(Wording) wording = {rs_resolve_sort_new(result, 0, 0), rs_address_book_new(sources),
                             rs_row_editor_new(sources, rs_result_get_rules(result))};
  return word_changes(&wording, gathered.changes, progress, error) &&
                 store_sorted(notices, wording.sort, error)
             ? g_steal_pointer(&notices)
             : NULL;
}

RsNotices *rs_notices_ref(RsNotices *notices) {
  return g_atomic_rc_box_acquire(notices);
}

static void clear(gpointer data) {
  RsNotices *notices = data;
  rs_store_discard(notices->changes);
  rs_store_discard(notices->ranges);
  rs_result_unref(notices->result);
}

void rs_notices_unref(RsNotices *notices) {
  g_atomic_rc_box_release_full(notices, clear);
}

guint64 rs_notices_count(const RsNotices *notices) {
  return rs_store_get_count(notices->ranges);
}

guint64 rs_notices_count_changes(const RsNotices *notices) {
  return rs_store_get_count(notices->changes);
}

RsResult *rs_notices_get_result(const RsNotices *notices) {
  return notices->result;
}

/* Reading */

typedef struct {
  RsStoreReader *ranges, *changes;
  guint64 most; /* of a notice's changes */
  RsParagraphFunc func;
  gpointer data;
} Visit;

void rs_notice_free(RsNotice *notice) {
  g_free(notice->name);
  g_free(notice->address);
  g_free(notice->subject);
  g_free(notice->body);
  g_free(notice);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsNotice, rs_notice_free)

static gboolean read_fields(const Visit *visit, guint64 index, const char **fields,
                            GError **error) {
  RsSpan item;
  if (!rs_store_read(visit->changes, index, &item, error))
    return FALSE;
  for (guint i = 0; i < N_FIELDS; i++)
    fields[i] = i ? fields[i - 1] + strlen(fields[i - 1]) + 1 : item.data;
  return TRUE;
}

static char *word_opening(const char *name, guint64 count) {
  g_autofree char *greeting =
      *name && !strchr(name, '@') ? g_strdup_printf(_("Hello %s,"), name) : g_strdup(_("Hello,"));
  return g_strjoin("\n\n", greeting,
                   g_dngettext(GETTEXT_PACKAGE,
                               "Your booking has changed:", "Your bookings have changed:", count),
                   NULL);
}

static gboolean visit_notice(const Visit *visit, guint64 index, GError **error) {
  const char *fields[N_FIELDS];
  Range range;
  if (!rs_store_read_into(visit->ranges, index, &range, sizeof range, error) ||
      !read_fields(visit, range.first, fields, error))
    return FALSE;
  g_autoptr(RsNotice) notice = g_new(RsNotice, 1);
  *notice = (RsNotice){g_strdup(fields[*fields[NAME]      ? NAME
                                       : *fields[ADDRESS] ? ADDRESS
                                                          : TITLE]),
                       g_strdup(fields[ADDRESS]),
                       range.count == 1 && *fields[TITLE]
                           ? g_strdup_printf(_("A change to “%s”"), fields[TITLE])
                           : g_strdup(g_dngettext(GETTEXT_PACKAGE, "A change to your booking",
                                                  "Changes to your bookings", range.count)),
                       NULL, range.count};
  g_autofree char *opening = word_opening(fields[NAME], range.count);
  if (!visit->func(visit->data, notice, NULL, error) ||
      !visit->func(visit->data, notice, opening, error))
    return FALSE;
  for (guint64 i = 0; i < MIN(range.count, visit->most); i++) {
    if (!read_fields(visit, range.first + i, fields, error))
      return FALSE;
    g_autofree char *paragraph =
        g_strconcat(fields[TITLE], *fields[TITLE] ? "\n" : "", fields[WORDS], NULL);
    if (!visit->func(visit->data, notice, paragraph, error))
      return FALSE;
  }
  const guint64 more = range.count - MIN(range.count, visit->most);
  g_autofree char *rest = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "There is %s more change. Save the messages to see all.",
                  "There are %s more changes. Save the messages to see all.", more),
      more);
  return !more || visit->func(visit->data, notice, rest, error);
}

static gboolean visit_notices(RsNotices *notices, Range range, Visit visit, RsProgress *progress,
                              GError **error) {
  g_autoptr(RsStoreReader) ranges = rs_store_reader_new(notices->ranges);
  g_autoptr(RsStoreReader) changes = rs_store_reader_new(notices->changes);
  visit.ranges = ranges;
  visit.changes = changes;
  for (guint64 i = range.first; i < MIN(range.first + range.count, rs_notices_count(notices));
       i++) {
    if (!rs_progress_check(progress, error) || !visit_notice(&visit, i, error))
      return FALSE;
    rs_progress_advance(progress, 1, 1);
  }
  return TRUE;
}

gboolean rs_notices_visit(RsNotices *notices, RsParagraphFunc func, gpointer data,
                          RsProgress *progress, GError **error) {
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, rs_notices_count(notices));
  return visit_notices(notices, (Range){0, rs_notices_count(notices)},
                       (Visit){.most = G_MAXUINT64, func, data}, progress, error);
}

static gboolean add_to_list(gpointer data, const RsNotice *notice, const char *paragraph,
                            GError **error) {
  GPtrArray *list = data;
  if (!paragraph) {
    RsNotice copy = {g_strdup(notice->name), g_strdup(notice->address), g_strdup(notice->subject),
                     NULL, notice->n_changes};
    g_ptr_array_add(list, g_memdup2(&copy, sizeof copy));
    return TRUE;
  }
  RsNotice *last = list->pdata[list->len - 1];
  g_autofree char *before = last->body;
  last->body = before ? g_strjoin("\n\n", before, paragraph, NULL) : g_strdup(paragraph);
  return TRUE;
}

GPtrArray *rs_notices_list(RsNotices *notices, guint64 first, guint count, GError **error) {
  g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)rs_notice_free);
  return visit_notices(notices, (Range){first, count},
                       (Visit){.most = MAX_LISTED_CHANGES, add_to_list, list}, NULL, error)
             ? g_steal_pointer(&list)
             : NULL;
}

/* As RFC 6068 has it. */
char *rs_notice_make_link(const RsNotice *notice, gboolean *has_body) {
  GString *link = g_string_new("mailto:");
  g_string_append_uri_escaped(link, notice->address, "@", FALSE);
  g_string_append_uri_escaped(g_string_append(link, "?subject="), notice->subject, NULL, FALSE);
  const gsize bare = link->len;
  g_autoptr(GString) body = g_string_new(notice->body);
  g_string_replace(body, "\n", "\r\n", 0);
  g_string_append_uri_escaped(g_string_append(link, "&body="), body->str, NULL, FALSE);
  *has_body = link->len <= MAX_LINK_BYTES;
  return g_string_free(*has_body ? link : g_string_truncate(link, bare), FALSE);
}
