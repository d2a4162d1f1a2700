/* Who can read a file on Windows. Lists are written in SDDL: WD is everyone, BU all users, BG the
 * guests and SY the system. Wine keeps them only as the modes of Linux, whose last digit is for
 * others. */
#include "base/platform/windows-private.h"

#include "support/cli.h"
#include "support/jobs.h"

#include <sddl.h>

#define ROWS RS_TEST_HEADER "A,2024-03-01,09:00,2024-03-01,10:00,Ann\n"

static ACL *parse(const char *entries) {
  g_autofree char *text = g_strconcat("D:", entries, NULL);
  PSECURITY_DESCRIPTOR whole = NULL;
  ACL *list = NULL;
  g_assert_true(
      ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &whole, NULL) &&
      GetSecurityDescriptorDacl(whole, &(BOOL){0}, &list, &(BOOL){0}));
  ACL *copy = g_memdup2(list, list->AclSize);
  LocalFree(whole);
  return copy;
}

static PSID get_user(void) {
  ACCESS_ALLOWED_ACE *entry = NULL;
  g_assert_true(GetAce(rs_access_get_private(), 0, (void **)&entry));
  return &entry->SidStart;
}

/* With no `kept`, all stay. Else the user comes after those. */
static void assert_narrows(const char *usual, const char *source, const char *kept) {
  g_test_message("%s by %s", usual, source);
  char *user = NULL;
  g_assert_true(ConvertSidToStringSidA(get_user(), &user));
  g_autofree char *wanted = kept ? g_strdup_printf("%s(A;;FA;;;%s)", kept, user) : g_strdup(usual);
  LocalFree(user);
  g_autofree ACL *list = parse(usual), *by = parse(source), *expected = parse(wanted);
  g_autofree ACL *found = rs_access_narrow(list, by);
  g_assert_true(rs_access_equal(found, expected));
}

static void test_narrowing(void) {
  const char *team = "(A;;FA;;;SY)(A;;FA;;;BU)(A;;FR;;;BG)";
  assert_narrows(team, "(A;;FR;;;WD)", NULL);
  assert_narrows(team, "(A;;FR;;;BG)(A;;FR;;;BU)", NULL);
  assert_narrows(team, "(A;;FR;;;BU)", "(A;;FA;;;SY)(A;;FA;;;BU)");
  assert_narrows(team, "(A;;FR;;;BU)(A;;0x2;;;BG)", "(A;;FA;;;SY)(A;;FA;;;BU)");
  assert_narrows(team, "(A;;FA;;;SY)", "(A;;FA;;;SY)");
  assert_narrows(team, "(D;;FR;;;BG)(A;;FR;;;WD)", "(A;;FA;;;SY)");
  assert_narrows("(D;;FR;;;BG)(A;;FR;;;WD)", "(A;;FA;;;SY)", "(D;;FR;;;BG)");
}

static void test_a_folders_guard_does_not_count(void) {
  assert_narrows("(A;;FA;;;BU)", "(A;ID;FA;;;SY)", NULL);
  assert_narrows("(A;;FA;;;BU)", "(D;;FR;;;BG)(A;ID;FA;;;SY)", "");
}

static void assert_private(const RsFile *file) {
  g_autofree ACL *list = rs_access_read(file);
  g_assert_cmpuint(list->AceCount, >, 0);
  for (DWORD i = 0; i < list->AceCount; i++) {
    ACCESS_ALLOWED_ACE *entry = NULL;
    g_assert_true(GetAce(list, i, (void **)&entry));
    g_assert_true(EqualSid(&entry->SidStart, get_user()) ||
                  IsWellKnownSid(&entry->SidStart, WinLocalSystemSid));
  }
}

static void assert_modes(const char *command, const char *modes) {
  g_auto(RsTestRun) run = rs_test_shell(command, 0);
  g_assert_cmpstr(run.out, ==, modes);
}

static void test_scratch_and_decisions(void) {
  g_autofree char *folder = rs_test_path("own/decisions"), *path = rs_test_path("own/decisions/a");
  g_assert_true(rs_path_make_folder(folder, NULL));
  g_autoptr(RsFile) scratch = rs_file_open_nameless(rs_test_folder(), NULL);
  assert_private(scratch);
  g_autoptr(RsFile) decisions = rs_file_open(path, RS_FILE_UPDATE, NULL);
  assert_private(decisions);
  g_autoptr(RsFile) rewritten = rs_file_open_draft(path, (const char *const[]){NULL}, NULL);
  assert_private(rewritten);
  assert_modes("stat -c %a own own/decisions .roomsort-* own/decisions/a | cut -c 3 | uniq", "0\n");
}

static void test_commands(void) {
  g_free(rs_test_write("in.csv", ROWS));
  assert_modes(
      "chmod 644 in.csv && \"$CLI\" check in.csv --sorted open.csv >&2 &&"
      "echo >kept.csv && chmod 600 kept.csv && \"$CLI\" sort in.csv -o kept.csv >&2 &&"
      "chmod 600 in.csv && \"$CLI\" check in.csv --sorted a.csv --conflicts b.xlsx >&2 &&"
      "\"$CLI\" sort - -o c.csv <in.csv >&2 && cat in.csv | \"$CLI\" sort - -o d.csv >&2 &&"
      "stat -c '%n %a' open.csv kept.csv a.csv b.xlsx c.csv d.csv | sed 's/ ../ /'",
      "open.csv 4\nkept.csv 0\na.csv 0\nb.xlsx 0\nc.csv 0\nd.csv 4\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/readers/narrowing", test_narrowing);
  g_test_add_func("/readers/a-folders-guard-does-not-count", test_a_folders_guard_does_not_count);
  g_test_add_func("/readers/scratch-and-decisions", test_scratch_and_decisions);
  g_test_add_func("/readers/commands", test_commands);
  return g_test_run();
}
