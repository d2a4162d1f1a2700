/* The people of a row: see reading/kinds.h. Each is booked for each of the row's meetings. */
#pragma once

#include "booking/row-parser.h"

#define RS_MAX_PEOPLE_IN_CELL 1000
#define RS_MAX_PEOPLE_BOOKINGS_IN_ROW 1000000

typedef struct {
  RsSpan name, key;
} RsPerson;

/* Valid until the parser's next call. */
typedef struct {
  const RsPerson *people; /* each once */
  guint n_people;
  const RsBooking *meetings; /* as the row's first room is booked, if it has one */
  guint n_meetings;
  gboolean may_be_new;  /* else the parser has booked each of them for an earlier row */
  gint64 before, after; /* set-up and tear-down, which hold the room but not the people */
} RsRowPeople;

/* Of the row that rs_row_parser_parse() has just made `parsed` of. A row that is not checked for
 * want of a room has its people too. Fails as that does. */
gboolean rs_row_parser_find_people(RsRowParser *parser, const RsParsedRow *parsed,
                                   RsRowPeople *people, GError **error);

/* A hint of the row that comes so many after the one that was last parsed: thousands of names do
 * not stay in the cache. Its text must stay where it is until it is parsed. */
#define RS_PEOPLE_ROWS_AHEAD 8
void rs_row_parser_foresee_people(RsRowParser *parser, const RsRow *row);

static inline RsBooking rs_row_people_book(const RsRowPeople *people, guint meeting, guint person) {
  RsBooking booking = people->meetings[meeting];
  booking.room = people->people[person].name;
  booking.room_key = people->people[person].key;
  booking.start += people->before;
  booking.end -= people->after;
  booking.flags |= RS_BOOKING_PERSON;
  if (!(booking.flags & RS_BOOKING_MEETING))
    booking.flags &= ~(guint)RS_BOOKING_PART;
  return booking;
}
