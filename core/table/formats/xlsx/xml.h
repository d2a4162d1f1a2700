/* Walks the XML of a part, a piece at a time. Names come without their namespace prefix. */
#pragma once

#include "table/formats/xlsx/part.h"

/* Only `start` is required. */
typedef struct {
  gboolean (*start)(gpointer data, const char *name, const char **attributes, GError **error);
  gboolean (*end)(gpointer data, const char *name, GError **error);
  void (*text)(gpointer data, RsSpan text);
} RsXmlHandlers;

typedef struct RsXml RsXml;

/* The part must exist. */
RsXml *rs_xml_open(RsArchive *archive, const char *path, const RsXmlHandlers *handlers,
                   gpointer data, GError **error);
void rs_xml_free(RsXml *xml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsXml, rs_xml_free)

gboolean rs_xml_advance(RsXml *xml, RsProgress *progress, GError **error);
/* For a handler: makes rs_xml_advance() return before its piece is used up. */
void rs_xml_pause(RsXml *xml);
gboolean rs_xml_has_ended(const RsXml *xml);
double rs_xml_get_fraction(const RsXml *xml);

/* All of a part in one go. */
gboolean rs_xml_parse(RsArchive *archive, const char *path, const RsXmlHandlers *handlers,
                      gpointer data, RsProgress *progress, GError **error);

/* The same for a whole file. Takes `utf8`, which is its text. */
gboolean rs_xml_parse_text(const RsInput *input, RsTextStream *utf8, const RsXmlHandlers *handlers,
                           gpointer data, RsProgress *progress, GError **error);

/* The value of an attribute, or NULL. */
const char *rs_xml_find(const char **attributes, const char *name);
/* The same as a whole number, which stops at G_MAXUINT32; or `otherwise`. */
guint64 rs_xml_find_count(const char **attributes, const char *name, guint64 otherwise);
/* Reads up to 18 digits with nothing else. Returns -1 for anything else, NULL too. */
gint64 rs_xml_to_index(const char *text);
