/* The messages to those whose bookings have changed. */
#include "base/error.h"
#include "export/notices/file.h"
#include "support/cli.h"
#include "support/reviews.h"

static GPtrArray *list_notices(RsReview *review) {
  g_autoptr(RsNotices) notices = NULL;
  GPtrArray *list = NULL;
  MUST(notices = rs_notices_new(review, NULL, NULL, error));
  MUST(list = rs_notices_list(notices, 0, 100, error));
  g_assert_cmpuint(list->len, ==, rs_notices_count(notices));
  return list;
}

static const RsNotice *get(const GPtrArray *list, guint index) {
  g_assert_cmpuint(index, <, list->len);
  return list->pdata[index];
}

#define GUESTS                                                                                     \
  "Room,Room Email,Start,End,Guest,Email\n"                                                        \
  "Oak,oak@example.org,2024-01-15 09:00,2024-01-15 11:00,Ada,ada@example.org\n"                    \
  "Oak,oak@example.org,2024-01-15 10:00,2024-01-15 12:00,Ben,ben@example.org\n"                    \
  "Oak,oak@example.org,2024-01-12 10:00,2024-01-12 12:00,ben,BEN@example.org\n"                    \
  "Elm,elm@example.org,2024-01-17 10:00,2024-01-17 12:00,Cleo,\n"

static void test_one_for_each_person(void) {
  g_autoptr(RsReview) review = review_text(GUESTS, NULL, NULL);
  move_row(review, 3, "Elm");
  decide(review,
         (RsDecision){RS_ACTION_RETIME, find_row(review, 3), .time = {AT(13, 0), AT(14, 0)}});
  move_row(review, 4, "Elm");
  move_row(review, 5, "Oak");
  g_autoptr(GPtrArray) list = list_notices(review);
  g_assert_cmpuint(list->len, ==, 2);
  g_assert_cmpstr(get(list, 0)->address, ==, "BEN@example.org");
  g_assert_cmpstr(get(list, 0)->subject, ==, "Changes to your bookings");
  g_assert_cmpstr(get(list, 0)->body, ==,
                  "Hello ben,\n\nYour bookings have changed:\n\n"
                  "Before: Oak, Fri, 12 Jan 2024, 10:00–12:00\n"
                  "Now: Elm, Fri, 12 Jan 2024, 10:00–12:00\n\n"
                  "Before: Oak, Mon, 15 Jan 2024, 10:00–12:00\n"
                  "Now: Elm, Mon, 15 Jan 2024, 13:00–14:00");
  g_assert_cmpstr(get(list, 1)->name, ==, "Cleo");
  g_assert_cmpstr(get(list, 1)->address, ==, "");
}

static void test_namesakes_stay_apart(void) {
  g_autoptr(RsReview) review = review_text("Room,Arrival,Departure,First name,Last name,E-mail\n"
                                           "1,2024-01-15,2024-01-17,Ada,Kim,desk@example.org\n"
                                           "1,2024-01-18,2024-01-19,Ada,Lee,desk@example.org\n"
                                           "1,2024-01-20,2024-01-21,Ada,Lee,ada@example.org\n"
                                           "2,2024-02-18,2024-02-19,Ben,Lee,\n",
                                           NULL, NULL);
  for (guint row = 2; row <= 4; row++)
    move_row(review, row, "2");
  g_autoptr(GPtrArray) list = list_notices(review);
  g_assert_cmpuint(list->len, ==, 3);
  g_assert_cmpstr(get(list, 0)->name, ==, "Ada Kim");
  g_assert_null(strstr(get(list, 0)->body, "Lee"));
}

static void test_series_and_teachers(void) {
  g_autoptr(RsReview) review =
      review_text("Room,Start Date,End Date,Start Time,End Time,Days,Course,Teacher\n"
                  "A,2024-09-02,2024-09-25,09:00,10:00,MW,Algebra,Kim; Lee; Staff\n"
                  "B,2024-09-06,2024-09-06,18:00,19:00,F,Botany,Moss\n",
                  NULL, NULL);
  move_row(review, 2, "B");
  g_autoptr(GPtrArray) list = list_notices(review);
  g_assert_cmpuint(list->len, ==, 2);
  g_assert_cmpstr(get(list, 1)->subject, ==, "A change to “Algebra”");
  rs_test_assert_contains(get(list, 1)->body, "Hello Lee,");
  rs_test_assert_contains(get(list, 1)->body, "Now: B, Mon, Wed, 09:00–10:00 (8 times, 2 Sep");
  g_assert_null(strstr(get(list, 1)->body, "Kim"));

  decide(review, (RsDecision){RS_ACTION_MOVE, 3, find_room(review, "A"), .is_alone = TRUE});
  g_autoptr(GPtrArray) parted = list_notices(review);
  g_assert_cmpuint(get(parted, 0)->n_changes, ==, 2);
}

static void test_text_stays_text(void) {
  g_autoptr(RsReview) review =
      review_text("Room,Start,End,Subject,Organiser,Email\n"
                  "A,2024-01-15 09:00,2024-01-15 11:00,\"x&bcc=c@example.org\r\ny\",Ada,"
                  "\"a?cc=b@example.org, d@example.org\"\n"
                  "B,2024-01-16 09:00,2024-01-16 11:00,Talk,Ben,ben@example.org\n",
                  NULL, NULL);
  move_row(review, 2, "B");
  g_autoptr(GPtrArray) list = list_notices(review);
  gboolean has_body = FALSE;
  g_autofree char *link = rs_notice_make_link(get(list, 0), &has_body);
  g_assert_true(has_body);
  g_assert_true(g_str_has_prefix(link, "mailto:a%3Fcc%3Db@example.org?subject="));
  g_autoptr(GHashTable) fields = g_uri_parse_params(strchr(link, '?') + 1, -1, "&", 0, NULL);
  g_assert_cmpuint(g_hash_table_size(fields), ==, 2);
  g_assert_cmpstr(g_hash_table_lookup(fields, "subject"), ==, get(list, 0)->subject);
  g_assert_null(strpbrk(get(list, 0)->subject, "\r\n"));

  RsNotice longer = *get(list, 0);
  g_autofree char *body = longer.body = g_strnfill(3000, 'x');
  g_autofree char *bare = rs_notice_make_link(&longer, &has_body);
  g_assert_false(has_body);
  g_assert_null(strstr(bare, body + 2990));
}

static void test_files(void) {
  g_autofree char *path = rs_test_write("in.csv", GUESTS "Elm,elm@example.org,2024-01-17 11:00,"
                                                         "2024-01-17 13:00,<b>Dan,\n");
  rs_test_cli_expect("resolve in.csv --keep first --corrected f.csv --notices n.txt", "moved=2");
  g_autofree char *text = rs_test_read("n.txt");
  rs_test_assert_contains(text, "To: Ben <ben@example.org>\nSubject: A change to your booking\n");
  g_assert_null(strstr(text, "Ada"));

  rs_test_cli_expect("resolve in.csv --keep first --corrected f.csv --notices n.pdf", "moved=2");
  g_auto(RsTestRun) read = rs_test_shell("pdftotext n.pdf -", 0);
  g_auto(GStrv) pages = g_strsplit(read.out, "\f", -1);
  g_assert_cmpuint(g_strv_length(pages), ==, 3);
  rs_test_assert_contains(pages[0], "Hello <b>Dan,");
  rs_test_assert_contains(pages[1], "Now: Elm, Mon, 15 Jan 2024");
  g_assert_null(strstr(pages[1], "Dan"));
  rs_test_cli_refuses("resolve in.csv --corrected g.csv --notices n.csv", 1, ".txt or .pdf");
}

static void test_across_a_clock_change(void) {
  g_autoptr(RsReview) review =
      review_text("Room,Start,End,Repeat,Repeat End Date,Time zone,Guest\n"
                  "A,2024-10-18 09:00,2024-10-18 10:00,Weekly,2024-11-01,Europe/Berlin,Ada\n"
                  "B,2024-01-01 09:00,2024-01-01 10:00,None,,UTC,Ben\n",
                  NULL, NULL);
  RsDecision first;
  MUST(rs_review_get_decision(review, 0, &first, error));
  decide(review, (RsDecision){RS_ACTION_RETIME, 0,
                              .time = {first.time.from + 3 * RS_DAY, first.time.to + 3 * RS_DAY}});
  g_autoptr(GPtrArray) list = list_notices(review);
  rs_test_assert_contains(get(list, 0)->body, "Now: A, Mon, 09:00–10:00 (3 times");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/notices/one-for-each-person", test_one_for_each_person);
  g_test_add_func("/notices/namesakes-stay-apart", test_namesakes_stay_apart);
  g_test_add_func("/notices/series-and-teachers", test_series_and_teachers);
  g_test_add_func("/notices/text-stays-text", test_text_stays_text);
  g_test_add_func("/notices/files", test_files);
  g_test_add_func("/notices/across-a-clock-change", test_across_a_clock_change);
  return g_test_run();
}
