#include "order/ordered.h"

#include "order/record.h"

struct RsOrderedReader {
  RsSorterReader *records;
  RsStoreReader *positions; /* or NULL */
};

RsOrdered *rs_ordered_ref(RsOrdered *ordered) {
  return g_atomic_rc_box_acquire(ordered);
}

static void clear_ordered(gpointer data) {
  RsOrdered *ordered = data;
  g_clear_pointer(&ordered->kept, rs_store_free);
  g_clear_pointer(&ordered->sorter, rs_sorter_free);
  rs_layout_free(ordered->layout);
  rs_scratch_unref(ordered->scratch);
}

void rs_ordered_unref(RsOrdered *ordered) {
  g_atomic_rc_box_release_full(ordered, clear_ordered);
}

RsOrderedReader *rs_ordered_reader_new(const RsOrdered *ordered) {
  g_assert(ordered->kept || !ordered->layout->unique);
  RsOrderedReader *reader = g_new(RsOrderedReader, 1);
  *reader = (RsOrderedReader){rs_sorter_reader_new(ordered->sorter),
                              ordered->kept ? rs_store_reader_new(ordered->kept) : NULL};
  return reader;
}

void rs_ordered_reader_free(RsOrderedReader *reader) {
  rs_sorter_reader_free(reader->records);
  g_clear_pointer(&reader->positions, rs_store_reader_free);
  g_free(reader);
}

gboolean rs_ordered_read(RsOrderedReader *reader, guint64 index, RsRow *row, GError **error) {
  if (reader->positions &&
      !rs_store_read_into(reader->positions, index, &index, sizeof index, error))
    return FALSE;
  const RsRecord *record = rs_sorter_read(reader->records, index, error);
  return record && rs_order_record_get_row(record, row);
}
