#include "booking/wishes.h"

#include "base/words.h"
#include "booking/room-name.h"
#include "booking/row-parser.h"
#include "table/cells.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

/* Few lists of needs are written, over and over. */
#define N_KNOWN_NEEDS 64
#define MAX_PARSERS 16

typedef struct {
  guint64 hash;
  RsFit fit;
} KnownNeeds;

struct RsWishReader {
  GPtrArray *sources;
  const RsRules *rules;
  gboolean has_features;

  RsRow row;
  RsSource *source;
  const RsRoomReading *rooms;
  RsSpan *cells;
  guint n_cells, n_wanted;
  RsRowParser **parsers; /* for each source, once a row of it may have several rooms */
  guint n_parsers;
  GString *utf8;
  KnownNeeds needs[N_KNOWN_NEEDS];
  RsVerdict verdict;
};

static const RsRoomReading *get_rooms(GPtrArray *sources, guint file) {
  return &rs_source_get_reading(sources->pdata[file])->rooms;
}

gboolean rs_sources_have_detail(GPtrArray *sources, RsRoomField detail) {
  for (guint i = 0; i < sources->len; i++)
    if (get_rooms(sources, i)->details[detail] != RS_NO_COLUMN ||
        (detail == RS_ROOM_SITE && get_rooms(sources, i)->own_site))
      return TRUE;
  return FALSE;
}

gboolean rs_sources_have_wishes(GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++)
    if (get_rooms(sources, i)->size != RS_NO_COLUMN || get_rooms(sources, i)->needs != RS_NO_COLUMN)
      return TRUE;
  return FALSE;
}

gboolean rs_sources_may_misfit(GPtrArray *sources, const RsRules *rules) {
  return rs_sources_have_wishes(sources) && (rs_inventory_get_list(rs_rules_get_inventory(rules)) ||
                                             rs_sources_have_detail(sources, RS_ROOM_SEATS) ||
                                             rs_sources_have_detail(sources, RS_ROOM_FEATURES));
}

RsWishReader *rs_wish_reader_new(GPtrArray *sources, const RsRules *rules) {
  RsWishReader *reader = g_new0(RsWishReader, 1);
  reader->sources = sources;
  reader->rules = rules;
  reader->has_features = rs_sources_have_detail(sources, RS_ROOM_FEATURES);
  reader->parsers = g_new0(RsRowParser *, sources->len);
  reader->utf8 = g_string_new(NULL);
  return reader;
}

void rs_wish_reader_free(RsWishReader *reader) {
  for (guint i = 0; i < reader->sources->len; i++)
    rs_row_parser_free(reader->parsers[i]);
  g_free(reader->parsers);
  g_string_free(reader->utf8, TRUE);
  g_free(reader->cells);
  g_free(reader);
}

static void turn_to_file(RsWishReader *reader, guint file) {
  reader->source = reader->sources->pdata[file];
  reader->rooms = get_rooms(reader->sources, file);
  int last = MAX(reader->rooms->column, MAX(reader->rooms->size, reader->rooms->needs));
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++)
    last = MAX(last, reader->rooms->details[field]);
  reader->n_wanted = (guint)MAX(last, 0) + 1;
  reader->cells = g_renew(RsSpan, reader->cells, reader->n_wanted);
}

RsSpan rs_wish_reader_get_cell(RsWishReader *reader, int column) {
  return (guint)column < reader->n_cells
             ? rs_cell_to_name(rs_source_get_table(reader->source), reader->row.text,
                               reader->cells[column], reader->utf8)
             : rs_span_of("");
}

static guint read_seats(RsSpan cell) {
  guint count;
  return rs_count_parse(cell, RS_MAX_SEATS, &count) ? count : 0;
}

RsFit rs_wish_reader_read(RsWishReader *reader, const RsRow *row) {
  if (reader->source != reader->sources->pdata[row->file])
    turn_to_file(reader, row->file);
  reader->row = *row;
  reader->n_cells =
      rs_row_split(row->text, rs_table_get_separator(rs_source_get_table(reader->source)),
                   reader->cells, reader->n_wanted);
  RsFit wanted = {0};
  RsSpan needs = rs_wish_reader_get_cell(reader, reader->rooms->needs);
  if (needs.length) {
    guint64 hash = XXH3_64bits(needs.data, needs.length);
    KnownNeeds *known = &reader->needs[hash % N_KNOWN_NEEDS];
    if (known->hash != hash) {
      *known = (KnownNeeds){hash};
      rs_fit_add_features(&known->fit, needs);
    }
    wanted = known->fit;
  }
  wanted.seats = read_seats(rs_wish_reader_get_cell(reader, reader->rooms->size));
  return wanted;
}

RsFit rs_wish_reader_weigh_room(const RsWishReader *reader, const RsKnownRoom *listed,
                                const RsSpan *own, gboolean is_booked) {
  RsSpan details[RS_N_ROOM_DETAILS];
  for (RsRoomField field = 0; field <= RS_ROOM_FEATURES; field++)
    details[field] =
        listed && *listed->row.cells[field] ? rs_span_of(listed->row.cells[field]) : own[field];
  RsFit fit = {rs_fit_hash_name(details[RS_ROOM_SITE]), rs_fit_hash_name(details[RS_ROOM_TYPE]),
               read_seats(details[RS_ROOM_SEATS])};
  fit.knows_features = rs_inventory_knows_features(rs_rules_get_inventory(reader->rules), listed) ||
                       (is_booked && reader->has_features);
  rs_fit_add_features(&fit, details[RS_ROOM_FEATURES]);
  return fit;
}

static void add_listed(const RsInventory *inventory, RsFit *together, const RsKnownRoom *room) {
  together->knows_features &= (guint16)rs_inventory_knows_features(inventory, room);
  if (room)
    rs_fit_add_features(together, rs_span_of(room->row.cells[RS_ROOM_FEATURES]));
}

static RsRowParser *get_parser(RsWishReader *reader) {
  RsRowParser **parser = &reader->parsers[reader->row.file];
  if (!*parser) {
    /* Each takes half a megabyte. */
    for (guint i = 0; reader->n_parsers == MAX_PARSERS && i < reader->sources->len; i++)
      g_clear_pointer(&reader->parsers[i], rs_row_parser_free);
    reader->n_parsers = reader->n_parsers % MAX_PARSERS + 1;
    *parser = rs_row_parser_new(reader->source, reader->rules);
  }
  return *parser;
}

static RsParsedRow list_rooms(RsWishReader *reader) {
  return rs_row_parser_list_rooms(get_parser(reader), &reader->row);
}

guint rs_wish_reader_count_meetings(RsWishReader *reader, const RsBooking *booking) {
  if (!(booking->flags & RS_BOOKING_PART))
    return 1;
  rs_wish_reader_read(reader, &booking->row);
  guint n_rooms = list_rooms(reader).n_bookings;
  RsParsedRow parsed;
  return n_rooms && rs_row_parser_parse(get_parser(reader), &reader->row, &parsed, NULL)
             ? parsed.n_bookings / n_rooms
             : 1;
}

gboolean rs_wish_reader_has_several_rooms(RsWishReader *reader, const RsBooking *booking) {
  return booking->flags & RS_BOOKING_PART && list_rooms(reader).n_bookings > 1;
}

/* A room that divides may have facts of its own. Otherwise its parts have theirs together. */
static void weigh_several(RsWishReader *reader, const RsBooking *booking, RsFit *offered) {
  const RsInventory *inventory = rs_rules_get_inventory(reader->rules);
  RsRoomName named = rs_room_name_split(booking->room, booking->room_key);
  named.room = rs_wish_reader_get_cell(reader, reader->rooms->column);
  g_autofree char *key = rs_room_name_get_key(named);
  RsParsedRow rooms = list_rooms(reader);
  *offered = (RsFit){.knows_features = TRUE};
  gboolean knows_seats = TRUE;
  for (guint i = 0; i < rooms.n_bookings; i++) {
    const RsKnownRoom *room = rs_inventory_find_listed(inventory, rooms.bookings[i].room_key);
    knows_seats &= room && room->seats;
    offered->seats += room ? room->seats : 0;
    add_listed(inventory, offered, room);
  }
  const RsKnownRoom *whole = rs_inventory_find_listed(inventory, rs_span_of(key));
  if (whole)
    add_listed(inventory, offered, whole);
  offered->seats = whole && whole->seats ? whole->seats : knows_seats ? offered->seats : 0;
}

const RsVerdict *rs_wish_reader_judge(RsWishReader *reader, const RsBooking *booking,
                                      const RsFit *room) {
  RsVerdict *verdict = &reader->verdict;
  verdict->wanted = rs_wish_reader_read(reader, &booking->row);
  verdict->offered = *room;
  if ((verdict->wanted.seats || verdict->wanted.n_features) &&
      rs_wish_reader_has_several_rooms(reader, booking))
    weigh_several(reader, booking, &verdict->offered);
  verdict->misfits = rs_fit_test(&verdict->offered, &verdict->wanted);
  return verdict;
}

char *rs_wish_reader_explain(RsWishReader *reader) {
  const RsVerdict *verdict = &reader->verdict;
  GString *text = g_string_new(NULL);
  if (verdict->misfits & RS_MISFIT_SEATS) {
    guint size = verdict->wanted.seats, seats = verdict->offered.seats;
    g_autofree char *people =
        rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s person", "%s people", size), size);
    g_autofree char *places =
        rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s seat", "%s seats", seats), seats);
    /* Translators: as in "30 people, but only 12 seats." */
    g_string_append_printf(text, _("%s, but only %s."), people, places);
  }
  if (verdict->misfits & RS_MISFIT_FEATURES) {
    g_autofree char *lacking = rs_fit_list_lacking(
        &verdict->offered, rs_wish_reader_get_cell(reader, reader->rooms->needs));
    g_string_append_printf(g_string_append(text, text->len ? " " : ""), _("The room lacks: %s."),
                           lacking);
  }
  return g_string_free(text, FALSE);
}
