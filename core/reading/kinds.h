/* What cannot be in two places at once. Rooms are the first kind. Each further kind is a column
 * that "also" names, such as the teacher, the class or the van; the code calls all of those people.
 * A person's key is a mark, the kind and the name's natural key, so people sort after all rooms. */
#pragma once

#include "base/bytes.h"

#define RS_KIND_ROOMS 0
#define RS_MAX_KINDS 9
#define RS_MAX_PEOPLE_COLUMNS 32

/* For "also": the columns that are found to name teachers or classes. */
#define RS_OPTION_USUAL "usual"

#define RS_PERSON_MARK '\xfe'
#define RS_PERSON_PREFIX_BYTES 2

static inline guint rs_key_get_kind(RsSpan key) {
  return key.length && *key.data == RS_PERSON_MARK ? (guint)(key.data[1] - '0') : RS_KIND_ROOMS;
}

/* Appends what stands before the natural key. */
static inline void rs_key_begin_person(GString *key, guint kind) {
  g_string_append_c(g_string_append_c(key, RS_PERSON_MARK), (char)('0' + kind));
}

typedef struct {
  int column;
  guint kind;
} RsPeopleColumn;

typedef struct {
  RsPeopleColumn columns[RS_MAX_PEOPLE_COLUMNS]; /* of this file */
  guint n_columns;
  /* Of all files of the job, as their headers name them. The first is NULL, unless things such as
   * vans stand in the place of rooms. */
  const char *kinds[RS_MAX_KINDS];
  guint n_kinds;
  GArray *repeats; /* see reading/twins.h; or NULL */
} RsPeopleReading;
