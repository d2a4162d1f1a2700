/* Reviews of files in the test's folder. Every call here must succeed. */
#pragma once

#include "export/copy/outputs.h"
#include "repair/suggest.h"
#include "support/jobs.h"
#include "table/values/calendar.h"

#define DAY_ROW(room, start, end, guest) room ",2024-01-15," start ",2024-01-15," end "," guest "\n"
/* Of that day. */
#define AT(hour, minute) (1705276800 + (hour)*RS_HOUR + (minute)*RS_MINUTE)

#define MUST(call)                                                                                 \
  G_STMT_START {                                                                                   \
    g_autoptr(GError) failure = NULL;                                                              \
    GError **error = &failure;                                                                     \
    gboolean succeeded = (call) != 0;                                                              \
    g_assert_no_error(failure);                                                                    \
    g_assert_true(succeeded);                                                                      \
  }                                                                                                \
  G_STMT_END

static inline RsResult *check_file(const char *name, RsRules *rules) {
  RsResult *result = NULL;
  MUST(result = rs_test_run_job((const char *[]){name, NULL},
                                (RsJobOptions){.rules = rules, .keep = RS_KEEP_ALL}, NULL, error));
  return result;
}

/* Its decisions are kept in the folder `decisions`, unless that is NULL. */
static inline RsReview *review_result(RsResult *result, const char *decisions) {
  g_autofree char *path = decisions ? rs_test_path(decisions) : NULL;
  RsReview *review = NULL;
  MUST(review = rs_review_open(result, path, NULL, error));
  return review;
}

static inline RsReview *review_text(const char *text, RsRules *rules, const char *decisions) {
  g_autoptr(RsResult) result = rs_test_check(text, rules);
  return review_result(result, decisions);
}

/* All that the files in the folder "decisions" hold. */
static inline char *read_decisions_folder(void) {
  g_autofree char *folder = rs_test_path("decisions");
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  GString *all = g_string_new(NULL);
  for (const char *name; (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename("decisions", name, NULL);
    g_autofree char *text = rs_test_read(path);
    g_string_append(all, text);
  }
  return g_string_free(all, FALSE);
}

/* `text` is as in "gap=15|shared=A=2". */
static inline RsRules *make_rules(const char *text) {
  RsRules *rules = rs_rules_new();
  g_auto(GStrv) list = g_strsplit(text, "|", -1);
  for (GStrv rule = list; *rule; rule++) {
    g_auto(GStrv) parts = g_strsplit(*rule, "=", 2);
    MUST(rs_rules_add(rules, parts[0], parts[1], error));
  }
  return rules;
}

/* The position of the row's first booking. */
static inline guint64 find_row(RsReview *review, guint64 number) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new(rs_review_get_result(review));
  guint64 position = 0;
  while (rs_view_booking(reader, position).row.number != number)
    position++;
  return position;
}

static inline guint64 find_room(RsReview *review, const char *name) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new(rs_review_get_result(review));
  guint64 room = 0;
  while (!rs_span_equal(rs_view_room(reader, room).name, rs_span_of(name)))
    g_assert_cmpuint(++room, <, rs_view_get_counts(reader).rooms);
  return room;
}

static inline RsViewReader *read_decided(RsReview *review) {
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  return rs_view_reader_new_decided(timetable);
}

static inline RsGroup get_group(RsReview *review, guint64 index) {
  g_autoptr(RsViewReader) reader = read_decided(review);
  g_assert_cmpuint(index, <, rs_view_get_counts(reader).groups);
  return rs_view_group(reader, index);
}

static inline void decide(RsReview *review, RsDecision decision) {
  MUST(rs_review_decide(review, &decision, error));
}

static inline void move_row(RsReview *review, guint64 row, const char *room) {
  decide(review, (RsDecision){RS_ACTION_MOVE, find_row(review, row), find_room(review, room)});
}

static inline RsProposal *propose_with(RsReview *review, const RsRepairOptions *options) {
  RsProposal *proposal = NULL;
  MUST(proposal = rs_proposal_new(review, options, NULL, error));
  return proposal;
}

static inline RsProposal *propose(RsReview *review, RsKeepRule keep) {
  return propose_with(review, &(RsRepairOptions){keep});
}

/* Saves fixed.csv, and returns its text. A second file goes to fixed-2.csv. */
static inline char *correct(RsReview *review, RsProposal *proposal) {
  g_autofree char *path = rs_test_path("fixed.csv"), *second = rs_test_path("fixed-2.csv");
  MUST(rs_corrected_save(review, proposal, (const char *[]){path, second, NULL}, NULL, error));
  return rs_test_read("fixed.csv");
}

static inline void assert_corrected(RsReview *review, const char *expected) {
  g_autofree char *text = correct(review, NULL);
  g_assert_cmpstr(text, ==, expected);
}
