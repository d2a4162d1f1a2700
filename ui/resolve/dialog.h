/* What the dialogs of a desk share. Each is modal, closes with Escape, and goes when the desk lets
 * go of its result. */
#pragma once

#include "resolve/desk.h"

#define RS_TYPE_DESK_DIALOG (rs_desk_dialog_get_type())
G_DECLARE_DERIVABLE_TYPE(RsDeskDialog, rs_desk_dialog, RS, DESK_DIALOG, AdwWindow)

struct _RsDeskDialogClass {
  AdwWindowClass parent_class;
};

/* Not shown yet. The desk must have its review. */
gpointer rs_desk_dialog_new(GType type, RsDesk *desk);
RsDesk *rs_desk_dialog_get_desk(gpointer self);
RsBrowser *rs_desk_dialog_get_browser(gpointer self);
