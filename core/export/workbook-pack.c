#include "export/workbook-pack.h"

#include "base/bytes.h"
#include "base/error.h"

#include <glib/gi18n-lib.h>
#include <gsf/gsf.h>
#include <locale.h>

#define POLL_MICROSECONDS 2000
#define COPY_BYTES (256 * RS_KIB)

typedef enum { PACKING, PACKED, ABANDONED } State;

typedef struct {
  lxw_workbook *book;
  RsOutput *staged;
  lxw_error outcome;
  gint state; /* whoever finds that it is no longer PACKING frees this */
} Packing;

RsPlainNumbers *rs_plain_numbers_begin(void) {
  static locale_t plain;
  if (g_once_init_enter(&plain))
    g_once_init_leave(&plain, newlocale(LC_ALL_MASK, "C", NULL));
  return (RsPlainNumbers *)uselocale(plain);
}

void rs_plain_numbers_end(RsPlainNumbers *before) {
  uselocale((locale_t)before);
}

gboolean rs_workbook_fail(const char *folder, GError **error) {
  g_autofree char *name = g_filename_display_name(folder);
  return rs_fail(
      error, RS_ERROR_SCRATCH,
      _("The workbook cannot be put together in the scratch folder “%s”, whose disk may "
        "be full. Free some space there, choose another scratch folder, or save as CSV."),
      name);
}

static void packing_free(Packing *packing) {
  rs_output_free(packing->staged);
  g_free(packing);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packing, packing_free)

static gpointer pack(gpointer data) {
  Packing *packing = data;
  RS_PLAIN_NUMBERS;
  packing->outcome = workbook_close(packing->book);
  if (!g_atomic_int_compare_and_exchange(&packing->state, PACKING, PACKED))
    packing_free(packing);
  return NULL;
}

/* If it is told to stop, the thread is left to finish and to clear up by itself. */
static Packing *pack_in_background(lxw_workbook *book, RsOutput *staged, RsProgress *progress,
                                   GError **error) {
  Packing *packing = g_memdup2(&(Packing){book, staged}, sizeof *packing);
  GThread *thread = g_thread_new("roomsort-workbook", pack, packing);
  while (g_atomic_int_get(&packing->state) == PACKING) {
    g_usleep(POLL_MICROSECONDS);
    if (!rs_progress_check(progress, NULL) &&
        g_atomic_int_compare_and_exchange(&packing->state, PACKING, ABANDONED)) {
      g_thread_unref(thread);
      rs_progress_check(progress, error);
      return NULL;
    }
  }
  g_thread_join(thread);
  return packing;
}

/* The bytes of rows that each sheet has so far; NULL if some could not be written. */
static GArray *measure_sheets(lxw_workbook *book) {
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(gint64));
  gboolean whole = TRUE;
  lxw_worksheet *sheet = NULL;
  LXW_FOREACH_WORKSHEET(sheet, book) {
    whole &= fflush(sheet->optimize_tmpfile) == 0 && !ferror(sheet->optimize_tmpfile);
    gint64 size = ftello(sheet->optimize_tmpfile);
    g_array_append_val(sizes, size);
    book->options.use_zip64 |= size > G_MAXINT32;
  }
  return whole ? g_steal_pointer(&sizes) : NULL;
}

/* Each sheet goes through one more temporary file, whose writes nobody checks. */
static gboolean has_every_row(GsfInput *file, const GArray *sizes) {
  GsfInfile *zip = gsf_infile_zip_new(file, NULL);
  gboolean whole = zip != NULL;
  for (guint i = 0; whole && i < sizes->len; i++) {
    g_autofree char *name = g_strdup_printf("sheet%u.xml", i + 1);
    GsfInput *sheet = gsf_infile_child_by_vname(zip, "xl", "worksheets", name, NULL);
    whole = sheet && gsf_input_size(sheet) > g_array_index(sizes, gint64, i);
    g_clear_object(&sheet);
  }
  g_clear_object(&zip);
  return whole;
}

static gboolean copy(GsfInput *file, const char *folder, RsOutput *output, RsProgress *progress,
                     GError **error) {
  gsf_input_seek(file, 0, G_SEEK_SET);
  while (gsf_input_remaining(file) > 0) {
    gsize length = MIN((gsize)gsf_input_remaining(file), COPY_BYTES);
    const guint8 *bytes = gsf_input_read(file, length, NULL);
    if (!bytes)
      return rs_workbook_fail(folder, error);
    if (!rs_output_write(output, bytes, length, error) || !rs_progress_check(progress, error))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_workbook_pack(lxw_workbook *book, RsOutput *staged, const char *folder,
                          RsOutput *output, RsProgress *progress, GError **error) {
  g_autoptr(GArray) sizes = measure_sheets(book);
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, 0);
  g_autoptr(Packing) packing = pack_in_background(book, staged, progress, error);
  if (!packing)
    return FALSE;
  GsfInput *file = gsf_input_stdio_new(rs_output_get_stand_in(staged), NULL);
  gboolean copied = sizes && packing->outcome == LXW_NO_ERROR && file && has_every_row(file, sizes)
                        ? copy(file, folder, output, progress, error)
                        : rs_workbook_fail(folder, error);
  g_clear_object(&file);
  return copied;
}
