/* What is so in a file, whatever it may mean. Facts only ever grow; reading/interpret.h weighs
 * them. */
#pragma once

#include "reading/exports.h"
#include "reading/reach.h"
#include "reading/roles.h"
#include "reading/vocabulary.h"
#include "table/values/moment.h"

/* What a cell may be. */
typedef enum {
  RS_TRAIT_FILLED,
  RS_TRAIT_DISTINCT, /* the first with its text */
  RS_TRAIT_DATE,
  RS_TRAIT_DATE_WITH_TIME, /* midnight counts as no time */
  RS_TRAIT_TIME,
  RS_TRAIT_EARLY_TIME, /* so early that it is rather a length */
  RS_TRAIT_TIME_RANGE,
  RS_TRAIT_WITH_MERIDIEM, /* a date or time with AM or PM */
  RS_TRAIT_BARE_NUMBER,   /* a date or time such as 45306 or 930 */
  RS_TRAIT_HAS_DIGIT,
  RS_TRAIT_NUMBER,
  RS_TRAIT_DIGIT,
  RS_TRAIT_SMALL_NUMBER, /* a whole one, up to 24 */
  RS_TRAIT_MERIDIEM,     /* only AM or PM */
  RS_TRAIT_WEEKDAYS,
  RS_TRAIT_YES_OR_NO,
  RS_TRAIT_YES_OR_NO_WORD, /* numbers and single letters may be rooms */
  RS_TRAIT_CANCELLED,
  RS_TRAIT_REPEATS,
  RS_TRAIT_SOME_WEEKS,
  RS_TRAIT_PART_OF_DAY,
  RS_TRAIT_ROOM_KIND,
  RS_N_TRAITS,
} RsTrait;

/* What rows can show that bears on how the whole file is read. The first three are moment flags. */
typedef enum {
  RS_SIGN_DAY_FIRST = 3,
  RS_SIGN_MONTH_FIRST,
  RS_SIGN_EITHER_ORDER,
  RS_SIGN_INSTANT,
  RS_SIGN_WALL_CLOCK,
  RS_SIGN_OPEN_END,
  RS_SIGN_PATTERN,    /* weekdays other than that of the row's start */
  RS_SIGN_LONG_ROW,   /* it runs for weeks, and names only its first weekday */
  RS_SIGN_OTHER_ZONE, /* than that of the first row */
  RS_SIGN_FREE_DAY,   /* an all-day event that is marked as free */
  RS_SIGN_ENDLESS,    /* a series with no end */
  RS_SIGN_ALL_WEEKS,  /* a row with no dates that numbers no weeks */
  RS_N_SIGNS,
} RsSign;

#define RS_SIGN(name) (1U << RS_SIGN_##name)
#define RS_ORDER_PROOFS (RS_SIGN(DAY_FIRST) | RS_SIGN(MONTH_FIRST))
#define RS_ORDER_SIGNS (RS_ORDER_PROOFS | RS_SIGN(EITHER_ORDER))

/* The signs that were seen, and the first cell that showed each. */
typedef struct {
  guint signs;
  struct {
    guint64 row;
    char cell[64];
  } first[RS_N_SIGNS];
  RsReach reach;
} RsEvidence;

void rs_evidence_add(RsEvidence *evidence, guint signs, guint64 row, RsSpan utf8);
void rs_evidence_merge(RsEvidence *evidence, const RsEvidence *more);

typedef struct {
  RsColumnName name;
  guint whole_name;    /* of RsWholeName */
  const char *example; /* its first cell that is filled, or "" */
  guint16 n[RS_N_TRAITS];
  gboolean has_many_times;        /* its dates have different times of day */
  const RsHeadRow *order_rows[3]; /* the first with each of RS_ORDER_SIGNS, or NULL */
} RsColumn;

/* Columns beside the room that may share in naming it. */
typedef enum {
  RS_PART_BUILDING,
  RS_PART_SITE,
  RS_PART_LOCATION,
  RS_PART_FLOOR,
  RS_PART_DESK,
  RS_N_PARTS,
} RsNamePart;

/* A sheet among the others of its workbook. It is shared by them. */
typedef struct {
  GStrv checked, left_out;
  GStrv column_names; /* of all checked ones */
  GStrv unclear;      /* of the checked ones: they have dates, but not all that a booking needs */
  gboolean is_chosen; /* by the user */
  const char *room_list; /* atomic: that of `left_out` which has been read as one, or NULL */
} RsSheetFacts;

typedef struct RsUnpacking RsUnpacking;

typedef struct {
  RsTable *table;
  RsTableHeader header;
  const RsKnownExport *export; /* or NULL */
  RsSheetFacts *sheets;        /* NULL unless it was opened with its workbook's other sheets */

  RsUnpacking *unpacking; /* or NULL; its columns are among those of `header` */

  /* Of these rows: the rest of the head, or else a sample of the whole file. */
  const RsHeadRow *rows;
  guint n_rows;
  GArray *sample;
  RsColumn *columns;

  /* Of all rows, as they were last read. */
  RsEvidence evidence;
  gboolean is_read;
  guint filled_parts; /* a bit for each RsNamePart that any row has */
  guint64 n_read;
} RsFacts;

/* Takes a reference to `table`, and counts what is in its head. */
void rs_facts_init(RsFacts *facts, RsTable *table, const RsReadOptions *options);
void rs_facts_clear(RsFacts *facts);
/* Anew, from `rows`. */
void rs_facts_count_columns(RsFacts *facts);
/* Takes over `sample`, and counts that instead. */
void rs_facts_take_sample(RsFacts *facts, GArray *sample);
void rs_sheet_facts_unref(RsSheetFacts *sheets);

/* Trimmed. */
RsSpan rs_facts_get_cell(const RsHeadRow *row, int column);
/* How many of the column's filled cells match. `example` may be NULL; else it gets the first. */
guint rs_facts_count(const RsFacts *facts, int column, gboolean (*matches)(RsSpan),
                     RsSpan *example);
/* The first column with such a name, or RS_NO_COLUMN. */
int rs_facts_find_named(const RsFacts *facts, RsWholeName meaning);
static inline gboolean rs_facts_have_other_sheets(const RsFacts *facts) {
  return facts->sheets && facts->sheets->checked[1];
}

/* A cell as a message shows it: on one line, and cut short if it is long. */
char *rs_quote_cell(RsSpan utf8);
/* "“a”, “b”", cut short if there are many. */
char *rs_quote_names(const char *const *names);
/* With its number, if its name does not tell it from the others. */
char *rs_facts_name_column(const RsFacts *facts, int column);
/* The file's name, with the sheet's if others are checked too. */
char *rs_facts_name_file(const RsFacts *facts);

/* Whether so many cells are enough to say what the column holds, given that rows may be faulty. */
static inline gboolean rs_column_has_enough(const RsColumn *column, guint count) {
  return count > 0 && 4 * count >= column->n[RS_TRAIT_FILLED];
}

static inline gboolean rs_column_holds(const RsColumn *column, RsTrait trait) {
  return rs_column_has_enough(column, column->n[trait]);
}

static inline gboolean rs_column_is_all(const RsColumn *column, RsTrait trait) {
  return column->n[trait] && column->n[trait] == column->n[RS_TRAIT_FILLED];
}

static inline gboolean rs_column_is_empty(const RsColumn *column) {
  return !column->n[RS_TRAIT_FILLED];
}

static inline gboolean rs_column_holds_dates(const RsColumn *column) {
  return column->n[RS_TRAIT_DATE] >= column->n[RS_TRAIT_TIME] &&
         rs_column_holds(column, RS_TRAIT_DATE);
}

static inline gboolean rs_column_holds_times(const RsColumn *column) {
  return column->n[RS_TRAIT_TIME] > column->n[RS_TRAIT_DATE] &&
         rs_column_holds(column, RS_TRAIT_TIME);
}

/* Dates, times or ranges of them that are more than numbers. */
static inline gboolean rs_column_holds_moments(const RsColumn *column) {
  return rs_column_holds(column, RS_TRAIT_TIME_RANGE) ||
         rs_column_has_enough(column, (guint)(column->n[RS_TRAIT_DATE] + column->n[RS_TRAIT_TIME] -
                                              column->n[RS_TRAIT_BARE_NUMBER]));
}

/* Whether most of its dates have a time. */
static inline gboolean rs_column_has_own_times(const RsColumn *column) {
  return 2 * column->n[RS_TRAIT_DATE_WITH_TIME] > column->n[RS_TRAIT_DATE];
}

/* 'a' for a cell that says only AM, 'p' for PM, else 0. */
char rs_cell_get_meridiem(RsSpan cell);
/* Splits "9:00 - 10:30" at its dash. */
gboolean rs_split_time_range(RsSpan cell, RsSpan *start, RsSpan *end);
/* Some databases write their earliest or latest day where there is none. */
gboolean rs_cell_is_real_date(RsSpan cell);
gboolean rs_cell_says_repeat(RsSpan cell);
/* Trimmed UTF-8 with its quotes undoubled and no ="" around it: part of `cell` if it can be, or
 * else in `buffer`. `cell` is part of `row`. */
RsSpan rs_cell_to_name(const RsTable *table, RsSpan row, RsSpan cell, GString *buffer);
