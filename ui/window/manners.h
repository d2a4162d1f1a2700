/* What the desktop expects of a long job: the computer stays awake, the program stays until the job
 * has cleaned up, and a user who has turned away is told when it ends. */
#pragma once

#include "model/check.h"

#include <gtk/gtk.h>

void rs_manners_attend(GtkWindow *window, RsCheck *check);
