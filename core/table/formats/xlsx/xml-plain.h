/* The quick way through a sheet. It knows only XML as programs write it by the million, and leaves
 * everything else, every mistake included, to expat. */
#pragma once

#include "base/bytes.h"

/* Of events, for `length` bytes of XML. */
#define RS_XML_PLAIN_BOUND(length) (3 * (length) + 64)

/* Writes the events of the whole, plain elements that `utf8` starts with, and moves `events` past
 * them. Returns where those elements end. `utf8` lies inside an element, and a NUL follows it. */
const char *rs_xml_take_plain(const char *utf8, char **events);
