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

RoomsortResult *rs_public_result_new(RsResult *found);
