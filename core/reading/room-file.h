/* A room list in a file: any table with a row for each room. */
#pragma once

#include "reading/source.h"

/* Whether its header and its first rows show it to be a list of rooms, and nothing of bookings. */
gboolean rs_source_is_room_list(const RsSource *source);

/* `bookings` are sources; they tell which column names the rooms. */
RsRoomTable *rs_room_file_read(const char *path, const GPtrArray *bookings, RsScratch *scratch,
                               RsProgress *progress, GError **error);

/* Finds the room list of a job: the file at `path`, if that is not NULL; or one of `sources` among
 * others, which it then takes out; or a sheet of theirs that is named for rooms. `list` stays NULL
 * if there is none. `taken` may be NULL; else it gets the index that the source had, or -1. */
gboolean rs_sources_find_room_list(GPtrArray *sources, const char *path, RsScratch *scratch,
                                   RsProgress *progress, RsRoomTable **list, int *taken,
                                   GError **error);
/* The same, and gives the list to the rules. */
gboolean rs_sources_add_room_list(GPtrArray *sources, const char *path, RsRules *rules,
                                  RsScratch *scratch, RsProgress *progress, int *taken,
                                  GError **error);
