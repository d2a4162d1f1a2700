#include "base/error.h"
#include "base/platform/platform.h"
#include "private.h"
#include "reading/room-file.h"
#include "watch.h"

#include <glib/gi18n-lib.h>

#define N_OUTPUTS (ROOMSORT_OUTPUT_USAGE + 1)

typedef struct {
  char *path;
  RsReadOptions *reading;
  gboolean is_spent; /* a pipe that has been read */
} File;

struct RoomsortCheck {
  RoomsortSettings *settings;
  GArray *files;
  RsReadOptions *reading; /* for files that are yet to be added */
  GPtrArray *rules; /* names and values in turn, since a result keeps the RsRules of its run */
  GError *refusal;  /* of the first option or rule that was refused */
  char *room_list;
  guint list_file; /* in the last run; see rs_public_result_new() */
  char *outputs[N_OUTPUTS];
  gboolean keeps_rooms;
  RsWatcher watcher;

  guint asked_file;
  GError *asked; /* the last run's question, which owns the text of the next three */
  RoomsortQuestion question;
  const char **labels, **values;
};

static void clear_file(gpointer data) {
  File *file = data;
  g_free(file->path);
  rs_read_options_free(file->reading);
}

static File *get_file(const RoomsortCheck *check, guint index) {
  return &g_array_index(check->files, File, index);
}

static void forget_question(RoomsortCheck *check) {
  g_clear_error(&check->asked);
  g_clear_pointer(&check->labels, g_free);
  g_clear_pointer(&check->values, g_free);
}

RoomsortCheck *roomsort_check_new(const RoomsortSettings *settings) {
  RoomsortCheck *check = g_new0(RoomsortCheck, 1);
  check->settings = rs_public_settings_copy(settings);
  check->files = g_array_new(FALSE, FALSE, sizeof(File));
  g_array_set_clear_func(check->files, clear_file);
  check->reading = rs_read_options_new();
  check->rules = g_ptr_array_new_with_free_func(g_free);
  return check;
}

void roomsort_check_free(RoomsortCheck *check) {
  if (!check)
    return;
  roomsort_settings_free(check->settings);
  g_array_unref(check->files);
  rs_read_options_free(check->reading);
  g_ptr_array_unref(check->rules);
  g_clear_error(&check->refusal);
  g_free(check->room_list);
  for (guint i = 0; i < N_OUTPUTS; i++)
    g_free(check->outputs[i]);
  forget_question(check);
  g_free(check);
}

guint roomsort_check_add_file(RoomsortCheck *check, const char *path) {
  g_return_val_if_fail(check && path, 0);
  File file = {g_strdup(path), rs_read_options_copy(check->reading)};
  g_array_append_val(check->files, file);
  return check->files->len - 1;
}

/* Takes over `refusal`, which may be NULL. */
static gboolean settle(RoomsortCheck *check, GError *refusal, GError **error) {
  if (!refusal)
    return TRUE;
  if (!check->refusal)
    check->refusal = g_error_copy(refusal);
  g_propagate_error(error, refusal);
  return FALSE;
}

static gboolean is_text(const char *name, const char *value, GError **error) {
  return !value || g_utf8_validate(value, -1, NULL) ||
         rs_fail(error, RS_ERROR_OPTION, _("The value of %s is not UTF-8 text."), name);
}

/* `index` may be RS_EVERY_FILE. */
/* A sheet replaces the one before, but columns to check add up. */
static gboolean set_reading(RsReadOptions *reading, const char *name, const char *value,
                            GError **error) {
  return (g_str_equal(name, "also") ? rs_read_options_add : rs_read_options_set)(reading, name,
                                                                                 value, error);
}

static gboolean set_option(RoomsortCheck *check, guint index, const char *name, const char *value,
                           GError **error) {
  if (!is_text(name, value, error) ||
      (index == RS_EVERY_FILE && !set_reading(check->reading, name, value, error)))
    return FALSE;
  for (guint i = 0; i < check->files->len; i++)
    if ((index == RS_EVERY_FILE || i == index) &&
        !set_reading(get_file(check, i)->reading, name, value, error))
      return FALSE;
  return TRUE;
}

gboolean roomsort_check_set_option(RoomsortCheck *check, const char *name, const char *value,
                                   GError **error) {
  g_return_val_if_fail(check && name, FALSE);
  GError *refusal = NULL;
  set_option(check, RS_EVERY_FILE, name, value, &refusal);
  return settle(check, refusal, error);
}

gboolean roomsort_check_set_file_option(RoomsortCheck *check, guint file, const char *name,
                                        const char *value, GError **error) {
  g_return_val_if_fail(check && name, FALSE);
  GError *refusal = NULL;
  if (file < check->files->len)
    set_option(check, file, name, value, &refusal);
  else
    refusal = g_error_new(ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE, _("There is no file %u."), file);
  return settle(check, refusal, error);
}

static RsRules *make_rules(const RoomsortCheck *check, GError **error) {
  g_autoptr(RsRules) rules = rs_rules_new();
  for (guint i = 0; i < check->rules->len; i += 2)
    if (!rs_rules_add(rules, check->rules->pdata[i], check->rules->pdata[i + 1], error))
      return NULL;
  return g_steal_pointer(&rules);
}

static gboolean add_rule(RoomsortCheck *check, const char *name, const char *value,
                         GError **error) {
  if (g_str_equal(name, "rooms")) {
    g_free(check->room_list);
    check->room_list = g_strdup(value);
    return TRUE;
  }
  g_autoptr(RsRules) alone = rs_rules_new();
  if (!is_text(name, value, error) || !rs_rules_add(alone, name, value, error))
    return FALSE;
  g_ptr_array_add(check->rules, g_strdup(name));
  g_ptr_array_add(check->rules, g_strdup(value));
  return TRUE;
}

gboolean roomsort_check_add_rule(RoomsortCheck *check, const char *name, const char *value,
                                 GError **error) {
  g_return_val_if_fail(check && name && value, FALSE);
  GError *refusal = NULL;
  add_rule(check, name, value, &refusal);
  return settle(check, refusal, error);
}

void roomsort_check_set_output(RoomsortCheck *check, RoomsortOutput output, const char *path) {
  g_return_if_fail(check && (guint)output < N_OUTPUTS);
  g_free(check->outputs[output]);
  check->outputs[output] = g_strdup(path);
}

void roomsort_check_keep_rooms(RoomsortCheck *check) {
  g_return_if_fail(check);
  check->keeps_rooms = TRUE;
}

void roomsort_check_set_progress_func(RoomsortCheck *check, RoomsortProgressFunc func,
                                      gpointer data) {
  g_return_if_fail(check);
  check->watcher = (RsWatcher){func, data};
}

static gboolean open_file(GPtrArray *sources, File *file, RsScratch *scratch, RsProgress *progress,
                          GError **error) {
  if (file->is_spent) {
    g_set_error_literal(error, ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE,
                        _("A pipe can be read only once. Set every option before the first run."));
    return FALSE;
  }
  gboolean is_open = rs_sources_open(sources, file->path, file->reading, scratch, progress, error);
  file->is_spent = g_str_equal(file->path, "-") ||
                   (is_open && !rs_path_is_regular(file->path) && !rs_path_is_folder(file->path));
  return is_open;
}

static gpointer ref_source(gconstpointer source, gpointer unused) {
  return rs_source_ref((RsSource *)source);
}

/* A list that came in an archive leaves the numbers of the files as they are. */
static guint find_list_file(GPtrArray *opened, int taken) {
  if (taken < 0)
    return G_MAXUINT;
  guint index = (guint)taken, file = rs_sources_get_file_number(opened, index);
  gboolean has_company =
      (index > 0 && rs_sources_get_file_number(opened, index - 1) == file) ||
      (index + 1 < opened->len && rs_sources_get_file_number(opened, index + 1) == file);
  return has_company ? G_MAXUINT : file;
}

static RoomsortResult *run(RoomsortCheck *check, GPtrArray *sources, RsProgress *progress,
                           GError **error) {
  RsJobOptions options = {
      .keep = check->keeps_rooms ? RS_KEEP_ALL : RS_KEEP_CONFLICTS | RS_KEEP_PROBLEMS,
      .sorted_path = check->outputs[ROOMSORT_OUTPUT_SORTED],
      .conflicts_path = check->outputs[ROOMSORT_OUTPUT_CONFLICTS],
      .problems_path = check->outputs[ROOMSORT_OUTPUT_PROBLEMS],
      .misfits_path = check->outputs[ROOMSORT_OUTPUT_TOO_SMALL],
      .usage_path = check->outputs[ROOMSORT_OUTPUT_USAGE],
  };
  g_autoptr(RsScratch) scratch = rs_public_settings_open(check->settings, &options.tuning, error);
  g_autoptr(RsRules) rules = scratch ? make_rules(check, error) : NULL;
  if (!rules)
    return NULL;
  for (guint i = 0; i < check->files->len; i++)
    if (!open_file(sources, get_file(check, i), scratch, progress, error))
      return NULL;
  int taken = -1;
  g_autoptr(GPtrArray) opened = g_ptr_array_copy(sources, ref_source, NULL);
  if (!rs_sources_add_room_list(sources, check->room_list, rules, scratch, progress, &taken, error))
    return NULL;
  check->list_file = find_list_file(opened, taken);
  options.sources = sources;
  options.rules = rules;
  options.scratch = scratch;
  g_autoptr(RsJob) job = rs_job_new(&options, progress);
  return rs_watch_job(check->watcher, job, progress, error)
             ? rs_public_result_new(rs_job_get_result(job), check->list_file)
             : NULL;
}

/* Takes over `asked`. */
static void keep_question(RoomsortCheck *check, GPtrArray *sources, GError *asked) {
  const RsQuestion *question = rs_error_get_question(asked);
  guint count = question->choices->len;
  check->asked = asked;
  check->asked_file = question->file == RS_EVERY_FILE
                          ? RS_EVERY_FILE
                          : rs_public_number_file(sources, question->file, check->list_file);
  check->labels = g_new0(const char *, count + 1);
  check->values = g_new0(const char *, count + 1);
  for (guint i = 0; i < count; i++) {
    check->labels[i] = g_array_index(question->choices, RsChoice, i).label;
    check->values[i] = g_array_index(question->choices, RsChoice, i).value;
  }
  check->question =
      (RoomsortQuestion){question->text, question->option, check->labels, check->values, count};
}

RoomsortResult *roomsort_check_run(RoomsortCheck *check, GCancellable *cancellable,
                                   GError **error) {
  g_return_val_if_fail(check, NULL);
  forget_question(check);
  if (check->refusal) {
    g_propagate_error(error, g_error_copy(check->refusal));
    return NULL;
  }
  if (!check->files->len) {
    g_set_error_literal(error, ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE, _("No file was added."));
    return NULL;
  }
  g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
  GError *failure = NULL;
  g_autoptr(GPtrArray) sources = rs_sources_new();
  RoomsortResult *result = run(check, sources, progress, &failure);
  if (failure && rs_error_get_question(failure)) {
    g_set_error_literal(error, ROOMSORT_ERROR, ROOMSORT_ERROR_QUESTION, failure->message);
    keep_question(check, sources, failure);
  } else if (failure) {
    g_propagate_error(error, failure);
  }
  return result;
}

const RoomsortQuestion *roomsort_check_get_question(const RoomsortCheck *check) {
  g_return_val_if_fail(check, NULL);
  return check->asked ? &check->question : NULL;
}

gboolean roomsort_check_answer(RoomsortCheck *check, const char *value, GError **error) {
  g_return_val_if_fail(check && value, FALSE);
  if (!check->asked) {
    g_set_error_literal(error, ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE, _("Nothing was asked."));
    return FALSE;
  }
  const RsQuestion *question = rs_error_get_question(check->asked);
  return rs_rules_is_option(question->option)
             ? add_rule(check, question->option, value, error)
             : set_option(check, check->asked_file, question->option, value, error);
}
