/* Drops a file on the window under the pointer, in the forms that Explorer offers it in. */
#define COBJMACROS
#include <shlobj.h>

static DWORD last_effect;

static HRESULT WINAPI query_interface(IDropSource *self, REFIID wanted, void **found) {
  *found = IsEqualIID(wanted, &IID_IDropSource) || IsEqualIID(wanted, &IID_IUnknown) ? self : NULL;
  return *found ? S_OK : E_NOINTERFACE;
}

static ULONG WINAPI count_references(IDropSource *self) {
  return 1;
}

/* As a hand does, it moves, and lets go once the window has shown that it will take the file. */
static HRESULT WINAPI query_continue(IDropSource *self, BOOL has_escaped, DWORD keys) {
  POINT at = {0};
  GetCursorPos(&at);
  SetCursorPos(at.x ^ 1, at.y);
  return last_effect == DROPEFFECT_NONE ? S_OK : DRAGDROP_S_DROP;
}

static HRESULT WINAPI give_feedback(IDropSource *self, DWORD effect) {
  last_effect = effect;
  return DRAGDROP_S_USEDEFAULTCURSORS;
}

int main(void) {
  static IDropSourceVtbl methods = {query_interface, count_references, count_references,
                                    query_continue, give_feedback};
  IDropSource source = {&methods};
  int n_arguments = 0;
  WCHAR **arguments = CommandLineToArgvW(GetCommandLineW(), &n_arguments);
  IShellItem *item = NULL;
  IDataObject *data = NULL;
  DWORD effect = DROPEFFECT_NONE;
  if (n_arguments != 2 || FAILED(OleInitialize(NULL)) ||
      FAILED(SHCreateItemFromParsingName(arguments[1], NULL, &IID_IShellItem, (void **)&item)) ||
      FAILED(
          IShellItem_BindToHandler(item, NULL, &BHID_DataObject, &IID_IDataObject, (void **)&data)))
    return 2;
  DoDragDrop(data, &source, DROPEFFECT_COPY | DROPEFFECT_MOVE | DROPEFFECT_LINK, &effect);
  /* After a move, Explorer would delete the file. */
  return effect != DROPEFFECT_COPY;
}
