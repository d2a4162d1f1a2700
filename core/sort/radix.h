#pragma once

#include "sort/record.h"

typedef enum { RS_RADIX_PORTABLE, RS_RADIX_BMI2 } RsRadixPacker;

RsRadixPacker rs_radix_get_best(void);

/* Puts the records into `sorted` in key order; equal keys keep their order. */
void rs_radix_sort_with(RsRadixPacker packer, const RsRecord *records, gsize count,
                        RsRecord *sorted);

static inline void rs_radix_sort(const RsRecord *records, gsize count, RsRecord *sorted) {
  rs_radix_sort_with(rs_radix_get_best(), records, count, sorted);
}
