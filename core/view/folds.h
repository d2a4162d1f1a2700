/* Conflicts between the same rows, folded into one: a clash of two series, with all its meetings.
 * They are on disk when there are many, and never change. */
#pragma once

#include "timetable/reader.h"

typedef struct {
  guint64 group, last_group; /* its earliest and its latest, for rs_view_group() */
  guint64 n_groups;
  guint64 n_times; /* fewer, if the same rows clash in several rooms at once */
  guint weekdays;  /* bit 0 is Monday */
  gboolean in_several_rooms;

  guint64 digest;
  guint tag;
  guint64 first_member;
} RsFold;

/* Groups with one digest are folded only if they also have one tag. */
static inline guint rs_fold_tag_of(const RsCounts *counts, const RsGroup *group) {
  return 2 * rs_counts_find_kind(counts, group->room) + group->accepted;
}

/* Of a conflict that stands alone. */
static inline RsFold rs_fold_of_one(guint64 group) {
  return (RsFold){group, group, 1, 1};
}

typedef struct RsFolds RsFolds;

typedef gboolean (*RsNthGroupFunc)(gpointer data, guint64 nth, guint64 *group, GError **error);

/* Folds `count` groups. Each fold takes the place of the first of its groups. */
RsFolds *rs_folds_new(RsTimetable *timetable, guint64 count, RsNthGroupFunc read_group,
                      gpointer data, RsProgress *progress, GError **error);
void rs_folds_free(RsFolds *folds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFolds, rs_folds_free)

guint64 rs_folds_count(const RsFolds *folds);

/* A reader belongs to one thread, and must not outlive its folds. */
typedef struct RsFoldsReader RsFoldsReader;

RsFoldsReader *rs_folds_reader_new(const RsFolds *folds);
void rs_folds_reader_free(RsFoldsReader *reader);

gboolean rs_folds_read(RsFoldsReader *reader, guint64 nth, RsFold *fold, GError **error);
/* A fold's groups, by their starts. */
gboolean rs_folds_read_member(RsFoldsReader *reader, const RsFold *fold, guint64 nth,
                              guint64 *group, GError **error);
