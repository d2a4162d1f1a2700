/* The cell styles of a new workbook. */
#pragma once

#include <glib.h>

typedef enum { RS_ALIGN_BY_TYPE, RS_ALIGN_LEFT, RS_ALIGN_RIGHT } RsAlign;

/* All zero is the style of a new cell. */
typedef struct {
  const char *pattern; /* a number format; "@" is text */
  RsAlign align;
  gboolean is_at_top, wraps, is_bold;
  guint size;           /* in points */
  guint32 colour, fill; /* 0xRRGGBB */
} RsCellLook;

#define RS_XLSX_NAMESPACE "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
#define RS_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"

typedef struct RsStylesWriter RsStylesWriter;

RsStylesWriter *rs_styles_writer_new(void);
void rs_styles_writer_free(RsStylesWriter *styles);

/* Returns the number by which cells refer to it. That of the style of a new cell is 0. */
guint rs_styles_writer_add(RsStylesWriter *styles, const RsCellLook *look);
char *rs_styles_writer_to_xml(const RsStylesWriter *styles);
