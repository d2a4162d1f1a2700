/* Corrections and house rules, remembered for all files with the same header. Recalling waits for
 * the disk; remembering does not. Nothing is remembered for a file with no header. */
#pragma once

#include "reading/source.h"

/* Whether `reading` holds anything of the kind that is remembered. */
gboolean rs_read_options_has_corrections(const RsReadOptions *reading);
void rs_read_options_drop_corrections(RsReadOptions *reading);
void rs_read_options_copy_corrections(RsReadOptions *reading, const RsReadOptions *from);

void rs_remember_corrections(const RsSource *source, const RsReadOptions *reading);
RsReadOptions *rs_recall_corrections(const RsSource *source);

void rs_remember_rules(const RsSource *source, const RsRules *rules);
/* NULL if there are none. */
RsRules *rs_recall_rules(const RsSource *source);
