/* House rules. They are set and listed as the options that the command line takes, so that it, the
 * window and the saved settings all speak one language. Once a job has them they do not change. */
#pragma once

#include "reading/inventory.h"
#include "reading/series-rules.h"

#define RS_DEFAULT_ROOM_SEPARATOR ";"

typedef struct RsRules RsRules;

RsRules *rs_rules_new(void);
RsRules *rs_rules_ref(RsRules *rules);
void rs_rules_unref(RsRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRules, rs_rules_unref)

RsRules *rs_rules_copy(const RsRules *rules);
RsRules *rs_rules_copy_without_changeover(const RsRules *rules);
/* With `list` in place of the room list and of the rules that add to it. */
RsRules *rs_rules_copy_with_all_rooms(const RsRules *rules, RsRoomTable *list, GError **error);

/* The name of each option in turn, then NULL. */
const char *rs_rules_get_option(guint index);
gboolean rs_rules_is_option(const char *name);
/* A later "gap", "split-rooms", "term", "bells" or "until" replaces an earlier one; the other
 * options add up. */
gboolean rs_rules_add(RsRules *rules, const char *option, const char *value, GError **error);
/* The values given for `option`, ending with NULL. */
const char *const *rs_rules_list(const RsRules *rules, const char *option);
/* A translated sentence for each rule. */
GStrv rs_rules_describe(const RsRules *rules);

/* `rules` may be NULL. */
const RsSeriesRules *rs_rules_get_series(const RsRules *rules);
/* Replaces the room list, to which the rules about rooms add. `list` may be NULL. */
gboolean rs_rules_set_room_list(RsRules *rules, RsRoomTable *list, GError **error);
/* The same, but keeps what a user has added to the earlier list, unless the two disagree. */
gboolean rs_rules_renew_room_list(RsRules *rules, RsRoomTable *list, GError **error);
const RsInventory *rs_rules_get_inventory(const RsRules *rules);
/* The file that the list was read from, which no output may replace; or NULL. */
const char *rs_rules_get_list_path(const RsRules *rules);

/* The changeover of a room that has none of its own; that of this room, or 0 for a person; and the
 * longest of all. */
gint64 rs_rules_get_gap_seconds(const RsRules *rules);
gint64 rs_rules_get_room_gap(const RsRules *rules, RsSpan room_key);
gint64 rs_rules_get_longest_gap(const RsRules *rules);
/* How many bookings the room takes at once. A rule may name a room with or without its building. */
guint rs_rules_get_capacity(const RsRules *rules, RsSpan room_key);

/* What stands between the rooms in one cell; "" if cells are left whole. */
const char *rs_rules_get_room_separator(const RsRules *rules);

/* Whether two names that look alike are known to be different rooms. */
gboolean rs_rules_keep_apart(const RsRules *rules, const char *one, const char *other);
/* Adds to a value for "same-room". */
void rs_rules_append_room_pair(GString *value, const char *one, const char *other,
                               gboolean are_same);

typedef struct {
  char *column, *value;
  char *value_key; /* natural */
} RsIgnoreRule;

const RsIgnoreRule *rs_rules_get_ignored(const RsRules *rules, guint *n_rules);
