/* The application's own style sheets. */
#pragma once

#define RS_RESOURCE_PATH "/org/roomsort/Roomsort"

/* Call once, after GTK has started. */
void rs_style_load(void);
