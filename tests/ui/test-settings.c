#include "model/remembered.h"
#include "model/settings.h"
#include "model/task.h"
#include "support/files.h"

static char *get_path(const char *name) {
  return g_build_filename(g_get_user_config_dir(), "roomsort", name, NULL);
}

static char *read_stored(const char *name) {
  rs_tasks_finish_queued();
  g_autofree char *path = get_path(name);
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static RsSettings *load_from(const char *text) {
  g_autofree char *folder = get_path(NULL);
  g_autofree char *path = get_path("settings.ini");
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return rs_settings_new();
}

static void test_are_remembered(void) {
  g_autoptr(RsSettings) settings = rs_settings_new();
  g_object_set(settings, "chunk-rows", 500, "memory-mib", 64, "scratch-folder", "file:///a%20b",
               NULL);
  for (guint i = 0; i < 9; i++) {
    g_autofree char *path = g_strdup_printf("/a;%u.csv", MIN(i, 7));
    g_autoptr(GFile) file = g_file_new_for_path(path);
    rs_settings_add_recent(settings, &file, 1);
  }
  rs_tasks_finish_queued();

  g_autoptr(RsSettings) again = rs_settings_new();
  RsTuning tuning = rs_settings_get_tuning(again);
  g_assert_cmpuint(tuning.chunk_rows, ==, 500);
  g_assert_cmpuint(tuning.fan_in, ==, 0);
  g_assert_cmpuint(tuning.memory, ==, 64 * RS_MIB);
  g_assert_cmpstr(tuning.temp_dir, ==, "/a b");
  const char *const *recent = rs_settings_get_recent(again);
  g_assert_cmpuint(g_strv_length((GStrv)recent), ==, 5);
  g_assert_true(g_str_has_suffix(recent[0], "7.csv") && g_str_has_suffix(recent[1], "6.csv"));
}

static void test_values_out_of_range(void) {
  g_autoptr(RsSettings) settings =
      load_from("[Settings]\nchunk-rows=-4\nfan-in=1\nmemory-mib=3\nthreads=many\n");
  RsTuning tuning = rs_settings_get_tuning(settings);
  g_assert_cmpuint(tuning.chunk_rows, ==, 0);
  g_assert_cmpuint(tuning.fan_in, ==, RS_MIN_FAN_IN);
  g_assert_cmpuint(tuning.memory, ==, RS_MIN_MEMORY);
  g_assert_cmpuint(tuning.threads, ==, 0);
}

static void test_later_version_is_left_alone(void) {
  const char *later = "[Roomsort]\nversion=2\n[Settings]\nfan-in=7\n";
  g_autoptr(RsSettings) settings = load_from(later);
  g_assert_cmpuint(rs_settings_get_tuning(settings).fan_in, ==, 0);
  g_object_set(settings, "fan-in", 3, NULL);
  g_autofree char *text = read_stored("settings.ini");
  g_assert_cmpstr(text, ==, later);
}

static void test_damaged_file_is_set_aside(void) {
  g_autoptr(RsSettings) settings = load_from("no key file");
  g_object_set(settings, "fan-in", 3, NULL);
  g_autofree char *aside = read_stored("settings.ini.damaged");
  g_autofree char *text = read_stored("settings.ini");
  g_assert_cmpstr(aside, ==, "no key file");
  g_assert_cmpstr(text, ==, "[Roomsort]\nversion=1\n\n[Settings]\nfan-in=3\n");
}

static void test_settings_of_0_1_0(void) {
  g_autofree char *text = rs_test_read_released("0.1.0", "settings.ini");
  g_autoptr(RsSettings) settings = load_from(text);
  RsTuning tuning = rs_settings_get_tuning(settings);
  g_assert_cmpuint(tuning.chunk_rows, ==, 500);
  g_assert_cmpuint(tuning.fan_in, ==, 8);
  g_assert_cmpuint(tuning.memory, ==, 64 * RS_MIB);
  g_assert_cmpuint(tuning.threads, ==, 3);
  g_assert_cmpstr(tuning.temp_dir, ==, "/media/big disk");
  int width = 0;
  int height = 0;
  gboolean maximized = FALSE;
  g_object_get(settings, "window-width", &width, "window-height", &height, "window-maximized",
               &maximized, NULL);
  g_assert_true(width == 900 && height == 600 && maximized);
  g_autofree char *recent = g_strjoinv(" ", (GStrv)rs_settings_get_recent(settings));
  g_assert_cmpstr(recent, ==, "file:///home/ann/south%3B%20new.csv file:///home/ann/north.csv");
}

static void test_header_of_0_1_0(void) {
  const char *name = "headers/ec886fb54ae31c6a1dbe4aa8a237e5f0.ini";
  g_autofree char *text = rs_test_read_released("0.1.0", name);
  g_autofree char *folder = get_path("headers");
  g_autofree char *path = get_path(name);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  g_autofree char *rows = rs_test_read_released("0.1.0", "north.csv");
  g_autofree char *input = rs_test_write("north.csv", rows);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(RsSource) source = rs_source_open(input, NULL, scratch, NULL, NULL);

  g_autofree char *key = rs_remembered_get_key(source, 0);
  g_autoptr(RsReadOptions) options = rs_recall_corrections(key);
  const char *const corrections[][2] = {
      {"room", "Room"},          {"start", "Start"},     {"end", "End"},
      {"status", "none"},        {"guest", "Guest"},     {"ignore-status", "Tentative"},
      {"end-date", "exclusive"}, {"zone", "Europe/Oslo"}};
  for (guint i = 0; i < G_N_ELEMENTS(corrections); i++)
    g_assert_cmpstr(rs_read_options_get(options, corrections[i][0]), ==, corrections[i][1]);
  g_autoptr(RsRules) rules = rs_recall_rules(source);
  const char *const values[][2] = {{"gap", "15"},
                                   {"shared", "Studio=2|Yard"},
                                   {"split-rooms", "+"},
                                   {"contains", "House=Hall,Loft"},
                                   {"ignore", "Guest=Staff"}};
  for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
    g_autofree char *all = g_strjoinv("|", (GStrv)rs_rules_list(rules, values[i][0]));
    g_assert_cmpstr(all, ==, values[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/settings/are-remembered", test_are_remembered);
  g_test_add_func("/settings/values-out-of-range", test_values_out_of_range);
  g_test_add_func("/settings/later-version-is-left-alone", test_later_version_is_left_alone);
  g_test_add_func("/settings/damaged-file-is-set-aside", test_damaged_file_is_set_aside);
  g_test_add_func("/settings/settings-of-0.1.0", test_settings_of_0_1_0);
  g_test_add_func("/settings/header-of-0.1.0", test_header_of_0_1_0);
  return g_test_run();
}
