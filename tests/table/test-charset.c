#include "table-files.h"

/* Through iconv, which shares nothing with the code under test. */
static GString *encode(const char *utf8, const char *charset) {
  gsize length;
  g_autofree char *bytes = g_convert(utf8, -1, charset, "UTF-8", NULL, &length, NULL);
  g_assert_nonnull(bytes);
  return g_string_new_len(bytes, (gssize)length);
}

static void test_code_pages(void) {
  static const struct {
    const char *charset, *room, *note;
  } cases[] = {
      {"UTF-8", "Café", "x"},
      {"CP1252", "Café", "x"},
      {"CP1252", "Großer Saal", "Übergabe für März"},
      {"CP1252", "Salle à manger", "Réunion de l’équipe, 20 €"},
      {"CP1252", "Sala de reuniões", "Apresentação do orçamento"},
      {"CP1250", "Sala główna", "Spotkanie zespołu w sprawie świąt i podwyżek dla pracowników"},
      {"CP1251", "Большой зал", "Совещание отдела по вопросам нового проекта"},
      {"CP1253", "Αίθουσα συνεδριάσεων", "Συνάντηση της ομάδας για το νέο πρόγραμμα"},
      {"CP932", "第一会議室", "来年の予算についての打ち合わせをします。ポスターの表示"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    for (const char *separator = ";|"; *separator; separator++) {
      g_autofree char *text = g_strdup_printf("Room%cNote\n%s%c%s\n", *separator, cases[i].room,
                                              *separator, cases[i].note);
      g_autofree char *cells = g_strdup_printf("[Room|Note][%s|%s]", cases[i].room, cases[i].note);
      g_autoptr(GString) bytes = encode(text, cases[i].charset);
      assert_reads_as(span_of(bytes), cells);
    }
  }
}

static void test_wide_text(void) {
  static const char *const charsets[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  g_autoptr(GString) text = g_string_new("\uFEFFПереговорнаякомната\tNote\r\n");
  g_autoptr(GString) cells = g_string_new("[Переговорнаякомната|Note]");
  append_times(text, "Ä\t😀12\r\n", 20000);
  append_times(cells, "[Ä|😀12]", 20000);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(charsets); i++) {
    const char *utf8 = text->str + i % 2 * strlen("\uFEFF");
    g_autoptr(GString) bytes = encode(utf8, charsets[i / 2]);
    g_autoptr(RsTable) table = open_bytes(span_of(bytes), NULL);
    g_assert_cmpstr(rs_table_get_charset(table), ==, charsets[i / 2]);
    g_assert_true(rs_table_is_transcoded(table) && rs_table_is_utf8(table));
    assert_cells(table, cells->str);

    g_autoptr(GString) restored = g_string_new(NULL);
    rs_table_restore_bytes(table, rs_span_of(utf8), restored);
    g_assert_true(g_string_equal(restored, bytes));
  }
}

static void assert_late_accent(const char *charset, const char *name) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_times(text, "A,meeting\n", 50000);
  /* Long enough for the sample to end within a character. */
  append_times(text, "Küche,Frühstück für äöüäöüäöü\n", 20000);
  g_autoptr(GString) bytes = encode(text->str, charset);
  g_autoptr(RsTable) table = open_bytes(span_of(bytes), NULL);
  g_assert_true(rs_table_is_utf8(table));
  g_autofree char *cells = read_cells(table, 7, NULL);
  g_assert_true(g_str_has_suffix(cells, "[Küche|Frühstück für äöüäöüäöü]"));
  g_assert_cmpstr(rs_table_get_charset(table), ==, name);
}

static void test_late_accent(void) {
  assert_late_accent("CP1252", "windows-1252");
  assert_late_accent("UTF-8", "UTF-8");
}

static void test_named_encoding(void) {
  g_autoptr(RsTable) table = open_bytes(BYTES("a,b\nK\x81"
                                              "che,\x82\n"),
                                        &(RsTableOptions){.encoding = "cp850"});
  assert_cells(table, "[a|b][Küche|é]");
  g_autoptr(GString) text = g_string_new(NULL);
  g_assert_true(rs_table_from_utf8(table, BYTES("é"), text));
  g_assert_cmpstr(text->str, ==, "\x82");
  g_assert_false(rs_table_from_utf8(table, BYTES("Ж"), text));

  g_autoptr(RsTable) wide =
      open_bytes(BYTES("\xfe\xff\0a\0,\0b"), &(RsTableOptions){.encoding = "utf-16"});
  assert_cells(wide, "[a|b]");

  g_autoptr(GError) error = NULL;
  g_assert_null(open_path("list.csv", &(RsTableOptions){.encoding = "runes"}, &error));
  assert_says(error, RS_ERROR_OPTION, "*runes*unknown*");
}

static void test_bad_bytes(void) {
  g_autoptr(RsTable) table = open_bytes(BYTES("\uFEFFé,x\xff\na\0z,\"\"\"\xc3\"\n"), NULL);
  assert_cells(table, "[é|x\uFFFD][a\uFFFDz|\"\uFFFD]");
  g_autoptr(GString) utf8 = g_string_new(NULL);
  g_assert_true(rs_table_to_utf8(table, BYTES("é"), utf8));
  g_assert_false(rs_table_to_utf8(table, BYTES("\xff"), utf8));
  assert_reads_as(BYTES("\xff\xfex\0\x3d\xd8,\0y\0z"), "[x\uFFFD|y\uFFFD]");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/charset/code-pages", test_code_pages);
  g_test_add_func("/charset/wide-text", test_wide_text);
  g_test_add_func("/charset/late-accent", test_late_accent);
  g_test_add_func("/charset/named-encoding", test_named_encoding);
  g_test_add_func("/charset/bad-bytes", test_bad_bytes);
  return g_test_run();
}
