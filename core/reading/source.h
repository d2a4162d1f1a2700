/* A table that is opened as bookings: the facts that are known of it, the user's options, and the
 * reading that these give. A job's sources are a GPtrArray of these; a workbook gives one for each
 * sheet that holds bookings. */
#pragma once

#include "reading/interpret.h"

typedef struct RsSource RsSource;

/* Adds the file's sources to `sources`. Succeeds for any table that can be read, even if its
 * columns cannot be told, so that a preview can show it. `options` may be NULL. */
gboolean rs_sources_open(GPtrArray *sources, const char *path, const RsReadOptions *options,
                         RsScratch *scratch, RsProgress *progress, GError **error);
/* The first of them. */
RsSource *rs_source_open(const char *path, const RsReadOptions *options, RsScratch *scratch,
                         RsProgress *progress, GError **error);
/* The same table under other options, of which those for its bytes and sheets have no effect. It
 * reads nothing. */
RsSource *rs_source_reopen(const RsSource *source, const RsReadOptions *options);
RsSource *rs_source_ref(RsSource *source);
void rs_source_unref(RsSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSource, rs_source_unref)
GPtrArray *rs_sources_new(void);
/* Which of the files that were opened a source is from, counted from 0. */
guint rs_sources_get_file_number(GPtrArray *sources, guint index);
/* The number that a spreadsheet shows for a row. The entries in one row of a grid share it. */
guint64 rs_sources_get_row_number(GPtrArray *sources, const RsRow *row);

const RsFacts *rs_source_get_facts(const RsSource *source);
const RsReadOptions *rs_source_get_options(const RsSource *source);
/* Each of the functions at the end of this file gives a source a new one. */
const RsReading *rs_source_get_reading(const RsSource *source);

RsTable *rs_source_get_table(const RsSource *source);
/* NULL if the file has no header. */
const RsHeadRow *rs_source_get_header(const RsSource *source);
/* The number of the first row below the header. */
guint64 rs_source_get_first_row(const RsSource *source);
/* The header's cells, or names made up for a file with none. */
const char *const *rs_source_get_column_names(const RsSource *source);
/* From 0, or RS_NO_COLUMN. Its cells may hold other things too; see reading/unpacking.h. */
int rs_source_get_column(const RsSource *source, RsRole role);
/* Lists the roles that name what is booked, from the outermost, and returns how many there are. */
guint rs_source_list_place_roles(const RsSource *source, RsRole roles[RS_N_PLACE_ROLES]);
/* A column that describes the room, such as its floor or its seats, and so changes with a move; or
 * RS_NO_COLUMN. `detail` is an RsRoomField below RS_N_ROOM_DETAILS. */
int rs_source_get_room_detail(const RsSource *source, guint detail);
/* What its rows would have before the name of a listed room: "North / Main". NULL if they have
 * nothing there, or the list does not tell. */
char *rs_source_spell_place(const RsSource *source, const RsRoomRow *room);
/* Whether the column is known to say which booking a row is, or whom or what it is for: a
 * confirmation code, a guest's name, a subject. */
gboolean rs_source_identifies_booking(const RsSource *source, int column);

/* Translated: the system, columns, date order, and charset or sheet that are used. */
char *rs_source_describe(const RsSource *source);
/* Translated sentences on what a user should know of how all were read: whose export a file is,
 * which sheets were checked and which left out, and which dates or times were not used. */
GStrv rs_sources_list_notes(GPtrArray *sources);

/* No other thread may use the sources during these. Each that takes `rules` (may be NULL) reads the
 * facts anew, and fails with a question or a refusal if they leave one. */

/* First in a job: forgets what an earlier one found, and looks through each file whose first rows
 * may not tell all. */
gboolean rs_sources_survey(GPtrArray *sources, RsProgress *progress, GError **error);
/* Before reading: fits the sources to each other and to the rules. */
gboolean rs_sources_prepare(GPtrArray *sources, const RsRules *rules, GError **error);
/* What the row parsers saw in all of its `n_rows` rows. */
void rs_source_add_evidence(RsSource *source, const RsEvidence *evidence, guint64 n_rows);
/* For the check to add what it finds. The sources must have been prepared. */
RsJointFacts *rs_sources_get_joint_facts(GPtrArray *sources);
/* After all rows were read, and after they were checked. Sets `read_again` if they were read in a
 * way that has turned out wrong. */
gboolean rs_sources_settle(GPtrArray *sources, const RsRules *rules, gboolean *read_again,
                           GError **error);
/* Of RsDoubt, as the last of those calls left them. */
GPtrArray *rs_sources_get_doubts(GPtrArray *sources);
