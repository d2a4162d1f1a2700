/* How a source was understood, for a preview to show, and the corrections that a user can make by
 * pointing. Each correction changes plain options of an RsReadOptions, which should be the one that
 * the source was opened with; open the source again to see its effect.
 *
 * To preview rows, call rs_sources_prepare(), which may ask, and give the head's rows from
 * rs_source_get_first_row() on to an RsRowParser. That is safe whatever rs_sources_prepare() said.
 */
#pragma once

#include "reading/source.h"
#include "table/values/moment.h"

/* RS_N_ROLES if the column has none. */
RsRole rs_mapping_get_role(const RsSource *source, int column);
/* Gives `role` to `column`, which loses any other role; RS_NO_COLUMN switches the role off. The
 * other roles stay as the source has them. */
void rs_mapping_set_column(const RsSource *source, RsReadOptions *reading, RsRole role, int column);

/* Whether all of the file's rows are checked as one room. */
gboolean rs_mapping_is_one_room(const RsSource *source);
void rs_mapping_set_one_room(RsReadOptions *reading, gboolean one_room);

/* Columns that are checked beside the rooms: see reading/kinds.h. */
gboolean rs_mapping_is_also_checked(const RsSource *source, int column);
void rs_mapping_set_also_checked(const RsSource *source, RsReadOptions *reading, int column,
                                 gboolean is_checked);

/* The different values of the status column in the file's head, as they first appear. */
GStrv rs_mapping_list_statuses(const RsSource *source);
gboolean rs_mapping_is_status_ignored(const RsSource *source, const char *status);
void rs_mapping_set_status_ignored(RsReadOptions *reading, const char *status, gboolean ignored);

/* RS_DATE_ORDER_UNKNOWN while nothing has told. To change it, set the option "date-order". */
RsDateOrder rs_mapping_get_date_order(const RsSource *source);
/* Whether the head has dates such as 3/4/2024, to which an order applies. */
gboolean rs_mapping_has_date_order(const RsSource *source);

/* Hexadecimal digits that are the same for all files with this header, and in every version. NULL
 * if the file has no header. */
char *rs_mapping_get_fingerprint(const RsSource *source);
