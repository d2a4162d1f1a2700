/* What stands in the way of a check: one plain question with its answers, or a message. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_QUESTION_CARD (rs_question_card_get_type())
G_DECLARE_FINAL_TYPE(RsQuestionCard, rs_question_card, RS, QUESTION_CARD, GtkBox)

/* Hidden if the document has no obstacle. */
void rs_question_card_show(RsQuestionCard *self, RsDocument *document);
