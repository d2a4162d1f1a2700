/* Takes the list of all bookings to a time in a room. */
#pragma once

#include "lists/lazy-list.h"

typedef struct {
  guint64 room;
  gint64 time;
  char *room_key; /* in place of `room`; it is taken over */
  guint64 rank;   /* the answer */
} RsRowJump;

void rs_row_jump(RsTaskSlot *fetch, RsLazyList *list, RsBrowser *browser, RsRowJump jump);
