#include "table/formats/xlsx/cell-text.h"

#include "table/csv-cell.h"
#include "table/table.h"

#define ESCAPE_LENGTH (sizeof "_x000D_" - 1)

static void follow(RsCellText *cell, const char *name, gboolean starts) {
  if (rs_is_letter(name, 'v') || rs_is_letter(name, 't'))
    cell->is_open = starts && !cell->in_phonetic_run;
  else if (g_str_equal(name, "rPh"))
    cell->in_phonetic_run = starts;
}

void rs_cell_text_start(RsCellText *cell, const char *name) {
  follow(cell, name, TRUE);
}

void rs_cell_text_end(RsCellText *cell, const char *name) {
  follow(cell, name, FALSE);
}

void rs_cell_text_add(RsCellText *cell, RsSpan text) {
  if (cell->is_open && cell->text->len <= RS_MAX_ROW_BYTES)
    rs_string_append_span(cell->text, text);
}

/* Returns the UTF-16 unit of an escape at `at`, or -1. */
static int read_escape(const char *at) {
  if (at[0] != '_' || at[1] != 'x')
    return -1;
  int unit = 0;
  for (gsize i = 2; i < ESCAPE_LENGTH - 1; i++) {
    if (!g_ascii_isxdigit(at[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value(at[i]);
  }
  return at[ESCAPE_LENGTH - 1] == '_' ? unit : -1;
}

static void undo_escapes(GString *text) {
  char *to = text->str;
  for (const char *at = text->str; *at;) {
    int unit = read_escape(at);
    if (unit < 0) {
      *to++ = *at++;
      continue;
    }
    at += ESCAPE_LENGTH;
    int next = read_escape(at);
    if (unit >> 10 == 0xd800 >> 10 && next >= 0xdc00 && next < 0xe000) {
      unit = 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff);
      at += ESCAPE_LENGTH;
    }
    to += g_unichar_to_utf8(unit && g_unichar_validate(unit) ? unit : 0xfffd, to);
  }
  g_string_truncate(text, (gsize)(to - text->str));
}

void rs_cell_text_write(RsCellText *cell, GString *csv) {
  GString *text = cell->text;
  /* What was cut short must stay too long. */
  if (text->len <= RS_MAX_ROW_BYTES && memchr(text->str, '_', text->len))
    undo_escapes(text);
  rs_csv_append_cell(csv, (RsSpan){text->str, text->len}, ',', RS_CSV_AS_IT_IS);
}
