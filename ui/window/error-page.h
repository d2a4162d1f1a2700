/* Why something could not be done, and the ways on from there. */
#pragma once

#include <adwaita.h>

#define RS_TYPE_ERROR_PAGE (rs_error_page_get_type())
G_DECLARE_FINAL_TYPE(RsErrorPage, rs_error_page, RS, ERROR_PAGE, AdwBin)

RsErrorPage *rs_error_page_new(const char *title, const GError *error);
