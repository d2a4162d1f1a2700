/* What the words in a header or a cell mean, in all the languages of data/vocabulary at once. Case,
 * accents, punctuation and the spaces within a term do not matter. Any thread may ask, and asking
 * allocates nothing. */
#pragma once

#include "reading/words.h"

/* Each is a key of the group [columns] in data/vocabulary/en.ini, which explains it. */
enum {
  RS_TERM_ROOM = 1ULL << 0,
  RS_TERM_UNIT = 1ULL << 1,
  RS_TERM_LOCATION = 1ULL << 2,
  RS_TERM_ROOMS = 1ULL << 3,
  RS_TERM_BUILDING = 1ULL << 4,
  RS_TERM_AREA = 1ULL << 5,
  RS_TERM_START = 1ULL << 6,
  RS_TERM_END = 1ULL << 7,
  RS_TERM_ARRIVAL = 1ULL << 8,
  RS_TERM_DEPARTURE = 1ULL << 9,
  RS_TERM_FROM = 1ULL << 10,
  RS_TERM_UNTIL = 1ULL << 11,
  RS_TERM_DATE = 1ULL << 12,
  RS_TERM_TIME = 1ULL << 13,
  RS_TERM_DAYS = 1ULL << 14,
  RS_TERM_DURATION = 1ULL << 15,
  RS_TERM_ALL_DAY = 1ULL << 16,
  RS_TERM_STATUS = 1ULL << 17,
  RS_TERM_CANCELLED = 1ULL << 18,
  RS_TERM_WEEKS = 1ULL << 19,
  RS_TERM_GUEST = 1ULL << 20,
  RS_TERM_SUBJECT = 1ULL << 21,
  RS_TERM_CONTACT = 1ULL << 22,
  RS_TERM_NAME = 1ULL << 23,
  RS_TERM_NUMBER = 1ULL << 24,
  RS_TERM_LODGING = 1ULL << 25,
  RS_TERM_BOOKING = 1ULL << 26,
  RS_TERM_FILLER = 1ULL << 27,
  RS_TERM_UNRELATED = 1ULL << 28,
  RS_TERM_ID = 1ULL << 29,
  RS_TERM_UTC = 1ULL << 30,
  RS_TERM_REPEAT = 1ULL << 31,
  RS_TERM_PERIOD = 1ULL << 32,
  RS_TERM_PLANNED = 1ULL << 33,
  RS_TERM_ACTUAL = 1ULL << 34,
  RS_TERM_SETUP = 1ULL << 35,
  RS_TERM_TEARDOWN = 1ULL << 36,
  RS_TERM_REFERENCE = 1ULL << 37,
  RS_TERM_KIND = 1ULL << 38,
};

typedef guint64 RsTerms;

#define RS_ROOM_TERMS (RS_TERM_ROOM | RS_TERM_UNIT | RS_TERM_ROOMS | RS_TERM_LOCATION)
#define RS_START_TERMS (RS_TERM_START | RS_TERM_ARRIVAL | RS_TERM_FROM)
#define RS_END_TERMS (RS_TERM_END | RS_TERM_DEPARTURE | RS_TERM_UNTIL)
#define RS_SIDE_TERMS (RS_START_TERMS | RS_END_TERMS)
#define RS_MOMENT_TERMS (RS_TERM_DATE | RS_TERM_TIME)
#define RS_WHO_TERMS (RS_TERM_GUEST | RS_TERM_SUBJECT | RS_TERM_NAME | RS_TERM_CONTACT)
/* What may stand beside "Room" or "Status" in a name. */
#define RS_QUALIFIER_TERMS                                                                         \
  (RS_TERM_NAME | RS_TERM_NUMBER | RS_TERM_ID | RS_TERM_BOOKING | RS_TERM_PLANNED)
/* A name with one of these says nothing of a booking's room or time. */
#define RS_FOREIGN_TERMS (RS_TERM_UNRELATED | RS_TERM_KIND)

#define RS_MAX_TERMS 16

/* A column's name as terms. A term may have several meanings; an unknown word has none. */
typedef struct {
  RsTerms terms[RS_MAX_TERMS];
  guint n_terms;
  RsTerms meanings; /* of all terms together */
  guint32 family;   /* the same for "Term start" and "Term end date" */
  gboolean is_letter;
  gboolean has_choices; /* its first word is one of several, as in "Facility/Equipment" */
} RsColumnName;

RsColumnName rs_vocabulary_read_name(const char *text);
/* Whether each of the name's terms has one of these meanings, or is a mere filler. */
gboolean rs_column_name_is_all(const RsColumnName *name, RsTerms meanings);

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
  RS_NAME_AVAILABILITY = 1 << 8,
  RS_NAME_CANCELLATION_DEADLINE = 1 << 9,
  RS_NAME_TEACHERS = 1 << 10,
  RS_NAME_CLASSES = 1 << 11,
  RS_NAME_THINGS = 1 << 12,
  RS_NAME_SEMESTER = 1 << 13,
  RS_NAME_SKIPPED = 1 << 14,
  RS_NAME_ADDED = 1 << 15,
  RS_NAME_REPEAT_COUNT = 1 << 16,
  RS_NAME_REPEAT_INTERVAL = 1 << 17,
  RS_NAME_FACULTY = 1 << 18,
  RS_NAME_PEOPLE = 1 << 19,
  RS_NAME_BOOKER = 1 << 20,
  RS_NAME_PART_OF_NAME = 1 << 21,
  RS_NAME_ADDRESS = 1 << 22,
  RS_NAME_TEACHERS_ADDRESS = 1 << 23,
  RS_NAME_TERM_PART = 1 << 24,
  RS_NAME_SESSION = 1 << 25,
} RsWholeName;

/* Of RsWholeName. */
guint rs_vocabulary_read_whole_name(const char *name);

/* Each but the first is a key of the group [rooms]. */
typedef enum {
  RS_ABOUT_ROOM = 1 << 30, /* the name says so, as "Room type" does */
  RS_ABOUT_OTHER_NAMES = 1 << 0,
  RS_ABOUT_TYPE = 1 << 1,
  RS_ABOUT_SEATS = 1 << 2,
  RS_ABOUT_MEASURE = 1 << 3,
  RS_ABOUT_FEATURES = 1 << 4,
  RS_ABOUT_EQUIPMENT = 1 << 5,
  RS_ABOUT_UNITS = 1 << 6,
  RS_ABOUT_PARTS = 1 << 7,
  RS_ABOUT_CHANGEOVER = 1 << 8,
  RS_ABOUT_FLOOR = 1 << 9,
  RS_ABOUT_EMAIL = 1 << 10,
  RS_ABOUT_PHONE = 1 << 11,
  RS_ABOUT_ADDRESS = 1 << 12,
  RS_ABOUT_AREA = 1 << 13,
  RS_ABOUT_DESCRIPTION = 1 << 14,
  RS_ABOUT_SIZE = 1 << 15,
  RS_ABOUT_ADULTS = 1 << 16,
  RS_ABOUT_NEEDS = 1 << 17,
  RS_ABOUT_NOTHING = 1 << 18,
  RS_ABOUT_ANY_NUMBER = 1 << 19,
} RsAbout;

/* Each of RsAbout: of a column's name, and of all of a cell. */
guint rs_vocabulary_read_about(const char *name);
gboolean rs_vocabulary_cell_is_about(RsSpan cell, guint about);

/* Each is a key of the group [cells]. */
typedef enum {
  RS_WORD_CANCELLED = 1 << 0,
  RS_WORD_STANDS = 1 << 1,
  RS_WORD_PLACEHOLDER = 1 << 2,
  RS_WORD_BESIDE_PLACEHOLDER = 1 << 3,
  RS_WORD_YES = 1 << 4,
  RS_WORD_NO = 1 << 5,
  RS_WORD_EVERY_WEEK = 1 << 6,
  RS_WORD_SOME_WEEKS = 1 << 7,
  RS_WORD_CANCELLED_SUBJECT = 1 << 8,
  RS_WORD_PART_OF_DAY = 1 << 9,
  RS_WORD_DITTO = 1 << 10,
  RS_WORD_REPEATS = 1 << 11,
  RS_WORD_EVERY = 1 << 12,
  RS_WORD_ONCE = 1 << 13,
  RS_WORD_TOTAL = 1 << 14,
  RS_WORD_PAYOUT = 1 << 15,
  RS_WORD_FREE = 1 << 16,
  RS_WORD_ROOM_KIND = 1 << 17,
  RS_WORD_NOT_BOOKED = 1 << 18,
  RS_WORD_PLAIN_SHEET = 1 << 19,
  RS_WORD_NOBODY = 1 << 20,
  RS_WORD_ARRIVED = 1 << 21,
  RS_WORD_NOT_ARRIVED = 1 << 22,
  RS_WORD_TENTATIVE = 1 << 23,
} RsCellWord;

/* Each of RsCellWord. */
typedef struct {
  guint whole, first, any;
} RsCellWords;

/* These take a cell's UTF-8. */
RsCellWords rs_vocabulary_read_cell(RsSpan cell);
gboolean rs_vocabulary_cell_is(RsSpan cell, guint words);
gboolean rs_vocabulary_is_cancelled_subject(RsSpan subject);
gboolean rs_vocabulary_is_cancelled(RsSpan status);
gboolean rs_vocabulary_is_placeholder(RsSpan room);
/* As "Staff" is. The name must be trimmed. */
gboolean rs_vocabulary_is_nobody(RsSpan name);
gboolean rs_vocabulary_is_all_day(RsSpan cell);
/* A dash or a "ditto" names no more than an empty cell does. The cell must be trimmed. */
gboolean rs_vocabulary_is_blank(RsSpan room);
/* Whether one word, as reading/words.h gives it, only says "room". */
gboolean rs_vocabulary_is_room_word(RsSpan word);

/* Each is a key of the group [patterns]. */
enum {
  RS_PATTERN_DAY = 1 << 0,
  RS_PATTERN_WEEK = 1 << 1,
  RS_PATTERN_FORTNIGHT = 1 << 2,
  RS_PATTERN_MONTH = 1 << 3,
  RS_PATTERN_QUARTER = 1 << 4,
  RS_PATTERN_YEAR = 1 << 5,
  RS_PATTERN_WORKDAYS = 1 << 6,
  RS_PATTERN_WEEKEND = 1 << 7,
  RS_PATTERN_EVERY = 1 << 8,
  RS_PATTERN_ONE = 1 << 9,
  RS_PATTERN_TWO = 1 << 10,
  RS_PATTERN_THREE = 1 << 11,
  RS_PATTERN_FOUR = 1 << 12,
  RS_PATTERN_LAST = 1 << 13,
  RS_PATTERN_UNTIL = 1 << 14,
  RS_PATTERN_TIMES = 1 << 15,
  RS_PATTERN_FOREVER = 1 << 16,
  RS_PATTERN_ODD = 1 << 17,
  RS_PATTERN_EVEN = 1 << 18,
  RS_PATTERN_WEEK_A = 1 << 19,
  RS_PATTERN_WEEK_B = 1 << 20,
  RS_PATTERN_PERIOD = 1 << 21,
  RS_PATTERN_ORDINAL = 1 << 22,
  RS_PATTERN_FILLER = 1 << 23,
  RS_PATTERN_SPRING = 1 << 24,
  RS_PATTERN_SUMMER = 1 << 25,
  RS_PATTERN_AUTUMN = 1 << 26,
  RS_PATTERN_WINTER = 1 << 27,
  RS_PATTERN_ALL_YEAR = 1 << 28,
};

typedef gint32 RsPatternWords;

#define RS_PATTERN_SEASONS                                                                         \
  (RS_PATTERN_SPRING | RS_PATTERN_SUMMER | RS_PATTERN_AUTUMN | RS_PATTERN_WINTER)

/* What all of `phrase` means. */
RsPatternWords rs_vocabulary_read_pattern(RsSpan phrase);
/* Adds the `allowed` meanings of each of its terms to `found`, and fails on a term with none. */
gboolean rs_vocabulary_read_pattern_words(RsSpan text, RsPatternWords allowed,
                                          RsPatternWords *found);

/* Each is a key of the group [term-parts], but the first, which has a bit for each from 1 to 8. */
enum {
  RS_TERM_WORD_NUMBERS = 0xFF,
  RS_TERM_WORD_HALF = 1 << 8,
  RS_TERM_WORD_WEEK = 1 << 9,
  RS_TERM_WORD_WHOLE = 1 << 10,
  RS_TERM_WORD_FILLER = 1 << 11,
};

/* What the words from `*next` on begin with, or 0. It steps past that. */
guint rs_vocabulary_take_term_word(const RsWords *words, guint *next);
