#include "reading/source-private.h"

G_STATIC_ASSERT(RS_SIGN(DAY_FIRST) == RS_MOMENT_PROVES_DMY);
G_STATIC_ASSERT(RS_SIGN(MONTH_FIRST) == RS_MOMENT_PROVES_MDY);
G_STATIC_ASSERT(RS_SIGN(EITHER_ORDER) == RS_MOMENT_EITHER_ORDER);

void rs_evidence_add(RsEvidence *evidence, guint signs, guint64 row, RsSpan utf8) {
  for (RsSign sign = 0; sign < RS_N_SIGNS; sign++) {
    if (!(signs & 1U << sign) || (evidence->signs & 1U << sign && evidence->first[sign].row <= row))
      continue;
    char *cell = evidence->first[sign].cell;
    const char *end = cell;
    utf8.length = MIN(utf8.length, sizeof evidence->first[sign].cell - 1);
    rs_put_span(cell, utf8);
    g_utf8_validate_len(cell, utf8.length, &end);
    cell[end - cell] = '\0';
    evidence->first[sign].row = row;
  }
  evidence->signs |= signs;
}

void rs_evidence_merge(RsEvidence *evidence, const RsEvidence *more) {
  for (RsSign sign = 0; sign < RS_N_SIGNS; sign++)
    if (more->signs & 1U << sign)
      rs_evidence_add(evidence, 1U << sign, more->first[sign].row,
                      rs_span_of(more->first[sign].cell));
}
