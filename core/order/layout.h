/* How every key is read in every file. It starts as a guess from the first rows, and is settled by
 * what a whole reading has tallied. */
#pragma once

#include "order/keys/field.h"
#include "order/tables.h"

typedef struct {
  RsField field;
  RsTally tally;
  gboolean is_decimal_assumed; /* the mark matters, and only custom speaks for it */
} RsFileKey;

typedef struct {
  RsTables *tables;
  RsOrderKey *keys;     /* as they were asked for */
  guint n_keys;         /* 0 sorts by the whole row */
  RsFileKey *file_keys; /* file by file, one for each key */
  RsZone **zones;       /* for each file; NULL where none is named */
  gboolean are_alike;   /* the files' bytes can be compared as they are */
  gboolean unique;      /* only the first row of each key is kept */
} RsLayout;

RsLayout *rs_layout_new(RsTables *tables, const RsOrderKey *keys, guint n_keys, gboolean unique);
void rs_layout_free(RsLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLayout, rs_layout_free)

static inline RsFileKey *rs_layout_get_file_key(const RsLayout *layout, guint file, guint key) {
  return &layout->file_keys[(gsize)file * layout->n_keys + key];
}

static inline RsKeyType rs_layout_get_type(const RsLayout *layout, guint key) {
  return layout->file_keys[key].field.type;
}

/* Over all the files. */
RsTally rs_layout_sum(const RsLayout *layout, guint key);

/* After a reading: fails with a question, or sets `read_again` if a guess was wrong. */
gboolean rs_layout_settle(RsLayout *layout, gboolean *read_again, GError **error);
