/* Some files say things that have no column of their own: the pieces of a cell such as
 * "MWF | 9:00 - 9:50 | Elm 12", a length that the user gives, or the year that their dates lack.
 * Their rows are unpacked before anything else reads them. Each piece gets a column after the
 * file's own, and each date its year, so that facts, roles and the row parser need know nothing of
 * it. */
#pragma once

#include "reading/facts.h"
#include "reading/years.h"
#include "table/values/pattern.h"

typedef struct {
  int origin; /* the column that it is a piece of; RS_NO_COLUMN for the length */
  RsPiece piece;
  int stand_in;        /* for a cell that lacks the piece; or RS_NO_COLUMN */
  const char *meaning; /* a name that the vocabulary knows */
} RsPieceColumn;

struct RsUnpacking {
  GStrv own_names;
  guint n_own;
  GArray *pieces; /* of RsPieceColumn, from column `n_own` on */
  GArray *rivals; /* of int: other columns with days and times, which are not unpacked */
  char *length;
  RsYears years;
  GArray *rows; /* the facts' rows, unpacked */
};

/* Gives the facts an unpacking if their columns call for one. */
void rs_facts_plan_unpacking(RsFacts *facts, const RsReadOptions *options);
/* Replaces the facts' rows, which are as the file has them, and counts them. */
void rs_facts_unpack_rows(RsFacts *facts);
void rs_unpacking_free(RsUnpacking *unpacking);

/* The column of the file that holds this one; RS_NO_COLUMN if none does. */
int rs_facts_get_origin(const RsFacts *facts, int column);
/* RS_NO_COLUMN if the cells of `origin` are not unpacked into that. */
int rs_facts_find_piece(const RsFacts *facts, int origin, RsPiece piece);

/* It belongs to one thread. */
typedef struct RsUnpacker RsUnpacker;

RsUnpacker *rs_unpacker_new(const RsFacts *facts, RsDateOrder order);
void rs_unpacker_free(RsUnpacker *unpacker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsUnpacker, rs_unpacker_free)

/* `cells` are as rs_row_split() gives them, one for each column of the facts. Returns how many
 * patterns the row has: at least 1. */
guint rs_unpacker_begin(RsUnpacker *unpacker, RsSpan row, const RsSpan *cells);
/* Sets the cells to those of one pattern. They are padded, and last until the next call. */
void rs_unpacker_fill(RsUnpacker *unpacker, guint pattern, RsSpan *cells);
