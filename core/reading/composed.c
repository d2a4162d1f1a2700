#include "reading/composed.h"

/* A row in which the building and the room are both "1" may mislead. */
#define MAX_MODELS 4

/* "ELM101" is two things, but "1010" has no 101 in it. */
static gboolean is_edge(RsSpan cell, gsize at) {
  return at == 0 || at == cell.length ||
         !((g_ascii_isdigit(cell.data[at - 1]) && g_ascii_isdigit(cell.data[at])) ||
           (g_ascii_isalpha(cell.data[at - 1]) && g_ascii_isalpha(cell.data[at])));
}

static gboolean is_taken(const RsComposed *composed, int column) {
  for (guint i = 0; i < composed->n_ingredients; i++)
    if (composed->ingredients[i] == column)
      return TRUE;
  return FALSE;
}

static gsize measure_match(const RsComposed *composed, const RsHeadRow *row, gsize at, int column) {
  RsSpan cell = rs_facts_get_cell(row, composed->column), own = rs_facts_get_cell(row, column);
  return own.length <= cell.length - at && !is_taken(composed, column) &&
                 g_ascii_strncasecmp(cell.data + at, own.data, own.length) == 0 &&
                 is_edge(cell, at) && is_edge(cell, at + own.length)
             ? own.length
             : 0;
}

static gboolean take_apart(const RsHeadRow *row, int room, const int *others,
                           RsComposed *composed) {
  const RsSpan cell = rs_facts_get_cell(row, composed->column);
  for (gsize at = 0, n_between = 0; at < cell.length;) {
    int best = room;
    gsize longest = measure_match(composed, row, at, room);
    for (const int *other = others; *other != RS_NO_COLUMN; other++) {
      gsize length = measure_match(composed, row, at, *other);
      best = length > longest ? *other : best;
      longest = MAX(longest, length);
    }
    if (longest ? composed->n_ingredients == RS_MAX_INGREDIENTS
                : n_between + 1 == sizeof *composed->between)
      return FALSE;
    if (longest)
      composed->ingredients[composed->n_ingredients++] = best;
    else
      composed->between[composed->n_ingredients][n_between] = cell.data[at];
    n_between = longest ? 0 : n_between + 1;
    at += MAX(longest, 1);
  }
  return is_taken(composed, room);
}

static gboolean is_filled(const RsHeadRow *row, int column, int room) {
  RsSpan name = rs_facts_get_cell(row, room);
  return rs_facts_get_cell(row, column).length && !rs_vocabulary_is_blank(name) &&
         !rs_vocabulary_is_placeholder(name);
}

static gboolean fits_row(const RsComposed *composed, const RsHeadRow *row) {
  g_auto(GStrv) ingredients = g_new0(char *, RS_MAX_INGREDIENTS + 1);
  for (guint i = 0; i < composed->n_ingredients; i++)
    ingredients[i] = rs_span_dup(rs_facts_get_cell(row, composed->ingredients[i]));
  g_autofree char *made = rs_composed_make(composed, ingredients);
  g_autofree char *cell = rs_span_dup(rs_facts_get_cell(row, composed->column));
  return g_ascii_strcasecmp(made, cell) == 0;
}

/* A row with several rooms may list them in its own way. */
static gboolean fits_most(const RsFacts *facts, const RsComposed *composed, int room) {
  guint n_fitting = 0, n_others = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    if (!is_filled(row, composed->column, room) || strchr(rs_head_row_get_cell(row, room), ';'))
      continue;
    ++*(fits_row(composed, row) ? &n_fitting : &n_others);
  }
  return n_fitting > 9 * n_others;
}

gboolean rs_composed_find(const RsFacts *facts, int column, int room, const int *others,
                          RsComposed *found) {
  guint n_models = 0;
  for (const RsHeadRow *row = facts->rows;
       row < facts->rows + facts->n_rows && n_models < MAX_MODELS; row++) {
    if (!is_filled(row, column, room))
      continue;
    n_models++;
    *found = (RsComposed){column};
    if (take_apart(row, room, others, found) && fits_most(facts, found, room))
      return TRUE;
  }
  return FALSE;
}

char *rs_composed_make(const RsComposed *composed, char *const *ingredients) {
  GString *text = g_string_new(composed->between[0]);
  for (guint i = 0; i < composed->n_ingredients; i++) {
    if (!*ingredients[i])
      return g_string_free(g_string_truncate(text, 0), FALSE);
    g_string_append(g_string_append(text, ingredients[i]), composed->between[i + 1]);
  }
  return g_string_free(text, FALSE);
}
