#include "order/schema.h"
#include "support/files.h"

static void test_as_people_save_it(void) {
  const char *text =
      "\xef\xbb\xbf# People\r\n\r\nfirst name\tCHAR  10 \r\nage integer\r\nborn date";
  g_autoptr(RsSchema) schema = rs_schema_parse(rs_span_of(text), "s", NULL);
  g_assert_nonnull(schema);
  g_assert_cmpuint(schema->n_fields, ==, 3);
  g_assert_cmpstr(schema->fields[0].name, ==, "first name");
  g_assert_cmpuint(schema->fields[0].max_length, ==, 10);
  g_assert_true(schema->fields[1].is_integer);
  g_assert_cmpint(schema->fields[2].type, ==, RS_KEY_DATE);

  static const char wide[] = "\xff\xfe"
                             "a\0 \0i\0n\0t\0\n\0";
  g_autoptr(RsSchema) other = rs_schema_parse((RsSpan){wide, sizeof wide - 1}, "s", NULL);
  g_assert_nonnull(other);
  g_assert_cmpstr(other->fields[0].name, ==, "a");
}

static void test_faults(void) {
  static const char *const cases[][2] = {{"", "names no field"},
                                         {"a char 3\nb blob\n", "Line 2"},
                                         {"integer", "a name and a type"},
                                         {"12", "a name and a type"},
                                         {"a char 0", "A length is"},
                                         {"a date 4", "no length"},
                                         {"a int\na text", "earlier field"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(rs_schema_parse(rs_span_of(cases[i][0]), "s", &error));
    rs_test_assert_contains(error->message, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/schema/as-people-save-it", test_as_people_save_it);
  g_test_add_func("/schema/faults", test_faults);
  return g_test_run();
}
