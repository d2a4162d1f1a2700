/* A peer: write-workbook PLAIN.csv OUT.xlsx writes the rows as they come, with libxlsxwriter. */
#include <glib.h>
#include <glib/gstdio.h>
#include <xlsxwriter.h>

/* Of "2024-01-15" or "09:00". */
static lxw_datetime read_moment(char *cell, gboolean is_date) {
  int parts[3] = {0};
  for (int i = 0; i < 2 + is_date; i++, cell++)
    parts[i] = (int)strtol(cell, &cell, 10);
  return is_date ? (lxw_datetime){parts[0], parts[1], parts[2]}
                 : (lxw_datetime){.hour = parts[0], parts[1]};
}

int main(int argc, char **argv) {
  FILE *input = argc == 3 ? g_fopen(argv[1], "rb") : NULL;
  if (!input)
    return 2;
  lxw_workbook *book = workbook_new_opt(argv[2], &(lxw_workbook_options){.constant_memory = TRUE});
  lxw_worksheet *sheet = workbook_add_worksheet(book, NULL);
  lxw_format *formats[] = {workbook_add_format(book), workbook_add_format(book)};
  format_set_num_format(formats[0], "hh:mm");
  format_set_num_format(formats[1], "yyyy-mm-dd");
  char line[1024];
  for (lxw_row_t row = 0; fgets(line, sizeof line, input); row++) {
    lxw_col_t column = 0;
    for (char *cell = strtok(line, ",\n"); cell; cell = strtok(NULL, ",\n"), column++) {
      if (row == 0 || column == 0 || column > 4) {
        worksheet_write_string(sheet, row, column, cell, NULL);
        continue;
      }
      lxw_datetime moment = read_moment(cell, column % 2);
      worksheet_write_datetime(sheet, row, column, &moment, formats[column % 2]);
    }
  }
  fclose(input);
  return workbook_close(book) != LXW_NO_ERROR;
}
