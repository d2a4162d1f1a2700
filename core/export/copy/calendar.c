/* The file's bytes go through as they are, but for the events that change. Those that come from
 * another room's calendar go before its last line. */
#include "export/copy/calendar.h"

#include "base/error.h"
#include "export/copy/calendar-changes.h"
#include "export/copy/calendar-event.h"
#include "reading/mapping.h"
#include "table/cells.h"
#include "table/charset.h"
#include "table/rows.h"
#include "table/writing/ics-text.h"

#include <glib/gi18n-lib.h>

#define PIECE_BYTES (256 * RS_KIB)
#define MAX_EVENT_BYTES (32 * RS_MIB)

/* A meeting that a series must leave out, because the event that stood for it is gone. */
typedef struct {
  guint64 from, to;
  RsIcsTime time;
} Exception;

typedef struct {
  const RsCorrections *corrections;
  GPtrArray *sources, *calendars;
  guint file;
  RsOutput *output;
  RsProgress *progress;
  char *separator;
  GArray *exceptions;
  guint next_exception;
  GHashTable *added_zones;
  GHashTable *uids; /* of the events that arrive: how many in the copy would have each */
  GString *text, *first_lines;
} Copy;

/* One pass over a calendar: the copy's own, or one that events come from. */
typedef struct {
  guint file;
  const RsTable *table;
  RsTextStream *stream;
  guint64 offset;
  GString *bytes;
} Pass;

static void clear_copy(Copy *copy) {
  g_ptr_array_unref(copy->calendars);
  g_free(copy->separator);
  g_array_unref(copy->exceptions);
  g_hash_table_unref(copy->added_zones);
  g_hash_table_unref(copy->uids);
  g_string_free(copy->text, TRUE);
  g_string_free(copy->first_lines, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, clear_copy)

static void clear_pass(Pass *pass) {
  rs_text_stream_free(pass->stream);
  g_string_free(pass->bytes, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pass, clear_pass)

static const RsTable *get_table(const Copy *copy, guint file) {
  return rs_source_get_table(copy->sources->pdata[file]);
}

static Pass begin_pass(const Copy *copy, guint file) {
  const RsTable *table = get_table(copy, file);
  return (Pass){file, table, rs_calendar_open_text(table), .bytes = g_string_new(NULL)};
}

static gboolean read_bytes(const Copy *copy, Pass *pass, gsize length, GError **error) {
  gssize got = rs_text_stream_read_fully(pass->stream, g_string_set_size(pass->bytes, length)->str,
                                         length, copy->progress, error);
  g_string_truncate(pass->bytes, (gsize)MAX(got, 0));
  pass->offset += pass->bytes->len;
  return got >= 0 && rs_progress_check(copy->progress, error);
}

/* Only the copy's own bytes are written. */
static gboolean pass_on(const Copy *copy, Pass *pass, guint64 to, GError **error) {
  for (gboolean has_more = TRUE; has_more && pass->offset<to; has_more = pass->bytes->len> 0) {
    if (!read_bytes(copy, pass, (gsize)MIN(to - pass->offset, PIECE_BYTES), error))
      return FALSE;
    if (pass->file != copy->file)
      continue;
    rs_progress_advance(copy->progress, 0, pass->bytes->len);
    if (!rs_output_write(copy->output, pass->bytes->str, pass->bytes->len, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_event(const Copy *copy, Pass *pass, guint64 from, guint64 to, GError **error) {
  if (to - from > MAX_EVENT_BYTES)
    return rs_fail(error, RS_ERROR_LIMIT,
                   _("An event of “%s” that must change has more than 32 MiB, which is the limit. "
                     "Remove its attachments."),
                   rs_table_get_name(pass->table));
  return pass_on(copy, pass, from, error) && read_bytes(copy, pass, (gsize)(to - from), error);
}

static gboolean write_text(const Copy *copy, const Pass *pass, GError **error) {
  GString *text = copy->text;
  const char *from = rs_calendar_of(pass->table)->charset,
             *to = rs_calendar_of(get_table(copy, copy->file))->charset;
  if (!g_str_equal(from, to)) {
    g_autoptr(GString) utf8 = g_string_new(NULL);
    rs_charset_to_utf8(from, (RsSpan){text->str, text->len}, utf8);
    rs_charset_from_utf8(to, (RsSpan){utf8->str, utf8->len}, g_string_truncate(text, 0));
  }
  if (pass->file != copy->file) {
    g_string_replace(text, "\r\n", "\n", 0);
    g_strdelimit(text->str, "\r", '\n');
    g_string_replace(text, "\n", "\r\n", 0);
    rs_event_match_line_ends(text, 0, (RsSpan){copy->first_lines->str, copy->first_lines->len});
  }
  return rs_output_write(copy->output, text->str, text->len, error);
}

static gboolean write_event(const Copy *copy, const Pass *pass, RsEventEdit edit, GError **error) {
  const RsEventStyle style = {rs_calendar_of(pass->table)->charset, copy->separator,
                              copy->calendars};
  edit.may_omit_room = rs_mapping_is_one_room(copy->sources->pdata[copy->file]);
  if (!rs_event_rewrite((RsSpan){pass->bytes->str, pass->bytes->len}, &edit, &style,
                        g_string_truncate(copy->text, 0)))
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot hold the letters of a new room’s name. Save the file as UTF-8, "
                     "or choose another room."),
                   rs_table_get_name(pass->table));
  return write_text(copy, pass, error) && rs_progress_check(copy->progress, error);
}

static gboolean stays(const RsPlacement *place, guint file) {
  return place && place->file == file;
}

static char *make_uid(const RsChangedEvent *event, gint64 salt) {
  return g_strdup_printf("%016" G_GINT64_MODIFIER "x@roomsort.invalid",
                         event->digest + (guint64)salt);
}

/* One that shares its UID with others would replace them, once its SEQUENCE is higher. */
static char *choose_uid(const Copy *copy, const Pass *pass, const RsChangedEvent *event) {
  const char *uid = event->cells[RS_ICS_COLUMN_UID];
  const gboolean is_shared =
      event->origin.flags & RS_ICS_ROW_SHARES_UID ||
      (pass->file != copy->file && GPOINTER_TO_UINT(g_hash_table_lookup(copy->uids, uid)) > 1);
  return (*uid ? is_shared : event->meetings->len > 0) ? make_uid(event, 0) : NULL;
}

/* A series that leaves its overrides behind must still skip their meetings. */
static gboolean write_whole(const Copy *copy, const Pass *pass, const RsChangedEvent *event,
                            const GArray *more_skipped, GError **error) {
  const guint flags = event->origin.flags;
  const gboolean stands_alone = pass->file != copy->file && flags & RS_ICS_ROW_IS_OVERRIDE;
  g_autofree char *uid = stands_alone ? make_uid(event, 0) : choose_uid(copy, pass, event);
  const gboolean lists_dates =
      event->shift || (flags & RS_ICS_ROW_HAS_OVERRIDES && (uid || pass->file != copy->file));
  g_autoptr(GArray) skipped =
      lists_dates ? rs_changed_event_list_dates(event, RS_ICS_COLUMN_SKIPPED, event->shift) : NULL;
  g_autoptr(GArray) added =
      event->shift ? rs_changed_event_list_dates(event, RS_ICS_COLUMN_ADDED, event->shift) : NULL;
  if (!event->place->rooms && !event->is_retimed && !uid && !more_skipped->len)
    return rs_output_write(copy->output, pass->bytes->str, pass->bytes->len, error);
  return write_event(copy, pass,
                     (RsEventEdit){event->place->rooms,
                                   .start = event->is_retimed ? &event->start : NULL, &event->end,
                                   .stands_alone = stands_alone,
                                   .range = event->begins_later ? &event->id : NULL, .uid = uid,
                                   event->rule, skipped, added, more_skipped},
                     error);
}

static gboolean write_meetings(const Copy *copy, const Pass *pass, const RsChangedEvent *event,
                               GError **error) {
  const gboolean is_with_series = stays(event->place, copy->file);
  for (guint i = 0; i < event->meetings->len; i++) {
    const RsChangedMeeting *meeting = &g_array_index(event->meetings, RsChangedMeeting, i);
    if (!stays(meeting->place, copy->file))
      continue;
    g_autofree char *uid =
        is_with_series ? choose_uid(copy, pass, event) : make_uid(event, meeting->id.clock);
    if (!write_event(copy, pass,
                     (RsEventEdit){meeting->place->rooms, .start = &meeting->start, &meeting->end,
                                   is_with_series ? &meeting->id : NULL, !is_with_series,
                                   .uid = uid},
                     error))
      return FALSE;
  }
  return TRUE;
}

static gboolean skips_in_series(const RsChangedEvent *event, guint file) {
  return !stays(event->place, file) && event->origin.series_to &&
         !(event->origin.flags & RS_ICS_ROW_MUST_STAY);
}

static void take_exceptions(Copy *copy, guint64 from, GArray *skipped) {
  for (; copy->next_exception < copy->exceptions->len; copy->next_exception++) {
    const Exception *exception = &g_array_index(copy->exceptions, Exception, copy->next_exception);
    if (exception->from != from)
      break;
    g_array_append_val(skipped, exception->time);
  }
}

/* Those series before `end` that have no other change. */
static gboolean write_exceptions(Copy *copy, Pass *pass, guint64 end, GError **error) {
  while (copy->next_exception < copy->exceptions->len) {
    const Exception first = g_array_index(copy->exceptions, Exception, copy->next_exception);
    if (first.from >= end)
      break;
    g_autoptr(GArray) skipped = g_array_new(FALSE, FALSE, sizeof(RsIcsTime));
    take_exceptions(copy, first.from, skipped);
    if (!read_event(copy, pass, first.from, first.to, error) ||
        !write_event(copy, pass, (RsEventEdit){.more_skipped = skipped}, error))
      return FALSE;
  }
  return TRUE;
}

/* The part of a split series has no EXDATE of its own, so there a meeting is cancelled. */
static gboolean write_own(Copy *copy, Pass *pass, const RsChangedEvent *event, GError **error) {
  const RsIcsRowOrigin *origin = &event->origin;
  g_autoptr(GArray) skipped = g_array_new(FALSE, FALSE, sizeof(RsIcsTime));
  if (!write_exceptions(copy, pass, origin->from, error) ||
      !read_event(copy, pass, origin->from, origin->to, error))
    return FALSE;
  take_exceptions(copy, origin->from, skipped);
  if (!stays(event->place, copy->file))
    return !(origin->flags & RS_ICS_ROW_MUST_STAY) ||
           write_event(copy, pass, (RsEventEdit){.is_cancelled = TRUE}, error);
  for (guint i = 0; i < event->meetings->len; i++) {
    const RsChangedMeeting *meeting = &g_array_index(event->meetings, RsChangedMeeting, i);
    if (stays(meeting->place, copy->file))
      continue;
    if (!(origin->flags & RS_ICS_ROW_IS_OVERRIDE))
      g_array_append_val(skipped, meeting->id);
    else if (!write_event(
                 copy, pass,
                 (RsEventEdit){
                     .start = &meeting->start, &meeting->end, &meeting->id, .is_cancelled = TRUE},
                 error))
      return FALSE;
  }
  return write_whole(copy, pass, event, skipped, error) && write_meetings(copy, pass, event, error);
}

static gboolean add_zone(const Copy *copy, const Pass *pass, const RsIcsZone *zone,
                         GError **error) {
  if (!zone || !zone->definition)
    return TRUE;
  const RsTable *table = get_table(copy, copy->file);
  const RsIcsZone *own = rs_ics_zones_find(rs_calendar_of(table)->zones, rs_span_of(zone->id));
  if (own && own->definition)
    return zone->is_known || g_str_equal(own->definition, zone->definition) ||
           rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%1$s” and “%2$s” mean different time zones by “%3$s”, so an event cannot "
                     "move between them. Choose another room."),
                   rs_table_get_name(pass->table), rs_table_get_name(table), zone->id);
  if (!g_hash_table_add(copy->added_zones, zone->id))
    return TRUE;
  g_string_truncate(copy->text, 0);
  for (RsSpan lines = rs_span_of(zone->definition); lines.length;)
    rs_ics_append_line(copy->text, rs_ics_take_item(&lines, '\n'));
  return write_text(copy, pass, error);
}

static gboolean write_arriving(Copy *copy, Pass *pass, const RsChangedEvent *event,
                               GError **error) {
  const gboolean is_whole = stays(event->place, copy->file);
  gboolean arrives = is_whole;
  for (guint i = 0; i < event->meetings->len; i++)
    arrives |= stays(g_array_index(event->meetings, RsChangedMeeting, i).place, copy->file);
  g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(RsIcsTime));
  return !arrives || (read_event(copy, pass, event->origin.from, event->origin.to, error) &&
                      add_zone(copy, pass, event->origin.start.zone, error) &&
                      (!is_whole || write_whole(copy, pass, event, none, error)) &&
                      write_meetings(copy, pass, event, error));
}

static gboolean note_exception(Copy *copy, Pass *pass, const RsChangedEvent *event,
                               GError **error) {
  const Exception exception = {event->origin.series_from, event->origin.series_to,
                               event->origin.series_start};
  if (skips_in_series(event, copy->file))
    g_array_append_val(copy->exceptions, exception);
  return rs_progress_check(copy->progress, error);
}

typedef gboolean (*TakeEvent)(Copy *copy, Pass *pass, const RsChangedEvent *event, GError **error);

static gboolean go_through(Copy *copy, Pass *pass, TakeEvent take, GError **error) {
  g_autoptr(RsChangedEvents) events = rs_changed_events_new(copy->corrections, pass->file);
  const RsChangedEvent *event = NULL;
  do {
    if (!rs_changed_events_next(events, &event, error) ||
        (event && !take(copy, pass, event, error)))
      return FALSE;
  } while (event);
  return rs_rows_check_unchanged(pass->table, error);
}

static gboolean go_through_others(Copy *copy, TakeEvent take, GError **error) {
  for (guint file = 0; file < copy->sources->len; file++) {
    if (file == copy->file || !rs_calendar_of(get_table(copy, file)) ||
        !rs_mapping_is_one_room(copy->sources->pdata[file]))
      continue;
    g_auto(Pass) pass = begin_pass(copy, file);
    if (!go_through(copy, &pass, take, error))
      return FALSE;
  }
  return TRUE;
}

static void count_uid(const Copy *copy, const char *uid) {
  const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(copy->uids, uid));
  g_hash_table_insert(copy->uids, g_strdup(uid), GUINT_TO_POINTER(count + 1));
}

static gboolean note_arriving(Copy *copy, Pass *pass, const RsChangedEvent *event, GError **error) {
  if (stays(event->place, copy->file))
    count_uid(copy, event->cells[RS_ICS_COLUMN_UID]);
  return rs_progress_check(copy->progress, error);
}

static gboolean count_own_uids(const Copy *copy, GError **error) {
  const RsTable *table = get_table(copy, copy->file);
  RsStore *rows = rs_calendar_of(table)->rows;
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(rows);
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  for (guint64 i = 1; g_hash_table_size(copy->uids) && i < rs_store_get_count(rows); i++) {
    RsIcsRowOrigin origin;
    RsSpan row;
    guint n_cells;
    if (!rs_calendar_read_row(reader, i + 1, &origin, &row, error))
      return FALSE;
    g_autofree char *uid =
        rs_span_dup(rs_cell_decoder_decode(decoder, table, row, &n_cells)[RS_ICS_COLUMN_UID]);
    if (g_hash_table_contains(copy->uids, uid))
      count_uid(copy, uid);
  }
  return TRUE;
}

static int compare_exceptions(gconstpointer a, gconstpointer b) {
  const Exception *one = a, *other = b;
  return RS_COMPARE(one->from, other->from);
}

/* The start of the file shows how its lines end. */
static gboolean learn_line_ends(Copy *copy, GError **error) {
  g_auto(Pass) pass = begin_pass(copy, copy->file);
  if (!read_bytes(copy, &pass, RS_KIB, error))
    return FALSE;
  g_string_append_len(copy->first_lines, pass.bytes->str, (gssize)pass.bytes->len);
  return TRUE;
}

gboolean rs_copy_calendar(const RsCorrections *corrections, guint file, RsOutput *output,
                          RsProgress *progress, GError **error) {
  const RsRules *rules = rs_result_get_rules(corrections->result);
  const char *separator = rules ? rs_rules_get_room_separator(rules) : "";
  g_auto(Copy) copy = {corrections,
                       rs_result_get_sources(corrections->result),
                       g_ptr_array_new(),
                       file,
                       output,
                       progress,
                       g_strconcat(*separator ? separator : RS_DEFAULT_ROOM_SEPARATOR, " ", NULL),
                       g_array_new(FALSE, FALSE, sizeof(Exception)),
                       .added_zones = g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_string_new(NULL),
                       g_string_new(NULL)};
  for (guint i = 0; i < copy.sources->len; i++)
    if (rs_calendar_of(get_table(&copy, i)))
      g_ptr_array_add(copy.calendars, (gpointer)rs_calendar_of(get_table(&copy, i)));
  g_auto(Pass) pass = begin_pass(&copy, file);
  const RsCalendar *calendar = rs_calendar_of(pass.table);
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, calendar->end);
  if (!learn_line_ends(&copy, error) || !go_through(&copy, &pass, note_exception, error))
    return FALSE;
  g_array_sort(copy.exceptions, compare_exceptions);
  return go_through(&copy, &pass, write_own, error) &&
         write_exceptions(&copy, &pass, G_MAXUINT64, error) &&
         pass_on(&copy, &pass, calendar->end, error) &&
         go_through_others(&copy, note_arriving, error) && count_own_uids(&copy, error) &&
         go_through_others(&copy, write_arriving, error) &&
         pass_on(&copy, &pass, G_MAXUINT64, error) && rs_rows_check_unchanged(pass.table, error);
}
