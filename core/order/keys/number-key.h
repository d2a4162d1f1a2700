/* Numbers by their exact value; see order/keys/key-bytes.h. */
#pragma once

#include "table/values/number.h"

void rs_number_key_append(GString *key, RsNumber *number);
