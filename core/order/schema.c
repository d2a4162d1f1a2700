#include "order/schema.h"

#include "base/error.h"
#include "base/platform/platform.h"
#include "table/charset.h"
#include "table/table.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#define MAX_BYTES RS_MIB

static const RsSchemaField types[] = {
    {NULL, "char", RS_KEY_BYTES},       {NULL, "varchar", RS_KEY_BYTES},
    {NULL, "bytes", RS_KEY_BYTES},      {NULL, "text", RS_KEY_TEXT},
    {NULL, "natural", RS_KEY_NATURAL},  {NULL, "integer", RS_KEY_NUMBER, TRUE},
    {NULL, "int", RS_KEY_NUMBER, TRUE}, {NULL, "number", RS_KEY_NUMBER},
    {NULL, "decimal", RS_KEY_NUMBER},   {NULL, "float", RS_KEY_NUMBER},
    {NULL, "double", RS_KEY_NUMBER},    {NULL, "real", RS_KEY_NUMBER},
    {NULL, "date", RS_KEY_DATE},
};

static const RsSchemaField *find_type(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
    if (g_ascii_strcasecmp(name, types[i].type_name) == 0)
      return &types[i];
  return NULL;
}

static GPtrArray *split_words(const char *line) {
  GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
  while (*(line += strspn(line, " \t"))) {
    gsize length = strcspn(line, " \t");
    g_ptr_array_add(words, g_strndup(line, length));
    line += length;
  }
  return words;
}

/* Returns what is wrong with the words, translated, or NULL. A name may have several words. */
static const char *read_field(GPtrArray *words, RsSchemaField *field) {
  guint n_words = words->len;
  const char *last = words->pdata[n_words - 1];
  guint64 length = 0;
  if (g_ascii_isdigit(*last) && n_words-- &&
      !g_ascii_string_to_unsigned(last, 10, 1, RS_MAX_ROW_BYTES, &length, NULL))
    return _("A length is a whole number from 1 to 1048576.");
  const RsSchemaField *type = n_words >= 2 ? find_type(words->pdata[n_words - 1]) : NULL;
  if (!type)
    return _("Write a name and a type, such as “name char 10” or “age integer”. The types are "
             "char, text, natural, integer, number and date.");
  if (length && (type->type == RS_KEY_NUMBER || type->type == RS_KEY_DATE))
    return _("Numbers and dates take no length.");
  g_clear_pointer(&words->pdata[n_words - 1], g_free);
  *field = *type;
  field->name = g_strjoinv(" ", (GStrv)words->pdata);
  field->max_length = (guint)length;
  return NULL;
}

static const char *add_line(RsSchema *schema, GHashTable *names, const char *line) {
  g_autoptr(GPtrArray) words = split_words(line);
  if (!words->len || *(char *)words->pdata[0] == '#')
    return NULL;
  if (schema->n_fields == RS_MAX_CELLS)
    return _("A table may have at most 16,384 columns.");
  RsSchemaField *field = &schema->fields[schema->n_fields];
  const char *fault = read_field(words, field);
  if (fault)
    return fault;
  schema->n_fields++;
  return g_hash_table_add(names, field->name) ? NULL : _("An earlier field has this name.");
}

RsSchema *rs_schema_parse(RsSpan text, const char *name, GError **error) {
  g_autoptr(GString) utf8 = g_string_new(NULL);
  const char *wide = rs_charset_detect_wide(text);
  if (text.length > MAX_BYTES ||
      !rs_charset_to_utf8(wide ? wide : rs_charset_detect(text), text, utf8)) {
    rs_fail(error, RS_ERROR_INPUT, _("“%s” is not a schema, which is a short text file."), name);
    return NULL;
  }
  g_string_erase(utf8, 0, (gssize)rs_byte_order_mark_length((RsSpan){utf8->str, utf8->len}));
  g_auto(GStrv) lines = g_strsplit(utf8->str, strchr(utf8->str, '\n') ? "\n" : "\r", -1);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(RsSchema) schema = g_new0(RsSchema, 1);
  schema->fields = g_new0(RsSchemaField, MIN(g_strv_length(lines), RS_MAX_CELLS));
  for (guint i = 0; lines[i]; i++) {
    const char *fault = add_line(schema, names, g_strchomp(lines[i]));
    if (fault) {
      rs_fail(error, RS_ERROR_INPUT, _("Line %u of “%s” cannot be read. %s"), i + 1, name, fault);
      return NULL;
    }
  }
  if (schema->n_fields)
    return g_steal_pointer(&schema);
  rs_fail(error, RS_ERROR_INPUT, _("The schema “%s” names no field."), name);
  return NULL;
}

RsSchema *rs_schema_load(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *text = g_malloc(MAX_BYTES + 1 + RS_PADDING);
  g_autoptr(GError) cause = NULL;
  gssize length = rs_path_read_start(path, text, MAX_BYTES + 1, &cause);
  if (length >= 0)
    return rs_schema_parse((RsSpan){text, (gsize)length}, name, error);
  rs_fail(error, RS_ERROR_INPUT, _("The schema “%s” cannot be read: %s."), name, cause->message);
  return NULL;
}

void rs_schema_free(RsSchema *schema) {
  for (guint i = 0; i < schema->n_fields; i++)
    g_free(schema->fields[i].name);
  g_free(schema->fields);
  g_free(schema);
}
