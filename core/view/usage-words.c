/* Usage in words, for the window and the report alike. */
#include "base/words.h"
#include "booking/when.h"
#include "check/summary.h"
#include "view/usage.h"

#include <glib/gi18n-lib.h>

char *rs_usage_say_share(double share) {
  guint percent = (guint)(share * 100 + 0.5);
  if (!percent && share > 0)
    /* xgettext: no-c-format */
    return g_strdup(_("<1%"));
  /* xgettext: c-format */
  return g_strdup_printf(C_("a share", "%u%%"), percent);
}

/* Small amounts have a decimal. */
static char *say_amount(double amount) {
  guint64 tenths = (guint64)(amount * 10 + 0.5);
  return tenths % 10 && amount < 100 ? g_strdup_printf("%.1f", amount)
                                     : rs_words_count((guint64)(amount + 0.5));
}

static char *say_in_units(const RsUsage *usage, double amount) {
  guint64 count = amount > 0.95 && amount < 1.05 ? 1 : MAX((guint64)amount, 2);
  g_autofree char *number = say_amount(amount);
  switch (usage->unit) {
  case RS_USAGE_NIGHTS:
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s night", "%s nights", count), number);
  case RS_USAGE_DAYS:
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s day", "%s days", count), number);
  case RS_USAGE_PERIODS:
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s period", "%s periods", count), number);
  default:
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s hour", "%s hours", count), number);
  }
}

static char *say_time(const RsUsage *usage, const RsUse *use) {
  g_autofree char *booked = say_amount(use->booked), *open = say_in_units(usage, use->open);
  /* Translators: as in "5 of 10 hours". */
  return g_strdup_printf(C_("time booked", "%s of %s"), booked, open);
}

char *rs_usage_say_room(const RsUsage *usage, const RsUse *use) {
  g_autofree char *time = say_time(usage, use);
  g_autofree char *share = use->seats > 0 ? rs_usage_say_share(use->people / use->seats) : NULL;
  /* Translators: as in "5 of 10 hours, 60% of seats filled". */
  return share ? g_strdup_printf(_("%s, %s of seats filled"), time, share) : g_steal_pointer(&time);
}

char *rs_usage_explain_ranked(const RsUsage *usage) {
  if (usage->ranked->len == usage->n_rooms)
    return g_strdup(_("The share of its open time that each is booked"));
  g_autofree char *all = rs_words_count(usage->n_rooms);
  return g_strdup_printf(
      _("The %1$d most used and the %1$d least used of %2$s. The workbook has all."),
      RS_USAGE_RANKED, all);
}

char *rs_usage_say_total(const RsUsage *usage) {
  g_autofree char *share = rs_usage_say_share(rs_use_get_share(&usage->total));
  g_autofree char *time = say_time(usage, &usage->total);
  GString *text = g_string_new(NULL);
  /* Translators: as in "50% is booked: 5 of 10 hours." */
  g_string_printf(text, _("%s is booked: %s."), share, time);
  if (usage->outside >= 0.05) {
    g_autofree char *outside = say_in_units(usage, usage->outside);
    g_string_append_printf(g_string_append_c(text, ' '), _("Booked outside the open hours: %s."),
                           outside);
  }
  if (usage->total.seats > 0) {
    g_autofree char *filled = rs_usage_say_share(usage->total.people / usage->total.seats);
    g_string_append_printf(g_string_append_c(text, ' '), _("Bookings fill %s of their seats."),
                           filled);
  }
  return g_string_free(text, FALSE);
}

const char *rs_usage_explain_heat(const RsUsage *usage) {
  if (rs_summary_has_things(usage->result))
    return _("The share of them all that is booked at each time");
  return usage->unit == RS_USAGE_HOURS ? _("The share of all rooms that is booked in each hour")
         : usage->unit == RS_USAGE_PERIODS
             ? _("The share of all rooms that is booked in each period")
             : _("The share of all rooms that is booked on each weekday");
}

char *rs_usage_name_weekday(const RsUsage *usage, guint weekday) {
  return usage->has_weekdays ? rs_when_weekdays(1U << weekday) : g_strdup("");
}

char *rs_usage_name_column(const RsUsage *usage, guint column) {
  return usage->unit == RS_USAGE_HOURS || usage->unit == RS_USAGE_PERIODS
             ? g_strdup_printf("%u", column)
             : g_strdup("");
}

char *rs_usage_name_cell(const RsUsage *usage, guint weekday, guint column) {
  g_autofree char *day = rs_usage_name_weekday(usage, weekday);
  g_autofree char *time = usage->unit == RS_USAGE_HOURS ? rs_when_time(column * RS_HOUR)
                          : usage->unit == RS_USAGE_PERIODS
                              ? rs_when_lesson(column * RS_LESSON_SECONDS)
                              : g_strdup("");
  return g_strstrip(g_strjoin(" ", day, time, NULL));
}
