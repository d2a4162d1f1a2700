#include "export/copy/folder.h"

#include "base/error.h"
#include "base/platform/platform.h"
#include "export/copy/outputs.h"
#include "table/writing/format.h"

#include <glib/gi18n-lib.h>

/* Its own, unless that would name another format. */
static const char *choose_extension(const RsTable *table, const char *own) {
  RsFormat format = rs_format_of(rs_table_get_place(table));
  const char *workbook = rs_corrected_get_extension(table);
  if (workbook)
    return workbook;
  return own && (format == RS_FORMAT_CSV || format == RS_FORMAT_TSV) ? own : "csv";
}

/* `taken` holds names in lower case, since some disks do not tell the cases apart. */
static char *name_copy(const RsTable *table, GHashTable *taken) {
  g_autofree char *stem = g_path_get_basename(rs_table_get_place(table));
  char *dot = strrchr(stem + 1, '.');
  if (dot)
    *dot = '\0';
  const char *extension = choose_extension(table, dot ? dot + 1 : NULL);
  for (guint count = 1;; count++) {
    g_autofree char *name = count == 1 ? g_strdup_printf("%s.%s", stem, extension)
                                       : g_strdup_printf("%s (%u).%s", stem, count, extension);
    g_autofree char *shown = g_filename_display_name(name);
    if (g_hash_table_add(taken, g_utf8_casefold(shown, -1)))
      return g_steal_pointer(&name);
  }
}

GStrv rs_corrected_name_in_folder(GPtrArray *sources, const char *folder) {
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GStrv paths = g_new0(char *, sources->len + 1);
  for (guint file = 0, count = 0; file < sources->len; file = rs_corrected_skip(sources, file)) {
    g_autofree char *name = name_copy(rs_source_get_table(sources->pdata[file]), taken);
    paths[count++] = g_build_filename(folder, name, NULL);
  }
  return paths;
}

static GFile *get_file(const char *path) {
  g_autofree char *usable = rs_path_for_glib(path);
  return g_file_new_for_path(usable);
}

static char *make_folder(const char *parent, GError **error) {
  const char *title = C_("folder name", "Corrected");
  for (guint count = 1;; count++) {
    g_autofree char *name = count == 1 ? g_strdup(title) : g_strdup_printf("%s %u", title, count);
    g_autofree char *path = g_build_filename(parent, name, NULL);
    g_autoptr(GFile) folder = get_file(path);
    g_autoptr(GError) cause = NULL;
    if (g_file_make_directory(folder, NULL, &cause))
      return g_canonicalize_filename(path, NULL);
    if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_EXISTS)) {
      rs_fail(error, RS_ERROR_OUTPUT, _("The copies cannot be saved (%s). Choose another place."),
              cause->message);
      return NULL;
    }
  }
}

char *rs_corrected_save_in_folder(RsReview *review, RsProposal *proposal, const char *parent,
                                  RsProgress *progress, GError **error) {
  g_autofree char *folder = make_folder(parent, error);
  if (!folder)
    return NULL;
  g_auto(GStrv) paths =
      rs_corrected_name_in_folder(rs_result_get_sources(rs_review_get_result(review)), folder);
  if (rs_corrected_save(review, proposal, (const char *const *)paths, progress, error))
    return g_steal_pointer(&folder);
  g_autoptr(GFile) unused = get_file(folder);
  g_file_delete(unused, NULL, NULL);
  return NULL;
}
