/* One column of data, read and fitted on another thread. */
#pragma once

#include "data/arrivals.h"
#include "data/use.h"
#include "stats/fit/fits.h"

/* How far a reading has come. */
typedef struct {
    char *text;
    double fraction; /* of the stage that the text names */
} WbDataNews;

void wb_data_news_free(gpointer news);

typedef struct {
    GAsyncQueue *news; /* gets WbDataNews a few times a second */

    /* What to read: the first there is of `file`, `text`, `path` and the values that `use` has. */
    GpssDataFile *file;
    char *text, *path;
    GpssDataUse *use;  /* its `file` is always set; with no `column`, a likely one is chosen */
    bool keeps_values; /* the model cannot reach the file, so `use` gets them */

    /* What came of it. After an error, as much as was read before it. */
    guint stamp; /* of the file at `path`, just before it was read */
    int index;   /* among the file's columns, or -1 */
    GpssDataColumn *column;
    GpssFits *fits;
    GpssArrivals *arrivals; /* in place of fits, for timestamps */
    GError *error;
} WbDataReading;

/* Takes `use` over. */
WbDataReading *wb_data_reading_new(GpssDataUse *use);
/* Of another column of the same source. */
WbDataReading *wb_data_reading_new_beside(const WbDataReading *other, GpssDataUse *use);
void wb_data_reading_free(WbDataReading *self);

/* A number that changes when the file does. */
guint wb_data_stamp_file(const char *path);

/* The work of a WbJobKind. The result is a WbDataReading too, which takes all that the job had. */
gpointer wb_data_reading_work(gpointer job, GCancellable *cancellable, GError **error);
