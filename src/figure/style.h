/* The colours of figures. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

typedef enum {
    GPSS_STYLE_LIGHT,
    GPSS_STYLE_DARK,
    GPSS_STYLE_MONO, /* black and white, for print */
} GpssStyle;

/* "light", "dark" or "bw". Fails with GPSS_ERROR_USAGE. */
bool gpss_style_parse(const char *name, GpssStyle *style, GError **error);

typedef guint32 GpssColour; /* 0xRRGGBB */

enum {
    GPSS_N_SERIES_COLOURS = 8
};

typedef struct {
    GpssColour background;
    GpssColour ink;     /* text and outlines */
    GpssColour muted;   /* secondary text */
    GpssColour grid;    /* faint lines */
    GpssColour surface; /* the fill of a shape */
    GpssColour accent;  /* what is selected */
    GpssColour good, warning, error;
    GpssColour series[GPSS_N_SERIES_COLOURS]; /* told apart with any colour blindness */
} GpssPalette;

const GpssPalette *gpss_palette_get(GpssStyle style);

/* `from` at 0, `to` at 1. */
GpssColour gpss_colour_mix(GpssColour from, GpssColour to, double share);
/* A scale from 0 to 1 whose lightness changes steadily, for heat maps. */
GpssColour gpss_colour_scale(GpssStyle style, double share);
/* Black or white, whichever reads better on that colour. */
GpssColour gpss_colour_contrast(GpssColour background);

void gpss_set_colour(cairo_t *cr, GpssColour colour);
void gpss_set_colour_alpha(cairo_t *cr, GpssColour colour, double alpha);

/* Adds a rectangle with round corners to the path. */
void gpss_rounded_rectangle(cairo_t *cr, double x, double y, double width, double height,
                            double radius);
