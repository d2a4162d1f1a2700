/* A first look at the files: all that the preview shows. It is made on a worker, and then never
 * changes. */
#pragma once

#include "booking/booking.h"
#include "model/inputs.h"

#define RS_GLANCE_ROWS 20

typedef struct {
  const RsHeadRow *row;
  RsRowKind kind;
  char *meaning; /* its times in words, or why it is not checked */
} RsGlanceRow;

typedef struct {
  RsInputs *inputs;
  GPtrArray *sources; /* of RsSource */
  GPtrArray *rows;    /* for each source, a GArray of RsGlanceRow */
  GPtrArray *rooms;   /* the names that the first rows hold */
  GError *obstacle;   /* a question, or another reason why a job cannot start; or NULL */
  guint n_rows;       /* that were read, in all files */
  gboolean is_whole;  /* there are no others */
  guint64 free_space; /* in the scratch folder */
} RsGlance;

/* It waits for the disk. */
RsGlance *rs_glance_take(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                         GError **error);
void rs_glance_free(RsGlance *glance);
