/* Cells that hold more than one thing: "24/08/2026 - 04/09/2026", "Tu 19:00 - 20:20",
 * "MWF | 9:00 AM - 9:50 AM | Elm 12", "Period 3, 15 January 2024". Text is valid UTF-8. Any thread
 * may ask. */
#pragma once

#include "base/bytes.h"

typedef enum {
  RS_PIECE_FIRST_DAY,
  RS_PIECE_LAST_DAY, /* the first again, if there is only one */
  RS_PIECE_WEEKDAYS, /* or other words before the times */
  RS_PIECE_START,
  RS_PIECE_END,
  RS_PIECE_PERIODS, /* only the numbers */
  RS_PIECE_REST,    /* what follows the times, which is often the room */
  RS_N_PIECES,
} RsPiece;

/* Parts of the cell; empty for what it does not say. */
typedef struct {
  RsSpan of[RS_N_PIECES];
} RsPattern;

/* Reads the first pattern of `cell`, and leaves in that what follows. `pattern` comes zeroed, or as
 * the one before, whose days go on if this one names none. */
gboolean rs_pattern_take(RsSpan *cell, RsPattern *pattern);

/* The first range of times in `text`, such as "9:00 - 10:30", "2-3 pm" or "0900-1050". */
gboolean rs_find_time_range(RsSpan text, RsSpan *start, RsSpan *end);
/* Without the blanks and the marks that stand between pieces. */
RsSpan rs_piece_trim(RsSpan text);
