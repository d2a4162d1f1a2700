/* The lines of the decisions file, as docs/resolving.md describes them. */
#pragma once

#include "booking/room-name.h"
#include "timetable/decision.h"
#include "timetable/finder.h"
#include "timetable/period.h"

#define RS_DECISIONS_KIND "roomsort-decisions"
#define RS_DECISIONS_VERSION 1

typedef enum { RS_LINE_STEP, RS_LINE_UNDO, RS_LINE_REDO } RsLineKind;

/* A step's own line, which so many decisions follow, or a line that undoes or redoes a step. */
typedef struct {
  RsLineKind kind;
  guint64 number; /* of decisions; else of the step, from 1 */
  RsSpan file, note;
} RsStepLine;

typedef struct {
  RsAction action;
  RsIdentity identity;
  RsRoomName room;
  RsBooking times; /* as much as booking/when.h reads */
  RsSpan who;
  RsRoomName new_room;
  RsPeriod new_time;
} RsDecisionLine;

/* These replace what `text` holds, and end it with a line end. */
void rs_step_line_write(const RsStepLine *line, GString *text);
void rs_decision_line_write(const RsDecisionLine *line, GString *text);

/* These take `text` apart where it is. The spans point into it, and end with a NUL. */
gboolean rs_step_line_parse(char *text, RsStepLine *line);
gboolean rs_decision_line_parse(char *text, RsDecisionLine *line);
