#include "check/read.h"

#include "booking/entry.h"
#include "booking/people.h"
#include "table/feed.h"

#define ROWS_FOR_ESTIMATE 64
#define FEW_PEOPLE 16

typedef struct {
  RsRowParser *parser;
  guint64 of_kind[RS_ROW_PROBLEM + 1];
} Worker;

typedef struct {
  RsSource *source;
  guint file;
  const RsRules *rules;
  gboolean bare, has_bare_people;
  Worker *workers;
  RsProgress *progress;
} Pass;

static inline gboolean add_booking(RsChunk *chunk, const RsBooking *booking, gboolean bare,
                                   guint64 offset, GError **error) {
  return bare ? rs_entry_add_bare_booking(chunk, booking, offset, error)
              : rs_entry_add_booking(chunk, booking, error);
}

static gboolean add_row(RsChunk *chunk, const RsRow *row, const RsParsedRow *parsed, gboolean bare,
                        guint64 offset, GError **error) {
  if (parsed->kind == RS_ROW_NONE)
    return TRUE;
  if (parsed->kind != RS_ROW_CHECKED)
    return rs_entry_add_unchecked(chunk, &(RsUnchecked){parsed->kind, parsed->reason, *row}, error);
  for (guint i = 0; i < parsed->n_bookings; i++)
    if (!add_booking(chunk, &parsed->bookings[i], bare, offset, error))
      return FALSE;
  return TRUE;
}

/* Flattened, so that a person goes from the parser into the chunk in registers. */
__attribute__((flatten)) G_GNUC_NO_INLINE static gboolean
add_people(RsChunk *chunk, RsRowParser *parser, const RsParsedRow *parsed, const Pass *pass,
           guint64 offset, GError **error) {
  RsRowPeople people;
  if (!rs_row_parser_find_people(parser, parsed, &people, error))
    return FALSE;
  for (guint meeting = 0; meeting < people.n_meetings; meeting++) {
    for (guint person = 0; person < people.n_people; person++) {
      RsBooking booking = rs_row_people_book(&people, meeting, person);
      /* A result takes each name from its first row, and a question about a last day from any. */
      if (pass->has_bare_people && !people.may_be_new && !(booking.flags & RS_BOOKING_OPEN_END))
        booking.room.length = 0;
      if (!add_booking(chunk, &booking, pass->has_bare_people, offset, error))
        return rs_feed_blame_row(rs_source_get_table(pass->source), booking.row.number, error);
    }
  }
  return (people.n_meetings <= 1 && people.n_people <= FEW_PEOPLE) ||
         rs_progress_check(pass->progress, error);
}

G_GNUC_NO_INLINE static gboolean add_rest(RsChunk *chunk, RsRowParser *parser, RsParsedRow *parsed,
                                          const Pass *pass, guint64 offset, GError **error) {
  while (parsed->has_more) {
    rs_row_parser_take_more(parser, parsed);
    if (!add_row(chunk, &parsed->bookings->row, parsed, pass->bare, offset, error) ||
        !add_people(chunk, parser, parsed, pass, offset, error))
      return FALSE;
  }
  return rs_progress_check(pass->progress, error);
}

static gboolean add_batch(gpointer data, guint index, const RsRowBatch *batch, RsChunk *chunk,
                          GError **error) {
  const Pass *pass = data;
  /* A copy, so that workers do not count in each other's cache lines. */
  Worker worker = pass->workers[index];
  if (!worker.parser) {
    worker.parser = rs_row_parser_new(pass->source, pass->rules);
    rs_row_parser_give_parts(worker.parser);
  }
  const gboolean has_people = rs_source_get_reading(pass->source)->people.n_columns > 0;
  gboolean added = TRUE;
  for (guint i = 0; added && i < batch->n_rows; i++) {
    RsRow row = {pass->file, batch->first_number + i, rs_row_batch_get(batch, i)};
    RsParsedRow parsed = {RS_ROW_NONE};
    added = rs_row_parser_parse(worker.parser, &row, &parsed, error) &&
            (add_row(chunk, &row, &parsed, pass->bare, batch->offset + batch->ends[i], error) ||
             rs_feed_blame_row(rs_source_get_table(pass->source), row.number, error)) &&
            (!has_people || add_people(chunk, worker.parser, &parsed, pass,
                                       batch->offset + batch->ends[i], error)) &&
            /* Series can make one batch a long piece of work. */
            (parsed.n_bookings <= 1 || (i % 64 && !parsed.has_more) ||
             add_rest(chunk, worker.parser, &parsed, pass, batch->offset + batch->ends[i], error));
    worker.of_kind[parsed.kind]++;
    if (G_UNLIKELY(has_people) && i + RS_PEOPLE_ROWS_AHEAD < batch->n_rows)
      rs_row_parser_foresee_people(worker.parser,
                                   &(RsRow){pass->file, row.number + RS_PEOPLE_ROWS_AHEAD,
                                            rs_row_batch_get(batch, i + RS_PEOPLE_ROWS_AHEAD)});
  }
  pass->workers[index] = worker;
  return added;
}

static void collect(Worker *worker, RsCounts *counts, RsEvidence *evidence, RsRoomNames *shapes) {
  if (!worker->parser)
    return;
  counts->checked += worker->of_kind[RS_ROW_CHECKED];
  counts->ignored += worker->of_kind[RS_ROW_IGNORED];
  counts->problems += worker->of_kind[RS_ROW_PROBLEM];
  counts->rows = counts->checked + counts->ignored + counts->problems;
  rs_evidence_merge(evidence, rs_row_parser_get_evidence(worker->parser));
  rs_room_names_merge(shapes, rs_row_parser_get_shapes(worker->parser));
  rs_row_parser_free(worker->parser);
  *worker = (Worker){0};
}

static guint64 estimate_rows(const RsSource *source) {
  guint64 all = rs_table_estimate_rows(rs_source_get_table(source));
  return all - MIN(all, rs_source_get_first_row(source) - 1);
}

void rs_estimate_sources(GPtrArray *sources, guint64 *rows, guint64 *bytes) {
  *rows = *bytes = 0;
  for (guint i = 0; i < sources->len; i++) {
    *rows += estimate_rows(sources->pdata[i]);
    *bytes += rs_table_estimate_bytes(rs_source_get_table(sources->pdata[i]));
  }
}

/* At least 1. */
static double measure_bookings_per_row(RsSource *source, const RsRules *rules) {
  const RsFacts *facts = rs_source_get_facts(source);
  guint n_rows = MIN(facts->n_rows, ROWS_FOR_ESTIMATE), count = 0;
  if (!n_rows || !rs_reading_has_series(rs_source_get_reading(source)))
    return 1;
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, rules);
  rs_row_parser_give_parts(parser);
  for (guint i = 0; i < n_rows; i++) {
    const RsHeadRow *row = &facts->rows[(gsize)i * facts->n_rows / n_rows];
    RsParsedRow parsed;
    count += rs_row_parser_parse(parser, &(RsRow){0, row->number, row->text}, &parsed, NULL)
                 ? MAX(parsed.n_bookings, 1)
                 : 1;
  }
  return (double)count / n_rows;
}

void rs_estimate_bookings(GPtrArray *sources, const RsRules *rules, guint64 *count,
                          guint64 *bytes) {
  *count = *bytes = 0;
  for (guint i = 0; i < sources->len; i++) {
    double per_row = measure_bookings_per_row(sources->pdata[i], rules);
    *count += (guint64)(per_row * (double)estimate_rows(sources->pdata[i]));
    *bytes += (guint64)(per_row *
                        (double)rs_table_estimate_bytes(rs_source_get_table(sources->pdata[i])));
  }
}

gboolean rs_read_sources(GPtrArray *sources, const RsRules *rules, RsBareness bare,
                         RsSorter *sorter, RsCounts *counts, RsRoomNames *shapes,
                         RsProgress *progress, GError **error) {
  guint64 rows = 0;
  guint64 bytes = 0;
  rs_estimate_sources(sources, &rows, &bytes);
  rs_progress_begin(progress, RS_PHASE_READ, 0, bytes);
  guint threads = rs_sorter_get_plan(sorter)->threads;
  g_autofree Worker *workers = g_new0(Worker, threads);
  gboolean read = TRUE;
  *counts = (RsCounts){0};
  for (guint file = 0; read && file < sources->len; file++) {
    Pass pass = {sources->pdata[file], file,    rules,   bare == RS_BARE_ALL,
                 bare != RS_BARE_NONE, workers, progress};
    read = rs_feed(sorter, rs_source_get_table(pass.source), rs_source_get_first_row(pass.source),
                   add_batch, &pass, progress, error);
    guint64 rows_before = counts->rows;
    RsEvidence evidence = {0};
    for (guint i = 0; i < threads; i++)
      collect(&workers[i], counts, &evidence, shapes);
    rs_source_add_evidence(pass.source, &evidence, counts->rows - rows_before);
  }
  return read;
}
