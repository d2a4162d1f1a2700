/* The timetable after random decisions, against a fresh check of the corrected copy. */
#include "check/result-private.h"
#include "export/conflict-text.h"
#include "export/export.h"
#include "export/summary-lines.h"
#include "support/scenes.h"
#include "table/read-options.h"
#include "timetable/headline.h"
#include "view/comparison.h"
#include "view/overview.h"
#include "view/row-list.h"
#include "view/schedule.h"

static int compare_lines(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Those that start together may come in any order. It frees `lines`. */
static char *join_sorted(GPtrArray *lines) {
  g_ptr_array_sort(lines, compare_lines);
  g_ptr_array_add(lines, NULL);
  g_auto(GStrv) all = (GStrv)g_ptr_array_free(lines, FALSE);
  return g_strjoinv("\n", all);
}

/* Not its row's number, which a removal shifts. */
static char *describe_row(const RsShownRow *row) {
  g_autofree char *cells = g_strjoinv("|", row->cells);
  return g_strdup_printf("group %" G_GUINT64_FORMAT ", %s, %" G_GINT64_FORMAT "-%" G_GINT64_FORMAT
                         ", overlaps %" G_GUINT64_FORMAT ": %s",
                         row->group, row->room_key, row->booking.start, row->booking.end,
                         row->overlaps, g_strdelimit(cells, "r", 'R'));
}

/* But for the rooms, of which an emptied one still counts. */
static char *list_counts(RsTimetable *timetable) {
  RsCounts counts = rs_timetable_get_counts(timetable);
  const guint64 all[] = {counts.rows,
                         counts.checked,
                         counts.ignored,
                         counts.problems,
                         counts.bookings,
                         counts.groups,
                         counts.bookings_in_conflict,
                         counts.pairs};
  GString *text = g_string_new("counts");
  for (guint i = 0; i < G_N_ELEMENTS(all); i++)
    g_string_append_printf(text, " %" G_GUINT64_FORMAT, all[i]);
  return g_string_free(text, FALSE);
}

static char *list_conflicts(RsTimetable *timetable) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  GPtrArray *lines = g_ptr_array_new();
  guint64 next = 0;
  for (guint64 index = 0; index < rs_view_get_counts(reader).groups; index++) {
    RsGroup group = rs_view_group(reader, index);
    RsRoom room = rs_view_room(reader, group.room);
    g_assert_cmpuint(index - room.first_group, <, room.n_groups);
    g_assert_cmpuint(group.first_conflict, ==, next);
    g_ptr_array_add(lines, g_strdup_printf("span %" G_GUINT64_FORMAT ": %" G_GINT64_FORMAT
                                           "-%" G_GINT64_FORMAT,
                                           index, group.start, group.end));
    for (; next < group.first_conflict + group.n_conflicts; next++) {
      g_autoptr(RsShownRow) row = rs_shown_conflict(reader, next);
      g_assert_cmpuint(row->group, ==, index);
      g_ptr_array_add(lines, describe_row(row));
    }
  }
  g_assert_cmpuint(next, ==, rs_view_get_counts(reader).bookings_in_conflict);
  MUST(rs_view_reader_check(reader, error));
  return join_sorted(lines);
}

/* Every booking, or those that hold `text`; they must come by room and start. */
static char *list_rows(RsTimetable *timetable, const char *text) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  g_autoptr(RsRowList) list = rs_row_list_new(timetable, RS_ROW_CHECKED, text);
  g_autoptr(GPtrArray) rows = NULL;
  MUST(rs_row_list_fill(list, NULL, error));
  MUST(rows = rs_row_list_read(list, reader, 0, (guint)rs_row_list_count(list), error));
  GPtrArray *lines = g_ptr_array_new();
  for (guint i = 0; i < rows->len; i++) {
    const RsShownRow *row = rows->pdata[i];
    const RsShownRow *before = rows->pdata[i - (i > 0)];
    g_assert_true(before->room < row->room ||
                  (before->room == row->room && before->booking.start <= row->booking.start));
    if (!text)
      g_assert_cmpuint(rs_timetable_get_rank(timetable, row->position), ==, i);
    g_ptr_array_add(lines, describe_row(row));
  }
  return join_sorted(lines);
}

static char *list_bookings_all(RsTimetable *timetable) {
  return list_rows(timetable, NULL);
}

static char *list_bookings_found(RsTimetable *timetable) {
  return list_rows(timetable, "G1");
}

/* How many start when, as a crowded schedule counts them. */
static char *list_densities(RsTimetable *timetable) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  GPtrArray *lines = g_ptr_array_new();
  for (guint64 room = 0; room < rs_view_get_counts(reader).rooms; room++) {
    g_autofree char *key = rs_span_dup(rs_view_room(reader, room).key);
    g_autoptr(RsSchedule) schedule = NULL;
    MUST(schedule = rs_schedule_fetch(reader, room, (RsPeriod){AT(0, 0), AT(48, 0)}, 0, error));
    for (guint i = 0; i < RS_SCHEDULE_BUCKETS; i++)
      if (schedule->buckets[i].bookings)
        g_ptr_array_add(lines, g_strdup_printf("%s %u: %" G_GUINT64_FORMAT, key, i,
                                               schedule->buckets[i].bookings));
  }
  return join_sorted(lines);
}

static char *export_part(RsTimetable *timetable, RsExportPart part, const char *name) {
  g_autofree char *path = rs_test_path(name);
  MUST(rs_export_save(timetable, &(RsExportOptions){part}, path, NULL, error));
  return rs_test_read(name);
}

static char *list_sorted_file(RsTimetable *timetable) {
  g_autofree char *text = export_part(timetable, RS_EXPORT_SORTED, "sorted.csv");
  GPtrArray *lines = g_ptr_array_new();
  g_auto(GStrv) split = g_strsplit(g_strdelimit(text, "r", 'R'), "\n", -1);
  for (GStrv line = split; *line; line++)
    g_ptr_array_add(lines, g_strchomp(g_strdup(*line)));
  return join_sorted(lines);
}

static void assert_like_corrected_copy(RsReview *review, RsRules *rules, const char *name) {
  g_autofree char *path = rs_test_path(name);
  MUST(rs_corrected_save(review, NULL, (const char *[]){path, NULL}, NULL, error));
  g_autoptr(RsResult) result = check_file(name, rules);
  g_autoptr(RsTimetable) fresh = rs_timetable_new(result);
  g_autoptr(RsTimetable) decided = rs_review_ref_timetable(review);
  char *(*const views[])(RsTimetable *) = {list_conflicts,      list_counts,    list_bookings_all,
                                           list_bookings_found, list_densities, list_sorted_file};
  for (guint i = 0; i < G_N_ELEMENTS(views); i++) {
    g_autofree char *shown = views[i](decided);
    g_autofree char *checked = views[i](fresh);
    g_assert_cmpstr(shown, ==, checked);
  }
}

/* They sort last, and keep a few decisions from turning a file of times into one of nights. */
#define N_SPARE_ROWS 40

/* Among times, rows with none must say that they take whole days. */
static char *make_mixed_scene(GRand *rand) {
  g_autofree char *scene = make_scene(rand, (Recipe){4, (guint)g_rand_int_range(rand, 2, 30)});
  g_auto(GStrv) lines = g_strsplit(scene, "\n", -1);
  GString *text = g_string_new(NULL);
  for (GStrv line = lines; *line; line++) {
    const char *all_day = line == lines ? "All day" : strchr(*line, ':') ? "no" : "yes";
    if (**line)
      g_string_append_printf(text, "%s,%s\n", all_day, *line);
  }
  for (guint i = 0; i < N_SPARE_ROWS; i++) {
    g_string_append(text, "no,Spare");
    append_moment(text, AT(24 * i + 9, 0), TRUE);
    append_moment(text, AT(24 * i + 10, 0), TRUE);
    g_string_append_printf(text, ",S%u\n", i);
  }
  return g_string_free(text, FALSE);
}

/* It may well be refused. */
static void decide_anything(RsReview *review, GRand *rand) {
  g_autoptr(RsViewReader) reader = read_decided(review);
  RsCounts counts = rs_result_get_counts(rs_review_get_result(review));
  guint64 position =
      (guint64)g_rand_int_range(rand, 0, (int)MAX(counts.bookings - N_SPARE_ROWS, 1));
  RsBooking booking = rs_view_booking(reader, position);
  gint64 unit = booking.flags & RS_BOOKING_WHOLE_DAYS ? RS_DAY : RS_HOUR;
  gint64 start = booking.start + unit * g_rand_int_range(rand, -3, 4);
  RsDecision decision = {(RsAction)g_rand_int_range(rand, 0, RS_ACTION_NONE),
                         position,
                         (guint64)g_rand_int_range(rand, 0, (int)counts.rooms),
                         {start, start + unit * g_rand_int_range(rand, 1, 4)}};
  rs_review_decide(review, &decision, NULL);
}

static void play(guint32 seed, gboolean as_workbook) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autofree char *text = make_mixed_scene(rand);
  g_autoptr(RsRules) rules = make_random_rules(rand);
  g_autoptr(RsResult) result = rs_test_check(text, rules);
  if (as_workbook) {
    g_autoptr(RsTimetable) timetable = rs_timetable_new(result);
    g_free(export_part(timetable, RS_EXPORT_SORTED, "in.xlsx"));
    rs_result_unref(result);
    result = check_file("in.xlsx", rules);
  }
  g_assert_cmpuint(rs_result_get_counts(result).problems, <=, 1);
  /* So that the decisions are held in scratch files. */
  if (seed % 8 == 7)
    result->spare_tuning.memory = 100;
  g_autoptr(RsReview) review = review_result(result, NULL);
  for (guint turn = 1; turn <= 24; turn++) {
    int what = g_rand_int_range(rand, 0, 24);
    g_autoptr(RsProposal) proposal = what == 0 ? propose(review, RS_KEEP_FIRST) : NULL;
    if (proposal)
      MUST(rs_proposal_apply(proposal, NULL, error));
    else if (what < 5)
      MUST((what == 1 ? rs_review_redo : rs_review_undo)(review, error));
    else
      decide_anything(review, rand);
    if (turn % 8 == 0)
      assert_like_corrected_copy(review, rules, as_workbook ? "fixed.xlsx" : "fixed.csv");
  }
}

static void test_equals_a_fresh_check(gconstpointer as_workbook) {
  for (guint32 seed = 0; seed < (g_test_slow() ? 500 : 25); seed++) {
    g_test_message("seed %u", seed);
    play(seed, GPOINTER_TO_INT(as_workbook));
  }
}

/* Many slices, of which some are touched, and enough conflicts for their lists to go stale. */
static void test_a_long_file(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new("Room,Check in,Check out,Guest\n");
  for (guint i = 0; i < 12000; i++) {
    g_string_append_printf(text, "R%u", i % 3);
    gint64 start = AT(i / 6 * 3, 0);
    append_moment(text, start, TRUE);
    append_moment(text, start + 2 * RS_HOUR, TRUE);
    g_string_append_printf(text, ",G%u%0200u\n", i, 0);
  }
  g_free(rs_test_write("in.csv", text->str));
  g_autoptr(RsResult) result = NULL;
  MUST(result = rs_test_run_job((const char *[]){"in.csv", NULL},
                                (RsJobOptions){.keep = RS_KEEP_ALL, .tuning.memory = 32 * RS_MIB},
                                NULL, error));
  g_autoptr(RsReview) review = review_result(result, NULL);
  for (guint turn = 0; turn < 50; turn++)
    decide_anything(review, rand);
  assert_like_corrected_copy(review, NULL, "fixed.csv");
}

#define ROWS                                                                                       \
  "Room,Floor,Start,End,Guest\n"                                                                   \
  "A,1,2024-01-15 09:00,2024-01-15 11:00,Ada\n"                                                    \
  "A,1,2024-01-15 10:00,2024-01-15 12:00,Ben\n"                                                    \
  "B,2,2024-01-16 09:00,2024-01-16 11:00,Cy\n"                                                     \
  "B,2,2024-01-16 10:00,2024-01-16 12:00,Dee\n"

static void test_exports_follow_decisions(void) {
  g_autoptr(RsReview) review = review_text(ROWS, NULL, NULL);
  g_autoptr(RsTimetable) in_file = rs_review_ref_timetable(review);
  move_row(review, 3, "B");
  decide(review, (RsDecision){RS_ACTION_ACCEPT, find_row(review, 4)});
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);

  g_autofree char *list = export_part(timetable, RS_EXPORT_CONFLICTS, "list.csv");
  rs_test_assert_contains(list, "\n1,B,2024-01-16 09:00");
  g_assert_null(strstr(list, "Ada"));
  g_autofree char *own = export_part(in_file, RS_EXPORT_CONFLICTS, "own.csv");
  rs_test_assert_contains(own, "\n1,A,2024-01-15 09:00");
  g_free(export_part(timetable, RS_EXPORT_SORTED, "sorted.xlsx"));
  g_autoptr(RsResult) sorted = check_file("sorted.xlsx", NULL);
  g_assert_cmpuint(rs_result_get_counts(sorted).groups, ==, 1);
  assert_like_corrected_copy(review, NULL, "fixed.csv");

  g_autoptr(RsViewReader) reader = read_decided(review);
  RsFold alone = rs_fold_of_one(0);
  g_autoptr(RsShownFold) fold = rs_shown_fold(reader, &alone);
  g_autofree char *text = rs_conflict_text(reader, fold, NULL);
  g_assert_true(g_str_has_prefix(text, "Accepted overlap in B\n"));
  g_autofree char *headline = rs_timetable_headline(timetable);
  g_assert_cmpstr(headline, ==, "1 conflict left, and accepted");
  g_autoptr(GArray) facts = rs_summary_lines_new(timetable, NULL);
  g_assert_cmpstr(g_array_index(facts, RsSummaryLine, 2).text, ==,
                  "The file itself has 2 conflicts.");
  g_autoptr(RsOverview) overview = rs_overview_count(reader, NULL, NULL);
  g_assert_cmpuint(rs_overview_count_rooms(overview), ==, 1);
}

static void test_a_row_keeps_its_columns_in_another_file(void) {
  const char *const files[][2] = {
      {"Hall.csv", "Guest,Start,End\nAda,2024-01-15 09:00,2024-01-15 11:00\n"
                   "Ben,2024-01-15 10:00,2024-01-15 12:00\n"},
      {"Loft.csv", "Start,End,Guest\n2024-01-15 12:00,2024-01-15 14:00,Cy\n"}};
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(RsReadOptions) options = rs_read_options_new();
  MUST(rs_read_options_set(options, "room", "per-file", error));
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = rs_test_write(files[i][0], files[i][1]);
    g_ptr_array_add(sources, rs_source_open(path, options, scratch, NULL, NULL));
  }
  g_autoptr(RsJob) job = rs_job_new(
      &(RsJobOptions){.sources = sources, .scratch = scratch, .keep = RS_KEEP_ALL}, NULL);
  MUST(rs_job_run(job, error));
  g_autoptr(RsReview) review = review_result(rs_job_get_result(job), NULL);
  move_row(review, 3, "Loft");
  decide(review, (RsDecision){RS_ACTION_RETIME, 1, .time = {AT(11, 0), AT(13, 0)}});
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  g_autofree char *list = export_part(timetable, RS_EXPORT_CONFLICTS, "list.csv");
  rs_test_assert_contains(list, "\n1,Loft,2024-01-15 11:00,2024-01-15 "
                                "13:00,1,Hall.csv,3,Ben,2024-01-15 11:00,2024-01-15 13:00\r\n");
}

static void test_solving_all_is_no_all_clear_with_problems(void) {
  g_autoptr(RsReview) review = review_text(ROWS "C,3,soon,later,Eve\n", NULL, NULL);
  move_row(review, 3, "B");
  move_row(review, 5, "A");
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  g_autofree char *headline = rs_timetable_headline(timetable);
  rs_test_assert_contains(headline, "1 row could not be checked");
}

static void test_side_by_side_tells_who_first(void) {
  g_autoptr(RsResult) result =
      rs_test_check("Room,Start,End,Colour,Empty,Confirmation code,Half,Guest\n"
                    "A,2024-01-15 09:00,2024-01-15 11:00,red, ,X1,,Ada\n"
                    "A,2024-01-15 10:00,2024-01-15 12:00,red,,X2,h,Ben\n",
                    NULL);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  g_autoptr(RsComparison) comparison = rs_comparison_fetch(reader, 0, 0, 3);
  const guint expected[] = {7, 5, 3, 6, 0, 1, 2};
  g_assert_cmpmem(comparison->cells->data, comparison->cells->len * sizeof(guint), expected,
                  sizeof expected);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func("/timetable/equals-a-fresh-check/csv", NULL, test_equals_a_fresh_check);
  g_test_add_data_func("/timetable/equals-a-fresh-check/workbook", GINT_TO_POINTER(TRUE),
                       test_equals_a_fresh_check);
  g_test_add_func("/timetable/a-long-file", test_a_long_file);
  g_test_add_func("/timetable/exports-follow-decisions", test_exports_follow_decisions);
  g_test_add_func("/timetable/a-row-keeps-its-columns",
                  test_a_row_keeps_its_columns_in_another_file);
  g_test_add_func("/timetable/no-all-clear-with-problems",
                  test_solving_all_is_no_all_clear_with_problems);
  g_test_add_func("/timetable/side-by-side-tells-who-first", test_side_by_side_tells_who_first);
  return g_test_run();
}
