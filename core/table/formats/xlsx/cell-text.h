/* Gathers the text of one cell or shared string from its XML, and writes it as a cell of CSV. */
#pragma once

#include "base/bytes.h"

typedef struct {
  GString *text; /* stops growing once it is too long for any row */
  gboolean is_open, in_phonetic_run;
} RsCellText;

static inline gboolean rs_is_letter(const char *name, char letter) {
  return name[0] == letter && !name[1];
}

/* These three follow <v>, <t> and the phonetic runs that are no part of the text. */
void rs_cell_text_start(RsCellText *cell, const char *name);
void rs_cell_text_end(RsCellText *cell, const char *name);
void rs_cell_text_add(RsCellText *cell, RsSpan text);

/* Appends it with its _xHHHH_ escapes undone, and in quotes if it needs them. */
void rs_cell_text_write(RsCellText *cell, GString *csv);
