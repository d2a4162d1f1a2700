/* The lines of a decisions file and of its sample, as docs/resolving.md describes them. */
#pragma once

#include "base/journal.h"
#include "booking/room-name.h"
#include "timetable/decision.h"
#include "timetable/finder.h"

#define RS_DECISIONS_KIND "roomsort-decisions"
#define RS_DECISIONS_VERSION 2

typedef enum { RS_LINE_STEP, RS_LINE_UNDO, RS_LINE_REDO } RsLineKind;

/* A step's own line, which its decisions follow, or a line that undoes or redoes a step. */
typedef struct {
  RsLineKind kind;
  guint64 step; /* its id; version 1 has only its number, from 1, and not on its own line */
  guint64 time; /* of the line, in microseconds; for a step that is its id */
  guint64 n_decisions;
  RsSpan file, note;
} RsStepLine;

/* A decision with names in place of its numbers, which hold for one result only. Of a row with
 * several bookings, it names one meeting in one room. */
typedef struct {
  RsDecision decision; /* its action, and any new time */
  RsIdentity identity;
  RsRoomName room;
  RsBooking times; /* as much as booking/when.h reads */
  RsSpan who;
  RsRoomName new_room;
} RsSavedDecision;

/* A booking, as it was in its file and as it was decided. */
typedef struct {
  guint64 who; /* the high half of its digest */
  RsRoomName rooms[2];
  RsPeriod times[2];
} RsSampleLine;

void rs_step_line_append(const RsStepLine *line, guint version, RsJournal *journal);
void rs_decision_line_append(const RsSavedDecision *saved, RsJournal *journal);
void rs_sample_line_append(const RsSampleLine *line, GString *text);
/* For a rewrite: appends the old line at `*offset`, which moves on. */
gboolean rs_line_copy(RsJournal *journal, guint64 *offset, GError **error);

/* These take `text` apart where it is. The spans point into it, and end with a NUL. */
gboolean rs_step_line_parse(char *text, guint version, RsStepLine *line);
gboolean rs_decision_line_parse(char *text, guint version, RsSavedDecision *saved);
gboolean rs_sample_line_parse(char *text, RsSampleLine *line);
