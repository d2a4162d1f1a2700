/* The one model of rooms: which names are one room, which rooms divide, and what each is like. The
 * room list and the house rules both feed it. Once a job has it, it does not change.
 *
 * A `key` is a booking's: see booking/booking.h. A room with no site or building stands for the
 * rooms of that name in every building, and its name may also begin with one. */
#pragma once

#include "reading/room-table.h"

#define RS_NO_CHANGEOVER (-1)

typedef struct RsKnownRoom RsKnownRoom;

struct RsKnownRoom {
  RsRoomRow row;
  guint index;        /* in the inventory */
  gboolean is_listed; /* else only a rule names it */
  guint seats, units; /* 0 if not known */
  int changeover;     /* minutes */
  gint is_met;        /* atomic, and all that ever changes: a booking has stood for its parts */
  RsKnownRoom *same;  /* the room that this is only another name of; or NULL */
  GPtrArray *parts;   /* of RsKnownRoom; or NULL */
};

typedef struct RsInventory RsInventory;

/* `list` may be NULL. Fails on a bad number, a name that two rooms claim, or a room that contains
 * itself, and names the row. */
RsInventory *rs_inventory_new(RsRoomTable *list, GError **error);
void rs_inventory_free(RsInventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsInventory, rs_inventory_free)

/* What house rules add. */
void rs_inventory_set_units(RsInventory *inventory, const char *name, guint units);
void rs_inventory_make_same(RsInventory *inventory, const char *name, const char *other);
/* FALSE, with nothing changed, if the room would contain itself. */
gboolean rs_inventory_add_parts(RsInventory *inventory, const char *name, const char *const *parts);

/* NULL if it has none. */
RsRoomTable *rs_inventory_get_list(const RsInventory *inventory);
/* A list that says all that it knows: a row for each room that is not only another name. */
RsRoomTable *rs_inventory_make_table(const RsInventory *inventory);
/* Of RsKnownRoom: every name that it knows. */
const GPtrArray *rs_inventory_get_rooms(const RsInventory *inventory);
/* Whether a room has no features but those that the list gives it, which is so if the list gives
 * any room some. `listed` is NULL for a room that it lacks. */
gboolean rs_inventory_knows_features(const RsInventory *inventory, const RsKnownRoom *listed);
/* Whether the list is meant to have every room. */
gboolean rs_inventory_is_whole(const RsInventory *inventory);
/* In minutes, or RS_NO_CHANGEOVER. */
int rs_inventory_get_longest_changeover(const RsInventory *inventory);

#define RS_MAX_ROOM_MATCHES 3

/* What speaks of the room with this key, the most particular first. Returns how many there are. */
guint rs_inventory_match(const RsInventory *inventory, RsSpan key,
                         const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES]);
/* The first of those that the list has; or NULL. */
const RsKnownRoom *rs_inventory_find_listed(const RsInventory *inventory, RsSpan key);
/* What a booking with no building calls it. */
char *rs_inventory_name_room(const RsInventory *inventory, const RsKnownRoom *room);

typedef enum {
  RS_STANDS_WITHIN,   /* in the booking's building, if that has one */
  RS_STANDS_AS_NAMED, /* likewise, but its name may begin with the building */
  RS_STANDS_ELSEWHERE /* in its own site and building */
} RsWhereabouts;

/* Gets an undivided room under its main name. */
typedef void (*RsPartFunc)(gpointer data, const char *name, RsWhereabouts where,
                           const RsKnownRoom *room);

/* Whether any name stands for other names. */
gboolean rs_inventory_renames(const RsInventory *inventory);
/* Whether one may that differs from this key only in the short number at its end. */
gboolean rs_inventory_renames_numbered(const RsInventory *inventory, const char *key);
/* Visits each room that a booking with this key takes, once. Returns FALSE, and visits none, if the
 * booking takes just the room that it names. */
gboolean rs_inventory_visit_parts(const RsInventory *inventory, RsSpan key, RsPartFunc func,
                                  gpointer data);
