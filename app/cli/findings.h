/* The first few conflicts and problem rows, as lines for a person. */
#pragma once

#include "booking/result.h"

#include <stdio.h>

gboolean rs_findings_print_conflicts(FILE *stream, RsResult *result, GError **error);
gboolean rs_findings_print_problems(FILE *stream, RsResult *result, GError **error);
