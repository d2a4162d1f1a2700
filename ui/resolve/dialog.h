/* What the dialogs of a decider share. Each is modal, closes with Escape, and goes when the decider
 * lets go of its result. */
#pragma once

#include "resolve/decider.h"

#define RS_TYPE_DECIDER_DIALOG (rs_decider_dialog_get_type())
G_DECLARE_DERIVABLE_TYPE(RsDeciderDialog, rs_decider_dialog, RS, DECIDER_DIALOG, AdwWindow)

struct _RsDeciderDialogClass {
  AdwWindowClass parent_class;
};

/* Not shown yet. The decider must have its review. */
gpointer rs_decider_dialog_new(GType type, RsDecider *decider);
RsDecider *rs_decider_dialog_get_decider(gpointer self);
RsBrowser *rs_decider_dialog_get_browser(gpointer self);
