#include "support/intercept-windows.h"

#include <windows.h>

/* A module calls what it imports through a table of addresses. */
static void patch_imports(char *module, const char *name, gpointer replacement, gpointer *real) {
  const IMAGE_NT_HEADERS *headers = (gpointer)(module + ((IMAGE_DOS_HEADER *)module)->e_lfanew);
  const DWORD imports =
      headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  for (const IMAGE_IMPORT_DESCRIPTOR *from = (gpointer)(module + imports); from->Name; from++) {
    const ULONGLONG *names = (gpointer)(module + from->OriginalFirstThunk);
    gpointer *addresses = (gpointer)(module + from->FirstThunk);
    for (gsize i = 0; names[i]; i++) {
      if (IMAGE_SNAP_BY_ORDINAL(names[i]) ||
          !g_str_equal(module + names[i] + offsetof(IMAGE_IMPORT_BY_NAME, Name), name))
        continue;
      g_assert_true(VirtualProtect(&addresses[i], sizeof *addresses, PAGE_READWRITE, &(DWORD){0}));
      *real = addresses[i];
      addresses[i] = replacement;
    }
  }
}

gpointer rs_test_intercept(const char *name, gpointer replacement) {
  HMODULE modules[] = {GetModuleHandleW(NULL), GetModuleHandleW(L"libroomsort-0.dll")};
  gpointer real = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(modules) && modules[i]; i++)
    patch_imports((char *)modules[i], name, replacement, &real);
  g_assert_nonnull(real);
  return real;
}
