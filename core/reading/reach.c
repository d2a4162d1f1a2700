#include "reading/reach.h"

#include "table/values/natural.h"

#include <xxhash.h>

void rs_reach_merge(RsReach *reach, const RsReach *more) {
  if (more->has_days) {
    rs_reach_add_start(reach, more->first_day);
    rs_reach_add_start(reach, more->last_day);
  }
  reach->weeks |= more->weeks;
  for (guint i = 0; i < more->semesters.count; i++)
    rs_semesters_add(&reach->semesters, &more->semesters.of[i]);
}

guint64 rs_semester_get_key(RsSpan name) {
  g_autofree char *text = rs_span_dup(name), *key = rs_natural_key(text);
  return XXH3_64bits(key, strlen(key));
}

static void copy_start(char *to, gsize size, RsSpan text) {
  const char *end = text.data;
  g_utf8_validate_len(text.data, MIN(text.length, size - 1), &end);
  memcpy(to, text.data, (gsize)(end - text.data));
}

RsSemester rs_semester_of(RsSpan name, RsSpan part, guint64 row) {
  const guint64 key = rs_semester_get_key(name);
  RsSemester semester = {part.length ? 3 * key + rs_semester_get_key(part) : key, key, row};
  if (name.length)
    copy_start(semester.name, sizeof semester.name, name);
  if (part.length)
    copy_start(semester.part, sizeof semester.part, part);
  return semester;
}

const RsSemester *rs_semesters_find(const RsSemesters *semesters, guint64 key) {
  for (guint i = 0; i < semesters->count; i++)
    if (semesters->of[i].key == key)
      return &semesters->of[i];
  return NULL;
}

void rs_semesters_add(RsSemesters *semesters, const RsSemester *semester) {
  const RsSemester *known = rs_semesters_find(semesters, semester->key);
  guint at = known ? (guint)(known - semesters->of) : MIN(semesters->count, RS_UNDATED_TERMS - 1);
  if (at < semesters->count && semesters->of[at].row <= semester->row)
    return;
  semesters->count = MAX(semesters->count, at + 1);
  for (; at && semesters->of[at - 1].row > semester->row; at--)
    semesters->of[at] = semesters->of[at - 1];
  semesters->of[at] = *semester;
}
