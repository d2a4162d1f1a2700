#include "base/error.h"
#include "order/schema.h"
#include "order/tally.h"
#include "table/cells.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

static inline gboolean is_integer(RsSpan cell) {
  gsize at = cell.length > 1 && (cell.data[0] == '-' || cell.data[0] == '+');
  guint strays = 0;
  for (; at < cell.length; at++)
    strays |= (guint)cell.data[at] - '0' > 9;
  return !strays;
}

/* Of a cell as it stands in its row; one that this cannot pass may still fit. */
static inline gboolean surely_fits(const RsSchemaField *field, RsSpan cell) {
  RsNumber number;
  RsInstant instant;
  if (field->is_integer)
    return is_integer(cell);
  if (field->type == RS_KEY_NUMBER)
    return !cell.length || rs_number_parse(cell, RS_DECIMAL_UNKNOWN, &number);
  if (field->type == RS_KEY_DATE)
    return !cell.length || rs_instant_parse(cell, RS_DATE_ORDER_UNKNOWN, &instant);
  return !field->max_length || cell.length <= field->max_length;
}

static gboolean fits(const RsSchemaField *field, RsSpan utf8) {
  if (field->max_length)
    return (gint64)g_utf8_strlen(utf8.data, (gssize)utf8.length) <= field->max_length;
  return surely_fits(field, rs_natural_trim(utf8));
}

static gboolean refuse_row(const RsTable *table, const RsRow *row, char *fault, GError **error) {
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row->number);
  rs_fail(error, RS_ERROR_INPUT, _("Row %s of “%s” does not fit the schema. %s"), number,
          rs_table_get_name(table), fault);
  g_free(fault);
  return FALSE;
}

static char *describe_misfit(const RsSchemaField *field, RsSpan utf8) {
  RsExample cell;
  rs_example_set(&cell, utf8, 0);
  if (field->max_length)
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "“%s” is too long for %s, which takes %u character.",
                    "“%s” is too long for %s, which takes %u characters.", field->max_length),
        cell.text, field->name, field->max_length);
  if (field->is_integer)
    return g_strdup_printf(_("“%s” in %s is not a whole number."), cell.text, field->name);
  return g_strdup_printf(field->type == RS_KEY_DATE ? _("“%s” in %s is not a date.")
                                                    : _("“%s” in %s is not a number."),
                         cell.text, field->name);
}

G_GNUC_NO_INLINE static gboolean check_decoded(const RsSchema *schema, const RsTable *table,
                                               const RsRow *row, GError **error) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_cells = 0;
  const RsSpan *cells = rs_cell_decoder_decode(decoder, table, row->text, &n_cells);
  if (n_cells != schema->n_fields)
    return refuse_row(table, row,
                      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "It has %u field instead of %u.",
                                                  "It has %u fields instead of %u.", n_cells),
                                      n_cells, schema->n_fields),
                      error);
  for (guint i = 0; i < n_cells; i++)
    if (!fits(&schema->fields[i], cells[i]))
      return refuse_row(table, row, describe_misfit(&schema->fields[i], cells[i]), error);
  return TRUE;
}

gboolean rs_schema_check_row(const RsSchema *schema, const RsTable *table, const RsRow *row,
                             const RsSpan *cells, guint n_cells, GError **error) {
  gboolean is_sure = n_cells == schema->n_fields;
  for (guint i = 0; is_sure && i < n_cells; i++)
    is_sure = surely_fits(&schema->fields[i], cells[i]);
  return is_sure || check_decoded(schema, table, row, error);
}
