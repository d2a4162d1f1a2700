#include "table/formats/xlsx/shared-strings.h"

#include "table/formats/xlsx/cell-text.h"
#include "table/formats/xlsx/spill.h"
#include "table/formats/xlsx/xml.h"

struct RsSharedStrings {
  RsArchive *archive;
  const char *path;
  RsScratch *scratch;
  RsLock lock;
  guint n_users;

  RsXml *xml; /* NULL before the first string, and after the last */
  RsCellText cell;
  GString *csv;
  guint64 count;
  RsSpill *texts;
  RsSpill *starts; /* in `texts`, of each string and of the next to come */
};

static gboolean on_start(gpointer data, const char *name, const char **attributes, GError **error) {
  rs_cell_text_start(&((RsSharedStrings *)data)->cell, name);
  return TRUE;
}

static gboolean add_start(RsSharedStrings *strings, GError **error) {
  guint64 size = rs_spill_get_size(strings->texts);
  if (size > G_MAXUINT32)
    return rs_workbook_fail_as_too_large(rs_archive_get_input(strings->archive), error);
  guint32 start = (guint32)size;
  return rs_spill_append(strings->starts, &start, sizeof start, error);
}

static gboolean on_end(gpointer data, const char *name, GError **error) {
  RsSharedStrings *strings = data;
  if (!g_str_equal(name, "si")) {
    rs_cell_text_end(&strings->cell, name);
    return TRUE;
  }
  rs_cell_text_write(&strings->cell, g_string_truncate(strings->csv, 0));
  g_string_truncate(strings->cell.text, 0);
  strings->count++;
  return rs_spill_append(strings->texts, strings->csv->str, strings->csv->len, error) &&
         add_start(strings, error);
}

static void on_text(gpointer data, RsSpan text) {
  rs_cell_text_add(&((RsSharedStrings *)data)->cell, text);
}

RsSharedStrings *rs_shared_strings_new(RsArchive *archive, const char *path, RsScratch *scratch) {
  RsSharedStrings *strings = g_new(RsSharedStrings, 1);
  *strings = (RsSharedStrings){archive, path, scratch};
  rs_lock_init(&strings->lock);
  return strings;
}

static void unload(RsSharedStrings *strings) {
  if (!strings->texts)
    return;
  g_clear_pointer(&strings->xml, rs_xml_free);
  g_clear_pointer(&strings->texts, rs_spill_free);
  g_clear_pointer(&strings->starts, rs_spill_free);
  g_string_free(strings->cell.text, TRUE);
  g_string_free(strings->csv, TRUE);
  strings->count = 0;
}

void rs_shared_strings_free(RsSharedStrings *strings) {
  unload(strings);
  rs_lock_clear(&strings->lock);
  g_free(strings);
}

void rs_shared_strings_hold(RsSharedStrings *strings) {
  RS_LOCKED(&strings->lock);
  strings->n_users++;
}

void rs_shared_strings_let_go(RsSharedStrings *strings) {
  RS_LOCKED(&strings->lock);
  if (--strings->n_users == 0)
    unload(strings);
}

RsLock *rs_shared_strings_get_lock(RsSharedStrings *strings) {
  return &strings->lock;
}

static gboolean start_reading(RsSharedStrings *strings, GError **error) {
  static const RsXmlHandlers handlers = {on_start, on_end, on_text};
  strings->cell = (RsCellText){g_string_new(NULL)};
  strings->csv = g_string_new(NULL);
  strings->texts = rs_spill_new(strings->scratch, RS_MIB);
  strings->starts = rs_spill_new(strings->scratch, 256 * RS_KIB);
  strings->xml = rs_xml_open(strings->archive, strings->path, &handlers, strings, error);
  return strings->xml && add_start(strings, error);
}

/* After a failure, the next reader starts afresh. */
static gboolean read_past(RsSharedStrings *strings, guint64 index, RsProgress *progress,
                          GError **error) {
  gboolean is_sound = strings->texts || !strings->path || start_reading(strings, error);
  while (is_sound && strings->count <= index && strings->xml) {
    is_sound = rs_xml_advance(strings->xml, progress, error);
    if (rs_xml_has_ended(strings->xml))
      g_clear_pointer(&strings->xml, rs_xml_free);
  }
  if (!is_sound)
    unload(strings);
  return is_sound;
}

gboolean rs_shared_strings_write(RsSharedStrings *strings, guint64 index, GString *csv,
                                 RsProgress *progress, GError **error) {
  if (index >= strings->count && !read_past(strings, index, progress, error))
    return FALSE;
  if (index >= strings->count)
    return rs_workbook_fail_as_damaged(rs_archive_get_input(strings->archive), error);

  guint32 range[2];
  if (!rs_spill_read(strings->starts, index * sizeof *range, range, sizeof range, error))
    return FALSE;
  gsize start = csv->len, length = range[1] - range[0];
  g_string_set_size(csv, start + length);
  return rs_spill_read(strings->texts, range[0], csv->str + start, length, error);
}

gboolean rs_shared_strings_finish(RsSharedStrings *strings, RsProgress *progress, GError **error) {
  return read_past(strings, G_MAXUINT64, progress, error);
}
