/* Text measured and broken into lines. Widths are sums of remembered character widths, because
 * asking Pango about every string would take most of the time of a layout. */
#pragma once

#include "figure/text.h"

typedef enum {
    GPSS_FACE_NAME,
    GPSS_FACE_OPERAND,
    GPSS_FACE_CAPTION,
    GPSS_FACE_COMMENT,
    GPSS_N_FACES
} GpssFace;

enum {
    GPSS_LINE_HEIGHT = 13,
    GPSS_PHRASE_MAX_LINES = 12,
};

typedef struct {
    const char *start;
    int length;
    double width;
} GpssPhraseLine;

/* Borrows its text. Of a text too long for all the lines, the last one ends in an ellipsis. */
typedef struct {
    GpssFace face;
    double width, height; /* both 0 if there is no text */
    int n_lines;
    bool shortened;
    GpssPhraseLine lines[GPSS_PHRASE_MAX_LINES];
} GpssPhrase;

/* `text` may be NULL. */
GpssPhrase gpss_phrase(const char *text, GpssFace face, double max_width);

double gpss_text_width(const char *text, GpssFace face);

const GpssFont *gpss_face_get_font(GpssFace face);
