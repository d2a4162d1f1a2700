/* One key, with controls for its type and direction, and a button that removes it. */
#pragma once

#include "table/sort-choice.h"

#include <gtk/gtk.h>

#define RS_TYPE_KEY_CHIP (rs_key_chip_get_type())
G_DECLARE_FINAL_TYPE(RsKeyChip, rs_key_chip, RS, KEY_CHIP, GtkFlowBoxChild)

/* Makes `box` hold one chip for each key. Chips that can stay do, and so keep the focus. */
void rs_key_chips_show(GtkFlowBox *box, RsSortChoice *choice);
