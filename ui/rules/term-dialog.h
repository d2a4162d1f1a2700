/* Edits the house rules that say when series meet: the term, holidays and bell times. It emits
 * "applied" once the document has the new ones. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_TERM_DIALOG (rs_term_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsTermDialog, rs_term_dialog, RS, TERM_DIALOG, AdwWindow)

/* Whether that option of reading/rules.h is among those that it edits. */
gboolean rs_term_dialog_edits(const char *option);
/* Whether the document has series or periods, or any of those rules. */
gboolean rs_term_dialog_is_of_use(RsDocument *document);
/* It opens on the bells if the document is asking for them. */
RsTermDialog *rs_term_dialog_new(GtkWindow *parent, RsDocument *document);
