/* The questions that a source can raise. Each function fails with its question. */
#pragma once

#include "reading/source-private.h"

/* The column of a role is missing, or several tie. */
gboolean rs_ask_column(const RsSource *source, RsRole role, GError **error);
/* Whether a desk or a location is part of the room's name. */
gboolean rs_ask_place(const RsSource *source, GError **error);
gboolean rs_ask_date_order(const RsSource *source, const RsEvidence *evidence, GError **error);
gboolean rs_ask_duration_unit(const RsSource *source, RsSpan cell, GError **error);
/* `weeks` is the column that limits the weeks, if there is one, and `example` its cell. */
gboolean rs_ask_weekly(const RsSource *source, int weeks, const char *example, GError **error);
gboolean rs_ask_zone(const RsSource *wall_clock, const RsSource *instant, GError **error);
