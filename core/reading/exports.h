/* The exports of well-known systems. Each has a file in data/exports, whose README explains the
 * keys. */
#pragma once

#include "reading/header.h"

typedef struct RsKnownExport RsKnownExport;

/* NULL unless the header is a known one. What it returns lasts as long as the process. */
const RsKnownExport *rs_known_export_find(const RsTable *table, const RsTableHeader *header);
/* The same for an export that has no header, and is known by its rows. */
const RsKnownExport *rs_known_export_find_by_rows(const RsTable *table);
/* NULL if the export, which may be NULL, does not set `key`. */
const char *rs_known_export_get(const RsKnownExport *export, const char *key);
