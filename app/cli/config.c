#include "config.h"

#include "base/platform/platform.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Such files come from .NET, which ignores the case of names. */
static JsonNode *find_member(JsonNode *parent, const char *name) {
  if (!parent || !JSON_NODE_HOLDS_OBJECT(parent))
    return NULL;
  JsonObjectIter members;
  json_object_iter_init(&members, json_node_get_object(parent));
  const char *found = NULL;
  for (JsonNode *node = NULL; json_object_iter_next(&members, &found, &node);)
    if (g_ascii_strcasecmp(found, name) == 0)
      return node;
  return NULL;
}

/* A member as text, quoted in the file or not; NULL if it is absent or empty. */
static char *get_text(JsonNode *section, const char *name) {
  JsonNode *node = find_member(section, name);
  if (!node || JSON_NODE_HOLDS_NULL(node))
    return NULL;
  if (json_node_get_value_type(node) != G_TYPE_STRING)
    return json_to_string(node, FALSE);
  return *json_node_get_string(node) ? json_node_dup_string(node) : NULL;
}

static gboolean apply_number(JsonNode *section, const char *member, RsOptions *options,
                             const char *option, GError **error) {
  g_autofree char *text = get_text(section, member);
  return !text || rs_options_set_engine(options, option, text, member, error);
}

static gboolean apply_output(JsonNode *section, char **sorted_path, GError **error) {
  g_autofree char *wanted = get_text(section, "CreateOutputFile");
  if (!wanted || g_ascii_strcasecmp(wanted, "false") == 0)
    return TRUE;
  if (g_ascii_strcasecmp(wanted, "true") != 0)
    return rs_fail(error, RS_ERROR_OPTION, _("CreateOutputFile takes true or false, not “%s”."),
                   wanted);
  g_autofree char *name = get_text(section, "OutputFileName");
  g_autofree char *folder = get_text(section, "OutputFilePath");
  if (!name)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("CreateOutputFile is true, so OutputFileName must name the file."));
  *sorted_path =
      folder && !g_path_is_absolute(name) ? g_build_filename(folder, name, NULL) : g_strdup(name);
  return TRUE;
}

gboolean rs_config_apply(const char *path, RsOptions *options, char **sorted_path, GError **error) {
  g_autofree char *text = NULL;
  g_autofree char *usable = rs_path_for_glib(path);
  if (!g_file_get_contents(usable, &text, NULL, error))
    return FALSE;
  g_autoptr(GError) cause = NULL;
  gsize skipped = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  g_autoptr(JsonNode) root = json_from_string(text + skipped, &cause);
  if (cause)
    return rs_fail(error, RS_ERROR_INPUT, _("“%s” is not valid JSON: %s"), path, cause->message);
  JsonNode *section = find_member(root, "InputOptions");
  if (!section || !JSON_NODE_HOLDS_OBJECT(section))
    return rs_fail(error, RS_ERROR_INPUT, _("“%s” has no InputOptions section."), path);

  g_autofree char *input = get_text(section, "InputFilePath");
  if (input && !options->files)
    options->files = g_strdupv((char *[]){input, NULL});
  return (options->tuning.chunk_rows ||
          apply_number(section, "TempFileSize", options, "chunk-rows", error)) &&
         (options->tuning.fan_in ||
          apply_number(section, "MergeChunkSize", options, "fan-in", error)) &&
         (*sorted_path || apply_output(section, sorted_path, error));
}
