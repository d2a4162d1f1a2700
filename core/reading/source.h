/* A table understood as bookings: where its header is, which column has which role, and how its
 * dates are written. A job's sources are a GPtrArray of these. */
#pragma once

#include "base/question.h"
#include "booking/booking.h"
#include "reading/rules.h"
#include "table/read-options.h"
#include "table/table.h"

#define RS_NO_COLUMN (-1)

typedef enum {
  RS_ROLE_SITE,
  RS_ROLE_BUILDING,
  RS_ROLE_ROOM,
  RS_ROLE_DESK,
  RS_ROLE_START, /* a date, with or without a time */
  RS_ROLE_START_TIME,
  RS_ROLE_END,
  RS_ROLE_END_TIME,
  RS_ROLE_DURATION,
  RS_ROLE_ALL_DAY,
  RS_ROLE_STATUS,
  RS_ROLE_DAYS,
  RS_ROLE_GUEST, /* who or what the booking is for; only ever shown */
  RS_N_ROLES,
} RsRole;

/* The first roles name what is booked. In its name, a space stands before the last part, and this
 * between the others: "North / Main 101". */
#define RS_N_PLACE_ROLES (RS_ROLE_DESK + 1)
#define RS_PLACE_SEPARATOR " / "

#define RS_N_ROOM_DETAILS 3

typedef struct RsSource RsSource;

/* Succeeds for any table that can be read, even if its columns cannot be told, so that a preview
 * can show it. `reading` may be NULL. */
RsSource *rs_source_open(const char *path, const RsReadOptions *reading, RsScratch *scratch,
                         RsProgress *progress, GError **error);
RsSource *rs_source_ref(RsSource *source);
void rs_source_unref(RsSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSource, rs_source_unref)

RsTable *rs_source_get_table(const RsSource *source);
/* NULL if the file has no header. */
const RsHeadRow *rs_source_get_header(const RsSource *source);
/* The number of the first row below the header. */
guint64 rs_source_get_first_row(const RsSource *source);
/* Whether a padded row is the header again, as where files were joined end to end: its quotes,
 * blanks, letter case and byte-order mark may differ. Quick to say no. */
gboolean rs_source_repeats_header(const RsSource *source, RsSpan row);
/* The header's cells, or names made up for a file with none. */
const char *const *rs_source_get_column_names(const RsSource *source);
/* From 0, or RS_NO_COLUMN. */
int rs_source_get_column(const RsSource *source, RsRole role);
/* Lists the roles that name what is booked, from the outermost, and returns how many there are. */
guint rs_source_list_place_roles(const RsSource *source, RsRole roles[RS_N_PLACE_ROLES]);
/* A column that only says where each room is, such as its floor, and so follows the room; or
 * RS_NO_COLUMN. `detail` is below RS_N_ROOM_DETAILS. */
int rs_source_get_room_detail(const RsSource *source, guint detail);
/* Whether the column is known to say which booking a row is, or whom or what it is for: a
 * confirmation code, a guest's name, a subject. */
gboolean rs_source_identifies_booking(const RsSource *source, int column);
/* Translated: the columns, date order and charset that are used. */
char *rs_source_describe(const RsSource *source);
/* Translated: why a row was not checked, quoting its cell. Any thread may ask. */
char *rs_source_explain(const RsSource *source, const RsUnchecked *unchecked);

/* First in a job: reads through each file whose first rows cannot be trusted to tell its columns'
 * roles, and corrects them. No other thread may use the sources meanwhile. */
gboolean rs_sources_survey(GPtrArray *sources, RsProgress *progress, GError **error);
/* Before reading: fits the sources to each other and to the rules, and fails with a question if
 * what is known of them leaves one open. */
gboolean rs_sources_prepare(GPtrArray *sources, const RsRules *rules, GError **error);
/* After reading: weighs what the row parsers saw. Fails with a question, or sets `read_again` if
 * the rows were read under an assumption that has been corrected. */
gboolean rs_sources_settle(GPtrArray *sources, gboolean *read_again, GError **error);
/* After reading: whether any booking is RS_BOOKING_OPEN_END. */
gboolean rs_sources_have_open_ends(GPtrArray *sources);
/* Fails with the question whether the last day counts, showing an RS_BOOKING_OPEN_END booking. */
gboolean rs_sources_ask_end_date(GPtrArray *sources, const RsBooking *example, GError **error);
