#include "app/features/export/preview-jobs.h"

#include "export/pages.h"

WbPreviewJob *wb_preview_job_new(WbMaker *maker, const GpssOutline *outline)
{
    WbPreviewJob *job = g_new(WbPreviewJob, 1);
    *job = (WbPreviewJob){wb_maker_ref(maker), gpss_outline_copy(outline)};
    return job;
}

void wb_preview_job_free(gpointer data)
{
    WbPreviewJob *job = data;
    wb_maker_unref(job->maker);
    gpss_outline_free(job->outline);
    g_clear_pointer(&job->offers, g_ptr_array_unref);
    g_clear_pointer(&job->pictures, g_ptr_array_unref);
    g_clear_pointer(&job->warnings, g_ptr_array_unref);
    g_clear_pointer(&job->pages, g_array_unref);
    g_free(job);
}

gpointer wb_preview_job_list(gpointer data, GCancellable *cancellable, GError **error)
{
    WbPreviewJob *job = data;
    GpssCatalogue *catalogue = wb_maker_lock(job->maker);
    g_autoptr(GpssOutline) given = job->outline;
    job->outline = gpss_outline_fill(given, catalogue);
    job->offers = gpss_outline_list_offers(job->outline, catalogue);
    wb_maker_unlock(job->maker);
    return NULL;
}

gpointer wb_preview_job_lay_out(gpointer data, GCancellable *cancellable, GError **error)
{
    WbPreviewJob *job = data;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(int));
    job->wanted.outline = job->outline;
    job->wanted.catalogue = wb_maker_lock(job->maker);
    g_autoptr(GpssPaper) paper = gpss_coursework_build(&job->wanted, places, error);
    wb_maker_unlock(job->maker);
    if (!paper)
        return NULL;
    job->warnings = g_ptr_array_ref(paper->warnings);
    job->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
    g_autoptr(GArray) pages = gpss_paper_paginate(paper, job->pictures, cancellable);
    job->pages = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < places->len; i++) {
        int place = g_array_index(places, int, i);
        guint page = place < 0 ? 0 : g_array_index(pages, guint, place);
        g_array_append_val(job->pages, page);
    }
    return NULL;
}
