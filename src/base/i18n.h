/* _(), N_(), C_() and P_() for our own catalogue, whatever the host program's default is. */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>

#define P_(singular, plural, count) g_dngettext(GETTEXT_PACKAGE, singular, plural, (gulong)(count))
