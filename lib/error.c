#include "base/error.h"
#include "base/translations.h"

#include <roomsort/error.h>

/* The engine's errors pass through as they are. */
G_STATIC_ASSERT((int)ROOMSORT_ERROR_OPTION == RS_ERROR_OPTION);
G_STATIC_ASSERT((int)ROOMSORT_ERROR_INPUT == RS_ERROR_INPUT);
G_STATIC_ASSERT((int)ROOMSORT_ERROR_LIMIT == RS_ERROR_LIMIT);
G_STATIC_ASSERT((int)ROOMSORT_ERROR_OUTPUT == RS_ERROR_OUTPUT);
G_STATIC_ASSERT((int)ROOMSORT_ERROR_SCRATCH == RS_ERROR_SCRATCH);

GQuark roomsort_error_quark(void) {
  return RS_ERROR;
}

/* The locale and the default domain are the program's, and stay as they are. */
__attribute__((constructor)) static void find_messages(void) {
  rs_translations_bind();
}
