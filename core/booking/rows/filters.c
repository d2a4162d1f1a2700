/* Rows that hold no room: by their status, their kind, or a rule. */
#include "booking/rows/parser-private.h"
#include "table/cells.h"
#include "table/header.h"
#include "table/values/cell-error.h"
#include "table/values/natural.h"

static void clear_filter(gpointer data) {
  RsRowFilter *filter = data;
  g_ptr_array_unref(filter->keys);
  rs_memo_clear(&filter->memo);
}

static RsRowFilter *get_filter(GArray *filters, int column) {
  for (guint i = 0; i < filters->len; i++)
    if (g_array_index(filters, RsRowFilter, i).column == column)
      return &g_array_index(filters, RsRowFilter, i);
  RsRowFilter filter = {column, NULL, g_ptr_array_new()};
  rs_memo_init(&filter.memo, 256, 8 * RS_KIB);
  g_array_append_val(filters, filter);
  return &g_array_index(filters, RsRowFilter, filters->len - 1);
}

GArray *rs_row_filters_new(const RsRowParser *parser) {
  const RsFilterReading *reading = &parser->reading->filters;
  const RsRules *rules = parser->rules;
  GArray *filters = g_array_new(FALSE, FALSE, sizeof(RsRowFilter));
  g_array_set_clear_func(filters, clear_filter);
  for (guint i = 0; i < reading->n_statuses; i++)
    get_filter(filters, reading->statuses[i].column)->status = &reading->statuses[i];
  const int others[] = {reading->subject, reading->kind_of_row, reading->availability,
                        parser->roles[RS_ROLE_ALL_DAY], reading->fault};
  for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
    if (others[i] != RS_NO_COLUMN)
      get_filter(filters, others[i]);
  guint n_rules = 0;
  const RsIgnoreRule *ignored = rules ? rs_rules_get_ignored(rules, &n_rules) : NULL;
  for (guint i = 0; i < n_rules; i++) {
    int column =
        rs_header_find_column(rs_source_get_column_names(parser->source), ignored[i].column);
    if (column != RS_NO_COLUMN)
      g_ptr_array_add(get_filter(filters, column)->keys, ignored[i].value_key);
  }
  return filters;
}

static RsReason judge(RsRowParser *parser, const RsRowFilter *filter) {
  RsSpan text = rs_parser_decode(parser, parser->cells[filter->column], parser->utf8);
  const RsFilterReading *reading = &parser->reading->filters;
  if ((filter->status && rs_status_is_ignored(reading, filter->status, text)) ||
      (filter->column == reading->subject && rs_vocabulary_is_cancelled_subject(text)))
    return RS_REASON_STATUS;
  if ((filter->column == reading->availability && rs_cell_says_free(text)) ||
      (filter->column == reading->kind_of_row && text.length &&
       !rs_span_equal(text, rs_span_of(reading->stay))))
    return RS_REASON_NO_STAY;
  if ((filter->status || filter->column == parser->roles[RS_ROLE_ALL_DAY]) &&
      rs_cell_is_error(text))
    return RS_REASON_SPREADSHEET_ERROR;
  if (filter->column == reading->fault && text.length)
    return RS_REASON_TOLD;
  if (!filter->keys->len)
    return RS_REASON_NONE;
  GString *key = g_string_truncate(parser->room_text, 0);
  rs_natural_key_append(key, text);
  return g_ptr_array_find_with_equal_func(filter->keys, key->str, g_str_equal, NULL)
             ? RS_REASON_RULE
             : RS_REASON_NONE;
}

/* Calendars mark all-day events as free by default. */
static gboolean stands(RsRowParser *parser, const RsRowFilter *filter, RsReason reason) {
  if (reason != RS_REASON_NO_STAY || filter->column != parser->reading->filters.availability ||
      !rs_parser_is_all_day(parser))
    return TRUE;
  rs_parser_note(parser, RS_SIGN(FREE_DAY), parser->cells[filter->column]);
  return !parser->reading->filters.checks_free_days;
}

guint32 rs_parser_filter(RsRowParser *parser) {
  for (guint i = 0; i < parser->filters->len; i++) {
    RsRowFilter *filter = &g_array_index(parser->filters, RsRowFilter, i);
    RsSpan cell = parser->cells[filter->column];
    guint32 hash = rs_memo_hash(cell);
    RsReason *known = rs_memo_find(&filter->memo, cell, hash);
    RsReason reason = known ? *known : judge(parser, filter);
    if (!known && (known = rs_memo_add(&filter->memo, cell, hash, sizeof reason)))
      *known = reason;
    if (G_UNLIKELY(reason) && stands(parser, filter, reason))
      return rs_reason_at(reason, filter->column);
  }
  return 0;
}

static gboolean has_digit(RsSpan cell) {
  for (gsize i = 0; i < cell.length; i++)
    if (g_ascii_isdigit(cell.data[i]))
      return TRUE;
  return FALSE;
}

guint32 rs_parser_find_no_booking(RsRowParser *parser) {
  for (RsRole role = RS_ROLE_START; role <= RS_ROLE_END_TIME; role++)
    if (has_digit(rs_parser_get_cell(parser, role)))
      return 0;
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_cells;
  const RsSpan *cells = rs_cell_decoder_decode(decoder, parser->table, parser->row->text, &n_cells);
  /* A guest called "Total" has a room. */
  gboolean has_room = rs_natural_trim(rs_parser_get_cell(parser, RS_ROLE_ROOM)).length > 0;
  for (guint i = 0; i < MIN(n_cells, rs_source_get_facts(parser->source)->header.n_columns); i++) {
    guint words = has_room && (int)i != parser->roles[RS_ROLE_ROOM]
                      ? 0
                      : rs_vocabulary_read_cell(cells[i]).first;
    if (words & (RS_WORD_TOTAL | RS_WORD_PAYOUT))
      return rs_reason_at(words & RS_WORD_TOTAL ? RS_REASON_TOTAL : RS_REASON_NO_STAY, (int)i);
  }
  return 0;
}
