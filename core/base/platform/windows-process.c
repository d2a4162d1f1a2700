/* The process, its console, and the user's folders and language. */
#include "base/platform/windows-private.h"

#include <fcntl.h>
#include <io.h>
#include <libintl.h>
#include <locale.h>
#include <stdio.h>

static HMODULE module; /* the program, or the library */

/* GLib keeps pointers into the library, so it must never be unloaded. */
__attribute__((constructor)) static void pin_module(void) {
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     (const WCHAR *)&module, &module);
}

/* Handles have no limit that could be reached, and no signal tells of a file that is too large. */
void rs_process_lift_limits(void) {}

/* Those of main() have lost what the system's code page cannot say. */
GStrv rs_process_get_arguments(char **argv) {
  return g_win32_get_command_line();
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Not by the system's own search, in which "*.xls" fits "May.xlsx". Hidden files and Excel's locks
 * are left out. */
static GPtrArray *find_matches(const char *path) {
  GPtrArray *matches = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *folder = g_path_get_dirname(path), *last = g_path_get_basename(path);
  if (!strpbrk(last, "*?") || !g_str_has_suffix(path, last))
    return matches;
  g_autofree char *start = g_strndup(path, strlen(path) - strlen(last));
  g_autofree char *pattern = rs_path_fold(last);
  g_auto(GStrv) names = rs_path_list(folder);
  for (GStrv name = names; name && *name; name++) {
    g_autofree char *folded = rs_path_fold(*name);
    if (*folded != '.' && !g_str_has_prefix(folded, "~$") &&
        g_pattern_match_simple(pattern, folded))
      g_ptr_array_add(matches, g_strconcat(start, *name, NULL));
  }
  g_ptr_array_sort(matches, compare_names);
  return matches;
}

GStrv rs_process_expand_names(const char *const *names) {
  g_autoptr(GStrvBuilder) all = g_strv_builder_new();
  for (; *names; names++) {
    g_autoptr(GPtrArray) matches = find_matches(*names);
    for (guint i = 0; i < matches->len; i++)
      g_strv_builder_add(all, matches->pdata[i]);
    if (!matches->len)
      g_strv_builder_add(all, *names);
  }
  return g_strv_builder_end(all);
}

/* Single quotes mean nothing to cmd.exe. Backslashes count only before a quote. */
char *rs_process_quote_argument(const char *argument) {
  GString *quoted = g_string_new("\"");
  for (const char *at = argument; *at; at++) {
    const char next = at[strspn(at, "\\")];
    if (*at == '"' || (*at == '\\' && (next == '"' || !next)))
      g_string_append_c(quoted, *at);
    g_string_append_c(quoted, *at);
  }
  return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}

void rs_process_prepare_streams(void) {
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
}

/* A console would take bytes to be in its code page. */
void rs_process_print(FILE *stream, const char *text) {
  HANDLE console = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  DWORD mode = 0, written = 0;
  g_autofree WCHAR *wide =
      GetConsoleMode(console, &mode) ? g_utf8_to_utf16(text, -1, NULL, NULL, NULL) : NULL;
  if (wide)
    WriteConsoleW(console, wide, (DWORD)wcslen(wide), &written, NULL);
  else
    fputs(text, stream);
}

const char *rs_process_get_variable(const char *name) {
  return g_getenv(name);
}

char *rs_process_get_installation(void) {
  return g_win32_get_package_installation_directory_of_module(module);
}

gboolean rs_process_has_terminal(void) {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* GLib's cache folder is the browser's, which Windows empties at will. */
char *rs_system_choose_cache_folder(void) {
  return g_build_filename(g_get_user_data_dir(), "roomsort", "cache", NULL);
}

char *rs_system_find_zone_folder(void) {
  g_autofree char *installation = rs_process_get_installation();
  return g_build_filename(installation ? installation : RS_PREFIX, "share", "zoneinfo", NULL);
}

/* The C library has names of its own, such as "German_Germany.1252". */
char *rs_system_get_time_locale(void) {
  if (g_strcmp0(setlocale(LC_TIME, NULL), "C") == 0)
    return g_strdup("C");
  /* As gettext does. */
  const char *const variables[] = {"LC_ALL", "LC_TIME", "LANG"};
  for (gsize i = 0; i < G_N_ELEMENTS(variables); i++) {
    const char *value = g_getenv(variables[i]);
    if (value && *value)
      return g_strdup(value);
  }
  WCHAR name[LOCALE_NAME_MAX_LENGTH] = L"C";
  GetUserDefaultLocaleName(name, G_N_ELEMENTS(name));
  /* An underscore starts an order of sorting, as in "de-DE_phoneb". */
  name[wcscspn(name, L"_")] = 0;
  return g_strdelimit(rs_windows_to_utf8(name), "-", '_');
}

void rs_system_bind_messages(const char *domain, const char *folder) {
  g_autofree WCHAR *wide = rs_windows_to_utf16(folder);
  wbindtextdomain(domain, wide);
}
