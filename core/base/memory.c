#include "base/memory.h"

#include <errno.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static char *map(gsize size) {
  char *memory = mmap(NULL, size + RS_PADDING, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    g_error("Cannot have %" G_GSIZE_FORMAT " bytes of memory: %s", size, g_strerror(errno));
  return memory;
}

gpointer rs_memory_map(gsize size) {
  char *memory = map(size);
  /* The start stays in small pages, so that a small job does not pay for clearing huge ones. */
  if (size > RS_HUGE_PAGE)
    madvise(memory + RS_HUGE_PAGE / 4, size - RS_HUGE_PAGE / 4, MADV_HUGEPAGE);
  return memory;
}

gpointer rs_memory_map_huge(gsize size) {
  char *memory = map(size + RS_HUGE_PAGE);
  gsize before = -(guintptr)memory % RS_HUGE_PAGE;
  gsize kept = size + (gsize)getpagesize();
  if (before)
    munmap(memory, before);
  munmap(memory + before + kept, RS_HUGE_PAGE - before);
  madvise(memory + before, size, MADV_HUGEPAGE);
  return memory + before;
}

void rs_memory_unmap(gpointer memory, gsize size) {
  if (memory)
    munmap(memory, size + RS_PADDING);
}

void rs_memory_trim(void) {
  malloc_trim(0);
}

void rs_memory_return_large_blocks(void) {
  mallopt(M_MMAP_THRESHOLD, 256 * RS_KIB);
}

gsize rs_memory_get_peak(void) {
  /* Not getrusage(), whose figure starts at the peak of the process that launched this one. */
  g_autofree char *status = NULL;
  if (!g_file_get_contents("/proc/self/status", &status, NULL, NULL))
    return 0;
  const char *line = strstr(status, "VmHWM:");
  return line ? g_ascii_strtoull(line + strlen("VmHWM:"), NULL, 10) * RS_KIB : 0;
}

gsize rs_memory_get_most(void) {
  struct rlimit addresses;
  getrlimit(RLIMIT_AS, &addresses);
  /* Stacks, libraries and malloc() take addresses too. */
  return MIN((gsize)sysconf(_SC_PHYS_PAGES) * (gsize)sysconf(_SC_PAGESIZE), addresses.rlim_cur / 2);
}
