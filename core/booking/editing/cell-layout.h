/* Which part of a date or a time each number and word of a cell is. */
#pragma once

#include "booking/editing/restyle.h"
#include "table/values/time-tokens.h"

typedef enum {
  RS_PART_OTHER,
  RS_PART_YEAR,
  RS_PART_MONTH,
  RS_PART_DAY,
  RS_PART_HOUR,
  RS_PART_MINUTE,
  RS_PART_SECOND,
  RS_PART_FRACTION,
  RS_PART_PACKED_DATE,
  RS_PART_PACKED_TIME,
  RS_PART_MERIDIEM,
  RS_PART_MONTH_NAME,
  RS_PART_WEEKDAY_NAME,
  RS_N_PARTS,
} RsCellPart;

typedef struct {
  RsMoment moment;
  RsToken tokens[RS_MAX_TOKENS];
  RsCellPart parts[RS_MAX_TOKENS];
  const RsToken *of[RS_N_PARTS];
} RsCellLayout;

gboolean rs_cell_style_parse(const char *cell, const RsCellStyle *style, RsMoment *moment);
/* Fails if the cell is no date or time. The tokens point into `cell`. */
gboolean rs_cell_lay_out(const char *cell, const RsCellStyle *style, RsCellLayout *layout);
