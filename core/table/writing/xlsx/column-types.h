/* Which columns of a table plainly hold numbers or dates, judged from every row. A column does if
 * most of its cells are such, if its file tells how they are meant and, for numbers, if no other
 * cell has a digit: one postcode 01234 shows that 12345 is no amount. */
#pragma once

#include "table/join.h"
#include "table/writing/xlsx/value.h"

typedef struct RsColumnTypes RsColumnTypes;

/* `join` must outlive it. */
RsColumnTypes *rs_column_types_new(const RsJoin *join);
void rs_column_types_free(RsColumnTypes *types);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsColumnTypes, rs_column_types_free)

/* First, what is known: each of the join's files in turn, and columns that are names (or -1). */
void rs_column_types_add_file(RsColumnTypes *types, RsDecimalMark mark, RsDateOrder order);
void rs_column_types_keep_text(RsColumnTypes *types, int column);
/* Then every row's joined cells, and the verdict. */
void rs_column_types_survey(RsColumnTypes *types, guint file, const RsSpan *cells);
void rs_column_types_settle(RsColumnTypes *types);
/* FALSE if the cell stays text. */
gboolean rs_column_types_read(const RsColumnTypes *types, guint file, guint column, RsSpan cell,
                              RsValue *value);
