#pragma once

#include "reading/room-names.h"

typedef struct {
  char *whole;
  const char *own; /* without its building */
  RsNameOrigin origin;
} RsGatheredName;

/* "Bedroom" is not "Classroom", but "Rm" is "Room". Either may be NULL. */
gboolean rs_room_words_agree(const char *a, const char *b);

/* Both take RsGatheredName. */

/* For each name that another system seems to have a shorter one for: that one, and then itself. */
GPtrArray *rs_match_names_across_systems(const GPtrArray *names);
/* Whether names of these shapes could match. */
gboolean rs_shapes_meet_across_systems(const GPtrArray *shapes);
