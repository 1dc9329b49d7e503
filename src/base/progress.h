/* The long job that a thread is doing: reading a model, drawing, writing a file, or the runs behind
 * a chart. Loops deep inside it ask here whether to go on. On a thread that has begun none, they
 * may. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* The fraction is NAN where it cannot be told. Called on the working thread. */
typedef void GpssProgressFunc(const char *text, double fraction, gpointer data);

/* Any member may be left empty. It borrows them all. */
typedef struct {
    GCancellable *cancellable;
    double timeout; /* seconds */
    GpssProgressFunc *tell;
    gpointer data;

    gint64 began_at, told_at;
} GpssProgress;

/* Makes it the job of this thread, which must have no other, until gpss_progress_end(). */
void gpss_progress_begin(GpssProgress *progress);
void gpss_progress_end(GpssProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GpssProgress, gpss_progress_end)

/* False from the moment that the job is cancelled or out of time. What was made since then may be
 * incomplete, so whoever began the job asks once more before using it. */
bool gpss_progress_check(GError **error);
/* The same, and a few times a second it tells how much of the drawing is done. */
bool gpss_progress_advance(guint done, guint total, GError **error);
/* The same for other work, which `stage` names in the user's language. */
bool gpss_progress_advance_stage(const char *stage, gsize done, gsize total, GError **error);
