/* Two sorts: one by digest brings each fold's groups together, and one by place puts the folds in
 * the order that their groups had. */
#include "view/folds.h"

#include "check/distinct.h"
#include "timetable/common.h"

struct RsFolds {
  RsStore *folds;   /* of RsFold */
  RsStore *members; /* of guint64, for the folds of several groups */
};

struct RsFoldsReader {
  RsStoreReader *folds, *members;
};

typedef struct {
  guint64 place, group, room, digest;
  gint64 start;
  gint32 day;
  guint tag;
} Member;

typedef struct {
  guint64 place;
  RsFold fold;
} Placed;

typedef struct {
  RsFolds *folds;
  RsResult *result;
  RsProgress *progress;
  RsStore *unordered; /* of Placed */
  Placed open;        /* if it has groups */
  Member last;
} Folding;

static gboolean close_fold(Folding *folding, GError **error) {
  gboolean stored = !folding->open.fold.n_groups ||
                    rs_store_append(folding->unordered, &folding->open, sizeof(Placed), error);
  memset(&folding->open, 0, sizeof folding->open);
  return stored;
}

static gboolean add_member(Folding *folding, const Member *member, GError **error) {
  RsFold *fold = &folding->open.fold;
  gboolean joins = member->digest != RS_NEVER_REPEATS && member->digest == fold->digest &&
                   member->tag == fold->tag;
  if (!joins) {
    if (!close_fold(folding, error))
      return FALSE;
    folding->open.place = member->place;
    fold->group = member->group;
    fold->digest = member->digest;
    fold->tag = member->tag;
    fold->first_member = rs_store_get_count(folding->folds->members);
  }
  folding->open.place = MIN(folding->open.place, member->place);
  fold->last_group = member->group;
  fold->n_groups++;
  fold->n_times += !joins || member->start != folding->last.start;
  fold->in_several_rooms |= joins && member->room != folding->last.room;
  fold->weekdays |= 1 << rs_day_get_weekday(member->day);
  folding->last = *member;
  return member->digest == RS_NEVER_REPEATS ||
         rs_store_append(folding->folds->members, &member->group, sizeof member->group, error);
}

static gboolean push_member(RsSortStream *stream, const Member *member, GError **error) {
  char key[2 * sizeof(guint64) + 1];
  rs_store_be64(key, member->digest);
  key[sizeof(guint64)] = (char)member->tag;
  rs_store_be64(key + sizeof(guint64) + 1, (guint64)member->start ^ (guint64)G_MININT64);
  return rs_sort_stream_push(stream, (RsSpan){key, sizeof key},
                             (RsSpan){(const char *)member, sizeof *member}, error);
}

typedef gboolean (*TakeFunc)(Folding *folding, RsSpan value, GError **error);

static gboolean drain(Folding *folding, RsSortStream *stream, TakeFunc take, GError **error) {
  if (!rs_sort_stream_finish(stream, error))
    return FALSE;
  for (guint64 turn = 0;; turn++) {
    const RsRecord *record = NULL;
    if (!rs_check_now_and_then(folding->progress, turn, error) ||
        !rs_sort_stream_pull(stream, &record, error))
      return FALSE;
    if (!record)
      return TRUE;
    if (!take(folding, rs_record_value(record), error))
      return FALSE;
  }
}

static gboolean take_member(Folding *folding, RsSpan value, GError **error) {
  Member member;
  memcpy(&member, value.data, sizeof member);
  return add_member(folding, &member, error);
}

static gboolean take_fold(Folding *folding, RsSpan value, GError **error) {
  return rs_store_append(folding->folds->folds, value.data, value.length, error);
}

static gboolean gather(Folding *folding, RsTimetable *timetable, guint64 count,
                       RsNthGroupFunc read_group, gpointer data, GError **error) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  g_autoptr(RsSortStream) stream = rs_resolve_sort_new(folding->result, count, 2 * sizeof(Member));
  RsCounts counts = rs_view_get_counts(reader);
  for (guint64 place = 0; place < count; place++) {
    guint64 index = 0;
    if (!rs_check_now_and_then(folding->progress, place, error) ||
        !read_group(data, place, &index, error))
      return FALSE;
    RsGroup group = rs_view_group(reader, index);
    Member member = {place,
                     index,
                     group.room,
                     group.digest,
                     group.start,
                     rs_group_first_day(&group),
                     rs_fold_tag_of(&counts, &group)};
    if (!(member.digest == RS_NEVER_REPEATS ? add_member(folding, &member, error)
                                            : push_member(stream, &member, error)))
      return FALSE;
  }
  return rs_view_reader_check(reader, error) && drain(folding, stream, take_member, error) &&
         close_fold(folding, error);
}

static gboolean put_in_order(Folding *folding, GError **error) {
  guint64 count = rs_store_get_count(folding->unordered);
  g_autoptr(RsSortStream) stream = rs_resolve_sort_new(folding->result, count, sizeof(Placed));
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(folding->unordered);
  for (guint64 i = 0; i < count; i++) {
    Placed placed;
    char key[sizeof placed.place];
    if (!rs_check_now_and_then(folding->progress, i, error) ||
        !rs_store_read_into(reader, i, &placed, sizeof placed, error))
      return FALSE;
    rs_store_be64(key, placed.place);
    if (!rs_sort_stream_push(stream, (RsSpan){key, sizeof key},
                             (RsSpan){(const char *)&placed.fold, sizeof placed.fold}, error))
      return FALSE;
  }
  return drain(folding, stream, take_fold, error);
}

RsFolds *rs_folds_new(RsTimetable *timetable, guint64 count, RsNthGroupFunc read_group,
                      gpointer data, RsProgress *progress, GError **error) {
  RsResult *result = rs_timetable_get_result(timetable);
  g_autoptr(RsFolds) folds = g_new(RsFolds, 1);
  *folds = (RsFolds){rs_resolve_store_new(result), rs_resolve_store_new(result)};
  g_autoptr(RsPassingStore) unordered = rs_resolve_store_new(result);
  Folding folding = {folds, result, progress, unordered};
  return gather(&folding, timetable, count, read_group, data, error) &&
                 put_in_order(&folding, error)
             ? g_steal_pointer(&folds)
             : NULL;
}

void rs_folds_free(RsFolds *folds) {
  rs_store_discard(folds->folds);
  rs_store_discard(folds->members);
  g_free(folds);
}

guint64 rs_folds_count(const RsFolds *folds) {
  return rs_store_get_count(folds->folds);
}

RsFoldsReader *rs_folds_reader_new(const RsFolds *folds) {
  RsFoldsReader *reader = g_new(RsFoldsReader, 1);
  *reader = (RsFoldsReader){rs_store_reader_new(folds->folds), rs_store_reader_new(folds->members)};
  return reader;
}

void rs_folds_reader_free(RsFoldsReader *reader) {
  rs_store_reader_free(reader->folds);
  rs_store_reader_free(reader->members);
  g_free(reader);
}

gboolean rs_folds_read(RsFoldsReader *reader, guint64 nth, RsFold *fold, GError **error) {
  return rs_store_read_into(reader->folds, nth, fold, sizeof *fold, error);
}

gboolean rs_folds_read_member(RsFoldsReader *reader, const RsFold *fold, guint64 nth,
                              guint64 *group, GError **error) {
  return rs_store_read_into(reader->members, fold->first_member + nth, group, sizeof *group, error);
}
