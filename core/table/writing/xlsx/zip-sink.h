/* Lets libgsf write an archive to an output. It is never told of a failure, since it cannot clear
 * up after one: the first is put in `*failure`, and the bytes after it are dropped. */
#pragma once

#include "base/output.h"

#include <gsf/gsf.h>

GsfOutput *rs_zip_sink_new(RsOutput *output, GError **failure);
