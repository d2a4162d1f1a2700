/* The house rules that say when series meet: the term, holidays, bell times, and how far a series
 * with no end is followed. reading/rules.h holds them. */
#pragma once

#include "table/values/undated.h"

/* Both days are included. */
typedef struct {
  gint32 first, last;
} RsDayRange;

/* Seconds of the day. A period that has no bell ends at 0. */
typedef struct {
  gint32 start, end;
} RsBell;

typedef struct {
  gboolean has_term, has_until, has_bells;
  RsDayRange term;
  gint32 until;
  GArray *closed; /* of RsDayRange, in order and apart; or NULL */
  RsBell bells[RS_LAST_LESSON + 1];
} RsSeriesRules;

void rs_series_rules_clear(RsSeriesRules *rules);

/* Each takes an option's value and returns the rule as a sentence, or fails and changes nothing. */
char *rs_series_rules_set_term(RsSeriesRules *rules, const char *value, GError **error);
char *rs_series_rules_add_closed(RsSeriesRules *rules, const char *value, GError **error);
char *rs_series_rules_set_bells(RsSeriesRules *rules, const char *value, GError **error);
char *rs_series_rules_set_until(RsSeriesRules *rules, const char *value, GError **error);

gboolean rs_series_rules_is_closed(const RsSeriesRules *rules, gint32 day);

/* "2027-01-11..2027-02-05", or one day alone: the value of "term", "closed" and "until". */
gboolean rs_day_range_parse(const char *text, RsDayRange *range);
char *rs_day_range_format(RsDayRange range);
char *rs_day_format(gint32 day);
