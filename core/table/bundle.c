/* Which files of a bundle are opened goes by their names. What each then is goes by its content. */
#include "table/bundle.h"

#include "base/error.h"
#include "base/platform/platform.h"
#include "table/charset.h"
#include "table/formats/file-kind.h"
#include "table/table-private.h"
#include "table/unpack.h"

#include <glib/gi18n-lib.h>

#define MAX_FILES 1000
#define MAX_HEADS_MEMORY (64 * RS_MIB)

/* A name that is likely counts only where none is sure, as a README.txt beside tables should not.
 */
typedef enum { UNSEEN, UNLIKELY, LIKELY, SURE } Promise;

static const char *const suffixes[] = {"csv", "tsv", "xlsx", "xlsm", "xls",  "ods", "fods", "ics",
                                       "gz",  "zip", "txt",  "htm",  "html", "xml", NULL};
#define FIRST_LIKELY_SUFFIX 10

typedef struct {
  const RsTableOptions *options;
  RsScratch *scratch;
  RsProgress *progress;
  GPtrArray *tables, *left_out;
  gsize heads_memory;
} Opener;

const char *const *rs_bundle_list_suffixes(void) {
  return suffixes;
}

static const char *get_last_part(const char *name) {
  const char *slash = strrchr(name, '/');
  return slash ? slash + 1 : name;
}

/* Systems and spreadsheet programs leave hidden files, and locks such as ~$May.xlsx. */
static Promise judge_name(const char *path, gboolean is_in_archive) {
  const char *name = get_last_part(path), *dot = strrchr(name, '.');
  if (!*name || *name == '.' || g_str_has_prefix(name, "~$") ||
      g_str_has_prefix(path, "__MACOSX/") || g_ascii_strcasecmp(name, "desktop.ini") == 0 ||
      g_ascii_strcasecmp(name, "Thumbs.db") == 0)
    return UNSEEN;
  for (guint i = 0; dot && suffixes[i]; i++)
    if (g_ascii_strcasecmp(dot + 1, suffixes[i]) == 0)
      return is_in_archive && g_str_equal(suffixes[i], "zip") ? UNLIKELY
             : i < FIRST_LIKELY_SUFFIX                        ? SURE
                                                              : LIKELY;
  return dot ? UNLIKELY : LIKELY;
}

typedef struct {
  char *shown, *key;
  Promise promise;
  gconstpointer data;
} Member;

static void clear_member(gpointer data) {
  g_free(((Member *)data)->shown);
  g_free(((Member *)data)->key);
}

static GArray *new_members(void) {
  GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
  g_array_set_clear_func(members, clear_member);
  return members;
}

/* Takes `shown`. The order is the same on every machine. */
static void add_member(GArray *members, char *shown, Promise promise, gconstpointer data) {
  g_array_append_vals(members, &(Member){shown, g_utf8_casefold(shown, -1), promise, data}, 1);
}

static int compare_members(gconstpointer a, gconstpointer b) {
  int order = strcmp(((const Member *)a)->key, ((const Member *)b)->key);
  return order ? order : strcmp(((const Member *)a)->shown, ((const Member *)b)->shown);
}

static gboolean fail_as_empty(const char *name, GError **error) {
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” holds no table or calendar. Roomsort looks for files such as .csv, .xlsx "
                   "and .ics, and not in folders within a folder."),
                 name);
}

static gboolean fail_as_too_many(const char *name, GError **error) {
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("“%s” holds too many files to read them all at once. Open some of them."), name);
}

/* Sorts them, and leaves those that are to be opened. */
static gboolean choose(GArray *members, const char *name, GPtrArray *left_out, GError **error) {
  g_array_sort(members, compare_members);
  Promise best = LIKELY;
  for (guint i = 0; i < members->len; i++)
    best = MAX(best, g_array_index(members, Member, i).promise);
  guint n_kept = 0;
  for (guint i = 0; i < members->len; i++) {
    Member member = g_array_index(members, Member, i);
    if (member.promise == best) {
      g_array_index(members, Member, i) = g_array_index(members, Member, n_kept);
      g_array_index(members, Member, n_kept++) = member;
    } else if (member.promise != UNSEEN) {
      g_ptr_array_add(left_out, g_strdup(member.shown));
    }
  }
  g_array_set_size(members, n_kept);
  return n_kept ? n_kept <= MAX_FILES || fail_as_too_many(name, error) : fail_as_empty(name, error);
}

GStrv rs_bundle_list_folder(const char *folder, GPtrArray *left_out, GError **error) {
  g_autofree char *shown = g_filename_display_name(folder);
  g_auto(GStrv) listing = rs_path_list(folder);
  if (!listing) {
    rs_fail(error, RS_ERROR_INPUT,
            _("The folder “%s” cannot be read. Check that you have permission to open it."), shown);
    return NULL;
  }
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) members = new_members();
  for (char **listed = listing; *listed; listed++) {
    const char *name = *listed;
    char *path = g_build_filename(folder, name, NULL);
    g_ptr_array_add(paths, path);
    Promise promise = judge_name(name, FALSE);
    add_member(members, g_filename_display_name(name),
               rs_path_is_regular(path) ? promise : MIN(promise, UNLIKELY), path);
  }
  if (!choose(members, shown, left_out, error))
    return NULL;
  GStrv chosen = g_new0(char *, members->len + 1);
  for (guint i = 0; i < members->len; i++)
    chosen[i] = g_strdup(g_array_index(members, Member, i).data);
  return chosen;
}

/* Takes `input`. An empty file among others is left out. */
static gboolean add_table(Opener *self, RsInput *input, const char *path, const char *within,
                          gboolean is_alone, GError **error) {
  g_autofree char *name = g_strdup(rs_input_get_name(input));
  g_autoptr(RsTable) table =
      rs_table_open_input(input, path, within, self->options, self->scratch, self->progress, error);
  if (!table || (is_alone && !rs_table_check_not_empty(table, self->options, error)))
    return FALSE;
  if (!rs_table_check_not_empty(table, NULL, NULL)) {
    g_ptr_array_add(self->left_out, g_steal_pointer(&name));
    return TRUE;
  }
  self->heads_memory += rs_table_weigh(table);
  g_ptr_array_add(self->tables, g_steal_pointer(&table));
  g_autofree char *holder = g_filename_display_basename(path);
  return (self->tables->len <= MAX_FILES && self->heads_memory <= MAX_HEADS_MEMORY) ||
         fail_as_too_many(holder, error);
}

/* A name that is not UTF-8 is in the code page of DOS. */
static char *show_entry_name(const RsZipEntry *entry) {
  GString *shown = g_string_new(NULL);
  rs_charset_to_utf8(g_utf8_validate(entry->name, -1, NULL) ? RS_UTF8 : rs_charset_look_up("cp850"),
                     rs_span_of(entry->name), shown);
  return g_string_free(shown, FALSE);
}

static gboolean open_archive(Opener *self, RsInput *archive, const GArray *entries,
                             const char *path, GError **error) {
  g_autoptr(GArray) members = new_members();
  for (guint i = 0; i < entries->len; i++) {
    const RsZipEntry *entry = &g_array_index(entries, RsZipEntry, i);
    add_member(members, show_entry_name(entry), judge_name(entry->name, TRUE), entry);
  }
  if (!choose(members, rs_input_get_name(archive), self->left_out, error))
    return FALSE;
  guint64 size = 0;
  for (guint i = 0; i < members->len; i++)
    size += MIN(((const RsZipEntry *)g_array_index(members, Member, i).data)->size,
                G_MAXUINT64 / MAX_FILES);
  if (!rs_input_check_room(archive, size, error))
    return FALSE;
  for (guint i = 0; i < members->len; i++) {
    const Member *member = &g_array_index(members, Member, i);
    RsInput *input =
        rs_unpack_entry(archive, member->data, get_last_part(member->shown), self->scratch, error);
    if (!input || !add_table(self, input, path, member->shown, members->len == 1, error))
      return FALSE;
  }
  return TRUE;
}

/* Leaves `entries` NULL unless it is a zip archive and no document. */
static gboolean list_archive(RsInput *input, GArray **entries, RsProgress *progress,
                             GError **error) {
  char start[4] = "";
  if (!rs_input_spool(input, sizeof start, progress, error) ||
      rs_input_read(input, 0, start, sizeof start, error) < 0)
    return FALSE;
  if (rs_file_kind_of_signature((RsSpan){start, sizeof start}) != RS_KIND_ZIP)
    return TRUE;
  if (!rs_input_spool_whole(input, progress, error))
    return FALSE;
  /* A damaged one gets its message as a workbook. */
  g_autoptr(GArray) found = rs_zip_list(input, NULL);
  for (guint i = 0; found && i < found->len; i++)
    if (rs_zip_part_marks_document(g_array_index(found, RsZipEntry, i).name))
      return TRUE;
  *entries = g_steal_pointer(&found);
  return TRUE;
}

static gboolean open_file(Opener *self, const char *path, gboolean is_alone, GError **error) {
  g_autoptr(RsInput) input = rs_input_open(path, self->scratch, error);
  g_autoptr(GArray) entries = NULL;
  if (!input || !list_archive(input, &entries, self->progress, error))
    return FALSE;
  return entries ? open_archive(self, input, entries, path, error)
                 : add_table(self, g_steal_pointer(&input), path, NULL, is_alone, error);
}

static gboolean open_folder(Opener *self, const char *folder, GError **error) {
  g_auto(GStrv) paths = rs_bundle_list_folder(folder, self->left_out, error);
  for (char **path = paths; path && *path; path++)
    if (!open_file(self, *path, !paths[1], error))
      return FALSE;
  return paths != NULL;
}

GPtrArray *rs_bundle_open(const char *path, const RsTableOptions *options, RsScratch *scratch,
                          RsProgress *progress, GError **error) {
  g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)rs_table_unref);
  g_autoptr(GPtrArray) left_out = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  Opener self = {options, scratch, progress, tables, left_out};
  gboolean is_folder = !g_str_equal(path, "-") && rs_path_is_folder(path);
  if (!rs_table_check_options(options, error) ||
      !(is_folder ? open_folder(&self, path, error) : open_file(&self, path, TRUE, error)))
    return NULL;
  if (!tables->len) {
    g_autofree char *name = g_filename_display_name(path);
    fail_as_empty(name, error);
    return NULL;
  }
  for (guint i = 0; i < tables->len; i++)
    rs_table_set_bundle(tables->pdata[i], left_out);
  return g_steal_pointer(&tables);
}
