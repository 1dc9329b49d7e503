#pragma once

#include "export/coursework/assembly.h"

struct GpssCatalogue {
    GPtrArray *assemblies; /* the project's own model is first */
    GPtrArray *studies;    /* GpssStudyResults, all complete */
    GPtrArray *runners;    /* GpssStudyRunner */
    bool spares_studies;
    char *model_path; /* or NULL */
    GCancellable *cancellable;
    GpssRunListener listener;
    GpssProgressFunc *progress;
    gpointer data;
};
