/* Finds the double bookings in files, as `roomsort-cli check` does. A check belongs to one thread
 * at a time. Later versions may add members to the ends of these structures. */
#pragma once

#include <gio/gio.h>
#include <roomsort/result.h>
#include <roomsort/settings.h>

G_BEGIN_DECLS

typedef enum {
  ROOMSORT_OUTPUT_SORTED,
  ROOMSORT_OUTPUT_CONFLICTS,
  ROOMSORT_OUTPUT_PROBLEMS,
  ROOMSORT_OUTPUT_TOO_SMALL,
  ROOMSORT_OUTPUT_USAGE,
} RoomsortOutput;

typedef struct {
  const char *phase; /* translated: "Read and sort" */
  guint64 rows;      /* done in this phase */
  double fraction;   /* of this phase */
} RoomsortProgress;

typedef void (*RoomsortProgressFunc)(const RoomsortProgress *progress, gpointer data);

typedef struct {
  const char *text;          /* translated */
  const char *option;        /* the reading option that settles it */
  const char *const *labels; /* translated, for each choice */
  const char *const *values; /* of the option, for each choice */
  guint n_choices;
} RoomsortQuestion;

typedef struct RoomsortCheck RoomsortCheck;

/* `settings` may be NULL. */
RoomsortCheck *roomsort_check_new(const RoomsortSettings *settings);
void roomsort_check_free(RoomsortCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomsortCheck, roomsort_check_free)

/* Returns the file's index. */
guint roomsort_check_add_file(RoomsortCheck *check, const char *path);

/* Options and rules have the command line's names, without the dashes. One that is refused also
 * fails every later run, so that a check never runs without it. A flag's value is "", and NULL
 * unsets an option. */

/* For every file, whenever it is added. */
gboolean roomsort_check_set_option(RoomsortCheck *check, const char *name, const char *value,
                                   GError **error);
gboolean roomsort_check_set_file_option(RoomsortCheck *check, guint file, const char *name,
                                        const char *value, GError **error);
gboolean roomsort_check_add_rule(RoomsortCheck *check, const char *name, const char *value,
                                 GError **error);

/* The format follows the extension. A NULL `path` is no output. */
void roomsort_check_set_output(RoomsortCheck *check, RoomsortOutput output, const char *path);
/* Has every booking kept on disk, which takes longer, so that roomsort/rooms.h can be used. */
void roomsort_check_keep_rooms(RoomsortCheck *check);
/* It is called on the thread that runs the check: ten times a second, and on success. */
void roomsort_check_set_progress_func(RoomsortCheck *check, RoomsortProgressFunc func,
                                      gpointer data);

/* Blocks until the check ends. It may be run again. `cancellable` may be NULL. */
RoomsortResult *roomsort_check_run(RoomsortCheck *check, GCancellable *cancellable,
                                   GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* What the last run asked, or NULL. It is valid until the next run. */
const RoomsortQuestion *roomsort_check_get_question(const RoomsortCheck *check);
/* Sets the question's option, for the file that it is about. Then run the check again. */
gboolean roomsort_check_answer(RoomsortCheck *check, const char *value, GError **error);

G_END_DECLS
