/* How much of the machine a sorter or a check may use. Zero, or NULL, restores a default. Values
 * are checked and copied when the settings are used. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define ROOMSORT_MIN_MEMORY ((gsize)32 << 20)

typedef struct RoomsortSettings RoomsortSettings;

RoomsortSettings *roomsort_settings_new(void);
void roomsort_settings_free(RoomsortSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomsortSettings, roomsort_settings_free)

/* 256 MiB by default, and at least ROOMSORT_MIN_MEMORY. It wins over the three below. */
void roomsort_settings_set_memory(RoomsortSettings *settings, gsize bytes);
/* One for each core by default. */
void roomsort_settings_set_threads(RoomsortSettings *settings, guint threads);
/* How many runs are merged at a time: at least 2. */
void roomsort_settings_set_fan_in(RoomsortSettings *settings, guint runs);
/* The most records that are sorted at a time. */
void roomsort_settings_set_chunk_size(RoomsortSettings *settings, guint records);
/* By default, "roomsort" in the user's cache folder. */
void roomsort_settings_set_scratch_folder(RoomsortSettings *settings, const char *folder);

G_END_DECLS
