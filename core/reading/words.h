/* Text as a few plain words, to look up in the vocabulary. */
#pragma once

#include "base/bytes.h"

#define RS_MAX_WORDS 16
#define RS_WORDS_BYTES 128

/* The words follow each other with nothing between them, in small letters and without accents. */
typedef struct {
  char text[RS_WORDS_BYTES];
  guint8 starts[RS_MAX_WORDS + 1]; /* the last word ends at starts[n_words] */
  guint n_words;
  gboolean is_cut; /* there was more than fits */
} RsWords;

/* Words end at punctuation, between letters and digits, and at the capitals of camel case. */
void rs_split_words(RsSpan utf8, RsWords *words);

static inline RsSpan rs_join_words(const RsWords *words, guint first, guint count) {
  return (RsSpan){words->text + words->starts[first],
                  (gsize)words->starts[first + count] - words->starts[first]};
}
