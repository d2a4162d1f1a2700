/* Roomsort's library: a sorter for more records than fit in memory, keys for it, and the search
 * for double bookings. The manual is library.md. */
#pragma once

#include <roomsort/check.h>
#include <roomsort/error.h>
#include <roomsort/key.h>
#include <roomsort/result.h>
#include <roomsort/rooms.h>
#include <roomsort/settings.h>
#include <roomsort/sorter.h>
