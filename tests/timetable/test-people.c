/* People and things beside the rooms: what clashes, and how that follows decisions. */
#include "check/summary.h"
#include "export/export.h"
#include "support/all-pairs.h"
#include "support/reviews.h"
#include "timetable/headline.h"
#include "timetable/shown.h"
#include "view/schedule.h"
#include "view/selection.h"

#define HEADER "Room,Date,From,To,Subject,Teacher\n"
#define ROW(room, from, to, teacher) room ",2024-01-15," from "," to ",Maths," teacher "\n"
#define TEACHERS 1

/* `also` has "|" between its columns. */
static RsResult *try_check(const char *text, const char *also, const char *rules_text, RsKeep keep,
                           GError **error) {
  g_autofree char *path = rs_test_write("in.csv", text);
  g_autoptr(RsReadOptions) options = rs_read_options_new();
  g_auto(GStrv) columns = g_strsplit(also, "|", -1);
  for (GStrv column = columns; *column; column++)
    g_assert_true(rs_read_options_add(options, "also", *column, NULL));
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_autoptr(RsRules) rules = make_rules(rules_text);
  if (!rs_sources_open(sources, path, options, scratch, NULL, error))
    return NULL;
  g_autoptr(RsJob) job = rs_job_new(&(RsJobOptions){sources, rules, scratch, .keep = keep}, NULL);
  return rs_job_run(job, error) ? rs_result_ref(rs_job_get_result(job)) : NULL;
}

static RsResult *check(const char *text, const char *also, const char *rules) {
  RsResult *result = NULL;
  MUST(result = try_check(text, also, rules, RS_KEEP_ALL, error));
  return result;
}

static RsKindCounts count_teachers(const char *text, const char *rules) {
  g_autoptr(RsResult) result = check(text, "Teacher", rules);
  return rs_result_get_counts(result).of_kind[TEACHERS];
}

static void test_nobody(void) {
  static const char *const names[] = {"",  "Staff", "STAFF", "TBA",         "t.b.d.",
                                      "-", "N.N.",  "#N/A",  "por asignar", "Staff; TBA"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *text =
        g_strdup_printf(HEADER ROW("A", "09:00", "10:00", "%s") ROW("B", "09:00", "10:00", "%s"),
                        names[i], names[i]);
    g_assert_cmpuint(count_teachers(text, "").resources, ==, 0);
  }
  const char *text =
      HEADER ROW("A", "09:00", "10:00", "Stafford") ROW("B", "09:00", "10:00", "stafford");
  g_assert_cmpuint(count_teachers(text, "").pairs, ==, 1);
}

static void test_commas(void) {
  static const struct {
    const char *cell;
    guint64 n_people;
  } cases[] = {{"Byron, Ada", 1},
               {"García López, María José", 1},
               {"Year 2, Group 1", 1},
               {"LI, WEI", 1},
               {"7a, 7b", 2},
               {"Set 1,Set 2", 2},
               {"LOR,MUE", 2},
               {"Al Bo, Cy Do, Ed Fu", 3},
               {"Al Bo (P), Cy Do; al  bo", 2},
               {"Al\nBo", 2}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf(HEADER ROW("A", "09:00", "10:00", "\"%s\""), cases[i].cell);
    g_assert_cmpuint(count_teachers(text, "").bookings, ==, cases[i].n_people);
  }
}

static void test_series_in_several_rooms(void) {
  RsKindCounts counts = count_teachers("Room,Start date,End date,Days,Start time,End time,Teacher\n"
                                       "A; B,2024-01-15,2024-02-02,MW,09:00,10:00,p\n"
                                       "Online,2024-01-15,2024-02-02,WF,09:30,10:30,p\n",
                                       "");
  g_assert_cmpuint(counts.bookings, ==, 12);
  g_assert_cmpuint(counts.pairs, ==, 3);
  g_assert_cmpuint(counts.distinct, ==, 1);
}

static void test_held_times_are_the_rooms(void) {
  const char *text = "Room,Reservation start,Reservation end,Event start,Event end,Teacher\n"
                     "A,2024-01-15 08:30,2024-01-15 10:30,2024-01-15 09:00,2024-01-15 10:00,p\n"
                     "B,2024-01-15 09:30,2024-01-15 11:30,2024-01-15 10:00,2024-01-15 11:00,p\n"
                     "C,2024-01-15 10:45,2024-01-15 12:00,,,p\n";
  g_assert_cmpuint(count_teachers(text, "").pairs, ==, 1);
}

static void test_usual_columns(void) {
  g_autoptr(RsResult) result = check("Room,Date,From,To,Guest,Organiser,Teacher 1,Teacher 2,Class\n"
                                     "A,2024-01-15,09:00,10:00,g,o,p,q,7a\n"
                                     "B,2024-01-15,09:00,10:00,g,o,q,,7b\n",
                                     RS_OPTION_USUAL, "");
  g_assert_cmpuint(rs_result_count_kinds(result), ==, 3);
  g_assert_cmpstr(rs_result_get_kind_name(result, 1), ==, "Teacher");
  g_assert_cmpstr(rs_result_get_kind_name(result, 2), ==, "Class");
  RsCounts counts = rs_result_get_counts(result);
  g_autofree char *headline = rs_summary_headline(&counts),
                  *details = rs_summary_details(result, &counts);
  g_assert_cmpstr(headline, ==, "1 conflict found");
  g_assert_cmpstr(
      details, ==,
      "Rooms: no conflicts. Teacher: 1 conflict. Class: no conflicts. Checked 2 rows in 2 rooms.");
}

static void test_refusals(void) {
  g_autoptr(GError) missing = NULL, too_many = NULL;
  g_assert_null(try_check(HEADER ROW("A", "09:00", "10:00", "p"), "Tutor", "", 0, &missing));
  g_assert_nonnull(strstr(missing->message, "no column “Tutor” for --also"));
  g_autoptr(GString) text = g_string_new(HEADER "A,2024-01-15,09:00,10:00,Maths,p");
  for (guint i = 0; i < 1000; i++)
    g_string_append_printf(text, ";p%u", i);
  g_assert_null(try_check(text->str, "Teacher", "", 0, &too_many));
  g_assert_nonnull(strstr(too_many->message, "row 2 has more than 1,000 names"));
}

static char *export_text(RsTimetable *timetable, RsExportPart part) {
  g_autofree char *path = rs_test_path("out.csv");
  g_autoptr(RsOutput) output = NULL;
  MUST(output = rs_output_open_derived(path, (const char *[]){NULL}, error));
  MUST(rs_export_write(timetable, &(RsExportOptions){part}, output, NULL, error) &&
       rs_output_flush(output, error) && rs_output_commit_all(&output, 1, error));
  return rs_test_read("out.csv");
}

static void test_lists(void) {
  const char *text = HEADER ROW("A", "09:00", "11:00", "p") ROW("B", "10:00", "12:00", "q; P");
  for (RsKeep keep = RS_KEEP_CONFLICTS; keep <= RS_KEEP_ALL;
       keep += RS_KEEP_ALL - RS_KEEP_CONFLICTS) {
    g_autoptr(RsResult) result = NULL;
    MUST(result = try_check(text, "Teacher", "", keep, error));
    g_autofree char *list = export_text(rs_test_timetable(result), RS_EXPORT_CONFLICTS);
    g_assert_nonnull(strstr(list, "Group,Kind,Name,Start,"));
    g_assert_nonnull(strstr(list, "1,Teacher,p,2024-01-15 10:00,2024-01-15 12:00,1,in.csv,3,B,"));
    g_autofree char *sorted = keep == RS_KEEP_ALL
                                  ? export_text(rs_test_timetable(result), RS_EXPORT_SORTED)
                                  : g_strdup(text);
    g_assert_cmpstr(sorted, ==, text);
  }
}

static void test_things(void) {
  static const char *const files[][2] = {
      {"Van", ""}, {"Equipment", ""}, {"Projector", "Projector"}};
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *text =
        g_strdup_printf("%s,Date,From,To,Name\nX1,2024-01-15,09:00,11:00,p\n"
                        "X1,2024-01-15,10:00,12:00,q\n,2024-01-15,10:00,12:00,q\n",
                        files[i][0]);
    g_autoptr(RsResult) result = check(text, files[i][1], "");
    RsCounts counts = rs_result_get_counts(result);
    g_assert_cmpuint(counts.pairs, ==, 1);
    g_autofree char *details = rs_summary_details(result, &counts);
    g_autofree char *reading = rs_source_describe(rs_result_get_sources(result)->pdata[0]);
    g_autofree char *list = export_text(rs_test_timetable(result), RS_EXPORT_CONFLICTS);
    g_autofree char *problems = export_text(rs_test_timetable(result), RS_EXPORT_PROBLEMS);
    g_autofree char *all = g_strconcat(details, reading, list, problems, NULL);
    g_assert_false(g_regex_match_simple("room", all, G_REGEX_CASELESS, 0));
    g_assert_nonnull(strstr(details, files[i][0]));
  }
}

static void test_shown(void) {
  g_autoptr(RsResult) result =
      check(HEADER ROW("A", "09:00", "11:00", "p") ROW("A", "10:00", "12:00", "q")
                ROW("Online", "10:00", "12:00", "p") ROW("B", "15:00", "16:00", "r"),
            "Teacher", "");
  g_autoptr(RsReview) review = review_result(result, NULL);
  g_autoptr(RsSelection) selection = rs_selection_new(
      rs_test_timetable(result), &(RsFilter){.kind_name = (char *)"Teacher", .kind = TEACHERS});
  MUST(rs_selection_fill(selection, NULL, error));
  g_assert_cmpuint(rs_selection_count_groups(selection), ==, 1);

  move_row(review, 2, "B");
  g_autoptr(RsViewReader) reader = read_decided(review);
  g_autoptr(RsShownGroup) shown = rs_shown_group(reader, 0);
  g_assert_cmpstr(shown->rows[0]->room_name, ==, "Teacher: p");
  g_autoptr(RsSchedule) schedule =
      rs_schedule_read(reader, shown->group.room, (RsPeriod){AT(0, 0), AT(24, 0)}, 10);
  g_assert_cmpstr(g_array_index(schedule->bars, RsBar, 0).label, ==, "B · Maths");
  g_assert_cmpstr(g_array_index(schedule->bars, RsBar, 1).label, ==, "Online · Maths");
  g_assert_cmpuint(rs_view_find_room_booking(reader, shown->rows[0]->position), ==,
                   find_row(review, 2));
  g_assert_cmpuint(rs_view_find_room_booking(reader, shown->rows[1]->position), ==, RS_NONE);
}

/* It is the teacher's alone, and is found again when other kinds stand before the teachers. */
static void test_acceptance_is_saved(void) {
  const char *text = HEADER ROW("A", "09:00", "11:00", "p") ROW("A", "10:00", "12:00", "p");
  g_autoptr(RsResult) result = check(text, "Teacher", ""),
                      later = check(text, "Subject|Teacher", "");
  g_autoptr(RsReview) review = review_result(result, "decisions");
  g_autoptr(RsViewReader) reader = read_decided(review);
  guint64 position = rs_view_conflict_position(reader, get_group(review, 1).first_conflict);
  g_autoptr(GError) refusal = NULL;
  g_assert_false(rs_review_decide(review, &(RsDecision){RS_ACTION_MOVE, position, 0}, &refusal));
  decide(review, (RsDecision){RS_ACTION_ACCEPT, position});
  g_autoptr(RsReview) again = review_result(later, "decisions");
  for (guint group = 0; group < 3; group++)
    g_assert_cmpuint(get_group(again, group).accepted, ==, group == 2);
  assert_corrected(again, text);

  decide(again,
         (RsDecision){RS_ACTION_RETIME, find_row(again, 3), .time = {AT(10, 30), AT(12, 30)}});
  g_assert_false(get_group(again, 2).accepted);
}

static void test_a_series_takes_its_people(void) {
  g_autoptr(RsResult) result = check("Room,Start date,End date,Days,Start time,End time,Teacher\n"
                                     "A; B,2024-01-15,2024-02-02,MW,09:00,10:00,p; q\n"
                                     "C,2024-01-15,2024-02-02,WF,09:30,10:30,p\n"
                                     "D,2024-01-15,2024-01-22,M,08:00,09:00,q\n",
                                     "Teacher", "");
  g_autoptr(RsReview) review = review_result(result, NULL);
  g_assert_cmpuint(rs_review_get_counts(review).pairs, ==, 3);
  decide(review,
         (RsDecision){RS_ACTION_RETIME, find_row(review, 2), .time = {AT(8, 30), AT(9, 30)}});
  g_autoptr(RsViewReader) reader = read_decided(review);
  g_assert_cmpuint(rs_view_get_counts(reader).pairs, ==, 2);
  g_assert_true(rs_span_equal(rs_view_conflict(reader, 0).booking.room, rs_span_of("q")));
  g_assert_cmpuint(rs_review_get_counts(review).retimed, ==, 1);
}

/* Against a naive check */

#define N_ROOMS 4
#define N_PEOPLE 4
#define N_KINDS 3
#define MAX_ROWS 40
#define GAP (30 * RS_MINUTE)

typedef struct {
  guint64 row;
  guint takes[N_KINDS]; /* a bit for each room, teacher and class */
  RsPeriod held;
  gint64 setup;
  gboolean is_gone;
} Lesson;

typedef struct {
  GRand *rand;
  GString *text;
  guint64 n_rows;
  Lesson lessons[2 * MAX_ROWS];
  guint n_lessons;
} School;

static guint pick(School *school, guint count) {
  return (guint)g_rand_int_range(school->rand, 0, (int)count);
}

/* Teachers and classes have the same names, which must not matter. */
static void append_names(School *school, guint names, const char *none) {
  for (guint i = 0; i < N_PEOPLE; i++)
    if (names >> i & 1)
      g_string_append_printf(school->text, "R%u%s", i, names >> i > 1 ? "; " : "");
  g_string_append_printf(school->text, "%s,", names ? "" : none);
}

static void append_row(School *school, const Lesson *lesson, guint teachers, const char *subject) {
  append_names(school, lesson->takes[0], lesson->row % 2 ? "Online" : "");
  append_names(school, teachers, "Staff");
  append_names(school, lesson->takes[2], "");
  gint64 start = (lesson->held.from + lesson->setup - AT(0, 0)) / RS_MINUTE,
         end = (lesson->held.to - AT(0, 0)) / RS_MINUTE;
  g_string_append_printf(school->text,
                         "2024-01-15,%02d:%02d,%02d:%02d,%d min,%s,X%" G_GUINT64_FORMAT "\n",
                         (int)start / 60, (int)start % 60, (int)end / 60, (int)end % 60,
                         (int)(lesson->setup / RS_MINUTE), subject, lesson->row);
  school->n_rows++;
}

static RsPeriod pick_time(School *school, gint64 setup) {
  gint64 start = AT(6, 0) + (gint64)pick(school, 24) * 30 * RS_MINUTE;
  return (RsPeriod){start - setup, start + (1 + (gint64)pick(school, 4)) * 30 * RS_MINUTE};
}

static guint pick_names(School *school) {
  guint first = 1U << pick(school, N_PEOPLE), chance = pick(school, 8);
  return chance == 0 ? 0 : first | (chance == 1 ? 1U << pick(school, N_PEOPLE) : 0);
}

static void add_lesson(School *school) {
  Lesson *lesson = &school->lessons[school->n_lessons++];
  *lesson = (Lesson){school->n_rows + 1, .setup = (gint64)pick(school, 2) * 45 * RS_MINUTE};
  lesson->held = pick_time(school, lesson->setup);
  for (guint kind = 0; kind < N_KINDS; kind++)
    lesson->takes[kind] = pick_names(school);
  /* Every room is booked, and takes one booking at a time, so that nothing is asked. */
  if (school->n_lessons <= N_ROOMS)
    lesson->takes[0] = 1U << (school->n_lessons - 1);
  append_row(school, lesson, lesson->takes[1], "Maths");
  guint sequel = pick(school, 8);
  if (sequel == 0) {
    guint more = pick_names(school);
    append_row(school, lesson, more, "Listed again");
    lesson->takes[1] |= more;
  } else if (sequel == 1) {
    append_row(school, lesson, lesson->takes[1], "Maths");
    school->lessons[school->n_lessons] = *lesson;
    school->lessons[school->n_lessons++].row++;
  }
}

static void add_naively(const School *school, guint kind, guint name, RsKindCounts *counts) {
  RsTestBooking own[2 * MAX_ROWS];
  guint count = 0;
  for (const Lesson *lesson = school->lessons; lesson < school->lessons + school->n_lessons;
       lesson++)
    if (!lesson->is_gone && lesson->takes[kind] >> name & 1)
      own[count++] =
          (RsTestBooking){lesson->held.from + (kind ? lesson->setup : 0), lesson->held.to};
  counts->bookings += count;
  counts->pairs += rs_test_all_pairs(own, count, 1, kind ? 0 : GAP);
  for (guint i = 0; i < count; i++) {
    counts->bookings_in_conflict += own[i].overlaps > 0;
    counts->groups += own[i].overlaps > 0 && own[i].group == i;
  }
}

static void assert_as_naive(const School *school, RsReview *review) {
  g_autoptr(RsViewReader) reader = read_decided(review);
  RsCounts counts = rs_view_get_counts(reader);
  for (guint kind = 0; kind < N_KINDS; kind++) {
    RsKindCounts naive = {0};
    for (guint name = 0; name < N_PEOPLE; name++)
      add_naively(school, kind, name, &naive);
    g_assert_cmpuint(counts.of_kind[kind].bookings, ==, naive.bookings);
    g_assert_cmpuint(counts.of_kind[kind].pairs, ==, naive.pairs);
    g_assert_cmpuint(counts.of_kind[kind].groups, ==, naive.groups);
    g_assert_cmpuint(counts.of_kind[kind].bookings_in_conflict, ==, naive.bookings_in_conflict);
  }
  for (guint64 i = counts.of_kind[0].bookings_in_conflict; i < counts.bookings_in_conflict; i++) {
    RsBooking booking = rs_view_conflict(reader, i).booking;
    const Lesson *lesson = school->lessons + school->n_lessons - 1;
    while (lesson->row > booking.row.number)
      lesson--;
    g_assert_false(lesson->is_gone);
    g_assert_cmpint(booking.start, ==, lesson->held.from + lesson->setup);
    g_assert_cmpint(booking.end, ==, lesson->held.to);
  }
  MUST(rs_view_reader_check(reader, error));
}

/* Returns whether it has decided anything. */
static gboolean change_lesson(School *school, RsReview *review) {
  Lesson *lesson = &school->lessons[pick(school, school->n_lessons)];
  if (lesson->is_gone || __builtin_popcount(lesson->takes[0]) != 1)
    return FALSE;
  RsDecision decision = {RS_ACTION_REMOVE, find_row(review, lesson->row), pick(school, N_ROOMS)};
  RsPeriod time = pick_time(school, lesson->setup);
  if (lesson > school->lessons && lesson[-1].row + 1 == lesson->row && lesson->row % 2 &&
      memcmp(lesson[-1].takes, lesson->takes, sizeof lesson->takes) == 0) {
    lesson->is_gone = rs_review_decide(review, &decision, NULL);
    return lesson->is_gone;
  }
  decision.action = pick(school, 3) ? RS_ACTION_RETIME : RS_ACTION_MOVE;
  decision.time = time;
  decide(review, decision);
  if (decision.action == RS_ACTION_RETIME)
    lesson->held = time;
  else
    lesson->takes[0] = 1U << decision.room;
  return TRUE;
}

static void test_agrees_with_naive_check(void) {
  for (guint32 seed = 0; seed < 30; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GString) text =
        g_string_new("Room,Teacher,Class,Date,From,To,Setup,Subject,Confirmation code\n");
    School school = {rand, text, 1};
    for (guint count = N_ROOMS + pick(&school, MAX_ROWS - N_ROOMS); count; count--)
      add_lesson(&school);
    g_autoptr(RsResult) result = check(text->str, "Teacher|Class", "gap=30");
    g_autoptr(RsReview) review = review_result(result, NULL);
    const School in_file = school;
    assert_as_naive(&school, review);
    for (guint turn = 0; turn < 12; turn++)
      if (change_lesson(&school, review))
        assert_as_naive(&school, review);
    while (rs_review_get_counts(review).can_undo)
      MUST(rs_review_undo(review, error));
    assert_as_naive(&in_file, review);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/people/nobody", test_nobody);
  g_test_add_func("/people/commas", test_commas);
  g_test_add_func("/people/series-in-several-rooms", test_series_in_several_rooms);
  g_test_add_func("/people/held-times-are-the-rooms", test_held_times_are_the_rooms);
  g_test_add_func("/people/usual-columns", test_usual_columns);
  g_test_add_func("/people/refusals", test_refusals);
  g_test_add_func("/people/lists", test_lists);
  g_test_add_func("/people/things", test_things);
  g_test_add_func("/people/shown", test_shown);
  g_test_add_func("/people/acceptance-is-saved", test_acceptance_is_saved);
  g_test_add_func("/people/a-series-takes-its-people", test_a_series_takes_its_people);
  g_test_add_func("/people/agrees-with-naive-check", test_agrees_with_naive_check);
  return g_test_run();
}
