/* Whichever way XML is read, it gives what expat alone would. */
#include "table-files.h"
#include "table/formats/xlsx/xml.h"
#include "workbook-files.h"

#include <expat.h>

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static const char *drop_prefix(const char *name) {
  const char *colon = strrchr(name, ':');
  return colon ? colon + 1 : name;
}

static gboolean show_start(gpointer shown, const char *name, const char **attributes,
                           GError **error) {
  g_string_append_printf(shown, "{%s", drop_prefix(name));
  for (; *attributes; attributes += 2)
    if (!g_str_has_prefix(attributes[0], "xmlns"))
      g_string_append_printf(shown, " %s=%s", drop_prefix(attributes[0]), attributes[1]);
  g_string_append_c(shown, '|');
  return TRUE;
}

static gboolean show_end(gpointer shown, const char *name, GError **error) {
  g_string_append_printf(shown, "|%s}", drop_prefix(name));
  return TRUE;
}

static void show_text(gpointer shown, RsSpan text) {
  g_string_append_len(shown, text.data, (gssize)text.length);
}

static void on_start(void *shown, const char *name, const char **attributes) {
  show_start(shown, name, attributes, NULL);
}

static void on_end(void *shown, const char *name) {
  show_end(shown, name, NULL);
}

static void on_text(void *shown, const char *text, int length) {
  show_text(shown, (RsSpan){text, (gsize)length});
}

static const RsXmlHandlers showing = {show_start, show_end, show_text};

static RsInput *open_input(const GString *bytes) {
  g_autofree char *path = write_file(span_of(bytes));
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  return rs_input_open(path, scratch, NULL);
}

/* Each returns NULL if the XML is refused. */

static char *read_with_expat(const GString *xml) {
  GString *shown = g_string_new(NULL);
  XML_Parser parser = XML_ParserCreate("UTF-8");
  XML_SetUserData(parser, shown);
  XML_SetElementHandler(parser, on_start, on_end);
  XML_SetCharacterDataHandler(parser, on_text);
  const gboolean is_sound = XML_Parse(parser, xml->str, (int)xml->len, TRUE) == XML_STATUS_OK;
  XML_ParserFree(parser);
  return g_string_free(shown, !is_sound);
}

static char *read_with_tape(const GString *xml) {
  g_autoptr(RsInput) input = open_input(xml);
  GString *shown = g_string_new(NULL);
  const gboolean is_sound =
      rs_xml_parse_text(input, rs_text_stream_new_plain(input), &showing, shown, NULL, NULL);
  return g_string_free(shown, !is_sound);
}

static void add_element(GString *xml, GRand *random, guint depth) {
  static const char *const names[] = {"c", "v", "row", "ro", "x:c", "a:b:c", "t-1.x", "é"};
  static const char *const attributes[] = {
      " r=\"A1\"",   " s=\"\"",        " x:h=\"é\"",
      " t='s'",      "\n u = \"1\"",   " v=\"a&amp;>\"",
      " w=\"a\tb\"", " xmlns:r=\"n\"", " xml:space=\"preserve\""};
  static const char *const texts[] = {
      "45306.5", "Oak",          "Müller 会議室", " \n\t",      "a\r\nb",
      "&#233;",  "a > b ]] \"'", "<!-- <c/> -->", "<?p <c/>?>", "<![CDATA[<c/><v>1</v>]]>"};
  const gboolean is_plain = g_rand_int_range(random, 0, 4) > 0;
  const char *name = names[g_rand_int_range(random, 0, is_plain ? 5 : G_N_ELEMENTS(names))];
  g_string_append_printf(xml, "<%s", name);
  for (gsize i = 0; i < (is_plain ? 2 : G_N_ELEMENTS(attributes)); i++)
    g_string_append(xml, g_rand_int_range(random, 0, 3) ? "" : attributes[i]);
  if (g_rand_int_range(random, 0, 5) == 0) {
    g_string_append(xml, g_rand_boolean(random) ? "/>" : " />");
    return;
  }
  g_string_append_c(xml, '>');
  for (int n = g_rand_int_range(random, 0, 5); n > 0; n--)
    if (depth && g_rand_boolean(random))
      add_element(xml, random, depth - 1);
    else
      g_string_append(xml, texts[g_rand_int_range(random, 0, is_plain ? 4 : G_N_ELEMENTS(texts))]);
  g_string_append_printf(xml, is_plain ? "</%s>" : "</%s >", name);
}

static void damage(GString *xml, GRand *random) {
  static const char *const pieces[] = {
      "<",    ">",    "/",        "\"",          "&", " ", ":", "1", "]]>", "\xc3", "\xef\xbf\xbf",
      "\x01", "<c/>", " r=\"1\"", "\xed\xa0\x80"};
  const gssize at = g_rand_int_range(random, 0, (int)xml->len);
  if (g_rand_int_range(random, 0, 4))
    g_string_insert(xml, at, PICK(random, pieces));
  else
    g_string_erase(xml, at, 1);
}

static void test_as_expat(void) {
  guint n_sound = 0, n_refused = 0;
  for (guint32 seed = 0; seed < 4000; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) xml = g_string_new("<sheet>");
    /* Some are long enough to be read in pieces. */
    while (xml->len < (seed % 200 < 2 ? 200 * RS_KIB : 60))
      add_element(xml, random, seed % 12);
    g_string_append(xml, seed % 50 == 7 ? "</sheet><c/>" : "</sheet>");
    if (seed % 4)
      damage(xml, random);
    g_autofree char *expected = read_with_expat(xml);
    g_autofree char *shown = read_with_tape(xml);
    g_assert_cmpstr(shown, ==, expected);
    *(expected ? &n_sound : &n_refused) += 1;
  }
  g_assert_cmpuint(MIN(n_sound, n_refused), >, 1000);
}

/* These two letters of Latin-1 would make one of UTF-8. */
static void test_declared_charset(void) {
  const char *xml = "<?xml version='1.0' encoding='ISO-8859-1'?><a><b>\xc3\xa9</b></a>";
  g_autoptr(GString) zip = make_zip((const char *[]){"part", xml, NULL});
  g_autoptr(RsInput) input = open_input(zip);
  g_autoptr(RsArchive) archive = rs_archive_new(input);
  g_autoptr(GString) shown = g_string_new(NULL);
  g_assert_true(rs_xml_parse(archive, "part", &showing, shown, NULL, NULL));
  g_assert_cmpstr(shown->str, ==, "{a|{b|Ã©|b}|a}");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/xml/as-expat", test_as_expat);
  g_test_add_func("/xml/declared-charset", test_declared_charset);
  return g_test_run();
}
