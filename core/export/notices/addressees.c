#include "export/notices/addressees.h"

#include "base/line.h"
#include "table/cells.h"
#include "table/values/natural.h"

#define MAX_COLUMNS 4
#define MAX_ADDRESS_BYTES 254

typedef struct {
  int of[MAX_COLUMNS];
  guint count;
} Columns;

typedef struct {
  gboolean is_known;
  Columns name; /* its parts */
  Columns teachers;
  int address, teacher_address, title;
} Layout;

struct RsAddressBook {
  GPtrArray *sources;
  Layout *layouts;
  RsCellDecoder *decoder;
  GRegex *address;
  GArray *found;
  const RsSpan *cells;
  guint n_cells;
};

static void clear_addressee(gpointer data) {
  RsAddressee *addressee = data;
  g_free(addressee->name);
  g_free(addressee->address);
  g_free(addressee->title);
}

RsAddressBook *rs_address_book_new(GPtrArray *sources) {
  RsAddressBook *book = g_new(RsAddressBook, 1);
  *book = (RsAddressBook){sources, g_new0(Layout, sources->len), rs_cell_decoder_new(),
                          g_regex_new("[\\w.!#$%&'*+/=?^`{|}~-]+@[\\w-]+(\\.[\\w-]+)+", 0, 0, NULL),
                          g_array_new(FALSE, FALSE, sizeof(RsAddressee))};
  g_array_set_clear_func(book->found, clear_addressee);
  return book;
}

void rs_address_book_free(RsAddressBook *book) {
  g_free(book->layouts);
  rs_cell_decoder_free(book->decoder);
  g_regex_unref(book->address);
  g_array_unref(book->found);
  g_free(book);
}

/* Columns */

static void add_column(Columns *columns, int column) {
  if (columns->count < MAX_COLUMNS)
    columns->of[columns->count++] = column;
}

static gboolean has_column(const Columns *columns, int column) {
  for (guint i = 0; i < columns->count; i++)
    if (columns->of[i] == column)
      return TRUE;
  return FALSE;
}

static gboolean has_at_sign(RsSpan cell) {
  return memchr(cell.data, '@', cell.length) != NULL;
}

static gboolean is_named(const RsColumn *column, RsTerms meaning) {
  return column->name.meanings & meaning &&
         rs_column_name_is_all(&column->name, meaning | RS_TERM_NAME | RS_TERM_BOOKING);
}

/* A count of guests names none. */
static gboolean holds_words(const RsColumn *column) {
  return !rs_column_is_all(column, RS_TRAIT_NUMBER) && !rs_column_holds_moments(column);
}

static void find_people(const RsFacts *facts, guint n_columns, Layout *layout) {
  Columns parts = {0};
  int guest = RS_NO_COLUMN, booker = RS_NO_COLUMN;
  for (int i = (int)n_columns - 1; i >= 0; i--) {
    const RsColumn *column = &facts->columns[i];
    guest = holds_words(column) && is_named(column, RS_TERM_GUEST) ? i : guest;
    booker = holds_words(column) && column->whole_name & RS_NAME_BOOKER ? i : booker;
  }
  for (int i = 0; i < (int)n_columns; i++) {
    if (facts->columns[i].whole_name & RS_NAME_PART_OF_NAME)
      add_column(&parts, i);
    if (facts->columns[i].whole_name & RS_NAME_TEACHERS)
      add_column(&layout->teachers, i);
  }
  layout->name = parts;
  if (!parts.count && MAX(guest, booker) != RS_NO_COLUMN)
    add_column(&layout->name, guest != RS_NO_COLUMN ? guest : booker);
}

/* A column of addresses must be known to be that person's. Others may be the room's, or a list of
 * all who are invited. */
static void find_addresses(const RsSource *source, guint n_columns, Layout *layout) {
  const RsFacts *facts = rs_source_get_facts(source);
  const RsTerms own = layout->name.count ? facts->columns[layout->name.of[0]].name.meanings : 0;
  const RsTerms others = (RS_TERM_GUEST | RS_TERM_CONTACT) & ~own;
  for (int i = (int)n_columns - 1; i >= 0; i--) {
    const RsColumn *column = &facts->columns[i];
    if (rs_reading_uses(rs_source_get_reading(source), i) && !has_column(&layout->name, i) &&
        i != rs_source_get_column(source, RS_ROLE_GUEST))
      continue;
    const gboolean is_plain = column->whole_name & RS_NAME_ADDRESS;
    if (column->whole_name & RS_NAME_TEACHERS_ADDRESS ||
        (is_plain && !own && layout->teachers.count))
      layout->teacher_address = i;
    else if (is_plain ||
             (column->name.meanings & (RS_TERM_GUEST | RS_TERM_CONTACT) &&
              !(column->name.meanings & (RS_ROOM_TERMS | RS_TERM_SUBJECT)) &&
              !(own & (RS_TERM_GUEST | RS_TERM_CONTACT) && column->name.meanings & others) &&
              2 * rs_facts_count(facts, i, has_at_sign, NULL) > column->n[RS_TRAIT_FILLED]))
      layout->address = i;
  }
}

static int find_title(const RsSource *source, guint n_columns, const Layout *layout) {
  const RsFacts *facts = rs_source_get_facts(source);
  for (int i = 0; i < (int)n_columns; i++)
    if (is_named(&facts->columns[i], RS_TERM_SUBJECT) && holds_words(&facts->columns[i]))
      return i;
  const int shown = rs_source_get_column(source, RS_ROLE_GUEST);
  return layout->name.count || has_column(&layout->teachers, shown) ? RS_NO_COLUMN : shown;
}

static const Layout *get_layout(RsAddressBook *book, guint file) {
  Layout *layout = &book->layouts[file];
  const RsSource *source = book->sources->pdata[file];
  if (layout->is_known)
    return layout;
  const guint n_columns = g_strv_length((GStrv)rs_source_get_column_names(source));
  *layout = (Layout){TRUE, .address = RS_NO_COLUMN, RS_NO_COLUMN};
  find_people(rs_source_get_facts(source), n_columns, layout);
  find_addresses(source, n_columns, layout);
  layout->title = find_title(source, n_columns, layout);
  return layout;
}

/* Cells */

static RsSpan get_cell(const RsAddressBook *book, int column) {
  return (guint)column < book->n_cells ? rs_natural_trim(book->cells[column]) : rs_span_of("");
}

/* The first in the text, so that one cell never leads to several recipients. */
static char *find_address(const RsAddressBook *book, RsSpan text) {
  g_autofree char *line = rs_line_of(text, 4 * MAX_ADDRESS_BYTES);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *address =
      g_regex_match(book->address, line, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
  return address && strlen(address) <= MAX_ADDRESS_BYTES ? g_steal_pointer(&address) : g_strdup("");
}

static void add(RsAddressBook *book, const Layout *layout, RsSpan name, RsSpan address) {
  RsAddressee addressee = {rs_line_of(name, RS_MAX_NAME_CHARACTERS),
                           find_address(book, has_at_sign(address) ? address : name),
                           rs_line_of(get_cell(book, layout->title), RS_MAX_NAME_CHARACTERS)};
  g_array_append_val(book->found, addressee);
}

static void add_teachers(RsAddressBook *book, const Layout *layout, int column) {
  g_autofree char *cell = rs_span_dup(get_cell(book, column));
  g_auto(GStrv) names = g_strsplit(cell, ";", -1);
  const gboolean is_alone = layout->teachers.count == 1 && g_strv_length(names) == 1;
  for (GStrv each = names; *each; each++) {
    RsSpan name = rs_natural_trim(rs_span_of(*each));
    if (name.length && !rs_vocabulary_is_nobody(name))
      add(book, layout, name, get_cell(book, is_alone ? layout->teacher_address : RS_NO_COLUMN));
  }
}

const GArray *rs_address_book_look_up(RsAddressBook *book, const RsRow *row) {
  const Layout *layout = get_layout(book, row->file);
  book->cells =
      rs_cell_decoder_decode(book->decoder, rs_source_get_table(book->sources->pdata[row->file]),
                             row->text, &book->n_cells);
  g_array_set_size(book->found, 0);
  for (guint i = 0; i < layout->teachers.count; i++)
    add_teachers(book, layout, layout->teachers.of[i]);
  g_autoptr(GString) name = g_string_new(NULL);
  for (guint i = 0; i < layout->name.count; i++)
    rs_string_append_span(g_string_append_c(name, ' '), get_cell(book, layout->name.of[i]));
  RsSpan whole = rs_natural_trim((RsSpan){name->str, name->len});
  if (whole.length || get_cell(book, layout->address).length || !book->found->len)
    add(book, layout, whole, get_cell(book, layout->address));
  return book->found;
}
