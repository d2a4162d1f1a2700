/* Writes a list as CSV that a spreadsheet opens on a double click: UTF-8 with a byte-order mark,
 * and with no cell that would run as a formula. */
#pragma once

#include "base/output.h"
#include "export/listing.h"
#include "sort/plan.h"

/* Formats on the plan's threads, in a phase of its own. A `separator` of 0 is a tab in a .tsv file,
 * else a semicolon if the first input has them, else a comma. */
gboolean rs_csv_list_write(const RsListing *listing, char separator, const RsPlan *plan,
                           RsOutput *output, RsProgress *progress, GError **error);

char rs_csv_list_choose_separator(const RsTable *first, const RsOutput *output);

/* A list in steps, while its lines are still arriving. */
typedef struct RsCsvList RsCsvList;

/* Writes the header. */
RsCsvList *rs_csv_list_new(const RsListing *listing, char separator, const RsPlan *plan,
                           RsOutput *output, GError **error);
void rs_csv_list_free(RsCsvList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsCsvList, rs_csv_list_free)

/* Workers take a batch of the first `n_lines` in turn, format side by side, and put in turn. */
void rs_csv_list_take(RsCsvList *list, guint index, guint64 n_lines);
gboolean rs_csv_list_format(RsCsvList *list, guint index, GError **error);
gboolean rs_csv_list_put(RsCsvList *list, guint index, GError **error);
guint64 rs_csv_list_count_written(const RsCsvList *list);
/* Writes what is left of `n_lines`, in a phase of its own. */
gboolean rs_csv_list_finish(RsCsvList *list, guint64 n_lines, RsProgress *progress, GError **error);
