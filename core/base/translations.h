#pragma once

/* Tells gettext where Roomsort's messages are: where they were installed, or in the folder that
 * ROOMSORT_LOCALE_DIR names, as it does for a build that is not installed. */
void rs_translations_bind(void);
/* For a program's main(): also takes up the user's locale, and follows a program that was moved. */
void rs_translations_start(void);
/* Points a library at its messages, if they came with the program. Only once the library has
 * started, since it then names the system's folder itself. */
void rs_translations_bind_carried(const char *domain);
