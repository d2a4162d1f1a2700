/* The `InputOptions` of an appsettings.json. */
#pragma once

#include "options.h"

/* Fills in only what the command line left unset. */
gboolean rs_config_apply(const char *path, RsOptions *options, char **sorted_path, GError **error);
