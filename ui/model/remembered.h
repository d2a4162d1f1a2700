/* Corrections and house rules, remembered for all files with the same header, or for
 * calendars with the same names. Recalling waits for
 * the disk; remembering does not. Nothing is remembered for a file with no header. */
#pragma once

#include "reading/source.h"

/* Whether `reading` holds anything of the kind that is remembered. */
gboolean rs_read_options_has_corrections(const RsReadOptions *reading);
void rs_read_options_drop_corrections(RsReadOptions *reading);
void rs_read_options_copy_corrections(RsReadOptions *reading, const RsReadOptions *from);

/* What a source's corrections are kept under; NULL if it has no header. Whether calendars are one
 * room depends on which are open together, so their keys take in the hash of them all. */
char *rs_remembered_get_key(const RsSource *source, guint64 calendars);
/* 0 if two have the same names, and so could be any: then their corrections have no key. */
guint64 rs_remembered_hash_calendars(GPtrArray *sources);

/* `key` may be NULL. */
void rs_remember_corrections(const char *key, const RsReadOptions *reading);
RsReadOptions *rs_recall_corrections(const char *key);

void rs_remember_rules(const RsSource *source, const RsRules *rules);
/* NULL if there are none. */
RsRules *rs_recall_rules(const RsSource *source);
