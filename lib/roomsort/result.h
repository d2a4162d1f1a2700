/* What a check found. It is kept on disk and read by index, from 0. A result belongs to one thread
 * at a time, and may outlive its check. All text is UTF-8. Later versions may add members to the
 * ends of these structures. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  guint64 rows, checked, ignored, problems;
  guint64 rooms, groups, bookings_in_conflict, pairs;
  guint64 distinct;  /* groups, if those between the same rows count once */
  guint64 bookings;  /* that were checked, with each meeting of a series as one */
  guint64 too_small; /* rows whose room lacks the seats or the features that they ask for */
} RoomsortCounts;

/* The conflicts of a column that the option "also" names. */
typedef struct {
  const char *name;
  guint64 groups, bookings_in_conflict, pairs, distinct;
} RoomsortKind;

typedef struct {
  guint file;               /* from 0, in the order of adding */
  guint64 number;           /* as a spreadsheet shows it */
  const char *const *cells; /* ends with NULL */
  guint n_cells;
  const char *sheet;          /* NULL unless its file is a workbook */
  const char *const *columns; /* the names above its cells; ends with NULL */
} RoomsortRow;

/* A booking that overlaps others. */
typedef struct {
  const RoomsortRow *row;
  guint64 group; /* from 1, as in the conflict list */
  const char *room;
  /* Seconds since 1970. A time that was written with no offset counts as UTC. */
  gint64 start, end;
  gint32 start_offset, end_offset; /* seconds east of UTC, as written */
  guint64 overlaps;
  /* With no date, start and end count from the Monday of the typical week instead; week n is n
   * weeks later, and each further term 64 weeks. A time with no day counts from midnight. */
  gboolean has_no_date;
  /* Of lessons that have no bell times, or else -1. Start and end are then both the day's midnight.
   */
  gint32 first_period, last_period;
  const char *when; /* translated: "Monday, periods 1–2" */
  const char *kind; /* the column that `room` stands in, such as "Teacher"; NULL if it is a room */
} RoomsortConflict;

/* A row that could not be checked. */
typedef struct {
  const RoomsortRow *row;
  const char *reason;
} RoomsortProblem;

typedef struct RoomsortResult RoomsortResult;

void roomsort_result_free(RoomsortResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomsortResult, roomsort_result_free)

/* These four last as long as the result. */
const RoomsortCounts *roomsort_result_get_counts(const RoomsortResult *result);
/* From 0; NULL past the last. The counts above are of rooms alone, but among the conflicts those
 * of each kind follow the rooms'. */
const RoomsortKind *roomsort_result_get_kind(const RoomsortResult *result, guint index);
/* Translated lines: what was found, how each file was read, and the rules. */
const char *roomsort_result_get_summary(const RoomsortResult *result);
/* The names of a file's columns, or of its first checked sheet's, ending with NULL. NULL for a room
 * list. */
const char *const *roomsort_result_get_columns(const RoomsortResult *result, guint file);

/* What these two return is valid until either is called again. NULL means that `index` is past the
 * end, unless `error` is set. */
const RoomsortConflict *roomsort_result_read_conflict(RoomsortResult *result, guint64 index,
                                                      GError **error);
const RoomsortProblem *roomsort_result_read_problem(RoomsortResult *result, guint64 index,
                                                    GError **error);

G_END_DECLS
