/* The rules of quoting, for a block at a time and for a cell at a time. Only a quote at the start
 * of a cell, or after its leading spaces, opens it; any other outside quotes is text. */
#pragma once

#include "table/masks.h"

/* What one block hands on to the next. */
typedef struct {
  guint64 inside;   /* all ones within quotes */
  guint64 boundary; /* 1 after a separator or a line end */
  guint64 closed;   /* 1 after a closing quote */
} RsQuoteState;

#define RS_QUOTE_STATE_AT_ROW_START ((RsQuoteState){.boundary = 1})

/* Returns the bytes that are within quotes. `boundaries` marks separators and line ends. `odd` gets
 * the bytes that rs_cell_measure() must judge: text after a closing quote, a quote after a space.
 */
RS_ALWAYS_INLINE guint64 rs_quotes_advance(RsQuoteState *state, const char *block, guint64 quotes,
                                           guint64 boundaries, RsParityFunc parity, guint64 *odd) {
  guint64 inside, closing, after_closing, after_space = 0;
  for (;;) {
    inside = parity(quotes) ^ state->inside;
    closing = quotes & ~inside;
    after_closing = closing << 1 | state->closed;
    guint64 text = quotes & inside & ~(boundaries << 1 | state->boundary | after_closing);
    if (G_LIKELY(!text))
      break;
    after_space |= *(block + rs_mask_first(text) - 1) == ' ' ? text & -text : 0;
    quotes ^= text & -text;
  }
  *odd = (after_closing & ~(boundaries | quotes)) | after_space;
  *state = (RsQuoteState){-(inside >> 63), boundaries >> 63, closing >> 63};
  return inside;
}

typedef enum {
  RS_CELL_TEXT,     /* as it stands; this includes `"a"b` on one line */
  RS_CELL_QUOTED,   /* perhaps with spaces around its quotes */
  RS_CELL_UNCLOSED, /* the text ends within quotes */
  RS_CELL_STRAY,    /* closed on a later line, with more text after it */
} RsCellForm;

typedef struct {
  RsCellForm form;
  RsSpan content;  /* of a quoted cell, what stands between the quotes */
  const char *end; /* at the separator or line end after it, or the end of the text */
} RsCellExtent;

RsCellExtent rs_cell_measure(const char *start, const char *end, char separator);

static inline gboolean rs_is_line_end(char byte) {
  return byte == '\n' || byte == '\r';
}

gboolean rs_span_has_line_end(RsSpan text);
