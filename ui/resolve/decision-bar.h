/* The foot of the results: Undo and Redo, the decisions so far, Resolve All and Save Changes. It
 * also says when the decisions cannot be read. It must be inside a decider. */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_DECISION_BAR (rs_decision_bar_get_type())
G_DECLARE_FINAL_TYPE(RsDecisionBar, rs_decision_bar, RS, DECISION_BAR, GtkBox)

/* Call it whenever the decider has changed, or has another browser. */
void rs_decision_bar_follow(RsDecisionBar *self);
