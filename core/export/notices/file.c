#include "export/notices/file.h"

#include "base/error.h"
#include "base/words.h"
#include "export/export.h"
#include "export/pages.h"
#include "export/pdf.h"
#include "table/table.h"
#include "table/writing/format.h"

#include <glib/gi18n-lib.h>

gboolean rs_notices_check_path(const char *path, GError **error) {
  g_autofree char *lower = g_ascii_strdown(path, -1);
  const RsFormat format = rs_format_of(path);
  /* A spreadsheet would take a line that starts with a name such as "=A1" for a formula. */
  return format == RS_FORMAT_PDF || (format == RS_FORMAT_CSV && !g_str_has_suffix(lower, ".csv")) ||
         rs_fail(error, RS_ERROR_OUTPUT,
                 _("Messages are saved as text or as a PDF. End the name in .txt or .pdf."));
}

static char *word_recipient(const RsNotice *notice) {
  g_autofree char *who = *notice->address && !strchr(notice->name, '@')
                             ? g_strdup_printf("%s <%s>", notice->name, notice->address)
                             : g_strdup(notice->name);
  return g_strdup_printf(C_("an e-mail", "To: %s"), who);
}

/* Text */

typedef struct {
  RsOutput *output;
  gboolean has_begun;
} Text;

static gboolean write_paragraph(gpointer data, const RsNotice *notice, const char *paragraph,
                                GError **error) {
  Text *self = data;
  g_autoptr(GString) text = g_string_new(NULL);
  if (paragraph) {
    g_string_printf(text, "\n%s\n", paragraph);
  } else {
    g_autofree char *to = word_recipient(notice);
    g_string_printf(text, "%s%s\n", self->has_begun ? "\n--------\n\n" : "", to);
    g_string_append_printf(text, C_("an e-mail", "Subject: %s"), notice->subject);
    g_string_append_c(text, '\n');
  }
  self->has_begun = TRUE;
  return rs_output_write(self->output, text->str, text->len, error);
}

/* PDF */

typedef struct {
  RsPages *pages; /* of one person, who must not get the next one's page */
  RsPdf *pdf;
  gboolean has_text;
} Printing;

static gboolean print_pages(Printing *printing, GError **error) {
  for (guint page = 0; printing->has_text && page < rs_pages_count(printing->pages); page++)
    if (!rs_pages_draw(printing->pages, page, NULL, rs_pdf_get_context(printing->pdf), error) ||
        !rs_pdf_end_page(printing->pdf, error))
      return FALSE;
  rs_pages_empty(printing->pages);
  return TRUE;
}

static gboolean print_paragraph(gpointer data, const RsNotice *notice, const char *paragraph,
                                GError **error) {
  Printing *printing = data;
  if (paragraph) {
    rs_pages_add_text(printing->pages, RS_BLOCK_PARAGRAPH, paragraph, NULL, NULL);
    return TRUE;
  }
  if (!print_pages(printing, error))
    return FALSE;
  g_autofree char *to = word_recipient(notice);
  rs_pages_add_text(printing->pages, RS_BLOCK_NOTE, to, NULL, NULL);
  rs_pages_add_text(printing->pages, RS_BLOCK_HEADING, notice->subject, NULL, NULL);
  printing->has_text = TRUE;
  return TRUE;
}

static gboolean print_notices(RsNotices *notices, RsOutput *output, RsProgress *progress,
                              GError **error) {
  g_autofree char *most = rs_words_count(RS_MAX_PRINTED_CHANGES);
  if (rs_notices_count_changes(notices) > RS_MAX_PRINTED_CHANGES)
    return rs_fail(error, RS_ERROR_LIMIT,
                   _("A PDF holds messages about %s changes at most. Save them as text."), most);
  g_autoptr(RsPages) pages = rs_pages_new("");
  double width = 0, height = 0;
  rs_pages_get_size(pages, &width, &height);
  g_autoptr(RsPdf) pdf = rs_pdf_new(output, _("Changes to bookings"), width, height);
  Printing printing = {pages, pdf, !rs_notices_count(notices)};
  if (printing.has_text)
    rs_pages_add_text(pages, RS_BLOCK_PARAGRAPH, _("No booking has changed."), NULL, NULL);
  return rs_notices_visit(notices, print_paragraph, &printing, progress, error) &&
         print_pages(&printing, error) && rs_pdf_finish(pdf, error);
}

gboolean rs_notices_write(RsNotices *notices, RsOutput *output, RsProgress *progress,
                          GError **error) {
  const char *path = rs_output_get_path(output);
  if (!rs_notices_check_path(path, error))
    return FALSE;
  return rs_format_of(path) == RS_FORMAT_PDF
             ? print_notices(notices, output, progress, error)
             : rs_notices_visit(notices, write_paragraph, &(Text){output}, progress, error);
}

gboolean rs_notices_save(RsNotices *notices, const char *path, RsProgress *progress,
                         GError **error) {
  g_autoptr(RsOutput) output = rs_export_open(rs_notices_get_result(notices), path, error);
  return output && rs_notices_write(notices, output, progress, error) &&
         rs_export_commit(output, progress, error);
}
