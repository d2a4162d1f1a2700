#include "table/formats/ics/relations.h"

#include "base/error.h"
#include "sort/stream.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define SORT_MEMORY (6 * RS_MIB)
#define MAX_OVERRIDES 100000
/* Each of these goes through its series from the start. */
#define MAX_RANGES 1000
/* Some programs give all events one UID. Changed meetings then count for the first few. */
#define MAX_MASTERS 4

/* A key has the UID's hash, whether it is an override, its SEQUENCE from high to low, and its
 * number. The value is its RECURRENCE-ID. */
enum { KEY_OVERRIDE = 8, KEY_NUMBER = 16, KEY_BYTES = 24 };

typedef struct {
  guint64 number;
  RsIcsTime time;
  gint64 instant;
  guint32 sequence;
  gboolean has_range;
} Override;

struct RsIcsRelations {
  const RsInput *input;
  RsScratch *scratch;
  RsSortStream *by_uid, *by_event; /* each is made when it is first needed */
  const RsRecord *next;            /* of the notes */

  /* Of the UID in hand. */
  guint64 masters[MAX_MASTERS];
  guint n_masters, n_ranges;
  guint32 sequence;
  guint64 last_replacing; /* counted from 1 */
  GArray *overrides;
};

RsIcsRelations *rs_ics_relations_new(const RsInput *input, RsScratch *scratch) {
  RsIcsRelations *relations = g_new(RsIcsRelations, 1);
  *relations =
      (RsIcsRelations){input, scratch, .overrides = g_array_new(FALSE, FALSE, sizeof(Override))};
  return relations;
}

void rs_ics_relations_free(RsIcsRelations *relations) {
  g_clear_pointer(&relations->by_uid, rs_sort_stream_free);
  g_clear_pointer(&relations->by_event, rs_sort_stream_free);
  g_array_unref(relations->overrides);
  g_free(relations);
}

static gboolean push(const RsIcsRelations *relations, RsSortStream **sort, RsSpan key, RsSpan value,
                     GError **error) {
  if (!*sort) {
    RsPlan plan = rs_plan_make(&(RsTuning){SORT_MEMORY, .threads = 1, .nothing_spare = TRUE}, 0, 0);
    *sort = rs_sort_stream_new(&plan, relations->scratch, NULL);
  }
  return rs_sort_stream_push(*sort, key, value, error);
}

gboolean rs_ics_relations_add(RsIcsRelations *relations, guint64 number, const RsIcsEvent *event,
                              GError **error) {
  RsSpan uid = rs_ics_trim(event->lines[RS_ICS_UID].value);
  if (!uid.length)
    return TRUE;
  RsSpan meeting = event->lines[RS_ICS_RECURRENCE_ID].text;
  char key[KEY_BYTES];
  rs_store_be64(key, XXH3_64bits(uid.data, uid.length));
  rs_store_be64(key + KEY_OVERRIDE,
                (guint64)(meeting.length > 0) << 32 |
                    (guint32)~rs_ics_parse_sequence(event->lines[RS_ICS_SEQUENCE].value));
  rs_store_be64(key + KEY_NUMBER, number);
  return push(relations, &relations->by_uid, (RsSpan){key, sizeof key},
              meeting.length ? meeting : rs_span_of(""), error);
}

static gboolean add_note(RsIcsRelations *relations, RsIcsNote note, GError **error) {
  char key[2 * sizeof(guint64)];
  rs_store_be64(key, note.event);
  rs_store_be64(key + sizeof(guint64), note.other);
  return push(relations, &relations->by_event, (RsSpan){key, sizeof key},
              (RsSpan){(const char *)&note, sizeof note}, error);
}

static gboolean note_versions(RsIcsRelations *relations, guint64 earlier, guint64 later,
                              GError **error) {
  gboolean is_first = relations->last_replacing != later + 1;
  relations->last_replacing = later + 1;
  return add_note(relations, (RsIcsNote){RS_ICS_NOTE_REPLACED, earlier, later}, error) &&
         (!is_first ||
          add_note(relations, (RsIcsNote){RS_ICS_NOTE_REPLACES, later, earlier}, error));
}

/* Of the versions of one meeting, that which counts comes first. */
static int compare_overrides(gconstpointer a, gconstpointer b) {
  const Override *one = a, *other = b;
  if (one->instant != other->instant)
    return RS_COMPARE(one->instant, other->instant);
  if (one->has_range != other->has_range)
    return RS_COMPARE(other->has_range, one->has_range);
  return one->sequence != other->sequence ? RS_COMPARE(other->sequence, one->sequence)
                                          : RS_COMPARE(other->number, one->number);
}

/* `range` is the last override before it that stands for all later meetings, or NULL. */
static gboolean note_override(RsIcsRelations *relations, const Override *override,
                              const Override *range, GError **error) {
  RsIcsNote note = {override->has_range ? RS_ICS_NOTE_ENDS_BEFORE : RS_ICS_NOTE_SKIPS,
                    .other = override->number, override->time};
  for (guint i = 0; i < (range ? 1 : relations->n_masters); i++) {
    note.event = range ? range->number : relations->masters[i];
    if (!add_note(relations, note, error))
      return FALSE;
  }
  note = (RsIcsNote){override->has_range ? RS_ICS_NOTE_CONTINUES : RS_ICS_NOTE_CHANGES,
                     override->number, relations->masters[0], override->time};
  if (!override->has_range && relations->n_masters > 1)
    note.kind = RS_ICS_NOTE_REPLACES;
  return !relations->n_masters || add_note(relations, note, error);
}

static gboolean end_uid(RsIcsRelations *relations, GError **error) {
  GArray *overrides = relations->overrides;
  if (overrides->len > 1)
    g_array_sort(overrides, compare_overrides);
  const Override *range = NULL, *latest = NULL;
  for (guint i = 0; i < overrides->len; i++) {
    const Override *override = &g_array_index(overrides, Override, i);
    if (latest && latest->instant == override->instant &&
        (latest->has_range == override->has_range || latest->sequence > override->sequence)) {
      if (!note_versions(relations, override->number, latest->number, error))
        return FALSE;
      continue;
    }
    if (!note_override(relations, override, range, error))
      return FALSE;
    latest = override;
    range = override->has_range ? override : range;
  }
  overrides->len = 0;
  relations->n_masters = relations->n_ranges = 0;
  return TRUE;
}

/* Events of equal SEQUENCE all count: some programs give different events one UID. */
static gboolean add_record(RsIcsRelations *relations, RsIcsZones *zones, const RsRecord *record,
                           GError **error) {
  Override event = {rs_load_be64(record->key + KEY_NUMBER),
                    .sequence = ~(guint32)rs_load_be64(record->key + KEY_OVERRIDE)};
  if (!record->value_length && relations->n_masters && event.sequence < relations->sequence)
    return note_versions(relations, event.number, relations->masters[0], error);
  if (!record->value_length) {
    relations->sequence = event.sequence;
    if (relations->n_masters < MAX_MASTERS)
      relations->masters[relations->n_masters++] = event.number;
    const guint64 first = relations->masters[0];
    return relations->n_masters == 1 ||
           (add_note(relations, (RsIcsNote){RS_ICS_NOTE_SHARES_UID, event.number, first}, error) &&
            (relations->n_masters > 2 ||
             add_note(relations, (RsIcsNote){RS_ICS_NOTE_SHARES_UID, first, event.number}, error)));
  }
  RsIcsLine line = rs_ics_line_split(rs_record_value(record));
  if (!rs_ics_time_parse(zones, &line, line.value, &event.time))
    return TRUE; /* its own row says so */
  event.instant = rs_ics_time_get_instant(event.time);
  event.has_range = rs_ics_line_has_range(&line);
  g_array_append_val(relations->overrides, event);
  relations->n_ranges += (guint)event.has_range;
  return (relations->overrides->len <= MAX_OVERRIDES && relations->n_ranges <= MAX_RANGES) ||
         rs_fail(error, RS_ERROR_LIMIT,
                 _("In “%s”, one series has more than 100,000 changed meetings, or more than 1,000 "
                   "changes to all later ones, which is the "
                   "limit. Export a shorter period."),
                 rs_input_get_name(relations->input));
}

gboolean rs_ics_relations_finish(RsIcsRelations *relations, RsIcsZones *zones, RsProgress *progress,
                                 GError **error) {
  if (!relations->by_uid)
    return TRUE;
  if (!rs_sort_stream_finish(relations->by_uid, error))
    return FALSE;
  for (guint64 uid = 0, count = 0;; count++) {
    const RsRecord *record;
    if (!rs_sort_stream_pull(relations->by_uid, &record, error) ||
        ((!record || rs_load_be64(record->key) != uid) && !end_uid(relations, error)))
      return FALSE;
    if (!record)
      break;
    uid = rs_load_be64(record->key);
    if (!add_record(relations, zones, record, error) ||
        (count % 4096 == 0 && !rs_progress_check(progress, error)))
      return FALSE;
  }
  g_clear_pointer(&relations->by_uid, rs_sort_stream_free);
  return !relations->by_event ||
         (rs_sort_stream_finish(relations->by_event, error) &&
          rs_sort_stream_pull(relations->by_event, &relations->next, error));
}

gboolean rs_ics_relations_take(RsIcsRelations *relations, guint64 number, GArray *notes,
                               GError **error) {
  notes->len = 0;
  while (relations->next && rs_load_be64(relations->next->key) == number) {
    g_array_append_vals(notes, rs_record_value(relations->next).data, 1);
    if (!rs_sort_stream_pull(relations->by_event, &relations->next, error))
      return FALSE;
  }
  return TRUE;
}
