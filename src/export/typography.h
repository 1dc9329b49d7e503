/* How pages look in the user's language. DOCX, ODT and PDF all follow it. Lengths are in points. */
#pragma once

#include "export/formula/typeset.h"
#include "export/paper.h"

#define GPSS_MM(millimetres) ((millimetres)*72 / 25.4)
#define GPSS_PAGE_WIDTH GPSS_MM(210)
#define GPSS_PAGE_HEIGHT GPSS_MM(297)
#define GPSS_PAGE_MARGIN GPSS_MM(20) /* at the top and bottom */
#define GPSS_PAGE_NUMBER_MARGIN GPSS_MM(10)
#define GPSS_TEXT_WIDTH GPSS_MM(170)
#define GPSS_CELL_PADDING 4.0 /* at each side; half as much above and below */
#define GPSS_RULE_WIDTH 0.5

#define GPSS_SMALL_CODE_COLUMNS                                                                    \
    96 /* that fit a line, also between the wider margins of a template */

#define GPSS_PROMPT_COLOUR "595959"

#define GPSS_SERIF_FONT "Times New Roman"
#define GPSS_CODE_FONT "Courier New"

typedef enum {
    GPSS_TEXT_BODY, /* what the student writes in */
    GPSS_TEXT_NOTE,
    GPSS_TEXT_LEAD_IN, /* a note that ends in a colon */
    GPSS_TEXT_TITLE,
    GPSS_TEXT_HEADING_1,
    GPSS_TEXT_HEADING_2,
    GPSS_TEXT_TABLE_CAPTION,
    GPSS_TEXT_PICTURE,
    GPSS_TEXT_FIGURE_CAPTION,
    GPSS_TEXT_FORMULA,
    GPSS_TEXT_CODE,
    GPSS_TEXT_SMALL_CODE,
    GPSS_TEXT_CELL_HEADING,
    GPSS_TEXT_CELL,
    GPSS_TEXT_CELL_NUMBER,
    GPSS_TEXT_SMALL_CELL_HEADING,
    GPSS_TEXT_SMALL_CELL,
    GPSS_TEXT_SMALL_CELL_NUMBER,
    GPSS_TEXT_PAGE_NUMBER,
    GPSS_TEXT_PROMPT,
    GPSS_TEXT_FRONT_HEADING,
    GPSS_TEXT_CONTENTS_1,
    GPSS_TEXT_CONTENTS_2,
    GPSS_TEXT_COVER_HEAD,
    GPSS_TEXT_COVER_TITLE,
    GPSS_TEXT_COVER_NAMES,
    GPSS_TEXT_COVER_FOOT,
    GPSS_N_TEXT_ROLES
} GpssTextRole;

typedef enum {
    GPSS_ALIGN_LEFT,
    GPSS_ALIGN_CENTRE,
    GPSS_ALIGN_RIGHT,
    GPSS_ALIGN_JUSTIFY,
} GpssAlignment;

typedef enum {
    GPSS_FACE_BOLD = 1 << 0,
    GPSS_FACE_CAPITALS = 1 << 1,
    GPSS_FACE_MONOSPACE = 1 << 2,
    GPSS_FACE_PROMPT = 1 << 3, /* italic, and in GPSS_PROMPT_COLOUR */
} GpssFace;

typedef struct {
    double size, line_spacing;
    double before, after, indent;
    GpssAlignment alignment;
    GpssFace face;
} GpssTextStyle;

typedef struct {
    const char *language, *country;
    double left_margin;
    bool page_number_on_top;
    GpssTextStyle styles[GPSS_N_TEXT_ROLES];
} GpssTypography;

const GpssTypography *gpss_typography_get(void);

/* The name of its paragraph style, such as "Heading 1". */
const char *gpss_text_role_get_name(GpssTextRole role);
/* 1 or 2 for a heading; else 0. */
int gpss_text_role_get_level(GpssTextRole role);
/* Whether it must stay on one page with what follows. */
bool gpss_text_role_leads(GpssTextRole role);
/* Whether it begins a page of that paper. */
bool gpss_text_role_begins_page(GpssTextRole role, const GpssPaper *paper);
/* Whether the author goes on in the body's style after it. */
bool gpss_text_role_yields_to_body(GpssTextRole role);
/* Of a heading, a paragraph or code. */
GpssTextRole gpss_item_get_role(const GpssItem *item);

/* The size at which a figure is printed, leaving room for a heading and the caption. */
void gpss_item_get_size(const GpssItem *item, double *width, double *height);

/* The GpssFormulaLines of a formula. */
GArray *gpss_item_typeset_formula(const GpssItem *item);

/* `width` is where lines wrap, or 0 for nowhere. */
PangoLayout *gpss_typography_new_layout(PangoContext *context, GpssTextRole role, const char *text,
                                        double width);
