#pragma once

#include "app/document/debugging.h"

struct _WbRun {
    GObject parent;
    WbDocument *document; /* its owner; NULL once disposed of */

    GpssWorker *worker;
    GSource *alarm;   /* the worker rings it when an update waits */
    guint generation; /* of the run; a signal's handler may begin another */
    WbRunFlags flags;
    char *title;
    WbRunState state;
    GpssRecipe *first_recipe;
    GpssMoment *moment;
    GPtrArray *reports;
    bool stale, busy;
    guint patience; /* a timeout that makes it busy, or 0 */
    WbLine current_line;
    int64_t followed;

    int64_t start_count;
    double speed;
    GHashTable *expressions; /* owner -> GStrv */
    GPtrArray *watches;
    GArray *other_breakpoints;
    GtkTextBuffer *journal;
};

/* Tells the worker, if there is one. */
void wb_run_send_breakpoints(WbRun *self);
void wb_run_send_expressions(WbRun *self);
void wb_run_send_speed(WbRun *self);
/* Makes the run busy unless an update comes soon. */
void wb_run_expect_update(WbRun *self);
/* Drops the breakpoints whose blocks are gone from the text. */
void wb_run_tidy_breakpoints(WbRun *self);
