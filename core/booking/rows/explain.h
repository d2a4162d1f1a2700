/* Why a row was not checked: as a code, which is stored, and in words. */
#pragma once

#include "reading/source-private.h"

typedef enum {
  RS_REASON_NONE,
  RS_REASON_STATUS,
  RS_REASON_PLACEHOLDER,
  RS_REASON_RULE,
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

/* A cell as a message shows it: on one line, and cut short if it is long. */
char *rs_quote_cell(RsSpan utf8);
/* With its number, if its name does not tell it from the others. */
char *rs_source_name_column(const RsSource *source, int column);
