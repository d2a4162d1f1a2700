/* Why a row was not checked: as a code, which is stored, and in words. */
#pragma once

#include "booking/row-parser.h"

typedef enum {
  RS_REASON_NONE,
  RS_REASON_STATUS,
  RS_REASON_PLACEHOLDER,
  RS_REASON_RULE,
  RS_REASON_TOTAL,
  RS_REASON_NO_STAY,
  RS_REASON_TWIN,
  RS_REASON_SAME_EVENT,
  RS_REASON_ALL_SKIPPED,
  RS_REASON_PAST_UNTIL,
  RS_REASON_OTHER_TERM,
  /* The others are problems. */
  RS_REASON_TOO_FEW_CELLS,
  RS_REASON_NO_ROOM,
  RS_REASON_NO_BUILDING,
  RS_REASON_EMPTY,
  RS_REASON_UNREADABLE,
  RS_REASON_NOT_ON_CALENDAR,
  RS_REASON_END_NOT_AFTER_START,
  RS_REASON_NO_MEETING,
  RS_REASON_TOO_MANY_CELLS,
  RS_REASON_SPREADSHEET_ERROR,
  RS_REASON_NO_TIME_OF_DAY,
  RS_REASON_TWO_TIMES,
  RS_REASON_TOLD, /* its cell is the reason */
  RS_REASON_NO_WEEKS,
  RS_REASON_NO_REPEAT,
  RS_REASON_NO_REPEAT_END,
  RS_REASON_END_WITHOUT_REPEAT,
  RS_REASON_REPEAT_ENDS_EARLY,
  RS_REASON_NEEDS_TERM,
  RS_REASON_NOT_IN_TERM,
  RS_REASON_TOO_MANY_TERMS,
  RS_REASON_NO_BELL,
  RS_REASON_PERIODS_REVERSED,
} RsReason;

/* A reason, and the column whose cell it quotes. */
static inline guint32 rs_reason_at(RsReason reason, int column) {
  return reason | (guint32)(column + 1) << 8;
}

static inline RsReason rs_reason_get_kind(guint32 code) {
  return code & 0xFF;
}

static inline int rs_reason_get_column(guint32 code) {
  return (int)(code >> 8) - 1;
}
