/* The options that commands share, and what a command builds from them. */
#pragma once

#include "base/error.h"
#include "reading/source.h"
#include "sort/plan.h"

typedef enum { RS_EXIT_DONE, RS_EXIT_FAILED, RS_EXIT_USAGE, RS_EXIT_STRICT } RsExitStatus;

typedef struct {
  GStrv files;
  RsTuning tuning;
  char *temp_dir, *room_list;
  double timeout;
  RsReadOptions *reading;
  RsRules *rules;
  gboolean json, version;

  /* Made by rs_options_start(). */
  RsScratch *scratch;
  RsProgress *progress;
} RsOptions;

typedef struct {
  const char *parameters, *summary; /* untranslated */
  const GOptionEntry *entries;      /* the command's own */
  /* The reading options that it takes, ending with NULL. If NULL: all, and the house rules. */
  const char *const *reading;
} RsCommandHelp;

/* `options` starts zeroed. */
gboolean rs_options_parse(RsOptions *options, const RsCommandHelp *command, char ***arguments,
                          GError **error);
void rs_options_clear(RsOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsOptions, rs_options_clear)

/* Sets an engine option, such as "fan-in", from text; `origin` names it in a message. */
gboolean rs_options_set_engine(RsOptions *options, const char *name, const char *value,
                               const char *origin, GError **error);

/* Starts the clock, once there is a file to work on. */
gboolean rs_options_start(RsOptions *options, GError **error);
/* Fails if the files that were opened since `peak_before` leave no room for another. */
gboolean rs_options_check_memory(const RsOptions *options, gsize peak_before, guint n_open,
                                 GError **error);
/* The files as RsSource. */
GPtrArray *rs_options_open_sources(RsOptions *options, GError **error);
/* The engine options. The cap is on the whole process, so ask once the files are open. */
RsTuning rs_options_get_tuning(const RsOptions *options);
/* Says so on standard error if the scratch folder looks too small for `plan`. */
void rs_options_warn_of_space(const RsOptions *options, const RsPlan *plan);

RsExitStatus rs_print_version(void);
