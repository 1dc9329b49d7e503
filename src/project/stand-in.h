#pragma once

#include "lang/settings.h"

const char *const *gpss_settings_names(void);
char *gpss_settings_get(const GpssSettings *settings, const char *name);
