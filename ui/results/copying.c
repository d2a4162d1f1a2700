#include "results/copying.h"

#include "base/words.h"
#include "export/conflict-text.h"
#include "results/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsRowList *rows;
  RsSelection *groups;
  guint64 first, count; /* with neither of the above, `first` is the group to put into words */
  RsClip clip;
} Copy;

static gboolean read_copy(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  Copy *copy = request;
  if (copy->rows)
    return rs_clip_rows(reader, copy->rows, copy->first, copy->count, &copy->clip, error);
  if (copy->groups)
    return rs_clip_groups(reader, copy->groups, copy->first, copy->count, &copy->clip, error);
  copy->clip.text = rs_conflict_text(reader, copy->first);
  return TRUE;
}

static void take_copy(gpointer owner, gpointer request) {
  const RsClip *clip = &((Copy *)request)->clip;
  gdk_clipboard_set_text(gtk_widget_get_clipboard(owner), clip->text);
  g_autofree char *rows = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "Copied %s row", "Copied %s rows", clip->n_rows), clip->n_rows);
  rs_tell_user(owner, clip->n_rows ? rows : _("Copied the conflict as text"));
}

static void clear_copy(gpointer request) {
  Copy *copy = request;
  g_clear_pointer(&copy->rows, rs_row_list_unref);
  g_clear_pointer(&copy->groups, rs_selection_unref);
  g_free(copy->clip.text);
}

static const RsFetchKind COPY = {sizeof(Copy), read_copy, take_copy, clear_copy, .lengthy = TRUE};

static void copy_selected(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, Copy copy) {
  copy.count = rs_lazy_list_get_selected(list, &copy.first);
  if (copy.count > 0) {
    rs_fetch_start(fetch, &COPY, list, shelf, &copy);
    return;
  }
  clear_copy(&copy);
  rs_tell_user(list, _("Select the rows to copy first"));
}

void rs_copy_rows(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, RsRowList *rows) {
  copy_selected(fetch, list, shelf, (Copy){.rows = rs_row_list_ref(rows)});
}

void rs_copy_groups(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, RsSelection *groups) {
  copy_selected(fetch, list, shelf, (Copy){.groups = rs_selection_ref(groups)});
}

void rs_copy_group_as_text(RsFetch *fetch, RsLazyList *list, RsShelf *shelf, guint64 group) {
  rs_fetch_start(fetch, &COPY, list, shelf, &(Copy){.first = group});
}
