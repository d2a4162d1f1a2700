#include "order/key.h"

#include "base/error.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_COLUMNS 20

static const char *const type_names[RS_N_KEY_TYPES] = {"",       "natural", "text",
                                                       "number", "date",    "bytes"};

const char *rs_key_type_get_name(RsKeyType type) {
  return type_names[type];
}

/* RS_KEY_INFERRED if `name` is no type. */
static RsKeyType find_type(const char *name) {
  for (RsKeyType type = RS_KEY_NATURAL; type < RS_N_KEY_TYPES; type++)
    if (g_ascii_strcasecmp(name, type_names[type]) == 0)
      return type;
  return RS_KEY_INFERRED;
}

const char *rs_key_describe_direction(RsKeyType type, gboolean descending) {
  if (type == RS_KEY_NUMBER)
    return descending ? _("largest first") : _("smallest first");
  if (type == RS_KEY_DATE)
    return descending ? _("latest first") : _("earliest first");
  return descending ? _("Z to A") : _("A to Z");
}

/* Returns how many columns answer to `name`. A column's number beats a name, and a name's very
 * spelling beats a likeness. */
static guint find_column(const RsJoin *join, const char *name, guint *column) {
  guint n_columns = 0;
  const RsSpan *names = rs_join_get_names(join, &n_columns);
  guint64 number = 0;
  if (n_columns && g_ascii_string_to_unsigned(name, 10, 1, n_columns, &number, NULL)) {
    *column = (guint)number - 1;
    return 1;
  }
  g_autofree char *wanted = rs_natural_key(name);
  guint n_found = 0;
  for (int exactly = TRUE; !n_found && exactly >= FALSE; exactly--) {
    for (guint i = 0; i < n_columns; i++) {
      g_autofree char *own = exactly ? NULL : rs_natural_key(names[i].data);
      if (*wanted && (exactly ? g_str_equal(names[i].data, name) : g_str_equal(own, wanted))) {
        *column = i;
        n_found++;
      }
    }
  }
  return n_found;
}

static gboolean refuse_column(const RsJoin *join, char *name, GError **error) {
  guint n_columns = 0;
  char *colon = strrchr(name, ':');
  if (colon) {
    *colon = '\0';
    if (find_column(join, name, &n_columns))
      return rs_fail(error, RS_ERROR_OPTION,
                     _("“%s” is not a type. Write a key as COLUMN[:TYPE][:desc], where TYPE is "
                       "natural, text, number, date or bytes."),
                     colon + 1);
    *colon = ':';
  }
  const RsSpan *names = rs_join_get_names(join, &n_columns);
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint i = 0; i < MIN(n_columns, MAX_LISTED_COLUMNS); i++)
    g_string_append_printf(list, "%s%s", i ? ", " : "", names[i].data);
  return rs_fail(error, RS_ERROR_INPUT, _("There is no column “%s”. The columns are: %s%s"), name,
                 list->str, n_columns > MAX_LISTED_COLUMNS ? "…" : "");
}

gboolean rs_order_key_parse(const char *text, const RsJoin *join, RsOrderKey *key, GError **error) {
  g_autofree char *name = g_utf8_make_valid(text, -1);
  *key = (RsOrderKey){0};
  gboolean has_direction = FALSE;
  guint n_found = 0;
  /* A column's own name may hold colons, so the endings come off one at a time. */
  for (char *colon; !(n_found = find_column(join, name, &key->column)); *colon = '\0') {
    colon = strrchr(name, ':');
    if (!colon)
      return refuse_column(join, name, error);
    gboolean descending = g_ascii_strcasecmp(colon + 1, "desc") == 0;
    if (!has_direction && (descending || g_ascii_strcasecmp(colon + 1, "asc") == 0)) {
      has_direction = TRUE;
      key->descending = descending;
    } else if (key->type || !(key->type = find_type(colon + 1))) {
      return refuse_column(join, name, error);
    }
  }
  return n_found == 1 ||
         rs_fail(error, RS_ERROR_INPUT,
                 _("More than one column is called “%s”. Give its number instead, from 1."), name);
}
