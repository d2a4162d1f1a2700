/* Dates and times that are written as one number: 45306.375, 1705309200 or 9.30. */
#pragma once

#include "table/values/clock-text.h"

/* `decimals` is NULL if the number is whole. */
gboolean rs_tokens_are_number(const RsToken *tokens, const RsToken **decimals);
gboolean rs_moment_read_date_number(const RsToken *whole, const RsToken *decimals,
                                    RsMoment *moment);
RsMomentStatus rs_moment_read_decimal_time(const RsToken *whole, const RsToken *decimals,
                                           RsMoment *moment);
