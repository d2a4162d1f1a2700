/* The one interface behind which every kind of file becomes delimited text. A new format writes an
 * RsFileFormat, and is listed in file-format.c. */
#pragma once

#include "table/table.h"
#include "table/text-stream.h"

typedef enum {
  RS_TEXT_VERBATIM,   /* the file's own bytes, so a row can be read again by its offset */
  RS_TEXT_AMENDED,    /* those bytes, with some put in */
  RS_TEXT_TRANSCODED, /* those bytes as UTF-8, which can be turned back */
  RS_TEXT_CONVERTED,  /* UTF-8 CSV, made from what was no delimited text */
} RsTextOrigin;

/* One table of a file. A format keeps its own fields after these. Any thread may use it. */
typedef struct RsTableText RsTableText;

struct RsTableText {
  /* From the start, preamble included. */
  RsTextStream *(*open_stream)(RsTableText *text);
  /* NULL if the format has no sheets. What it returns is freed before `text`. */
  RsTableText *(*open_sheet)(RsTableText *text, const char *name, RsProgress *progress,
                             GError **error);
  void (*free)(RsTableText *text);

  RsInput *input;
  RsTextOrigin origin;
  char separator;
  const char *charset; /* NULL while verbatim text has all been ASCII; atomic */
  RsSpan preamble;
  const char *sheet;
  const char *const *sheets, *const *visible_sheets;
  /* NULL if the format has no merged cells. */
  gboolean (*list_merges)(RsTableText *text, RsMergeFunc func, gpointer data, RsProgress *progress,
                          GError **error);
  gboolean has_values_only; /* it has sheets, but Roomsort cannot write its format */
};

static inline void rs_table_text_free(RsTableText *text) {
  if (text)
    text->free(text);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTableText, rs_table_text_free)

typedef struct {
  RsInput *input; /* outlives what is opened; of a pipe, only the start has come */
  RsSpan start;   /* its first bytes */
  const RsTableOptions *options;
  RsScratch *scratch;
  RsProgress *progress;
} RsOpening;

typedef struct {
  gboolean (*claims)(RsSpan start);
  RsTableText *(*open)(const RsOpening *opening, GError **error);
} RsFileFormat;

extern const RsFileFormat rs_text_format, rs_xls_format, rs_markup_format, rs_calendar_format;
/* These start alike, as zip archives, and are told apart by their parts. */
RsTableText *rs_xlsx_open(const RsOpening *opening, GError **error);
RsTableText *rs_open_document_open(const RsOpening *opening, GError **error);

/* How many of a file's first bytes tell its format. */
#define RS_START_BYTES (64 * RS_KIB)

/* Finds the format by the file's content, or says what kind of file it is instead. */
RsTableText *rs_table_text_open(RsInput *input, const RsTableOptions *options, RsScratch *scratch,
                                RsProgress *progress, GError **error);
/* The index of a sheet among `sheets`, whatever its letter case; or -1. */
int rs_sheet_find(const RsInput *input, const char *const *sheets, const char *name,
                  GError **error);
/* The charset that the user names, or that the first bytes show; or NULL. */
const char *rs_text_choose_charset(const char *encoding, RsSpan bytes);
/* Sees a piece that stands at `offset` before its rows are used, to name the charset in time. */
gboolean rs_table_text_watch_for_accents(RsTableText *text, RsSpan piece, guint64 offset,
                                         RsProgress *progress, GError **error);
