#include "export/typography.h"

#include "base/language.h"

#include <math.h>

#define POINTS_PER_PIXEL 0.75
#define TALLEST_FIGURE GPSS_MM(228)
#define HEADING_LINE GPSS_MM(15)
#define INDENT GPSS_MM(12.5)

enum {
    CODE_COLUMNS = 80 /* that fit a line in the larger size */
};

#define LEFT GPSS_ALIGN_LEFT
#define CENTRE GPSS_ALIGN_CENTRE
#define RIGHT GPSS_ALIGN_RIGHT
#define JUSTIFY GPSS_ALIGN_JUSTIFY
#define BOLD GPSS_FACE_BOLD

/* clang-format off */
/* The usual rules for Ukrainian coursework. */
static const GpssTypography ukrainian = {"uk", "UA", GPSS_MM(25), true, {
    /*                                size  lines before after indent */
    [GPSS_TEXT_BODY]               = {14,   1.5,  0,     0,    INDENT, JUSTIFY},
    [GPSS_TEXT_NOTE]               = {14,   1.5,  8,     0,    INDENT, JUSTIFY},
    [GPSS_TEXT_LEAD_IN]            = {14,   1.5,  0,     0,    INDENT, JUSTIFY},
    [GPSS_TEXT_TITLE]              = {16,   1.5,  0,     6,    0,      CENTRE, BOLD},
    [GPSS_TEXT_HEADING_1]          = {14,   1.5,  18,    6,    0,      CENTRE,
                                      BOLD | GPSS_FACE_CAPITALS},
    [GPSS_TEXT_HEADING_2]          = {14,   1.5,  14,    4,    INDENT, LEFT, BOLD},
    [GPSS_TEXT_TABLE_CAPTION]      = {14,   1.5,  12,    0,    INDENT, LEFT},
    [GPSS_TEXT_PICTURE]            = {14,   1,    8,     4,    0,      CENTRE},
    [GPSS_TEXT_FIGURE_CAPTION]     = {14,   1.5,  0,     6,    0,      CENTRE},
    [GPSS_TEXT_FORMULA]            = {14,   1,    3,     3,    0,      CENTRE},
    [GPSS_TEXT_CODE]               = {10,   1,    0,     0,    0,      LEFT, GPSS_FACE_MONOSPACE},
    [GPSS_TEXT_SMALL_CODE]         = {8,    1,    0,     0,    0,      LEFT, GPSS_FACE_MONOSPACE},
    [GPSS_TEXT_CELL_HEADING]       = {12,   1,    0,     0,    0,      CENTRE},
    [GPSS_TEXT_CELL]               = {12,   1,    0,     0,    0,      LEFT},
    [GPSS_TEXT_CELL_NUMBER]        = {12,   1,    0,     0,    0,      RIGHT},
    [GPSS_TEXT_SMALL_CELL_HEADING] = {10,   1,    0,     0,    0,      CENTRE},
    [GPSS_TEXT_SMALL_CELL]         = {10,   1,    0,     0,    0,      LEFT},
    [GPSS_TEXT_SMALL_CELL_NUMBER]  = {10,   1,    0,     0,    0,      RIGHT},
    [GPSS_TEXT_PAGE_NUMBER]        = {12,   1,    0,     0,    0,      RIGHT},
    [GPSS_TEXT_PROMPT]             = {14,   1.5,  0,     0,    INDENT, JUSTIFY, GPSS_FACE_PROMPT},
    [GPSS_TEXT_FRONT_HEADING]      = {14,   1.5,  18,    6,    0,      CENTRE,
                                      BOLD | GPSS_FACE_CAPITALS},
    [GPSS_TEXT_CONTENTS_1]         = {14,   1.15, 4,     0,    0,      LEFT},
    [GPSS_TEXT_CONTENTS_2]         = {14,   1.15, 0,     0,    14,     LEFT},
    [GPSS_TEXT_COVER_HEAD]         = {14,   1.15, 0,     0,    0,      CENTRE},
    [GPSS_TEXT_COVER_TITLE]        = {16,   1.5,  160,   80,   0,      CENTRE, BOLD},
    [GPSS_TEXT_COVER_NAMES]        = {14,   1.15, 0,     18,   0,      RIGHT},
    [GPSS_TEXT_COVER_FOOT]         = {14,   1.15, 150,   0,    0,      CENTRE},
}};

static const GpssTypography english = {"en", "GB", GPSS_MM(20), false, {
    [GPSS_TEXT_BODY]               = {12,   1.15, 0,     6,    0,      LEFT},
    [GPSS_TEXT_NOTE]               = {12,   1.15, 8,     4,    0,      LEFT},
    [GPSS_TEXT_LEAD_IN]            = {12,   1.15, 2,     2,    0,      LEFT},
    [GPSS_TEXT_TITLE]              = {20,   1,    0,     6,    0,      LEFT, BOLD},
    [GPSS_TEXT_HEADING_1]          = {16,   1,    20,    8,    0,      LEFT, BOLD},
    [GPSS_TEXT_HEADING_2]          = {13,   1,    16,    4,    0,      LEFT, BOLD},
    [GPSS_TEXT_TABLE_CAPTION]      = {11,   1,    14,    4,    0,      LEFT},
    [GPSS_TEXT_PICTURE]            = {12,   1,    8,     4,    0,      CENTRE},
    [GPSS_TEXT_FIGURE_CAPTION]     = {11,   1,    0,     8,    0,      CENTRE},
    [GPSS_TEXT_FORMULA]            = {12,   1,    0,     4,    0,      CENTRE},
    [GPSS_TEXT_CODE]               = {10,   1,    0,     0,    0,      LEFT, GPSS_FACE_MONOSPACE},
    [GPSS_TEXT_SMALL_CODE]         = {8,    1,    0,     0,    0,      LEFT, GPSS_FACE_MONOSPACE},
    [GPSS_TEXT_CELL_HEADING]       = {10.5, 1,    0,     0,    0,      CENTRE, BOLD},
    [GPSS_TEXT_CELL]               = {10.5, 1,    0,     0,    0,      LEFT},
    [GPSS_TEXT_CELL_NUMBER]        = {10.5, 1,    0,     0,    0,      RIGHT},
    [GPSS_TEXT_SMALL_CELL_HEADING] = {9,    1,    0,     0,    0,      CENTRE, BOLD},
    [GPSS_TEXT_SMALL_CELL]         = {9,    1,    0,     0,    0,      LEFT},
    [GPSS_TEXT_SMALL_CELL_NUMBER]  = {9,    1,    0,     0,    0,      RIGHT},
    [GPSS_TEXT_PAGE_NUMBER]        = {10,   1,    0,     0,    0,      CENTRE},
    [GPSS_TEXT_PROMPT]             = {12,   1.15, 0,     6,    0,      LEFT, GPSS_FACE_PROMPT},
    [GPSS_TEXT_FRONT_HEADING]      = {16,   1,    20,    8,    0,      LEFT, BOLD},
    [GPSS_TEXT_CONTENTS_1]         = {12,   1.15, 4,     0,    0,      LEFT},
    [GPSS_TEXT_CONTENTS_2]         = {12,   1.15, 0,     0,    14,     LEFT},
    [GPSS_TEXT_COVER_HEAD]         = {14,   1.15, 0,     0,    0,      CENTRE},
    [GPSS_TEXT_COVER_TITLE]        = {16,   1.5,  160,   80,   0,      CENTRE, BOLD},
    [GPSS_TEXT_COVER_NAMES]        = {14,   1.15, 0,     18,   0,      RIGHT},
    [GPSS_TEXT_COVER_FOOT]         = {14,   1.15, 150,   0,    0,      CENTRE},
}};

static const char *const role_names[GPSS_N_TEXT_ROLES] = {
    "Standard", "Remark", "Lead In", "Title", "Heading 1", "Heading 2", "Table Caption", "Picture",
    "Figure Caption", "Formula", "Code", "Small Code", "Cell Heading", "Cell", "Cell Number",
    "Small Cell Heading", "Small Cell", "Small Cell Number", "Page Number Line", "Prompt",
    "Front Heading", "Contents 1", "Contents 2", "Cover Head", "Cover Title", "Cover Names",
    "Cover Foot",
};
/* clang-format on */

const GpssTypography *gpss_typography_get(void)
{
    return gpss_language_is_ukrainian() ? &ukrainian : &english;
}

const char *gpss_text_role_get_name(GpssTextRole role)
{
    return role_names[role];
}

int gpss_text_role_get_level(GpssTextRole role)
{
    return role == GPSS_TEXT_HEADING_1 ? 1 : role == GPSS_TEXT_HEADING_2 ? 2 : 0;
}

bool gpss_text_role_leads(GpssTextRole role)
{
    return gpss_text_role_get_level(role) > 0 || role == GPSS_TEXT_TABLE_CAPTION ||
           role == GPSS_TEXT_PICTURE || role == GPSS_TEXT_LEAD_IN ||
           role == GPSS_TEXT_FRONT_HEADING;
}

bool gpss_text_role_begins_page(GpssTextRole role, const GpssPaper *paper)
{
    return paper->has_title_page &&
           (role == GPSS_TEXT_HEADING_1 || role == GPSS_TEXT_FRONT_HEADING);
}

bool gpss_text_role_yields_to_body(GpssTextRole role)
{
    return gpss_text_role_get_level(role) > 0 || role == GPSS_TEXT_FIGURE_CAPTION ||
           role == GPSS_TEXT_TITLE || role == GPSS_TEXT_FRONT_HEADING || role == GPSS_TEXT_PROMPT;
}

static bool has_long_line(const char *text)
{
    int column = 0;
    for (const char *at = text; *at && column <= CODE_COLUMNS; at = g_utf8_next_char(at))
        column = *at == '\n' ? 0 : column + 1;
    return column > CODE_COLUMNS;
}

GpssTextRole gpss_item_get_role(const GpssItem *item)
{
    if (item->look >= GPSS_LOOK_COVER_HEAD)
        return GPSS_TEXT_COVER_HEAD + (item->look - GPSS_LOOK_COVER_HEAD);
    if (item->look == GPSS_LOOK_PROMPT)
        return GPSS_TEXT_PROMPT;
    if (item->look == GPSS_LOOK_FRONT)
        return GPSS_TEXT_FRONT_HEADING;
    if (item->kind == GPSS_ITEM_HEADING)
        return item->level == 1 ? GPSS_TEXT_HEADING_1 : GPSS_TEXT_HEADING_2;
    if (item->kind == GPSS_ITEM_CODE)
        return has_long_line(item->text) ? GPSS_TEXT_SMALL_CODE : GPSS_TEXT_CODE;
    return g_str_has_suffix(item->text, ":") ? GPSS_TEXT_LEAD_IN : GPSS_TEXT_NOTE;
}

void gpss_item_get_size(const GpssItem *item, double *width, double *height)
{
    double across = ceil(item->figure.width), down = ceil(item->figure.height);
    double tallest = TALLEST_FIGURE - HEADING_LINE * (CLAMP(item->n_lines_above, 1, 4) - 1);
    double scale = fmin(POINTS_PER_PIXEL, fmin(GPSS_TEXT_WIDTH / across, tallest / down));
    *width = across * scale;
    *height = down * scale;
}

GArray *gpss_item_typeset_formula(const GpssItem *item)
{
    return gpss_formula_typeset(item->text, gpss_typography_get()->styles[GPSS_TEXT_FORMULA].size,
                                GPSS_TEXT_WIDTH);
}

PangoLayout *gpss_typography_new_layout(PangoContext *context, GpssTextRole role, const char *text,
                                        double width)
{
    static const PangoAlignment alignments[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER,
                                                PANGO_ALIGN_RIGHT, PANGO_ALIGN_LEFT};
    const GpssTextStyle *style = &gpss_typography_get()->styles[role];
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family_static(font, style->face & GPSS_FACE_MONOSPACE
                                                       ? "Liberation Mono," GPSS_CODE_FONT
                                                       : "Liberation Serif," GPSS_SERIF_FONT);
    pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
    if (style->face & GPSS_FACE_BOLD)
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    if (style->face & GPSS_FACE_PROMPT)
        pango_font_description_set_style(font, PANGO_STYLE_ITALIC);

    /* Ligatures spoil text copied from a PDF, and a hyphen would change a broken name. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga 0, kern 0"));
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    PangoColor ink;
    if (style->face & GPSS_FACE_PROMPT && pango_color_parse(&ink, "#" GPSS_PROMPT_COLOUR))
        pango_attr_list_insert(attributes, pango_attr_foreground_new(ink.red, ink.green, ink.blue));

    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_width(layout, width > 0 ? pango_units_from_double(width) : -1);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_indent(layout, pango_units_from_double(style->indent));
    pango_layout_set_alignment(layout, alignments[style->alignment]);
    pango_layout_set_justify(layout, style->alignment == GPSS_ALIGN_JUSTIFY);
    g_autofree char *capitals = style->face & GPSS_FACE_CAPITALS ? g_utf8_strup(text, -1) : NULL;
    pango_layout_set_text(layout, capitals ? capitals : text, -1);
    return layout;
}
