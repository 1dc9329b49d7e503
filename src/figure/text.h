/* Plain text in figures. It measures the same at every scale and on every surface, so a layout
 * can be made once, without a cairo context. */
#pragma once

#include <pango/pangocairo.h>
#include <stdbool.h>

typedef struct {
    double size; /* in pixels */
    bool bold, italic, monospace;
    double max_width;         /* if positive, longer text is wrapped, then cut short with "…" */
    int max_lines;            /* with max_width; 0 stands for 1 */
    PangoAlignment alignment; /* of several lines among themselves */
} GpssFont;

/* Without hinting, so that text measures the same at any size. */
PangoContext *gpss_text_new_context(void);

/* `width` or `height` may be NULL. */
void gpss_text_measure(const GpssFont *font, const char *text, double *width, double *height);

/* Draws in the current colour. The anchors say which point of the text's box lies at (x, y): 0 is
 * its left or top, 0.5 its middle, 1 its right or bottom. */
void gpss_text_draw(cairo_t *cr, const GpssFont *font, const char *text, double x, double y,
                    double anchor_x, double anchor_y);

/* Valid UTF-8 with a blank for each character that XML or PDF cannot carry: the noncharacters, and
 * all controls but the line feed. */
char *gpss_text_clean(const char *text);
/* With no-break spaces round each " ± ", so that a mean and its half-width stay on one line. */
char *gpss_text_bind_intervals(const char *text);
