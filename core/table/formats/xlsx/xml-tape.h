/* A part's XML as a tape of events, so that unpacking it, parsing it and using it can each have a
 * thread. Names lose their namespace prefix. The parser's memory is capped, and a document type,
 * the only way to declare entities, is refused. */
#pragma once

#include "table/formats/xlsx/part.h"

/* What lies beyond these is left out. No name or value that is used comes near them. */
#define RS_XML_MAX_ATTRIBUTES 32
#define RS_XML_MAX_WORD 1024

/* An event is one of these bytes, then what it says. A word is a 16-bit length, the text and a
 * NUL. */
typedef enum {
  RS_XML_START, /* a byte that counts the attributes, the name, then their names and values */
  RS_XML_END,   /* the name */
  RS_XML_TEXT,  /* a varint length, then the text */
  RS_XML_PLACE, /* starts every piece: as a double, the fraction of the part up to its end */
} RsXmlEvent;

typedef struct RsXmlTape RsXmlTape;

/* Takes `text`. A `charset` overrules what the XML declares. */
RsXmlTape *rs_xml_tape_new(const RsInput *input, RsTextStream *text, const char *charset);
void rs_xml_tape_free(RsXmlTape *tape);

/* `events` is valid until the next call, and empty at the end. */
gboolean rs_xml_tape_next(RsXmlTape *tape, RsSpan *events, GError **error);
