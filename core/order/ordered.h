/* A table that has been sorted: its counts, its rows by position, and the writing of it. It never
 * changes, and any thread may use it. */
#pragma once

#include "base/output.h"
#include "base/store.h"
#include "order/layout.h"
#include "sort/sorter.h"

typedef struct {
  guint64 rows;       /* written + dropped */
  guint64 written;    /* or that would be */
  guint64 dropped;    /* for having an earlier row's key */
  guint64 unreadable; /* key cells */
  guint64 header_repeats;
} RsOrderCounts;

typedef struct {
  RsLayout *layout;
  RsScratch *scratch;
  RsSorter *sorter;
  RsStore *kept; /* the sorter's position of each row, if some may be dropped and rows are read */
  RsOrderCounts counts;
} RsOrdered;

RsOrdered *rs_ordered_ref(RsOrdered *ordered);
void rs_ordered_unref(RsOrdered *ordered);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOrdered, rs_ordered_unref)

/* A reader belongs to one thread, and must not outlive its table. */
typedef struct RsOrderedReader RsOrderedReader;

RsOrderedReader *rs_ordered_reader_new(const RsOrdered *ordered);
void rs_ordered_reader_free(RsOrderedReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOrderedReader, rs_ordered_reader_free)

/* `index` is below `counts.written`. The row lasts until the reader's next call. */
gboolean rs_ordered_read(RsOrderedReader *reader, guint64 index, RsRow *row, GError **error);
