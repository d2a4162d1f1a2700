/* The spreadsheets that are written as XML or HTML. */
#pragma once

#include "table/formats/book.h"

/* Each takes `utf8`, which is all of the file's text. */
gboolean rs_open_document_parse_flat(RsBook *book, const RsOpening *opening, RsTextStream *utf8,
                                     GError **error);
gboolean rs_excel_xml_parse(RsBook *book, const RsOpening *opening, RsTextStream *utf8,
                            GError **error);
gboolean rs_web_page_parse(RsBook *book, const RsOpening *opening, RsTextStream *utf8,
                           GError **error);
