/* The work behind the outline window, for a WbJobQueue. */
#pragma once

#include "app/features/export/maker.h"
#include "export/coursework/coursework.h"

typedef struct {
    WbMaker *maker;
    GpssOutline *outline;
    GpssCoursework wanted; /* but for its catalogue and outline */

    /* From wb_preview_job_list(), which also fills the outline. */
    GPtrArray *offers; /* GpssEntry, with titles that name their model and study */

    /* From wb_preview_job_lay_out(), unless it fails. */
    GPtrArray *pictures, *warnings;
    GArray *pages; /* guint, for each line; 0 if it prints nothing */
} WbPreviewJob;

WbPreviewJob *wb_preview_job_new(WbMaker *maker, const GpssOutline *outline);
/* `data` is the job. */
void wb_preview_job_free(gpointer data);

gpointer wb_preview_job_list(gpointer data, GCancellable *cancellable, GError **error);
gpointer wb_preview_job_lay_out(gpointer data, GCancellable *cancellable, GError **error);
