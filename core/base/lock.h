/* POSIX locks, because the thread sanitizer cannot see GLib's own, which are bare futexes. */
#pragma once

#include <glib.h>
#include <pthread.h>

typedef struct {
  pthread_mutex_t mutex;
  pthread_cond_t changed;
} RsLock;

#define RS_LOCK_INIT                                                                               \
  { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }

static inline void rs_lock_init(RsLock *lock) {
  pthread_mutex_init(&lock->mutex, NULL);
  pthread_cond_init(&lock->changed, NULL);
}

static inline void rs_lock_clear(RsLock *lock) {
  pthread_cond_destroy(&lock->changed);
  pthread_mutex_destroy(&lock->mutex);
}

static inline RsLock *rs_lock(RsLock *lock) {
  pthread_mutex_lock(&lock->mutex);
  return lock;
}

static inline void rs_unlock(RsLock *lock) {
  pthread_mutex_unlock(&lock->mutex);
}

/* Lets go of the lock until another thread calls rs_lock_wake(). */
static inline void rs_lock_wait(RsLock *lock) {
  pthread_cond_wait(&lock->changed, &lock->mutex);
}

static inline void rs_lock_wake(RsLock *lock) {
  pthread_cond_broadcast(&lock->changed);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLock, rs_unlock)

/* Holds `lock` to the end of the block. */
#define RS_LOCKED(lock) G_GNUC_UNUSED g_autoptr(RsLock) held_lock = rs_lock(lock)
