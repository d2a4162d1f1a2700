/* All that the preview page shows of the files. It is made on a worker, and then never
 * changes. */
#pragma once

#include "booking/row-parser.h"
#include "model/inputs.h"

#define RS_PREVIEW_ROWS 20

typedef struct {
  const RsHeadRow *row;
  RsRowKind kind;
  char *meaning;  /* its times in words, or why it is not checked */
  guint64 number; /* as a spreadsheet shows it */
} RsPreviewRow;

typedef struct {
  RsInputs *inputs;
  GPtrArray *sources; /* of RsSource */
  GPtrArray *rows;    /* for each source, a GArray of RsPreviewRow */
  GPtrArray *rooms;   /* the names that the first rows hold */
  GError *obstacle;   /* a question, or another reason why a job cannot start; or NULL */
  guint64 n_rows;     /* that were read, in all files */
  gboolean is_whole;  /* there are no others */
  gboolean is_hasty;  /* it goes by the first rows of large files, and a survey may know better */
  guint64 n_problems; /* among the rows that were read */
  guint64 n_checked;
  char *commonest_problem; /* a row that has it, and the reason in words; or NULL */
  guint problem_source;    /* of that row */
  guint64 free_space;      /* in the scratch folder */
} RsPreview;

/* These two wait for the disk. Small files are checked in full, so that they leave no question for
 * the job. */
RsPreview *rs_preview_take(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                           GError **error);
/* To follow a hasty preview, whose `inputs` and `sources` these are. They stay as they are. */
RsPreview *rs_preview_survey(const RsInputs *inputs, GPtrArray *sources, RsScratch *scratch,
                             RsProgress *progress);
void rs_preview_free(RsPreview *preview);

/* Each file of an archive counts. */
guint rs_preview_count_files(const RsPreview *preview);
/* The index of such a file's first source. Only that one is sorted as a table. */
guint rs_preview_find_source(const RsPreview *preview, guint file);
gboolean rs_preview_has_mostly_problems(const RsPreview *preview);

/* The times of the row that `parser` last parsed, in words, or why it is not checked; NULL for an
 * empty one. */
char *rs_describe_parsed_row(const RsSource *source, RsRowParser *parser, const RsRow *row,
                             const RsParsedRow *parsed);
