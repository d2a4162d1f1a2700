/* A fold in words: one card of the conflict list, or one entry of the report. */
#pragma once

#include "timetable/shown.h"
#include "view/selection.h"

typedef struct {
  RsFold fold;
  RsShownGroup *first; /* its earliest meeting */
  /* Translated. */
  char *where;    /* the room: "Hall A and other rooms" */
  char *when;     /* "12 times, 11 Jan to 29 Mar", or the time of its only meeting */
  char *weekdays; /* "Mon, Wed"; NULL if it happens once */
} RsShownFold;

/* Failures wait in the reader. */
RsShownFold *rs_shown_fold(RsViewReader *reader, const RsFold *fold);
/* The n-th that `selected` shows. It turns `reader` to that selection's timetable. */
RsShownFold *rs_shown_fold_read(RsViewReader *reader, RsSelectionReader *selected, guint64 nth,
                                GError **error);
void rs_shown_fold_free(RsShownFold *shown);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsShownFold, rs_shown_fold_free)

typedef struct {
  guint64 group;
  char *name; /* "11 Jan", with the time or the room where those tell it from the others */
} RsShownMeeting;

/* Of RsShownMeeting: up to `most` of a fold's meetings, the earliest first. */
GArray *rs_shown_fold_list_meetings(RsViewReader *reader, RsSelectionReader *selected,
                                    const RsFold *fold, guint most, GError **error);
/* Those in one line: "11 Jan · 18 Jan · and 200 more"; NULL if it has just one. */
gboolean rs_shown_fold_name_meetings(RsViewReader *reader, RsSelectionReader *selected,
                                     const RsFold *fold, char **names, GError **error);
