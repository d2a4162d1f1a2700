/* A table in a workbook: a frozen header with filters, widths that fit, and banded groups. Past the
 * row limit it goes on in further sheets. */
#pragma once

#include "table/writing/xlsx/value.h"
#include "table/writing/xlsx/workbook-writer.h"

typedef struct {
  const char *title;
  const RsSpan *names;
  guint n_names;
  RsAlign value_align;
  guint max_rows; /* of a sheet, with its header */
} RsTableLayout;

typedef struct RsTableWriter RsTableWriter;

/* The workbook, and what `layout` points to, must outlive it. */
RsTableWriter *rs_table_writer_new(RsWorkbookWriter *workbook, const RsTableLayout *layout,
                                   RsProgress *progress, GError **error);
/* Ends it, so this comes before the workbook is saved. */
void rs_table_writer_free(RsTableWriter *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTableWriter, rs_table_writer_free)

/* Neighbours with the same `band` are shaded alike. */
gboolean rs_table_writer_add_row(RsTableWriter *table, guint n_cells, guint64 band, GError **error);
/* Each of these fills the row's next cell. With no `value`, the cell is the text. */
void rs_table_writer_put(RsTableWriter *table, RsSpan text, const RsValue *value);
void rs_table_writer_put_count(RsTableWriter *table, guint64 count);
void rs_table_writer_put_moment(RsTableWriter *table, const RsMoment *moment);
