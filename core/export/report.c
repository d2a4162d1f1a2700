#include "export/report.h"

#include "base/error.h"
#include "base/line.h"
#include "base/words.h"
#include "booking/source-join.h"
#include "booking/when.h"
#include "export/conflict-text.h"
#include "export/pages.h"
#include "export/pdf.h"
#include "export/summary-lines.h"
#include "table/values/days.h"
#include "timetable/headline.h"
#include "timetable/misfits.h"

#include <glib/gi18n-lib.h>

#define MAX_PROBLEMS 25
#define MAX_MISFITS 200
#define MAX_REASON_CHARACTERS 300
/* A conflict's first bookings stay on the page of its timeline. */
#define KEPT_BOOKINGS 5
/* More than these never fit, so a report that is far too long is refused with no layout. */
#define MAX_GROUPS_PER_PAGE 7
#define MAX_BOOKINGS_PER_PAGE 60

struct RsReport {
  RsViewReader *reader;
  RsPages *pages;
  RsUsage *usage;
};

static void clear_report(gpointer data) {
  RsReport *report = data;
  rs_pages_free(report->pages);
  g_clear_pointer(&report->usage, rs_usage_free);
  rs_view_reader_free(report->reader);
}

RsReport *rs_report_ref(RsReport *report) {
  return g_atomic_rc_box_acquire(report);
}

void rs_report_unref(RsReport *report) {
  g_atomic_rc_box_release_full(report, clear_report);
}

static void add_heading(RsReport *report, const char *text) {
  rs_pages_add_text(report->pages, RS_BLOCK_HEADING, text, NULL, NULL);
  rs_pages_keep_together(report->pages);
}

static void add_summary(RsReport *report, RsSelection *selection) {
  RsTimetable *timetable = rs_view_reader_get_timetable(report->reader);
  g_autofree char *headline = rs_timetable_headline(timetable);
  g_autoptr(GArray) facts = rs_summary_lines_new(timetable, selection);
  rs_pages_add_text(report->pages, RS_BLOCK_TITLE, _("Booking conflicts"), NULL, NULL);
  rs_pages_add_text(report->pages, RS_BLOCK_HEADLINE, headline, NULL, NULL);
  for (guint i = 0; i < facts->len; i++) {
    const RsSummaryLine *fact = &g_array_index(facts, RsSummaryLine, i);
    rs_pages_add_text(report->pages, RS_BLOCK_FACT, fact->label, fact->text, NULL);
  }
}

static void add_problems(RsReport *report) {
  guint64 problems = rs_view_get_counts(report->reader).problems;
  if (problems)
    add_heading(report, _("Rows that could not be checked"));
  for (guint64 i = 0; i < MIN(problems, MAX_PROBLEMS); i++) {
    g_autoptr(RsShownRow) row = rs_shown_unchecked(report->reader, RS_ROW_PROBLEM, i);
    g_autofree char *reason =
        rs_line_of(rs_span_of(row->reason ? row->reason : ""), MAX_REASON_CHARACTERS);
    rs_pages_add_text(report->pages, RS_BLOCK_PROBLEM, row->name, reason, NULL);
  }
  if (problems <= MAX_PROBLEMS)
    return;
  guint64 rest = problems - MAX_PROBLEMS;
  g_autofree char *more = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE,
                  "%s more row could not be checked. The problem list has them all.",
                  "%s more rows could not be checked. The problem list has them all.", rest),
      rest);
  rs_pages_add_text(report->pages, RS_BLOCK_NOTE, more, NULL, NULL);
}

static gboolean add_misfits(RsReport *report, RsProgress *progress, GError **error) {
  g_autoptr(RsMisfits) misfits =
      rs_misfits_find(rs_view_reader_get_timetable(report->reader), progress, error);
  if (!misfits)
    return FALSE;
  guint64 count = rs_misfits_count(misfits);
  g_autofree char *heading = rs_misfits_say_count(count);
  if (count)
    add_heading(report, heading);
  g_autoptr(RsMisfitReader) reader = rs_misfit_reader_new(misfits);
  for (guint64 i = 0; i < MIN(count, MAX_MISFITS); i++) {
    RsMisfitRow misfit;
    if (!rs_misfit_reader_read(reader, i, &misfit, error))
      return FALSE;
    g_autofree char *row = rs_shown_name_row(report->reader, &misfit.booking.row);
    g_autofree char *room = rs_line_of(misfit.booking.room, RS_MAX_NAME_CHARACTERS);
    g_autofree char *when = rs_when_span(&misfit.booking);
    g_autofree char *reason = rs_line_of(misfit.reason, MAX_REASON_CHARACTERS);
    g_autofree char *text = g_strdup_printf("%s, %s: %s", room, when, reason);
    rs_pages_add_text(report->pages, RS_BLOCK_PROBLEM, row, text, NULL);
  }
  if (count > MAX_MISFITS)
    rs_pages_add_text(report->pages, RS_BLOCK_NOTE, _("The workbook has the rest of them."), NULL,
                      NULL);
  return TRUE;
}

static gboolean refuse(GError **error) {
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("The report would have more than %d pages, which is its limit. Use the window’s "
                   "filter to choose fewer conflicts, or save a workbook or CSV instead."),
                 RS_REPORT_MAX_PAGES);
}

static gboolean may_go_on(RsReport *report, RsProgress *progress, GError **error) {
  if (rs_pages_count(report->pages) > RS_REPORT_MAX_PAGES)
    return refuse(error);
  return rs_view_reader_check(report->reader, error) && rs_progress_check(progress, error);
}

static void add_booking(RsReport *report, const RsShownGroup *shown, guint64 nth) {
  const RsGroup *group = &shown->group;
  g_autoptr(RsShownRow) row = rs_shown_conflict(report->reader, group->first_conflict + nth);
  g_autofree char *when = rs_conflict_text_when(group, row);
  g_autofree char *who = rs_conflict_text_who(report->reader, shown, row);
  g_autofree char *where = rs_conflict_text_where(row);
  if (nth < KEPT_BOOKINGS)
    rs_pages_keep_together(report->pages);
  gboolean has_dates = rs_group_first_day(group) != rs_group_last_day(group);
  rs_pages_add_text(report->pages, has_dates ? RS_BLOCK_STAY : RS_BLOCK_BOOKING, when, who, where);
}

static gboolean add_conflict(RsReport *report, RsSelectionReader *selected, guint64 nth,
                             guint64 *last_room, RsProgress *progress, GError **error) {
  g_autoptr(RsShownFold) fold = rs_shown_fold_read(report->reader, selected, nth, error);
  g_autofree char *meetings = NULL;
  if (!fold ||
      !rs_shown_fold_name_meetings(report->reader, selected, &fold->fold, &meetings, error))
    return FALSE;
  const RsShownGroup *shown = fold->first;
  g_autofree char *heading = rs_conflict_text_heading(fold);
  if (shown->group.room != *last_room)
    add_heading(report, shown->rows[0]->room_name);
  *last_room = shown->group.room;
  /* The conflict list numbers each meeting, so folds are numbered as the window's cards are. */
  RsCounts counts = rs_view_get_counts(report->reader);
  gboolean is_folded = counts.distinct < counts.groups;
  /* Translators: the number of a conflict, as in the conflict list. */
  g_autofree char *number =
      rs_words_counted(shown->group.accepted ? _("Conflict %s, accepted") : _("Conflict %s"),
                       (is_folded ? nth : shown->index) + 1);
  rs_pages_add_text(report->pages, RS_BLOCK_CONFLICT, heading, number, NULL);
  rs_pages_keep_together(report->pages);
  if (meetings) {
    rs_pages_add_text(report->pages, RS_BLOCK_MEETINGS, meetings, NULL, NULL);
    rs_pages_keep_together(report->pages);
  }
  rs_pages_add_timeline(report->pages, &shown->group);
  for (guint64 i = 0; i < shown->group.n_conflicts; i++) {
    add_booking(report, shown, i);
    if (!may_go_on(report, progress, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_conflicts(RsReport *report, RsSelection *selection, RsProgress *progress,
                              GError **error) {
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(selection);
  guint64 last_room = RS_NONE;
  for (guint64 i = 0; i < rs_selection_count_folds(selection); i++)
    if (!add_conflict(report, selected, i, &last_room, progress, error))
      return FALSE;
  return may_go_on(report, progress, error);
}

static gboolean add_usage(RsReport *report, RsTimetable *timetable, RsProgress *progress,
                          GError **error) {
  if (!rs_timetable_get_counts(timetable).rooms)
    return TRUE;
  const RsUsage *usage = report->usage = rs_usage_count(timetable, progress, error);
  if (!usage)
    return FALSE;
  g_autofree char *total = rs_usage_say_total(usage), *rooms = rs_usage_explain_ranked(usage);
  g_autofree char *sentences = g_strjoin(" ", total, usage->basis, NULL);
  add_heading(report, _("Usage"));
  rs_pages_add_text(report->pages, RS_BLOCK_NOTE, sentences, NULL, NULL);
  rs_pages_keep_together(report->pages);
  rs_pages_add_text(report->pages, RS_BLOCK_CONFLICT, rs_usage_explain_heat(usage), NULL, NULL);
  rs_pages_keep_together(report->pages);
  rs_pages_add_heat_map(report->pages, usage);
  rs_pages_add_text(report->pages, RS_BLOCK_CONFLICT, rooms, NULL, NULL);
  rs_pages_keep_together(report->pages);
  for (guint i = 0; i < usage->ranked->len; i++) {
    const RsRoomUse *room = &g_array_index(usage->ranked, RsRoomUse, i);
    g_autofree char *time = rs_usage_say_room(usage, &room->use);
    g_autofree char *share = rs_usage_say_share(rs_use_get_share(&room->use));
    rs_pages_add_text(report->pages, RS_BLOCK_STAY, room->name, time, share);
  }
  return TRUE;
}

static char *make_footer(const RsResult *result) {
  g_auto(GStrv) labels = rs_source_labels_new(rs_result_get_sources(result));
  g_autofree char *all = g_strjoinv(", ", labels);
  return rs_line_of(rs_span_of(all), RS_MAX_NAME_CHARACTERS);
}

RsReport *rs_report_new(RsTimetable *timetable, RsSelection *selection, RsProgress *progress,
                        GError **error) {
  g_autoptr(RsSelection) chosen =
      selection ? rs_selection_ref(selection) : rs_selection_new(timetable, NULL);
  if (!rs_selection_fill(chosen, progress, error))
    return NULL;
  if (rs_selection_count_folds(chosen) / MAX_GROUPS_PER_PAGE > RS_REPORT_MAX_PAGES ||
      (!rs_selection_is_folded(chosen) &&
       rs_selection_count_bookings(chosen) / MAX_BOOKINGS_PER_PAGE > RS_REPORT_MAX_PAGES)) {
    refuse(error);
    return NULL;
  }
  g_autofree char *footer = make_footer(rs_timetable_get_result(timetable));
  g_autoptr(RsReport) report = g_atomic_rc_box_new(RsReport);
  *report = (RsReport){rs_view_reader_new_decided(timetable), rs_pages_new(footer)};
  add_summary(report, chosen);
  add_problems(report);
  if (!add_misfits(report, progress, error))
    return NULL;
  return add_conflicts(report, chosen, progress, error) &&
                 add_usage(report, timetable, progress, error)
             ? g_steal_pointer(&report)
             : NULL;
}

guint rs_report_count_pages(const RsReport *report) {
  return rs_pages_count(report->pages);
}

gboolean rs_report_draw_page(RsReport *report, guint page, cairo_t *cr, double width, double height,
                             GError **error) {
  double own_width = 0, own_height = 0;
  rs_pages_get_size(report->pages, &own_width, &own_height);
  double scale = MIN(width / own_width, height / own_height);
  cairo_save(cr);
  cairo_translate(cr, (width - scale * own_width) / 2, 0);
  cairo_scale(cr, scale, scale);
  gboolean drawn = rs_pages_draw(report->pages, page, report->reader, cr, error);
  cairo_restore(cr);
  return drawn;
}

gboolean rs_report_write_pdf(RsReport *report, RsOutput *output, RsProgress *progress,
                             GError **error) {
  double width = 0, height = 0;
  rs_pages_get_size(report->pages, &width, &height);
  g_autoptr(RsPdf) pdf = rs_pdf_new(output, _("Booking conflicts"), width, height);
  guint n_pages = rs_report_count_pages(report);
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, n_pages);
  for (guint page = 0; page < n_pages; page++) {
    if (!rs_progress_check(progress, error) ||
        !rs_report_draw_page(report, page, rs_pdf_get_context(pdf), width, height, error) ||
        !rs_pdf_end_page(pdf, error))
      return FALSE;
    rs_progress_advance(progress, 0, 1);
  }
  return rs_pdf_finish(pdf, error);
}
