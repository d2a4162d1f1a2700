/* Workbooks put together from XML, so that a test can say exactly what they hold. */
#pragma once

#include <gsf/gsf.h>

/* Takes both, and returns the bytes. */
static inline GString *finish_container(GsfOutfile *container, GsfOutput *memory) {
  gsf_output_close(GSF_OUTPUT(container));
  GString *bytes =
      g_string_new_len((const char *)gsf_output_memory_get_bytes(GSF_OUTPUT_MEMORY(memory)),
                       gsf_output_size(memory));
  g_object_unref(container);
  g_object_unref(memory);
  return bytes;
}

/* `parts` holds pairs of a path and its content, then NULL. Nothing is compressed, so that a test
 * can find a byte and change it. */
static inline GString *make_zip(const char *const *parts) {
  GsfOutput *memory = gsf_output_memory_new();
  GsfOutfile *zip = gsf_outfile_zip_new(memory, NULL);
  for (; *parts; parts += 2) {
    GsfOutput *part =
        gsf_outfile_new_child_full(zip, parts[0], FALSE, "compression-level", GSF_ZIP_STORED, NULL);
    gsf_output_puts(part, parts[1]);
    gsf_output_close(part);
    g_object_unref(part);
  }
  return finish_container(zip, memory);
}

/* What stands within the root element of each part. All may be NULL. */
typedef struct {
  const char *workbook, *rows, *other_rows, *strings, *styles;
} Book;

static inline char *wrap(const char *element, const char *content) {
  return g_strconcat("<", element, ">", content ? content : "", "</", element, ">", NULL);
}

static inline GString *make_workbook(Book book) {
  static const char root[] =
      "<r><Relationship Id='1' Type='/officeDocument' Target='xl/b.xml'/></r>";
  static const char links[] = "<r><Relationship Id='one' Type='/worksheet' Target='s/1.xml'/>"
                              "<Relationship Id='two' Type='/worksheet' Target='/xl/s/2.xml'/>"
                              "<Relationship Id='pie' Type='/chartsheet' Target='s/3.xml'/>"
                              "<Relationship Id='t' Type='/sharedStrings' Target='../xl/T.xml'/>"
                              "<Relationship Id='f' Type='/styles' Target='f.xml'/></r>";
  g_autofree char *workbook =
      wrap("workbook", book.workbook ? book.workbook : "<sheet name='May' r:id='one'/>");
  g_autofree char *rows = wrap("sheetData", book.rows);
  g_autofree char *other_rows = wrap("sheetData", book.other_rows);
  g_autofree char *strings = wrap("sst", book.strings);
  g_autofree char *styles = wrap("styleSheet", book.styles);
  return make_zip((const char *[]){"_rels/.rels", root, "xl/_rels/b.xml.rels", links, "xl/b.xml",
                                   workbook, "xl/s/2.xml", other_rows, "xl/t.xml", strings,
                                   "xl/f.xml", styles, "xl/s/1.xml", rows, NULL});
}
