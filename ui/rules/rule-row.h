/* A rule that has rows ignored, as a row that can be edited and removed. */
#pragma once

#include "model/preview.h"

#include <adwaita.h>

#define RS_TYPE_RULE_ROW (rs_rule_row_get_type())
G_DECLARE_FINAL_TYPE(RsRuleRow, rs_rule_row, RS, RULE_ROW, GtkListBoxRow)

/* `value` is as rs_rules_list() gives it, or "". `preview` has the columns to suggest. */
RsRuleRow *rs_rule_row_new(const char *value, const RsPreview *preview);
/* NULL if the row was left empty. */
char *rs_rule_row_get_value(RsRuleRow *self);
