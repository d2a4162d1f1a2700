/* Whom a change to a row concerns: who it is for or who booked it, and its teachers. */
#pragma once

#include "reading/source.h"

/* Each is one line of text, and may be empty. */
typedef struct {
  char *name;
  char *address; /* for e-mail */
  char *title;   /* of the booking; it names nobody */
} RsAddressee;

/* It belongs to one thread, and must not outlive the sources. */
typedef struct RsAddressBook RsAddressBook;

RsAddressBook *rs_address_book_new(GPtrArray *sources);
void rs_address_book_free(RsAddressBook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsAddressBook, rs_address_book_free)

/* Of RsAddressee, until the next call. There is at least one. */
const GArray *rs_address_book_look_up(RsAddressBook *book, const RsRow *row);
