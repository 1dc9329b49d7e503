#pragma once

#include "export/living/document.h"
#include "export/living/marked-file.h"

/* Brings the pieces of `source`, and the numbers among the answers, into `file`. Tells whether
 * that has changed. */
bool gpss_merge_pieces(GpssMarkedFile *file, GpssMarkedFile *source, const GpssPaper *paper,
                       GHashTable *answers, GpssRefreshReport *report);
