/* A model's diagram as figures for files and documents: whole, or split into A4 pages. */
#pragma once

#include "engine/snapshot.h"
#include "figure/figure.h"
#include "project/scheme-edits.h"

typedef enum {
    GPSS_DIAGRAM_BLOCKS,
    GPSS_DIAGRAM_SCHEME,
} GpssDiagramKind;

/* "blocks" or "q-scheme". Fails with GPSS_ERROR_USAGE. */
bool gpss_diagram_kind_parse(const char *name, GpssDiagramKind *kind, GError **error);

typedef struct {
    GpssDiagramKind kind;
    bool no_comments;
    GpssSnapshot *snapshot;       /* of a run of the same blocks, to show its results; or NULL */
    const GpssSchemeEdits *edits; /* or NULL */
    bool no_pages;                /* only the whole is wanted */
} GpssDiagramOptions;

typedef struct GpssDiagram GpssDiagram;

/* Fails if the model's block diagram would take too much memory to write. */
bool gpss_diagram_check_size(const GpssModel *model, GError **error);

/* Fails as that does, or with GPSS_ERROR_TRANSLATION if the model has nothing that such a diagram
 * shows. */
GpssDiagram *gpss_diagram_new(const GpssModel *model, const GpssDiagramOptions *options,
                              GError **error);
/* The blocks from `first` to `last` for a document. Its whole is its first page. A long one is set
 * smaller, and loses its comments if that saves many pages. */
GpssDiagram *gpss_diagram_new_fragment(const GpssModel *model, int32_t first, int32_t last,
                                       bool *lacks_comments);
void gpss_diagram_free(GpssDiagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDiagram, gpss_diagram_free)

/* The figures last as long as the diagram. */
const GpssFigure *gpss_diagram_get_whole(const GpssDiagram *diagram);
guint gpss_diagram_count_pages(const GpssDiagram *diagram);
/* At most 170 by 235 mm, which leaves room for a caption on A4. Connectors join the pages. */
const GpssFigure *gpss_diagram_get_page(const GpssDiagram *diagram, guint page);

/* By the suffix: the whole as SVG or PNG, or the pages as PDF. */
bool gpss_diagram_save(const GpssDiagram *diagram, GpssStyle style, const char *path,
                       GError **error);
