/* The pieces of a cell that holds several things are rewritten where they stand. */
#include "booking/editing/rewriter-private.h"
#include "reading/unpacking.h"
#include "table/values/natural.h"

gboolean rs_rewriter_is_piece(const RsRewriter *rewriter, int column) {
  const RsUnpacking *plan = rs_source_get_facts(rewriter->source)->unpacking;
  return plan && column >= (int)plan->n_own;
}

static const RsPieceColumn *get_piece(const RsRewriter *rewriter, int column) {
  const RsUnpacking *plan = rs_source_get_facts(rewriter->source)->unpacking;
  return &g_array_index(plan->pieces, RsPieceColumn, (guint)column - plan->n_own);
}

char *rs_rewriter_dup_piece(const RsRewriter *rewriter, int column) {
  const RsPieceColumn *piece = get_piece(rewriter, column);
  g_autofree char *cell = rs_rewriter_dup_column(rewriter, piece->origin);
  RsSpan rest = rs_span_of(cell);
  RsPattern pattern = {0};
  return rs_pattern_take(&rest, &pattern) && pattern.of[piece->piece].length
             ? rs_span_dup(pattern.of[piece->piece])
             : rs_rewriter_dup_column(rewriter, piece->stand_in);
}

char *rs_rewriter_dup_present(const RsRewriter *rewriter, int column) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_cells = 0;
  const RsSpan *cells =
      rs_cell_decoder_decode(decoder, rewriter->table, rs_string_pad(rewriter->text), &n_cells);
  return (guint)column < n_cells ? rs_span_dup(rs_natural_trim(cells[column])) : g_strdup("");
}

/* A building's key may stand before the room's. */
static gboolean names_room(RsSpan name, const char *room_key) {
  g_autoptr(GString) key = g_string_new(NULL);
  const char *join = strrchr(room_key, RS_NATURAL_JOIN);
  rs_natural_key_append(key, name);
  return g_str_equal(key->str, join ? join + 1 : room_key);
}

char *rs_rewriter_splice_piece(const RsRewriter *rewriter, int *column, RsSpan utf8) {
  const RsPieceColumn *piece = get_piece(rewriter, *column);
  if (piece->origin == RS_NO_COLUMN) {
    *column = RS_NO_COLUMN;
    return rs_span_dup(utf8);
  }
  g_autofree char *first = rs_rewriter_dup_piece(rewriter, *column);
  /* Another of its pieces may have changed already. */
  g_autofree char *cell = rs_rewriter_dup_present(rewriter, piece->origin);
  GString *text = g_string_new(NULL);
  const char *done = cell;
  RsPattern pattern = {0};
  for (RsSpan rest = rs_span_of(cell); rs_pattern_take(&rest, &pattern);) {
    RsSpan own = pattern.of[piece->piece];
    if (!own.length || own.data < done ||
        !(piece->piece == RS_PIECE_REST ? names_room(own, rewriter->room_key)
                                        : rs_span_equal(own, rs_span_of(first))))
      continue;
    rs_string_append_span(g_string_append_len(text, done, own.data - done), utf8);
    done = own.data + own.length;
  }
  *column = done > cell ? piece->origin : piece->stand_in;
  if (done > cell)
    g_string_append(text, done);
  else
    rs_string_append_span(text, utf8);
  return g_string_free(text, FALSE);
}
