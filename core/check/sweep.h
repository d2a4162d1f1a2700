/* Finds the conflicts among one room's bookings, given in order of their starts, in one pass and in
 * bounded memory, however many overlap at once. */
#pragma once

#include "base/scratch.h"
#include "sort/record.h"

typedef struct {
  gint64 start, end;
  gboolean whole_days; /* so it neither needs nor is kept out by a changeover gap */
  guint64 position;    /* the caller's */
  RsRecord record;     /* the caller's; may be empty */
} RsSweepItem;

/* Either function may be NULL. */
typedef struct {
  /* Called for each booking in conflict, group by group. */
  gboolean (*admit)(gpointer data, const RsSweepItem *item, gboolean starts_group, GError **error);
  /* Called for the same bookings in the same order, but later: by the end of their group. */
  gboolean (*count)(gpointer data, guint64 overlaps, GError **error);
  gpointer data;
} RsSweepListener;

typedef struct {
  guint64 groups, bookings, pairs;
} RsSweepTotals;

typedef struct RsSweep RsSweep;

RsSweep *rs_sweep_new(const RsSweepListener *listener, gint64 gap, RsScratch *scratch,
                      gsize memory);
void rs_sweep_free(RsSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSweep, rs_sweep_free)

/* `capacity` is how many bookings the room takes at once. */
void rs_sweep_begin_room(RsSweep *sweep, guint capacity);
/* Between two rooms: the changeover of those that follow. */
void rs_sweep_set_gap(RsSweep *sweep, gint64 gap);
gboolean rs_sweep_add(RsSweep *sweep, const RsSweepItem *item, GError **error);
gboolean rs_sweep_end_room(RsSweep *sweep, GError **error);
/* Call this before the bytes of records that were added go away. */
void rs_sweep_keep_records(RsSweep *sweep);

const RsSweepTotals *rs_sweep_get_totals(const RsSweep *sweep);
