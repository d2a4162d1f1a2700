/* Where a booking could go, and what it would meet there. All of it obeys the house rules and the
 * decisions so far, and may wait for the disk. */
#pragma once

#include "timetable/review/review.h"

/* Refuses a `column` that none of the RsSource has. */
gboolean rs_review_check_like(GPtrArray *sources, const char *column, GError **error);
/* From now on, suggestions and proposals name only rooms that agree with the old one in `column`:
 * a header name or a number from 1. NULL is any room. A new column takes a pass over the result. */
gboolean rs_review_set_like(RsReview *review, const char *column, RsProgress *progress,
                            GError **error);

typedef struct {
  guint64 room;
  char *name;
} RsFreeRoom;

typedef struct {
  GArray *rooms; /* of RsFreeRoom, the nearest in name first */
  gboolean more_rooms;
  GArray *times;       /* of RsPeriod, in its own room, the nearest first */
  gboolean can_remove; /* as a duplicate */
} RsSuggestions;

/* Both lists are empty for a booking that cannot be changed. */
RsSuggestions *rs_review_suggest(RsReview *review, guint64 position, guint max_rooms,
                                 guint max_times, GError **error);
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
