/* The strokes that symbols have in common. */
#pragma once

#include "figure/diagram/symbols/symbols.h"

enum {
    GPSS_BODY_WIDTH = 92,
    GPSS_BODY_HEIGHT = 36,
};

/* What a symbol is drawn from. `flag` is the text of its flag or tab. */
typedef struct {
    GpssDrawing *drawing;
    GpssTone tone;
    GpssPhrase name, inside, flag;
    GpssKeyword relation; /* of a TEST */
    GpssRect body;
    GpssSymbol symbol;
} GpssPen;

#define GPSS_PEN_CLOSED(pen, ...)                                                                  \
    GPSS_OUTLINE((pen)->drawing, (pen)->tone, GPSS_STROKE_FILLED, __VA_ARGS__)
#define GPSS_PEN_OPEN(pen, ...)                                                                    \
    GPSS_OUTLINE((pen)->drawing, (pen)->tone, GPSS_STROKE_OPEN, __VA_ARGS__)

/* Even sizes keep centred outlines on whole pixels. */
double gpss_even(double size);
void gpss_pen_write_at(GpssPen *pen, const GpssPhrase *phrase, double x, double top);
void gpss_pen_write_in(GpssPen *pen, const GpssPhrase *phrase, GpssRect box);
void gpss_pen_set_body(GpssPen *pen, double width, double top, double height);
double gpss_pen_body_width(const GpssPen *pen);
void gpss_pen_write_body(GpssPen *pen);
void gpss_pen_draw_body(GpssPen *pen, double width, double top, double height, double radius);
double gpss_pen_text_height(const GpssPen *pen);
void gpss_pen_draw_plain(GpssPen *pen);
GpssRect gpss_pen_fit_tab(const GpssPen *pen, double least_width);
void gpss_pen_draw_tab(GpssPen *pen, GpssRect tab, double x, double y, double radius);
/* The base of a triangle of that height which has the phrase lying along it. */
double gpss_fit_triangle(const GpssPhrase *phrase, double height);
/* The radii of half an ellipse that has the flag's text lying along its flat side. */
GpssXY gpss_pen_fit_half_round(const GpssPen *pen);
void gpss_pen_draw_half_round(GpssPen *pen, double x, double flat_y, bool dome);

/* The letters say which operands go in the body and which in the flag; the rest name destinations,
 * and go on the exits. */
typedef struct {
    void (*draw)(GpssPen *pen);
    GpssTone tone;
    const char *inside, *flag;
} GpssShape;

/* By verb. A block with no classical symbol is in neither. */
extern const GpssShape gpss_flagged_shapes[GPSS_N_VERBS], gpss_body_shapes[GPSS_N_VERBS];
