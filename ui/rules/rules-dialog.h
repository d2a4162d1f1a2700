/* Edits a document's house rules. It emits "applied" once the document has the new ones. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_RULES_DIALOG (rs_rules_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsRulesDialog, rs_rules_dialog, RS, RULES_DIALOG, AdwWindow)

RsRulesDialog *rs_rules_dialog_new(GtkWindow *parent, RsDocument *document);
