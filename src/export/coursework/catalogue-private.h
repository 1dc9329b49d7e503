#pragma once

#include "export/coursework/assembly.h"

struct GpssCatalogue {
    GPtrArray *assemblies; /* the project's own model is first */
    GPtrArray *studies;    /* GpssStudyResults, all complete */
    GCancellable *cancellable;
    GpssRunListener listener;
    void (*progress)(const char *text, double fraction, gpointer data);
    gpointer data;
};
