/* Decisions that were saved in version 1, which had one file for all inputs with the same header.
 * Each input takes its own from there. The old file is left as it is, until they are forgotten. */
#pragma once

#include "timetable/ledger/ledger.h"

/* Copies them into those of the ledger's files that are still empty, and says whether there were
 * any. The ledger must not have begun. */
gboolean rs_migration_import(RsLedger *ledger, const char *folder, gboolean *imported,
                             RsProgress *progress, GError **error);
/* Takes them out of the old files. The ledger must have caught up. */
gboolean rs_migration_forget(RsLedger *ledger, const char *folder, GError **error);
