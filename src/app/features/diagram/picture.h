/* Laying a model out for the panel. It touches no widget, and so may run on another thread. */
#pragma once

#include "figure/diagram/diagram.h"
#include "figure/diagram/scheme.h"

#include <gio/gio.h>

typedef struct {
    GpssModel *model;
    GpssDiagramKind kind;
    GpssLayoutOptions options;
    GpssSchemeEdits *edits; /* may be NULL */
    bool folds;
    int32_t open_block;
    GpssXY room;
    double scheme_width;

    /* These are filled in. There is no drawing if it would be empty. */
    GpssScheme *scheme;
    GArray *sections;
    GpssDrawing *drawing;
} WbPicture;

/* The `work` and `free_job` of a WbJobKind. */
gpointer wb_picture_lay_out(gpointer picture, GCancellable *cancellable, GError **error);
void wb_picture_free(gpointer picture);
