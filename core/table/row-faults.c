#include "table/row-faults.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

gboolean rs_row_fail(const RsInput *input, guint64 number, RsRowFault fault, GError **error) {
  /* A file that is being rewritten may show any fault. */
  if (!rs_input_check_unchanged(input, error))
    return FALSE;
  const char *name = rs_input_get_name(input);
  g_autofree char *row = g_strdup_printf("%" G_GUINT64_FORMAT, number);
  if (fault == RS_ROW_STRAY_QUOTE)
    return rs_fail(error, RS_ERROR_INPUT,
                   _("In “%s”, a quote (\") opens in row %s and is not closed at the end of its "
                     "cell. Remove the quote or close it."),
                   name, row);
  if (fault == RS_ROW_ENDLESS_QUOTE)
    return rs_fail(error, RS_ERROR_INPUT,
                   _("In “%s”, a quote (\") opens in row %s and is not closed within 1 MiB, the "
                     "most that a row may have. Remove the quote or close it."),
                   name, row);
  if (fault == RS_ROW_TOO_LONG)
    return rs_fail(error, RS_ERROR_LIMIT,
                   _("In “%s”, row %s is longer than 1 MiB, the most that a row may have. Shorten "
                     "it or remove it."),
                   name, row);
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("In “%s”, row %s has more than 16,384 cells, the most that a row may have. "
                   "Remove the columns that are not needed."),
                 name, row);
}
