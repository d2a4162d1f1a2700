/* How the window follows its files. */
#include "model/sample.h"
#include "model/settings.h"
#include "preview/preview-page.h"
#include "window/opening.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

static void remember_files(const RsInputs *inputs) {
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  for (guint i = 0; i < inputs->n_files; i++)
    if (!rs_is_sample(inputs->files[i].file))
      g_ptr_array_add(files, inputs->files[i].file);
  if (files->len)
    rs_settings_add_recent(rs_settings_get_default(), (GFile **)files->pdata, files->len);
}

static void on_document_changed(RsWindow *self) {
  gboolean blocked = rs_document_get_obstacle(self->document) != NULL;
  if (self->page == OPENING)
    remember_files(rs_document_get_preview(self->document)->inputs);
  if (self->page == PREVIEW && !blocked &&
      g_action_group_get_action_enabled(G_ACTION_GROUP(self), "check")) {
    rs_preview_page_show(RS_PREVIEW_PAGE(self->pages[PREVIEW]), self->document);
    rs_window_update_frame(self);
  } else if (!self->check || blocked || self->page == TABLE) {
    rs_window_show_preview(self);
  }
}

static void on_document_failed(RsWindow *self, const GError *error) {
  if (!rs_window_is_running(self))
    rs_window_show_failure(self, _("The File Cannot Be Read"), error);
}

static void on_document_ready(RsWindow *self) {
  rs_window_start_check(self, FALSE);
}

static void on_document_outdated(RsWindow *self) {
  if (self->check)
    rs_window_update_frame(self);
  else
    rs_document_catch_up(self->document);
}

void rs_window_drop_document(RsWindow *self) {
  rs_window_drop_check(self);
  if (self->document)
    g_signal_handlers_disconnect_by_data(self->document, self);
  g_clear_object(&self->document);
}

void rs_window_open(RsWindow *self, GFile *const *files, guint n_files) {
  if (n_files == 0)
    return;
  rs_window_drop_document(self);
  self->document = rs_document_new(files, n_files);
  g_object_connect(self->document, "swapped-signal::changed", on_document_changed, self,
                   "swapped-signal::failed", on_document_failed, self, "swapped-signal::ready",
                   on_document_ready, self, "swapped-signal::outdated", on_document_outdated, self,
                   NULL);
  rs_window_put_page(self, OPENING, rs_opening_page_new());
  rs_window_show_page(self, OPENING);
}

gboolean rs_window_is_empty(RsWindow *self) {
  return self->document == NULL;
}
