/* A diagram laid out: plain lists of outlines, texts and arrows, with y growing downwards. A unit
 * is a pixel at natural size. */
#pragma once

#include "figure/diagram/phrase.h"
#include "figure/geometry.h"
#include "lang/words.h"

#include <stdint.h>

/* The family of a symbol, which gives it its colour. */
typedef enum {
    GPSS_TONE_PLAIN,
    GPSS_TONE_SOURCE,
    GPSS_TONE_SINK,
    GPSS_TONE_DELAY,
    GPSS_TONE_QUEUE,
    GPSS_TONE_FACILITY,
    GPSS_TONE_STORAGE,
    GPSS_TONE_CHOICE,
    GPSS_TONE_FAMILY,
    GPSS_TONE_CONNECTOR,
    GPSS_N_TONES
} GpssTone;

typedef enum {
    GPSS_STROKE_FILLED, /* closed, and tinted inside */
    GPSS_STROKE_OPEN,
    GPSS_STROKE_DASHED,
} GpssStroke;

/* A corner or, if it has radii, an elliptic arc about `at`. Angles are clockwise degrees from the
 * right. */
typedef struct {
    GpssXY at;
    double rx, ry, from, to;
} GpssPathStep;

enum {
    GPSS_OUTLINE_MAX_STEPS = 8,
    GPSS_ARROW_MAX_POINTS = 6,
};

typedef struct {
    GpssRect box;
    GpssTone tone;
    GpssStroke stroke;
    guint node;
    int n_steps;
    GpssPathStep steps[GPSS_OUTLINE_MAX_STEPS];
} GpssOutline;

/* One line. */
typedef struct {
    GpssRect box;
    GpssFace face;
    char *text;
} GpssText;

/* Right-angled. A jump through connectors is two arrows: one has no `to`, the other no `from`. */
typedef struct {
    int32_t from, to; /* numbers of blocks or elements; 0 for a connector */
    int32_t target;   /* where its transactions end up; 0 if only the run can tell */
    bool dashed;      /* other transactions take it, not the one in the block */
    bool headless;
    int n_points;
    GpssXY points[GPSS_ARROW_MAX_POINTS];
} GpssArrow;

/* One of the tests in a row that a valve stands for. */
typedef struct {
    int32_t block, passes_to;
} GpssValveTest;

/* A block, an element of a Q-scheme, or a connector. */
typedef struct {
    int32_t number; /* of the block or element; 0 for a connector */
    int32_t block;  /* the block that it stands for, or leads to; or 0 */
    GpssRect box;   /* round all its outlines */
    GpssRect body;
    /* Room kept free for what a run adds. Any of them may be empty. */
    GpssRect entries_box, current_box, results_box;
    bool results_centred;
    /* Whose results go there. Without a name, the entity is worked out at run time. */
    GpssEntityKind entity_kind;
    char *entity;
    /* Of a carriers' job: their GENERATE, and the LINK where alone they are ever idle, or 0. */
    int32_t carriers, rest;
    int32_t passes_to;   /* of a valve: the block of those that it lets through */
    GArray *later_tests; /* GpssValveTests after that of its own block; or NULL */
} GpssNode;

/* Built by one thread, then only read. */
typedef struct {
    double width, height;
    GArray *nodes, *outlines, *texts, *arrows;
} GpssDrawing;

GpssDrawing *gpss_drawing_new(void);
GpssDrawing *gpss_drawing_ref(GpssDrawing *drawing);
void gpss_drawing_unref(GpssDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDrawing, gpss_drawing_unref)

/* The node of that block or element, or NULL. */
const GpssNode *gpss_drawing_find(const GpssDrawing *drawing, int32_t number);
const GpssNode *gpss_drawing_pick(const GpssDrawing *drawing, GpssXY point);
GpssRect gpss_arrow_get_box(const GpssArrow *arrow);
void gpss_outline_trace(const GpssOutline *outline, cairo_t *cr);

/* Building. Outlines belong to the node added last; its address lasts until the next is added. */
GpssNode *gpss_drawing_add_node(GpssDrawing *drawing, int32_t number, int32_t block);
void gpss_drawing_add_outline(GpssDrawing *drawing, GpssTone tone, GpssStroke stroke,
                              const GpssPathStep *steps, int n_steps);
void gpss_drawing_add_box(GpssDrawing *drawing, GpssTone tone, GpssRect box, double radius);
/* `align` is 0 to start each line at x, 0.5 to centre it there, 1 to end it there. Returns the box
 * that the text takes. */
GpssRect gpss_drawing_add_phrase(GpssDrawing *drawing, const GpssPhrase *phrase, double x,
                                 double top, double align);
/* Drops the points that make no corner. */
void gpss_drawing_add_arrow(GpssDrawing *drawing, GpssArrow arrow);

enum {
    GPSS_CONNECTOR_HEIGHT = 20
};

double gpss_connector_width(const char *text);
/* A circle, stretched as its text needs, with its middle at height `at.y`. */
GpssRect gpss_drawing_add_connector(GpssDrawing *drawing, const char *text, int32_t block,
                                    GpssXY at, double align);

GpssRect gpss_drawing_measure(const GpssDrawing *drawing);
/* Copies in what `part` has between `left` and `right`, moved by `shift`; arrows only if they lie
 * there whole. */
void gpss_drawing_insert(GpssDrawing *drawing, const GpssDrawing *part, double left, double right,
                         GpssXY shift);
/* Moves an element of a Q-scheme, with the texts within `extent` of the middle of its body, and
 * bends its arrows to follow. A drawing that lacks it stays as it is. */
void gpss_drawing_drag(GpssDrawing *drawing, int32_t number, GpssRect extent, GpssXY shift);
/* Shrinks to that height each horizontal strip that holds nothing but upright lines. */
void gpss_drawing_close_gaps(GpssDrawing *drawing, double height);
/* Moves everything so that it has that margin all round, and sets the size. */
void gpss_drawing_frame(GpssDrawing *drawing, double margin);

#define GPSS_OUTLINE(drawing, tone, stroke, ...)                                                   \
    gpss_drawing_add_outline(drawing, tone, stroke, (const GpssPathStep[]){__VA_ARGS__},           \
                             sizeof((const GpssPathStep[]){__VA_ARGS__}) / sizeof(GpssPathStep))

static inline GpssPathStep gpss_corner(double x, double y)
{
    return (GpssPathStep){{x, y}};
}

static inline GpssPathStep gpss_arc(double x, double y, double rx, double ry, double from,
                                    double to)
{
    return (GpssPathStep){{x, y}, rx, ry, from, to};
}
