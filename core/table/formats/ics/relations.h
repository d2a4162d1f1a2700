/* What the events that share a UID say of each other. They may stand anywhere in a file of any
 * size, so they are sorted by UID, and what follows from that is sorted back by event. */
#pragma once

#include "table/formats/ics/event.h"
#include "table/formats/ics/zones.h"

typedef enum {
  RS_ICS_NOTE_REPLACED,    /* the other event is a later version of it */
  RS_ICS_NOTE_REPLACES,    /* or an earlier one */
  RS_ICS_NOTE_SHARES_UID,  /* the other event is no version of it */
  RS_ICS_NOTE_CHANGES,     /* it has one meeting of the other event */
  RS_ICS_NOTE_CONTINUES,   /* it has the later meetings of the other event */
  RS_ICS_NOTE_ENDS_BEFORE, /* the other event has its meetings from `time` on */
  RS_ICS_NOTE_SKIPS,       /* the other event has its meeting at `time` */
} RsIcsNoteKind;

/* Events are counted from 0. */
typedef struct {
  RsIcsNoteKind kind;
  guint64 event, other;
  RsIcsTime time;
} RsIcsNote;

typedef struct RsIcsRelations RsIcsRelations;

RsIcsRelations *rs_ics_relations_new(const RsInput *input, RsScratch *scratch);
void rs_ics_relations_free(RsIcsRelations *relations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsIcsRelations, rs_ics_relations_free)

gboolean rs_ics_relations_add(RsIcsRelations *relations, guint64 number, const RsIcsEvent *event,
                              GError **error);
gboolean rs_ics_relations_finish(RsIcsRelations *relations, RsIcsZones *zones, RsProgress *progress,
                                 GError **error);
/* Fills `notes` with those on one event. Each event is asked for in its turn. */
gboolean rs_ics_relations_take(RsIcsRelations *relations, guint64 number, GArray *notes,
                               GError **error);
