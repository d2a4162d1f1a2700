/* What the cells of a column have shown of themselves: which type they are, and how their numbers
 * and dates are written. It does not depend on the order in which they were seen. */
#pragma once

#include "order/key.h"
#include "order/keys/date-key.h"
#include "table/values/number.h"

/* The first cell of its kind. */
typedef struct {
  guint64 row; /* 0 if there was none */
  char text[64];
} RsExample;

typedef struct {
  guint64 numbers, dates, codes, words; /* a code is any other cell with a digit */
  guint64 open_numbers, unreadable;
  guint number_flags, moment_flags;
  RsExample open_number, open_date, day_first, month_first, first_unreadable;
  RsExample instant, wall_time; /* with an offset, and with none */
} RsTally;

void rs_example_set(RsExample *example, RsSpan utf8, guint64 row);

static inline void rs_tally_number(RsTally *tally, const RsNumber *number, RsSpan cell,
                                   guint64 row) {
  tally->numbers++;
  tally->number_flags |= number->flags;
  if (number->flags & RS_NUMBER_OPEN && !tally->open_numbers++)
    rs_example_set(&tally->open_number, cell, row);
}

void rs_tally_new_date_style(RsTally *tally, guint flags, RsSpan cell, guint64 row);

/* Notes how it is written, also if it could not be read; it does not count it. */
static inline void rs_tally_date_style(RsTally *tally, const RsMoment *moment, gboolean was_read,
                                       RsSpan cell, guint64 row) {
  if (G_UNLIKELY(moment->flags & ~tally->moment_flags))
    rs_tally_new_date_style(tally, moment->flags, cell, row);
  if (!tally->wall_time.row && was_read && !(moment->flags & RS_MOMENT_HAS_OFFSET))
    rs_example_set(&tally->wall_time, cell, row);
}

/* A trimmed cell that is not empty and has no digit. */
void rs_tally_words(RsTally *tally, RsSpan utf8);
/* Finds out what a trimmed cell is, and counts it. */
void rs_tally_cell(RsTally *tally, RsSpan utf8, guint64 row);
/* Of two examples it keeps the one with the lower row. */
void rs_tally_add(RsTally *sum, const RsTally *more);

RsKeyType rs_tally_infer_type(const RsTally *tally);
