/* What the changes do to the events of one calendar, from top to bottom. */
#pragma once

#include "export/copy/edits.h"
#include "table/formats/ics/calendar.h"

/* Where meetings are to be. */
typedef struct {
  GPtrArray *rooms; /* their names; NULL if they are the old ones */
  guint file;       /* the source that such a meeting belongs in */
  guint count;
} RsPlacement;

typedef struct {
  RsIcsTime id, start, end;
  const RsPlacement *place; /* NULL if it is removed */
} RsChangedMeeting;

typedef struct {
  RsIcsRowOrigin origin;
  GStrv cells;    /* of its row; see RsIcsColumn */
  guint64 digest; /* tells it from other events that have its UID */

  /* Of the event as a whole. */
  const RsPlacement *place; /* NULL if it is removed */
  gboolean is_retimed;
  RsIcsTime start, end;
  gboolean begins_later; /* it has a series' later meetings, and now those from `id` on */
  RsIcsTime id;
  gint64 shift; /* of a series */
  char *rule;   /* of a series that is retimed; or NULL */

  GArray *meetings; /* of RsChangedMeeting: those that differ from the whole */
  GHashTable *places;
} RsChangedEvent;

typedef struct RsChangedEvents RsChangedEvents;

RsChangedEvents *rs_changed_events_new(const RsCorrections *corrections, guint file);
void rs_changed_events_free(RsChangedEvents *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsChangedEvents, rs_changed_events_free)

/* `*event` is NULL at the end, and lasts until the next call. */
gboolean rs_changed_events_next(RsChangedEvents *events, const RsChangedEvent **event,
                                GError **error);
/* Of RsIcsTime: the dates in a cell of its row, each `shift` later. */
GArray *rs_changed_event_list_dates(const RsChangedEvent *event, RsIcsColumn column, gint64 shift);
