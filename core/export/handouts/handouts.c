#include "export/handouts/handouts.h"

#include "base/error.h"
#include "base/words.h"
#include "export/handouts/writers.h"
#include "table/header.h"
#include "table/writing/format.h"

#include <glib/gi18n-lib.h>

gboolean rs_handouts_check_path(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_basename(path);
  RsFormat format = rs_format_of(path);
  return format == RS_FORMAT_PDF || format == RS_FORMAT_ZIP ||
         rs_fail(error, RS_ERROR_OUTPUT,
                 _("“%s” cannot hold timetables. End the name in .pdf for pages, or in .zip for "
                   "calendars."),
                 name);
}

gboolean rs_handouts_find_kind(const RsResult *result, const char *column, guint *kind) {
  GPtrArray *sources = rs_result_get_sources(result);
  gboolean is_there = FALSE;
  for (guint i = 0; i < sources->len; i++) {
    const RsSource *source = sources->pdata[i];
    int index = rs_header_find_column(rs_source_get_column_names(source), column);
    const RsReading *reading = rs_source_get_reading(source);
    is_there |= index >= 0;
    *kind = RS_KIND_ROOMS;
    if (index >= 0 && index == reading->rooms.column)
      return TRUE;
    for (guint own = 0; own < reading->people.n_columns; own++) {
      *kind = reading->people.columns[own].kind;
      if (reading->people.columns[own].column == index)
        return TRUE;
    }
  }
  *kind = RS_KIND_ROOMS;
  return !is_there && g_ascii_strcasecmp(column, "room") == 0;
}

const char *rs_handouts_explain_no_calendars(const RsResult *result) {
  const RsTimeShape *shape = rs_result_get_time_shape(result);
  if (shape->is_undated && shape->in_lessons)
    return _("Calendars need the term’s dates and the bell times.");
  if (shape->is_undated)
    return _("Calendars need the term’s dates.");
  return shape->in_lessons ? _("Calendars need the bell times.") : NULL;
}

static gboolean refuse_calendars(const RsResult *result, GError **error) {
  const RsTimeShape *shape = rs_result_get_time_shape(result);
  g_autofree char *options = g_strconcat(shape->is_undated ? "--term" : "",
                                         shape->is_undated && shape->in_lessons ? ", " : "",
                                         shape->in_lessons ? "--bells" : "", NULL);
  /* Translators: "Calendars need the term’s dates.", and the names of options. */
  return rs_fail(error, RS_ERROR_OPTION, _("%1$s Give them (%2$s), or save a .pdf."),
                 rs_handouts_explain_no_calendars(result), options);
}

gboolean rs_handouts_write(RsTimetable *timetable, guint kind, RsOutput *output,
                           RsProgress *progress, GError **error) {
  const char *path = rs_output_get_path(output);
  const RsResult *result = rs_timetable_get_result(timetable);
  gboolean is_pdf = rs_format_of(path) == RS_FORMAT_PDF;
  if (!rs_handouts_check_path(path, error))
    return FALSE;
  if (!is_pdf && rs_handouts_explain_no_calendars(result))
    return refuse_calendars(result, error);
  RsCounts counts = rs_timetable_get_counts(timetable);
  guint64 count = counts.of_kind[kind].resources;
  guint64 most = is_pdf ? RS_HANDOUTS_MAX_PAGES : RS_HANDOUTS_MAX_CALENDARS;
  if (!count)
    return rs_fail(error, RS_ERROR_INPUT, _("There is no booking to make a timetable of."));
  if (count > most) {
    g_autofree char *wanted = rs_words_count(count), *limit = rs_words_count(most);
    return rs_fail(error, RS_ERROR_LIMIT,
                   _("That would be %1$s timetables, and the limit is %2$s. Check a part of the "
                     "bookings at a time."),
                   wanted, limit);
  }
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  g_autoptr(GPtrArray) cells = rs_handouts_choose_cells(reader);
  RsHandouts handouts = {reader, kind,     rs_counts_sum_before(&counts, kind).resources,
                         count,  progress, cells};
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, count);
  return is_pdf ? rs_handouts_write_pages(&handouts, output, error)
                : rs_handouts_write_calendars(&handouts, output, error);
}
