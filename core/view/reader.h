/* The one way that views get at bookings, rows and conflicts: as copies, ready to be shown. A
 * reader is used by one thread at a time, and may wait for the disk. */
#pragma once

#include "booking/result.h"

typedef struct RsViewReader RsViewReader;

RsViewReader *rs_view_reader_new(RsResult *result);
void rs_view_reader_free(RsViewReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsViewReader, rs_view_reader_free)
