#pragma once

#include "sort/record.h"

/* Puts the records into `sorted` in key order; equal keys keep their order. */
void rs_radix_sort(const RsRecord *records, gsize count, RsRecord *sorted);
