/* The records of an old workbook, and the fields in them. Reading past a record's end gives zeros
 * and marks the reader as failed, so a parser checks once for each record. */
#pragma once

#include "table/formats/xlsx/spill.h"
#include "table/input.h"

typedef struct {
  const RsInput *input;
  RsSpill *bytes;
  guint version;       /* 2 to 5, or 8 */
  const char *charset; /* of text before version 8; NULL if the file names none */

  guint16 type;
  guint64 offset, next; /* of this record, and of the one after it */
  gsize at, length;     /* within `data` */
  GError *failure;
  GString *raw;
  guint8 data[G_MAXUINT16];
} RsRecords;

RsRecords *rs_records_new(const RsInput *input, RsScratch *scratch);
void rs_records_free(RsRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRecords, rs_records_free)

/* Reads the record at `next`. Returns FALSE if the reader has failed. */
gboolean rs_records_advance(RsRecords *records);
void rs_records_fail(RsRecords *records);

/* These go on into the records that continue this one. */
void rs_records_skip(RsRecords *records, guint64 n_bytes);
guint32 rs_records_take(RsRecords *records, guint n_bytes);
double rs_records_take_double(RsRecords *records);
/* Replaces `utf8` with a text whose length is given in `length_bytes`. */
void rs_records_take_text(RsRecords *records, guint length_bytes, GString *utf8);
/* Whether this record, and those that continue it, have been read to their end. */
gboolean rs_records_is_used_up(RsRecords *records);
