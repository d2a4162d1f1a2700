#include "fuzz.h"
#include "order/schema.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(RsSchema) schema = rs_schema_parse((RsSpan){(const char *)data, size}, "s", &error);
  g_assert_true(!schema != !error);
  for (guint i = 0; schema && i < schema->n_fields; i++) {
    const RsSchemaField *field = &schema->fields[i];
    g_assert_true(*field->name && g_utf8_validate(field->name, -1, NULL));
    g_assert_cmpint(field->type, !=, RS_KEY_INFERRED);
  }
  return 0;
}
