/* Calendar files (.ics). What an event means may depend on any other, so the whole file is turned
 * into rows when it is opened. */
#include "table/formats/ics/calendar.h"

#include "base/error.h"
#include "table/charset.h"
#include "table/formats/file-kind.h"
#include "table/formats/ics/event-rows.h"
#include "table/formats/ics/scan.h"
#include "table/table-private.h"

#include <glib/gi18n-lib.h>

/* The events are held only while one file is opened, but a job may have hundreds of calendars. */
#define EVENTS_MEMORY RS_MIB
#define ROWS_MEMORY (128 * RS_KIB)

typedef struct {
  RsTableText text;
  RsCalendar calendar;
} CalendarText;

typedef struct {
  RsTextStream stream;
  RsStore *rows;
  RsStoreReader *reader;
  guint64 next;
  RsSpan unread;
} RowStream;

gboolean rs_calendar_read_row(RsStoreReader *reader, guint64 number, RsIcsRowOrigin *origin,
                              RsSpan *text, GError **error) {
  RsSpan stored;
  if (!rs_store_read(reader, number - 1, &stored, error))
    return FALSE;
  memcpy(origin, stored.data, sizeof *origin);
  if (text)
    *text = (RsSpan){stored.data + sizeof *origin, stored.length - sizeof *origin};
  return TRUE;
}

static gssize read_rows(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                        GError **error) {
  RowStream *self = (RowStream *)stream;
  const guint64 count = rs_store_get_count(self->rows);
  gsize done = 0;
  while (done < length && (self->unread.length || self->next < count)) {
    RsIcsRowOrigin origin;
    if (!self->unread.length &&
        !rs_calendar_read_row(self->reader, ++self->next, &origin, &self->unread, error))
      return -1;
    gsize taken = MIN(self->unread.length, length - done);
    memcpy(to + done, self->unread.data, taken);
    self->unread = (RsSpan){self->unread.data + taken, self->unread.length - taken};
    done += taken;
  }
  stream->fraction = (double)self->next / (double)count;
  return (gssize)done;
}

static void free_rows(RsTextStream *stream) {
  rs_store_reader_free(((RowStream *)stream)->reader);
  g_free(stream);
}

static RsTextStream *open_rows(RsTableText *text) {
  RsStore *rows = ((CalendarText *)text)->calendar.rows;
  RowStream *self = g_new(RowStream, 1);
  *self = (RowStream){{read_rows, free_rows}, rows, rs_store_reader_new(rows)};
  return &self->stream;
}

static void free_calendar(RsTableText *text) {
  RsCalendar *calendar = &((CalendarText *)text)->calendar;
  rs_store_discard(calendar->rows);
  g_ptr_array_unref(calendar->places);
  g_hash_table_unref(calendar->addresses);
  rs_ics_zones_free(calendar->zones);
  g_free(calendar->name);
  g_free(text);
}

const RsCalendar *rs_calendar_of(const RsTable *table) {
  const RsTableText *text = rs_table_get_text(table);
  return text->open_stream == open_rows ? &((const CalendarText *)text)->calendar : NULL;
}

static RsTextStream *open_own_text(const CalendarText *self) {
  return self->calendar.wide ? rs_text_stream_new_transcoded(self->text.input, self->calendar.wide)
                             : rs_text_stream_new_plain(self->text.input);
}

RsTextStream *rs_calendar_open_text(const RsTable *table) {
  return open_own_text((const CalendarText *)rs_table_get_text(table));
}

const RsZone *rs_calendar_find_zone(const RsTable *table, RsSpan label) {
  const RsCalendar *calendar = rs_calendar_of(table);
  const RsIcsZone *zone = calendar ? rs_ics_zones_find(calendar->zones, label) : NULL;
  return zone ? zone->rules : NULL;
}

static gboolean convert(CalendarText *self, const RsOpening *opening, GError **error) {
  RsCalendar *calendar = &self->calendar;
  RsStore *events = rs_store_new(opening->scratch, EVENTS_MEMORY);
  g_autoptr(RsIcsRelations) relations = rs_ics_relations_new(opening->input, opening->scratch);
  gboolean is_converted =
      rs_ics_scan(opening, open_own_text(self), calendar, events, relations, error) &&
      rs_ics_relations_finish(relations, calendar->zones, opening->progress, error) &&
      rs_ics_make_rows(calendar, events, relations, opening->progress, error);
  rs_store_discard(events);
  if (!is_converted || !rs_ics_zones_overflowed(calendar->zones))
    return is_converted;
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("“%s” has more than 1,000 time zones, or more than 8 MiB of them, which is the "
                   "limit. Export it again from your calendar."),
                 rs_input_get_name(opening->input));
}

static RsTableText *open_calendar(const RsOpening *opening, GError **error) {
  const char *wide = rs_charset_detect_wide(opening->start), *told = opening->options->encoding;
  CalendarText *self = g_new(CalendarText, 1);
  *self =
      (CalendarText){{.open_stream = open_rows,
                      .free = free_calendar,
                      .input = opening->input,
                      .origin = RS_TEXT_CONVERTED,
                      .separator = ',',
                      .charset = RS_UTF8,
                      .preamble = rs_span_of("")},
                     {.charset = wide   ? RS_UTF8
                                 : told ? rs_charset_look_up(told)
                                        : NULL,
                      .wide = wide,
                      .zones = rs_ics_zones_new(),
                      .places = g_ptr_array_new_with_free_func(g_free),
                      .addresses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                      .rows = rs_store_new(opening->scratch, ROWS_MEMORY)}};
  g_autoptr(RsTableText) text = &self->text;
  return convert(self, opening, error) ? g_steal_pointer(&text) : NULL;
}

static gboolean is_calendar(RsSpan start) {
  const char *wide = rs_charset_detect_wide(start);
  g_autoptr(GString) utf8 = g_string_new(NULL);
  if (wide)
    rs_charset_to_utf8(wide, (RsSpan){start.data, MIN(start.length, 256)}, utf8);
  return rs_file_kind_of_signature(wide ? (RsSpan){utf8->str, utf8->len} : start) ==
         RS_KIND_CALENDAR;
}

const RsFileFormat rs_calendar_format = {is_calendar, open_calendar};
