#include "base/platform/platform.h"
#include "commands.h"
#include "order/job.h"
#include "order/summary.h"
#include "report.h"
#include "table/bundle.h"
#include "terminal.h"

#include <glib/gi18n.h>

typedef struct {
  GStrv keys;
  char *schema, *output;
  gboolean unique;
} Request;

static void clear_request(Request *request) {
  g_strfreev(request->keys);
  g_free(request->schema);
  g_free(request->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static RsTables *open_tables(RsOptions *options, const Request *request, GError **error) {
  RsSchema *schema = NULL;
  if (request->schema) {
    if (!rs_output_check_paths((const char *const[]){request->output, NULL},
                               (const char *const[]){request->schema, NULL}, error) ||
        !(schema = rs_schema_load(request->schema, error)))
      return NULL;
    rs_read_options_set(options->reading, "no-header", "", NULL);
    if (!rs_read_options_get(options->reading, "delimiter"))
      rs_read_options_set(options->reading, "delimiter", "tab", NULL);
  }
  g_autoptr(RsTables) tables = rs_tables_new(schema);
  const RsTableOptions format = rs_read_options_for_table(options->reading);
  if (format.sheet && strstr(format.sheet, RS_SHEET_SEPARATOR)) {
    rs_fail(error, RS_ERROR_OPTION,
            _("Only one sheet can be sorted at a time. Give --sheet once."));
    return NULL;
  }
  gsize peak = rs_memory_get_peak();
  for (char **file = options->files; *file; file++) {
    if (!rs_options_check_memory(options, peak, tables->n_files, error))
      return NULL;
    g_autoptr(GPtrArray) found =
        rs_bundle_open(*file, &format, options->scratch, options->progress, error);
    if (!found)
      return NULL;
    for (guint i = 0; i < found->len; i++)
      rs_tables_add(tables, found->pdata[i], options->reading, (const char *const *)request->keys);
  }
  return g_steal_pointer(&tables);
}

static RsOrdered *run_job(RsOptions *options, const Request *request, GError **error) {
  G_GNUC_UNUSED g_autoptr(RsProgressLine) line = rs_progress_line_new(options->progress);
  g_autoptr(RsTables) tables = open_tables(options, request, error);
  if (!tables)
    return NULL;
  guint n_keys = request->keys ? g_strv_length(request->keys) : 0;
  g_autofree RsOrderKey *keys = g_new(RsOrderKey, n_keys);
  for (guint i = 0; i < n_keys; i++)
    if (!rs_order_key_parse(request->keys[i], tables->join, &keys[i], error))
      return NULL;
  const RsOrderOptions job = {tables,           keys,
                              n_keys,           request->unique,
                              options->scratch, rs_options_get_tuning(options),
                              request->output};
  RsPlan plan = rs_order_plan(&job);
  rs_options_warn_of_space(options, &plan);
  return rs_order_run(&job, options->progress, error);
}

static void print_json(FILE *stream, const RsOptions *options, const RsOrdered *ordered) {
  const RsOrderCounts *counts = &ordered->counts;
  g_autoptr(JsonObject) object = rs_report_json_new(options, ordered->sorter, counts->rows);
  json_object_set_int_member(object, "written", (gint64)counts->written);
  json_object_set_int_member(object, "dropped", (gint64)counts->dropped);
  json_object_set_int_member(object, "unreadable", (gint64)counts->unreadable);
  JsonArray *types = json_array_new(), *notes = json_array_new();
  for (guint key = 0; key < ordered->layout->n_keys; key++)
    json_array_add_string_element(types,
                                  rs_key_type_get_name(rs_layout_get_type(ordered->layout, key)));
  json_object_set_array_member(object, "types", types);
  g_auto(GStrv) sentences = rs_order_summary_notes(ordered);
  for (char **sentence = sentences; *sentence; sentence++)
    json_array_add_string_element(notes, *sentence);
  json_object_set_array_member(object, "notes", notes);
  rs_report_json_print(stream, object);
}

static void print_words(FILE *stream, const RsOptions *options, const RsOrdered *ordered) {
  g_autofree char *headline = rs_order_summary_headline(ordered);
  g_autofree char *keys = rs_order_summary_keys(ordered);
  rs_terminal_say(stream, "%s\n%s", headline, keys);
  g_auto(GStrv) notes = rs_order_summary_notes(ordered);
  for (char **note = notes; *note; note++)
    rs_terminal_say(stream, "%s", *note);
  fputc('\n', stream);
  for (guint file = 0; file < ordered->layout->tables->n_files; file++) {
    g_autofree char *description = rs_order_summary_file(ordered, file);
    rs_terminal_say(stream, "%s", description);
  }
  rs_report_engine(stream, options, ordered->sorter);
}

RsExitStatus rs_command_sort(char ***arguments, GError **error) {
  static const char *const reading[] = {"date-order", "decimal",   "zone",
                                        "delimiter",  "encoding",  "sheet",
                                        "header",     "no-header", NULL};
  g_auto(Request) request = {0};
  const GOptionEntry entries[] = {
      {"key", 'k', 0, G_OPTION_ARG_FILENAME_ARRAY, &request.keys,
       N_("Sort by this column; TYPE is natural, text, number, date or bytes"),
       N_("COLUMN[:TYPE][:desc]")},
      {"unique", 'u', 0, G_OPTION_ARG_NONE, &request.unique,
       N_("Keep only the first row of each key")},
      {"schema", 0, 0, G_OPTION_ARG_FILENAME, &request.schema,
       N_("The fields of a tab-separated table with no header"), N_("FILE")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
       N_("Save the sorted table (.csv, .tsv or .xlsx)"), N_("OUT")},
      G_OPTION_ENTRY_NULL,
  };
  const RsCommandHelp help = {N_("FILE… -o OUT"), N_("Sort any table"), entries, reading};
  g_auto(RsOptions) options = {0};
  if (!rs_options_parse(&options, &help, arguments, error))
    return RS_EXIT_FAILED;
  if (options.version)
    return rs_print_version();
  if (!rs_options_start(&options, error))
    return RS_EXIT_FAILED;
  if (!request.output) {
    rs_fail(error, RS_ERROR_OPTION, _("Name the output with -o, or “-o -” for standard output."));
    return RS_EXIT_USAGE;
  }

  FILE *stream = rs_report_choose_stream((const char *[]){request.output}, 1);
  g_autoptr(RsOrdered) ordered = run_job(&options, &request, error);
  if (!ordered)
    return RS_EXIT_FAILED;
  if (options.json)
    print_json(stream, &options, ordered);
  else
    print_words(stream, &options, ordered);
  return RS_EXIT_DONE;
}
