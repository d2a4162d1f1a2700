#include "export/usage-table.h"

#include "check/summary.h"
#include "export/csv-list.h"
#include "table/csv-cell.h"
#include "table/writing/xlsx/table-writer.h"
#include "timetable/common.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define N_NUMBERS 4
#define HEAT_WIDTH 6

typedef struct {
  RsSpan names[1 + N_NUMBERS];
  guint n_names;
} Header;

/* Never translated, since programs read it too. */
static Header make_header(const RsUsage *usage) {
  static const char *const names[][2] = {
      [RS_USAGE_HOURS] = {"Booked hours", "Open hours"},
      [RS_USAGE_NIGHTS] = {"Booked nights", "Open nights"},
      [RS_USAGE_DAYS] = {"Booked days", "Open days"},
      [RS_USAGE_PERIODS] = {"Booked periods", "Open periods"},
  };
  return (Header){{rs_span_of(rs_summary_has_things(usage->result) ? "Name" : "Room"),
                   rs_span_of(names[usage->unit][0]), rs_span_of(names[usage->unit][1]),
                   rs_span_of("Use %"), rs_span_of("Seats filled %")},
                  N_NUMBERS + (usage->total.seats > 0)};
}

/* Negative if it is not known. */
static double get_number(const RsUse *use, guint index) {
  const double numbers[N_NUMBERS] = {round(use->booked * 100) / 100, round(use->open * 100) / 100,
                                     round(rs_use_get_share(use) * 1000) / 10,
                                     use->seats > 0 ? round(use->people / use->seats * 1000) / 10
                                                    : -1};
  return numbers[index];
}

static const char *format_number(char text[G_ASCII_DTOSTR_BUF_SIZE], double number) {
  return number < 0 ? "" : g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.15g", number);
}

gboolean rs_usage_write_csv(const RsUsage *usage, char separator, RsOutput *output,
                            RsProgress *progress, GError **error) {
  const RsTable *first = rs_source_get_table(rs_result_get_sources(usage->result)->pdata[0]);
  separator = separator ? separator : rs_csv_list_choose_separator(first, output);
  Header header = make_header(usage);
  g_autoptr(GString) text = g_string_new(RS_UTF8_MARK);
  rs_csv_append_cells(text, header.names, header.n_names, separator, RS_CSV_AS_IT_IS);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(usage->rooms);
  for (guint64 room = 0;; room++) {
    g_string_append(text, "\r\n");
    if (!rs_output_write(output, text->str, text->len, error))
      return FALSE;
    if (room == usage->n_rooms)
      return TRUE;
    RsSpan name;
    RsUse use;
    if (!rs_check_now_and_then(progress, room, error) ||
        !rs_usage_read_room(reader, room, &name, &use, error))
      return FALSE;
    rs_csv_append_cell(g_string_truncate(text, 0), name, separator, RS_CSV_KEEP_TEXT);
    for (guint i = 0; i + 1 < header.n_names; i++) {
      char number[G_ASCII_DTOSTR_BUF_SIZE];
      gsize start = g_string_append_c(text, separator)->len;
      g_string_append(text, format_number(number, get_number(&use, i)));
      /* Where semicolons separate, a spreadsheet takes 1.5 for the first of May. */
      if (separator == ';')
        g_strdelimit(text->str + start, ".", ',');
    }
  }
}

static gboolean add_rooms(RsWorkbookWriter *workbook, const RsUsage *usage, RsProgress *progress,
                          GError **error) {
  Header header = make_header(usage);
  const RsTableLayout layout = {_("Usage"), header.names, header.n_names, RS_ALIGN_RIGHT,
                                RS_XLSX_MAX_ROWS};
  g_autoptr(RsTableWriter) table = rs_table_writer_new(workbook, &layout, progress, error);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(usage->rooms);
  for (guint64 room = 0; table && room < usage->n_rooms; room++) {
    RsSpan name;
    RsUse use;
    if (!rs_usage_read_room(reader, room, &name, &use, error) ||
        !rs_table_writer_add_row(table, header.n_names, 0, error))
      return FALSE;
    rs_table_writer_put(table, name, NULL);
    for (guint i = 0; i + 1 < header.n_names; i++) {
      char text[G_ASCII_DTOSTR_BUF_SIZE];
      RsValue value = {get_number(&use, i), "General"};
      rs_table_writer_put(table, rs_span_of(format_number(text, value.number)),
                          value.number < 0 ? NULL : &value);
    }
  }
  return table != NULL;
}

static void put_words(RsSheetWriter *sheet, guint column, char *words, guint style) {
  rs_sheet_writer_put_text(sheet, column, rs_span_of(words), style);
  g_free(words);
}

static void add_heat(RsWorkbookWriter *workbook, const RsUsage *usage) {
  static const guint32 fills[] = {0, 0xe3eefb, 0xbcd6f5, 0x8fbaee, 0x62a0ea};
  guint shades[G_N_ELEMENTS(fills)];
  for (gsize i = 0; i < G_N_ELEMENTS(fills); i++)
    shades[i] = rs_workbook_writer_add_style(workbook, &(RsCellLook){"0%", .fill = fills[i]});
  guint head = rs_workbook_writer_add_style(
      workbook, &(RsCellLook){.is_bold = TRUE, .align = RS_ALIGN_RIGHT});
  RsSheetWriter *sheet = rs_workbook_writer_add_sheet(workbook, _("Busy Times"), 1, RS_SHEET_PAGE);
  char *notes[] = {rs_usage_say_total(usage), g_strdup(usage->basis),
                   g_strdup(rs_usage_explain_heat(usage))};
  for (gsize i = 0; i < G_N_ELEMENTS(notes); i++) {
    rs_sheet_writer_add_row(sheet, 0);
    put_words(sheet, 0, notes[i], 0);
  }
  rs_sheet_writer_add_row(sheet, 0);
  for (guint i = 0; i < usage->n_columns; i++) {
    rs_sheet_writer_set_width(sheet, i + 1, HEAT_WIDTH);
    put_words(sheet, i + 1, rs_usage_name_column(usage, usage->first_column + i), head);
  }
  for (guint weekday = 0; weekday < 7; weekday++) {
    if (!(usage->weekdays >> weekday & 1))
      continue;
    rs_sheet_writer_add_row(sheet, 0);
    put_words(sheet, 0, rs_usage_name_weekday(usage, weekday), head);
    for (guint i = 0; i < usage->n_columns; i++) {
      double share = usage->heat[weekday][usage->first_column + i];
      rs_sheet_writer_put_number(sheet, i + 1, share, shades[rs_usage_get_shade(usage, share)]);
    }
  }
}

gboolean rs_workbook_add_usage(RsWorkbookWriter *workbook, const RsUsage *usage,
                               RsProgress *progress, GError **error) {
  if (!add_rooms(workbook, usage, progress, error))
    return FALSE;
  if (usage->weekdays)
    add_heat(workbook, usage);
  return TRUE;
}
