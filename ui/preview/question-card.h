/* What stands in the way of a check: one plain question with its answers, each beside a few rows
 * as it would have them read; or a message.
 *
 * Signals: "by-hand", when the user wants to set the columns or the sheets in place of an answer.
 */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_QUESTION_CARD (rs_question_card_get_type())
G_DECLARE_FINAL_TYPE(RsQuestionCard, rs_question_card, RS, QUESTION_CARD, GtkBox)

/* Hidden if the document has no obstacle. */
void rs_question_card_show(RsQuestionCard *self, RsDocument *document);
/* Translated: how to choose the columns by hand. */
const char *rs_question_card_explain_by_hand(void);
