/* A room's or a person's meetings go on one page if their weeks are so alike that it stays
 * readable, as a term's are. Otherwise each week has a page. Terms with no dates never share one.
 */
#include "export/handouts/week-page.h"

#include "base/error.h"
#include "booking/when.h"
#include "export/paper.h"
#include "export/pdf.h"

#include <glib/gi18n-lib.h>

#define MAX_LANES 3
/* Past these, the weeks are not alike, or the page would be black. */
#define MAX_ENTRIES 400
#define MAX_ENTRIES_IN_WEEK 3000
#define MAX_DAYS_FOLDED (2 * 366)

typedef struct {
  const RsHandouts *handouts;
  RsPdf *pdf;
  RsWeekPage page;
  guint n_pages;
} Printing;

static gint32 get_first_day(const RsAppointment *appointment) {
  return rs_day_of(appointment->times.start + appointment->times.start_offset);
}

static gint32 get_last_day(const RsAppointment *appointment) {
  return MAX(rs_day_of(appointment->times.end + appointment->times.end_offset - 1),
             get_first_day(appointment));
}

static char *describe_span(const RsTimeShape *shape, const RsWeek *week) {
  if (!week->entries->len)
    return g_strdup(_("Nothing is booked"));
  gint32 first = week->first_day, last = week->last_day;
  if (!rs_day_is_undated(first)) {
    g_autofree char *from = rs_when_date_in_words(first * RS_DAY);
    g_autofree char *to = rs_when_date_in_words(last * RS_DAY);
    /* Translators: two dates. */
    return first == last ? g_steal_pointer(&from) : g_strdup_printf(_("%1$s to %2$s"), from, to);
  }
  if (first == RS_UNDATED_ONE_DAY)
    return g_strdup("");
  if (shape->cycle)
    return rs_time_shape_add_term(shape, first, g_strdup(""));
  guint from = rs_undated_from_day(first).week, to = rs_undated_from_day(last).week;
  return rs_time_shape_add_term(shape, first,
                                from == to ? rs_when_week(first * RS_DAY)
                                           : g_strdup_printf(_("Weeks %1$u to %2$u"), from, to));
}

static gboolean refuse(GError **error) {
  return rs_fail(
      error, RS_ERROR_LIMIT,
      _("The timetables would have more than %d pages, or a page would have more than %d "
        "bookings. Check a shorter time, or save calendars as a .zip."),
      RS_HANDOUTS_MAX_PAGES, MAX_ENTRIES_IN_WEEK);
}

static gboolean may_go_on(const Printing *printing, GError **error) {
  return rs_view_reader_check(printing->handouts->reader, error) &&
         rs_progress_check(printing->handouts->progress, error);
}

static gboolean print_week(Printing *printing, const RsWeek *week, GError **error) {
  if (++printing->n_pages > RS_HANDOUTS_MAX_PAGES)
    return refuse(error);
  if (!printing->pdf)
    return may_go_on(printing, error);
  g_autofree char *span = describe_span(printing->page.shape, week);
  printing->page.subtitle = span;
  rs_week_page_draw(&printing->page, rs_pdf_get_context(printing->pdf), week);
  printing->page.subtitle = NULL;
  return may_go_on(printing, error) && rs_pdf_end_page(printing->pdf, error);
}

static void free_appointment(gpointer appointment) {
  rs_appointment_clear(appointment);
  g_free(appointment);
}

/* Those that run on into the next week stay in `running`. */
static gboolean print_running(Printing *printing, GPtrArray *running, gint32 monday,
                              GError **error) {
  g_autoptr(RsWeek) week = rs_week_new();
  for (guint i = 0; i < running->len; i++)
    rs_week_add(week, running->pdata[i], monday, monday + 6);
  for (guint i = running->len; i > 0; i--)
    if (get_last_day(running->pdata[i - 1]) <= monday + 6)
      g_ptr_array_remove_index(running, i - 1);
  rs_week_arrange(week);
  return print_week(printing, week, error);
}

/* The agenda's next meetings, up to its end. */
static gboolean print_each_week(Printing *printing, RsAgenda *agenda, GError **error) {
  g_autoptr(GPtrArray) running = g_ptr_array_new_with_free_func(free_appointment);
  g_auto(RsAppointment) next = {0};
  gint32 monday = 0;
  for (gboolean has_next = rs_agenda_next(agenda, &next); has_next || running->len; monday += 7) {
    if (!running->len)
      monday = get_first_day(&next) - (gint32)rs_day_get_weekday(get_first_day(&next));
    for (; has_next && get_first_day(&next) < monday + 7;
         has_next = rs_agenda_next(agenda, &next)) {
      if (running->len == MAX_ENTRIES_IN_WEEK)
        return refuse(error);
      g_ptr_array_add(running, g_memdup2(&next, sizeof next));
      next = (RsAppointment){0};
    }
    if (!print_running(printing, running, monday, error))
      return FALSE;
  }
  return TRUE;
}

/* On one page, its end would stand before its start. */
static gboolean runs_into_next_week(const RsAppointment *appointment) {
  gint32 first = get_first_day(appointment);
  return !rs_day_is_undated(first) && appointment->times.end - appointment->times.start >= RS_DAY &&
         get_last_day(appointment) - first + (gint32)rs_day_get_weekday(first) > 6;
}

/* NULL if they do not go on one page. */
static RsWeek *fold_weeks(RsAgenda agenda) {
  g_autoptr(RsWeek) week = rs_week_new();
  g_auto(RsAppointment) appointment = {0};
  for (guint64 n_read = 0; rs_agenda_next(&agenda, &appointment); n_read++) {
    gint32 first = week->entries->len ? week->first_day : get_first_day(&appointment);
    if (runs_into_next_week(&appointment) || week->entries->len > MAX_ENTRIES ||
        get_last_day(&appointment) - first > MAX_DAYS_FOLDED ||
        n_read > MAX_ENTRIES * MAX_DAYS_FOLDED / 7)
      return NULL;
    rs_week_add(week, &appointment, RS_FIRST_DAY, RS_LAST_DAY);
  }
  rs_week_arrange(week);
  return week->most_lanes <= MAX_LANES || week->n_weeks == 1 ? g_steal_pointer(&week) : NULL;
}

/* The rank at which the term of the agenda's next meeting ends. */
static guint64 find_end_of_term(const Printing *printing, const RsAgenda *agenda, guint64 index) {
  RsAgenda ahead = *agenda;
  g_auto(RsAppointment) next = {0};
  if (!rs_agenda_next(&ahead, &next) || !rs_day_is_undated(get_first_day(&next)) ||
      get_first_day(&next) == RS_UNDATED_ONE_DAY)
    return agenda->end;
  RsUndatedDay next_term = {rs_undated_from_day(get_first_day(&next)).term + 1};
  guint64 end = rs_view_find_start(printing->handouts->reader, index,
                                   rs_undated_to_day(next_term) * RS_DAY - next.times.start_offset);
  return MAX(end, ahead.next);
}

static gboolean print_agenda(Printing *printing, guint64 index, GError **error) {
  g_auto(RsAgenda) agenda = rs_agenda_open(printing->handouts, index);
  printing->page.title = agenda.name;
  do {
    RsAgenda term = agenda;
    term.end = agenda.next = find_end_of_term(printing, &agenda, index);
    g_autoptr(RsWeek) week = fold_weeks(term);
    if (!(week ? print_week(printing, week, error) : print_each_week(printing, &term, error)))
      return FALSE;
  } while (agenda.next < agenda.end);
  return may_go_on(printing, error);
}

static gboolean print_all(Printing *printing, GError **error) {
  const RsHandouts *handouts = printing->handouts;
  printing->n_pages = 0;
  for (guint64 i = 0; i < handouts->count; i++) {
    if (!print_agenda(printing, handouts->first + i, error))
      return FALSE;
    rs_progress_advance(handouts->progress, 0, printing->pdf != NULL);
  }
  return TRUE;
}

/* The pages are counted first, which takes a fraction of the time that drawing does. */
gboolean rs_handouts_write_pages(const RsHandouts *handouts, RsOutput *output, GError **error) {
  Printing printing = {handouts};
  if (!print_all(&printing, error))
    return FALSE;
  g_autoptr(PangoLayout) layout = rs_paper_layout_new();
  RsWeekPage *page = &printing.page;
  *page = (RsWeekPage){
      layout, .shape = rs_result_get_time_shape(rs_view_reader_get_result(handouts->reader))};
  rs_paper_get_size(&page->height, &page->width);
  g_autoptr(RsPdf) pdf = rs_pdf_new(output, _("Timetables"), page->width, page->height);
  printing.pdf = pdf;
  return print_all(&printing, error) && rs_pdf_finish(pdf, error);
}
