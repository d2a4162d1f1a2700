#include "table/writing/xlsx/shared-formulas.h"

#include "table/writing/xlsx/cell-xml.h"

#define MAX_FORMULAS 256
#define MAX_FORMULA_BYTES (64 * RS_KIB)

#define COLUMN "\\$?[A-Z]{1,3}"
#define ROW "\\$?[0-9]{1,7}"
/* Text, a sheet's name and a table's column are passed over. What is left is A1, A:C or 1:3, unless
 * it is part of a name. */
#define PATTERN                                                                                    \
  "\"[^\"]*\"|'[^']*'|(\\[(?:[^][']++|'.|(?1))*+\\])|"                                             \
  "(?<![\\w.$\\\\])(" COLUMN ROW "|" COLUMN ":" COLUMN "|" ROW ":" ROW ")(?![\\w.(!\\[])"
#define REFERENCE_GROUP 2

typedef struct {
  guint index, row, column, last_row;
  GString *text;
} Formula;

struct RsSharedFormulas {
  GArray *kept;
  GRegex *references;
};

static void clear_formula(gpointer formula) {
  g_string_free(((Formula *)formula)->text, TRUE);
}

RsSharedFormulas *rs_shared_formulas_new(void) {
  RsSharedFormulas *formulas = g_new(RsSharedFormulas, 1);
  *formulas = (RsSharedFormulas){g_array_new(FALSE, FALSE, sizeof(Formula)),
                                 g_regex_new(PATTERN, G_REGEX_CASELESS, 0, NULL)};
  g_array_set_clear_func(formulas->kept, clear_formula);
  return formulas;
}

void rs_shared_formulas_free(RsSharedFormulas *formulas) {
  g_array_unref(formulas->kept);
  g_regex_unref(formulas->references);
  g_free(formulas);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer formula,
                    GError **error) {
  g_string_append_len(formula, text, (gssize)length);
}

gboolean rs_shared_formulas_keep(RsSharedFormulas *formulas, guint index, RsSpan element, guint row,
                                 guint column, guint last_row) {
  static const GMarkupParser handlers = {.text = on_text};
  Formula formula = {index, row, column, last_row, g_string_new(NULL)};
  g_array_append_val(formulas->kept, formula);
  g_autoptr(GMarkupParseContext) parser =
      g_markup_parse_context_new(&handlers, G_MARKUP_TREAT_CDATA_AS_TEXT, formula.text, NULL);
  return formulas->kept->len <= MAX_FORMULAS && element.length <= MAX_FORMULA_BYTES &&
         g_markup_parse_context_parse(parser, element.data, (gssize)element.length, NULL);
}

gboolean rs_shared_formulas_reach(RsSharedFormulas *formulas, guint row) {
  for (guint i = formulas->kept->len; i-- > 0;)
    if (g_array_index(formulas->kept, Formula, i).last_row < row)
      g_array_remove_index_fast(formulas->kept, i);
  return formulas->kept->len > 0;
}

/* Past the sheet's edge a reference goes on at the other, as it does in Excel. */
typedef struct {
  guint rows, columns;
} Shift;

static gboolean shift_reference(const GMatchInfo *match, GString *formula, gpointer data) {
  const Shift *shift = data;
  g_autofree char *text = g_match_info_fetch(match, 0);
  RsSpan rest = rs_span_of(text);
  gboolean is_reference = g_match_info_get_match_count(match) > REFERENCE_GROUP;
  while (is_reference && rest.length) {
    gboolean is_fixed = *rest.data == '$';
    if (is_fixed || *rest.data == ':') {
      g_string_append_c(formula, *rest.data);
      rest = (RsSpan){rest.data + 1, rest.length - 1};
    }
    char word[RS_XLSX_WORD_MAX], *end = word;
    if (g_ascii_isdigit(*rest.data)) {
      guint row = rs_xlsx_take_count(&rest) - 1 + (is_fixed ? 0 : shift->rows);
      end = rs_xlsx_put_count(word, row % RS_XLSX_MAX_ROWS + 1);
    } else if (g_ascii_isalpha(*rest.data)) {
      RsSpan before = rest;
      guint column = rs_xlsx_take_column(&rest);
      /* ZZZ1 is a name. */
      is_reference = column < RS_XLSX_MAX_COLUMNS;
      if (is_reference)
        end = rs_xlsx_put_column(word,
                                 (column + (is_fixed ? 0 : shift->columns)) % RS_XLSX_MAX_COLUMNS);
      else
        rest = before;
    }
    g_string_append_len(formula, word, end - word);
  }
  rs_string_append_span(formula, rest);
  return FALSE;
}

char *rs_shared_formulas_spell(const RsSharedFormulas *formulas, guint index, guint row,
                               guint column) {
  for (guint i = 0; i < formulas->kept->len; i++) {
    const Formula *formula = &g_array_index(formulas->kept, Formula, i);
    if (formula->index == index)
      return g_regex_replace_eval(formulas->references, formula->text->str, -1, 0, 0,
                                  shift_reference,
                                  &(Shift){row - formula->row, column - formula->column}, NULL);
  }
  return NULL;
}
