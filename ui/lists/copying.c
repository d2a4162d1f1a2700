#include "lists/copying.h"

#include "base/words.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const RsSourceKind *kind;
  gpointer source;
  guint64 first, count;
  RsClip clip;
} Copy;

static gboolean read_copy(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  Copy *copy = request;
  return copy->kind->clip(copy->source, reader, copy->first, copy->count, &copy->clip, error);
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
  copy->kind->unref(copy->source);
  g_free(copy->clip.text);
}

static const RsTaskKind COPY = {sizeof(Copy), read_copy, take_copy, clear_copy, .lengthy = TRUE};

void rs_copy_selected(RsTaskSlot *fetch, RsLazyList *list, RsBrowser *browser,
                      const RsSourceKind *kind, gpointer source) {
  guint64 first = 0;
  guint64 count = rs_lazy_list_get_selected(list, &first);
  if (count > 0)
    rs_task_start(fetch, &COPY, list, browser, &(Copy){kind, kind->ref(source), first, count});
  else
    rs_tell_user(list, _("Select the rows to copy first"));
}
