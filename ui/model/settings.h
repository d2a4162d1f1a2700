/* The user's settings, saved whenever one changes. They are properties, for widgets to bind to:
 * "chunk-rows", "fan-in", "memory-mib" and "threads" (each 0 if automatic), "scratch-folder" (a
 * URI, or NULL), "window-width", "window-height", "window-maximized" and "recent-files". */
#pragma once

#include "sort/plan.h"

#include <gio/gio.h>

#define RS_TYPE_SETTINGS (rs_settings_get_type())
G_DECLARE_FINAL_TYPE(RsSettings, rs_settings, RS, SETTINGS, GObject)

/* As last saved. */
RsSettings *rs_settings_new(void);
RsSettings *rs_settings_get_default(void);

/* Its `temp_dir` lasts until the scratch folder is changed. */
RsTuning rs_settings_get_tuning(RsSettings *self);

/* The latest first. An entry has the URIs of files that were opened together, with a space between
 * them. */
const char *const *rs_settings_get_recent(RsSettings *self);
void rs_settings_add_recent(RsSettings *self, GFile *const *files, guint n_files);
/* The GFile of each URI of an entry. */
GPtrArray *rs_recent_list_files(const char *entry);
