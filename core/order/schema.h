/* Describes a tab-separated table with no header, one field to a line: `name char 10`. */
#pragma once

#include "order/key.h"

typedef struct {
  char *name;
  const char *type_name;
  RsKeyType type;
  gboolean is_integer;
  guint max_length; /* in characters; 0 for any */
} RsSchemaField;

typedef struct {
  RsSchemaField *fields;
  guint n_fields;
} RsSchema;

RsSchema *rs_schema_load(const char *path, GError **error);
/* `name` is for messages. */
RsSchema *rs_schema_parse(RsSpan text, const char *name, GError **error);
void rs_schema_free(RsSchema *schema);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSchema, rs_schema_free)

/* Fails, naming the row, unless it has one cell for each field and each of them is empty or fits.
 * The cells are as rs_row_split() gives them. */
gboolean rs_schema_check_row(const RsSchema *schema, const RsTable *table, const RsRow *row,
                             const RsSpan *cells, guint n_cells, GError **error);
