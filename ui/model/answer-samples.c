#include "model/answer-samples.h"

#include "booking/source-join.h"
#include "model/preview.h"
#include "plain-text.h"

#include <glib/gi18n-lib.h>

#define MAX_CANDIDATES 4000
#define MAX_ROOMS_SHOWN 3
#define MAX_ROOM_CHARS 40

/* A row, and what it means under each answer. */
typedef struct {
  guint source;
  const RsHeadRow *row;
  GPtrArray *meanings;
  gboolean is_booking;     /* under some answer */
  gboolean has_other_room; /* than under the first, even if it is spelt the same */
  guint first_room;        /* a hash of its key */
} Candidate;

static void clear_candidate(gpointer candidate) {
  g_ptr_array_unref(((Candidate *)candidate)->meanings);
}

static gboolean is_about(const RsInputs *inputs, const RsQuestion *question, guint source) {
  return question->file == RS_EVERY_FILE || question->file == source ||
         (g_str_has_prefix(question->option, "sheet") &&
          rs_inputs_get_file(inputs, source) == rs_inputs_get_file(inputs, question->file));
}

static GArray *list_candidates(const RsInputs *inputs, GPtrArray *sources,
                               const RsQuestion *question) {
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  g_array_set_clear_func(candidates, clear_candidate);
  guint n_about = 0;
  for (guint source = 0; source < sources->len; source++)
    n_about += is_about(inputs, question, source);
  guint share = MAX_CANDIDATES / MAX(n_about, 1) + 1;
  for (guint source = 0; source < sources->len; source++) {
    if (!is_about(inputs, question, source))
      continue;
    const RsFacts *facts = rs_source_get_facts(sources->pdata[source]);
    for (guint i = 0; i < MIN(facts->n_rows, share); i++)
      g_array_append_vals(
          candidates, &(Candidate){source, &facts->rows[i], g_ptr_array_new_with_free_func(g_free)},
          1);
  }
  return candidates;
}

static GPtrArray *reopen(const RsInputs *inputs, GPtrArray *sources) {
  GPtrArray *reopened = rs_sources_new();
  for (guint i = 0; i < sources->len; i++) {
    g_autoptr(RsReadOptions) reading = rs_inputs_copy_reading(inputs, i);
    /* It may have taken all rows to settle this. */
    RsDateOrder order = rs_source_get_reading(sources->pdata[i])->times.date_order;
    if (order != RS_DATE_ORDER_UNKNOWN && !rs_read_options_get(reading, "date-order"))
      rs_read_options_set(reading, "date-order", order == RS_DATE_ORDER_DMY ? "dmy" : "mdy", NULL);
    g_ptr_array_add(reopened, rs_source_reopen(sources->pdata[i], reading));
  }
  rs_sources_prepare(reopened, inputs->rules, NULL);
  return reopened;
}

static gboolean is_left_out(const RsSource *source) {
  const char *list = rs_read_options_get(rs_source_get_options(source), "sheet");
  const char *sheet = rs_table_get_sheet(rs_source_get_table(source));
  g_auto(GStrv) chosen = list && sheet ? g_strsplit(list, RS_SHEET_SEPARATOR, -1) : NULL;
  return chosen && !g_strv_contains((const char *const *)chosen, sheet);
}

static char *name_rooms(const RsParsedRow *parsed) {
  g_autoptr(GPtrArray) rooms = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (guint i = 0; i < parsed->n_bookings && rooms->len < MAX_ROOMS_SHOWN; i++) {
    g_autofree char *whole = rs_span_dup(parsed->bookings[i].room);
    g_autofree char *name = rs_plain_line(whole, MAX_ROOM_CHARS);
    g_autofree char *quoted = g_strdup_printf(_("“%s”"), name);
    if (*name && !g_ptr_array_find_with_equal_func(rooms, quoted, g_str_equal, NULL))
      g_ptr_array_add(rooms, g_steal_pointer(&quoted));
  }
  return rooms->len ? g_strjoinv(", ", (GStrv)rooms->pdata) : NULL;
}

/* All that can be said while a later question has yet to find the other columns. */
static char *quote_cells_in_use(const RsSource *source, const RsHeadRow *row) {
  GString *text = g_string_new(NULL);
  for (RsRole role = 0; role <= RS_ROLE_DURATION; role++) {
    int column = rs_source_get_column(source, role);
    if (column == RS_NO_COLUMN)
      continue;
    g_autofree char *cell = rs_quote_cell(rs_facts_get_cell(row, column));
    g_string_append(text, text->len ? ", " : "");
    g_string_append_printf(text, _("%s: “%s”"), rs_role_get_title(role), cell);
  }
  if (!text->len)
    g_string_append(text, _("This needs another answer first."));
  return g_string_free(text, FALSE);
}

static char *read_row(const RsSource *source, RsRowParser *parser, Candidate *candidate) {
  RsRow row = {candidate->source, candidate->row->number, candidate->row->text};
  RsParsedRow parsed;
  if (is_left_out(source))
    return g_strdup(_("Not checked"));
  if (!rs_row_parser_parse(parser, &row, &parsed, NULL))
    return g_strdup(_("This needs another answer first."));
  if (parsed.kind == RS_ROW_PROBLEM && !rs_reading_is_complete(rs_source_get_reading(source)))
    return quote_cells_in_use(source, candidate->row);
  g_autofree char *meaning = rs_describe_parsed_row(source, parser, &row, &parsed);
  if (parsed.kind != RS_ROW_CHECKED)
    return rs_plain_line(meaning ? meaning : "", RS_LONG_LINE);
  g_autofree char *key = rs_span_dup(parsed.bookings->room_key);
  if (!candidate->is_booking)
    candidate->first_room = g_str_hash(key);
  candidate->has_other_room |= candidate->first_room != g_str_hash(key);
  candidate->is_booking = TRUE;
  g_autofree char *rooms = name_rooms(&parsed);
  return rooms ? g_strjoin(" · ", rooms, meaning, NULL) : g_steal_pointer(&meaning);
}

static void read_under(const RsInputs *inputs, GPtrArray *sources, GArray *candidates) {
  g_autoptr(GPtrArray) reopened = reopen(inputs, sources);
  for (guint i = 0; i < candidates->len;) {
    guint source = g_array_index(candidates, Candidate, i).source;
    g_autoptr(RsRowParser) parser = rs_row_parser_new(reopened->pdata[source], inputs->rules);
    rs_row_parser_give_parts(parser);
    for (; i < candidates->len && g_array_index(candidates, Candidate, i).source == source; i++) {
      Candidate *candidate = &g_array_index(candidates, Candidate, i);
      /* A grid's entries are no rows of the file when it is read as a list. */
      gboolean has_row = rs_source_get_table(reopened->pdata[source]) ==
                         rs_source_get_table(sources->pdata[source]);
      g_ptr_array_add(candidate->meanings,
                      has_row ? read_row(reopened->pdata[source], parser, candidate)
                              : g_strdup(""));
    }
  }
}

/* 1 for a booking on which all answers agree, 0 for another such row, and more if they differ. */
static guint rate(const Candidate *candidate) {
  guint n_different = 0;
  for (guint i = 0, first = 0; i < candidate->meanings->len; i++) {
    g_ptr_array_find_with_equal_func(candidate->meanings, candidate->meanings->pdata[i],
                                     g_str_equal, &first);
    n_different += first == i;
  }
  return 2 * (n_different - 1 + candidate->has_other_room) + candidate->is_booking;
}

static int compare_ratings(gconstpointer a, gconstpointer b) {
  return (int)rate(b) - (int)rate(a);
}

GStrv rs_sample_answers(const RsInputs *inputs, GPtrArray *sources, const RsQuestion *question,
                        const char *const *values, guint n_rows) {
  g_autoptr(GArray) candidates = list_candidates(inputs, sources, question);
  for (const char *const *value = values; *value; value++) {
    g_autoptr(RsInputs) answered = rs_inputs_copy(inputs);
    rs_inputs_set_option(answered, question->file, question->option, *value, NULL);
    read_under(answered, sources, candidates);
  }
  g_array_sort(candidates, compare_ratings);
  const Candidate *best = (const Candidate *)(gpointer)candidates->data;
  /* Rows that no answer changes only stand in for better ones; on other rooms they say nothing. */
  guint least = rs_rules_is_option(question->option) || (candidates->len && rate(best) > 1) ? 2 : 1;

  g_auto(GStrv) labels = rs_source_short_labels_new(sources);
  g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
  for (guint answer = 0; values[answer]; answer++) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(n_rows, candidates->len) && rate(&best[i]) >= least; i++) {
      g_autofree char *number = g_strdup_printf(
          "%" G_GUINT64_FORMAT,
          rs_sources_get_row_number(sources, &(RsRow){best[i].source, best[i].row->number}));
      const char *meaning = best[i].meanings->pdata[answer];
      if (!*meaning)
        continue;
      g_string_append(text, text->len ? "\n" : "");
      if (sources->len > 1)
        /* Translators: a file or a sheet, a row's number, and its room and times. */
        g_string_append_printf(text, _("%s, row %s: %s"), labels[best[i].source], number, meaning);
      else
        g_string_append_printf(text, _("Row %s: %s"), number, meaning);
    }
    g_strv_builder_add(texts, text->str);
  }
  return g_strv_builder_end(texts);
}
