/* Each command takes the arguments from its own name on. If it sets `error`, main() chooses the
 * status. */
#pragma once

#include "options.h"

RsExitStatus rs_command_check(char ***arguments, GError **error);
RsExitStatus rs_command_free(char ***arguments, GError **error);
RsExitStatus rs_command_resolve(char ***arguments, GError **error);
RsExitStatus rs_command_sort(char ***arguments, GError **error);
