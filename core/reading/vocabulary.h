/* What the words in a header or a cell mean, in all the languages of data/vocabulary at once. Case,
 * accents, punctuation and the spaces within a term do not matter. Any thread may ask, and asking
 * allocates nothing. */
#pragma once

#include "base/bytes.h"

/* Each is a key of the group [columns] in data/vocabulary/en.ini, which explains it. */
typedef enum {
  RS_TERM_ROOM = 1 << 0,
  RS_TERM_UNIT = 1 << 1,
  RS_TERM_LOCATION = 1 << 2,
  RS_TERM_ROOMS = 1 << 3,
  RS_TERM_BUILDING = 1 << 4,
  RS_TERM_AREA = 1 << 5,
  RS_TERM_START = 1 << 6,
  RS_TERM_END = 1 << 7,
  RS_TERM_ARRIVAL = 1 << 8,
  RS_TERM_DEPARTURE = 1 << 9,
  RS_TERM_FROM = 1 << 10,
  RS_TERM_UNTIL = 1 << 11,
  RS_TERM_DATE = 1 << 12,
  RS_TERM_TIME = 1 << 13,
  RS_TERM_DAYS = 1 << 14,
  RS_TERM_DURATION = 1 << 15,
  RS_TERM_ALL_DAY = 1 << 16,
  RS_TERM_STATUS = 1 << 17,
  RS_TERM_CANCELLED = 1 << 18,
  RS_TERM_WEEKS = 1 << 19,
  RS_TERM_GUEST = 1 << 20,
  RS_TERM_SUBJECT = 1 << 21,
  RS_TERM_CONTACT = 1 << 22,
  RS_TERM_NAME = 1 << 23,
  RS_TERM_NUMBER = 1 << 24,
  RS_TERM_LODGING = 1 << 25,
  RS_TERM_BOOKING = 1 << 26,
  RS_TERM_FILLER = 1 << 27,
  RS_TERM_UNRELATED = 1 << 28,
  RS_TERM_ID = 1 << 29,
  RS_TERM_UTC = 1 << 30,
} RsTerm;

#define RS_MAX_TERMS 16

/* A column's name as terms. A term may have several meanings; an unknown word has none. */
typedef struct {
  guint32 terms[RS_MAX_TERMS];
  guint n_terms;
  guint32 meanings; /* of all terms together */
} RsColumnName;

RsColumnName rs_vocabulary_read_name(const char *text);
/* Whether each of the name's terms has one of these meanings, or is a mere filler. */
gboolean rs_column_name_is_all(const RsColumnName *name, guint32 meanings);

/* Each is a key of the group [whole-names]. */
typedef enum {
  RS_NAME_LODGING_UNIT = 1 << 0,
  RS_NAME_SITE = 1 << 1,
  RS_NAME_ZONE = 1 << 2,
  RS_NAME_CALENDAR_SUBJECT = 1 << 3,
  RS_NAME_PART_OF_DAY = 1 << 4,
  RS_NAME_DESK = 1 << 5,
  RS_NAME_CANCELLATION_DATE = 1 << 6,
  RS_NAME_FLOOR = 1 << 7,
} RsWholeName;

gboolean rs_vocabulary_is_named(const char *name, RsWholeName meaning);

/* These take a cell's UTF-8. */
gboolean rs_vocabulary_is_cancelled_subject(RsSpan subject);
gboolean rs_vocabulary_is_part_of_day(RsSpan cell);
gboolean rs_vocabulary_is_cancelled(RsSpan status);
gboolean rs_vocabulary_is_placeholder(RsSpan room);
gboolean rs_vocabulary_is_all_day(RsSpan cell);
gboolean rs_vocabulary_is_ditto(RsSpan room);
gboolean rs_vocabulary_is_yes(RsSpan cell);
gboolean rs_vocabulary_is_no(RsSpan cell);
gboolean rs_vocabulary_is_every_week(RsSpan cell);
gboolean rs_vocabulary_is_some_weeks(RsSpan cell);
