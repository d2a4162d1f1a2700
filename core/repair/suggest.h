/* Where a booking could go, and what it would meet there. All of it obeys the house rules and the
 * decisions so far, and may wait for the disk. */
#pragma once

#include "repair/options.h"

/* Refuses a `column` that none of the RsSource has. */
gboolean rs_review_check_like(GPtrArray *sources, const char *column, GError **error);
/* From now on, suggestions and proposals name only rooms that agree with the old one in `column`:
 * a header name or a number from 1. NULL is any room. A new column takes a pass over the result. */
gboolean rs_review_set_like(RsReview *review, const char *column, RsProgress *progress,
                            GError **error);

typedef struct {
  guint64 room;
  char *name;
  guint seats; /* 0 if that is not known */
  char *type;  /* NULL if that is not known */
} RsFreeRoom;

#define RS_MAX_CHAIN 3

/* Moves that make room for one another. The first is of the booking that was asked about. */
typedef struct {
  GArray *moves; /* of RsDecision: one RS_ACTION_MOVE for each booking or meeting, for one step */
  char *words;   /* translated: "Move to Oak, and the Oak booking to Elm" */
} RsChain;

typedef struct {
  GArray *rooms; /* of RsFreeRoom, the nearest in name first */
  gboolean more_rooms;
  GArray *chains;      /* of RsChain, the shortest first; only if no room is free */
  GArray *times;       /* of RsPeriod, when its room and its people are free, the nearest first */
  char *lock;          /* translated: why the lists are empty; or NULL */
  gboolean can_remove; /* as a duplicate */
} RsSuggestions;

typedef struct {
  guint max_rooms, max_times;
  gboolean alone; /* only this meeting changes; else its series does, from the first day on */
  const RsRepairOptions *options; /* may be NULL */
} RsSuggestQuery;

/* The lists are empty for a booking that is locked or cannot be changed. If the position is a
 * person's, there are only times: those for the booking of a room that it belongs to. */
RsSuggestions *rs_review_suggest(RsReview *review, guint64 position, const RsSuggestQuery *query,
                                 GError **error);
void rs_suggestions_free(RsSuggestions *suggestions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSuggestions, rs_suggestions_free)

typedef struct {
  guint64 n_conflicts; /* the bookings that it would be in conflict with */
  gboolean in_doubt;   /* a row that could not be checked might hold the room then */
  char *warning;       /* all of that in translated words; NULL if the way is clear */
} RsForecast;

/* What the decision would cause. It fails as rs_review_decide() would. */
RsForecast *rs_review_foresee(RsReview *review, const RsDecision *decision, GError **error);
void rs_forecast_free(RsForecast *forecast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsForecast, rs_forecast_free)
