/* What a check learns of rooms beside their conflicts: which listed ones nobody books, which booked
 * ones the list lacks, what the bookings' own columns say of each, and which rows their room cannot
 * take. Without a list, rules or such columns, it does nothing. */
#pragma once

#include "base/store.h"
#include "check/result.h"

typedef struct {
  char *name, *key;
} RsUnbookedRoom;

/* The first few are kept. */
typedef struct {
  guint64 count;
  GPtrArray *names;
} RsNamedFew;

struct RsCensus {
  GArray *unbooked; /* of RsUnbookedRoom, by key; empty unless the table is kept */
  RsStore *details; /* for each room; NULL unless the table is kept and the files have any */
  /* The first booking of each row whose room lacks seats or features: two items each, its record
   * with its position, and then why. NULL if there can be none. */
  RsStore *misfits;
  guint64 n_misfits;
  RsNamedFew unlisted;
  guint8 *is_booked; /* for each name of the inventory */
};

typedef struct RsCensusTaker RsCensusTaker;

RsCensus *rs_census_new(const RsRules *rules);
void rs_census_free(RsCensus *census);
void rs_census_unpack_details(RsSpan stored, RsSpan details[RS_N_ROOM_DETAILS]);

/* Whether its bookings must have their rows. */
gboolean rs_census_needs_rows(GPtrArray *sources, const RsRules *rules);
/* Unbooked rooms get their indexes among the others, so with a list, a result that keeps its table
 * needs a merge of its own first. */
gboolean rs_census_find_unbooked(RsCensus *census, RsSorter *sorter, GPtrArray *sources,
                                 const RsRules *rules, RsProgress *progress, GError **error);
/* Goes through the unbooked rooms that sort before `key`, or through all if that is NULL. `next`
 * starts at 0. */
const RsUnbookedRoom *rs_census_next_unbooked(const RsCensus *census, guint *next,
                                              const RsSpan *key);

/* For the final merge. NULL if there is nothing to learn. */
RsCensusTaker *rs_census_taker_new(RsCensus *census, GPtrArray *sources, const RsRules *rules,
                                   RsKeep keep, RsScratch *scratch, gsize memory);
void rs_census_taker_free(RsCensusTaker *taker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsCensusTaker, rs_census_taker_free)
RsSliceStage rs_census_taker_get_stage(RsCensusTaker *taker);
gboolean rs_census_taker_finish(RsCensusTaker *taker, GError **error);
