#pragma once

#include "base/platform/platform.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLock, rs_unlock)

/* Holds `lock` to the end of the block. */
#define RS_LOCKED(lock) G_GNUC_UNUSED g_autoptr(RsLock) held_lock = rs_lock(lock)
