/* One house rule with two parts, as a row that can be edited and removed. */
#pragma once

#include "model/preview.h"

#include <adwaita.h>

#define RS_TYPE_RULE_ROW (rs_rule_row_get_type())
G_DECLARE_FINAL_TYPE(RsRuleRow, rs_rule_row, RS, RULE_ROW, GtkListBoxRow)

typedef enum { RS_RULE_SHARED, RS_RULE_CONTAINS, RS_RULE_IGNORE, RS_N_RULE_KINDS } RsRuleKind;

/* Its name for rs_rules_add(). */
const char *rs_rule_kind_get_option(RsRuleKind kind);
/* Translated: how to fill in a row that was refused. */
const char *rs_rule_kind_get_advice(RsRuleKind kind);

/* `value` is as rs_rules_list() gives it, or "". `preview` has the names to suggest. */
RsRuleRow *rs_rule_row_new(RsRuleKind kind, const char *value, const RsPreview *preview);
/* NULL if the row was left empty. */
char *rs_rule_row_get_value(RsRuleRow *self);
