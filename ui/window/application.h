/* The application: its windows, and the actions and shortcuts that they share. */
#pragma once

#include <adwaita.h>

#define RS_TYPE_APPLICATION (rs_application_get_type())
G_DECLARE_FINAL_TYPE(RsApplication, rs_application, RS, APPLICATION, AdwApplication)

RsApplication *rs_application_new(void);
