/* Makes one call of a program go wrong: the one that SABOTAGE names, as in
 * "write 3". It writes the file that SABOTAGE_REPORT names when it does.
 *
 *   read, write, flush, create, name   that call fails as on a broken disk
 *   full                               that write and all later ones fail as on a full one
 *   flip                               that write to scratch has one bit wrong
 *   kill                               the process is killed at that write or flush
 *   shorten, rewrite                   before that read, the file "in.csv" is changed
 *   cancel                             from that check on, the work counts as cancelled */
#pragma once

#include <gio/gio.h>
#include <stdatomic.h>

static _Atomic gint64 calls;

static void report(void);

static inline gboolean is_due(const char *kind, gboolean lasts) {
  const char *order = getenv("SABOTAGE");
  gsize length = strlen(kind);
  if (!order || strncmp(order, kind, length) != 0)
    return FALSE;
  gint64 due = strtoll(order + length, NULL, 10);
  gint64 call = ++calls;
  if (call == due)
    report();
  return lasts ? call >= due : call == due;
}

static inline char *copy_flipped(const void *data, gsize length) {
  char *copy = g_memdup2(data, length);
  copy[calls * 37 % length] ^= 4;
  return copy;
}

static inline gboolean is_cancelled(GError **error) {
  if (!is_due("cancel", TRUE))
    return FALSE;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
  return TRUE;
}
