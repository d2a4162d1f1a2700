/* Rows that their status, or a rule, has ignored. */
#include "booking/rows/parser-private.h"
#include "table/header.h"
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
  RsRowFilter filter = {column, FALSE, g_ptr_array_new()};
  rs_memo_init(&filter.memo, 256, 8 * RS_KIB);
  g_array_append_val(filters, filter);
  return &g_array_index(filters, RsRowFilter, filters->len - 1);
}

GArray *rs_row_filters_new(const RsSource *source, const RsRules *rules) {
  GArray *filters = g_array_new(FALSE, FALSE, sizeof(RsRowFilter));
  g_array_set_clear_func(filters, clear_filter);
  for (guint i = 0; i < source->n_statuses; i++)
    get_filter(filters, source->statuses[i])->is_status = TRUE;
  if (source->subject != RS_NO_COLUMN)
    get_filter(filters, source->subject);
  guint n_rules = 0;
  const RsIgnoreRule *ignored = rules ? rs_rules_get_ignored(rules, &n_rules) : NULL;
  for (guint i = 0; i < n_rules; i++) {
    int column = rs_header_find_column(rs_source_get_column_names(source), ignored[i].column);
    if (column != RS_NO_COLUMN)
      g_ptr_array_add(get_filter(filters, column)->keys, ignored[i].value_key);
  }
  return filters;
}

static RsReason judge(RsRowParser *parser, const RsRowFilter *filter) {
  RsSpan text = rs_parser_decode(parser, parser->cells[filter->column], parser->utf8);
  if (filter->is_status && rs_source_ignores_status(parser->source, filter->column, text))
    return RS_REASON_STATUS;
  if (filter->column == parser->source->subject && rs_vocabulary_is_cancelled_subject(text))
    return RS_REASON_STATUS;
  if (!filter->keys->len)
    return RS_REASON_NONE;
  GString *key = g_string_truncate(parser->room_text, 0);
  rs_natural_key_append(key, text);
  return g_ptr_array_find_with_equal_func(filter->keys, key->str, g_str_equal, NULL)
             ? RS_REASON_RULE
             : RS_REASON_NONE;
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
    if (reason)
      return rs_reason_at(reason, filter->column);
  }
  return 0;
}
