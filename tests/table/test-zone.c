/* Zones against the C library, which reads the same files by code of its own. */
#include "support/cli.h"
#include "support/files.h"
#include "support/system.h"
#include "table/values/zone.h"

#include <glib/gstdio.h>

#define HOUR ((gint64)3600)
#define DAY (24 * HOUR)
#define YEAR (365 * DAY)
#define STEP (20 * DAY)
#define JANUARY_2024 1705320000
#define JULY_2024 1721044800

/* `line` is what zone-oracle.py says of it. */
static void assert_zone(const char *name, char *line) {
  g_test_message("%s", name);
  RsZone *zone = rs_zone_new(name);
  g_assert_nonnull(zone);
  gint64 since = 0, offset = 0;
  while (*line) {
    const gint64 instant = g_ascii_strtoll(line, &line, 10);
    const gint64 before = g_ascii_strtoll(line, &line, 10);
    const gint64 after = g_ascii_strtoll(line, &line, 10);
    /* Nothing happens in between, but for the years that are left out. */
    for (gint64 at = since + STEP; at < instant && instant - since < 200 * YEAR; at += STEP)
      g_assert_cmpint(rs_zone_get_offset_at(zone, at), ==, offset);
    g_assert_cmpint(rs_zone_get_offset_at(zone, instant - 1), ==, before);
    g_assert_cmpint(rs_zone_get_offset_at(zone, instant), ==, after);
    if (before != after) {
      g_assert_cmpint(rs_zone_get_offset(zone, instant - 1 + MAX(before, after)), ==, before);
      g_assert_cmpint(rs_zone_get_offset(zone, instant + MAX(before, after)), ==, after);
    }
    since = instant;
    offset = after;
  }
  g_assert_cmpint(since, >, 400 * YEAR);
  rs_zone_unref(zone);
}

static void test_every_zone(void) {
  g_auto(GStrv) names = rs_zone_list();
  g_assert_cmpuint(g_strv_length(names), >, 300);
  g_autofree char *script =
      rs_test_quote_path(g_test_get_filename(G_TEST_DIST, "table", "zone-oracle.py", NULL));
  g_autofree char *arguments = g_strjoinv(" ", names);
  g_autofree char *command = g_strdup_printf("/usr/bin/python3 %s %s", script, arguments);
  g_auto(RsTestRun) run = rs_test_shell(command, 0);
  g_auto(GStrv) lines = g_strsplit(run.out, "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, g_strv_length(names) + 1);
  for (guint i = 0; names[i]; i++)
    assert_zone(names[i], lines[i]);
}

static void assert_offsets(const char *name, gint64 winter_minutes, gint64 summer_minutes) {
  RsZone *zone = rs_zone_new(name);
  g_assert_true(zone && rs_zone_exists(name));
  g_assert_cmpint(rs_zone_get_offset(zone, JANUARY_2024), ==, winter_minutes * 60);
  g_assert_cmpint(rs_zone_get_offset(zone, JULY_2024), ==, summer_minutes * 60);
  rs_zone_unref(zone);
}

static void test_names(void) {
  assert_offsets("Pacific Standard Time", -480, -420);
  assert_offsets("India Standard Time", 330, 330);
  assert_offsets("US/Eastern", -300, -240);
  assert_offsets("PST", -480, -420);
  assert_offsets("UTC", 0, 0);
  assert_offsets("+02:00", 120, 120);
  assert_offsets("-0330", -210, -210);
  assert_offsets("GMT+2", 120, 120);
  assert_offsets("Etc/GMT+2", -120, -120);
  const char *wrong[] = {"",          "Room5",          "Europe",    "America/Indiana", "zone.tab",
                         "right/UTC", "Europe/Nowhere", "localtime", "Europe/../UTC",   "+25:00"};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_assert_false(rs_zone_exists(wrong[i]));
    g_assert_null(rs_zone_new(wrong[i]));
  }
}

static void write_fixed_zone(const char *name, gint32 minutes) {
  char bytes[54] = "TZif";
  bytes[39] = 1; /* kinds of time */
  bytes[43] = 4; /* bytes of their names */
  memcpy(bytes + 44, &(gint32){GINT32_TO_BE(minutes * 60)}, 4);
  memcpy(bytes + 50, "ABC", 4);
  g_autofree char *path = rs_test_path(name);
  g_assert_true(g_file_set_contents(path, bytes, sizeof bytes, NULL));
}

/* A system of the future: one zone has changed, one is new, and old names are gone. */
static void test_rules_are_the_systems(void) {
  g_autofree char *asia = rs_test_path("Asia");
  g_autofree char *folder = g_path_get_dirname(asia);
  g_assert_no_errno(g_mkdir(asia, 0700));
  write_fixed_zone("Asia/Kolkata", 345);
  write_fixed_zone("Asia/New_Town", 60);
  g_free(rs_test_write("zone.tab", "# a\tb\tc\nXX\t+0+0\tAsia/New_Town\nIN\t+0+0\tAsia/Kolkata\n"));
  g_autofree char *usual = g_strdup(g_getenv("TZDIR"));
  g_setenv("TZDIR", folder, TRUE);
  assert_offsets("Asia/Kolkata", 345, 345);
  assert_offsets("India Standard Time", 345, 345);
  assert_offsets("Asia/New_Town", 60, 60);
  assert_offsets("UTC", 0, 0);
  g_auto(GStrv) names = rs_zone_list();
  g_assert_cmpstr(names[g_strv_length(names) - 1], ==, "Asia/New_Town");
  g_setenv("TZDIR", usual ? usual : "", TRUE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/zone/names", test_names);
  g_test_add_func("/zone/rules-are-the-systems", test_rules_are_the_systems);
  g_test_add_func("/zone/every-zone", test_every_zone);
  return g_test_run();
}
