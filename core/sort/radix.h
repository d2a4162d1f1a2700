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

/* The same, but quicker where each key is one of a few thousand long names and then a number of
 * `number_bytes`, from 1 to 8. No name may begin another. A key that is no longer than a number is
 * only a name. */
void rs_radix_sort_named(const RsRecord *records, gsize count, guint number_bytes,
                         RsRecord *sorted);
