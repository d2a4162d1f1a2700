/* The rows whose room lacks the seats or the features that they ask for, as they stand after the
 * decisions. It never changes, and any thread may read it. */
#pragma once

#include "timetable/shown.h"

typedef struct RsMisfits RsMisfits;

/* Of a complete result. Unless that keeps them, only the first RS_RESULT_SAMPLE can be read.
 * With decisions it blocks; `progress` may be NULL. */
RsMisfits *rs_misfits_find(RsTimetable *timetable, RsProgress *progress, GError **error);
RsMisfits *rs_misfits_ref(RsMisfits *misfits);
void rs_misfits_unref(RsMisfits *misfits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMisfits, rs_misfits_unref)

guint64 rs_misfits_count(const RsMisfits *misfits);
RsTimetable *rs_misfits_get_timetable(const RsMisfits *misfits);

typedef struct {
  RsBooking booking; /* the row's first that does not fit */
  guint64 position;
  RsSpan reason; /* translated */
} RsMisfitRow;

/* It belongs to one thread, and must not outlive the list. */
typedef struct RsMisfitReader RsMisfitReader;

RsMisfitReader *rs_misfit_reader_new(const RsMisfits *misfits);
void rs_misfit_reader_free(RsMisfitReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMisfitReader, rs_misfit_reader_free)

/* Its spans last until the next call. */
gboolean rs_misfit_reader_read(RsMisfitReader *reader, guint64 index, RsMisfitRow *row,
                               GError **error);

/* Translated: "3 bookings do not fit their rooms". */
char *rs_misfits_say_count(guint64 count);
