/* What the names of a job's rooms say of each other: that a cell is a list of other rooms, or that
 * two names may be one room.
 *
 * There may be millions of names, but they have few shapes: "Room #". Only if the shapes leave room
 * for either are the names themselves collected. */
#pragma once

#include "base/bytes.h"

typedef struct {
  GHashTable *lists;      /* from a cell's natural key to its rooms, as a GStrv; or NULL */
  GPtrArray *maybe_lists; /* of GStrv: a separator, and a cell with it; or NULL */
  GPtrArray *alike;       /* of GStrv: names that may be one room; or NULL */
} RsNameFacts;

void rs_name_facts_clear(RsNameFacts *facts);

/* A set of names, or of their shapes. It belongs to one thread, and takes no more beyond a limit.
 */
typedef struct RsRoomNames RsRoomNames;

RsRoomNames *rs_room_names_new(void);
void rs_room_names_free(RsRoomNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRoomNames, rs_room_names_free)

/* Where a name came from. */
typedef struct {
  const char *guessed_charset; /* NULL if its file's is known; it must outlast the set */
  gboolean is_no_list;
  guint system; /* as in RsRoomReading */
} RsNameOrigin;

/* `building` may be empty. */
void rs_room_names_add_shape(RsRoomNames *shapes, RsSpan building, RsSpan name,
                             RsNameOrigin origin);
void rs_room_names_merge(RsRoomNames *shapes, const RsRoomNames *more);
gboolean rs_room_shapes_leave_doubt(const RsRoomNames *shapes);

/* As a booking has them. */
void rs_room_names_add(RsRoomNames *names, RsSpan name, RsSpan key, RsNameOrigin origin);
/* Returns whether it found lists that `facts` did not have. */
gboolean rs_room_names_weigh(const RsRoomNames *names, RsNameFacts *facts);

/* Whether they differ only in spacing, punctuation, case and accents. */
gboolean rs_names_are_spelt_alike(RsSpan a, RsSpan b);
/* Whether it has any mark that may stand between rooms. */
gboolean rs_name_may_be_list(RsSpan name);
/* In "Hall A/B", what the "B" lacks of `first`; or an empty span. */
RsSpan rs_list_find_shared_start(RsSpan first, RsSpan later);
