#include "preview/reading-choices.h"

#include "plain-text.h"
#include "reading/mapping.h"
#include "reading/questions.h"
#include "reading/unpacking.h"
#include "table/derived.h"

#include <glib/gi18n-lib.h>

#define MAX_LABEL_CHARS 40

typedef struct {
  const char *label, *value;
} Choice;

static void add(RsChoices *choices, const char *label, const char *value) {
  g_ptr_array_add(choices->labels, rs_plain_line(label, MAX_LABEL_CHARS));
  g_ptr_array_add(choices->values, g_strdup(value));
}

RsChoices *rs_choices_new(void) {
  RsChoices *choices = g_new0(RsChoices, 1);
  choices->labels = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  choices->values = g_ptr_array_new_with_free_func(g_free);
  add(choices, _("Automatic"), NULL);
  return choices;
}

void rs_choices_free(RsChoices *choices) {
  g_ptr_array_unref(choices->labels);
  g_ptr_array_unref(choices->values);
  g_free(choices->found);
  g_free(choices);
}

guint rs_choices_include(RsChoices *choices, const char *value) {
  for (guint i = 0; i < choices->values->len; i++)
    if (g_strcmp0(choices->values->pdata[i], value) == 0)
      return i;
  add(choices, value, value);
  return choices->values->len - 1;
}

static void add_all(RsChoices *choices, const Choice *list) {
  for (; list->label; list++)
    add(choices, _(list->label), list->value);
}

static void set_found(RsChoices *choices, const char *value) {
  guint index = rs_choices_include(choices, value);
  choices->found = g_strdup(choices->labels->pdata[index]);
}

static gboolean list_sheets(const RsSource *source, RsChoices *choices) {
  RsTable *table = rs_source_get_table(source);
  const char *const *sheets = rs_table_get_sheets(table);
  if (!sheets)
    return FALSE;
  for (; *sheets; sheets++)
    add(choices, *sheets, *sheets);
  set_found(choices, rs_table_get_sheet(table));
  return TRUE;
}

static gboolean list_date_orders(const RsSource *source, RsChoices *choices) {
  add_all(choices, (const Choice[]){{N_("Day first"), "dmy"}, {N_("Month first"), "mdy"}, {0}});
  RsDateOrder order = rs_mapping_get_date_order(source);
  if (order == RS_DATE_ORDER_UNKNOWN)
    choices->found = g_strdup(_("Settled by the whole file"));
  else
    set_found(choices, order == RS_DATE_ORDER_DMY ? "dmy" : "mdy");
  return rs_mapping_has_date_order(source);
}

static gboolean list_separators(const RsSource *source, RsChoices *choices) {
  RsTable *table = rs_table_get_original(rs_source_get_table(source));
  add_all(choices, (const Choice[]){{N_("Comma"), ","},
                                    {N_("Semicolon"), ";"},
                                    {N_("Tab"), "\t"},
                                    {N_("Vertical bar"), "|"},
                                    {0}});
  set_found(choices, (const char[]){rs_table_get_separator(table), '\0'});
  return !rs_table_is_converted(table);
}

static gboolean list_charsets(const RsSource *source, RsChoices *choices) {
  RsTable *table = rs_table_get_original(rs_source_get_table(source));
  add_all(choices, (const Choice[]){{N_("Unicode"), "UTF-8"},
                                    {N_("Unicode (UTF-16)"), "UTF-16LE"},
                                    {N_("Western European"), "windows-1252"},
                                    {N_("Western (Mac)"), "macintosh"},
                                    {N_("Western (DOS)"), "IBM850"},
                                    {N_("Central European"), "windows-1250"},
                                    {N_("Central European (ISO)"), "ISO-8859-2"},
                                    {N_("Baltic"), "windows-1257"},
                                    {N_("Cyrillic"), "windows-1251"},
                                    {N_("Greek"), "windows-1253"},
                                    {N_("Turkish"), "windows-1254"},
                                    {N_("Hebrew"), "windows-1255"},
                                    {N_("Arabic"), "windows-1256"},
                                    {N_("Japanese"), "Shift_JIS"},
                                    {N_("Korean"), "EUC-KR"},
                                    {N_("Simplified Chinese"), "GB18030"},
                                    {N_("Traditional Chinese"), "Big5"},
                                    {0}});
  set_found(choices, rs_table_get_charset(table));
  return !rs_table_is_converted(table);
}

/* Most of the rest matter only once a question about them has been answered. */

static gboolean list_end_dates(const RsSource *source, RsChoices *choices) {
  add_all(choices,
          (const Choice[]){{N_("Still booked"), "inclusive"}, {N_("Free"), "exclusive"}, {0}});
  return FALSE;
}

static gboolean list_duration_units(const RsSource *source, RsChoices *choices) {
  add_all(choices,
          (const Choice[]){
              {N_("Minutes"), "minutes"}, {N_("Hours"), "hours"}, {N_("Days"), "days"}, {0}});
  return FALSE;
}

static gboolean list_lengths(const RsSource *source, RsChoices *choices) {
  for (guint minutes = 5; minutes <= 8 * 60; minutes += minutes < 60    ? 5
                                                        : minutes < 180 ? 15
                                                                        : 60) {
    RsChoice length = rs_length_choice_new(minutes);
    add(choices, length.label, length.value);
    g_free(length.label);
    g_free(length.value);
  }
  const RsReading *reading = rs_source_get_reading(source);
  return rs_roles_have(&reading->roles, RS_ROLE_START_TIME) && !rs_roles_have_end(&reading->roles);
}

static gboolean list_years(const RsSource *source, RsChoices *choices) {
  const RsUnpacking *unpacking = rs_source_get_facts(source)->unpacking;
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  for (int year = g_date_time_get_year(now) + 3; year >= 2000; year--) {
    g_autofree char *value = g_strdup_printf("%d", year);
    add(choices, value, value);
  }
  return unpacking && unpacking->years.n_columns;
}

static gboolean list_grids(const RsSource *source, RsChoices *choices) {
  add_all(choices,
          (const Choice[]){{N_("A grid of rooms"), "rooms"}, {N_("A list"), RS_OPTION_NONE}, {0}});
  gboolean is_grid = rs_table_is_derived(rs_source_get_table(source));
  set_found(choices, is_grid ? "rooms" : RS_OPTION_NONE);
  return is_grid;
}

static gboolean list_decimal_marks(const RsSource *source, RsChoices *choices) {
  add_all(choices, (const Choice[]){{N_("Point"), "point"}, {N_("Comma"), "comma"}, {0}});
  return FALSE;
}

static gboolean list_times(const RsSource *source, RsChoices *choices) {
  add_all(choices, (const Choice[]){{N_("As booked"), "booked"}, {N_("Actual"), "actual"}, {0}});
  return rs_roles_have(&rs_source_get_reading(source)->times.other, RS_ROLE_START);
}

static gboolean list_free_days(const RsSource *source, RsChoices *choices) {
  add_all(choices, (const Choice[]){{N_("Checked"), "check"}, {N_("Ignored"), "ignore"}, {0}});
  return rs_source_get_reading(source)->filters.availability != RS_NO_COLUMN;
}

static gboolean list_references(const RsSource *source, RsChoices *choices) {
  int column = rs_source_get_reading(source)->filters.reference;
  add(choices, _("None"), RS_OPTION_NONE);
  if (column == RS_NO_COLUMN)
    return FALSE;
  g_autofree char *value = rs_format_column(rs_source_get_column_names(source), column);
  add(choices, rs_source_get_column_names(source)[column], value);
  set_found(choices, value);
  return TRUE;
}

static gboolean list_repeats(const RsSource *source, RsChoices *choices) {
  add(choices, _("Each row once"), RS_OPTION_NONE);
  return FALSE;
}

static gboolean list_week_numbers(const RsSource *source, RsChoices *choices) {
  const RsReading *reading = rs_source_get_reading(source);
  add_all(choices, (const Choice[]){{N_("Start with the term"), "term"},
                                    {N_("Are the calendar’s"), "calendar"},
                                    {0}});
  set_found(choices, reading->series.has_iso_weeks ? "calendar" : "term");
  return rs_reading_dates_weeks(reading);
}

static gboolean list_terms(const RsSource *source, RsChoices *choices) {
  const RsSeriesReading *series = &rs_source_get_reading(source)->series;
  const guint count = series->plan ? series->plan->terms.count : 0;
  for (guint i = 0; i < count; i++)
    add(choices, series->plan->terms.of[i].name, series->plan->terms.of[i].name);
  add(choices, _("All"), RS_OPTION_NONE);
  return series->has_term && count > 1;
}

static gboolean list_term_parts(const RsSource *source, RsChoices *choices) {
  const RsTermPlan *plan = rs_source_get_reading(source)->series.plan;
  for (guint i = 0; plan && i < plan->named.count; i++)
    if (*plan->named.of[i].part)
      rs_choices_include(choices, plan->named.of[i].part);
  add(choices, _("None of them"), RS_OPTION_NONE);
  return plan && plan->may_be_whole;
}

static gboolean list_sheet_names(const RsSource *source, RsChoices *choices) {
  add_all(choices, (const Choice[]){{N_("Are different sites"), "site"},
                                    {N_("Share their rooms"), RS_OPTION_NONE},
                                    {0}});
  return FALSE;
}

static gboolean list_nothing(const RsSource *source, RsChoices *choices) {
  return FALSE;
}

const RsListedOption *rs_listed_options_get(void) {
  static const RsListedOption options[RS_N_LISTED_OPTIONS] = {
      {"sheet", N_("Sheet"), list_sheets},
      {"date-order", N_("Date order"), list_date_orders},
      {"year", N_("Year of the first dates"), list_years},
      {"decimal", N_("Decimal mark"), list_decimal_marks},
      {"end-date", N_("Last day"), list_end_dates},
      {"duration-unit", N_("Unit of durations"), list_duration_units},
      {"length", N_("Each booking lasts"), list_lengths},
      {"times", N_("Times to check"), list_times},
      {"free-days", N_("Whole days marked as free"), list_free_days},
      {"same-booking", N_("Booking reference"), list_references},
      {"repeat", N_("Repeating bookings"), list_repeats},
      {"week-numbers", N_("Week numbers"), list_week_numbers},
      {"term-name", N_("Term to check"), list_terms},
      {"whole-term", N_("Runs for the whole term"), list_term_parts},
      {"sheet-names", N_("The sheets"), list_sheet_names},
      {"grid", N_("Read as"), list_grids},
      {"zone", N_("Time zone"), list_nothing},
      {"delimiter", N_("Separator"), list_separators},
      {"encoding", N_("Character set"), list_charsets},
  };
  return options;
}
