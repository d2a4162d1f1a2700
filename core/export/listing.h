/* A list, defined once for every format that can hold it: a few typed columns of its own, then the
 * cells of the input row that each line is about. Embed it first in a struct that holds the rest.
 */
#pragma once

#include "table/join.h"
#include "table/values/moment.h"

#define RS_LISTING_MAX_COLUMNS 8

typedef enum { RS_CELL_TEXT, RS_CELL_COUNT, RS_CELL_MOMENT } RsCellType;

typedef struct {
  const char *name; /* never translated, since programs read it too */
  RsCellType type;
} RsListingColumn;

typedef union {
  RsSpan text; /* UTF-8 */
  guint64 count;
  RsMoment moment; /* with a date and a time */
} RsListingCell;

typedef struct {
  RsListingCell cells[RS_LISTING_MAX_COLUMNS];
  RsRow row;
  guint64 band; /* neighbours with the same band belong together */
} RsListingLine;

typedef struct RsListing RsListing;

struct RsListing {
  const char *title; /* translated */
  const RsListingColumn *columns;
  guint n_columns;
  const RsJoin *join;
  guint64 n_lines;

  /* Each thread opens a cursor of its own. A line lasts until its cursor's next read. */
  gpointer (*open)(const RsListing *listing);
  gboolean (*read)(gpointer cursor, guint64 index, RsListingLine *line, GError **error);
  void (*close)(gpointer cursor);
};
