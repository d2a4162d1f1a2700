/* A table whose rows were worked out from another's, as a list is from a grid. It has the name, the
 * path and the sheet of its original. */
#pragma once

#include "table/table.h"

typedef struct RsDerivation RsDerivation;

/* `doubt` says what had to be assumed, in the maker's own terms; or it is NULL. */
RsDerivation *rs_derivation_new(RsTable *original, const char *doubt, RsScratch *scratch);
void rs_derivation_free(RsDerivation *derivation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDerivation, rs_derivation_free)

/* Cells are UTF-8. Rows come in the order of those that they stem from. */
gboolean rs_derivation_add_row(RsDerivation *derivation, guint64 original_row, const RsSpan *cells,
                               guint n_cells, GError **error);
/* Takes over `derivation`. */
RsTable *rs_derivation_finish(RsDerivation *derivation, RsProgress *progress, GError **error);

gboolean rs_table_is_derived(const RsTable *table);
/* These three also take a table that is not derived. The first also undoes table/filled.h. */
RsTable *rs_table_get_original(RsTable *table);
/* The number that a spreadsheet shows for the row. */
guint64 rs_table_get_original_row(const RsTable *table, guint64 number);
const char *rs_table_get_doubt(const RsTable *table);
