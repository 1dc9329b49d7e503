/* Plain text: its encoding, byte order mark and line ends. */
#pragma once

#include "source/source.h"

/* Fills in the text and format of `source`. */
bool gpss_plain_decode(GpssSource *source, const char *data, gsize size, const char *name,
                       const char *encoding, GError **error);

GBytes *gpss_plain_encode(const GpssSourceFormat *format, const char *text, GError **error);
