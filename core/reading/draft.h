/* What the parts of reading/interpret.c share. Each chooser gets the roles so far, and returns them
 * with its own; it changes nothing else but its share of the reading and the list of doubts. */
#pragma once

#include "reading/exports.h"
#include "reading/interpret.h"

typedef struct {
  guint file;
  const RsFacts *facts;
  const RsReadOptions *options;
  const RsKnownExport *export; /* or NULL */
  gboolean has_company;        /* the job has other files or sheets */
  gboolean is_given[RS_N_ROLES];
  GStringChunk *text; /* the reading's */
  GPtrArray *doubts;
} RsDraft;

/* What the user says, or else the known export. */
const char *rs_draft_get_option(const RsDraft *draft, const char *option);
/* The column that such an option names, or RS_NO_COLUMN. */
int rs_draft_get_column(const RsDraft *draft, const char *option);
/* The same, and fails if the user names one that is not there. */
int rs_draft_take_given_column(const RsDraft *draft, const char *option, GError **error);
/* The name of the file without its extension, or of the sheet. It lasts as the reading does. */
const char *rs_draft_name_as_room(const RsDraft *draft);
void rs_draft_refuse_column(const RsDraft *draft, const char *option, const char *name,
                            GError **error);
/* Sets `is_given`, and fails if the user names a column that is not there. */
RsRoles rs_draft_take_given_roles(RsDraft *draft, GError **error);

static inline const RsColumn *rs_draft_at(const RsDraft *draft, int column) {
  return &draft->facts->columns[column];
}

static inline int rs_draft_count_columns(const RsDraft *draft) {
  return (int)draft->facts->header.n_columns;
}

/* One round of giving out roles. */
typedef struct {
  const RsDraft *draft;
  RsRoles roles;
  guint prefer, avoid; /* for the rank function */
} RsBallot;

/* How well a column suits a role; 0 if it does not. */
typedef guint (*RsRankFunc)(const RsBallot *ballot, int column, RsRole role);
/* The first of the best columns that have no role yet, or RS_NO_COLUMN. */
int rs_elect(const RsBallot *ballot, RsRole role, RsRankFunc rank);

/* Whether the role's column has a name with one of these meanings. */
static inline gboolean rs_ballot_is_named(const RsBallot *ballot, RsRole role, RsTerms meanings) {
  return rs_roles_have(&ballot->roles, role) &&
         rs_draft_at(ballot->draft, ballot->roles.of[role])->name.meanings & meanings;
}

RsRoles rs_choose_times(const RsDraft *draft, RsRoles roles, RsTimeReading *times);
/* Once all roles are given out: lists the other dates and times, and doubts those that may count.
 */
void rs_account_for_times(const RsDraft *draft, const RsReading *reading, GArray *unused);
/* Before the times are chosen, so that the end of a series is not taken for a booking's. */
RsRoles rs_choose_repeats(const RsDraft *draft, RsRoles roles);
/* After them: all other roles of a series. It calls the three below in turn. */
RsRoles rs_choose_series(const RsDraft *draft, RsRoles roles, RsReading *reading);
/* Also says whether rows have dates. */
RsRoles rs_choose_weekdays(const RsDraft *draft, RsRoles roles, RsReading *reading);
/* Weekdays that name only each start's day are a pattern if other columns show that rows repeat.
 * Where none does, that is a doubt. */
RsRoles rs_take_weekdays_as_pattern(const RsDraft *draft, RsRoles roles, RsReading *reading);
void rs_doubt_weekdays(const RsDraft *draft, const RsRoles *roles, const RsReading *reading);
/* The refusal of a file with "Day 2" beside its weekdays, or NULL. */
GError *rs_refuse_second_weekdays(const RsDraft *draft, const RsReading *reading);
/* For all files at once. Returns the question that they leave, or NULL. */
GError *rs_choose_joint_series(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                               const RsRules *rules);
RsRoles rs_choose_room(const RsDraft *draft, RsRoles roles, RsRoomReading *rooms);
RsRoles rs_choose_filters(const RsDraft *draft, RsRoles roles, RsFilterReading *filters);

/* The column that stands in for the room in a file that has none, such as its vans; or
 * RS_NO_COLUMN. */
int rs_find_things(const RsDraft *draft, const RsRoles *roles);

/* Decides for all files at once which parts a room's name has, and sets those roles. */
void rs_choose_name_parts(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                          const RsJointFacts *joint);
/* Likewise for the columns that are checked beside the rooms. Returns a refusal, or NULL. */
GError *rs_choose_people(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                         const RsJointFacts *joint);
/* Gives the roles that the user has given to a cell with several things to its pieces. */
RsRoles rs_give_roles_to_pieces(RsDraft *draft, RsRoles roles);
/* Where nothing ends a booking, takes what the user says of its length. */
RsRoles rs_choose_length(const RsDraft *draft, RsRoles roles, RsTimeReading *times);
/* Whether a weekly timetable counts its hours to 12 and from 1 again. */
gboolean rs_has_bare_afternoons(const RsDraft *draft, const RsReading *reading);
/* What must be known before a file's form can be read: whether it is a grid of rooms, which cell
 * has its times, and the year of its dates. NULL if all is. */
GError *rs_ask_about_form(const RsDraft *draft, const RsReading *reading);
/* No column can have the end. */
GError *rs_ask_length(const RsDraft *draft, const RsReading *reading);
/* The refusal of a form of file that cannot be read, or NULL. */
GError *rs_find_unread_form(const RsDraft *draft, const RsReading *reading);
/* The refusal of a file in which no column can have the start. */
GError *rs_refuse_missing_start(const RsDraft *draft);
