/* What a table is sorted by: a column, the type that its cells are read as, and a direction. */
#pragma once

#include "table/join.h"

typedef enum {
  RS_KEY_INFERRED,
  RS_KEY_NATURAL,
  RS_KEY_TEXT,
  RS_KEY_NUMBER,
  RS_KEY_DATE,
  RS_KEY_BYTES,
  RS_N_KEY_TYPES,
} RsKeyType;

typedef struct {
  guint column; /* among the joined columns, from 0 */
  RsKeyType type;
  gboolean descending;
} RsOrderKey;

/* As it is typed: "number". */
const char *rs_key_type_get_name(RsKeyType type);
/* Translated: "largest first". */
const char *rs_key_describe_direction(RsKeyType type, gboolean descending);

/* Reads COLUMN[:TYPE][:desc], where COLUMN is a name or a number from 1. */
gboolean rs_order_key_parse(const char *text, const RsJoin *join, RsOrderKey *key, GError **error);
