/* What a sort may have to ask; see base/question.h. */
#pragma once

#include "order/tables.h"

GError *rs_order_ask_decimal(const RsTables *tables, guint file, const RsTally *tally);
GError *rs_order_ask_date_order(const RsTables *tables, guint file, const RsTally *tally);
GError *rs_order_ask_zone(const RsTables *tables, guint file);
