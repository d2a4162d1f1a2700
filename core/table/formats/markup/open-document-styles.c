/* A number's style is put together as the format code that Excel would have for it. */
#include "table/formats/markup/open-document-styles.h"

#include "table/csv-cell.h"
#include "table/formats/markup/named-formats.h"
#include "table/formats/xlsx/sheet.h"
#include "table/formats/xlsx/xml.h"

#define MAX_DIGITS 30
#define MAX_CODE_BYTES 1024

struct RsOpenStyles {
  GHashTable *numbers, *cells; /* formats, by the names of number styles and of cell styles */
  GHashTable *hiding;
  char *name; /* of the style that is being defined */
  gboolean in_number_style, in_text;
  GString *code;
  gsize digits_start; /* in `code`, of a number's whole digits */
  guint n_digits;
  gsize text_at;
  char *for_positive; /* the number style that this one hands such numbers on to */
};

RsOpenStyles *rs_open_styles_new(void) {
  RsOpenStyles *styles = g_new(RsOpenStyles, 1);
  *styles = (RsOpenStyles){rs_named_formats_new(), rs_named_formats_new(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .code = g_string_new(NULL)};
  return styles;
}

void rs_open_styles_free(RsOpenStyles *styles) {
  g_hash_table_unref(styles->numbers);
  g_hash_table_unref(styles->cells);
  g_hash_table_unref(styles->hiding);
  g_free(styles->name);
  g_free(styles->for_positive);
  g_string_free(styles->code, TRUE);
  g_free(styles);
}

static gboolean is_number_style(const char *name) {
  static const char *const names[] = {"number-style",   "date-style",       "time-style",
                                      "currency-style", "percentage-style", NULL};
  return g_strv_contains(names, name);
}

static guint count_digits(const char **attributes, const char *name, guint otherwise) {
  return (guint)MIN(rs_xml_find_count(attributes, name, otherwise), MAX_DIGITS);
}

static void add_digits(RsOpenStyles *styles, const char **attributes) {
  guint decimals =
      count_digits(attributes, "min-decimal-places", count_digits(attributes, "decimal-places", 0));
  styles->digits_start = styles->code->len;
  styles->n_digits = MAX(count_digits(attributes, "min-integer-digits", 1), 1);
  rs_string_append_repeated(styles->code, '0', styles->n_digits);
  g_string_append(styles->code, decimals ? "." : "");
  rs_string_append_repeated(styles->code, '0', decimals);
}

static void begin_text(RsOpenStyles *styles, gsize at) {
  g_string_insert(styles->code, (gssize)at, "\"\"");
  styles->text_at = at + 1;
  styles->in_text = TRUE;
}

/* `position` is the number of whole digits that follow it. */
static void begin_text_among_digits(RsOpenStyles *styles, guint position) {
  for (; styles->n_digits < position; styles->n_digits++)
    g_string_insert_c(styles->code, (gssize)styles->digits_start, '#');
  gsize at = styles->digits_start;
  gboolean is_quoted = FALSE;
  for (guint left = styles->n_digits - position; left; at++) {
    is_quoted ^= styles->code->str[at] == '"';
    left -= !is_quoted && styles->code->str[at] != '"';
  }
  begin_text(styles, at);
}

static void add_to_code(RsOpenStyles *styles, const char *name, const char **attributes) {
  static const char *const letters[][2] = {{"year", "y"},       {"month", "y"},   {"day", "y"},
                                           {"hours", "h"},      {"minutes", "h"}, {"seconds", "h"},
                                           {"day-of-week", "y"}};
  for (gsize i = 0; i < G_N_ELEMENTS(letters); i++)
    if (g_str_equal(name, letters[i][0]))
      g_string_append(styles->code, letters[i][1]);
  if (g_str_equal(name, "number")) {
    add_digits(styles, attributes);
  } else if (g_str_equal(name, "text")) {
    begin_text(styles, styles->code->len);
  } else if (g_str_equal(name, "embedded-text")) {
    begin_text_among_digits(styles, count_digits(attributes, "position", 0));
  } else if (g_str_equal(name, "map") && !styles->for_positive) {
    styles->for_positive = g_strdup(rs_xml_find(attributes, "apply-style-name"));
  }
}

static void set_name(RsOpenStyles *styles, const char **attributes) {
  g_free(styles->name);
  styles->name = g_strdup(rs_xml_find(attributes, "name"));
}

static void start_number_style(RsOpenStyles *styles, const char *name, const char **attributes) {
  gboolean is_elapsed = g_strcmp0(rs_xml_find(attributes, "truncate-on-overflow"), "false") == 0;
  set_name(styles, attributes);
  g_clear_pointer(&styles->for_positive, g_free);
  g_string_assign(styles->code, is_elapsed ? "[h]" : *name == 'p' ? "%" : "");
  styles->digits_start = styles->n_digits = 0;
  styles->in_number_style = TRUE;
  styles->in_text = FALSE;
}

gboolean rs_open_styles_start(RsOpenStyles *styles, const char *name, const char **attributes) {
  if (is_number_style(name)) {
    start_number_style(styles, name, attributes);
  } else if (styles->in_number_style) {
    if (styles->code->len < MAX_CODE_BYTES)
      add_to_code(styles, name, attributes);
  } else if (g_str_equal(name, "style")) {
    set_name(styles, attributes);
    const char *number = rs_xml_find(attributes, "data-style-name");
    return g_strcmp0(rs_xml_find(attributes, "family"), "table-cell") != 0 ||
           rs_named_formats_add(
               styles->cells, styles->name,
               number ? rs_named_formats_get(styles->numbers, number)
                      : rs_named_formats_get(styles->cells,
                                             rs_xml_find(attributes, "parent-style-name")));
  } else if (styles->name && g_str_equal(name, "table-properties") &&
             g_strcmp0(rs_xml_find(attributes, "display"), "false") == 0) {
    g_hash_table_add(styles->hiding, g_strdup(styles->name));
  }
  return g_hash_table_size(styles->hiding) <= RS_MAX_SHEETS;
}

gboolean rs_open_styles_end(RsOpenStyles *styles, const char *name) {
  styles->in_text = FALSE;
  if (!styles->in_number_style || !is_number_style(name))
    return TRUE;
  styles->in_number_style = FALSE;
  return rs_named_formats_add(styles->numbers, styles->name,
                              styles->for_positive
                                  ? rs_named_formats_get(styles->numbers, styles->for_positive)
                                  : rs_number_format_parse(styles->code->str));
}

void rs_open_styles_add_text(RsOpenStyles *styles, RsSpan text) {
  if (!styles->in_text || styles->code->len + text.length > MAX_CODE_BYTES ||
      memchr(text.data, '"', text.length))
    return;
  g_string_insert_len(styles->code, (gssize)styles->text_at, text.data, (gssize)text.length);
  styles->text_at += text.length;
}

RsNumberFormat rs_open_styles_get_format(const RsOpenStyles *styles, const char *style) {
  return rs_named_formats_get(styles->cells, style);
}

gboolean rs_open_styles_hides_sheet(const RsOpenStyles *styles, const char *style) {
  return style && g_hash_table_contains(styles->hiding, style);
}
