/* A column's name in the preview, under a button that shows its role and changes it. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_ROLE_HEAD (rs_role_head_get_type())
G_DECLARE_FINAL_TYPE(RsRoleHead, rs_role_head, RS, ROLE_HEAD, GtkBox)

void rs_role_head_show(RsRoleHead *self, RsDocument *document, guint file, int column,
                       const char *name);
/* What its button says. */
const char *rs_role_head_get_title(const RsSource *source, int column);
