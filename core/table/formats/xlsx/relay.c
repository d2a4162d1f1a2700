#include "table/formats/xlsx/relay.h"

#include "base/lock.h"

#define N_PIECES 16

struct RsRelay {
  RsRelayFunc make;
  gpointer data;
  GThread *thread;
  RsBuffer buffers[N_PIECES];
  gsize lengths[N_PIECES];

  RsLock lock;
  guint64 n_made, n_taken; /* the last one taken is still in use */
  gboolean ended, stopping;
  GError *failure;
};

RsRelay *rs_relay_new(RsRelayFunc make, gpointer data) {
  RsRelay *relay = g_new0(RsRelay, 1);
  relay->make = make;
  relay->data = data;
  rs_lock_init(&relay->lock);
  return relay;
}

static void ask_to_stop(RsRelay *relay) {
  RS_LOCKED(&relay->lock);
  relay->stopping = TRUE;
  rs_lock_wake(&relay->lock);
}

void rs_relay_free(RsRelay *relay) {
  ask_to_stop(relay);
  g_clear_pointer(&relay->thread, g_thread_join);
  for (guint i = 0; i < N_PIECES; i++)
    rs_buffer_clear(&relay->buffers[i]);
  g_clear_error(&relay->failure);
  rs_lock_clear(&relay->lock);
  g_free(relay);
}

static guint64 count_ready(const RsRelay *relay) {
  return relay->n_made - relay->n_taken;
}

/* Waking the other side for each piece would cost too much, so both wait for half of the ring. */
static void wake_at_half(RsRelay *relay) {
  if (count_ready(relay) == N_PIECES / 2 || relay->ended)
    rs_lock_wake(&relay->lock);
}

static void make_piece(RsRelay *relay) {
  GError *failure = NULL;
  gsize slot = relay->n_made % N_PIECES;
  gssize got = relay->make(relay->data, &relay->buffers[slot], &failure);

  RS_LOCKED(&relay->lock);
  relay->lengths[slot] = (gsize)MAX(got, 0);
  relay->n_made += got > 0;
  relay->ended = got <= 0;
  relay->failure = failure;
  wake_at_half(relay);
}

static gboolean wait_for_room(RsRelay *relay) {
  RS_LOCKED(&relay->lock);
  while (!relay->stopping && count_ready(relay) == N_PIECES - 1)
    rs_lock_wait(&relay->lock);
  return !relay->stopping && !relay->ended;
}

static gpointer make_ahead(gpointer relay) {
  while (wait_for_room(relay))
    make_piece(relay);
  return NULL;
}

gboolean rs_relay_next(RsRelay *relay, RsSpan *piece, GError **error) {
  /* A preview, or a small part, is over before a thread would pay. */
  if (!relay->thread && relay->n_taken >= N_PIECES)
    relay->thread = g_thread_new("roomsort-relay", make_ahead, relay);
  if (!relay->thread && !relay->ended)
    make_piece(relay);

  RS_LOCKED(&relay->lock);
  while (!count_ready(relay) && !relay->ended)
    rs_lock_wait(&relay->lock);
  if (!count_ready(relay) && relay->failure) {
    g_propagate_error(error, g_error_copy(relay->failure));
    return FALSE;
  }
  gsize slot = relay->n_taken % N_PIECES;
  *piece = (RsSpan){relay->buffers[slot].data, relay->lengths[slot]};
  relay->n_taken += piece->length > 0;
  wake_at_half(relay);
  return TRUE;
}
