#include "base/platform/windows-private.h"

#include "base/bytes.h"

#include <malloc.h>
#include <psapi.h>

gpointer rs_memory_map(gsize size) {
  gpointer memory = VirtualAlloc(NULL, size + RS_PADDING, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!memory)
    g_error("Cannot have %" G_GSIZE_FORMAT " bytes of memory", size);
  return memory;
}

/* Large pages take a right that users do not have. */
gpointer rs_memory_map_huge(gsize size) {
  return rs_memory_map(size);
}

void rs_memory_unmap(gpointer memory, gsize size) {
  if (memory)
    VirtualFree(memory, 0, MEM_RELEASE);
}

void rs_memory_trim(void) {
  _heapmin();
}

/* The heap does so by itself. */
void rs_memory_return_large_blocks(void) {}

gsize rs_memory_get_peak(void) {
  PROCESS_MEMORY_COUNTERS counters = {0};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

gsize rs_memory_get_most(void) {
  MEMORYSTATUSEX status = {sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : G_MAXSIZE;
}
