/* Locks between threads. All of these start as zeros. */
#include "base/platform/windows-private.h"

typedef struct {
  SRWLOCK mutex;
  CONDITION_VARIABLE changed;
} Lock;

G_STATIC_ASSERT(sizeof(Lock) <= sizeof(RsLock) && sizeof(INIT_ONCE) <= sizeof(RsOnce));

void rs_lock_init(RsLock *lock) {
  *lock = (RsLock){0};
}

void rs_lock_clear(RsLock *lock) {}

RsLock *rs_lock(RsLock *lock) {
  AcquireSRWLockExclusive(&((Lock *)lock)->mutex);
  return lock;
}

void rs_unlock(RsLock *lock) {
  ReleaseSRWLockExclusive(&((Lock *)lock)->mutex);
}

void rs_lock_wait(RsLock *lock) {
  SleepConditionVariableSRW(&((Lock *)lock)->changed, &((Lock *)lock)->mutex, INFINITE, 0);
}

void rs_lock_wake(RsLock *lock) {
  WakeAllConditionVariable(&((Lock *)lock)->changed);
}

void rs_once(RsOnce *once, void (*run)(void)) {
  BOOL is_first = FALSE;
  InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL);
  if (!is_first)
    return;
  run();
  InitOnceComplete((INIT_ONCE *)once, 0, NULL);
}
