#include "app/features/diagram/marks.h"

#include "base/number.h"

#define BREAKPOINT_RADIUS 7.0
#define TOKEN_RADIUS 10.0

void wb_paint_glow(cairo_t *cr, const GpssDrawing *drawing, int32_t number, GpssColour colour,
                   double reach)
{
    const GpssNode *node = gpss_drawing_find(drawing, number);
    gpss_set_colour(cr, colour);
    cairo_set_line_width(cr, 2 * reach);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; node && i < drawing->outlines->len; i++) {
        const GpssOutline *outline = &g_array_index(drawing->outlines, GpssOutline, i);
        if (&g_array_index(drawing->nodes, GpssNode, outline->node) == node &&
            outline->stroke == GPSS_STROKE_FILLED) {
            gpss_outline_trace(outline, cr);
            cairo_stroke(cr);
        }
    }
}

static void paint_capsule(cairo_t *cr, GpssRect box, const char *text, GpssColour fill,
                          GpssColour ink, double opacity)
{
    gpss_rounded_rectangle(cr, box.x, box.y, box.width, box.height, box.height / 2);
    gpss_set_colour_alpha(cr, fill, opacity);
    cairo_fill(cr);
    GpssXY middle = gpss_rect_middle(box);
    gpss_set_colour_alpha(cr, ink, opacity);
    gpss_text_draw(cr, gpss_face_get_font(GPSS_FACE_NAME), text, middle.x, middle.y, 0.5, 0.5);
}

GpssRect wb_breakpoint_spot(const GpssNode *node)
{
    return gpss_rect_grow((GpssRect){node->body.x, node->body.y}, BREAKPOINT_RADIUS);
}

void wb_paint_breakpoint(cairo_t *cr, const GpssNode *node, WbBreakpointLook look,
                         const GpssPalette *colours)
{
    paint_capsule(cr, wb_breakpoint_spot(node), look == WB_BREAKPOINT_CONDITIONAL ? "?" : "",
                  colours->error, colours->background, look == WB_BREAKPOINT_OFFERED ? 0.3 : 1);
}

GpssRect wb_token_box(int64_t xact, GpssXY middle)
{
    double width = gpss_text_width(gpss_number_fixed((double)xact, 0).text, GPSS_FACE_NAME);
    double reach = MAX(TOKEN_RADIUS, width / 2 + 5);
    return (GpssRect){middle.x - reach, middle.y - TOKEN_RADIUS, 2 * reach, 2 * TOKEN_RADIUS};
}

void wb_paint_token(cairo_t *cr, int64_t xact, GpssXY middle, const GpssPalette *colours,
                    double opacity)
{
    paint_capsule(cr, wb_token_box(xact, middle), gpss_number_fixed((double)xact, 0).text,
                  colours->series[1], colours->background, opacity);
}
