/* The side of a result that the check fills. */
#pragma once

#include "base/lock.h"
#include "base/store.h"
#include "check/census.h"
#include "check/lone-rooms.h"
#include "check/result.h"

#define RS_CONFLICT_NUMBERS 3

typedef enum {
  RS_LIST_CONFLICTS, /* records, with their position, group and room */
  RS_LIST_OVERLAPS,  /* apart, because a count is known long after its booking */
  RS_LIST_GROUPS,
  RS_LIST_ROOMS,
  RS_LIST_PROBLEMS,
  RS_LIST_IGNORED,
  RS_N_LISTS,
} RsList;

struct RsResult {
  GPtrArray *sources;
  const RsReading *reading; /* of the first, for its kinds */
  RsRules *rules;
  RsScratch *scratch;
  RsArrayPool *arrays;
  RsSorter *sorter;
  RsTuning spare_tuning;
  RsStore *lists[RS_N_LISTS];
  RsCensus *census;
  RsLoneRooms *lone_rooms; /* may be NULL */
  RsTimeIndex *time_index; /* NULL unless the table is kept */
  RsOccupancy *occupancy;  /* likewise, and until the final merge ends */
  RsTimeShape time_shape;

  RsLock lock;
  RsCounts counts;
  guint64 n_settled;
  gboolean complete;
  GString *open_room; /* as it would be stored, for as long as it is not */
};

/* Takes over `sorter`. The lists share `memory`. */
RsResult *rs_result_new(GPtrArray *sources, RsRules *rules, RsScratch *scratch, RsSorter *sorter,
                        gsize memory);

gboolean rs_result_add_conflict(RsResult *result, const RsRecord *record, guint64 position,
                                guint64 group, GError **error);
gboolean rs_result_add_overlaps(RsResult *result, guint64 overlaps, GError **error);
gboolean rs_result_add_room(RsResult *result, const RsRoom *room, GError **error);
/* Lets readers see what has been added. `open_room` is the one being checked, if any. */
void rs_result_publish(RsResult *result, const RsCounts *counts, const RsRoom *open_room,
                       gboolean complete);
