/* A cell as numbers, words and marks, for the readers of dates, durations and weekdays. A reader's
 * place is a pointer to a token. Each rs_take_…() moves it on only if it matches. */
#pragma once

#include "table/values/time-words.h"

#define RS_MAX_TOKENS 40

typedef enum { RS_TOKEN_END, RS_TOKEN_NUMBER, RS_TOKEN_WORD, RS_TOKEN_MARK } RsTokenKind;

typedef struct {
  RsTokenKind kind;
  gboolean after_space;
  char mark; /* in ASCII: every kind of dash is '-'; 0 if the token is no mark */
  RsSpan text;
} RsToken;

/* Ends the tokens with RS_TOKEN_END. Fails if there are too many, or the cell is not UTF-8. */
gboolean rs_tokenize(RsSpan cell, RsToken tokens[RS_MAX_TOKENS]);

/* How many digits the token has: 0 if it is no number. */
static inline gsize rs_token_count_digits(const RsToken *token) {
  return token->kind == RS_TOKEN_NUMBER ? token->text.length : 0;
}

/* The value of at most nine digits of a number. */
guint rs_token_get_digits(const RsToken *token, gsize start, gsize count);
/* The number's value if it stood after a decimal point. */
double rs_token_get_fraction(const RsToken *token);

gboolean rs_take_number(const RsToken **at, gsize min_digits, gsize max_digits, guint *number);
/* Any one of `marks`. */
static inline gboolean rs_take_mark(const RsToken **at, const char *marks) {
  while (*marks && *marks != (*at)->mark)
    marks++;
  *at += *marks != '\0';
  return *marks != '\0';
}

/* A decimal point or comma and its digits, with no spaces. Returns the digits, or NULL. */
const RsToken *rs_take_decimals(const RsToken **at);
/* An ASCII word, in any letter case. */
gboolean rs_take_literal(const RsToken **at, const char *word);
gboolean rs_take_word(const RsToken **at, RsTimeWordKind kind, int *value);
