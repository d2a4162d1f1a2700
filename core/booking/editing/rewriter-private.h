/* The row that a rewriter has in hand, cell by cell. */
#pragma once

#include "booking/editing/rewriter.h"
#include "booking/row-parser.h"
#include "table/cells.h"

struct RsRewriter {
  RsSource *source;
  const RsTable *table;
  const RsRules *rules;
  RsRowParser *parser;
  RsCellDecoder *decoder;
  GString *text, *cell, *quoted;
  GPtrArray *examples[RS_N_ROLES]; /* are listed when they are first needed */
  GHashTable *lone_rooms; /* likewise: from a room's key to a known row that has only that room */

  const RsSpan *cells; /* of the row as it was */
  guint n_cells;
  gboolean unwritable;
  char *room_key; /* of the room that is to be changed */
};

/* Makes `text` a copy of `row`, which must last while its cells are set. */
void rs_rewriter_begin(RsRewriter *rewriter, RsSpan row);
/* As it was, trimmed. */
char *rs_rewriter_dup_column(const RsRewriter *rewriter, int column);
/* As it is now; a piece is not found. */
char *rs_rewriter_dup_present(const RsRewriter *rewriter, int column);
gboolean rs_rewriter_try_column(RsRewriter *rewriter, int column, const char *utf8);
/* Sets `unwritable` if it fails. */
void rs_rewriter_set_column(RsRewriter *rewriter, int column, const char *utf8);

/* Of a date in a column's cell, as it was. Returns whether there is one. */
gboolean rs_rewriter_get_day(const RsRewriter *rewriter, int column, gint32 *day);
/* The cell `like` with another day; it keeps its time. */
char *rs_rewriter_spell_day(RsRewriter *rewriter, const char *like, gint32 day);

/* Whether the column is a piece of another's cells; see reading/unpacking.h. */
gboolean rs_rewriter_is_piece(const RsRewriter *rewriter, int column);
/* As the cell's first pattern had it. */
char *rs_rewriter_dup_piece(const RsRewriter *rewriter, int column);
/* The whole cell, with `utf8` in each pattern that has the same piece as the first, or that room.
 * `column` becomes the one to put that in. */
char *rs_rewriter_splice_piece(const RsRewriter *rewriter, int *column, RsSpan utf8);
