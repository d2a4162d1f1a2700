#include "base/error.h"
#include "private.h"

#include <glib/gi18n-lib.h>

/* Code and tables that a job is the first to touch. */
#define LATER_RESIDENT_BYTES (3 * RS_MIB)

G_STATIC_ASSERT(ROOMSORT_MIN_MEMORY == RS_MIN_MEMORY);

RoomsortSettings *roomsort_settings_new(void) {
  return g_new0(RoomsortSettings, 1);
}

void roomsort_settings_free(RoomsortSettings *settings) {
  if (!settings)
    return;
  g_free(settings->scratch_folder);
  g_free(settings);
}

void roomsort_settings_set_memory(RoomsortSettings *settings, gsize bytes) {
  g_return_if_fail(settings);
  settings->tuning.memory = bytes;
}

void roomsort_settings_set_threads(RoomsortSettings *settings, guint threads) {
  g_return_if_fail(settings);
  settings->tuning.threads = threads;
}

void roomsort_settings_set_fan_in(RoomsortSettings *settings, guint runs) {
  g_return_if_fail(settings);
  settings->tuning.fan_in = runs;
}

void roomsort_settings_set_chunk_size(RoomsortSettings *settings, guint records) {
  g_return_if_fail(settings);
  settings->tuning.chunk_rows = records;
}

void roomsort_settings_set_scratch_folder(RoomsortSettings *settings, const char *folder) {
  g_return_if_fail(settings);
  g_free(settings->scratch_folder);
  settings->scratch_folder = g_strdup(folder);
}

RoomsortSettings *rs_public_settings_copy(const RoomsortSettings *settings) {
  RoomsortSettings *copy = roomsort_settings_new();
  if (settings)
    *copy = (RoomsortSettings){settings->tuning, g_strdup(settings->scratch_folder)};
  return copy;
}

static gboolean check_tuning(const RsTuning *tuning, GError **error) {
  if (rs_tuning_get_memory(tuning) < RS_MIN_MEMORY)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("The memory is given in bytes, and must be at least 32 MiB."));
  return !tuning->fan_in || tuning->fan_in >= RS_MIN_FAN_IN ||
         rs_fail(error, RS_ERROR_OPTION, _("The fan-in must be at least 2."));
}

RsScratch *rs_public_settings_open(const RoomsortSettings *settings, RsTuning *tuning,
                                   GError **error) {
  *tuning = settings ? settings->tuning : (RsTuning){0};
  if (!check_tuning(tuning, error))
    return NULL;
  tuning->memory = rs_tuning_get_memory(tuning);
  tuning->memory_taken = LATER_RESIDENT_BYTES;

  const char *folder = settings ? settings->scratch_folder : NULL;
  g_autoptr(RsScratch) scratch = rs_scratch_new(folder);
  /* A folder that was named should fail now, not only on the day when it is needed. */
  return !folder || rs_scratch_open(scratch, error) ? g_steal_pointer(&scratch) : NULL;
}
