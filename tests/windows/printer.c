/* Gives Wine a PostScript printer whose jobs go to C:\printed.ps. It has none of its own. */
#include <stdio.h>
#include <windows.h>

static WCHAR name[] = L"Office Printer", port[] = L"C:\\printed.ps";
static WCHAR description[] = L"C:\\windows\\printer.ppd", driver_file[] = L"wineps.drv";
static WCHAR processor[] = L"WinPrint", data_type[] = L"RAW";

/* Wine carries a general one. */
static BOOL write_description(void) {
  HMODULE spooler = GetModuleHandleW(L"winspool.drv");
  HRSRC resource = FindResourceW(spooler, MAKEINTRESOURCEW(1), L"PPDFILE");
  FILE *file = resource ? _wfopen(description, L"wb") : NULL;
  if (!file)
    return FALSE;
  fwrite(LockResource(LoadResource(spooler, resource)), 1, SizeofResource(spooler, resource), file);
  return fclose(file) == 0;
}

int main(void) {
  DRIVER_INFO_2W driver = {3, name, NULL, driver_file, description, driver_file};
  PRINTER_INFO_2W printer = {.pPrinterName = name,
                             .pPortName = port,
                             .pDriverName = name,
                             .pPrintProcessor = processor,
                             .pDatatype = data_type};
  if (write_description() &&
      AddPrinterDriverExW(NULL, 2, (BYTE *)&driver, APD_COPY_NEW_FILES | APD_COPY_FROM_DIRECTORY) &&
      AddPrinterW(NULL, 2, (BYTE *)&printer) && SetDefaultPrinterW(name))
    return 0;
  fprintf(stderr, "The printer was not added: error %lu\n", GetLastError());
  return 1;
}
