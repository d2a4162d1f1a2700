/* What an empty window shows: open a file, try the sample, or take up a recent file. */
#pragma once

#include <adwaita.h>

#define RS_TYPE_START_PAGE (rs_start_page_get_type())
G_DECLARE_FINAL_TYPE(RsStartPage, rs_start_page, RS, START_PAGE, AdwBin)
