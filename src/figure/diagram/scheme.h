/* The Q-scheme: the queueing system that a model describes, as a graph. */
#pragma once

#include "figure/diagram/layout.h"
#include "project/scheme-edits.h"

typedef enum {
    GPSS_ELEMENT_SOURCE,
    GPSS_ELEMENT_BUFFER,
    GPSS_ELEMENT_CHANNEL,
    GPSS_ELEMENT_DELAY, /* time spent holding nothing: a channel for every request */
    GPSS_ELEMENT_VALVE,
    GPSS_ELEMENT_EXIT,
    GPSS_ELEMENT_GROUP,
    GPSS_N_ELEMENT_KINDS
} GpssElementKind;

typedef struct {
    GpssElementKind kind;
    int32_t block; /* the first that stands for it */
    /* They name it, and then all that it has taken in, in the user's edits: "facility:BARBER". */
    GPtrArray *keys;
    GpssXY shift;  /* by which the user has dragged it */
    char *mark;    /* such as "K2" */
    char *name;    /* or NULL */
    char *detail;  /* its distribution of time, capacity or condition; or NULL */
    int64_t count; /* of channels; 0 if only the run can tell */
    GpssEntityKind entity_kind;
    char *entity;
    /* Of a group that is just a queue and its server: the server, whose results it shows. */
    GpssEntityKind server_kind;
    char *server;
    int32_t carriers, rest; /* as in a GpssNode */
    int32_t passes_to;      /* of a valve: the block of those that it lets through */
    GArray *later_tests;    /* as in a GpssNode */
} GpssElement;

typedef struct {
    guint from, to; /* indices of elements */
    char *caption;  /* a probability or a condition; or NULL */
} GpssLink;

/* Element i is node i + 1 of a drawing. Every valve also has a way out for lost requests. */
typedef struct {
    GArray *elements, *links;
    /* By block number: the node in which a transaction that has just entered it is seen; 0 between
     * elements, and in segments that are left out. */
    int32_t *element_at;
    guint n_hidden;     /* by the user */
    bool is_simplified; /* so as to fit a page */
    bool is_too_large;  /* to be drawn in full, even on request */
} GpssScheme;

/* `edits` may be NULL. */
GpssScheme *gpss_scheme_new(const GpssModel *model, const GpssSchemeEdits *edits);
void gpss_scheme_free(GpssScheme *scheme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssScheme, gpss_scheme_free)

static inline GpssElement *gpss_scheme_get_element(const GpssScheme *scheme, guint index)
{
    return &g_array_index(scheme->elements, GpssElement, index);
}

GpssElementEdit gpss_element_get_edit(const GpssElement *element, const GpssSchemeEdits *edits);
/* Its mark and its name, such as "C1 Barber". */
char *gpss_element_dup_title(const GpssElement *element);

/* From left to right. What is wider than `max_width` goes on below, through connectors. */
GpssDrawing *gpss_layout_scheme(const GpssScheme *scheme, GpssLayoutOptions options,
                                double max_width);
/* The room for a figure on A4, in pixels, and the scale below which its text cannot be read. */
#define GPSS_PAGE_ROOM ((GpssXY){170 * 96 / 25.4, 235 * 96 / 25.4})
#define GPSS_LEAST_PAGE_SCALE 0.6

/* Folded at the width that lets it be largest in that room, and the scale at which it then fits. */
GpssDrawing *gpss_layout_scheme_within(const GpssScheme *scheme, GpssLayoutOptions options,
                                       GpssXY room, double *scale);
/* GpssDrawings no larger than `size`, unless a single band of the scheme is; at least one. */
GPtrArray *gpss_layout_scheme_pages(const GpssScheme *scheme, GpssLayoutOptions options,
                                    GpssXY size);
