/* A private file with no name on disk, so that nothing is left however the process ends. It is
 * created on first use. Safe to use from several threads. */
#pragma once

#include <glib.h>

typedef struct RsScratch RsScratch;

/* A NULL `folder` is Roomsort's folder in the user's cache. */
RsScratch *rs_scratch_new(const char *folder);
/* Another, in the same folder. */
RsScratch *rs_scratch_new_beside(const RsScratch *scratch);
RsScratch *rs_scratch_ref(RsScratch *scratch);
void rs_scratch_unref(RsScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsScratch, rs_scratch_unref)

/* Creates the file now, and the folder if it is Roomsort's own, to find out whether it can be. */
gboolean rs_scratch_open(RsScratch *scratch, GError **error);

/* Returns the offset of `length` bytes for the caller alone. What is never written takes no
 * space. */
guint64 rs_scratch_reserve(RsScratch *scratch, guint64 length);
gboolean rs_scratch_write(RsScratch *scratch, guint64 offset, const void *data, gsize length,
                          GError **error);
gboolean rs_scratch_read(RsScratch *scratch, guint64 offset, void *data, gsize length,
                         GError **error);
/* Gives written bytes back to the file system. */
void rs_scratch_release(RsScratch *scratch, guint64 offset, guint64 length);

/* As rs_file_map(), for a caller who has the whole file to itself. */
gpointer rs_scratch_map(RsScratch *scratch, gsize size, GError **error);

guint64 rs_scratch_get_peak(RsScratch *scratch);
/* G_MAXUINT64 if it cannot be told. */
guint64 rs_scratch_get_free_space(RsScratch *scratch);
