/* The project's "data": the columns of measurements that were fitted. docs/project-file.md has the
 * format. */
#pragma once

#include "project/charts.h"

#include <math.h>

/* How a fit is shown. Plain data. */
typedef struct {
    const char *distribution; /* the chosen candidate's name, interned; NULL for the best */
    GpssHistogramShow show;
    double width, limit; /* of the classes, and the marked value; NAN for none */
} GpssFitLook;

#define GPSS_USUAL_FIT_LOOK ((GpssFitLook){.width = NAN, .limit = NAN})

/* The choices for cells that can be read in two ways, and for the unit of durations. The first of
 * each is the usual one, and NULL follows the last. */
extern const char *const gpss_date_order_names[], *const gpss_times_form_names[],
                                                      *const gpss_duration_unit_names[];

/* A text is NULL where there is none. */
typedef struct {
    char *name; /* unique; a document's keys have it */
    char *file; /* from the model's folder; with `values`, only a label */
    char *sheet;
    char *column;             /* its heading, or else its number */
    char *values;             /* parted by blanks, where the model cannot reach their file */
    guint dates, times, unit; /* among those choices */
    bool is_timestamps;       /* and so it has no fit */
    bool is_current;
    GpssFitLook look;

    /* As they were when it was last put in the model. */
    GStrv operands; /* that were written, at one block or several */
    int64_t count;  /* of the values */
    bool is_rejected;
} GpssDataUse;

GpssDataUse *gpss_data_use_new(void);
GpssDataUse *gpss_data_use_copy(const GpssDataUse *use);
void gpss_data_use_free(GpssDataUse *use);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDataUse, gpss_data_use_free)

/* A new array of GpssDataUse. */
GPtrArray *gpss_project_dup_data(const GpssProject *project);
void gpss_project_set_data(GpssProject *project, const GPtrArray *uses);
/* NULL if none has that name. */
GpssDataUse *gpss_data_uses_find(const GPtrArray *uses, const char *name);
/* A name from that heading, without its unit, which none of them has. */
char *gpss_data_uses_dup_new_name(const GPtrArray *uses, const char *heading);
