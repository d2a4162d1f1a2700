#include "base/platform/windows-shell.h"

#include <glib.h>
#include <shlobj.h>

void rs_shell_open(const char *target) {
  g_autofree WCHAR *wide = g_utf8_to_utf16(target, -1, NULL, NULL, NULL);
  SHELLEXECUTEINFOW request = {sizeof request, .hwnd = GetActiveWindow(), .lpFile = wide,
                               .nShow = SW_SHOWNORMAL};
  if (wide)
    ShellExecuteExW(&request);
}

void rs_shell_reveal(const char *path) {
  g_autofree WCHAR *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  ITEMIDLIST *item = wide ? ILCreateFromPathW(wide) : NULL;
  if (!item || FAILED(SHOpenFolderAndSelectItems(item, 0, NULL, 0)))
    rs_shell_open(folder);
  ILFree(item);
}
