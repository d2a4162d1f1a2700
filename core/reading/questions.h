/* The questions about a file's columns. Each function returns its question; see base/question.h. */
#pragma once

#include "reading/draft.h"

/* With no answers yet. */
GError *rs_ask(const RsDraft *draft, const char *option, const char *hint, const char *text);
/* Offers the columns that `roles` has for the option of `role`, unless they are offered already. */
void rs_offer_roles(GError *question, const RsDraft *draft, const RsRoles *roles, RsRole role);
/* "Both … could be the column for …", with the present columns as its first answer. */
GError *rs_ask_rival(const RsDraft *draft, const RsRoles *roles, RsRole role, int rival);

/* No column has the role, or the one that has it is in doubt: `text` then says why. */
GError *rs_ask_room(const RsDraft *draft, const RsRoles *roles, const char *text);
/* No column has the start, or none has the end. NULL if none could. */
GError *rs_ask_moment(const RsDraft *draft, const RsRoles *roles, RsRole role);

/* These return NULL if there is nothing to ask. */
GError *rs_ask_hours_or_periods(const RsDraft *draft, const RsRoles *roles);
/* It may also add doubts. */
GError *rs_ask_about_repeats(const RsDraft *draft, const RsReading *reading);
GError *rs_ask_if_files_are_rooms(const RsDraft *drafts, RsReading *const *readings, guint n_files);
GError *rs_ask_which_sheets(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                            const RsJointFacts *joint);
GError *rs_ask_if_result_is_meant(const RsDraft *draft, const RsReading *reading,
                                  const RsOutcome *outcome);
/* Once rooms and zones are chosen: makes a room of each calendar that names none, and gives days
 * their zone. */
void rs_adapt_to_calendars(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                           const RsRules *rules);
/* NULL unless the first is a calendar. */
GError *rs_ask_zone_beside_calendar(const RsFacts *instant, const RsFacts *wall_clock);
void rs_doubt_joint_facts(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                          const RsJointFacts *joint, const RsRules *rules);

/* "45 minutes", as a value of the option "length". The caller frees both texts. */
RsChoice rs_length_choice_new(guint minutes);
