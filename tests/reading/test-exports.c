/* The exports of known systems open with no option, and are named. */
#include "support/reviews.h"
#include "support/understand.h"

typedef struct {
  const char *file, *system; /* NULL if it is read as any other file */
  guint checked, ignored;
} Export;

static const Export exports[] = {
    {"outlook-en-us", "Outlook", 4, 1},
    {"outlook-en-gb", "Outlook", 4, 1},
    {"outlook-de", "Outlook", 4, 1},
    {"outlook-fr", "Outlook", 4, 1},
    {"airbnb-reservations-us", "Airbnb", 4, 1},
    {"airbnb-reservations-gb", "Airbnb", 4, 1},
    {"airbnb-earnings-new", "Airbnb", 3, 4},
    {"airbnb-earnings-old", "Airbnb", 4, 1},
    {"bookingcom-property", "Booking.com", 4, 2},
    {"bookingcom-group", "Booking.com", 4, 1},
    {"agoda-full", "Agoda", 4, 1},
    {"agoda-short", "Agoda", 4, 0},
    {"mrbs-en-us", "MRBS", 4, 0},
    {"mrbs-en-gb", "MRBS", 4, 0},
    {"mrbs-en-old", "MRBS", 4, 0},
    {"mrbs-de", "MRBS", 4, 0},
    {"mrbs-es", "MRBS", 4, 0},
    {"mrbs-fr", "MRBS", 4, 0},
    {"mrbs-it", "MRBS", 4, 0},
    {"mrbs-nl", "MRBS", 4, 0},
    {"mrbs-sv", "MRBS", 4, 0},
    {"timeedit-sv", "TimeEdit", 3, 2},
    {"timeedit-sv-old", "TimeEdit", 3, 0},
    {"mrbs-periods", "MRBS", 4, 0},
    {"mrbs-timed-periods", "MRBS", 4, 0},
    {"workday", "Workday", 3, 0},
    {"untis", "Untis", 4, 1},
    {"librebooking-list-gb", "LibreBooking", 4, 0},
    {"librebooking-list-us", "LibreBooking", 4, 0},
    {"librebooking-report", NULL, 4, 0},
};

static RsResult *check(const char *file, GError **error) {
  g_autofree char *name = g_strconcat(file, ".csv", NULL);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_assert_true(rs_sources_open(sources,
                                g_test_get_filename(G_TEST_DIST, "reading", "exports", name, NULL),
                                NULL, scratch, NULL, NULL));
  g_autoptr(RsJob) job = rs_job_new(&(RsJobOptions){sources, NULL, scratch}, NULL);
  return rs_job_run(job, error) ? rs_result_ref(rs_job_get_result(job)) : NULL;
}

static void test_export(gconstpointer data) {
  const Export *export = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(RsResult) result = check(export->file, &error);
  g_assert_no_error(error);
  RsCounts counts = rs_result_get_counts(result);
  g_assert_cmpuint(counts.checked, ==, export->checked);
  g_assert_cmpuint(counts.ignored, ==, export->ignored);
  g_assert_cmpuint(counts.problems, ==, 0);
  g_assert_cmpuint(counts.rooms, ==, 2);
  g_assert_cmpuint(counts.pairs, ==, 1);
  const RsSource *source = rs_result_get_sources(result)->pdata[0];
  g_assert_cmpstr(rs_source_get_reading(source)->system, ==, export->system);
  g_autofree char *summary = rs_source_describe(source);
  rs_test_assert_contains(summary, export->system ? export->system : "Room: “Resource”");
}

#define OUTLOOK                                                                                    \
  "Subject,Start Date,Start Time,End Date,End Time,Reminder on/off,Meeting "                       \
  "Resources,Location,Show time as"
#define MEETING "\np,1/15/2024,9:00,1/15/2024,10:00,False,"

static void test_outlook_resources(void) {
  const char *text =
      OUTLOOK MEETING "Oak,Microsoft Teams Meeting,2" MEETING "Room 1,Room 1,2" MEETING
                      "Room 1,Room 2,2" MEETING ",Room 3,2";
  rs_test_assert_understood(text, NULL,
                            "Oak 01-15 09:00/10:00 | Room 1 01-15 09:00/10:00 | Room 2 * + Room 1 "
                            "* | Room 3 01-15 09:00/10:00");
  rs_test_assert_understood(text, "room=Location",
                            "ignored: * | Room 1 * | Room 2 01-15 09:00/10:00 | Room 3 *");
}

static void test_a_move_changes_resources(void) {
  g_autoptr(RsReview) review =
      review_text(OUTLOOK MEETING "Oak,Teams,2" MEETING "Oak,Oak,2" MEETING ",Elm,2\n", NULL, NULL);
  move_row(review, 2, "Elm");
  move_row(review, 3, "Elm");
  assert_corrected(review, OUTLOOK MEETING "Elm,Teams,2" MEETING "Elm,Elm,2" MEETING ",Elm,2\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(exports); i++) {
    g_autofree char *path = g_strconcat("/exports/", exports[i].file, NULL);
    g_test_add_data_func(path, &exports[i], test_export);
  }
  g_test_add_func("/exports/outlook-resources", test_outlook_resources);
  g_test_add_func("/exports/a-move-changes-resources", test_a_move_changes_resources);
  return g_test_run();
}
