/* Any word may be a name or a value, so a header is known by its shape: it has words where the rows
 * below have numbers, dates or codes. Of the rows before the data starts, the fullest such row is
 * the header. It is sure if each row above it is unlike the data too, for those are left out. */
#include "order/header.h"

#include "base/error.h"
#include "base/question.h"
#include "order/tally.h"
#include "table/header.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define FIRST_YEAR 1900
#define MAX_TITLES 50
/* So many rows show that a column takes only a few values. */
#define MIN_CATEGORY_ROWS 20
#define MAX_LABEL_CHARACTERS 40

typedef enum { NOTHING, WORDS, CODE, NUMBER, DATE, N_KINDS } Kind;

typedef struct {
  const RsHeadRow *rows;
  guint n_rows;
  guint8 *kinds[RS_HEAD_ROWS]; /* of each row's cells */
  guint filled[RS_HEAD_ROWS];
  guint first_wide; /* the first row that is no thinner than the data */
} Head;

/* In how many columns a row is like the data, and unlike it. */
typedef struct {
  guint like, unlike;
  gboolean has_date_above_dates;
} Likeness;

static Kind get_kind(const char *cell) {
  RsTally tally = {0};
  rs_tally_cell(&tally, rs_natural_trim(rs_span_of(cell)), 1);
  if (tally.numbers || tally.dates)
    return tally.numbers ? NUMBER : DATE;
  return tally.codes || strchr(cell, '@') ? CODE : tally.words ? WORDS : NOTHING;
}

static void read_head(Head *head, const RsTable *table) {
  head->rows = rs_table_get_head(table, &head->n_rows);
  head->first_wide = rs_header_skip_titles(table);
  for (guint i = 0; i < head->n_rows; i++) {
    head->filled[i] = rs_head_row_count_filled(&head->rows[i]);
    head->kinds[i] = g_malloc(head->rows[i].n_cells);
    for (guint column = 0; column < head->rows[i].n_cells; column++)
      head->kinds[i][column] = (guint8)get_kind(head->rows[i].cells[column]);
  }
}

static void clear_head(Head *head) {
  for (guint i = 0; i < head->n_rows; i++)
    g_free(head->kinds[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Head, clear_head)

static Kind get_kind_at(const Head *head, guint row, guint column) {
  return column < head->rows[row].n_cells ? head->kinds[row][column] : NOTHING;
}

/* Compares one cell with those below `header`, repeats of it left out. */
static void compare_cell(const Head *head, guint row, guint column, guint header, Likeness *sum) {
  Kind own = get_kind_at(head, row, column);
  guint below[N_KINDS] = {0};
  for (guint i = header + 1; own != NOTHING && i < head->n_rows; i++) {
    Kind kind = get_kind_at(head, i, column);
    below[kind] += kind != WORDS || column >= head->rows[header].n_cells ||
                   !g_str_equal(head->rows[i].cells[column], head->rows[header].cells[column]);
  }
  guint values = below[NUMBER] + below[DATE], all = values + below[CODE] + below[WORDS];
  if (own >= NUMBER && 2 * below[own] >= MAX(all, 1)) {
    sum->like++;
    sum->has_date_above_dates |= own == DATE;
  } else if (own == WORDS) {
    sum->unlike += all && 10 * below[WORDS] <= all;
  } else if (own != NUMBER) {
    sum->unlike += all && 10 * (all - values + below[own] * (own == DATE)) <= all;
  }
}

static Likeness compare_row(const Head *head, guint row, guint header) {
  Likeness likeness = {0};
  for (guint column = 0; column < head->rows[row].n_cells; column++)
    compare_cell(head, row, column, header, &likeness);
  return likeness;
}

/* Whether the cells after the first are years in a row, or three or more other numbers in a row. */
static gboolean counts_up(const RsHeadRow *row, gboolean only_years) {
  if (row->n_cells < 3)
    return FALSE;
  for (guint i = 2; i < row->n_cells; i++)
    if (g_ascii_strtod(row->cells[i], NULL) != g_ascii_strtod(row->cells[i - 1], NULL) + 1)
      return FALSE;
  return g_ascii_strtod(row->cells[1], NULL) >= (only_years || row->n_cells == 3 ? FIRST_YEAR : 1);
}

static gboolean has_years_for_names(const Head *head, guint row) {
  if (!counts_up(&head->rows[row], TRUE))
    return FALSE;
  for (guint i = row + 1; i < head->n_rows; i++)
    if (counts_up(&head->rows[i], TRUE))
      return FALSE;
  return TRUE;
}

/* Whether the cell is the only one of its column that is not repeated. */
static gboolean names_categories(const Head *head, guint row, guint column) {
  g_autoptr(GHashTable) once = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  guint n_cells = 0;
  for (guint i = row; i < head->n_rows; i++) {
    if (get_kind_at(head, i, column) == NOTHING)
      continue;
    char *cell = head->rows[i].cells[column];
    n_cells++;
    if (g_hash_table_add(seen, cell))
      g_hash_table_add(once, cell);
    else
      g_hash_table_remove(once, cell);
  }
  return n_cells > MIN_CATEGORY_ROWS && g_hash_table_size(once) == 1 &&
         g_hash_table_contains(once, head->rows[row].cells[column]);
}

static gboolean looks_like_header(const Head *head, guint row, Likeness likeness) {
  if (likeness.unlike > 2 * likeness.like || has_years_for_names(head, row))
    return TRUE;
  for (guint i = 0; row == head->first_wide && !likeness.like && i < head->rows[row].n_cells; i++)
    if (names_categories(head, row, i))
      return TRUE;
  return FALSE;
}

/* A key's name may hold colons, and so do its endings. A column's number is no name. */
static gboolean is_named_by(const RsHeadRow *row, const char *key) {
  g_autofree char *name = g_utf8_make_valid(key, -1);
  for (char *end = name + strlen(name); end; end = strrchr(name, ':')) {
    *end = '\0';
    if (!g_ascii_string_to_unsigned(name, 10, 1, row->n_cells, NULL, NULL) &&
        rs_header_find_column((const char *const *)row->cells, name) >= 0)
      return TRUE;
  }
  return FALSE;
}

static guint count_namings(const RsHeadRow *row, RsHeaderHints hints) {
  guint count = hints.sibling && g_strv_equal((const char *const *)row->cells,
                                              (const char *const *)hints.sibling->cells);
  for (const char *const *key = hints.keys; key && *key; key++)
    count += is_named_by(row, *key);
  return count;
}

/* Whether an empty row lies between them, or they differ in their number of cells. */
static gboolean is_set_apart(const Head *head, guint title, guint header) {
  const RsHeadRow *rows = head->rows;
  return rows[header].number - rows[title].number > header - title ||
         rows[title].n_cells < rows[header].n_cells;
}

static gboolean is_wide(const Head *head, guint row, guint header) {
  return 2 * head->filled[row] > head->filled[header];
}

/* Returns -1 if no row is named, or looks like a header. */
static int choose_row(const Head *head, RsHeaderHints hints, gboolean *is_named) {
  int best = -1;
  guint best_namings = 0, n_data_rows = 0;
  for (guint row = 0; row < MIN(head->n_rows, MAX_TITLES) && n_data_rows < 2; row++) {
    Likeness likeness = compare_row(head, row, row);
    guint namings = count_namings(&head->rows[row], hints);
    if (!namings &&
        !((!row || row >= head->first_wide) && looks_like_header(head, row, likeness))) {
      n_data_rows +=
          likeness.like && row >= head->first_wide && (best < 0 || is_wide(head, row, (guint)best));
      continue;
    }
    gboolean is_fuller = best < 0 || head->filled[row] > head->filled[best] ||
                         (head->filled[row] == head->filled[best] && !namings && !n_data_rows &&
                          !g_strv_equal((const char *const *)head->rows[row].cells,
                                        (const char *const *)head->rows[best].cells));
    if (namings > best_namings || (namings == best_namings && is_fuller)) {
      best = (int)row;
      best_namings = namings;
    }
  }
  *is_named = best_namings > 0;
  return best;
}

/* Whether a row has a name for every column that made `header` look like one. */
static gboolean is_rival(const Head *head, guint row, guint header) {
  if (head->filled[row] == 1 && get_kind_at(head, row, 0) != NOTHING && head->filled[header] > 2)
    return FALSE;
  guint n_signs = 0;
  for (guint column = 0; column < head->rows[header].n_cells; column++) {
    Likeness cell = {0};
    compare_cell(head, header, column, header, &cell);
    if (cell.unlike && get_kind_at(head, row, column) != WORDS)
      return FALSE;
    n_signs += cell.unlike;
  }
  return n_signs > 0;
}

static gboolean is_thinner_than_data(const Head *head, guint row, guint header) {
  for (guint i = header; i < head->n_rows; i++)
    if (head->filled[i] <= head->filled[row])
      return FALSE;
  return TRUE;
}

static gboolean are_titles(const Head *head, guint header, gboolean is_named) {
  /* One odd cell in a row of data must not cost the rows above it. */
  gboolean is_weak = !is_named && header > 1 && compare_row(head, header, header).unlike < 2;
  guint n_like_data = 0;
  for (guint row = 0; row < header; row++) {
    gboolean is_apart = is_set_apart(head, row, header);
    if (!is_apart && !is_named && (is_weak || is_rival(head, row, header)))
      return FALSE;
    Likeness likeness = compare_row(head, row, header);
    if (!is_wide(head, row, header) || likeness.unlike > likeness.like)
      continue;
    /* One such row may be a report's period, or its totals. */
    if (n_like_data++ || !(is_apart || likeness.unlike || is_thinner_than_data(head, row, header)))
      return FALSE;
  }
  return TRUE;
}

static gboolean starts_with_data(const Head *head) {
  gboolean has_words = memchr(head->kinds[0], WORDS, head->rows->n_cells) ||
                       memchr(head->kinds[0], CODE, head->rows->n_cells);
  return compare_row(head, 0, 0).has_date_above_dates ||
         (!has_words && !counts_up(head->rows, FALSE));
}

static void offer(GError *question, const RsHeadRow *row) {
  if (!row) {
    rs_question_add_choice(question, _("No row: all are data"), RS_OPTION_NONE);
    return;
  }
  g_autoptr(GString) cells = g_string_new(NULL);
  for (GStrv cell = row->cells; *cell; cell++)
    if (**cell)
      g_string_append_printf(cells, "%s%s", cells->len ? ", " : "", *cell);
  if (g_utf8_strlen(cells->str, -1) > MAX_LABEL_CHARACTERS) {
    const char *end = g_utf8_offset_to_pointer(cells->str, MAX_LABEL_CHARACTERS);
    g_string_append(g_string_truncate(cells, (gsize)(end - cells->str)), "…");
  }
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row->number);
  /* Translators: a row's number, and its first cells. */
  g_autofree char *label = g_strdup_printf(_("Row %s: %s"), number, cells->str);
  rs_question_add_choice(question, label, number);
}

/* Returns the likeliest answer. */
static const RsHeadRow *ask(const Head *head, int chosen, GError *question) {
  const RsHeadRow *first = head->rows, *wide = first + head->first_wide;
  const RsHeadRow *likeliest = first;
  if (chosen >= 0)
    likeliest = first + chosen;
  else if (compare_row(head, head->first_wide, head->first_wide).like)
    likeliest = NULL;
  else if (head->first_wide == 1 || is_set_apart(head, 0, head->first_wide))
    likeliest = wide;
  offer(question, likeliest);
  if (first != likeliest)
    offer(question, first);
  if (wide != likeliest && wide != first)
    offer(question, wide);
  if (likeliest)
    offer(question, NULL);
  return likeliest;
}

static const RsHeadRow *find_given_row(const RsTable *table, const char *number, GError **error) {
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  for (guint i = 0; i < n_rows; i++)
    if (rows[i].number == g_ascii_strtoull(number, NULL, 10))
      return &rows[i];
  rs_fail(error, RS_ERROR_INPUT,
          _("Row %s of “%s” is empty or too far down to be its header. Choose another row."),
          number, rs_table_get_name(table));
  return NULL;
}

const RsHeadRow *rs_order_find_header(const RsTable *table, guint file, RsHeaderHints hints,
                                      GError **error) {
  if (hints.reading && rs_read_options_get(hints.reading, "no-header"))
    return NULL;
  if (hints.reading && rs_read_options_get(hints.reading, "header"))
    return find_given_row(table, rs_read_options_get(hints.reading, "header"), error);
  g_auto(Head) head = {0};
  read_head(&head, table);
  gboolean is_named = FALSE;
  int chosen = choose_row(&head, hints, &is_named);
  if (chosen >= 0 && are_titles(&head, (guint)chosen, is_named))
    return &head.rows[chosen];
  if (chosen < 0 && starts_with_data(&head))
    return NULL;
  /* A lone row is written the same either way. */
  if (head.n_rows == 1)
    return head.rows;
  GError *question = rs_question_new(
      file, rs_table_get_name(table), "header", "--header ROW|none",
      chosen > 0 || head.first_wide
          ? _("Which row has the names of the columns? The rows above it will be left out.")
          : _("Which row has the names of the columns?"));
  const RsHeadRow *likeliest = ask(&head, chosen, question);
  g_propagate_error(error, question);
  return likeliest;
}

GStrv rs_order_name_columns(const RsTable *table, const RsHeadRow *header) {
  guint n_rows = 0, n_columns = 0, n_named = header ? g_strv_length(header->cells) : 0;
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  for (const RsHeadRow *row = header ? header : rows; row < rows + n_rows; row++)
    n_columns = MAX(n_columns, g_strv_length(row->cells));
  GStrv names = g_new0(char *, n_columns + 1);
  for (guint i = 0; i < n_columns; i++)
    names[i] =
        header && i < n_named ? g_strdup(header->cells[i]) : g_strdup_printf(_("Column %u"), i + 1);
  return names;
}
