/* Who can read an output. Access is written as by getfacl, cut short: "u6 u:77:4 g0 m4 o0". */
#include "base/output.h"
#include "support/cli.h"
#include "support/jobs.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <linux/posix_acl.h>
#include <sys/syscall.h>
#include <sys/xattr.h>

#define LIST "system.posix_acl_access"
#define SHARED "u6 u:77:4 g0 m4 o0"
#define STRANGER 4242

typedef struct {
  guint16 tag, rights;
  guint32 id;
} Entry;

typedef struct {
  guint32 version;
  Entry entries[8];
} List;

static gboolean may_change_groups = TRUE;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int fchown(int fd, uid_t owner, gid_t group) {
  errno = EPERM;
  return may_change_groups ? (int)syscall(SYS_fchown, fd, owner, group) : -1;
}

static gsize parse(const char *text, List *list) {
  g_auto(GStrv) words = g_strsplit(text, " ", 0);
  *list = (List){GUINT32_TO_LE(2)};
  for (guint i = 0; words[i]; i++) {
    const char *word = words[i];
    const guint16 tags[] = {
        ['u'] = ACL_USER_OBJ, ['g'] = ACL_GROUP_OBJ, ['m'] = ACL_MASK, ['o'] = ACL_OTHER};
    gboolean is_named = word[1] == ':';
    list->entries[i] =
        (Entry){GUINT16_TO_LE(is_named ? ACL_USER : tags[(guchar)*word]),
                GUINT16_TO_LE(word[strlen(word) - 1] - '0'),
                GUINT32_TO_LE(is_named ? g_ascii_strtoull(word + 2, NULL, 10) : G_MAXUINT32)};
  }
  return sizeof list->version + g_strv_length(words) * sizeof(Entry);
}

static void set_list(const char *path, const char *name, const char *access) {
  List list;
  gsize size = parse(access, &list);
  g_assert_no_errno(setxattr(path, name, &list, size, 0));
}

static char *make(const char *name, const char *access) {
  char *path = rs_test_write(name, RS_TEST_HEADER "A,2024-03-01,09:00,2024-03-01,10:00,Ann\n");
  set_list(path, LIST, access);
  return path;
}

static GStatBuf assert_access(const char *name, const char *access) {
  g_autofree char *path = rs_test_path(name);
  GStatBuf about;
  g_assert_no_errno(g_stat(path, &about));
  List found;
  List expected;
  gssize size = getxattr(path, LIST, &found, sizeof found);
  if (size > 0) {
    g_assert_cmpmem(&found, size, &expected, parse(access, &expected));
    return about;
  }
  g_autofree char *bits = g_strdup_printf("u%o g%o o%o", about.st_mode >> 6 & 7,
                                          about.st_mode >> 3 & 7, about.st_mode & 7);
  g_assert_cmpstr(bits, ==, access);
  return about;
}

static void save(const char *const *inputs) {
  g_autofree char *path = rs_test_path("out.csv");
  g_autoptr(RsOutput) output = rs_output_open_derived(path, inputs, NULL);
  g_assert_true(output && rs_output_commit(output, NULL));
}

/* Any but the last may be NULL, for no such file. */
static void check(const char *old, const char *input, const char *other, const char *expected) {
  g_test_message("%s, %s, %s", old ? old : "", input ? input : "", other ? other : "");
  g_autofree char *output = old ? make("out.csv", old) : rs_test_path("out.csv");
  g_autofree char *first = input ? make("a.csv", input) : NULL;
  g_autofree char *second = other ? make("b.csv", other) : NULL;
  save((const char *[]){first, second, NULL});
  assert_access("out.csv", expected);
  g_unlink(output);
}

static gboolean has_lists(void) {
  if (getxattr(rs_test_folder(), LIST, NULL, 0) >= 0 || errno == ENODATA)
    return TRUE;
  g_test_skip("This file system has no access lists");
  return FALSE;
}

static void test_replaced(void) {
  if (!has_lists())
    return;
  check(SHARED, NULL, NULL, SHARED);
  set_list(rs_test_folder(), "system.posix_acl_default", "u7 u:88:7 g7 m7 o0");
  check("u6 g4 o0", NULL, NULL, "u6 g4 o0");
  check(NULL, NULL, NULL, "u6 u:88:7 g7 m6 o0");
  check(NULL, "u6 g4 o0", NULL, "u6 g4 o0");
}

static void test_group_cannot_be_kept(void) {
  if (!has_lists())
    return;
  may_change_groups = FALSE;
  check("u6 g6 o0", NULL, NULL, "u6 g0 o0");
  check("u6 g6 o4", NULL, NULL, "u6 g4 o4");
  check("u6 g0 o4", NULL, NULL, "u6 g0 o0");
  check("u6 u:77:6 g4 m6 o0", NULL, NULL, "u6 u:77:6 g0 m6 o0");
  check("u6 u:77:6 g0 m6 o4", NULL, NULL, "u6 u:77:6 g0 m6 o0");
  check(NULL, "u6 g4 o0", NULL, "u6 g0 o0");
  may_change_groups = TRUE;
}

static void test_derived(void) {
  if (!has_lists())
    return;
  check(NULL, "u4 g4 o4", NULL, "u6 g4 o4");
  check(NULL, "u4 g0 o0", NULL, "u6 g0 o0");
  check(NULL, "u7 g7 o0", NULL, "u6 g4 o0");
  check(NULL, "u6 g0 o4", NULL, "u6 g0 o0");
  check(NULL, SHARED, NULL, SHARED);
  check(NULL, "u6 u:77:0 g4 m4 o4", NULL, "u6 u:77:0 g4 m4 o0");
  check(NULL, "u6 g4 o4", "u6 g0 o0", "u6 g0 o0");
  check(NULL, "u6 g4 o0", SHARED, "u6 g0 o0");
  check("u6 g6 o6", "u6 g4 o0", NULL, "u6 g6 o0");
  check("u6 g0 o0", "u6 g4 o4", NULL, "u6 g0 o0");
  check(SHARED, "u6 g4 o0", NULL, "u6 u:77:4 g0 m0 o0");
}

static void test_owner_and_group(void) {
  if (!has_lists())
    return;
  g_autofree char *old = make("out.csv", "u6 g4 o0");
  if (chown(old, STRANGER, STRANGER) != 0) {
    g_test_skip("Only root can give a file away");
    return;
  }
  save((const char *[]){NULL});
  GStatBuf about = assert_access("out.csv", "u6 g4 o0");
  g_assert_true(about.st_uid == STRANGER && about.st_gid == STRANGER);

  g_autofree char *input = make("in.csv", "u6 g4 o0");
  save((const char *[]){input, NULL});
  g_assert_cmpuint(assert_access("out.csv", "u6 g0 o0").st_uid, ==, geteuid());

  g_unlink(old);
  g_assert_no_errno(chown(input, 0, STRANGER));
  save((const char *[]){input, NULL});
  g_assert_cmpuint(assert_access("out.csv", "u6 g4 o0").st_gid, ==, STRANGER);
}

static void test_commands(void) {
  if (!has_lists())
    return;
  g_free(make("in.csv", "u6 g0 o0"));
  g_auto(RsTestRun) run = rs_test_shell(
      "\"$CLI\" check in.csv --sorted a.csv --conflicts b.xlsx --problems c.csv && "
      "\"$CLI\" sort in.csv -k 1 -o d.csv && \"$CLI\" sort - -k 1 -o e.csv <in.csv && "
      "cat in.csv | \"$CLI\" sort - -k 1 -o piped.csv",
      0);
  const char *names[] = {"a.csv", "b.xlsx", "c.csv", "d.csv", "e.csv"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    assert_access(names[i], "u6 g0 o0");
  assert_access("piped.csv", "u6 g4 o4");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  umask(022);
  g_test_add_func("/readers/replaced", test_replaced);
  g_test_add_func("/readers/group-cannot-be-kept", test_group_cannot_be_kept);
  g_test_add_func("/readers/derived", test_derived);
  g_test_add_func("/readers/owner-and-group", test_owner_and_group);
  g_test_add_func("/readers/commands", test_commands);
  return g_test_run();
}
