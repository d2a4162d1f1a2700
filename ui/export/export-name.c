#include "export/export-name.h"

#include "base/error.h"
#include "base/platform/platform.h"

#include <glib/gi18n-lib.h>

static const char *get_extension(RsFormat format) {
  if (format == RS_FORMAT_PDF)
    return "pdf";
  if (format == RS_FORMAT_ZIP)
    return "zip";
  return format == RS_FORMAT_WORKBOOK ? "xlsx" : "csv";
}

static gboolean names_text(const char *name) {
  g_autofree char *lower = g_ascii_strdown(name, -1);
  return g_str_has_suffix(lower, ".csv") || g_str_has_suffix(lower, ".tsv") ||
         g_str_has_suffix(lower, ".txt");
}

static const char *get_label(const RsExportOptions *options) {
  if (options->part == RS_EXPORT_SORTED)
    return C_("file name", "sorted");
  if (options->part == RS_EXPORT_TIMETABLES)
    return C_("file name", "timetables");
  if (options->part == RS_EXPORT_PROBLEMS)
    return C_("file name", "problems");
  return options->selection ? C_("file name", "filtered conflicts") : C_("file name", "conflicts");
}

static char *name_inputs(const char *first, guint more) {
  if (more == 0)
    return g_strdup(first);
  /* Translators: the start of a file's name, as in “March and 2 more - conflicts.xlsx”. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s and %u more", "%s and %u more", more),
                         first, more);
}

static char *suggest_name(const RsTable *first, guint n_files, const char *label, RsFormat format,
                          gboolean is_copy) {
  const char *name = rs_table_get_name(first), *dot = strrchr(name, '.');
  gboolean like_input = is_copy && format == RS_FORMAT_CSV && dot && names_text(name);
  g_autofree char *stem = dot && dot > name ? g_strndup(name, dot - name) : g_strdup(name);
  g_autofree char *inputs = name_inputs(stem, n_files - 1);
  return g_strdup_printf("%s - %s.%s", inputs, label, like_input ? dot + 1 : get_extension(format));
}

/* As the sample is, and an attachment that a mail program has opened. */
static gboolean is_cached(const char *path) {
  g_autofree char *own = rs_system_choose_cache_folder();
  return g_str_has_prefix(path, own) || g_str_has_prefix(path, g_get_user_cache_dir());
}

void rs_export_chooser_suggest_folder(GtkFileChooser *chooser, const RsTable *first) {
  const char *path = rs_table_get_path(first);
  if (!g_path_is_absolute(path) || is_cached(path))
    return;
  g_autofree char *name = g_path_get_dirname(path);
  g_autoptr(GFile) folder = g_file_new_for_path(name);
  gtk_file_chooser_set_current_folder(chooser, folder, NULL);
}

GtkFileChooserNative *rs_export_chooser_new_beside(GtkWindow *parent, const char *title,
                                                   const RsTable *first, guint n_files,
                                                   const char *label, RsFormat format,
                                                   gboolean is_copy) {
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
      title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, _("_Save"), _("_Cancel"));
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  rs_export_chooser_suggest_folder(GTK_FILE_CHOOSER(chooser), first);
  g_autofree char *name = suggest_name(first, n_files, label, format, is_copy);
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
  return chooser;
}

GtkFileChooserNative *rs_export_chooser_new(GtkWindow *parent, const RsTable *first, guint n_files,
                                            const RsExportOptions *options, RsFormat format) {
  return rs_export_chooser_new_beside(parent, _("Export As"), first, n_files, get_label(options),
                                      format, options->part == RS_EXPORT_SORTED);
}

gboolean rs_export_name_check_unused(const char *path, GError **error) {
  g_autofree char *usable = rs_path_for_glib(path);
  if (!g_file_test(usable, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autofree char *name = g_filename_display_basename(path);
  return rs_fail(error, RS_ERROR_OUTPUT,
                 _("“%s” already exists. To replace it, choose it by its whole name."), name);
}

char *rs_export_name_complete(const char *path, RsFormat format) {
  if (rs_format_of(path) != RS_FORMAT_CSV || names_text(path))
    return g_strdup(path);
  return g_strconcat(path, ".", get_extension(format), NULL);
}
