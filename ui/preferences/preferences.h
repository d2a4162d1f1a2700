/* The settings that belong to the computer rather than to a file. */
#pragma once

#include <adwaita.h>

#define RS_TYPE_PREFERENCES (rs_preferences_get_type())
G_DECLARE_FINAL_TYPE(RsPreferences, rs_preferences, RS, PREFERENCES, AdwPreferencesWindow)

void rs_preferences_present(GtkWindow *parent);
