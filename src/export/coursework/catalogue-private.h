#pragma once

#include "export/coursework/assembly.h"

struct GpssCatalogue {
    GPtrArray *assemblies; /* the project's own model is first */
    GPtrArray *studies;    /* GpssStudyResults, all complete */
    GPtrArray *runners;    /* GpssStudyRunner */
    bool spares_studies;
    bool spares_charts; /* none is likely to be asked for, so a run gathers nothing for them */
    char *model_path;   /* or NULL */
    GCancellable *cancellable;
    GpssRunListener listener;
    GpssProgressFunc *progress;
    gpointer data;
};
