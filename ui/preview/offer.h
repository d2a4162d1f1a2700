/* A correction that the first rows suggest, made with one click; or else, if most rows are
 * problems, why they are. Hidden if there is neither.
 *
 * Signals: "by-hand", when the user wants to correct the columns. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>

#define RS_TYPE_OFFER (rs_offer_get_type())
G_DECLARE_FINAL_TYPE(RsOffer, rs_offer, RS, OFFER, GtkBox)

void rs_offer_show(RsOffer *self, RsDocument *document, guint file);
