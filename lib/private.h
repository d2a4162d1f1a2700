/* What the library's files share. Only names that start with roomsort_ are exported. */
#pragma once

#include "check/result.h"

#include <roomsort/roomsort.h>

struct RoomsortSettings {
  RsTuning tuning;
  char *scratch_folder;
};

/* `settings` may be NULL, here and below. */
RoomsortSettings *rs_public_settings_copy(const RoomsortSettings *settings);
/* Checks the settings, and turns them into what the engine takes. */
RsScratch *rs_public_settings_open(const RoomsortSettings *settings, RsTuning *tuning,
                                   GError **error);

/* `list_file` is the one of the files that has turned out to be the room list, or G_MAXUINT. */
RoomsortResult *rs_public_result_new(RsResult *found, guint list_file);
RsResult *rs_public_result_get_found(const RoomsortResult *result);

/* Which of the files that were added a source is from. */
static inline guint rs_public_number_file(GPtrArray *sources, guint index, guint list_file) {
  guint file = rs_sources_get_file_number(sources, index);
  return file + (file >= list_file);
}
