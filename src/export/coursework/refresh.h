/* Refreshing a document from a project. */
#pragma once

#include "export/coursework/catalogue.h"
#include "export/living/document.h"

/* Makes only what the document has a mark or a placeholder for. The catalogue must not have run
 * anything yet. An error stop or a limit in a model's own run fails it, and leaves the file alone.
 */
GpssRefreshReport *gpss_coursework_refresh(GpssLivingDocument *document, GpssCatalogue *catalogue,
                                           GpssStyle style, GCancellable *cancellable,
                                           GError **error);
