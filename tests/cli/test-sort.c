/* roomsort-cli sort, run as a user runs it. */
#include "support/cli.h"
#include "support/files.h"
#include "support/read-back.h"

/* More than the first rows, from which types and styles are guessed. */
#define N_FILLERS 300

static void given(const char *name, const char *text) {
  g_free(rs_test_write(name, text));
}

/* `said` is part of the summary. */
static void sorts(const char *input, const char *options, const char *output, const char *said) {
  given("in.csv", input);
  g_autofree char *arguments = g_strconcat("sort in.csv -o out.csv ", options, NULL);
  g_auto(RsTestRun) run = rs_test_cli(arguments, 0);
  rs_test_assert_file("out.csv", output);
  rs_test_assert_contains(run.out, said);
}

static void refuses(const char *input, const char *options, int status, const char *cause) {
  given("in.csv", input);
  given("out.csv", "old");
  g_autofree char *arguments = g_strconcat("sort in.csv -o out.csv ", options, NULL);
  rs_test_cli_refuses(arguments, status, cause);
  rs_test_assert_file("out.csv", "old");
}

static char *with_fillers(const char *before, const char *filler, guint count, const char *after) {
  GString *text = g_string_new(before);
  for (guint i = 0; i < count; i++)
    g_string_append(text, filler);
  return g_string_free(g_string_append(text, after), FALSE);
}

static void test_keys(void) {
  const char *table = "a:b,2,x\n1,q,z\n1,P,y\n0,r,y\n";
  sorts(table, "--key a:b:desc --key X", "a:b,2,x\n1,P,y\n1,q,z\n0,r,y\n",
        "Sorted by a:b (number, largest first), then by x (natural, A to Z).");
  sorts(table, "--key 3:desc:text", "a:b,2,x\n1,q,z\n1,P,y\n0,r,y\n", "x (text, Z to A)");
  sorts("x,1\nb,1\na,2\n", "--key 1 --header 1", "x,1\na,2\nb,1\n", "Sorted by x (natural");
  refuses(table, "--key price", 1, "There is no column “price”. The columns are: a:b, 2, x");
  refuses(table, "--key 4", 1, "no column “4”");
  refuses(table, "--key x:money", 2, "“money” is not a type");
  refuses("x,x\n1,a\n", "--key x", 1, "More than one column");
  rs_test_cli_refuses("sort in.csv", 2, "-o");
  rs_test_cli_refuses("sort in.csv -o in.csv", 1, "in.csv");
  rs_test_cli_refuses("sort in.csv -o out.pdf", 1, ".csv or .xlsx");
}

static void test_empty_and_unreadable_go_last(void) {
  const char *table = "v,id\nx,a\n2,b\n ,c\n10,d\n";
  sorts(table, "-k v", "v,id\n2,b\n10,d\n ,c\nx,a\n", "“x” in row 2 of “in.csv”");
  sorts(table, "-k v:desc", "v,id\n10,d\n2,b\n ,c\nx,a\n",
        "1 cell of v cannot be read as a number");
  sorts("id,v\nshort\nb,1\n", "-k v", "id,v\nb,1\nshort\n", "2 rows sorted");
}

static void test_unique(void) {
  sorts("v,id\n1,a\n1.0,b\nx,c\nX,d\nx,e\n", "-u -k v:number", "v,id\n1,a\nX,d\nx,c\n",
        "2 duplicate rows were dropped.");
  rs_test_cli_expect("sort in.csv -u -k v:number -o out.csv",
                     "rows=5 written=3 dropped=2 unreadable=3");
  sorts("k,v\nb,1\r\na,2\nB,1\nb,1", "-u", "k,v\nB,1\na,2\nb,1\r\n", "whole row");
  sorts("code,id\n7,a\n007,b\n22E1,c\n220,d\n", "-u -k code",
        "code,id\n7,a\n007,b\n22E1,c\n220,d\n", "natural");
  sorts("v,id\né\xff,a\né\xfe,b\né,c\n", "-u -k v --encoding UTF-8",
        "v,id\né,c\né\xfe,b\né\xff,a\n", "as text");
}

static void test_type_is_settled_by_the_whole_file(void) {
  g_autofree char *words = with_fillers("", "b,x\n", 2 * N_FILLERS, "a,x\n");
  g_autofree char *input = with_fillers("v,id\n", "1,x\n", N_FILLERS, words);
  g_autofree char *ones = with_fillers("a,x\n", "1,x\n", N_FILLERS, "");
  g_autofree char *output = with_fillers("v,id\n", "b,x\n", 2 * N_FILLERS, ones);
  sorts(input, "-k v:desc", output, "natural");

  g_autofree char *late = with_fillers("v,id\n", ",x\n", N_FILLERS, "1.5,a\n1.25,b\n-3,c\n");
  g_autofree char *sorted = with_fillers("v,id\n-3,c\n1.25,b\n1.5,a\n", ",x\n", N_FILLERS, "");
  sorts(late, "-k v", sorted, "number");
  sorts("v,id\nb,1\n-2.5,2\na,3\n", "-k v", "v,id\n-2.5,2\na,3\nb,1\n", "sorted as words");
}

static void test_decimal_mark(void) {
  g_autofree char *input = with_fillers("v;id\n1.200;a\n", "900;x\n", N_FILLERS, "0,5;z\n");
  g_autofree char *output = with_fillers("v;id\n0,5;z\n", "900;x\n", N_FILLERS, "1.200;a\n");
  sorts(input, "-k v", output, "decimal comma");
  sorts("v;w\n1.200;0,5\n900;1\n", "-k v", "v;w\n900;1\n1.200;0,5\n", "decimal comma");
  sorts("v;id\n2.100;a\n1.200;b\n", "-k v", "v;id\n1.200;b\n2.100;a\n", "2 rows");
  sorts("v,id\n\"1,200\",a\n900,b\n", "-k v", "v,id\n900,b\n\"1,200\",a\n",
        "a comma for thousands");
  const char *open = "v;id\n1,200;a\n900;b\n";
  refuses(open, "-k v", 1, "--decimal point|comma");
  sorts(open, "-k v --decimal point", "v;id\n900;b\n1,200;a\n", "decimal point");
  sorts(open, "-k v --decimal comma", open, "decimal comma");
  refuses("v,id\n1.5,a\n\"2,5\",b\n1.200,c\n", "-k v", 1, "“1.200”");
}

static void test_dates(void) {
  g_autofree char *input =
      with_fillers("v,id\n2/1/2024,a\n", "1/2/2024,x\n", N_FILLERS, "1/13/2024,z\n");
  g_autofree char *output =
      with_fillers("v,id\n", "1/2/2024,x\n", N_FILLERS, "1/13/2024,z\n2/1/2024,a\n");
  sorts(input, "-k v", output, "month first");
  const char *open = "v,id\n2/1/2024,a\n1/2/2024,b\n";
  refuses(open, "-k v", 1, "--date-order");
  sorts(open, "-k v --date-order dmy", open, "day first");
  refuses("v,id\n13/1/2024,a\n1/13/2024,b\n", "-k v", 1, "row 3");
  sorts("v,w\n2/1/2024,1/31/2024\n1/2/2024,\n", "-k v", "v,w\n1/2/2024,\n2/1/2024,1/31/2024\n",
        "month first");

  const char *mixed = "v,id\n2024-07-01T09:00:00Z,a\n2024-07-01 10:00,b\n";
  refuses(mixed, "-k v", 1, "--zone");
  sorts(mixed, "-k v --zone Europe/Berlin", "v,id\n2024-07-01 10:00,b\n2024-07-01T09:00:00Z,a\n",
        "date");
  sorts("v,id\n1:00 PM,a\n9:00 AM,b\n", "-k v", "v,id\n9:00 AM,b\n1:00 PM,a\n", "earliest first");
}

static void test_headers(void) {
  sorts("Stock list\n\nitem,n,place\nb,1,x\nitem,n,place\na,2,y\n", "-k item",
        "item,n,place\na,2,y\nb,1,x\n", "1 title row above the header was left out.\n1 repeat");
  sorts("en,de\nzoo,Zoo\nRoom,Start\nant,Ameise\n", "-k en",
        "en,de\nant,Ameise\nRoom,Start\nzoo,Zoo\n", "3 rows");
  sorts("item,2024-01-01\nb,1\na,2\n", "-k item", "item,2024-01-01\na,2\nb,1\n", "2 rows");
  sorts(",2023,2024\nb,1,2\na,2,3\n", "-k 2024:desc", ",2023,2024\na,2,3\nb,1,2\n", "2 rows");
  sorts("3\n1\n2\n", "-k 1", "1\n2\n3\n", "no header");
  sorts("word\nzoo\nword\n", "-k word", "word\nword\nzoo\n", "2 rows");
  sorts("z,,,\nb,1,2,3\na,1,2,3\n", "-k 1 --no-header", "a,1,2,3\nb,1,2,3\nz,,,\n", "3 rows");
  sorts("z,,,\nb,1,2,3\na,1,2,3\n", "-k 1 --header 1", "z,,,\na,1,2,3\nb,1,2,3\n", "2 rows");
  sorts("a,b\n", "-k a", "a,b\n", "0 rows");
}

static void test_header_is_never_a_guess(void) {
  const char *fruit = "kiwi,50,2\nplum,10,9\nfig,30,5\n";
  refuses(fruit, "-k 2", 1, "--header ROW|none");
  sorts(fruit, "-k 2 --header none", "plum,10,9\nfig,30,5\nkiwi,50,2\n", "no header");
  refuses(fruit, "-k 2 --header 9", 1, "Row 9");
  refuses(fruit, "-k 2 --header top", 2, "row’s number");
  const char *thin = "Name,,\nZed,,\nAnn,Oslo,late\nBob,Bern,3\n";
  refuses(thin, "-k 1", 1, "--header");
  sorts(thin, "-k Name", "Name,,\nAnn,Oslo,late\nBob,Bern,3\nZed,,\n", "3 rows");
  sorts(thin, "-k 1 --header 3", "Ann,Oslo,late\nBob,Bern,3\n", "2 title rows");
  refuses("Zoe,Oslo\nAnn,Bern\n", "-k 1", 1, "--header");
  refuses("Name,Town\nZoe,Rome\nAnn,Oslo\nBo,Bern\n", "-k Oslo", 1, "--header");
  refuses("item,n\nkiwi,lots\nb,1\na,2\n", "-k 1", 1, "--header");
  refuses(",n\nkiwi,lots\nb,1\na,2\n", "-k 1", 1, "--header");
  refuses("b,1\nitem,n\na,2\n", "-k item", 1, "--header");
}

static void test_plain_headers_need_no_question(void) {
  sorts("Year,2023,2024\nb,1,2\na,7,3\n", "-k 1", "Year,2023,2024\na,7,3\nb,1,2\n", "2 rows");
  sorts("Name,Mail\nb,b@x.org\na,a@x.org\n", "-k 1", "Name,Mail\na,a@x.org\nb,b@x.org\n", "2 rows");
  sorts("b,2024-01-02\na,2024-01-01\n", "-k 1", "a,2024-01-01\nb,2024-01-02\n", "no header");
  g_autofree char *towns = with_fillers("Town\n", "Bern\n", 30, "Oslo\nOslo\n");
  sorts(towns, "-k 1", towns, "32 rows");

  const char *titles[] = {"Hotel Elm,,,\nBookings,,,\n", "Hotel Elm,Report,by Jo,page 1\n\n",
                          "Period,2024-01-01,2024-01-31,\n", ",Stay,,Guest\n",
                          "Rooms,Nights,Paid\n2,4,300\n\n"};
  for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
    g_autofree char *input =
        g_strconcat(titles[i], "Room,Arrival,Departure,Name\nOak,2024-01-05,2024-01-07,b\n",
                    "Elm,2024-01-02,2024-01-04,a\n", NULL);
    for (int by_name = FALSE; by_name <= TRUE; by_name++)
      sorts(
          input, by_name ? "-k Room" : "-k 1",
          "Room,Arrival,Departure,Name\nElm,2024-01-02,2024-01-04,a\nOak,2024-01-05,2024-01-07,b\n",
          "above the header");
  }
}

static void test_unique_keeps_what_may_differ(void) {
  sorts("k,id\naB,p\nAb,q\n,r\n ,s\naB ,t\n", "-u -k k", "k,id\nAb,q\naB,p\n,r\n ,s\n",
        "1 duplicate");
  sorts("k,id\né,p\nÉ,q\né,r\n", "-u -k k:text", "k,id\nÉ,q\né,p\n", "1 duplicate");
  sorts("k,id\n$5,p\n€5,q\n$5.00,r\n", "-u -k k", "k,id\n$5,p\n€5,q\n", "1 duplicate");
  sorts("k,id\n#N/A,p\n#N/A,q\n,r\n,s\n", "-u -k k:bytes", "k,id\n#N/A,p\n#N/A,q\n,r\n,s\n",
        "4 rows");
  sorts("k,v\na,\nA,\na,\n", "-u -k k -k v", "k,v\nA,\na,\n", "1 duplicate");
}

static void test_one_sheet(void) {
  g_auto(RsTestRun) run = rs_test_shell(
      "/usr/bin/python3 -c \"import openpyxl; b = openpyxl.Workbook(); b.active.append(['n']); "
      "b.active.append([1]); b.create_sheet('May'); b.create_sheet('June'); b.save('in.xlsx')\" && "
      "$CLI sort in.xlsx -k n -o out.csv",
      0);
  rs_test_assert_contains(run.out, "The others are: May, June.");
  rs_test_cli_refuses("sort in.xlsx --sheet May/June -o out.csv", 2, "Only one sheet");
}

/* A limit on the size of files stands for a small disk. */
static void test_endless_input(void) {
  const char *cases[][2] = {
      {"yes x | tr -d '\\n'", "row 1 is longer than 1 MiB"},
      {"seq 200000; yes x | tr -d '\\n'", "row 200001 is longer than 1 MiB"},
      {"seq 200000; printf '\"'; yes", "opens in row 200001"},
      {"seq 200000; cat /dev/zero", "row 200001 is longer than 1 MiB"},
      {"printf '\\377\\376'; yes xx | tr -d '\\n'", "row 1 is longer than 1 MiB"},
      {"cat /dev/zero", "binary file"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *command =
        g_strdup_printf("ulimit -f 16384; (%s) | $CLI sort - -o out.csv", cases[i][0]);
    g_auto(RsTestRun) run = rs_test_shell(command, 1);
    rs_test_assert_contains(run.err, cases[i][1]);
  }
}

static void test_charsets(void) {
  sorts("Stadt;Land\nZ\xfcrich;Schweiz\n\xd6rebro;S\xfc"
        "dschweden\nPassau;Bayern\n",
        "-k stadt",
        "Stadt;Land\n\xd6rebro;S\xfc"
        "dschweden\nPassau;Bayern\nZ\xfcrich;Schweiz\n",
        "windows-1252");
  given("in.csv", "k\tv\nz\t1\né\t2\n");
  g_auto(RsTestRun) run = rs_test_shell(
      "iconv -f UTF-8 -t UTF-16 in.csv | $CLI sort - -k k -o - | iconv -f UTF-16 -t UTF-8", 0);
  g_assert_cmpstr(run.out, ==, "k\tv\né\t2\nz\t1\n");
}

static void test_several_files_and_workbooks(void) {
  given("more.csv", "Day;Name;Note\n13/1/2024;b;x\n2/3/2024;d;y\n");
  sorts("Name,Day\nc,2/3/2024\na,1/12/2024\ne,12/31/2024\n", "more.csv -k day",
        "\xef\xbb\xbfName,Day,Note\na,1/12/2024,\nb,13/1/2024,x\nc,2/3/2024,\nd,2/3/2024,y\ne,12/"
        "31/2024,\n",
        "more.csv: UTF-8, day first");
  given("more.csv", "v;k\n1;b\n2;a\n");
  sorts("k,v\nb,1\n=c,3\n", "more.csv -u", "\xef\xbb\xbfk,v\n=c,3\na,2\nb,1\n", "1 duplicate");

  rs_test_cli_expect("sort in.csv more.csv -u -k v:desc -o out.xlsx", "written=3");
  rs_test_assert_read_back("sheet out.xlsx Sorted | cut -d'|' -f1", "k\n=c\na\nb\n");
  rs_test_cli_expect("sort out.xlsx -k v -o out.csv", "written=3");
  rs_test_assert_file("out.csv", "\xef\xbb\xbfk,v\nb,1\na,2\n'=c,3\n");
}

static void test_schema(void) {
  given("s", "name char 3\nage integer\n");
  sorts("bo\t30\nZoë\t\nal\t4\nAl\t30\n", "--schema s -k age:desc -k name",
        "Al\t30\nbo\t30\nal\t4\nZoë\t\n", "name (bytes");
  refuses("al\t4\nanna\t5\n", "--schema s -k age", 1,
          "Row 2 of “in.csv” does not fit the schema. “anna” is too long");
  refuses("al\t4\n\nbo\t4.5\n", "--schema s -k name", 1,
          "Row 3 of “in.csv” does not fit the schema. “4.5” in age");
  refuses("al\t4\tx\n", "--schema s", 1, "3 fields instead of 2");
  refuses("al\t4\n", "--schema missing", 1, "“missing” cannot be read");
  rs_test_cli_refuses("sort in.csv --schema s -o s", 1, "“s”");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/sort/keys", test_keys);
  g_test_add_func("/sort/empty-and-unreadable-go-last", test_empty_and_unreadable_go_last);
  g_test_add_func("/sort/unique", test_unique);
  g_test_add_func("/sort/type-is-settled-by-the-whole-file",
                  test_type_is_settled_by_the_whole_file);
  g_test_add_func("/sort/decimal-mark", test_decimal_mark);
  g_test_add_func("/sort/dates", test_dates);
  g_test_add_func("/sort/headers", test_headers);
  g_test_add_func("/sort/header-is-never-a-guess", test_header_is_never_a_guess);
  g_test_add_func("/sort/plain-headers-need-no-question", test_plain_headers_need_no_question);
  g_test_add_func("/sort/unique-keeps-what-may-differ", test_unique_keeps_what_may_differ);
  g_test_add_func("/sort/one-sheet", test_one_sheet);
  g_test_add_func("/sort/endless-input", test_endless_input);
  g_test_add_func("/sort/charsets", test_charsets);
  g_test_add_func("/sort/several-files-and-workbooks", test_several_files_and_workbooks);
  g_test_add_func("/sort/schema", test_schema);
  return g_test_run();
}
