#include "reading/facts.h"

#include "reading/unpacking.h"
#include "table/charset.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED_CHARACTERS 60
/* A longer cell is prose. */
#define MAX_WORD_CELL_BYTES 48
#define TRAIT(name, holds) ((holds) ? 1U << RS_TRAIT_##name : 0)

G_STATIC_ASSERT(RS_SIGN(DAY_FIRST) == RS_MOMENT_PROVES_DMY);
G_STATIC_ASSERT(RS_SIGN(MONTH_FIRST) == RS_MOMENT_PROVES_MDY);
G_STATIC_ASSERT(RS_SIGN(EITHER_ORDER) == RS_MOMENT_EITHER_ORDER);

void rs_evidence_add(RsEvidence *evidence, guint signs, guint64 row, RsSpan utf8) {
  for (RsSign sign = 0; sign < RS_N_SIGNS; sign++) {
    if (!(signs & 1U << sign) || (evidence->signs & 1U << sign && evidence->first[sign].row <= row))
      continue;
    char *cell = evidence->first[sign].cell;
    const char *end = cell;
    utf8.length = MIN(utf8.length, sizeof evidence->first[sign].cell - 1);
    rs_put_span(cell, utf8);
    g_utf8_validate_len(cell, utf8.length, &end);
    cell[end - cell] = '\0';
    evidence->first[sign].row = row;
  }
  evidence->signs |= signs;
}

void rs_evidence_merge(RsEvidence *evidence, const RsEvidence *more) {
  rs_reach_merge(&evidence->reach, &more->reach);
  for (RsSign sign = 0; sign < RS_N_SIGNS; sign++)
    if (more->signs & 1U << sign)
      rs_evidence_add(evidence, 1U << sign, more->first[sign].row,
                      rs_span_of(more->first[sign].cell));
}

gboolean rs_split_time_range(RsSpan cell, RsSpan *start, RsSpan *end) {
  static const char *const dashes[] = {"-", "–", "—", " to ", " bis ", " à ", " tot "};
  for (gsize i = 0; cell.length && i < G_N_ELEMENTS(dashes); i++) {
    const char *dash = g_strstr_len(cell.data, (gssize)cell.length, dashes[i]);
    if (!dash)
      continue;
    const char *after = dash + strlen(dashes[i]);
    *start = (RsSpan){cell.data, (gsize)(dash - cell.data)};
    *end = (RsSpan){after, (gsize)(cell.data + cell.length - after)};
    return TRUE;
  }
  return FALSE;
}

char rs_cell_get_meridiem(RsSpan cell) {
  cell = rs_natural_trim(cell);
  gboolean is_dotted = cell.length == 4 && cell.data[1] == '.';
  if ((cell.length != 2 && !is_dotted) || g_ascii_tolower(cell.data[1 + is_dotted]) != 'm')
    return 0;
  char half = g_ascii_tolower(*cell.data);
  return (char)(half == 'a' || half == 'p' ? half : 0);
}

static gboolean is_time_range(RsSpan cell) {
  RsSpan start, end;
  RsMoment first, last;
  return rs_split_time_range(cell, &start, &end) &&
         rs_moment_parse_time(start, &first) == RS_MOMENT_OK &&
         rs_moment_parse_time(end, &last) == RS_MOMENT_OK &&
         !((first.flags | last.flags) & RS_MOMENT_HAS_DATE);
}

/* Databases store a time of day on 1899-12-30, 1970-01-01 or the like. */
static gboolean is_time_on_dummy_day(const RsMoment *moment) {
  return moment->flags & RS_MOMENT_HAS_TIME &&
         (moment->day == 0 || rs_date_from_day(moment->day).year <= 1904);
}

gboolean rs_cell_is_real_date(RsSpan cell) {
  RsMoment moment;
  return rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK &&
         moment.day > 0 && rs_date_from_day(moment.day).year < 9999;
}

/* Programs write ="007" so that Excel keeps it as text. */
static RsSpan without_text_guard(RsSpan text) {
  text = rs_natural_trim(text);
  if (text.length < 3 || text.data[0] != '=' || text.data[1] != '"' ||
      text.data[text.length - 1] != '"')
    return text;
  return rs_natural_trim((RsSpan){text.data + 2, text.length - 3});
}

RsSpan rs_cell_to_name(const RsTable *table, RsSpan row, RsSpan cell, GString *buffer) {
  gboolean has_doubled_quotes = cell.length && cell.data > row.data && cell.data[-1] == '"' &&
                                memchr(cell.data, '"', cell.length);
  if (!has_doubled_quotes &&
      (rs_is_plain_ascii(cell) ||
       (rs_table_is_utf8(table) && g_utf8_validate_len(cell.data, cell.length, NULL))))
    return without_text_guard(cell);
  rs_table_to_utf8(table, cell, g_string_truncate(buffer, 0));
  if (has_doubled_quotes)
    g_string_replace(buffer, "\"\"", "\"", 0);
  return without_text_guard((RsSpan){buffer->str, buffer->len});
}

static gboolean are_repeat_words(RsCellWords words) {
  return words.whole & (RS_WORD_REPEATS | RS_WORD_SOME_WEEKS) ||
         (words.first & RS_WORD_EVERY && !words.whole);
}

gboolean rs_cell_says_repeat(RsSpan cell) {
  return are_repeat_words(rs_vocabulary_read_cell(cell));
}

static guint find_word_traits(RsSpan text, gboolean has_digit) {
  if (text.length > MAX_WORD_CELL_BYTES || memchr(text.data, '@', text.length))
    return 0;
  RsCellWords words = rs_vocabulary_read_cell(text);
  gboolean is_answer = (words.whole & (RS_WORD_YES | RS_WORD_NO)) != 0;
  return TRAIT(YES_OR_NO, is_answer) | TRAIT(YES_OR_NO_WORD, is_answer && text.length > 1) |
         TRAIT(CANCELLED, words.any & RS_WORD_CANCELLED && rs_vocabulary_is_cancelled(text)) |
         TRAIT(REPEATS, are_repeat_words(words)) |
         TRAIT(SOME_WEEKS, words.whole & RS_WORD_SOME_WEEKS) |
         TRAIT(PART_OF_DAY, words.whole & RS_WORD_PART_OF_DAY) |
         TRAIT(ROOM_KIND, !has_digit && words.any & RS_WORD_ROOM_KIND) |
         TRAIT(MERIDIEM, rs_cell_get_meridiem(text)) | TRAIT(WEEKDAYS, rs_weekdays_parse(text));
}

/* Also notes what a date shows of the column. `time_of_day` is that of its first date, or -1. */
static guint find_traits(RsColumn *column, const RsHeadRow *row, const char *cell,
                         gint32 *time_of_day) {
  RsSpan text = rs_natural_trim(rs_span_of(cell));
  if (!text.length)
    return 0;
  if (!strpbrk(cell, "0123456789"))
    return TRAIT(FILLED, TRUE) | find_word_traits(text, FALSE);
  gboolean is_number = strspn(text.data, "0123456789.,") >= text.length;
  gboolean is_short = strspn(text.data, "0123456789") >= text.length && text.length <= 2;
  guint traits = TRAIT(FILLED, TRUE) | TRAIT(HAS_DIGIT, TRUE) | TRAIT(NUMBER, is_number) |
                 TRAIT(DIGIT, is_number && text.length == 1) |
                 TRAIT(SMALL_NUMBER, is_short && g_ascii_strtoull(text.data, NULL, 10) <= 24);

  RsMoment moment;
  gboolean is_date = rs_moment_parse_date(text, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK;
  for (guint i = 0; i < G_N_ELEMENTS(column->order_rows); i++)
    if (!column->order_rows[i] && moment.flags & RS_SIGN(DAY_FIRST) << i)
      column->order_rows[i] = row;
  if (is_date && !is_time_on_dummy_day(&moment)) {
    column->has_many_times |= *time_of_day >= 0 && *time_of_day != moment.second;
    *time_of_day = moment.second;
    return traits | TRAIT(DATE, TRUE) | TRAIT(DATE_WITH_TIME, moment.second > 0) |
           TRAIT(WITH_MERIDIEM, moment.flags & RS_MOMENT_HAS_MERIDIEM) |
           TRAIT(BARE_NUMBER, is_number && moment.flags & RS_MOMENT_BARE_NUMBER);
  }
  traits |= TRAIT(TIME_RANGE, is_time_range(text));
  if (rs_moment_parse_time(text, &moment) == RS_MOMENT_OK)
    traits |= TRAIT(TIME, TRUE) | TRAIT(EARLY_TIME, moment.second < 5 * RS_HOUR) |
              TRAIT(WITH_MERIDIEM, moment.flags & RS_MOMENT_HAS_MERIDIEM) |
              TRAIT(BARE_NUMBER, is_number);
  gboolean may_be_words = is_number ? text.length == 1 : !(traits & TRAIT(TIME, TRUE));
  return traits | (may_be_words ? find_word_traits(text, TRUE) : 0);
}

static void count_column(const RsFacts *facts, int index, GHashTable *seen) {
  RsColumn *column = &facts->columns[index];
  const RsHeadRow *header = facts->header.row;
  gint32 time_of_day = -1;
  g_hash_table_remove_all(seen);
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    const char *cell = rs_head_row_get_cell(row, index);
    if (!*cell ||
        (header && g_str_equal(cell, rs_head_row_get_cell(header, index)) &&
         g_strv_equal((const char *const *)header->cells, (const char *const *)row->cells)))
      continue;
    guint traits = GPOINTER_TO_UINT(g_hash_table_lookup(seen, cell));
    if (!traits && (traits = find_traits(column, row, cell, &time_of_day))) {
      g_hash_table_insert(seen, (gpointer)cell, GUINT_TO_POINTER(traits));
      column->example = column->n[RS_TRAIT_DISTINCT]++ ? column->example : cell;
    }
    for (; traits; traits &= traits - 1)
      column->n[__builtin_ctz(traits)]++;
  }
}

/* In a header of two rows, a "Start" may stand above both a "Date" and a "Time". */
static void join_upper_names(const RsFacts *facts) {
  const char *upper = "";
  for (int i = 0; facts->header.row->cells[i]; i++) {
    const char *cell = rs_head_row_get_cell(facts->header.upper, i);
    RsColumnName *name = &facts->columns[i].name;
    gboolean is_vague = rs_column_name_is_all(name, RS_MOMENT_TERMS);
    upper = *cell || !is_vague || !name->n_terms ? cell : upper;
    g_autofree char *joined = g_strconcat(upper, " ", facts->header.row->cells[i], NULL);
    RsColumnName both = rs_vocabulary_read_name(joined);
    if (is_vague && rs_column_name_is_all(&both, G_MAXUINT64))
      *name = both;
  }
}

void rs_facts_count_columns(RsFacts *facts) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  const RsHeadRow *header = facts->header.row;
  g_free(facts->columns);
  facts->columns = g_new0(RsColumn, facts->header.n_columns);
  for (int i = 0; i < (int)facts->header.n_columns; i++) {
    const char *name = header          ? rs_head_row_get_cell(header, i)
                       : facts->export ? facts->header.names[i]
                                       : "";
    facts->columns[i] =
        (RsColumn){rs_vocabulary_read_name(name), rs_vocabulary_read_whole_name(name), ""};
    count_column(facts, i, seen);
  }
  if (header && facts->header.upper)
    join_upper_names(facts);
}

/* An export with no header gets the names that it is known to have. */
static const RsKnownExport *find_export(const RsTable *table, const RsReadOptions *options,
                                        RsTableHeader *header) {
  const RsKnownExport *export =
      rs_read_options_get(options, "header") ? NULL : rs_known_export_find_by_rows(table);
  g_autoptr(RsReadOptions) bare = rs_read_options_new();
  rs_read_options_set(bare, "no-header", "", NULL);
  *header = rs_header_find(table, export ? bare : options);
  if (!export)
    return rs_known_export_find(table, header);
  g_auto(GStrv) names = g_strsplit(rs_known_export_get(export, "columns"), ";", -1);
  for (guint i = 0; names[i] && header->names[i]; i++) {
    g_free(header->names[i]);
    header->names[i] = g_strdup(names[i]);
  }
  return export;
}

void rs_facts_init(RsFacts *facts, RsTable *table, const RsReadOptions *options) {
  RsTableHeader header;
  const RsKnownExport *export = find_export(table, options, &header);
  *facts =
      (RsFacts){rs_table_ref(table), header, export, .rows = header.data, .n_rows = header.n_data};
  rs_facts_count_columns(facts);
  rs_facts_plan_unpacking(facts, options);
}

void rs_facts_take_sample(RsFacts *facts, GArray *sample) {
  facts->sample = sample;
  if (!sample->len)
    return;
  facts->rows = &g_array_index(sample, RsHeadRow, 0);
  facts->n_rows = sample->len;
  if (facts->unpacking)
    rs_facts_unpack_rows(facts);
  else
    rs_facts_count_columns(facts);
}

static void clear_sheet_facts(gpointer data) {
  RsSheetFacts *sheets = data;
  g_strfreev(sheets->checked);
  g_strfreev(sheets->left_out);
  g_strfreev(sheets->unclear);
  g_strfreev(sheets->column_names);
}

void rs_sheet_facts_unref(RsSheetFacts *sheets) {
  g_atomic_rc_box_release_full(sheets, clear_sheet_facts);
}

void rs_facts_clear(RsFacts *facts) {
  g_clear_pointer(&facts->sheets, rs_sheet_facts_unref);
  g_clear_pointer(&facts->sample, g_array_unref);
  g_clear_pointer(&facts->unpacking, rs_unpacking_free);
  g_free(facts->columns);
  g_strfreev(facts->header.names);
  rs_table_unref(facts->table);
}

RsSpan rs_facts_get_cell(const RsHeadRow *row, int column) {
  return rs_natural_trim(rs_span_of(rs_head_row_get_cell(row, column)));
}

guint rs_facts_count(const RsFacts *facts, int column, gboolean (*matches)(RsSpan),
                     RsSpan *example) {
  guint count = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsSpan cell = rs_facts_get_cell(row, column);
    if (cell.length && !g_str_equal(row->cells[column], facts->header.names[column]) &&
        matches(cell) && !count++ && example)
      *example = cell;
  }
  return count;
}

int rs_facts_find_named(const RsFacts *facts, RsWholeName meaning) {
  for (int column = 0; column < (int)facts->header.n_columns; column++)
    if (facts->columns[column].whole_name & meaning)
      return column;
  return RS_NO_COLUMN;
}

char *rs_quote_cell(RsSpan utf8) {
  GString *text = g_string_new(NULL);
  utf8 = rs_natural_trim(utf8);
  const char *at = utf8.data, *end = at + utf8.length;
  for (guint count = 0; at < end && count < MAX_QUOTED_CHARACTERS; count++) {
    gunichar character = g_utf8_get_char(at);
    g_string_append_unichar(text, g_unichar_iscntrl(character) ? ' ' : character);
    at = g_utf8_next_char(at);
  }
  return g_string_free(at < end ? g_string_append(text, "…") : text, FALSE);
}

char *rs_quote_names(const char *const *names) {
  enum { MOST_NAMES = 24 };
  GString *text = g_string_new(NULL);
  guint count = 0;
  for (; names[count] && count < MOST_NAMES; count++)
    g_string_append_printf(g_string_append(text, count ? ", " : ""), _("“%s”"), names[count]);
  return g_string_free(g_string_append(text, names[count] ? ", …" : ""), FALSE);
}

char *rs_facts_name_column(const RsFacts *facts, int column) {
  const char *own = facts->header.names[column];
  g_autofree char *name = rs_quote_cell(rs_span_of(own));
  if (!*name)
    return g_strdup_printf(_("Column %u"), (guint)column + 1);
  for (int other = 0; other < (int)facts->header.n_columns; other++)
    if (other != column && g_str_equal(facts->header.names[other], own))
      return g_strdup_printf(_("%s (column %d)"), name, column + 1);
  return g_steal_pointer(&name);
}

char *rs_facts_name_file(const RsFacts *facts) {
  const char *name = rs_table_get_name(facts->table);
  return rs_facts_have_other_sheets(facts)
             ? g_strdup_printf("%s (%s)", name, rs_table_get_sheet(facts->table))
             : g_strdup(name);
}
