/* All that Roomsort asks of the operating system, beyond what GLib and standard C give. Each system
 * keeps these promises in files of its own.
 *
 * A failure is a G_IO_ERROR whose message is the system's bare cause, such as "Permission denied",
 * for the caller to build a sentence around. G_IO_ERROR_BUSY means that another program,
 * such as Excel, holds the file and keeps others out. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

/* Files. A path of "-" is standard input, or standard output where that is written to. An open
 * file never keeps others from reading, replacing or removing it. */

typedef struct RsFile RsFile;

typedef enum {
  RS_FILE_READ,   /* does not wait for a pipe's writer */
  RS_FILE_UPDATE, /* to read and write; if there is none it is made, for the user alone */
  RS_FILE_STREAM, /* to write to a pipe or a device */
} RsFileUse;

typedef enum { RS_FILE_REGULAR, RS_FILE_PIPE, RS_FILE_OTHER } RsFileKind;

typedef struct {
  RsFileKind kind;
  guint64 volume, number; /* together they say which file it is */
  guint64 size;
  gint64 modified; /* in the system's finest unit */
} RsFileFacts;

static inline gboolean rs_file_is_same(const RsFileFacts *a, const RsFileFacts *b) {
  return a->volume == b->volume && a->number == b->number;
}

RsFile *rs_file_open(const char *path, RsFileUse use, GError **error);
/* A private file of which nothing is left, however the process ends. */
RsFile *rs_file_open_nameless(const char *folder, GError **error);
void rs_file_close(RsFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFile, rs_file_close)

gboolean rs_file_describe(RsFile *file, RsFileFacts *facts, GError **error);
/* Whether it is a regular file, of which nobody has taken the first bytes. */
gboolean rs_file_is_whole(RsFile *file);
/* A pipe and a terminal are not. */
gboolean rs_file_is_seekable(RsFile *file);
/* G_MAXUINT64 if it cannot be told. */
guint64 rs_file_get_free_space(RsFile *file);

/* From any thread. Returns how many bytes, which is less than `length` only at the end, or -1. */
gssize rs_file_read_at(RsFile *file, guint64 offset, void *to, gsize length, GError **error);
/* What a pipe has next, or 0 at its end. After `wait_ms` it fails with G_IO_ERROR_WOULD_BLOCK. */
gssize rs_file_read_next(RsFile *file, void *to, gsize length, int wait_ms, GError **error);
/* From any thread. A gap takes no space. A full disk is G_IO_ERROR_NO_SPACE, and a file at its
 * greatest size is G_IO_ERROR_MESSAGE_TOO_LARGE. */
gboolean rs_file_write_at(RsFile *file, guint64 offset, const void *data, gsize length,
                          GError **error);
/* A draft's bytes set off for the disk at once. */
gboolean rs_file_write_next(RsFile *file, const void *data, gsize length, GError **error);
/* Asks that rs_file_write_next() pass the system's cache by, which takes whole aligned pages. */
void rs_file_set_direct(RsFile *file, gboolean direct);
gboolean rs_file_is_direct(const RsFile *file);
gboolean rs_file_truncate(RsFile *file, guint64 size, GError **error);
/* Gives the space of these bytes back, if the file system can. */
gboolean rs_file_release(RsFile *file, guint64 offset, guint64 length);
/* Puts every byte on the disk. */
gboolean rs_file_flush(RsFile *file, GError **error);

/* Its first `size` bytes as memory, to read and write. The disk's space for them is taken now, so
 * that no write can fail. Only for a nameless file, which nobody else can shorten. */
gpointer rs_file_map(RsFile *file, gsize size, GError **error);
/* Takes them out of the process's memory until they are next used. Nothing is lost. */
void rs_file_evict(gpointer mapped, gsize size);
void rs_file_unmap(gpointer mapped, gsize size);

/* Keeps out other lockers, in this process too: all if the file is open to update, else those who
 * update. Fails with G_IO_ERROR_WOULD_BLOCK rather than wait. Closing unlocks. */
gboolean rs_file_try_lock(RsFile *file, GError **error);
void rs_file_unlock(RsFile *file);

/* A file that is to take the name `path`, and is dropped if it is closed before. It has the readers
 * of the file that it replaces, or else the usual ones, but none who cannot read all of `sources`,
 * a list that ends with NULL. Where readers cannot be kept exactly, it has fewer. */
RsFile *rs_file_open_draft(const char *path, const char *const *sources, GError **error);
/* Gives the draft its name in one step. One of the next two calls follows. */
gboolean rs_file_publish(RsFile *draft, GError **error);
/* Puts back what was there, if the file system can. */
void rs_file_take_back(RsFile *draft);
/* Drops what was there, and makes the new name last. */
void rs_file_settle(RsFile *draft);

gboolean rs_path_describe(const char *path, gboolean is_output, RsFileFacts *facts, GError **error);
/* Where writing to `path` would put a file, whether or not there is one yet. */
char *rs_path_resolve(const char *path);
/* For comparing paths: in one letter case, on a system to which that means nothing. */
char *rs_path_fold(const char *path);
gboolean rs_path_is_folder(const char *path);
static inline gboolean rs_path_is_regular(const char *path) {
  RsFileFacts facts;
  return rs_path_describe(path, FALSE, &facts, NULL) && facts.kind == RS_FILE_REGULAR;
}
/* The names in it, in no order; NULL if it cannot be read. */
GStrv rs_path_list(const char *folder);
/* The same place, in a form that GLib's calls can use however long it is. */
char *rs_path_for_glib(const char *path);
/* Reads up to `length` bytes of a file, or of a pipe for which it waits. Returns how many, or -1.
 */
gssize rs_path_read_start(const char *path, void *to, gsize length, GError **error);
/* Makes the folders that lead to `folder`, for the user alone. */
gboolean rs_path_make_folder(const char *folder, GError **error);
gboolean rs_path_rename(const char *path, const char *new_path, GError **error);
gboolean rs_path_remove(const char *path, GError **error);
/* Puts on the disk that `path` has come or gone. */
gboolean rs_path_flush_name(const char *path, GError **error);

/* The process. */

/* Lets it open as many files as it may, and makes a file that outgrows its limit fail like any
 * other. Not for a library to call. */
void rs_process_lift_limits(void);
/* A copy of main()'s, in the encoding of GLib's file names. */
GStrv rs_process_get_arguments(char **argv);
/* The files that "*.csv" and its like stand for, where the prompt leaves that to the program. A
 * name that fits none stands for itself. */
GStrv rs_process_expand_names(const char *const *names);
/* As a user would type it at the system's prompt. */
char *rs_process_quote_argument(const char *argument);
/* Makes standard output and error pass bytes on unchanged. */
void rs_process_prepare_streams(void);
/* Writes UTF-8 to stdout or stderr, so that a terminal shows it in any script. */
void rs_process_print(FILE *stream, const char *text);
/* From the environment; NULL also if the process has more rights than whoever started it. */
const char *rs_process_get_variable(const char *name);
/* The folder that holds the running program, or the one above if that is called "bin" or "lib".
 * NULL if it cannot be told. */
char *rs_process_get_installation(void);
/* Whether standard error is a terminal that knows the ANSI codes. */
gboolean rs_process_has_terminal(void);

/* The system. */

/* Roomsort's own, for what may be lost. It may not exist yet. */
char *rs_system_choose_cache_folder(void);
/* Where such files as "Europe/Berlin" and "zone.tab" are. */
char *rs_system_find_zone_folder(void);
/* Whose way of writing dates the program has taken up: such as "de_DE.UTF-8", "de_DE" or "C". */
char *rs_system_get_time_locale(void);
/* bindtextdomain(), for a folder with any name. */
void rs_system_bind_messages(const char *domain, const char *folder);

/* Large buffers, straight from the system: they take memory only where they are touched, and give
 * all of it back when they are freed, which malloc() does not promise. */

#define RS_HUGE_PAGE ((gsize)2 << 20)

/* Zeroed, aligned to a page, and padded. */
gpointer rs_memory_map(gsize size);
/* The same, all in huge pages where the system has them. `size` is a multiple of RS_HUGE_PAGE. */
gpointer rs_memory_map_huge(gsize size);
/* `memory` may be NULL. */
void rs_memory_unmap(gpointer memory, gsize size);
/* Gives back what malloc() holds but no longer uses. */
void rs_memory_trim(void);
/* From now on the whole process gives large blocks straight back to the system, which is slower. */
void rs_memory_return_large_blocks(void);
/* The most that the process has had resident so far. */
gsize rs_memory_get_peak(void);
/* The most that the process could ever have. */
gsize rs_memory_get_most(void);

/* The system's locks, because the thread sanitizer cannot see GLib's own. An RsLock or RsOnce of
 * all zeros is ready. */

typedef struct {
  guint64 opaque[12];
} RsLock;

typedef struct {
  gpointer opaque;
} RsOnce;

void rs_lock_init(RsLock *lock);
void rs_lock_clear(RsLock *lock);
RsLock *rs_lock(RsLock *lock);
void rs_unlock(RsLock *lock);
/* Lets go of the lock until another thread calls rs_lock_wake(). */
void rs_lock_wait(RsLock *lock);
void rs_lock_wake(RsLock *lock);
/* Returns once `run` has run, in whichever thread came first. */
void rs_once(RsOnce *once, void (*run)(void));
