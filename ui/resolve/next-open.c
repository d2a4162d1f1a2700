#include "resolve/next-open.h"

#include "timetable/review/review.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsSelection *selection;
  RsReview *review;
  guint64 cursor, found;
} Search;

static gboolean search(gpointer request, RsViewReader *reader, RsProgress *progress,
                       GError **error) {
  Search *self = request;
  g_autoptr(RsSelectionReader) shown = rs_selection_reader_new(self->selection);
  guint64 count = rs_selection_count_groups(self->selection);
  for (guint64 i = 0; i < count && self->found == RS_NONE; i++) {
    guint64 place = (self->cursor + 1 + i) % count;
    guint64 group = 0;
    if ((i % RS_ITEMS_BETWEEN_CHECKS == 0 && !rs_progress_check(progress, error)) ||
        !rs_selection_read_group(shown, place, &group, error))
      return FALSE;
    if (!self->review || rs_review_get_group_state(self->review, group) == RS_GROUP_OPEN)
      self->found = place;
  }
  return TRUE;
}

static void choose(gpointer list, gpointer request) {
  const Search *self = request;
  if (self->found == RS_NONE)
    rs_tell_user(list, _("Every conflict in this list is solved or accepted"));
  else
    rs_lazy_list_choose(list, self->found);
}

static void clear(gpointer request) {
  rs_selection_unref(((Search *)request)->selection);
}

static const RsFetchKind SEARCH = {sizeof(Search), search, choose, clear, .lengthy = TRUE};

void rs_choose_next_open(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, RsSelection *selection) {
  rs_fetch_start(fetch, &SEARCH, list, shelf,
                 &(Search){rs_selection_ref(selection), rs_shelf_get_review(shelf),
                           rs_lazy_list_get_cursor(list), RS_NONE});
}
