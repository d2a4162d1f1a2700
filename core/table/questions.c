#include "table/questions.h"

#include "table/values/calendar.h"
#include "table/values/moment.h"
#include "table/values/zone.h"

#include <glib/gi18n-lib.h>

char *rs_spell_day(gint32 day) {
  RsDate date = rs_date_from_day(day);
  g_autoptr(GDateTime) time =
      g_date_time_new_utc((int)date.year, (int)date.month, (int)date.day, 0, 0, 0);
  /* Translators: a date such as "3 April 2024", as g_date_time_format() takes it. */
  return g_date_time_format(time, _("%-d %B %Y"));
}

static char *spell_date(const char *cell, RsDateOrder order) {
  RsMoment moment;
  rs_moment_parse_date(rs_span_of(cell), order, &moment);
  if (moment.flags & RS_MOMENT_HAS_DATE)
    return rs_spell_day(moment.day);
  return g_strdup(order == RS_DATE_ORDER_DMY ? _("day first") : _("month first"));
}

GError *rs_question_date_order(guint file, const char *name, RsCitedCell day_first,
                               RsCitedCell month_first, const char *either) {
  g_autofree char *text = NULL, *dmy = NULL, *mdy = NULL;
  if (day_first.row && month_first.row) {
    g_autofree char *dmy_row = g_strdup_printf("%" G_GUINT64_FORMAT, day_first.row);
    g_autofree char *mdy_row = g_strdup_printf("%" G_GUINT64_FORMAT, month_first.row);
    text = g_strdup_printf(_("“%s” in row %s has the day first, but “%s” in row %s has the month "
                             "first. Which is right?"),
                           day_first.text, dmy_row, month_first.text, mdy_row);
    dmy = g_strdup(_("Day first"));
    mdy = g_strdup(_("Month first"));
  } else {
    dmy = spell_date(either, RS_DATE_ORDER_DMY);
    mdy = spell_date(either, RS_DATE_ORDER_MDY);
    text = g_strdup_printf(_("Is “%s” on %s or on %s?"), either, dmy, mdy);
  }
  GError *question = rs_question_new(file, name, "date-order", "--date-order dmy|mdy", text);
  rs_question_add_choice(question, dmy, "dmy");
  rs_question_add_choice(question, mdy, "mdy");
  return question;
}

static void offer_zone(GError *question, const char *zone) {
  g_autofree char *label = g_strdelimit(g_strdup(zone), "_", ' ');
  rs_question_add_choice(question, label, zone);
}

GError *rs_question_which_zone(const char *name, const char *text, const char *likeliest) {
  GError *question = rs_question_new(RS_EVERY_FILE, name, "zone", "--zone NAME", text);
  if (likeliest)
    offer_zone(question, likeliest);
  g_auto(GStrv) zones = rs_zone_list();
  for (GStrv zone = zones; *zone; zone++)
    if (g_strcmp0(*zone, likeliest) != 0)
      offer_zone(question, *zone);
  return question;
}

GError *rs_question_zone(const char *name, const char *instant, const char *wall_clock) {
  g_autofree char *text = g_strdup_printf(
      _("“%s” says which time zone it is in, but “%s” does not. Which one is it in?"), instant,
      wall_clock);
  return rs_question_which_zone(name, text, NULL);
}
