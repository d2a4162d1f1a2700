/* How one key is read in one file, and the turning of its cells into key bytes. */
#pragma once

#include "order/keys/letters.h"
#include "order/tally.h"
#include "table/values/zone.h"

typedef struct {
  int column; /* the file's own, or -1 if it has none such */
  RsKeyType type;
  gboolean descending;
  gboolean is_guess; /* every cell is to be tallied, to see whether the type is right */
  RsDecimalMark decimal;
  RsDateOrder date_order;
  RsZone *zone; /* of times with no offset; borrowed, or NULL to take them as they are */
} RsField;

/* A cell, with its quotes taken off. Both spans are padded. */
typedef struct {
  RsSpan bytes; /* what a bytes key compares */
  RsSpan utf8;  /* what the others do; its `data` is NULL if the bytes are not text */
  guint64 row;
  gboolean is_ascii; /* if that is known */
} RsFieldCell;

/* `letters` is working space. */
void rs_field_append_key(const RsField *field, const RsFieldCell *cell, GString *key,
                         RsTally *tally, RsLetters *letters);
