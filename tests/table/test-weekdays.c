#include "table/values/moment.h"

enum { MON = 1, TUE = 2, WED = 4, THU = 8, FRI = 16, SAT = 32, SUN = 64 };

static void check_cells(guint expected, const char *const *cells) {
  for (; *cells; cells++) {
    guint got = rs_weekdays_parse(rs_span_of(*cells));
    if (got != expected)
      g_test_fail_printf("\"%s\" is %#x, not %#x", *cells, got, expected);
  }
}

#define DAYS(expected, ...) check_cells(expected, (const char *[]){__VA_ARGS__, NULL})

static void test_lists(void) {
  DAYS(MON | WED | FRI, "MWF", "mwf", "M W F", "M-W-F", "M-W-F--", "M_W_F", "MoWeFr", "MO,WE,FR",
       "Mon;Wed;Fri", "Mondays, Wednesdays and Fridays", "Mo., Mi. und Fr.", "lun/mer/ven",
       "lunes, miércoles y viernes", "segunda-feira, quarta-feira e sexta-feira", "ma wo vr",
       "mån, ons, fre", "pon., śr., pt.");
  DAYS(TUE | THU, "TR", "TuTh", "TTh", "TTH", "TUTH", "T R", "Tues & Thurs", "Di, Do", "-T-R---");
  DAYS(MON | WED, "M-W----", "montags und mittwochs");
  DAYS(SAT | SUN, "SaSu", "Sat/Sun", "SS", "S/Su", "S,U");
  DAYS(SAT, "S", "Saturday");
  DAYS(THU, "R", "Th");
}

static void test_ranges(void) {
  DAYS(MON | TUE | WED | THU | FRI, "Mo-Fr", "M-F", "Mon – Fri", "Monday to Friday", "MTWTF",
       "Mo. bis Fr.", "du lundi au vendredi", "de segunda-feira a sexta-feira");
  DAYS(MON | TUE | WED, "Mon-Wed", "M to W");
  DAYS(FRI | SAT | SUN | MON, "Fri-Mon");
  DAYS(MON | TUE | WED | FRI | SAT | SUN, "Mo-We, Fr-Su");
  DAYS(127, "SMTWTFS", "MTWTFSS", "MTWRFSU", "UMTWRFS");
}

static void test_other_cells(void) {
  DAYS(0, "", "TBA", "3", "Mon 9:00", "Summer", "and", "-", "Mon-", "M-W", "T-Th", "Müller",
       "every other Monday");
}

static void test_every_set_is_read_back(void) {
  static const char *const spellings[][7] = {
      {"M", "T", "W", "R", "F", "S", "U"},
      {"M", "Tu", "W", "Th", "F", "Sa", "Su"},
      {"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"},
      {"Mon ", "Tue ", "Wed ", "Thu ", "Fri ", "Sat ", "Sun "},
  };
  for (gsize style = 0; style < G_N_ELEMENTS(spellings); style++) {
    for (guint days = 1; days < 128; days++) {
      g_autoptr(GString) cell = g_string_new(NULL);
      for (guint day = 0; day < 7; day++)
        g_string_append(cell, days & 1U << day ? spellings[style][day] : "");
      /* Alone, these two pairs of letters are the names of Tuesday and Sunday. */
      if (!g_str_equal(cell->str, "TU") && !g_str_equal(cell->str, "SU"))
        DAYS(days, cell->str);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/weekdays/lists", test_lists);
  g_test_add_func("/weekdays/ranges", test_ranges);
  g_test_add_func("/weekdays/other-cells", test_other_cells);
  g_test_add_func("/weekdays/every-set-is-read-back", test_every_set_is_read_back);
  return g_test_run();
}
