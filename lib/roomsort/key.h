/* Builds keys whose bytes compare as their values do, field by field. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum { ROOMSORT_ASCENDING, ROOMSORT_DESCENDING } RoomsortOrder;

typedef struct RoomsortKey RoomsortKey;

RoomsortKey *roomsort_key_new(void);
void roomsort_key_free(RoomsortKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomsortKey, roomsort_key_free)
/* Empties the key and keeps its memory, for the next record. */
void roomsort_key_reset(RoomsortKey *key);

/* Numbers of all three types compare exactly with each other. NaN comes after infinity. */
void roomsort_key_add_int(RoomsortKey *key, gint64 number, RoomsortOrder order);
void roomsort_key_add_uint(RoomsortKey *key, guint64 number, RoomsortOrder order);
void roomsort_key_add_double(RoomsortKey *key, double number, RoomsortOrder order);
/* UTF-8, by code point. A `length` of -1 means that it ends with NUL. */
void roomsort_key_add_text(RoomsortKey *key, const char *text, gssize length, RoomsortOrder order);
/* UTF-8, as rooms sort: "room 2" before "Room 10", whatever the case and spacing. */
void roomsort_key_add_name(RoomsortKey *key, const char *name, gssize length, RoomsortOrder order);
void roomsort_key_add_bytes(RoomsortKey *key, gconstpointer bytes, gsize length,
                            RoomsortOrder order);
/* The fields between these two are one field. A descending tuple reverses all that it holds. */
void roomsort_key_begin_tuple(RoomsortKey *key, RoomsortOrder order);
void roomsort_key_end_tuple(RoomsortKey *key);

/* Valid until the key changes. Every tuple must have been ended. */
gconstpointer roomsort_key_get_data(const RoomsortKey *key);
gsize roomsort_key_get_length(const RoomsortKey *key);

G_END_DECLS
